"""Puts a program through all of a game's scripts, within the budget."""

import gc
from collections.abc import Iterable, Iterator
from itertools import islice

from .checks import Step
from .door import OutOfTime
from .duel import Duel
from .evidence import Evidence
from .judge import Judge, Run
from .script import ATTEMPTS, Kind, Script
from .sweep import Sweep
from .targeted import seeded_scripts, targeted_scripts

_BATCH = 250
_MOST_LIMITS = 5  # each costs a timeout


class Trial:
    def __init__(self, judge: Judge, *, every_position: bool) -> None:
        self._sweeps = every_position and judge.setting.plan.small
        self.judge, self.evidence = judge, Evidence()
        self.out_of_time = False
        self.all_positions = 0  # where the game is small enough to count them
        self.passed: list[Script] = []  # a sample, to repeat in fresh processes

    def run(self, *, basics: bool = True) -> "Trial":
        # A sweep keeps a great many small values and makes no cycles, so looking for them is wasted time.
        thresholds = gc.get_threshold()
        gc.set_threshold(100_000)
        try:
            if self.judge.setting.computer is None:
                self._two_players()
            else:
                self._duel(basics)
        except OutOfTime:
            self.out_of_time = True
        finally:
            gc.set_threshold(*thresholds)
        return self

    def _two_players(self) -> None:
        plan, evidence = self.judge.setting.plan, self.evidence
        self._play(targeted_scripts(plan))
        if self.judge.fresh or evidence.limits_hit:
            return
        if not self._sweeps:
            self._play(seeded_scripts(plan))
            return
        sweep = Sweep(plan, self.judge.door, evidence)
        self.all_positions = len(sweep.graph.states)
        progress = None
        while progress != (now := (len(evidence.played), len(evidence.blocked), len(evidence.findings()))):
            progress = now
            self._play(sweep.scripts(), until_new_finding=True)

    def _duel(self, basics: bool) -> None:
        duel, scripts = Duel(self.judge.setting.plan), [()]
        while scripts:
            scripts = duel.next_round(list(self._runs(scripts)), basics=basics)

    def _play(self, scripts: Iterable[Script], *, until_new_finding: bool = False) -> None:
        scripts = iter(scripts)
        known = self.evidence.findings().keys()
        while batch := list(islice(scripts, _BATCH)):
            passed = [run.script for run in self._runs(batch) if run.clean and len(run.seen) > 2]
            self.passed = [*self.passed[:1], *passed[-1:]]
            if until_new_finding and self.evidence.findings().keys() != known:
                return  # the next round is planned round it

    def _runs(self, scripts: list[Script]) -> Iterator[Run]:
        """Runs the scripts, leaving out those that would only hit a known limit again."""
        evidence = self.evidence
        while scripts and len(evidence.limits_hit) < _MOST_LIMITS:
            scripts = [script for script in scripts if self._worth_running(script)]
            limits, done = len(evidence.limits_hit), 0
            for run in self.judge.runs(scripts):
                evidence.add(run)
                done += 1
                yield run
                if len(evidence.limits_hit) > limits:
                    break
            scripts = scripts[done:]

    def _worth_running(self, script: Script) -> bool:
        offers = self.judge.door.offers
        if not all(action.kind is Kind.MOVE or offers(action) for action in script):
            return False
        for finding in self.evidence.limits_hit:
            if any(ATTEMPTS.get(action.kind) == finding.check for action in script):
                return False
            if isinstance(step := finding.moment, Step) and self._repeats(script, step):
                return False
        return True

    def _repeats(self, script: Script, step: Step) -> bool:
        """Whether the script has the move, or the kind of ending, at which the program had to be stopped."""
        state = self.judge.setting.plan.start
        for action in script:
            if action.kind in (Kind.MOVE, Kind.PASS):
                if (move := state.move_at(action.parts)) not in state.legal_moves():
                    break
                if not step.after.game_over() and (move, state.turn) == (step.move, step.before.turn):
                    return True
                state = state.play(move)
        return (
            step.after.game_over()
            and state.game_over()
            and (state.winner is None) == (step.after.winner is None)
        )
