"""Othello can start from a position in a file."""

from ...engine import new_game
from ...engine.errors import naming
from ...engine.othello import Othello
from ...engine.text import decode_text
from ..game_setup import Setup

FLAGS = ("file",)


def first_state(setup: Setup) -> Othello:
    first = new_game(setup.game, **setup.options())
    if setup.file is None:
        return first
    data, name = setup.read()
    with naming(name):
        return Othello.from_text(decode_text(data))
