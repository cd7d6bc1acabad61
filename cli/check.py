"""`boardmark check`: grades one submission."""

import sys
from pathlib import Path

import click
from msgspec.structs import replace

from ..grader.intake import read_submission
from ..grader.loading import load_assignment
from ..grader.results import Status, Verdict
from ..grader.submission import grade_submission
from .findings import show_result
from .terminal import echo_json, json_option


@click.command()
@click.argument("assignment")
@click.argument("path", type=click.Path(path_type=Path))
@click.option(
    "--explore", is_flag=True, help="Also hunt for faults that depend on history. No score changes."
)
@json_option
def command(assignment: str, path: Path, explore: bool, as_json: bool) -> None:
    """Grade the file, folder or zip at PATH. ASSIGNMENT is a built-in name or a folder.

    Exits with 1 if a check fails (extra credit aside) or needs review, and with 2 if the job couldn't be done.
    """
    loaded = replace(load_assignment(assignment), explore=explore)
    result = grade_submission(loaded, read_submission(path, loaded))
    if as_json:
        echo_json(result)
    else:
        show_result(loaded, result)
    optional = {check for criterion in result.criteria if criterion.extra for check in criterion.checks}
    passed = all(check.status is Verdict.PASSED or check.id in optional for check in result.checks)
    sys.exit(0 if passed and result.status in (Status.GRADED, Status.PENDING) else 1)
