"""Which checks apply to a two-player program, and which scripts it is given in what order."""

import gc
from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import copy
from enum import Enum, auto
from itertools import chain, islice, pairwise, repeat
from typing import Self, cast

from msgspec.structs import replace

from ...actions.moves import ATTEMPTS, NEW_GAME, Kind, Observation, Script, Traceable, action_for
from ...assignment import Requirements
from ...examiner import RESTART, Check, Finding, OutOfTime, Report, Suite, Tally, Trial
from .cases import tally_of
from .computer import AI_CHECKS
from .coverage import Coverage
from .duel import Duel
from .judge import GameRun, Judge
from .moments import KEEPS_TURN, REFUSAL, Attempt, Setting, Step, check
from .shrink import shorter, with_fewer_moves
from .sweep import Sweep
from .targeted import attempts, other_ties, seeded_scripts, targeted_scripts
from .telling import in_common, told

_BATCH = 250
# Of the time left once each check has had its test. A large game's computer player has most of its tests to come.
_FURTHER, _FURTHER_IF_LARGE = 0.6, 0.2
_MOST_LIMITS = 5  # each costs a timeout
_NO_NEW_GAME = "The assignment asks for a way to start a new game, but your program offers none."


class Effort(Enum):
    """What is played besides the targeted scripts. Only a small game can be swept."""

    MOVES = auto()  # every move in every position
    POSITIONS = auto()  # every position
    SEEDED = auto()  # seeded games, and against the computer every line of a small game
    SAMPLE = auto()  # seeded games, and only a few against the computer


def all_checks(require: Requirements) -> list[Check]:
    """The computer player's come last."""
    found = dict(check.checks)
    found[RESTART] = found[RESTART]._replace(optional=not require.new_game)
    ai = [found.pop(id)._replace(optional=True) for id in AI_CHECKS]
    return [*found.values(), *ai]


def _pairs(script: Script) -> set[str]:
    """The sorts of the attempts that stand next to one of another sort."""
    return {why for a, b in pairwise(script) if "" != a.why != b.why != "" for why in (a.why, b.why)}


def _never_came_up(trial: Trial) -> set[str]:
    """The checks of what may not happen where the program makes half of the moves, and didn't."""
    tried = {id for id in ("gameover.tie", *ATTEMPTS.values()) if trial.held[id] or trial.failed[id]}
    of_a_refusal = {KEEPS_TURN, REFUSAL} if tried.isdisjoint(ATTEMPTS.values()) else set()
    return {"gameover.tie", ATTEMPTS[Kind.ILLEGAL], *of_a_refusal} - tried


