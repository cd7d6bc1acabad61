"""The students' copy of an assignment: handout, starter and visible checks, with a launcher."""

import re
import sys
from contextlib import suppress

from msgspec.structs import replace

from ...engine.errors import BoardmarkError
from ...engine.text import decode_text
from ...sandbox.languages.jdk import find_jdk
from ..assignment import Assignment
from ..given import LAUNCHER
from ..loading import AS_GIVEN
from .archive import template
from .settings import folder_of, requirements_of
from .wheel import own_wheel


def student_files(assignment: Assignment) -> dict[str, bytes]:
    files = folder_of(_with_our_runtimes(_visible(assignment)))
    for path in files:
        if re.fullmatch(r"handout\.(.+\.)?md", path):
            files[path] = _with_our_commands(decode_text(files[path])).encode()
    files |= {f"{AS_GIVEN}/{path}": data for path, data in files.items() if path.startswith("starter/")}
    wheel, data = own_wheel()
    files |= {name: template(name) for name in (LAUNCHER, "README.txt")}
    return files | {f"{AS_GIVEN}/{wheel}": data, f"{AS_GIVEN}/requirements.txt": requirements_of(assignment)}


def _with_our_runtimes(assignment: Assignment) -> Assignment:
    """Unless it says otherwise, the class is taken to be graded where it is set."""
    program = replace(assignment.program, python=assignment.program.python or f"3.{sys.version_info.minor}")
    with suppress(BoardmarkError):
        program = replace(program, jdk=program.jdk or find_jdk().version)
    return replace(assignment, program=program)


def _visible(assignment: Assignment) -> Assignment:
    """Without hidden scripts, and without the dialects, which name classmates."""
    hidden = {script.check: script.points for script in assignment.scripts if script.hidden}
    for criterion in assignment.criteria:
        if listed := hidden.keys() & set(criterion.checks):
            raise BoardmarkError(
                f'criterion "{criterion.name}" lists the hidden {min(listed)}, so students would see its name. '
                "Take it out of the list: a script has points of its own."
            )
    visible = replace(
        assignment,
        scripts=tuple(script for script in assignment.scripts if not script.hidden),
        hidden_points=assignment.hidden_points + sum(hidden.values()),
        dialects={},
    )
    if not visible.max_score:
        raise BoardmarkError(
            "Every point is for a hidden script, so a self-check has nothing to do. Show one."
        )
    return visible


def _with_our_commands(handout: str) -> str:
    """Students have the launcher and no `boardmark` command, and a built-in name isn't this assignment."""
    handout = re.sub(r"\bboardmark check [\w-]+ ", f"python {LAUNCHER} ", handout)
    return re.sub(r"\bboardmark play ", f"python {LAUNCHER} play ", handout)
