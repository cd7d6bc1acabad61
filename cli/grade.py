"""`boardmark grade`: a class, from its download to a gradebook, pages and the LMS's sheet."""

from collections import Counter
from pathlib import Path

import click
from tabulate import tabulate

from ..engine.errors import BoardmarkError
from ..engine.text import valid_text
from ..engine.wording import counted, listed, shell_word
from ..grader.course import Course, Gradebook, ResultsFolder, read_roster, read_sheet
from ..grader.course.folder import FEEDBACK, MAIL
from ..grader.course.gradebook import URGENCY
from ..grader.course.upload import UPLOAD
from ..grader.intake import read_class, wanted_by
from ..grader.loading import load_assignment
from ..grader.results import Status
from ..jobs import isolation_on, open_executor
from ..web import reports
from .lists import list_options
from .similar import similar_option, write_similar
from .terminal import echo_json, json_option, one_line, progress, say
from .workers import worker_options

_PATH = click.Path(path_type=Path)
_SHOWN = 10


@click.command("grade")
@click.argument("name", metavar="ASSIGNMENT")
@click.argument("path", metavar="CLASS", type=_PATH)
@click.option("--output", "-o", type=_PATH, metavar="DIR", required=True, help="The folder for the results.")
@list_options
@similar_option
@worker_options
@json_option
def command(
    name: str,
    path: Path,
    output: Path,
    roster: Path | None,
    sheet: Path | None,
    column: str,
    encoding: str,
    similar: bool,
    jobs: int | None,
    cluster: str | None,
    no_tls: bool,
    no_isolation: bool,
    as_json: bool,
) -> None:
    """Grade a class.

    CLASS is a download from Canvas, Moodle, Blackboard, Brightspace or Gradescope, or a folder with a file
    or subfolder for each student. Run it again after editing DIR/overrides.csv: only programs that are new
    or changed are run.
    """
    assignment = load_assignment(name)
    if column and not sheet:
        raise BoardmarkError("--column names a column of the grade sheet. Give --sheet too.")
    folder = ResultsFolder(output)
    folder.require_apart(path, sheet)
    members = read_roster(roster, encoding) if roster else None
    to_fill = read_sheet(sheet, assignment, column, encoding) if sheet else None
    known = {id for each in (members, to_fill and to_fill.roster) if each for id in each.ids}
    with (
        read_class(path, wanted_by(assignment), skip=output, known=known) as download,
        open_executor(jobs, cluster, no_tls) as executor,
    ):
        isolation = isolation_on(executor, no_isolation, [Path(name), path, output])
        home = valid_text(str(Path(name).resolve()))
        course = Course(assignment, download, output, members, to_fill, encoding=encoding, home=home)
        with progress(len(course.seats), "Grading") as advance:
            try:
                book = course.grade(isolation, executor, reports, lambda *_: advance(1))
            except KeyboardInterrupt:
                click.echo("\nWhat is finished is kept. Run the same command again to do the rest.", err=True)
                raise
        alike = write_similar(book, course.seats, output) if similar else None
    if as_json:
        echo_json(_as_json(book) | (alike.json if alike else {}))
    else:
        say(summary_of(book, output, filled=bool(sheet)) + (f"\n{alike.summary}" if alike else ""))
    if book.problems:
        waiting = (
            "The students with the status `error` have no score yet. Settle this, and run `grade` again."
        )
        raise BoardmarkError(" ".join([*book.problems, waiting]))


def _as_json(book: Gradebook) -> dict[str, object]:
    students = [
        {
            "student": grade.seat.student.id,
            "name": grade.seat.student.name,
            "status": grade.result.status,
            "score": grade.result.score,
            "folder": f"students/{grade.seat.folder}",
            "review": grade.reasons,
        }
        for grade in book.grades
    ]
    return {
        "format": 1,
        "assignment": book.assignment.name,
        "layout": book.layout,
        "max_score": book.assignment.max_score,
        "students": students,
        "moved": [
            {"student": move.student, "before": move.before, "after": move.after} for move in book.moved
        ],
        "faults": book.faults(),
        "strays": book.strays,
        "notes": book.problems + book.notes,
    }


def summary_of(book: Gradebook, output: Path, *, filled: bool) -> str:
    counts = Counter(grade.result.status for grade in book.grades)
    statuses = ", ".join(f"{counts[status]:,} {status}" for status in reversed(URGENCY) if counts[status])
    parts = [f"{counted(len(book.grades), 'student')}: {statuses}."]
    if faults := book.faults()[:5]:
        rows = [(len(fault.students), fault.check, one_line(fault.title)) for fault in faults]
        parts.append(tabulate(rows, ("Students", "Failed", "")))
    errors = [] if book.problems else [Status.ERROR]  # what the machine lacks is said once, at the end
    if waiting := book.with_status(*errors, Status.NEEDS_REVIEW, Status.DID_NOT_START):
        lines = [f"  {grade.seat.student.label}: {' '.join(grade.reasons)}" for grade in waiting[:_SHOWN]]
        more = [f"  and {len(waiting) - _SHOWN:,} more"] * (len(waiting) > _SHOWN)
        parts.append("\n".join(["For review:", *map(one_line, lines), *more]))
    if book.moved:
        lines = [one_line(f"  {move.student}: {move.change}") for move in book.moved]
        parts.append("\n".join(["Final scores that have moved since the last run:", *lines]))
    notes = [f"Files that belong to nobody: {listed(book.strays, _SHOWN)}."] * bool(book.strays) + book.notes
    files = [("Open", "index.html"), ("Scores", "gradebook.csv"), ("Edit", "overrides.csv")]
    files += [("Upload", UPLOAD)] * filled + [("Return", FEEDBACK)] * (output / FEEDBACK).exists()
    files += [("Send", "send"), ("Mail", MAIL)] + [("Before", book.kept)] * bool(book.moved)
    places = [f"{label:8}{output / name}" for label, name in files]
    if any(grade.needs for grade in book.grades):
        places.insert(0, f"{'Mark':8}boardmark review {shell_word(output)}")
        places.append(
            "Only final grades are in the upload, the zip and the mail list. Other pages say that they aren't final."
        )
    parts += ["\n".join(map(one_line, notes)), "\n".join(places)]
    return "\n\n".join(filter(None, parts))
