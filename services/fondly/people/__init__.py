"""The household's members, and putting their names to faces."""
