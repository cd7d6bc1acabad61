"""Matches, schedules and ratings for bots."""

from .outside_agent import open_agent

__all__ = ["open_agent"]
