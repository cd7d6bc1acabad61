"""How each game's board looks. A game with no picture of its own gets the plain one."""

from ...engine.games import game_module
from .picture import Picture


def picture_type(game: str) -> type[Picture]:
    return getattr(game_module(__package__, game), "PICTURE", Picture)
