"""Matches, schedules and ratings for bots."""

from .entrants import is_outside
from .guest import open_agent

__all__ = ["is_outside", "open_agent"]
