"""The interfaces that stages are given. Their implementations are in `fondly.adapters`."""
