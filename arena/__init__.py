"""Matches, schedules and ratings for bots."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .match import MatchGame, MatchResult, play_match

__all__ = ["MatchGame", "MatchResult", "play_match"]


def __getattr__(name: str) -> object:
    """Loaded on first use, so that a command that only reads a game's file needn't load the sandbox."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(".match", __name__), name)
