"""Takes one submission from its files, through its assignment's door, to a result."""

from collections.abc import Mapping

from msgspec.structs import replace

from ..engine.game_files import blaming_game_files
from ..engine.wording import listed
from ..sandbox import Isolation, Program, require_isolation, runtime_of
from ..sandbox.paths import is_aside
from ..sandbox.source.find import Candidate, Found
from ..sandbox.source.outline import outline
from ..sandbox.source.syntax import TooMuchSource
from ..sandbox.source.toolkits import may_open_a_window
from .assignment import Assignment
from .catalogue import SOURCE_TITLES, examine, role, titles
from .doubts import file_doubts
from .examiner import STARTS
from .given import find_work
from .provided import Overlaid, lay_over, provided_among
from .results import CheckResult, Examination, Result, Verdict
from .rivals import MUCH_SHORTER
from .scoring import score

MOST_EXAMINED = 4  # programs of one submission


def grade_submission(
    assignment: Assignment, files: Mapping[str, bytes], isolation: Isolation | None = None, student: str = ""
) -> Result:
    """Grade one submission, given as the bytes of each file by its relative path.

    It refuses to run the program unisolated, unless `isolation` names such a level.
    """
    isolation = isolation or require_isolation(False, permit='pass isolation="limits-only"')
    return score(assignment, examine_submission(assignment, files, isolation, student), isolation)


@blaming_game_files()
def examine_submission(
    assignment: Assignment, files: Mapping[str, bytes], isolation: Isolation, student: str = ""
) -> Examination:
    """Run the checks, on each program that may be meant. Points and the deadline play no part here."""
    assignment = replace(assignment, dialect=assignment.dialects.get(student, assignment.dialect))
    try:
        laid = lay_over(assignment, files)
        found = find_work(assignment, laid.files, role(assignment))
        if not found.candidates:
            seen = listed(sorted(files), 10) or "no files"
            return for_a_person(assignment, f"We found no program to run in the submission ({seen}).")
        first, *rivals = (
            _with_remarks(assignment, each, laid) for each in _examine_each(assignment, found, isolation)
        )
    except TooMuchSource as error:
        return for_a_person(assignment, str(error))
    return replace(first, rivals=rivals)


def program_of(assignment: Assignment, files: Mapping[str, bytes], path: str = "") -> Program | None:
    """A submission's program at `path`, or else its likeliest, or None if there is none that we can read."""
    try:
        candidates = find_work(assignment, lay_over(assignment, files).files, role(assignment)).candidates
    except TooMuchSource:
        return None
    return min((each.program for each in candidates), key=lambda each: each.path != path, default=None)


def _examine_each(assignment: Assignment, found: Found, isolation: Isolation) -> list[Examination]:
    examined: list[tuple[Candidate, Examination]] = []
    untried = []
    for candidate in found.candidates:
        holders = [each for _, each in examined if set(candidate.sources) < set(each.sources)]
        if any(_loses_nothing(assignment, holder) for holder in holders):
            continue
        if len(examined) < MOST_EXAMINED:
            examined.append((candidate, _examine(assignment, candidate, found, isolation)))
        elif not holders:
            untried.append(candidate)
    # A script that fails to start what another file does start is no rival of that one.
    started = {path for _, each in examined if _starts(each) for path in each.sources}
    kept = [
        each for c, each in examined if _starts(each) or not (c.launcher and started >= set(c.sources[1:]))
    ]
    game = max((sum(each.lines.values()) for each in kept if _is_finished(each)), default=0)
    paths = [
        each.program.path
        for each in untried
        if sum(_lines(each).values()) >= MUCH_SHORTER * game and not (game and is_aside(each.program.path))
    ]
    if not paths:
        return kept
    doubt = f"We try {MOST_EXAMINED} programs at most, so we didn't try {listed(paths, 3)}."
    return [replace(each, doubts=[*each.doubts, doubt]) for each in kept]


def _lines(candidate: Candidate) -> dict[str, int]:
    return {path: outline(path, candidate.program.files[path]).lines for path in candidate.sources}


def _examine(assignment: Assignment, candidate: Candidate, found: Found, isolation: Isolation) -> Examination:
    program = candidate.program
    examination = examine(assignment, program, isolation)
    examination = replace(
        examination,
        lines=_lines(candidate),
        has_window=len(found.candidates) > 1 and may_open_a_window(program),
        program=program.path or " ".join(program.run),
        sources=list(candidate.sources),
        runtime=runtime_of(program.language),
    )
    if found.untouched:
        provided = provided_among(assignment, candidate.sources)
        starter = next((path for path in candidate.sources if path not in provided), "")
        note = f"The code in {starter} is still as it was handed out."
        note = note if starter else f"We found none of the code that {program.path} needs from you."
        examination = replace(examination, notes=[*examination.notes, note], untouched=True)
    if not _loses_nothing(assignment, examination):
        doubts = file_doubts(candidate, found, assignment.files, finished=_is_finished(examination))
        examination = replace(examination, doubts=examination.doubts + doubts)
    reads_source = assignment.program.forbid or SOURCE_TITLES.keys() & set(assignment.checks)
    if reads_source or any(c.manual for c in assignment.criteria):
        from .source import source_checks, source_facts

        works = any(c.status is Verdict.PASSED and c.id != STARTS for c in examination.checks)
        checks = source_checks(assignment, program, candidate.sources, _starts(examination), works)
        facts = source_facts(assignment, program.files)
        unpriced = [
            f"{check.message} No criterion lists {check.id}, so a person must say what that costs."
            for check in checks
            if check.id not in assignment.checks
            and check.status is not Verdict.PASSED
            and (works or not found.untouched)
        ]
        examination = replace(
            examination,
            checks=examination.checks + checks,
            facts=examination.facts + facts,
            doubts=examination.doubts + unpriced,
        )
    return _labelled(assignment, examination)


def _with_remarks(assignment: Assignment, examination: Examination, laid: Overlaid) -> Examination:
    doubts = [] if _loses_nothing(assignment, examination) else laid.doubts
    return replace(examination, notes=examination.notes + laid.notes, doubts=examination.doubts + doubts)


def _starts(examination: Examination) -> bool:
    return any(check.id == STARTS and check.status is Verdict.PASSED for check in examination.checks)


def _is_finished(examination: Examination) -> bool:
    """Whether it does so much of what is asked that it can hardly be a first sketch."""
    passed = sum(check.status is Verdict.PASSED for check in examination.checks)
    return 3 * passed >= 2 * len(examination.checks)


def _loses_nothing(assignment: Assignment, examination: Examination) -> bool:
    listed_checks = {STARTS, *assignment.checks}
    return all(check.status is Verdict.PASSED for check in examination.checks if check.id in listed_checks)


def for_a_person(assignment: Assignment, reason: str) -> Examination:
    """An examination that leaves every check undecided."""
    checks = [CheckResult(id=id, status=Verdict.UNDECIDED) for id in assignment.checks]
    return _labelled(assignment, Examination(checks=checks, notes=[reason]))


def _labelled(assignment: Assignment, examination: Examination) -> Examination:
    known = titles(assignment)
    hidden = {script.check for script in assignment.scripts if script.hidden}
    checks = [
        replace(check, title=check.title or known.get(check.id, check.id), hidden=check.id in hidden)
        for check in examination.checks
    ]
    return replace(examination, checks=checks)
