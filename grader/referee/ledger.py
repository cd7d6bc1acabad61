"""Gathers what all the runs showed: each check's evidence and shortest finding, and the ground covered."""

from collections import defaultdict
from typing import Any

from ...sandbox import Cause
from .checks import KEEPS_TURN, Attempt, Step
from .judge import Finding, Run
from .script import Position

Moment = Step | Attempt
_QUICK_ENDINGS = (Cause.EXIT, Cause.CRASH)


class Ledger:
    def __init__(self) -> None:
        self.held: dict[str, dict[int, Moment]] = defaultdict(dict)  # by id, since most come back many times
        self.failed: dict[str, list[Moment]] = defaultdict(list)
        self.positions: set[Position] = set()
        self.played: set[tuple[Position, Any]] = set()
        self.blocked: set[tuple[Position, Any]] = set()  # moves that no script can get past
        self.refused_in: set[Position] = set()
        self.scripts = 0
        self.limits_hit: list[Finding] = []
        self._shortest: dict[tuple[str, str, bool], Finding] = {}
        self._counted: set[int] = set()

    def add(self, run: Run) -> None:
        self.scripts += 1
        for name, moment in run.held:
            self.held[name][id(moment)] = moment
            if name == KEEPS_TURN and isinstance(moment, Attempt):
                self.refused_in.add(moment.state)
        for step in run.steps:
            if id(step) not in self._counted:  # the judge keeps every step alive
                self._counted.add(id(step))
                self.positions.update((step.after, step.faced or step.after))
                self.played.add((step.before, step.move))
        for finding in run.findings:
            self._add_finding(finding)

    def _add_finding(self, finding: Finding) -> None:
        moment, fault = finding.moment, finding.fault
        self.failed[finding.check].append(moment)
        key = (finding.check, fault.unless, fault.sure)
        if key not in self._shortest or finding.length < self._shortest[key].length:
            self._shortest[key] = finding
        if (
            fault.derails
            and isinstance(moment, Step)
            and finding.check not in (KEEPS_TURN, "restart.new-game")
        ):
            self.blocked.add((moment.before, moment.move))
        if fault.derails and hit_a_limit(finding):
            self.limits_hit.append(finding)
        if fault.unless == KEEPS_TURN:
            self.held[finding.check][id(moment)] = moment  # the board, at least, didn't change

    def findings(self) -> dict[str, Finding]:
        """The shortest for each check, a sure one before any other, and none that only echoes another."""
        plain = {check for check, unless, sure in self._shortest if sure and not unless}
        kept = [finding for finding in self._shortest.values() if finding.fault.unless not in plain]
        kept.sort(key=lambda finding: (not finding.fault.sure, finding.length), reverse=True)
        return {finding.check: finding for finding in kept}


def hit_a_limit(finding: Finding) -> bool:
    moment = finding.moment
    seen = (
        [moment.seen, moment.late]
        if isinstance(moment, Step)
        else [moment.seen, moment.then and moment.then.seen]
    )
    return any(one and one.ending and one.ending.cause not in _QUICK_ENDINGS for one in seen)
