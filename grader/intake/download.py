"""Reads a class: finds which layout a folder or zip has, and sorts its files into submissions."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from ...engine.errors import BoardmarkError
from .entries import Entry, Refused, list_folder, list_zip, open_zip
from .gradescope import gradescope
from .layouts import Layout, blackboard, brightspace, canvas, moodle, plain
from .submissions import Submission, latest_attempts
from .unpack import Wanted

MOST_FILES = 200_000
LAYOUTS: dict[str, Layout] = {
    "Gradescope": gradescope,
    "Moodle": moodle,
    "Blackboard": blackboard,
    "Brightspace": brightspace,
    "Canvas": canvas,
}
PLAIN = "plain"


@dataclass(frozen=True, slots=True)
class Download:
    layout: str  # a key of LAYOUTS, or PLAIN
    submissions: list[Submission]  # the latest attempt of each student or team
    strays: list[str]  # files that belong to nobody


@contextmanager
def read_class(
    path: Path | str, wanted: Wanted | None = None, skip: Path | None = None
) -> Iterator[Download]:
    """Submissions can be read until the block ends. `skip` is a folder inside that isn't a student's."""
    path = Path(path)
    with ExitStack() as opened:
        if path.is_dir():
            entries = list(islice(list_folder(path, skip), MOST_FILES + 1))
            if len(entries) > MOST_FILES:
                raise Refused(f"{path} holds more than {MOST_FILES:,} files, which is the limit.")
        elif path.is_file() and path.suffix.lower() not in (".py", ".java"):
            archive = open_zip(opened.enter_context(path.open("rb")), str(path), MOST_FILES)
            entries = list_zip(opened.enter_context(archive), str(path))
        elif path.is_file():
            raise BoardmarkError(f"{path} is one program, not a class. Use `boardmark check` for it.")
        else:
            raise BoardmarkError(f"{path}: there is no such file or folder. Name a class's folder or zip.")
        entries.sort(key=lambda entry: entry.path)
        layout, attempts, rest = _sort(entries, wanted or Wanted(), packed=path.is_file())
        strays = [entry.path for entry in rest if not entry.path.endswith("/")]
        if not attempts:
            found = f" It holds only {', '.join(strays[:5])}{', ...' * (len(strays) > 5)}." if strays else ""
            advice = "Name an LMS download, or a folder with a file or subfolder for each student."
            raise BoardmarkError(f"{path}: there are no submissions here.{found} {advice}")
        yield Download(layout, latest_attempts(attempts), strays)


def _sort(entries: list[Entry], wanted: Wanted, *, packed: bool) -> tuple[str, list[Submission], list[Entry]]:
    levels = [entries]
    while len(levels) < 10 and (inside := _inside_wrapper(levels[-1])):
        levels.append(inside)
    for level in levels:
        for name, layout in LAYOUTS.items():
            attempts, rest = layout(level)
            if attempts:
                return name, attempts, rest
    # Zipping a class's folder wraps it. A lone folder on disk, or around one file, is a class of one.
    wrapped = next((level for level in levels if len({entry.top for entry in level}) > 1), entries)
    return PLAIN, *plain(wrapped if packed else entries, wanted)


def _inside_wrapper(entries: list[Entry]) -> list[Entry]:
    if len({entry.path.partition("/")[:2] for entry in entries}) != 1:
        return []
    return [entry.at(entry.below) for entry in entries if entry.below]
