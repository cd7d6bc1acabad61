"""Which table each game is played at."""

from ...agents.session import Session
from ...engine import TwoPlayerState
from ...engine.games import game_module
from .game import GameTable, require_drawable
from .two_players import TwoPlayerTable


def table_for(session: Session) -> GameTable:
    start = session.start
    grid = start.grid
    require_drawable(grid.rows, grid.columns)
    plain = TwoPlayerTable if isinstance(start, TwoPlayerState) else GameTable
    return getattr(game_module(__package__, start.name), "TABLE", plain)(session)
