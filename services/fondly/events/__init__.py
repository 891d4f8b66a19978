"""What travels on the bus: private work between stages, and public events for subscribers."""
