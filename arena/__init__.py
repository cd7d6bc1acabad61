"""Matches, schedules and ratings for bots."""

from .guest import open_agent

__all__ = ["open_agent"]
