"""Players for the games."""
