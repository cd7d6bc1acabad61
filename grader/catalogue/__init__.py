"""Joins doors to suites: which checks an assignment may list, and how a program is put through them."""

from importlib import import_module

from ...sandbox import Isolation, Program
from ...sandbox.languages.by_hand import opened_by_hand
from ...sandbox.source.roles import Role
from ...sandbox.source.toolkits import may_open_a_window
from ..assignment import Assignment
from ..results import Examination, Verdict
from .sitting import Sitting
from .variants import check_variants

SOURCE_TITLES = {
    "source.gameover": "A game-over method is defined and called",
    "source.header": "The opening comment names the authors",
    "source.imports": "Nothing that the assignment forbids is imported",
}


def _sitting(assignment: Assignment) -> type[Sitting]:
    """Each door has a module here, which is imported only when it is used."""
    return import_module(f".{assignment.door}", __package__).sitting_for(assignment)


def titles(assignment: Assignment) -> dict[str, str]:
    """The title of each check that it may list. BoardmarkError if its door can't serve it."""
    check_variants(assignment)
    return {check.id: check.title for check in _sitting(assignment).checks(assignment)} | SOURCE_TITLES


def never_judged(assignment: Assignment) -> dict[str, str]:
    """The checks that it may list, but that would be left out of every result, each with the reason."""
    found = _sitting(assignment).never_judged(assignment)
    if assignment.program.language == "command":
        found |= dict.fromkeys(SOURCE_TITLES, "we read only Python and Java source")
    return found


def role(assignment: Assignment) -> Role:
    return _sitting(assignment).role(assignment)


def examine(assignment: Assignment, program: Program, isolation: Isolation) -> Examination:
    """A program that opens a window goes through that door, where the assignment is for the console or the lab kit."""

    def as_assigned() -> Examination:
        with _sitting(assignment)(assignment, program, isolation) as sitting:
            return sitting.examination()

    if assignment.door in ("console", "clicks", "window") and (opened := opened_by_hand(program)):
        from .window import examine_opened

        return examine_opened(assignment, opened, isolation)
    if assignment.door not in ("console", "clicks") or not may_open_a_window(program):
        return as_assigned()
    from .window import WindowSitting

    with WindowSitting(assignment, program, isolation) as window:
        if not window.asks_at_the_console():
            return window.examination()
        typed = as_assigned()
        if all(check.status is not Verdict.UNDECIDED for check in typed.checks):
            return typed
        clicked = window.examination()
        return clicked if clicked.reading or typed.checks[0].status is Verdict.UNDECIDED else typed
