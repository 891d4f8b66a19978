"""The JSON routes under /api, one subject a file."""
