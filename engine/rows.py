"""Reads a board as a person writes it in Python: as text, as a list of strings, or as a list of lists."""

from collections.abc import Iterable
from reprlib import repr as brief
from typing import Any

from .errors import BoardmarkError
from .grid import Cell, Grid
from .options import require_between, whole_number

Rows = str | Iterable[Iterable[Any]]

_EMPTY = ("", " ", "-", "_")


def read_rows(game: str, rows: Rows, *pieces: Cell) -> Grid:
    """`pieces` are the kinds of cell that the game has, besides the empty one."""
    marks = {piece.value: piece for piece in (*pieces, Cell.OFF)} | dict.fromkeys(_EMPTY, Cell.OFF)

    def cell(value: object) -> Cell:
        if value is None:
            return Cell.OFF
        if not isinstance(value, str) or value.upper() not in marks:
            known = " or ".join(f'"{piece}"' for piece in pieces)
            raise BoardmarkError(
                f'{game}: a cell can\'t be {brief(value)}. Write {known}, and "." for empty.'
            )
        return marks[value.upper()]

    try:
        lines = [list(row) for row in (rows.replace("/", " ").split() if isinstance(rows, str) else rows)]
    except TypeError:
        lines = []
    if not any(lines):
        raise BoardmarkError(f"{game}: give the rows from the top, each as a string or a list of cells.")
    if odd := [number for number, line in enumerate(lines) if len(line) != len(lines[0])]:
        raise BoardmarkError(
            f"{game}: row 0 has {len(lines[0])} cells, but row {odd[0]} has {len(lines[odd[0]])}."
        )
    return Grid(len(lines), len(lines[0]), tuple(cell(value) for line in lines for value in line))


def turn_by_count(game: str, grid: Grid, first: int) -> int:
    """Whose turn it is, in a game in which each move adds a piece."""
    counts = grid.cells.count(Cell.EX), grid.cells.count(Cell.OH)
    lead = counts[first] - counts[1 - first]
    if lead not in (0, 1):
        raise BoardmarkError(
            f"{game}: {'XO'[first]} begins, so no game has {counts[0]} of X and {counts[1]} of O. "
            "To set it up anyway, say who is to move: turn=0 for X, or turn=1 for O."
        )
    return (first + lead) % 2


def read_turn(game: str, turn: object) -> int:
    require_between(f"{game}: turn", number := whole_number(turn), 0, 1)
    return number
