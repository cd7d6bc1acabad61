"""The last lines of `check`: what to hand in, and by when."""

from collections.abc import Sequence
from datetime import UTC, datetime
from glob import escape
from pathlib import Path

from ..engine.wording import listed
from ..grader.assignment import Assignment
from ..grader.handing_in import deadline_text, files_to_hand_in, missing_documents, runtime_warning
from ..grader.results import Result
from ..sandbox import Files


def closing_lines(
    assignment: Assignment, result: Result, path: Path, files: Files, sources: Sequence[str]
) -> list[str]:
    """`files` are those that were read at `path`."""
    lines = [runtime_warning(assignment, result.runtime, files, sources)]
    if result.program and not result.untouched and (needed := files_to_hand_in(assignment, files, sources)):
        names = [_as_on_disk(path, name) for name in needed] if path.is_dir() else [path.name]
        text = f"What to hand in: {listed(names, 30)}."
        if missing := missing_documents(assignment, files):
            text += f" The assignment also collects {listed(missing)}, and we found no such file here."
        lines.append(f"{text} This check sends nothing to your instructor.")
    return list(filter(None, [*lines, deadline_text(assignment.deadline, datetime.now(UTC))]))


def _as_on_disk(folder: Path, name: str) -> str:
    """A notebook, or source that was saved as text, is read under the name of its code."""
    file = folder / name
    origins = [] if file.exists() else sorted(file.parent.glob(f"{escape(file.stem)}.*"))
    return origins[0].relative_to(folder).as_posix() if origins else name
