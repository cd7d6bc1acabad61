"""What tic-tac-toe and Connect-4 share: a board of any size, on which a line wins."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from functools import cache
from inspect import signature
from itertools import chain, product
from typing import Any, ClassVar, Self

from .bits import cells_of, indexes
from .errors import BoardmarkError, suggest
from .grid import Cell, Grid, Place
from .options import call_with_options, require_between
from .rows import Rows, read_rows, read_turn, turn_by_count
from .state import MAX_SIDE, TwoPlayerState

#: The rows down and the columns right from one cell of a line to the next.
DIRECTIONS = {"across": (0, 1), "down": (1, 0), "falling": (1, 1), "rising": (-1, 1)}
EVERY_DIRECTION = tuple(DIRECTIONS)


class Layout:
    """The bitboards of one size of board. Get it from `layout_of`, so that equal sizes are one object.

    Each column has a bit for each cell, bottom first, and then one that stays empty, so that no line wraps from
    one column into the next.
    """

    def __init__(self, rows: int, columns: int, line: int) -> None:
        self.rows, self.columns, self.line = rows, columns, line
        self.steps = {name: abs(right * (rows + 1) - down) for name, (down, right) in DIRECTIONS.items()}
        self.column = tuple((1 << rows) - 1 << (rows + 1) * column for column in range(columns))
        self.cell = tuple(  # in reading order
            1 << (rows + 1) * column + rows - 1 - row for row, column in product(range(rows), range(columns))
        )
        self.board = sum(self.column)
        self.top, self.bottom = sum(self.cell[:columns]), sum(self.cell[-columns:])
        #: Not 0 if these pieces have a line in any direction.
        self.has_line: Callable[[int], int] = (_short_finder if line in (3, 4) else _finder)(rows, line)

    def __reduce__(self) -> tuple[Any, ...]:
        return layout_of, (self.rows, self.columns, self.line)

    def __repr__(self) -> str:
        return f"layout_of({self.rows}, {self.columns}, {self.line})"

    def starts(self, pieces: int, step: int) -> int:
        """The lowest bit of each line of these pieces in one direction."""
        for _ in range(self.line - 1):
            pieces &= pieces >> step
            if not pieces:
                break
        return pieces

    def lines(self, pieces: int, directions: Iterable[str]) -> list[tuple[Place, ...]]:
        """The cells of each line among these pieces, in reading order."""
        return [
            tuple(sorted(self._place(first + far * step) for far in range(self.line)))
            for step in map(self.steps.__getitem__, directions)
            for first in indexes(self.starts(pieces, step))
        ]

    def _place(self, bit: int) -> Place:
        column, height = divmod(bit, self.rows + 1)
        return self.rows - 1 - height, column

    def cells(self, first: int, second: int) -> tuple[Cell, ...]:
        """The cells in reading order, from the pieces of the two players."""
        rows, mask = self.rows, self.column[0]
        lows = range(0, (rows + 1) * self.columns, rows + 1)
        columns = [cells_of(first >> low & mask, second >> low & mask, rows)[::-1] for low in lows]
        return tuple(chain.from_iterable(zip(*columns, strict=True)))


@cache
def layout_of(rows: int, columns: int, line: int) -> Layout:
    return Layout(rows, columns, line)


def _finder(rows: int, line: int) -> Callable[[int], int]:
    steps = 1, rows, rows + 1, rows + 2

    def has_line(pieces: int) -> int:
        for step in steps:
            starts, length = pieces, 1
            while starts and length < line:
                starts &= starts >> step
                length += 1
            if starts:
                return starts
        return 0

    return has_line


def _short_finder(rows: int, line: int) -> Callable[[int], int]:
    """The usual lengths without a loop: a pair of neighbours, with another pair one or two steps on."""
    across, falling, rising = rows + 1, rows, rows + 2
    far_down, far_across, far_falling, far_rising = (
        step * (line - 2) for step in (1, across, falling, rising)
    )

    def has_line(pieces: int) -> int:
        a, b = pieces & pieces >> 1, pieces & pieces >> across
        c, d = pieces & pieces >> falling, pieces & pieces >> rising
        return a & a >> far_down or b & b >> far_across or c & c >> far_falling or d & d >> far_rising

    return has_line


class LineGame(TwoPlayerState):
    """A subclass changes the rules through `first_player`, `directions` and `who_wins`."""

    __slots__ = ()

    first_player: ClassVar[int] = 0
    #: Those in which a line counts.
    directions: ClassVar[tuple[str, ...]] = EVERY_DIRECTION

    layout: Layout

    @classmethod
    def _checked_layout(cls, rows: int, columns: int, line: int) -> Layout:
        require_between(f"{cls.name}: rows", rows, 2, MAX_SIDE)
        require_between(f"{cls.name}: columns", columns, 2, MAX_SIDE)
        require_between(
            f"{cls.name}: on {rows} rows and {columns} columns, line", line, 2, max(rows, columns)
        )
        require_between(f"{cls.name}: first_player", cls.first_player, 0, 1)
        if not isinstance(cls.directions, tuple | list) or not cls.directions:
            raise BoardmarkError(f'{cls.name}: directions must be a list, such as ["across", "down"].')
        for direction in map(str, cls.directions):
            if direction not in DIRECTIONS:
                raise BoardmarkError(
                    f'{cls.name}: there is no direction "{direction}". {suggest(direction, DIRECTIONS)}'
                )
        return layout_of(rows, columns, line)

    @classmethod
    def from_rows(cls, rows: Rows, /, turn: int | None = None, **options: Any) -> Self:
        grid = read_rows(cls.name, rows, Cell.EX, Cell.OH)
        size = {"rows": grid.rows, "columns": grid.columns}
        takes = signature(cls.new).parameters  # a subclass may fix its size
        start = call_with_options(cls.name, cls.new, {k: v for k, v in size.items() if k in takes} | options)
        if (start.rows, start.columns) != (grid.rows, grid.columns):
            raise BoardmarkError(f"{cls.name}: the board has {start.rows} rows and {start.columns} columns.")
        turn = turn_by_count(cls.name, grid, cls.first_player) if turn is None else read_turn(cls.name, turn)
        pieces = [sum(start.layout.cell[at] for at in grid.find(mark)) for mark in (Cell.EX, Cell.OH)]
        if start._has_line(pieces[turn]):
            raise BoardmarkError(f"{cls.name}: {'XO'[turn]} has a line, so the game ended before this.")
        return start._holding(grid, pieces, turn, bool(start._has_line(pieces[1 - turn])))

    @abstractmethod
    def _holding(self, grid: Grid, pieces: list[int], turn: int, has_line: bool) -> Self:
        """This first state with each player's pieces on it."""

    @property
    def rows(self) -> int:
        return self.layout.rows

    @property
    def columns(self) -> int:
        return self.layout.columns

    @property
    def line(self) -> int:
        """How many in a line win."""
        return self.layout.line

    def options(self) -> dict[str, Any]:
        if self.layout is self.new().layout:
            return {}
        return {"rows": self.rows, "columns": self.columns, "line": self.line}

    @property
    @abstractmethod
    def bitboards(self) -> tuple[int, int]:
        """The pieces of the player to move, and all the pieces."""

    def lines(self) -> list[tuple[Place, ...]]:
        """Every line that would end the game, as the (row, column) of its cells."""
        return self.layout.lines(self.layout.board, self.directions)

    def winning_cells(self) -> tuple[Place, ...]:
        if not self.game_over():
            return ()
        mine, taken = self.bitboards
        return tuple(sorted(set(chain.from_iterable(self.layout.lines(mine ^ taken, self.directions)))))

    def who_wins(self) -> int | None:
        """The winner of a game that has just ended, with a line or a full board. None is a tie."""
        mine, taken = self.bitboards
        return 1 - self.turn if self._has_line(mine ^ taken) else None

    def _has_line(self, pieces: int) -> int:
        layout = self.layout
        if self.directions is EVERY_DIRECTION:
            return layout.has_line(pieces)
        return any(layout.starts(pieces, layout.steps[direction]) for direction in self.directions)


def read_number(text: str, most: int) -> int | None:
    """The place from 0 that a number from 1 to `most` stands for."""
    return _numbers(most).get(text.strip())


@cache
def _numbers(most: int) -> dict[str, int]:
    return {str(place + 1): place for place in range(most)}


def number_pattern(most: int) -> str:
    """Moves can be written with nothing between them only where each is one digit."""
    return r"\d|\D+" if most <= 9 else r".+"
