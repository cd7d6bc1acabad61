"""Examines one program with any number of suites, and keeps the evidence and the budget."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from ...sandbox import Cause, Ending
from ..results import CheckResult, Verdict
from .budget import REPEATING, RESERVE, SHRINKING, Budget, OutOfTime
from .checks import STARTS, Check
from .confirm import Unrepeatable, confirmed, shrunk
from .evidence import Facts, Report, verdict
from .trial import Door, Finding, Observation, Script, Suite, Trial
from .variants import Variant, verdict_of_all

_NOT_STARTED = {
    Cause.BUILD: "doesn't compile.",
    Cause.PACKAGE: "needs something that isn't available here, so a person must look at it.",
    Cause.UNSUPPORTED: "can't run here as it may on your own computer, so a person must look at it.",
}
_OUT_OF_TIME = (
    "The {} ran out of CPU time before all scripts had run, so its checks without a finding are undecided. "
    "To allow more, raise total_seconds under [limits]."
)
_CUT_SHORT = (
    "The {} is slow, so it met fewer games than usual, and is judged on those. For more, raise total_seconds."
)
_LEFT_OUT = "No game that we played against it put {} to the test, so that check is left out."
_LIMITS = "Scripts that would have hit the same limit again were left out."
_WARM = "A script went differently in a new process than in a shared one, so we began again with a new one for each."
_UNSTEADY = "The program acts differently from run to run on the same input, so a person must judge it."


class Obstacle(Exception):
    """Raised where a door can go no further. `check` answers for it; with none, the first that is still open."""

    def __init__(
        self, report: Report, check: str = STARTS, notes: Sequence[str] = (), *, blocks: bool = True
    ) -> None:
        """Unless it `blocks` them, the other checks are undecided even where the report is sure."""
        self.report, self.check, self.notes, self.blocks = report, check, notes, blocks


def not_started(ending: Ending, trouble: str, what: str = "Your program") -> Report:
    """`trouble` ends the sentence, in the door's own words, after a crash, an exit or a limit."""
    message = f"{what} {_NOT_STARTED.get(ending.cause, trouble)}"
    return Report(message, ending=ending, sure=not ending.needs_a_person)


