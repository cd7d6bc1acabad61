"""The suite of a game for two, through any door: every legal move, bad moves, endings, messages and new games."""

# Checks are applied in the order in which they are added, so the order of these imports matters.
from . import attempt_checks, computer, move_checks  # noqa: F401
from .computer import AI_CHECKS
from .explore import Exploration
from .moments import ACCEPTS, Setting
from .own_scripts import OwnScriptSuite, own_script
from .suite import Effort, TwoPlayerSuite, all_checks

__all__ = [
    "ACCEPTS",
    "AI_CHECKS",
    "Effort",
    "Exploration",
    "OwnScriptSuite",
    "Setting",
    "TwoPlayerSuite",
    "all_checks",
    "own_script",
]
