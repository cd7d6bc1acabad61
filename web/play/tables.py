"""Which table each game is played at."""

from ...agents.session import Session
from ...engine import TwoPlayerState
from .duel import DuelTable
from .game import GameTable, require_drawable
from .nim import NimTable
from .snakes import SnakesTable
from .stepped import LifeTable, MazeTable

_TABLES = {"nim": NimTable, "snakes": SnakesTable, "life": LifeTable, "maze": MazeTable}
_TITLES = {"tictactoe": "Tic-tac-toe", "connect4": "Connect-4", "snakes": "Snakes and Ladders"}


def table_for(session: Session) -> GameTable:
    start = session.start
    grid = start.grid
    require_drawable(grid.rows, grid.columns)
    return _TABLES.get(start.name, DuelTable if isinstance(start, TwoPlayerState) else GameTable)(session)


def title_of(game: str) -> str:
    return _TITLES.get(game, game.capitalize())
