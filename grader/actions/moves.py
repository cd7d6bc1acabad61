"""The actions of one run of a two-player game, and what is seen after each."""

from enum import StrEnum
from typing import Any, NamedTuple, Protocol, runtime_checkable

from ...engine import TwoPlayerState
from ...sandbox import Ending
from ..results import Look, Where
from ..speech import Said

Position = TwoPlayerState
Board = str | tuple[int, ...]  # "X", "O" and "." in reading order; or the size of each heap


class Kind(StrEnum):
    MOVE = "move"
    PASS = "pass"  # a forced pass; a program may make it unasked
    ILLEGAL = "illegal"  # on the board, but against the rules
    RANGE = "range"  # off the board
    JUNK = "junk"
    LATE = "late"  # a move after the end
    NEW_GAME = "new game"
    DECLINE = "no new game"  # the last action, in a program that asks whether to play again


ATTEMPTS = {Kind.ILLEGAL: "legality.refuses", Kind.RANGE: "legality.range", Kind.JUNK: "legality.junk"}


class Action(NamedTuple):
    """Attempts (the kinds in ATTEMPTS) are always followed by a legal move, which shows that play goes on.

    Where an attempt's second part is the bad one, its first part is that of the move that follows, since
    some programs ask again for the bad part alone.
    """

    kind: Kind
    parts: tuple[int, ...] = ()  # along the game's axes, as `TwoPlayerState.parts` gives them
    axis: int | None = None  # the part that is bad, if only one is
    text: str = ""  # junk, which stands in for that part
    why: str = ""  # the sort of attempt, such as "a taken cell"
    shows: bool = False  # a program that took this attempt would have to show it on the board


Script = tuple[Action, ...]
NEW_GAME, DECLINE = Action(Kind.NEW_GAME), Action(Kind.DECLINE)


class Observation(NamedTuple):
    """What the program did with one action. A run has one for its start, and None for a pass made unasked."""

    boards: tuple[Board, ...]  # each board that it showed, in order, as `Plan.board` writes them
    said: Said
    ending: Ending | None = None  # None while it still runs
    typed: tuple[str, ...] = ()  # what a person would type, or click, to do the same
    printed: str = ""
    by_call: bool = False  # it answered a call, and so it asks for nothing
    in_window: bool = False  # of its own, where it needn't ask for a move or say that it refuses one


class Trace(NamedTuple):
    """What a closer look at one run shows."""

    where: Where | None = None  # the line that printed the last news, or that asked again
    seed: int | None = None  # ours, if the run rests on the program's random choices
    pictures: tuple[bytes, ...] = ()  # of its window, at the start and after each action


@runtime_checkable
class Traceable(Protocol):
    def trace(self, script: Script, length: int, /) -> Trace:
        """Of the script's first actions."""
        ...


class Conventions(Protocol):
    """How one program seats its players, and what it can be given. A door finds this out, and a suite goes by it."""

    sides: tuple[str, str]  # what it calls the player who moves first, and the other
    computer: int | None  # the seat that it plays itself. Scripts then hold the other seat's moves only.

    def offers(self, action: Action, /) -> bool:
        """Whether it can be given the action at all: there is no junk by clicks, for one."""
        ...

    def drawn(self, state: Position, /) -> list[str]:
        """The position as this program lays it out."""
        ...

    def look(self, printed: str, /) -> Look:
        """How it numbers the board, and how it drew the first player and the other in this output."""
        ...


def action_for(state: Position, move: Any) -> Action:
    parts = state.parts(move)
    return Action(Kind.MOVE if parts else Kind.PASS, parts)


def script_of(start: Position, moves: list[Any]) -> Script:
    return tuple(action_for(start, move) for move in moves)


def following(script: Script, index: int) -> Action:
    """The legal move that follows the attempt at `index`."""
    return next(action for action in script[index:] if action.kind not in ATTEMPTS)


def plain(script: Script) -> Script:
    """The last game of a script, without its attempts."""
    first = max((index + 1 for index, action in enumerate(script) if action == NEW_GAME), default=0)
    return tuple(action for action in script[first:] if action.kind not in ATTEMPTS)