class Examiner:
    def __init__(
        self, checks: Iterable[Check], budget: Budget, rubric: Collection[str] | None = None
    ) -> None:
        """`checks` are those that a halt leaves open; a suite brings its own. `rubric` has those that count."""
        self._rubric = rubric
        self.checks, self.budget = {check.id: check for check in checks}, budget
        self.notes: list[str] = []
        self.coverage: dict[str, int] = {}
        self._variants = [Variant()]

    @property
    def _evidence(self) -> dict[str, Facts]:
        return self._variants[-1].evidence

    def begin_variant(self, name: str, without: Collection[str] = ()) -> None:
        """What follows is of another variant of the game, and has evidence of its own."""
        self._variants = [
            *(variant for variant in self._variants if variant.evidence),
            Variant(name, without),
        ]

    def results(self) -> list[CheckResult]:
        ids = dict.fromkeys(id for variant in self._variants for id in variant.evidence)
        return [verdict_of_all(id, self._variants) for id in sorted(ids, key=lambda id: id != STARTS)]

    def status(self, id: str) -> Verdict | None:
        """As things stand. None for a check that hasn't been examined."""
        return verdict(id, self._evidence).status if id in self._evidence else None

    def blocker(self, id: str) -> str:
        """The check whose finding has so far kept this one from being tried."""
        return verdict(id, self._evidence).blocked_by

    def obstacle(self, needs: Iterable[str]) -> str:
        """The first of these checks that was examined and didn't pass."""
        return next((need for need in needs if self.status(need) not in (None, Verdict.PASSED)), "")

    def settle(self, id: str, report: Report | None = None) -> None:
        """For a check that takes no script: it holds, unless there is a report. An earlier report stands."""
        facts = self._facts(self.checks[id])
        if report is None:
            facts.finished = facts.held = True
        facts.report = facts.report or report

    def block(self, ids: Iterable[str], by: str) -> None:
        for id in ids:
            self._facts(self.checks[id]).blocked_by = by

    @contextmanager
    def guarding(self, ids: Iterable[str], subject: str = "program") -> Iterator[None]:
        """If the work inside meets an `Obstacle` or runs out of time, these checks are left open."""
        try:
            yield
        except OutOfTime:
            self._note(_OUT_OF_TIME.format(subject))
            self._leave_open(ids)
        except Obstacle as obstacle:
            for note in obstacle.notes:
                self._note(note)
            left = self._leave_open(ids, obstacle.check)
            if cause := obstacle.check or next(iter(left), ""):
                self.settle(cause, obstacle.report)
                self.block((id for id in left if id != cause and obstacle.blocks), cause)

    def _leave_open(self, ids: Iterable[str], at_fault: str = "") -> list[str]:
        self._variants[-1].halted = True
        if at_fault != STARTS:
            self.settle(STARTS)
        left = [id for id in dict.fromkeys(ids) if id not in self._evidence]
        for id in left:
            self._facts(self.checks[id])
        return left

    def examine(
        self, suite: Suite[Script, Observation], door: Door[Script, Observation], subject: str = "program"
    ) -> Trial[Script, Observation]:
        """Scripts share a warm process. If that changes what the program does, each gets a new one."""
        trial = Trial(suite, door, self.budget)
        try:
            self._conduct(trial, subject)
        except Unrepeatable:
            trial = trial.again(fresh=True)
            try:
                self._conduct(trial, subject)
                self._note(_WARM)
            except Unrepeatable:
                for check in suite.checks:
                    self._facts(check).finished = False
                self._note(_UNSTEADY)
        return trial

    def _conduct(self, trial: Trial, subject: str) -> None:
        finished = self._searched(trial)
        ids = {check.id for check in trial.suite.checks}
        found = [finding for id, finding in trial.findings(self._evidence).items() if id in ids]
        reports = self._reports(found, trial)
        in_the_way = tuple(finding.check for finding in trial.limits)
        for check in trial.suite.checks:
            if check.id in trial.left_out:
                self._note(_LEFT_OUT.format(check.id))
                continue
            facts = self._facts(check)
            facts.check = check._replace(needs=check.needs + in_the_way)
            facts.report = facts.report or reports.get(check.id)
            if facts.blocked_by:  # this trial is a way round the one that was blocked
                facts.tallies.clear()
            facts.blocked_by = trial.blocked.get(check.id, "")
            facts.held |= bool(trial.held[check.id])
            facts.finished = finished or trial.enough
            facts.tallies.append(partial(trial.suite.tally, check.id, trial))
        for name, count in trial.coverage.items():
            self.coverage[name] = self.coverage.get(name, 0) + count
        if not finished:
            self._note((_CUT_SHORT if trial.enough else _OUT_OF_TIME).format(subject))
        if trial.skipped:
            self._note(_LIMITS)

    def _reports(self, found: list[Finding], trial: Trial) -> dict[str, Report]:
        budget = self.budget
        end = max(budget.used, budget.seconds)
        with budget.until(end + SHRINKING * budget.seconds):
            found = sorted((shrunk(finding, trial) for finding in found), key=lambda finding: finding.length)
        repeating = partial(budget.until, end + REPEATING * budget.seconds)
        with budget.until(end + RESERVE * budget.seconds):
            return {finding.check: confirmed(finding, trial, repeating) for finding in found}

    def _searched(self, trial: Trial) -> bool:
        """Whether all of the suite's scripts were played in time."""
        try:
            trial.suite.search(trial)
            spot_checks = [] if trial.fresh else trial.spot_checks
            if spot_checks and any(run.findings for run in trial.again(fresh=True).judged(spot_checks)):
                raise Unrepeatable
        except OutOfTime:
            return False
        return True

    def _facts(self, check: Check) -> Facts:
        counts = self._rubric is None or check.vital or check.id in (STARTS, *self._rubric)
        return self._evidence.setdefault(check.id, Facts(check, counts))

    def _note(self, note: str) -> None:
        if note not in self.notes:
            self.notes.append(note)
