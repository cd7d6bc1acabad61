"""What a check is: a small titled function with a stable id, which declares what it needs."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple, TypeVar

from ..results import Where

STARTS = "runs.starts"
ACCEPTS = "legality.accepts"
RESTART = "restart.new-game"

Ids = tuple[str, ...]


class Check(NamedTuple):
    id: str
    title: str
    needs: Ids = ()  # the checks whose faults can keep it from being reached, the nearest first
    uses: Ids = ()  # those that can only make it crash
    avoids: Ids = ()  # those whose faulty cases its scripts go round
    optional: bool = False  # it is left out of the result unless the program has what it judges
    if_absent: str = ""  # the finding where nothing blocks it and still no script can try it
    vital: bool = False  # like STARTS, it must hold for anything to be tried, so every rubric counts it


class Fault(NamedTuple):
    message: str
    derails: bool = True  # the program and the engine have parted, so the rest of the script isn't judged
    unless: Ids = ()  # it is only an echo if one of these checks fails too
    sure: bool = True
    late: int = 0  # how many actions after its moment it shows
    where: Where | None = None  # the student's line at which it showed


HELD = True
Outcome = Fault | Literal[True] | None  # None: the check says nothing of this moment

Moment = TypeVar("Moment")
Answer = TypeVar("Answer")


class Checklist:
    """One suite's checks, as `@check(id, Moment, needs=...)` adds them. A function's docstring is its title.

    A check that judges several kinds of moment has a function for each. The first gives its title and needs.
    """

    def __init__(self) -> None:
        self.checks: dict[str, Check] = {}
        self.functions: dict[type, dict[str, Callable[[Any], Any]]] = defaultdict(dict)

    def __call__(
        self, id: str, on: type[Moment], *, needs: Ids = (), uses: Ids = (), avoids: Ids = ()
    ) -> Callable[[Callable[[Moment], Answer]], Callable[[Moment], Answer]]:
        def add(function: Callable[[Moment], Answer]) -> Callable[[Moment], Answer]:
            if id not in self.checks:
                if not function.__doc__:
                    raise TypeError(f"{function.__name__} needs a docstring, as the title of {id}.")
                self.checks[id] = Check(id, function.__doc__.splitlines()[0].rstrip("."), needs, uses, avoids)
            self.functions[on][id] = function
            return function

        return add

    def apply(self, moment: object) -> Iterator[tuple[str, Fault | Literal[True]]]:
        """What each check says of this moment, in the order of the source, up to a fault that derails."""
        for id, function in self.functions[type(moment)].items():
            if outcome := function(moment):
                yield id, outcome
                if outcome is not HELD and outcome.derails:
                    return
