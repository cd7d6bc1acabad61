"""The values of the scripts that only clicks have: those of Life, the maze, and one turn of Nim."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from ...sandbox import Cause
from .view import Act, View

NEW_GAME = "new game"


class Action(NamedTuple):
    kind: str
    acts: tuple[Act, ...]  # what gives it to this program
    name: str = ""  # in a finding's `moves`, if not the kind


Script = tuple[Action, ...]
Run = tuple[Script, list[View]]  # with the view at the start and after each action


class Judgement(NamedTuple):
    """A check held, or with a message it didn't, once `length` actions had been made."""

    check: str
    length: int
    message: str = ""
    unless: tuple[str, ...] = ()  # it is only an echo if one of these fails too
    sure: bool = True


class Judge(Protocol):
    """A game's part in examining its runs."""

    shrinks: bool  # a script less any of its actions is still a script

    def judgements(self, script: Script, views: list[View]) -> Iterator[Judgement]: ...

    def boards(self, script: Script, views: list[View]) -> list[list[str]]:
        """The right board for each view."""
        ...


def stopped(view: View) -> str:
    """How a program that is no longer running came to stop."""
    if view.ending is None or view.ending.cause is Cause.EXIT:
        return "exited"
    return "had to be stopped" if view.ending.at_limit else "crashed"


def pressing(kind: str, view: View, label: str, like: str) -> Action:
    """A missing control is pressed all the same, to no effect, and the finding says that it is missing."""
    return Action(kind, (view.control(label, like) or Act.button(label),))
