"""The rules of the games, their notation and their file formats."""

from .dice import Dice
from .errors import BoardmarkError, IllegalMove, UnreadableMove
from .games import game_names, game_type, new_game
from .grid import Cell, Grid
from .rng import Rng
from .state import Axis, State, TwoPlayerState

__all__ = [
    "Axis",
    "BoardmarkError",
    "Cell",
    "Dice",
    "Grid",
    "IllegalMove",
    "Rng",
    "State",
    "TwoPlayerState",
    "UnreadableMove",
    "game_names",
    "game_type",
    "new_game",
]
