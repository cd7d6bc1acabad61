"""Grades each mutant as a job, and says what the rubric made of it."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from enum import StrEnum

import msgspec
from msgspec import Struct

from ...jobs import run_jobs
from ...sandbox import Cause, Isolation
from ..assignment import Assignment
from ..results import Examination, Verdict
from ..scoring import score
from ..submission import examine_submission, for_a_person
from .mutants import Mutant

_ROUNDING = 0.005


class Fate(StrEnum):
    CAUGHT = "caught"  # it lost points
    NEEDS_REVIEW = "needs-review"  # it lost none, but some wait for a person
    MISSED = "missed"  # a check fails it, and that costs no points
    UNNOTICED = "unnoticed"  # no check fails it: it may play just as the solution does
    BROKEN = "broken"  # it doesn't compile, so it says nothing of the rubric


class TriedMutant(Struct, frozen=True):
    mutant: Mutant
    fate: Fate
    checks: list[str]  # those that it fails and the solution doesn't


def try_mutants(
    assignment: Assignment,
    files: Mapping[str, bytes],
    solution: Examination,
    mutants: Sequence[Mutant],
    isolation: Isolation,
    executor: Executor,
) -> Iterator[TriedMutant]:
    """In the order of finishing. `solution` is the examination of `files` as they are."""
    jobs = ((str(n), (assignment, mutant.applied_to(files), isolation)) for n, mutant in enumerate(mutants))
    for number, stored in run_jobs(_examine, jobs, None, executor, lost=_lost):
        found = msgspec.json.decode(stored, type=Examination)
        failed = [check for check in _failed(found) if check not in _failed(solution)]
        yield TriedMutant(mutants[int(number)], _fate(assignment, solution, found, failed), failed)


def _examine(job: tuple[Assignment, dict[str, bytes], Isolation]) -> bytes:
    return msgspec.json.encode(examine_submission(*job))


def _lost(job: tuple[Assignment, dict[str, bytes], Isolation], why: str) -> bytes:
    return msgspec.json.encode(for_a_person(job[0], why))


def _failed(examination: Examination) -> list[str]:
    return [check.id for check in examination.checks if check.status is Verdict.FAILED]


def _fate(assignment: Assignment, solution: Examination, found: Examination, failed: list[str]) -> Fate:
    if any(check.ending and check.ending.cause is Cause.BUILD for check in found.checks):
        return Fate.BROKEN
    right, mutated = score(assignment, solution), score(assignment, found)
    if mutated.earned + mutated.pending < right.earned + right.pending - _ROUNDING:
        return Fate.CAUGHT
    if mutated.pending > right.pending + _ROUNDING:
        return Fate.NEEDS_REVIEW
    return Fate.MISSED if failed else Fate.UNNOTICED
