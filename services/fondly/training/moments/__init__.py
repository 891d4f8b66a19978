"""Training the two forests on per-second labels, as the first paper does."""
