"""The referee's way in: tries a program through a door, confirms what it found, and gives each check its verdict."""

from msgspec.structs import replace

from ...engine import TwoPlayerState
from ...engine.errors import BoardmarkError
from ..assignment import Assignment
from ..catalogue import STARTS
from ..games import Plan, plan_for
from ..results import CheckResult, Examination, Verdict
from ..unexamined import unexamined
from .checks import KEEPS_TURN, RESTART, TITLES, Setting
from .computer import AI_CHECKS
from .door import Door, OutOfTime
from .explore import explore
from .judge import Finding, Judge
from .own_scripts import own_script
from .script import ATTEMPTS, NEW_GAME, Kind, action_for
from .shrink import shrink
from .targeted import attempts
from .telling import in_common, told
from .trial import Trial

_PLAY = ("legality.accepts", "gameover.not-early", "ai.legal")
_ENDINGS = ("gameover.win", "gameover.tie", *_PLAY)
# What can keep a check from ever being reached, the nearest cause first.
_BLOCKERS = {
    KEEPS_TURN: (*ATTEMPTS.values(), *_PLAY),
    "messages.refusal": (*ATTEMPTS.values(), *_PLAY),
    "messages.result": _ENDINGS,
    "gameover.winner": ("messages.result", *_ENDINGS),
    "gameover.stops": _ENDINGS,
    RESTART: ("gameover.stops", "messages.result", *_ENDINGS),
}


class _Disagreement(Exception):
    """A warm host and a fresh process gave different results."""


def plan_of(assignment: Assignment, **chosen: object) -> Plan:
    start = assignment.start(**chosen)
    if not isinstance(start, TwoPlayerState):
        raise BoardmarkError(
            f'the {assignment.door} door needs a game with two sides, and "{start.name}" has not.'
        )
    return plan_for(start, assignment.seed)


def titles(assignment: Assignment) -> dict[str, str]:
    """The checks of a two-player game. The instructor's own scripts are proved on the way."""
    plan = plan_of(assignment)
    for script in assignment.scripts:
        own_script(plan, script)
    return dict(TITLES)


def referee(assignment: Assignment, plan: Plan, door: Door, computer: Door | None = None) -> Examination:
    """Every check of a program that has started. `computer` is its door when it is asked to play a seat."""
    found = _examine(assignment, plan, door, basics=True)
    return found if computer is None else with_duel(found, assignment, plan, computer)


def with_duel(found: Examination, assignment: Assignment, plan: Plan, computer: Door) -> Examination:
    """Adds the checks of the program's own player, if the assignment has them."""
    if not AI_CHECKS.keys() & set(assignment.checks):
        return found
    duel = _examine(assignment, plan, computer, basics=False)
    coverage = found.coverage | {"computer_scripts": duel.coverage["scripts"]}
    return replace(
        found, checks=found.checks + duel.checks, coverage=coverage, notes=found.notes + duel.notes
    )


def not_started(assignment: Assignment, finding: CheckResult) -> Examination:
    """For a program that never reached its first move. `finding` is its `runs.starts`."""
    optional = {*AI_CHECKS, *([] if assignment.require.new_game else [RESTART])}
    return unexamined(finding, (name for name in assignment.checks if name not in optional))


def _examine(assignment: Assignment, plan: Plan, door: Door, *, basics: bool) -> Examination:
    setting = Setting(plan, door.sides, assignment.require, door.computer)
    try:
        return _Verdicts(assignment, Judge(setting, door), basics).examination()
    except _Disagreement:
        found = _Verdicts(assignment, Judge(setting, door, fresh=True), basics).examination()
        note = "The program acts differently when run many times in one process, so it got only the targeted scripts."
        return replace(found, notes=[*found.notes, note])


