"""The api door's values: a call, what came of it, and the scripts of calls that make up a check."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol

from msgspec import Struct

from ...sandbox.limits import Ending

NEW = "new"  # as a call's method: the constructor


class Name(Struct, frozen=True):
    """One of the program's objects, by the variable that a script keeps it in. It is written unquoted."""

    text: str


class Call(Struct, frozen=True, gc=False):
    target: Name | str  # an object, or the name of a class or module
    method: str
    args: tuple[Any, ...] = ()
    keep: str = ""  # the variable for the object that it returns


class Observation(Struct, frozen=True, gc=False):
    """What a call did. With an ending or a missing method, there is no value."""

    value: Any = None
    printed: str = ""
    ending: Ending | None = None
    missing: str = ""  # a sentence with the signature that we looked for


class Fault(Struct, frozen=True):
    """What is wrong with a call, as the rest of a sentence. Each {} is a value, to be written as code."""

    template: str
    values: tuple[Any, ...] = ()


Judge = Callable[[Observation], Fault | None]


class Action(Struct, frozen=True, gc=False):
    call: Call
    judge: Judge | None = None  # None: it only has to return
    may_raise: bool = False  # an exception goes to the judge, and is no fault in itself
    heavy: bool = False  # a right answer may be slow, so running out of time proves nothing
    told: str | None = None  # words to show in place of the call; empty to show it only if it goes wrong
    moves: tuple[str, ...] = ()  # the game that it is about, in our notation
    board: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()  # clauses such as "O is to move", for what the failures have in common


class Script(Struct, frozen=True):
    """Calls that begin with the program's variables as new."""

    actions: Sequence[Action]
    needs: tuple[str, ...] = ()  # it is left out if one of these checks failed and another script will do
    control: bool = False  # it shows that the program does something, and passes no check alone
    independent: bool = False  # each action makes sense without those before it
    shorter: Callable[[], Iterable["Script"]] = tuple  # shortest first


class Check(Struct, frozen=True):
    id: str
    title: str
    scripts: Callable[..., Iterable[Script]]
    needs: tuple[str, ...] = ()  # if one of these failed, a fault here is put down to it
    uses: tuple[str, ...] = ()  # if one of these failed, only a crash or a limit is


class Door(Protocol):
    """Turns calls into observations, and judges nothing."""

    language: str

    def observe(self, script: Script, *, fresh: bool = False) -> list[Observation]:
        """One for each action, up to the first that ends the run. With `fresh`, in a process of its own."""
        ...

    def code(self, call: Call) -> str:
        """The call as the student would write it."""
        ...


def checklist() -> tuple[list[Check], Callable[..., Callable[[Any], Any]]]:
    """A list, and a decorator that adds a check to it. The function's docstring is the check's title."""
    checks: list[Check] = []

    def check(id: str, *needs: str, uses: tuple[str, ...] = ()) -> Callable[[Any], Any]:
        def add(scripts: Any) -> Any:
            checks.append(Check(id, scripts.__doc__.splitlines()[0].rstrip("."), scripts, needs, uses))
            return scripts

        return add

    return checks, check


def returns(expected: Any) -> Judge:
    """For a yes or a no, anything that an `if` would take the same way will do."""

    def judge(seen: Observation) -> Fault | None:
        value = bool(seen.value) if isinstance(expected, bool) else seen.value
        return (
            None
            if value == expected
            else Fault("should return {}, but it returned {}", (expected, seen.value))
        )

    return judge
