"""What grading says of one submission: the contents of `result.json`."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any

from msgspec import Struct

from ..sandbox.limits import Ending

FORMAT = 1

_SHOWN = 3000  # characters of one action's output in a frame


class Verdict(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    NOT_REACHED = "not-reached"
    UNDECIDED = "undecided"


class Status(StrEnum):
    GRADED = "graded"
    PENDING = "pending"  # manual points are still to come
    NEEDS_REVIEW = "needs-review"
    DID_NOT_START = "did-not-start"
    MISSING = "missing"
    ERROR = "error"  # our fault
    EXCUSED = "excused"
    HELD = "held"  # a person is holding the grade back


class Frame(Struct, frozen=True, kw_only=True):
    """One action of a finding's script, for a person to step through."""

    action: str  # in our notation, or a call such as "result(board, (0, 0))"; empty for the start
    input: list[str] = []  # the lines typed for it
    printed: str = ""
    board: list[str] = []  # the board after it, as `Grid.to_rows` writes it
    refused: bool = False  # the action had to be refused
    picture: bytes = b""  # of the program's own window, as PNG


class Look(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """How a program numbers its board and draws the two sides. What it has no name for is left empty."""

    rows: list[str] = []  # what is typed or clicked for each, from the top
    columns: list[str] = []
    cells: list[str] = []  # in reading order, where each cell has a name of its own
    symbols: list[str] = []  # what it draws for the frames' X and O
    colours: list[str] = []  # and in which colours, by name
    window: bool = False  # it has one of its own, whatever the assignment's door

    @classmethod
    def from_zero(cls, board: Sequence[str]) -> "Look":
        """As code counts the rows and columns."""
        width = len(board[0]) if board else 0
        return cls(rows=list(map(str, range(len(board)))), columns=list(map(str, range(width))))


class Where(Struct, frozen=True):
    """The place in the student's source at which a fault showed. Its cause may lie elsewhere."""

    file: str
    line: int


def clipped(text: str) -> str:
    """Long output keeps its start and its end, which is where a fault usually shows."""
    if len(text) <= _SHOWN:
        return text
    left_out = len(text) - _SHOWN
    return f"{text[: _SHOWN // 3]}\n[... {left_out:,} characters left out ...]\n{text[-2 * _SHOWN // 3 :]}"


class Share(Struct, frozen=True, kw_only=True):
    """How much of a check holds, counted in cases that no fault of the program adds to or takes from."""

    held: int
    total: int
    pending: int = 0  # those that we couldn't try, for a reason that must cost nothing


class CheckResult(Struct, frozen=True, kw_only=True):
    id: str
    status: Verdict
    title: str = ""  # the rule, in plain words
    message: str = ""  # what should have happened, and what did
    moves: list[str] = []  # the shortest script, in our notation
    input: list[str] = []  # the lines to type (console)
    frames: list[Frame] = []
    ending: Ending | None = None  # the crash or limit, with the student's own file and line
    hint: str = ""  # what the failing cases have in common
    marks: str = ""  # the program's own two letters for X and O in the frames, if they differ
    look: Look | None = None
    caption: str = ""  # what the last frame's board is, where it isn't what the program should show
    where: Where | None = None
    seed: int | None = None  # ours, if the finding rests on the program's random choices
    blocked_by: str = ""  # the check whose finding kept this one from being tried
    share: Share | None = None  # where it holds only in part
    hidden: bool = False  # from a hidden script: students may see the verdict and nothing else


class CriterionResult(Struct, frozen=True, kw_only=True):
    name: str
    earned: float
    pending: float
    max: float
    checks: list[str] = []
    extra: bool = False
    manual: bool = False
    partial: bool = False
    evidence: list[str] = []  # plain facts for the person who gives manual points


class Examination(Struct, frozen=True, kw_only=True):
    """What a door found, before any points are counted. A check that doesn't apply is left out."""

    checks: list[CheckResult]
    coverage: dict[str, int] = {}
    reading: str = ""  # one line on how the program was read
    notes: list[str] = []  # for a person: what was tried, what was left out, how to settle it
    explored: list[CheckResult] = []  # found by `--explore`, for no points
    facts: list[str] = []  # evidence for manual criteria
    program: str = ""  # the path of the file that ran
    runtime: str = ""  # what ran it, with its version
    untouched: bool = False  # its code is still as it was handed out
    doubts: list[str] = []  # choices of ours that a person must confirm before the score is final
    sources: list[str] = []  # that file, and those that it uses
    lines: dict[str, int] = {}  # of each of those
    has_window: bool = False  # it may open one; known only where it has rivals
    rivals: list["Examination"] = []  # of the other programs that may be meant; the points choose among them
    game: str = ""  # where the submission chose its own game
    options: dict[str, Any] = {}  # or its own options


class Result(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    assignment: str
    status: Status
    earned: float
    pending: float
    max_score: float
    score: float | None  # after lateness and overrides; None while points are pending
    criteria: list[CriterionResult] = []
    checks: list[CheckResult] = []
    coverage: dict[str, int] = {}
    isolation: str = ""
    program: str = ""
    runtime: str = ""
    untouched: bool = False
    doubts: list[str] = []
    game: str = ""
    options: dict[str, Any] = {}
    reading: str = ""
    notes: list[str] = []
    explored: list[CheckResult] = []
