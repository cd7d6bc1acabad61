"""The actions of a game that is played cell by cell and step by step, such as Life, and what is seen after each."""

from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from ...engine import Grid
from ...sandbox import Ending
from .endings import how_it_stopped

Place = tuple[int, int]


class Verb(StrEnum):
    CELL = "cell"
    OUTSIDE = "outside"
    STEP = "step"
    STOP = "stop"
    LOAD = "load"
    NEW_GAME = "new game"


class Action(NamedTuple):
    verb: Verb
    place: Place = (0, 0)
    grid: int = 0
    file: str = ""
    astray: str = ""  # where it must change nothing: what it is called in a finding

    def __str__(self) -> str:
        named = "{},{}".format(*self.place) if self.verb is Verb.CELL else f"{self.verb} {self.file}".strip()
        return self.astray or named


Script = tuple[Action, ...]
STEP, STOP, NEW_GAME = Action(Verb.STEP), Action(Verb.STOP), Action(Verb.NEW_GAME)


class ShownGrid(Struct, frozen=True):
    rows: tuple[str, ...]  # as `Grid.to_rows` writes them
    colours: tuple[tuple[int, int, str], ...] = ()  # the row, column and colour of each cell that isn't black

    @property
    def size(self) -> Place:
        return len(self.rows), len(self.rows[0])

    def grid(self) -> Grid:
        return Grid.from_rows(self.rows)

    def find(self, symbols: str) -> frozenset[Place]:
        cells = ((row, col, cell) for row, line in enumerate(self.rows) for col, cell in enumerate(line))
        return frozenset((row, col) for row, col, cell in cells if cell in symbols)


class Observation(NamedTuple):
    """The program after one action. A run also has one for its start."""

    grids: tuple[ShownGrid, ...]  # none once it has ended
    message: str
    ending: Ending | None = None
    typed: tuple[str, ...] = ()  # what a person would click, or type, to do the same
    printed: str = ""
    lacking: str = ""  # a sentence, if the program has no control for the action
    unsure: bool = False  # but it has one that we don't know, which may serve
    by_call: bool = False  # it answered a call, and so it counts no generations

    @property
    def stopped(self) -> str:
        """How a program that is no longer running came to stop."""
        return how_it_stopped(self.ending)
