"""What a check is: a pure function of what the engine and the program did, with a stable id."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeVar

from ...sandbox import Cause
from ..assignment import Requirements
from ..catalogue import STARTS
from ..games import Plan
from ..speech import Claim
from .door import Observation
from .script import Action, Position

ACCEPTS = "legality.accepts"
KEEPS_TURN = "legality.keeps-turn"
RESTART = "restart.new-game"


class Fault(NamedTuple):
    message: str
    derails: bool = True  # the program and the engine have parted, so the script stops
    unless: str = ""  # it is only an echo if this other check fails too
    sure: bool = True
    late: bool = False  # it takes the next move to show it


HELD = True
Outcome = Fault | Literal[True] | None  # None: the check says nothing of this moment


@dataclass(frozen=True, slots=True)
class Setting:
    plan: Plan
    sides: tuple[str, str]
    require: Requirements
    computer: int | None = None


class Step(NamedTuple):
    """One legal move, with the program's own reply where it plays a seat. At the start there is no move."""

    setting: Setting
    before: Position
    move: Any
    after: Position
    seen: Observation
    late: Observation | None = None  # what it did with a move after the end
    faced: Position | None = None  # where the program had to reply
    reply: Any = None  # None if no legal reply fits what it showed

    @property
    def board_is_right(self) -> bool:
        return self.setting.plan.board(self.after) in self.seen.boards

    @property
    def followed(self) -> bool:
        """Whether we saw the board that we expected, where one is due."""
        return self.board_is_right or self.move is None or self.after.game_over() or self.must_pass

    @property
    def still_before(self) -> bool:
        """Whether it waits with the move not taken."""
        same = set(self.seen.boards) <= {self.setting.plan.board(self.before)}
        return same and self.seen.ending is None and self.seen.said.claim not in (Claim.WIN, Claim.TIE)

    @property
    def crashed(self) -> bool:
        return self.seen.ending is not None and self.seen.ending.cause is not Cause.EXIT

    @property
    def hung(self) -> bool:
        return self.seen.ending is not None and self.seen.ending.at_limit

    @property
    def goes_on(self) -> bool:
        """Whether it asks for another move of the same game."""
        start = self.setting.plan.board(self.setting.plan.start)
        return self.seen.ending is None and self.seen.said.asks and start not in self.seen.boards[-1:]

    @property
    def must_pass(self) -> bool:
        return self.after.forced_pass() is not None

    @property
    def ending(self) -> str:
        return self.setting.plan.ending(self.after, self.setting.sides)


class Attempt(NamedTuple):
    """A move that must be refused, and the legal move that followed, if the program got that far."""

    setting: Setting
    state: Position
    action: Action
    seen: Observation
    early: bool = False  # among the first few actions of its script
    then: Step | None = None
    upset: bool = False  # that move then went wrong, as it doesn't without the attempt


Moment = TypeVar("Moment", Step, Attempt)
Check = Callable[[Moment], Outcome]

TITLES = {STARTS: "It compiles and reaches its first move"}


def check(name: str, family: dict[str, Check[Moment]]) -> Callable[[Check[Moment]], Check[Moment]]:
    """Adds a check to a family, whose checks are applied in order. Its docstring is its title."""

    def register(function: Check[Moment]) -> Check[Moment]:
        family[name] = function
        TITLES.setdefault(name, (function.__doc__ or name).rstrip("."))
        return function

    return register


def how_it_ended(seen: Observation) -> str:
    if seen.ending is None or seen.ending.cause is Cause.EXIT:
        return "ended"
    return "had to be stopped" if seen.ending.at_limit else "crashed"


def exact_words(wording: str, setting: Setting, seen: Observation, player: int | None = None) -> Outcome:
    if player is not None:
        wording = wording.replace("{player}", str(player + 1)).replace("{mark}", setting.sides[player])
    if " ".join(wording.split()) in " ".join(seen.printed.split()):
        return HELD
    return Fault(f'The assignment asks for the exact words "{wording}" here.', derails=False)
