"""Conway's Life on a bounded grid.

A generation is an integer with a bit a cell, in reading order from the lowest. One bit after each row stays
dead, so that no cell has a neighbour on the far side of the grid.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Literal, Self

from .errors import BoardmarkError
from .grid import Cell, Grid
from .options import call_with_options, require_between
from .pairs import read_pairs
from .rows import Rows, read_rows
from .stepped import SteppedState

MAX_SIDE = 2_000

_GLIDER = ((0, 1), (1, 2), (2, 0), (2, 1), (2, 2))


@lru_cache(maxsize=8)
def _whole_grid(rows: int, columns: int) -> int:
    return int(("0" + "1" * columns) * rows, 2)


def next_generation(cells: int, rows: int, columns: int) -> int:
    """A cell lives with three neighbours, or with two if it is alive already."""
    one = two = three = four = 0  # the cells with at least that many neighbours
    for distance in (1, columns, columns + 1, columns + 2):
        for neighbours in (cells << distance, cells >> distance):
            four |= three & neighbours
            three |= two & neighbours
            two |= one & neighbours
            one |= neighbours
    return (three | two & cells) & ~four & _whole_grid(rows, columns)


@dataclass(frozen=True, slots=True, repr=False)
class Life(SteppedState):
    """Cells are born, survive and die by their neighbours. It ends when all have died or nothing changes."""

    name = "life"

    rows: int
    columns: int
    cells: int
    still: bool = False
    generation: int = field(default=1, compare=False)
    first: int = field(default=0, compare=False)

    @classmethod
    def new(cls, rows: int = 16, columns: int = 16, alive: Any = None) -> Self:
        """`alive` lists the (row, column) of each live cell. By default they are a glider."""
        if alive is None:
            alive = [(row, column) for row, column in _GLIDER if row < rows and column < columns]
        places = read_pairs("alive", alive, "[row, column]")
        return cls.of_runs(rows, columns, ((row, column, 1) for row, column in places))

    @classmethod
    def from_rows(cls, rows: Rows, /, turn: int | None = None, **options: Any) -> Self:
        grid = read_rows(cls.name, rows, Cell.ON)
        alive = [divmod(at, grid.columns) for at in grid.find(Cell.ON)]
        drawn = {"rows": grid.rows, "columns": grid.columns, "alive": alive}
        return call_with_options(cls.name, cls.new, options | drawn)

    @classmethod
    def of_runs(cls, rows: int, columns: int, runs: Iterable[tuple[int, int, int]]) -> Self:
        """A first generation from the row, column and length of each run of live cells."""
        require_between("life: rows", rows, 1, MAX_SIDE)
        require_between("life: columns", columns, 1, MAX_SIDE)
        digits = bytearray(b"0" * rows * (columns + 1))
        for row, column, length in runs:
            if not (0 <= row < rows and 0 <= column <= columns - length):
                raise BoardmarkError(f"life: the cell {row},{column} is off the {rows}x{columns} grid")
            at = row * (columns + 1) + column
            digits[at : at + length] = b"1" * length
        cells = int(digits[::-1], 2)
        return cls(rows, columns, cells, first=cells)

    @classmethod
    def with_cells_of(cls, pattern: "Life") -> Self:
        """A first generation of this game, which may have other rules than the pattern's."""
        return cls(pattern.rows, pattern.columns, pattern.cells, first=pattern.cells)

    def options(self) -> dict[str, Any]:
        alive = replace(self, cells=self.first).alive()
        return {"rows": self.rows, "columns": self.columns, "alive": [list(place) for place in alive]}

    @property
    def population(self) -> int:
        return self.cells.bit_count()

    @property
    def ending(self) -> Literal["empty", "still"] | None:
        return "empty" if not self.cells else "still" if self.still else None

    def game_over(self) -> bool:
        return self.ending is not None

    def _stepped(self) -> Self:
        cells = next_generation(self.cells, self.rows, self.columns)
        return type(self)(
            self.rows, self.columns, cells, cells == self.cells, self.generation + 1, self.first
        )

    def toggled(self, row: int, column: int) -> Self:
        """A first generation like this one, but for one cell."""
        require_between("the row", row, 0, self.rows - 1)
        require_between("the column", column, 0, self.columns - 1)
        cells = self.cells ^ 1 << row * (self.columns + 1) + column
        return type(self)(self.rows, self.columns, cells, first=cells)

    def _digits(self) -> str:
        return f"{self.cells:0{self.rows * (self.columns + 1)}b}"[::-1]

    def alive(self) -> tuple[tuple[int, int], ...]:
        return tuple(divmod(bit.start(), self.columns + 1) for bit in re.finditer("1", self._digits()))

    @property
    def grid(self) -> Grid:
        text = self._digits().translate(str.maketrans("01", ".*"))
        return Grid.from_rows(text[at : at + self.columns] for at in range(0, len(text), self.columns + 1))

    def __repr__(self) -> str:
        return f"<Life {self.rows}x{self.columns}, generation {self.generation}, {self.population} alive>"
