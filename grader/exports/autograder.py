"""Runs inside a Gradescope container: grades the submission there, and writes `results.json`."""

import argparse
import traceback
from datetime import datetime
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ...engine.errors import BoardmarkError
from ...engine.text import plain_text
from ...jobs import write_atomically
from ...sandbox import Box, Cause, Isolation, best_isolation, find_program, require_runtime, runtime_of
from ...sandbox.stills import Shots, Take
from ..assignment import Assignment
from ..feedback import finding_text
from ..intake.single import read_work, with_doubts
from ..loading import load_assignment
from ..results import Examination, Result, Verdict
from ..scoring import exact_score
from ..submission import examine_submission, for_a_person, program_of
from .gradescope_results import results_json, unfinished

_GRADER_MB = 160
_RUNTIME_MB = {"java": 256}
_OTHER_RUNTIME_MB = 32


class _Dates(Struct):
    due_date: datetime | None = None
    late_due_date: datetime | None = None


class _User(Struct):
    email: str | None = None
    sid: str | int | None = None
    assignment: _Dates | None = None  # with this student's extension


class _Metadata(Struct):
    created_at: datetime  # and not the clock, since a regrade runs later
    assignment: _Dates | None = None
    users: list[_User] = []

    @property
    def extension(self) -> datetime | None:
        usual = self.assignment and self.assignment.due_date
        own = (user.assignment.due_date for user in self.users if user.assignment)
        return max((due for due in own if due and usual and due > usual), default=None)

    @property
    def may_be_extended(self) -> bool:
        """An extension that moves only the late due date doesn't say whether it lifts the penalty."""
        usual = self.assignment or _Dates()
        closes = usual.late_due_date or usual.due_date
        own = (user.assignment.late_due_date for user in self.users if user.assignment)
        return not self.extension and any(late and closes and late > closes for late in own)


def run(root: Path, memory_mb: int, isolation: Isolation | None = None) -> None:
    try:
        text = _graded(root, memory_mb, isolation or _isolation())
    except Exception as error:  # whatever it is, the student must not be left with a bare 0
        traceback.print_exc()
        text = unfinished(str(error) if isinstance(error, BoardmarkError) else "The grader itself failed.")
    write_atomically(root / "results" / "results.json", text)


def prepare(root: Path) -> None:
    """Fail the build, and not each student, if something is missing. Java's host is compiled here, once."""
    assignment = load_assignment(root / "source" / "assignment")
    require_runtime("python", assignment.program.packages)
    if assignment.program.language in ("", "java") and not assignment.program.run:
        program = find_program({"Main.java": b"class Main { public static void main(String[] a) {} }"})
        assert program
        with Box(program, assignment.limits, Isolation.LIMITS_ONLY) as box, box.console() as console:
            console.start()
            with box.window() as window:
                window.replay([Take()], Shots())
    # For the build's log, from which an instructor sets `python` and `jdk` for the students' copy.
    print("Programs run on", " and ".join(filter(None, map(runtime_of, ("python", "java")))))


def _isolation() -> Isolation:
    if (isolation := best_isolation()) is Isolation.LIMITS_ONLY:
        raise BoardmarkError("This container can't isolate a program. The autograder must run as root.")
    return isolation


def _graded(root: Path, memory_mb: int, isolation: Isolation) -> str:
    assignment = load_assignment(root / "source" / "assignment")
    metadata = msgspec.json.decode((root / "submission_metadata.json").read_bytes(), type=_Metadata)
    ids = [str(id) for user in metadata.users for id in (user.sid, user.email)]
    student = next((id for id in ids if id in assignment.dialects), "")
    try:
        work = read_work(root / "submission", assignment)
    except BoardmarkError as error:
        examination = for_a_person(assignment, str(error).removeprefix(f"{root / 'submission'}: "))
    else:
        examination = with_doubts(_within(memory_mb, assignment, work.files, isolation, student), work)
    result = exact_score(assignment, examination, isolation)
    _tell_the_instructor(assignment, result)
    days_late = assignment.deadline.days_late(metadata.created_at, metadata.extension)
    return results_json(assignment, result, days_late, may_be_extended=metadata.may_be_extended)


def _within(
    memory_mb: int, assignment: Assignment, files: dict[str, bytes], isolation: Isolation, student: str
) -> Examination:
    """The container may have less memory than the assignment allows. That must cost nobody a point."""
    program = program_of(assignment, files)
    room = memory_mb - _GRADER_MB - _RUNTIME_MB.get(program.language if program else "", _OTHER_RUNTIME_MB)
    if room >= assignment.limits.memory_mb:
        return examine_submission(assignment, files, isolation, student)
    fitted = replace(assignment, limits=replace(assignment.limits, memory_mb=room))
    examination = examine_submission(fitted, files, isolation, student)
    checks = (check for each in (examination, *examination.rivals) for check in each.checks)
    if any(check.ending and check.ending.cause is Cause.MEMORY for check in checks):
        return for_a_person(assignment, f"The program needs more than the {room} MB that it can have here.")
    return examination


def _tell_the_instructor(assignment: Assignment, result: Result) -> None:
    """Gradescope shows standard output to instructors only."""
    lines = [f"Status: {result.status}. Isolation: {result.isolation}."]
    for check in result.checks:
        if check.hidden and check.status is not Verdict.PASSED:
            lines.append(
                f"{check.id}: {check.status}\n{finding_text(replace(check, hidden=False), assignment.door)}"
            )
    lines += dict.fromkeys(fact for criterion in result.criteria for fact in criterion.evidence)
    print(plain_text("\n\n".join(lines)).encode("ascii", "backslashreplace").decode())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path)
    parser.add_argument("--memory-mb", type=int)
    parser.add_argument("--prepare", action="store_true")
    arguments = parser.parse_args()
    if arguments.prepare:
        prepare(arguments.root)
    else:
        run(arguments.root, arguments.memory_mb)