class _Verdicts:
    def __init__(self, assignment: Assignment, judge: Judge, basics: bool) -> None:
        self._assignment, self._judge, self._basics = assignment, judge, basics
        self._trial = Trial(judge, every_position=assignment.every_position)

    def examination(self) -> Examination:
        trial, results, own, explored = self._trial, {}, [], []
        names = self._applying()
        try:
            evidence = trial.run(basics=self._basics).evidence
            for name, finding in evidence.findings().items():
                hint = in_common(self._judge.setting, evidence.failed[name], evidence.held[name])
                results[name] = self._confirmed(shrink(finding, self._judge), hint)
            fresh = Judge(self._judge.setting, self._judge.door, fresh=True)
            if not self._judge.fresh and any(run.findings for run in fresh.runs(trial.passed)):
                raise _Disagreement
            own = self._own_scripts() if self._basics else []
        except OutOfTime:
            trial.out_of_time = True
        if self._assignment.explore and self._judge.setting.computer is None and not trial.out_of_time:
            explored = self._explored(results)
        checks = [results.get(name) or self._without_finding(name, results) for name in names]
        if self._basics:
            own = own or [CheckResult(id=s.check, status=Verdict.UNDECIDED) for s in self._assignment.scripts]
            checks = [CheckResult(id=STARTS, status=Verdict.PASSED), *checks, *own]
        return Examination(checks=checks, coverage=self._coverage(), notes=self._notes(), explored=explored)

    def _applying(self) -> list[str]:
        plan, door = self._judge.setting.plan, self._judge.door
        ai = [name for name in AI_CHECKS if door.computer is not None and (plan.small or name == "ai.legal")]
        if not self._basics:
            return ai
        left_out = {STARTS, *AI_CHECKS}
        first = action_for(plan.start, plan.start.legal_moves()[0])
        offered = {action.kind for action in attempts(plan, plan.start, first) if door.offers(action)}
        left_out |= {
            name for kind, name in ATTEMPTS.items() if kind not in offered and kind is not Kind.ILLEGAL
        }
        if not any((end := plan.end_of(game)).game_over() and end.winner is None for game in plan.games):
            left_out.add("gameover.tie")
        if not (door.offers(NEW_GAME) or self._assignment.require.new_game):
            left_out.add(RESTART)
        return [name for name in TITLES if name not in left_out] + ai

    def _confirmed(self, finding: Finding, hint: str = "") -> CheckResult:
        """A finding counts only once it has happened again, alone, in a fresh process."""
        run = Judge(self._judge.setting, self._judge.door, fresh=True).run(finding.script)
        if again := next((other for other in run.findings if other.check == finding.check), None):
            return told(again, run, self._judge.setting, hint)
        if not self._judge.fresh:
            raise _Disagreement
        message = f"{finding.fault.message} That didn't happen again when we repeated the script."
        return told(
            finding._replace(fault=finding.fault._replace(message=message, sure=False)),
            run,
            self._judge.setting,
        )

    def _without_finding(self, name: str, findings: dict[str, CheckResult]) -> CheckResult:
        if self._trial.out_of_time:
            return CheckResult(id=name, status=Verdict.UNDECIDED)
        if self._trial.evidence.held[name]:
            return CheckResult(id=name, status=Verdict.PASSED)
        stopped = [finding.check for finding in self._trial.evidence.limits_hit]
        for blocker in (
            *_BLOCKERS.get(name, ("gameover.win", *_PLAY) if name == "gameover.tie" else _PLAY),
            *stopped,
        ):
            if blocker in findings and findings[blocker].status is Verdict.FAILED:
                return CheckResult(id=name, status=Verdict.NOT_REACHED, blocked_by=blocker)
        if name == RESTART and not self._judge.door.offers(NEW_GAME):
            message = "The assignment asks for a way to start a new game, but your program offers none."
            return CheckResult(id=name, status=Verdict.FAILED, message=message)
        return CheckResult(id=name, status=Verdict.UNDECIDED, message="No script could put this to the test.")

    def _own_scripts(self) -> list[CheckResult]:
        """Judged apart from the rest, so that nothing of a hidden script shows in another check."""
        results = []
        plan, in_rubric = self._judge.setting.plan, {*self._assignment.checks, *_PLAY}
        for written in self._assignment.scripts:
            try:
                script = own_script(plan, written)
            except BoardmarkError:  # the student's own heaps may not allow it
                script = None
            door = self._judge.door
            if script is None or door.computer is not None or not all(map(door.offers, script)):
                results.append(
                    CheckResult(
                        id=written.check, status=Verdict.UNDECIDED, message="It can't be played here."
                    )
                )
                continue
            run = Judge(self._judge.setting, door, fresh=self._judge.fresh).run(script)
            findings = [f for f in run.findings if f.check in in_rubric or f.fault.derails]
            first = min(findings, key=lambda finding: (not finding.fault.sure, finding.length), default=None)
            passed = CheckResult(id=written.check, status=Verdict.PASSED)
            results.append(replace(self._confirmed(first), id=written.check) if first else passed)
        return results

    def _explored(self, known: dict[str, CheckResult]) -> list[CheckResult]:
        found = []
        try:
            for finding in [] if self._trial.evidence.limits_hit else explore(self._judge, known):
                result = self._confirmed(shrink(finding, self._judge))
                found.append(replace(result, title=TITLES[result.id]))
        except (OutOfTime, _Disagreement):
            pass  # exploring never changes a score
        return found

    def _coverage(self) -> dict[str, int]:
        evidence = self._trial.evidence
        coverage = {
            "positions": len(evidence.positions),
            "moves": len(evidence.played),
            "positions_with_a_refusal": len(evidence.refused_in),
            "scripts": evidence.scripts,
        }
        return coverage | ({"all_positions": self._trial.all_positions} if self._trial.all_positions else {})

    def _notes(self) -> list[str]:
        notes = []
        if self._trial.out_of_time:
            who = "program" if self._basics else "computer player"
            notes.append(
                f"The {who} ran out of CPU time before all scripts had run, so its checks without a finding "
                "are undecided. To allow more, raise total_seconds under [limits]."
            )
        if self._trial.evidence.limits_hit:
            notes.append("Scripts that would have hit the same limit again were left out.")
        if self._basics and self._judge.setting.computer is not None:
            notes.append(
                "The program plays only against the computer, so what needs two people is undecided."
            )
        return notes
