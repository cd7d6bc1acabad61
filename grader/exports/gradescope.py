"""The files of a Gradescope autograder."""

from msgspec.structs import replace

from ..assignment import Assignment
from .archive import template
from .gradescope_results import unfinished
from .settings import folder_of, requirements_of
from .wheel import own_wheel

_OUR_SHARE = 0.9  # of the time: the rest is for Gradescope to start the container and fetch the work
_PROGRAM_SHARE = 0.3  # of the time, as CPU time: the container has half a CPU, and the grader needs some


def gradescope_files(assignment: Assignment, minutes: float = 10, memory_mb: int = 768) -> dict[str, bytes]:
    """`minutes` and `memory_mb` are the container's, as set on Gradescope."""
    total = min(assignment.limits.total_seconds, round(60 * minutes * _PROGRAM_SHARE, 1))
    # Gradescope adds its own manual points to ours, so a default would count twice.
    criteria = tuple(replace(criterion, default=None) for criterion in assignment.criteria)
    fitted = replace(assignment, criteria=criteria, limits=replace(assignment.limits, total_seconds=total))
    program = assignment.program
    settings = {
        "seconds": f"{60 * minutes * _OUR_SHARE:g}",
        "memory_mb": memory_mb,
        "language": program.language or ("command" if program.run else "any"),
        "windows": "no" if assignment.door in ("api", "bot") else "yes",
    }
    wheel, data = own_wheel()
    return {
        "setup.sh": template("setup.sh"),
        "run_autograder": template("run_autograder"),
        "settings.sh": "".join(f"{name}={value}\n" for name, value in settings.items()).encode(),
        "unfinished.json": unfinished("Grading ran out of time or memory before it finished.").encode(),
        "requirements.txt": requirements_of(assignment),
        wheel: data,
        **{f"assignment/{path}": data for path, data in folder_of(fitted).items()},
    }