class TwoPlayerSuite(Suite[Script, Observation | None]):
    def __init__(
        self, setting: Setting, *, effort: Effort = Effort.SEEDED, only_ai: bool = False, again: bool = False
    ) -> None:
        """`only_ai` is for a program's game against the computer, where its game for two has been examined.

        `again` is for one whose checks have all had their test in another such game.
        """
        self.setting, self._only_ai, self._again = setting, only_ai, again
        self._effort = effort
        self._judge = Judge(setting)
        self.checks = [one for one in all_checks(setting.require) if self._applies(one)]
        if not setting.conventions.offers(NEW_GAME):
            self.checks = [c._replace(if_absent=_NO_NEW_GAME) if c.id == RESTART else c for c in self.checks]

    def _applies(self, one: Check) -> bool:
        plan, offers = self.setting.plan, self.setting.conventions.offers
        if one.id in AI_CHECKS:
            return self.setting.computer is not None and (plan.small or one.id == "ai.legal")
        if self._only_ai:
            return False
        if one.id in (ATTEMPTS[Kind.RANGE], ATTEMPTS[Kind.JUNK]):
            first = action_for(plan.start, plan.start.legal_moves()[0])
            return any(ATTEMPTS[a.kind] == one.id and offers(a) for a in attempts(plan, plan.start, first))
        if one.id == "gameover.tie":
            return plan.can_tie
        return not one.optional or offers(NEW_GAME)

    def afresh(self) -> Self:
        twin = copy(self)
        twin._judge = Judge(self.setting)
        return twin

    def search(self, trial: Trial) -> None:
        # A sweep keeps a great many small values and makes no cycles, so looking for them is wasted time.
        thresholds, coverage = gc.get_threshold(), Coverage()
        gc.set_threshold(100_000)
        try:
            (self._for_two if self.setting.computer is None else self._duel)(trial, coverage)
        finally:
            gc.set_threshold(*thresholds)
            if self._only_ai:
                trial.coverage = {"computer_scripts": trial.coverage["scripts"]}
            else:
                trial.coverage = coverage.counts() | trial.coverage

    def _for_two(self, trial: Trial, coverage: Coverage) -> None:
        plan = self.setting.plan
        targeted = targeted_scripts(plan)
        for paired in (False, True):
            self._in_batches((s for s in targeted if bool(_pairs(s)) == paired), trial, coverage)
        trial.skipped |= bool(trial.limits)
        if not (trial.fresh or trial.limits):
            with trial.beyond_enough(_FURTHER):
                self._further(trial, coverage)

    def _further(self, trial: Trial, coverage: Coverage) -> None:
        plan = self.setting.plan
        if not (plan.small and self._effort in (Effort.MOVES, Effort.POSITIONS)):
            self._in_batches(seeded_scripts(plan), trial, coverage)
            if not (trial.held["gameover.tie"] or trial.failed["gameover.tie"]):
                self._in_batches(other_ties(plan), trial, coverage)
            return
        sweep = Sweep(self.setting, coverage)
        trial.coverage["all_positions"] = len(sweep.graph.states)
        progress = None
        while progress != (now := (len(coverage.played), len(coverage.blocked), len(trial.findings()))):
            progress = now
            scripts = sweep.scripts if self._effort is Effort.MOVES else sweep.tour
            self._in_batches(scripts(trial.findings()), trial, coverage, until_new_finding=True)

    def _duel(self, trial: Trial, coverage: Coverage) -> None:
        duel = Duel(self.setting.plan, lambda s: self._play(s, trial, coverage), basics=not self._only_ai)
        trial.enough = self._again
        try:
            duel.first_games()
            if duel.is_called:  # a fixed few games, so that its grade can't depend on the machine
                duel.further_attempts()
                duel.further_games(most=2)
                return
            with trial.beyond_enough(_FURTHER):
                duel.further_attempts()
            if self._effort is Effort.SAMPLE:
                with trial.beyond_enough(_FURTHER):
                    duel.further_games(most=3 if self.setting.plan.small else 1, every_line=False)
                return
            with trial.beyond_enough(_FURTHER if self.setting.plan.small else _FURTHER_IF_LARGE):
                duel.further_games()
        except OutOfTime:  # a slow player in a window is judged on the games that it finished
            trial.enough |= self._effort is Effort.SAMPLE and bool(trial.held["gameover.win"])
            raise
        finally:
            if (
                trial.enough
                and not self._again
                and (trial.held["gameover.win"] or trial.failed["gameover.win"])
            ):
                trial.left_out = _never_came_up(trial)

    def _in_batches(
        self, scripts: Iterable[Script], trial: Trial, coverage: Coverage, *, until_new_finding: bool = False
    ) -> None:
        scripts, known = iter(scripts), trial.findings().keys()
        while batch := list(islice(scripts, _BATCH)):
            passed = [
                run.script for run in self._play(batch, trial, coverage) if run.clean and len(run.seen) > 2
            ]
            trial.spot_checks = [*trial.spot_checks[:1], *passed[-1:]]
            if until_new_finding and trial.findings().keys() != known:
                return  # the next round is planned round it

    def _play(self, scripts: list[Script], trial: Trial, coverage: Coverage) -> Iterator[GameRun]:
        offers = self.setting.conventions.offers
        offered = (s for s in scripts if all(action.kind is Kind.MOVE or offers(action) for action in s))
        # Of two different attempts, each must pass alone, or we couldn't say which is at fault.
        failed = (moment for id in (*ATTEMPTS.values(), KEEPS_TURN) for moment in trial.failed[id])
        if faulty := {
            moment.action.why for moment in failed if isinstance(moment, Attempt) and not moment.follows
        }:
            offered = (script for script in offered if faulty.isdisjoint(_pairs(script)))
        for run in cast(Iterator[GameRun], trial.play(offered)):
            coverage.add(run, trial)
            yield run

    def judge(self, script: Script, seen: list[Observation | None], trial: Trial) -> GameRun:
        return self._judge.follow(
            GameRun(script, seen), lambda other: cast(GameRun, next(trial.judged([other])))
        )

    def report(self, finding: Finding, run: GameRun, trial: Trial) -> Report:
        failed, held = [*trial.failed[finding.check], finding.moment], trial.held[finding.check]
        # A hint holds only if we could play the cases that would disprove it.
        hint = in_common(self.setting, failed, held) if self.setting.computer is None else ""
        report = told(finding, run, self.setting)._replace(hint=hint)
        door = self.setting.conventions
        if isinstance(door, Traceable) and (not finding.at_limit or (report.look and report.look.window)):
            with suppress(OutOfTime):
                trace = door.trace(finding.script, finding.length - finding.at_limit)
                pictures = chain(trace.pictures, repeat(b""))
                return report._replace(
                    frames=[replace(frame, picture=next(pictures)) for frame in report.frames],
                    where=None if report.ending or finding.check in AI_CHECKS else trace.where,
                    seed=trace.seed,
                )
        return report

    def tally(self, check: str, trial: Trial) -> Tally:
        return tally_of(check, self.setting, trial)

    def shorter(self, finding: Finding) -> Iterable[Script]:
        if self.setting.computer is None:
            return shorter(self.setting.plan, finding.script)
        return with_fewer_moves(finding.script)

    def repeats_a_limit(self, script: Script, trial: Trial) -> bool:
        return len(trial.limits) >= _MOST_LIMITS or any(
            any(ATTEMPTS.get(action.kind) == finding.check for action in script)
            or (isinstance(finding.moment, Step) and self._repeats(script, finding.moment))
            for finding in trial.limits
        )

    def _repeats(self, script: Script, step: Step) -> bool:
        """Whether the script has the move, or the kind of ending, at which the program had to be stopped."""
        if self.setting.computer is not None:
            return False  # its replies aren't known in advance
        state = self.setting.plan.start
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
