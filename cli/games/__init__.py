"""Our games' extras on the command line: each one's `Setup`, `Drawing`, `Prompt` and `Solver`."""

from typing import Any

from ...arena.rules import rules_of
from ..game_setup import Setup
from . import life, lines, maze, nim, othello, snakes  # noqa: F401


def setup_for(game: str, **given: Any) -> Setup:
    return Setup.for_game(rules_of(game))(game, **given)
