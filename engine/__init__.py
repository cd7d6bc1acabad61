"""The rules of the games, their notation and their file formats."""
