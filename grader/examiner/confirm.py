"""Makes a finding as short as it can be, and proves it: it counts only if it happens every time."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from itertools import islice

from .budget import OutOfTime
from .evidence import Report
from .trial import Finding, Run, Trial, hit_a_limit

_MOST_RUNS, _MOST_FRESH_RUNS = 400, 10  # for shrinking one finding
_CANDIDATES = 100  # for one step of that
_REPEATS, _FRESH_REPEATS = 8, 2  # for confirming it: in all, and of those in new processes


class Unrepeatable(Exception):
    """The program did one thing with a script, and then another."""


def shrunk(finding: Finding, trial: Trial) -> Finding:
    """The shortest that is found before the runs or the time are spent. A limit ends it, as each costs a timeout."""
    left = _MOST_FRESH_RUNS if trial.fresh else _MOST_RUNS
    with suppress(OutOfTime):
        while not finding.at_limit:
            better = None
            for run in trial.judged(list(islice(trial.suite.shorter(finding), min(left, _CANDIDATES)))):
                left -= 1
                if hit_a_limit(run.seen):
                    break
                if better := next((other for other in run.findings if _improves(other, finding)), None):
                    break
            if better is None:
                break
            finding = better
    return finding


def _improves(other: Finding, finding: Finding) -> bool:
    return other.kind == finding.kind and (other.rank, other.length) < (finding.rank, finding.length)


def confirmed(finding: Finding, trial: Trial, repeating: Callable[[], AbstractContextManager]) -> Report:
    """The finding as a new process shows it. Raises `Unrepeatable` if any repeat doesn't.

    `repeating` limits the time of the repeats after the first.
    """
    fresh, warm = trial.again(fresh=True), trial.again(fresh=trial.fresh)
    first, *others = [fresh] * _FRESH_REPEATS + [warm] * (_REPEATS - _FRESH_REPEATS)
    try:
        again, run = _repeated(finding, first)
    except OutOfTime:
        return Report(
            f"{finding.fault.message} There was no time left to see if it happens again.", sure=False
        )
    with suppress(OutOfTime), repeating():
        for other in () if finding.at_limit else others:
            _repeated(finding, other)
    report = trial.suite.report(again, run, trial)
    return report._replace(sure=finding.sure and again.sure, where=report.where or again.fault.where)


def _repeated(finding: Finding, trial: Trial) -> tuple[Finding, Run]:
    run = next(trial.judged([finding.script]))
    same = [other for other in run.findings if other.check == finding.check]
    if not same:
        raise Unrepeatable
    return min(same, key=lambda other: other.kind != finding.kind), run
