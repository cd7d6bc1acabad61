"""Runs beside a student's classes: scripted dice, and a note of what they see during a game."""

import contextlib
import importlib
import io
import itertools
import sys


class OutOfRolls(BaseException):
    pass


class Enter(io.TextIOBase):
    """Presses Enter for a game that waits between turns."""

    def readline(self, size=-1):
        return "\n"


faces = []
watchers = []


def scripted_dice(module_name, seat, rolls):
    """A Dice of the student's own class, whose `roll` is ours. All such dice take turns at one list of faces."""

    class ScriptedDice(importlib.import_module(module_name).Dice):
        def __init__(self):
            with contextlib.suppress(Exception):
                super().__init__()

        def roll(self):
            for watcher in watchers:
                watcher(seat)
            if not faces:
                raise OutOfRolls("the die was rolled more often than it should be")
            return faces.pop(0)

    faces.extend(rolls)
    return ScriptedDice()


def rolls(die, roll, count):
    with contextlib.redirect_stdout(io.StringIO()):
        return [getattr(die, roll)() for _ in range(count)]


def contents(players):
    """The players in a ListOfPlayers, or in any other collection. Anything else comes back as it is."""
    if hasattr(players, "__iter__") and not isinstance(players, str):
        return list(itertools.islice(players, 100))
    return next(
        (list(part) for part in getattr(players, "__dict__", {}).values() if type(part) is list), players
    )


def play(game, play_method, get_square, board, players, rolls):
    """Whose die was rolled each time, and where everyone stood then and at the end."""
    seats, squares = [], []
    numbers = {id(square): number for number, square in enumerate(board, 1)}

    def look():
        squares.append([numbers.get(id(place(player, get_square)), 0) for player in players])

    def watch(seat):
        if len(seats) <= len(rolls):
            seats.append(seat)
            look()

    faces[:], watchers[:] = rolls, [watch]
    sys.stdin = Enter()
    with contextlib.suppress(OutOfRolls):
        getattr(game, play_method)()
    look()
    return [seats, squares]


def place(player, get_square):
    with contextlib.redirect_stdout(io.StringIO()), contextlib.suppress(AttributeError):
        return getattr(player, get_square)()
    return None
