"""Bringing files to the catalogue, the same way from folders, archives, uploads and watched folders."""
