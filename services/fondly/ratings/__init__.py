"""What members' ratings say about our scores and methods, and fitting the ranking to them."""
