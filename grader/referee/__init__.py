"""Plays scripts of a two-player game through any door, and judges what comes back."""
