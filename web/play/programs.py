"""Tells which kind of program a path holds."""

from pathlib import Path

from ...engine import BoardmarkError
from ...grader.api.snakes.work import find_work
from ...grader.clicks.lab import find_lab
from ...grader.intake import read_submission
from ...grader.loading import load_assignment
from .lab import ANY_LAB


def is_lab(path: Path, assignment: str | None) -> bool:
    """True for a lab-kit program, and False for the classes of Snakes and Ladders."""
    files = read_submission(path, load_assignment(assignment or ANY_LAB))
    if find_lab(files) is None and find_work(files) is None:
        raise BoardmarkError(
            f"{path} has no class that extends Interaction, and none of the classes of Snakes and Ladders. "
            "A console program needs no window: run it yourself, or grade it with `boardmark check`."
        )
    return find_lab(files) is not None
