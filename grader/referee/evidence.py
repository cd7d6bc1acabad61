"""Gathers what all the runs showed: each check's evidence and shortest finding, and the ground covered."""

from collections import defaultdict
from typing import Any

from .checks import KEEPS_TURN, RESTART, Attempt, Step
from .judge import Finding, Judged, Run
from .script import Position


class Evidence:
    def __init__(self) -> None:
        self.held: dict[str, list[Step | Attempt]] = defaultdict(list)
        self.failed: dict[str, list[Step | Attempt]] = defaultdict(list)
        self.positions: set[Position] = set()
        self.played: set[tuple[Position, Any]] = set()
        self.blocked: set[tuple[Position, Any]] = set()  # moves that no script can get past
        self.refused_in: set[Position] = set()
        self.scripts = 0
        self.limits_hit: list[Finding] = []
        self._shortest: dict[tuple[str, str, bool], Finding] = {}
        self._counted: set[Judged] = set()

    def add(self, run: Run) -> None:
        self.scripts += 1
        for name, moment in run.held:
            self.held[name].append(moment)
            if name == KEEPS_TURN and isinstance(moment, Attempt):
                self.refused_in.add(moment.state)
        for judged in run.steps:
            if judged not in self._counted:
                self._add_step(judged)
        for finding in run.findings:
            self._add_finding(finding)

    def _add_step(self, judged: Judged) -> None:
        step = judged.step
        self._counted.add(judged)
        for name in judged.held:
            self.held[name].append(step)
        if judged.held or step.move is None:  # the move, at least, was taken
            self.positions.update((step.after, step.faced or step.after))
        if step.move is not None:
            self.played.add((step.before, step.move))
        if judged.last:
            self.blocked.add((step.before, step.move))

    def _add_finding(self, finding: Finding) -> None:
        moment, fault = finding.moment, finding.fault
        self.failed[finding.check].append(moment)
        key = (finding.check, fault.unless, fault.sure)
        if key not in self._shortest or finding.length < self._shortest[key].length:
            self._shortest[key] = finding
        if fault.derails and isinstance(moment, Step) and finding.check not in (KEEPS_TURN, RESTART):
            self.blocked.add((moment.before, moment.move))
        if fault.derails and hit_a_limit(finding):
            self.limits_hit.append(finding)
        if fault.unless == KEEPS_TURN:
            self.held[finding.check].append(moment)  # the board, at least, didn't change

    def findings(self) -> dict[str, Finding]:
        """The shortest for each check, a sure one before any other, and none that only echoes another."""
        kept: list[Finding] = []
        # Those that stand alone come first, and those that hang on a lost turn last.
        for finding in sorted(
            self._shortest.values(), key=lambda f: (f.fault.unless == KEEPS_TURN, f.fault.unless)
        ):
            if not _echoes(finding, kept):
                kept.append(finding)
        kept = [finding for finding in kept if not _echoes(finding, kept)]  # or one that was kept after it
        kept.sort(key=lambda finding: (not finding.fault.sure, finding.length), reverse=True)
        return {finding.check: finding for finding in kept}


def _echoes(finding: Finding, others: list[Finding]) -> bool:
    return any(other.check == finding.fault.unless and other.fault.sure for other in others)


def hit_a_limit(finding: Finding) -> bool:
    moment = finding.moment
    then = moment.late if isinstance(moment, Step) else moment.then and moment.then.seen
    return any(one and one.ending and one.ending.at_limit for one in (moment.seen, then))
