"""The one examiner: it plays a suite's scripts through a door, confirms what goes wrong, and gives every status."""

from .budget import Budget, OutOfTime
from .cases import Tally, tally
from .checks import ACCEPTS, HELD, RESTART, STARTS, Check, Checklist, Fault, Outcome
from .evidence import Report
from .examine import Examiner, Obstacle, not_started
from .trial import Door, Finding, Run, Suite, Trial

__all__ = [
    "ACCEPTS",
    "HELD",
    "RESTART",
    "STARTS",
    "Budget",
    "Check",
    "Checklist",
    "Door",
    "Examiner",
    "Fault",
    "Finding",
    "Obstacle",
    "OutOfTime",
    "Outcome",
    "Report",
    "Run",
    "Suite",
    "Tally",
    "Trial",
    "not_started",
    "tally",
]
