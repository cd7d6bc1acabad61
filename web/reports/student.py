"""One student's page, and the instructor's view of it."""

from dataclasses import dataclass

from markupsafe import Markup
from msgspec.structs import replace

from ...engine import Grid
from ...engine.text import decode_text
from ...grader.assignment import Assignment
from ...grader.course import Grade
from ...grader.intake import Work
from ...grader.results import CheckResult, Verdict
from ..boards import Frame, changed_cells, stepper_html
from .wording import report

_MOST_SOURCE = 200_000  # characters of one file


@dataclass(frozen=True, slots=True)
class _Source:
    path: str
    lines: list[str]
    faulty: set[int]  # lines at which the program crashed
    cut: bool


def student_page(assignment: Assignment, grade: Grade) -> str:
    """Safe to send. Whatever is secret is taken out here, so the template can't show it."""
    checks = [
        CheckResult(id="", status=check.status, title="A hidden script", hidden=True)
        if check.hidden
        else check
        for check in grade.result.checks
    ]
    shown = zip(grade.shown_criteria(), _by_criterion(grade, checks), strict=True)
    criteria = [(replace(criterion, evidence=[]), own) for criterion, own in shown]
    return _page("student.html", assignment, grade, checks, criteria=criteria)


def review_page(assignment: Assignment, grade: Grade, work: Work) -> str:
    checks = grade.result.checks
    criteria = list(zip(grade.result.criteria, _by_criterion(grade, checks), strict=True))
    sources = [_source(path, data, checks) for path, data in work.files.items()]
    notes = grade.result.notes + work.notes
    return _page("review.html", assignment, grade, checks, criteria=criteria, sources=sources, notes=notes)


def _by_criterion(grade: Grade, shown: list[CheckResult]) -> list[list[CheckResult]]:
    by_id = {check.id: twin for check, twin in zip(grade.result.checks, shown, strict=True)}
    return [[by_id[id] for id in criterion.checks if id in by_id] for criterion in grade.result.criteria]


def _page(
    template: str, assignment: Assignment, grade: Grade, checks: list[CheckResult], **values: object
) -> str:
    told = (Verdict.FAILED, Verdict.UNDECIDED)
    # Checks that are open for one reason share a card.
    findings = {
        (c.message, repr(c.frames)): c
        for c in reversed(checks)
        if c.status in told and (c.message or c.frames)
    }
    return report(
        template,
        title=assignment.title or assignment.name,
        grade=grade,
        result=grade.result,
        student=grade.seat.student,
        titles={check.id: check.title for check in checks if check.id},
        findings=[
            (check, _board(grade.result.game, check)) for check in checks if check in findings.values()
        ],
        door=assignment.door,
        **values,
    )


def _board(game: str, check: CheckResult) -> Markup | None:
    sizes = {(len(frame.board), len(frame.board[0]) if frame.board else 0) for frame in check.frames}
    if len(sizes) != 1 or 0 in sizes.pop():
        return None
    frames: list[Frame] = []
    for number, frame in enumerate(check.frames):
        grid = Grid.from_rows(frame.board)
        caption = (
            f"Step {number}: {' '.join(frame.input).strip() or frame.action}" if frame.action else "Start"
        )
        last = changed_cells(frames[-1].grid, grid) if frames else []
        frames.append(Frame(grid, caption + " (must be refused)" * frame.refused, last))
    return stepper_html(game, frames)


def _source(path: str, data: bytes, checks: list[CheckResult]) -> _Source:
    text = decode_text(data)
    endings = [check.ending for check in checks if check.ending and check.ending.file]
    faulty = {ending.line for ending in endings if f"/{path}".endswith(f"/{ending.file}")}
    lines = ["(not text)"] if "\0" in text else text[:_MOST_SOURCE].removesuffix("\n").split("\n")
    return _Source(path, lines, faulty, len(text) > _MOST_SOURCE)
