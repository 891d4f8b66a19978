"""Choosing pictures: pure functions, with no catalogue and no pixels."""
