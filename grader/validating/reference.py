"""Finds our own solution to an assignment. Only a checkout has them."""

from pathlib import Path

from ...fixtures import ASSIGNMENTS, ROOT, assignment_names
from ..assignment import Assignment
from ..loading import load_assignment


def reference_solution(assignment: Assignment) -> Path | None:
    """That of the built-in assignment which asks for the same program, if there is one."""
    for name in assignment_names():
        folder = ROOT / "solutions" / name / (assignment.program.language or "python")
        if folder.is_dir() and _asked(load_assignment(ASSIGNMENTS / name)) == _asked(assignment):
            return folder
    return None


def _asked(assignment: Assignment) -> tuple[object, ...]:
    return assignment.game, assignment.door, assignment.options, assignment.require, assignment.program.run
