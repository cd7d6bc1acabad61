"""`boardmark check`: grades one submission."""

import sys
from pathlib import Path

import click
from msgspec.structs import replace

from ..grader.assignment import Assignment
from ..grader.feedback import is_right
from ..grader.intake.single import read_work, with_doubts
from ..grader.loading import load_assignment
from ..grader.results import Result
from ..grader.scoring import score
from ..grader.submission import examine_submission
from ..sandbox import best_isolation
from .findings import show_result
from .handing_in import closing_lines
from .terminal import echo_json, json_option

_FILE = click.Path(path_type=Path, dir_okay=False)


@click.command()
@click.argument("assignment")
@click.argument("path", type=click.Path(path_type=Path))
@click.option(
    "--explore", is_flag=True, help="Also hunt for faults that depend on history. No score changes."
)
@click.option("--junit", type=_FILE, help="Also write the result here, as JUnit XML.")
@click.option("--classroom", type=_FILE, help="Also write the result here, for GitHub Classroom's reporter.")
@json_option
def command(
    assignment: str, path: Path, explore: bool, junit: Path | None, classroom: Path | None, as_json: bool
) -> None:
    """Grade the file, folder or zip at PATH. ASSIGNMENT is a built-in name or a folder.

    Exits with 1 if a check fails (extra credit aside) or needs review, and with 2 if the job couldn't be done.
    """
    loaded = replace(load_assignment(assignment), explore=explore)
    work, isolation = read_work(path, loaded), best_isolation()
    examined = with_doubts(examine_submission(loaded, work.files, isolation), work)
    result = score(loaded, examined, isolation)
    if as_json:
        echo_json(result)
    else:
        sources = next(
            each.sources for each in (examined, *examined.rivals) if each.program == result.program
        )
        show_result(loaded, result, sources, closing_lines(loaded, result, path, work.files, sources))
    if junit or classroom:
        _write_reports(loaded, result, junit, classroom)
    sys.exit(0 if is_right(result) else 1)


def _write_reports(
    assignment: Assignment, result: Result, junit: Path | None, classroom: Path | None
) -> None:
    from ..grader.exports.classroom import classroom_result
    from ..grader.exports.junit import junit_xml

    for path, report in ((junit, junit_xml), (classroom, classroom_result)):
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(report(assignment, result), encoding="utf-8")
