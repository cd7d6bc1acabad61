"""A fault that keeps every script from being played."""

from collections.abc import Sequence

from ..catalogue import STARTS
from ..results import CheckResult, Frame, Verdict
from .view import View


class Blocked(Exception):
    def __init__(self, finding: CheckResult) -> None:
        self.finding = finding

    @classmethod
    def at_start(cls, check: str, message: str, view: View, board: Sequence[str] = ()) -> "Blocked":
        frame = Frame(action="", printed=view.shown(), board=list(board))
        return cls(CheckResult(id=check, status=Verdict.FAILED, message=message, frames=[frame]))

    @classmethod
    def by_grids(cls, wanted: str, view: View) -> "Blocked":
        shown = " and ".join("{} × {}".format(*grid.size) for grid in view.grids) or "none"
        return cls.at_start(STARTS, f"Your program should show {wanted}, but grids() gives {shown}.", view)
