"""The ingest service: identifies a file by its content, and reads when and where it was taken."""
