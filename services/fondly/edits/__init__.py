"""What members do to the diary: marking, writing, correcting dates and deleting."""
