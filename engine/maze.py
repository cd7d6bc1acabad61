"""A mouse in a maze. Its whole route is fixed at the start, so a step costs nothing, however big the maze."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

from .errors import BoardmarkError
from .grid import Cell, Grid, Place
from .maze_walls import WAYS, Walls, generate_maze
from .options import call_with_options
from .pairs import read_pairs
from .rows import Rows, read_rows
from .stepped import SteppedState

_BACK = dict(zip("WNES", "ESWN", strict=True))


def backtrack(walls: Walls, start: Place) -> str:
    """Tries West, North, East and South, and backs out of dead ends, as the handout's runner does."""
    (row, column), seen = start, [bytearray(line, "ascii") for line in walls.lines]
    route: list[str] = []
    path: list[str] = []
    while not walls.on_edge(row, column):
        seen[row][column] = 0
        for way, (down, right) in WAYS.items():
            if seen[row + down][column + right] == ord(" "):
                path.append(way)
                break
        else:
            if not path:
                break
            way = _BACK[path.pop()]
        route.append(way)
        row, column = row + WAYS[way][0], column + WAYS[way][1]
    return "".join(route)


@dataclass(frozen=True, slots=True)
class Maze(SteppedState):
    """Run from the start to any cell on the edge. The path is marked X, and what was backed out of, O."""

    name = "maze"

    walls: Walls = field(repr=False)
    start: Place
    route: str = field(repr=False)  # W, N, E or S for each step
    position: Place
    steps: int = 0

    @classmethod
    def new(
        cls,
        lines: Any = None,
        start: Any = None,
        route: Any = None,
        rows: int = 21,
        columns: int = 21,
        seed: int | str | None = None,
    ) -> Self:
        """With no `lines`, a maze is generated. With no `route`, the handout's runner finds one."""
        if lines is None:
            walls = generate_maze(rows, columns, 1 if seed is None else seed)
        elif isinstance(lines, list | tuple):
            walls = Walls(tuple(lines))
        else:
            raise BoardmarkError("maze: lines must be a list of strings of stars and spaces")
        start = walls.centre() if start is None else _read_start(start)
        walls.require_open(start)
        if route is None:
            return cls(walls, start, backtrack(walls, start), start)
        _require_walkable(walls, start, route)
        return cls(walls, start, route, start)

    @classmethod
    def from_rows(cls, rows: Rows, /, turn: int | None = None, **options: Any) -> Self:
        """The runner starts on the X, if there is just one."""
        grid = read_rows(cls.name, rows, Cell.ON, Cell.EX)
        if len(runners := grid.find(Cell.EX)) > 1:
            raise BoardmarkError("maze: mark only the start with an X.")
        drawn = {"lines": [line.replace(".", " ").replace("X", " ") for line in grid.to_rows()]}
        start = {"start": divmod(runners[0], grid.columns)} if runners else {}
        return call_with_options(cls.name, cls.new, start | options | drawn)

    def options(self) -> dict[str, Any]:
        return {"lines": list(self.walls.lines), "start": list(self.start), "route": self.route}

    @property
    def escaped(self) -> bool:
        return self.walls.on_edge(*self.position)

    def game_over(self) -> bool:
        return self.steps == len(self.route)

    def _stepped(self) -> Self:
        (row, column), (down, right) = self.position, WAYS[self.route[self.steps]]
        return type(self)(self.walls, self.start, self.route, (row + down, column + right), self.steps + 1)

    def finished(self) -> Self:
        """The state after the last step."""
        count, (row, column) = self.route.count, self.start
        end = row + count("S") - count("N"), column + count("E") - count("W")
        return replace(self, position=end, steps=len(self.route))

    def _marks(self) -> tuple[list[bytearray], list[Place]]:
        marks = [bytearray(line.replace(" ", "."), "ascii") for line in self.walls.lines]
        row, column = self.start
        path = [self.start]
        marks[row][column] = ord("X")

        def back_out() -> None:
            row, column = path.pop()
            marks[row][column] = ord("O")

        for way in self.route[: self.steps]:
            row, column = row + WAYS[way][0], column + WAYS[way][1]
            while marks[row][column] == ord("X"):  # back on its own path, so all since then led nowhere
                back_out()
            path.append((row, column))
            marks[row][column] = ord("X")
        while path and self.game_over() and not self.escaped:
            back_out()
        return marks, path

    def path(self) -> tuple[Place, ...]:
        """The cells marked X, from the start to the runner. Empty once it has found no way out."""
        return tuple(self._marks()[1])

    @property
    def grid(self) -> Grid:
        return Grid.from_rows(line.decode("ascii") for line in self._marks()[0])


def _read_start(value: object) -> Place:
    try:
        (place,) = read_pairs("the start", value if isinstance(value, str) else [value], "ROW,COLUMN")
    except (BoardmarkError, ValueError):
        raise BoardmarkError(
            'the start must be a row and a column, counted from 0, such as "3,11".'
        ) from None
    return place


def _require_walkable(walls: Walls, start: Place, route: object) -> None:
    if not isinstance(route, str) or set(route) - WAYS.keys():
        raise BoardmarkError("maze: a route is a string of the letters W, N, E and S")
    row, column = start
    for number, way in enumerate(route, 1):
        if walls.on_edge(row, column):
            raise BoardmarkError(f"maze: step {number} of the route comes after the runner is out")
        row, column = row + WAYS[way][0], column + WAYS[way][1]
        if walls.lines[row][column] != " ":
            raise BoardmarkError(f"maze: step {number} of the route runs into the wall at {row},{column}")
