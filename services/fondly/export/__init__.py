"""Writing the diary in forms that need no Fondly."""
