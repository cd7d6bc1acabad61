"""Nim, with any rows and any limit on a take, in its normal and misère forms."""

import re
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from reprlib import repr as brief
from typing import Any, ClassVar, NamedTuple, Self

from .errors import BoardmarkError, UnreadableMove
from .grid import Cell, Grid
from .options import call_with_options, require_between
from .rows import read_turn
from .state import Axis, TwoPlayerState, plain_move

MAX_ROWS = 20
MAX_PEBBLES = 100
HALF = "half"

Limit = int | str | None  # on a take: a number, HALF or none


class Take(NamedTuple):
    row: int
    count: int  # pyright: ignore[reportIncompatibleMethodOverride]


def _as_take(move: Any) -> Any:
    """Any pair of integers as a Take, and anything else as it is."""
    parts = plain_move(tuple(move) if isinstance(move, tuple) else move)
    return Take(*parts) if isinstance(parts, tuple) and list(map(type, parts)) == [int, int] else move


def most_to_take(left: int, max_take: Limit) -> int:
    """The largest take from a row. Half is rounded down, but a last pebble can always be taken."""
    if isinstance(max_take, int):
        return min(left, max_take)
    return left // 2 or left if max_take == HALF else left


@cache
def _takes(row: int, left: int, max_take: Limit) -> tuple[Take, ...]:
    return tuple(Take(row, count) for count in range(1, most_to_take(left, max_take) + 1))


@lru_cache(maxsize=1_000)
def _all_takes(rows: tuple[int, ...], max_take: Limit) -> tuple[Take, ...]:
    return sum((_takes(row, left, max_take) for row, left in enumerate(rows)), ())


def _read_limit(name: str, value: object) -> Limit:
    text = str(value).strip().lower()
    if value is None or text == HALF:
        return None if value is None else HALF
    if not (re.fullmatch(r"[0-9]{1,3}", text) and 1 <= int(text) <= MAX_PEBBLES):
        raise BoardmarkError(
            f'{name}: max_take must be a whole number from 1 to {MAX_PEBBLES}, or "half", not {value!r:.20}'
        )
    return int(text)


@dataclass(frozen=True, slots=True)
class Nim(TwoPlayerState):
    """Take any pebbles from one row. Whoever takes the last one wins, or in misère loses."""

    name = "nim"
    sides = ("Player 1", "Player 2")
    move_pattern = r".+"
    first_player: ClassVar[int] = 0

    rows: tuple[int, ...] = (7, 5, 3)
    misere: bool = False
    turn: int = 0
    winner: int | None = None
    first_rows: tuple[int, ...] = field(default=(7, 5, 3), compare=False)
    max_take: Limit = None

    @classmethod
    def new(cls, rows: tuple[int, ...] = (7, 5, 3), misere: bool = False, max_take: Limit = None) -> Self:
        require_between("nim: the number of rows", len(rows), 1, MAX_ROWS)
        for pebbles in rows:
            require_between("nim: the pebbles in a row", pebbles, 0, MAX_PEBBLES)
        if not any(rows):
            raise BoardmarkError("nim: at least one row must have a pebble")
        require_between(f"{cls.name}: first_player", cls.first_player, 0, 1)
        return cls(tuple(rows), misere, cls.first_player, None, tuple(rows), _read_limit(cls.name, max_take))

    @classmethod
    def from_rows(cls, rows: Any, /, turn: int | None = None, **options: Any) -> Self:
        """A row is its number of pebbles, or a * for each."""
        lines = rows.replace("/", " ").split() if isinstance(rows, str) else rows
        if isinstance(lines, list | tuple):
            lines = [r.count("*") if isinstance(r, str) and not r.strip("*. ") else r for r in lines]
        start = call_with_options(cls.name, cls.new, options | {"rows": lines})
        return start if turn is None else replace(start, turn=read_turn(cls.name, turn))

    def options(self) -> dict[str, Any]:
        limit = {} if self.max_take is None else {"max_take": self.max_take}
        return {"rows": list(self.first_rows), "misere": self.misere} | limit

    def legal_moves(self) -> tuple[Take, ...]:
        return _all_takes(self.rows, self.max_take)

    def game_over(self) -> bool:
        return not any(self.rows)

    def play(self, move: Take) -> Self:
        if type(move) is not Take or not type(move[0]) is type(move[1]) is int:
            move = _as_take(move)
        if self.why_not(move):
            self.refuse(move)
        row, count = move
        rows = (*self.rows[:row], self.rows[row] - count, *self.rows[row + 1 :])
        after = type(self)(rows, self.misere, 1 - self.turn, None, self.first_rows, self.max_take)
        if not any(rows):
            object.__setattr__(after, "winner", after.who_wins())
        return after

    def who_wins(self) -> int | None:
        """The winner of a game whose last pebble has just been taken. None is a tie."""
        return self.turn if self.misere else 1 - self.turn

    def why_not(self, move: Take) -> str:
        if not (isinstance(move, tuple) and len(move) == 2 and type(move[0]) is type(move[1]) is int):
            return "a move is a row and a count"
        row, count = move
        if not 0 <= row < len(self.rows):
            return f"there is no row {row + 1}: the rows are 1 to {len(self.rows)}"
        if count < 1:
            return "you must take at least one pebble"
        if count > self.rows[row]:
            where = "the pile" if len(self.rows) == 1 else f"row {row + 1}"
            return f"{where} has {self.rows[row] or 'none'} left, so you can't take {count}"
        if self.max_take and count > (most := most_to_take(self.rows[row], self.max_take)):
            return f"you may take at most {most}{' now' * (self.max_take == HALF)}, so you can't take {count}"
        return ""

    def _in_python(self, move: Any, reason: str) -> str:
        if not isinstance(move := _as_take(move), Take):
            return f"a move is a pair of integers, (row, count), not the {type(move).__name__} {brief(move)}"
        if not 0 <= move.row < len(self.rows):
            return f"that move is off the board: in Python the rows are 0 to {len(self.rows) - 1}"
        changed = re.sub(rf"\brow {move.row + 1}\b", f"row {move.row}", reason, count=1)
        return reason if changed == reason else f"{changed}, counting rows from 0"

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
        """With one pile, a move is just a count. Unlike other parts, a count is from 1."""
        count = Axis("count", max(*self.first_rows, *self.rows))
        return (count,) if len(self.rows) == 1 else (Axis("row", len(self.rows)), count)

    def parts(self, move: Take) -> tuple[int, ...]:
        return (move[1],) if len(self.rows) == 1 else tuple(move)

    def move_at(self, parts: tuple[int, ...]) -> Take:
        return Take(0, *parts) if len(parts) == 1 else Take(*parts)

    def parse_move(self, text: str) -> Take:
        found = re.fullmatch(r"(?:([0-9]{1,9})\s*[:\s]\s*)?([0-9]{1,9})", text.strip())
        if found and (found[1] or len(self.rows) == 1):
            return Take(int(found[1] or 1) - 1, int(found[2]))
        if len(self.rows) == 1:
            raise UnreadableMove("a move is how many pebbles to take, such as 1")
        raise UnreadableMove("a move is ROW:COUNT, such as 1:3 to take 3 pebbles from row 1")

    def format_move(self, move: Take) -> str:
        return str(move[1]) if len(self.rows) == 1 else f"{move[0] + 1}:{move[1]}"
