"""The three video stages on a file, with no library: stills and a plot of the scores."""
