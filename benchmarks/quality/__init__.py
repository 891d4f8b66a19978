"""How good the results are. Each module runs with `python -m` and prints its figures with intervals."""
