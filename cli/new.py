"""`boardmark new`: makes an editable copy of an assignment."""

from pathlib import Path

import click

from ..engine.errors import BoardmarkError
from ..engine.wording import shell_word
from ..grader.exports.editable import editable_files
from ..grader.loading import FILE, load_assignment
from .terminal import say


@click.command()
@click.argument("assignment")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path, file_okay=False))
def command(assignment: str, folder: Path) -> None:
    """Copy the rubric, handout and starter of ASSIGNMENT into DIR. `boardmark list` shows the built-in ones."""
    files = editable_files(load_assignment(assignment))
    if taken := [path for path in sorted(files) if (folder / path).exists()]:
        raise BoardmarkError(
            f"{folder / taken[0]} exists already, so nothing was written. Name a new folder."
        )
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)
    lines = [
        f"Wrote {len(files)} files to {folder}.",
        "To do the assignment, read handout.md, work in starter/, and run:",
        f"  boardmark check {shell_word(folder)} PATH",
        f"To set it for a class, edit {FILE} and the handout, and run:",
        f"  boardmark validate {shell_word(folder)} --solution PATH",
    ]
    say(*lines)
