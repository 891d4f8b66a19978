"""The pages of the app, rendered on the server."""
