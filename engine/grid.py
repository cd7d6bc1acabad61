"""The grid of cells in which every game shows its board."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, Self

from .errors import BoardmarkError

Place = tuple[int, int]  # a row and a column


class Cell(StrEnum):
    EX = "X"
    OH = "O"
    ON = "*"
    OFF = "."


class Palette(NamedTuple):
    """The colour of each kind of cell, by its CSS name."""

    ex: str = "blue"
    oh: str = "red"
    on: str = "black"
    off: str = "white"


@dataclass(frozen=True, slots=True)
class Grid:
    """Rows by columns of cells, counted from 0 at the top left. `cells` holds them in reading order."""

    rows: int
    columns: int
    cells: tuple[Cell, ...]
    palette: Palette = field(default=Palette(), compare=False, repr=False)

    def __post_init__(self) -> None:
        if len(self.cells) != self.rows * self.columns:
            raise BoardmarkError(f"{len(self.cells)} cells don't make a {self.rows} x {self.columns} grid")

    @classmethod
    def blank(cls, rows: int, columns: int) -> Self:
        return cls(rows, columns, (Cell.OFF,) * (rows * columns))

    @classmethod
    def from_rows(cls, rows: Iterable[Iterable[str]]) -> Self:
        """The grid that `to_rows` wrote: a string a row, of X, O, * and full stops."""
        lines = ["".join(row) for row in rows]
        if len({len(line) for line in lines}) > 1:
            raise BoardmarkError("the rows of a grid must all be the same length")
        text = "".join(lines)
        kinds = {cell.value: cell for cell in Cell}
        if strange := set(text) - kinds.keys():
            raise BoardmarkError(f"a cell is one of {' '.join(kinds)}, and can't be {min(strange)!r}")
        return cls(len(lines), len(lines[0]) if lines else 0, tuple(map(kinds.__getitem__, text)))

    def to_rows(self) -> list[str]:
        text = "".join(self.cells)
        return [text[row * self.columns : (row + 1) * self.columns] for row in range(self.rows)]

    def __getitem__(self, place: tuple[int, int]) -> Cell:
        try:
            row, column = place
        except TypeError:
            raise TypeError("write grid[row, column] for a cell, or grid.to_rows() for the rows") from None
        if not (0 <= row < self.rows and 0 <= column < self.columns):
            raise IndexError(f"({row}, {column}) is off the {self.rows} x {self.columns} grid")
        return self.cells[row * self.columns + column]

    def colour(self, row: int, column: int) -> str:
        return getattr(self.palette, self[row, column].name.lower())

    def find(self, kind: Cell) -> tuple[int, ...]:
        """The index in `cells` of every cell of this kind."""
        return tuple([index for index, cell in enumerate(self.cells) if cell is kind])

    def put(self, index: int, cell: Cell) -> Self:
        """A copy with one cell changed."""
        if not 0 <= index < len(self.cells):
            raise IndexError(f"cell {index} is off the {self.rows} x {self.columns} grid")
        cells = (*self.cells[:index], cell, *self.cells[index + 1 :])
        return type(self)(self.rows, self.columns, cells, self.palette)

    def line_through(self, index: int) -> tuple[tuple[int, int], ...]:
        """The (row, column) of each cell in the longest straight run of like cells through this one."""
        kind, longest = self.cells[index], []
        for down, right in ((0, 1), (1, 0), (1, 1), (1, -1)):
            run = [divmod(index, self.columns)]
            for way in (1, -1):
                row, column = run[0]
                while (
                    0 <= (row := row + way * down) < self.rows
                    and 0 <= (column := column + way * right) < self.columns
                    and self.cells[row * self.columns + column] is kind
                ):
                    run.append((row, column))
            longest = max(longest, run, key=len)
        return tuple(sorted(longest))

    def __str__(self) -> str:
        return "\n".join(self.to_rows())
