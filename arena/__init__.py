"""Matches, schedules and ratings for bots."""
