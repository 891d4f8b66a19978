"""The emotion service: seven expression scores for each face."""
