"""The diary: reading candidates from the catalogue, settling days, and the pages that result."""
