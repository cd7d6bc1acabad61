"""`boardmark export`: packs an assignment for students or for Gradescope."""

import re
from collections.abc import Callable
from pathlib import Path

import click

from ..engine.errors import BoardmarkError
from ..grader.exports.archive import zip_bytes
from ..grader.exports.gradescope import gradescope_files
from ..grader.exports.student import LAUNCHER, student_files
from ..grader.loading import load_assignment
from ..jobs import write_atomically
from .terminal import say


def _assignment_and_zip(function: Callable[..., None]) -> Callable[..., None]:
    path = click.Path(path_type=Path, dir_okay=False)
    output = click.option("--output", "-o", required=True, metavar="ZIP", type=path, help="The zip to write.")
    return click.argument("name", metavar="ASSIGNMENT")(output(function))


@click.group()
def command() -> None:
    """Pack an assignment, with this version of boardmark, for students or for Gradescope."""


@command.command()
@_assignment_and_zip
def student(name: str, output: Path) -> None:
    """The handout, the starter and the visible checks, with a launcher that needs only Python."""
    assignment = load_assignment(name)
    files = student_files(assignment)
    top = re.sub(r"[^\w-]+", "-", assignment.name).strip("-") or "assignment"
    _write(output, {f"{top}/{path}": data for path, data in files.items()})
    say(*(f"  {top}/{path}" for path in sorted(files)))
    if hidden := sum(script.hidden for script in assignment.scripts):
        click.echo(f"Hidden scripts left out: {hidden}.")
    click.echo(f"Students unpack it, go into {top}, and run: python {LAUNCHER} PATH")


@command.command()
@_assignment_and_zip
@click.option("--minutes", type=click.IntRange(1, 40), default=10, help="Its timeout on Gradescope.")
@click.option("--memory-mb", type=click.IntRange(512), default=768, help="Its container's memory.")
def gradescope(name: str, output: Path, minutes: int, memory_mb: int) -> None:
    """An autograder that is ready to upload. It holds the hidden scripts, so keep it from students."""
    assignment = load_assignment(name)
    _write(output, gradescope_files(assignment, minutes, memory_mb))
    manual = sum(
        criterion.points for criterion in assignment.criteria if criterion.manual and not criterion.extra
    )
    grading = f", and {manual:g} for manual grading" if manual else ""
    click.echo(
        f"Upload it under Configure Autograder. Set {assignment.max_score - manual:g} autograder points{grading}."
    )


def _write(output: Path, files: dict[str, bytes]) -> None:
    if output.suffix.lower() != ".zip":
        raise BoardmarkError(f"{output} is not the name of a zip. End it with .zip.")
    write_atomically(output, zip_bytes(files))
    say(f"Wrote {output}.")
