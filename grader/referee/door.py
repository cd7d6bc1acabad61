"""What the referee asks of a door, and what a door reports back."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from ...sandbox import Ending
from ..games import Board
from ..speech import Said
from .script import Action, Script


class Observation(NamedTuple):
    """What the program did with one action."""

    boards: tuple[Board, ...]  # each board that it showed, in order, as `Plan.board` writes them
    said: Said
    ending: Ending | None = None  # None while it still runs
    typed: tuple[str, ...] = ()  # what a person would type, or click, to do the same
    printed: str = ""


class OutOfTime(Exception):
    """The submission has used all of its CPU time."""


class Door(Protocol):
    @property
    def sides(self) -> tuple[str, str]:
        """What the program calls the player who moves first, and the other."""
        ...

    @property
    def computer(self) -> int | None:
        """The seat that the program plays itself, if any. Scripts then hold the other seat's moves only."""
        ...

    def offers(self, action: Action) -> bool:
        """Whether this program can be given the action at all: there is no junk by clicks, for one."""
        ...

    def play(self, scripts: Sequence[Script], *, fresh: bool = False) -> Iterator[list[Observation | None]]:
        """For each script, what was seen at the start and after each action.

        The list is cut short where the program ends or the action can't be given, and holds None for a
        pass that the program makes unasked. `fresh` asks for a new process for each script. May raise
        OutOfTime. The referee sends a few hundred scripts at once, and may stop reading at any one.
        """
        ...
