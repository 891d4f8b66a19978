"""Decoding photos, video and sound from open files. Nothing here knows the catalogue or the bus."""
