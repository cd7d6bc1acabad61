"""One student's page, and the instructor's view of it."""

from collections.abc import Iterator
from dataclasses import dataclass

from markupsafe import Markup
from msgspec.structs import replace

from ...engine import Grid, State, game_names, game_type
from ...engine.game_files import game_file
from ...grader.assignment import Assignment
from ...grader.course import Grade
from ...grader.feedback import (
    SIGNS,
    extra_in,
    finding_parts,
    findings,
    folded,
    how_read,
    look_of,
    settled_checks,
    share_text,
    what_ran,
    what_tried,
    without_secrets,
)
from ...grader.results import CheckResult, Result, Status, Verdict
from ...jobs.intake import Work
from ...sandbox.source.text import source_text
from ..boards import Slide, changed_cells, pictures_html, stepper_html
from .wording import report

_MOST_SOURCE = 200_000  # characters of one file


@dataclass(frozen=True, slots=True)
class _Source:
    path: str
    lines: list[str]
    faulty: set[int]  # lines at which a fault showed
    cut: bool


def student_page(assignment: Assignment, grade: Grade) -> str:
    """Safe to send. Whatever is secret is taken out here, so the template can't show it."""
    result = without_secrets(grade.result)
    if result.status in (Status.HELD, Status.EXCUSED):
        result = replace(result, earned=0, pending=0, criteria=[], checks=[], coverage={}, reading="")
    return _page("student.html", assignment, grade, result)


def review_page(
    assignment: Assignment, grade: Grade, work: Work, template: str = "review.html", **values: object
) -> str:
    result = grade.result
    sources = [_source(path, data, result.checks) for path, data in work.files.items()]
    return _page(
        template, assignment, grade, result, sources=sources, notes=result.notes + work.notes, **values
    )


def _page(template: str, assignment: Assignment, grade: Grade, result: Result, **values: object) -> str:
    checks = {check.id: check for check in result.checks}
    # A hidden script that has come this far is on the instructor's page, or has been emptied.
    told = [
        (
            check,
            finding_parts(replace(check, hidden=False), assignment.door),
            _board(assignment, result.game, check),
            _window(check),
        )
        for check in findings(result)
    ]
    score = grade.so_far if result.score is None else result.score
    return report(
        template,
        title=assignment.title or assignment.name,
        grade=grade,
        result=result,
        student=grade.seat.student,
        criteria=[(c, *folded(c, result)) for c in result.criteria],
        shares={id: share_text(check, result) for id, check in checks.items()},
        titles={id: check.title for id, check in checks.items()},
        findings=[finding for finding in told if finding[1]],
        settled=settled_checks(result),
        score=score,
        extra=0 if grade.override.score is not None else extra_in(score, result),
        no_program=_has_no_program(grade),
        signs=SIGNS,
        footnotes=[what_ran(result), how_read(result), what_tried(result)],
        **values,
    )


def _has_no_program(grade: Grade) -> bool:
    """The notes say why, but they are for the instructor."""
    result = grade.result
    unjudged = all(check.status is Verdict.UNDECIDED for check in result.checks)
    return bool(result.notes) and unjudged and not result.program


def _captions(check: CheckResult) -> Iterator[str]:
    for number, frame in enumerate(check.frames):
        done = "; ".join(line.strip() or "(empty line)" for line in frame.input) or frame.action
        opening = done if frame.action else "Start" * (len(check.frames) > 1)
        yield (f"Step {number}: {done}" if number else opening) + " (must be refused)" * frame.refused


def _window(check: CheckResult) -> Markup | None:
    pictures = [frame.picture for frame in check.frames]
    return pictures_html(pictures, list(_captions(check))) if any(pictures) else None


def _board(assignment: Assignment, game: str, check: CheckResult) -> Markup | None:
    """Beside pictures of its own window, only the last is drawn."""
    sizes = {(len(frame.board), len(frame.board[0]) if frame.board else 0) for frame in check.frames}
    if len(sizes) != 1 or 0 in sizes.pop():
        return None
    slides: list[Slide] = []
    for frame, caption in zip(check.frames, _captions(check), strict=True):
        grid = Grid.from_rows(frame.board)
        slides.append(Slide(grid, caption, changed_cells(slides[-1].grid, grid) if slides else []))
    if any(frame.picture for frame in check.frames):
        slides = [slides[-1]._replace(caption="")]
    look = look_of(check, assignment.door)
    if game_file(assignment.game):
        return stepper_html(assignment.rules, slides, look)
    return stepper_html(game_type(game) if game in game_names() else State, slides, look)


def _source(path: str, data: bytes, checks: list[CheckResult]) -> _Source:
    text = source_text(path, data)
    places = [place for check in checks for place in (check.ending, check.where) if place and place.file]
    faulty = {place.line for place in places if f"/{path}".endswith(f"/{place.file}")}
    lines = ["(not text)"] if "\0" in text else text[:_MOST_SOURCE].removesuffix("\n").split("\n")
    return _Source(path, lines, faulty, len(text) > _MOST_SOURCE)
