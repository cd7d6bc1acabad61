"""Nim, with any rows, in its normal and misère forms."""

import re
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple, Self

from .errors import BoardmarkError, UnreadableMove
from .grid import Cell, Grid
from .options import require_between
from .state import Axis, TwoPlayerState

MAX_ROWS = 20
MAX_PEBBLES = 100


class Take(NamedTuple):
    row: int
    count: int  # pyright: ignore[reportIncompatibleMethodOverride]


@cache
def _takes(row: int, left: int) -> tuple[Take, ...]:
    return tuple(Take(row, count) for count in range(1, left + 1))


@dataclass(frozen=True, slots=True)
class Nim(TwoPlayerState):
    """Take any pebbles from one row. Whoever takes the last one wins, or in misère loses."""

    name = "nim"
    sides = ("Player 1", "Player 2")
    move_pattern = r".+"

    rows: tuple[int, ...] = (7, 5, 3)
    misere: bool = False
    turn: int = 0
    winner: int | None = None
    first_rows: tuple[int, ...] = field(default=(7, 5, 3), compare=False)

    @classmethod
    def new(cls, rows: tuple[int, ...] = (7, 5, 3), misere: bool = False) -> Self:
        require_between("nim: the number of rows", len(rows), 1, MAX_ROWS)
        for pebbles in rows:
            require_between("nim: the pebbles in a row", pebbles, 0, MAX_PEBBLES)
        if not any(rows):
            raise BoardmarkError("nim: at least one row must have a pebble")
        return cls(rows, misere, first_rows=rows)

    def options(self) -> dict[str, Any]:
        return {"rows": list(self.first_rows), "misere": self.misere}

    def legal_moves(self) -> tuple[Take, ...]:
        return sum(map(_takes, range(len(self.rows)), self.rows), ())

    def game_over(self) -> bool:
        return self.winner is not None

    def play(self, move: Take) -> Self:
        if self.why_not(move):
            self.refuse(move)
        row, count = move
        rows = (*self.rows[:row], self.rows[row] - count, *self.rows[row + 1 :])
        winner = None if any(rows) else 1 - self.turn if self.misere else self.turn
        return type(self)(rows, self.misere, 1 - self.turn, winner, self.first_rows)

    def why_not(self, move: Take) -> str:
        if not (isinstance(move, tuple) and len(move) == 2 and type(move[0]) is type(move[1]) is int):
            return "a move is a row and a count"
        row, count = move
        if not 0 <= row < len(self.rows):
            return f"there is no row {row + 1}: the rows are 1 to {len(self.rows)}"
        if count < 1:
            return "you must take at least one pebble"
        if count > self.rows[row]:
            return f"row {row + 1} has {self.rows[row] or 'none'} left, so you can't take {count}"
        return ""

    @property
    def grid(self) -> Grid:
        """The pebbles that are left, as ON cells at the left of their rows."""
        width = max(*self.first_rows, *self.rows)
        cells: tuple[Cell, ...] = ()
        for left in self.rows:
            cells += (Cell.ON,) * left + (Cell.OFF,) * (width - left)
        return Grid(len(self.rows), width, cells)

    @property
    def axes(self) -> tuple[Axis, ...]:
        return Axis("row", len(self.rows)), Axis("count", max(*self.first_rows, *self.rows))

    def parts(self, move: Take) -> tuple[int, ...]:
        return tuple(move)

    def move_at(self, parts: tuple[int, ...]) -> Take:
        return Take(*parts)

    def parse_move(self, text: str) -> Take:
        if not (found := re.fullmatch(r"([0-9]{1,9})\s*[:\s]\s*([0-9]{1,9})", text.strip())):
            raise UnreadableMove("a move is ROW:COUNT, such as 1:3 to take 3 pebbles from row 1")
        return Take(int(found[1]) - 1, int(found[2]))

    def format_move(self, move: Take) -> str:
        return f"{move[0] + 1}:{move[1]}"
