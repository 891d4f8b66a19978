"""What routes and pages ask of the catalogue. Lists come a page at a time."""
