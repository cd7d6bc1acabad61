"""Follows one run beside the engine, applies the checks, and gives each fault to the check that owns it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from .checks import ATTEMPT_CHECKS, HELD, KEEPS_TURN, MOVE_CHECKS, RESTART, Attempt, Fault, Setting, Step
from .checks import called_early, how_it_ended
from .computer import AI_CHECKS, with_reply
from .door import Door, Observation
from .script import ATTEMPTS, Action, Kind, Position, Script, plain

Seen = list[Observation | None]


class Finding(NamedTuple):
    check: str
    fault: Fault
    script: Script  # one that can be played: it may go on past the fault
    length: int  # how many of its actions it takes to show the fault
    moment: Step | Attempt


@dataclass
class Run:
    script: Script
    seen: Seen
    states: list[Position] = field(default_factory=list)  # the engine's, beside each of `seen`
    held: list[tuple[str, Step | Attempt]] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)  # those at which the program kept up with the engine
    derailed_at: Step | Attempt | None = None


class Judge:
    def __init__(self, setting: Setting, door: Door, *, fresh: bool = False) -> None:
        self.setting, self.door, self.fresh = setting, door, fresh
        self._checks = (AI_CHECKS if setting.computer is not None else {}) | MOVE_CHECKS
        self._judged: dict[tuple[Position, Action | None, Observation, Observation | None], _Judged] = {}
        self._plain_faults: dict[tuple[Position, Action | None], set[str]] = {}

    def runs(self, scripts: Sequence[Script]) -> Iterator[Run]:
        for script, seen in zip(scripts, self.door.play(scripts, fresh=self.fresh), strict=False):
            yield self._follow(Run(script, seen))

    def run(self, script: Script) -> Run:
        return next(self.runs([script]))

    def _follow(self, run: Run) -> Run:
        state, script = self.setting.plan.start, run.script
        waiting: list[tuple[int, Attempt]] = []
        history = ""  # the check that answers for a fault which the same moves alone don't bring about
        for index, seen in enumerate(run.seen):
            action = script[index - 1] if index else None
            kind = action.kind if action else Kind.NEW_GAME
            if seen is None:
                state = state.play(state.legal_moves()[0])
            elif action and kind in ATTEMPTS:
                attempt = Attempt(self.setting, state, action, seen)
                waiting.append((index, attempt))
                if seen.ending or seen.boards != (self.setting.plan.board(state),) or seen.said.unusual:
                    self._at_once(run, index, attempt)
            elif kind is not Kind.LATE:
                if kind is Kind.NEW_GAME:
                    state, action = self.setting.plan.start, None
                    history = RESTART if index else ""
                elif action and state.move_at(action.parts) not in state.legal_moves():
                    break  # the computer has since taken this move
                late = (
                    run.seen[index + 1] if run.seen[index + 1 :] and script[index].kind is Kind.LATE else None
                )
                judged = self._judge(state, action, seen, late)
                self._record(run, index, judged, waiting, history)
                history = history or (KEEPS_TURN if waiting else "")
                state, waiting = judged.step.after, []
                if judged.last and not run.derailed_at:
                    run.states.append(state)
                    break
            run.states.append(state)
            if run.derailed_at:
                break
        return run

    def _judge(
        self, state: Position, action: Action | None, seen: Observation, late: Observation | None
    ) -> "_Judged":
        key = (state, action, seen, late)
        if (judged := self._judged.get(key)) is None:
            move = state.move_at(action.parts) if action else None
            step = with_reply(
                Step(self.setting, state, move, state.play(move) if action else state, seen, late)
            )
            held, faults = [], []
            for name, function in self._checks.items():
                if (outcome := function(step)) is HELD:
                    held.append(name)
                elif outcome:
                    faults.append((name, outcome))
                    if outcome.derails:
                        break
            last = called_early(step) or (step.faced is not None and step.reply is None)
            judged = self._judged[key] = _Judged(step, action, held, faults, last)
        return judged

    def _at_once(self, run: Run, index: int, attempt: Attempt) -> None:
        """Judge an attempt now if it has already gone wrong. Otherwise that waits for the next legal move."""
        outcomes = (function(attempt) for function in ATTEMPT_CHECKS.values())
        if any(isinstance(outcome, Fault) and outcome.derails for outcome in outcomes):
            self._record_attempt(run, index, index, attempt)

    def _record_attempt(self, run: Run, index: int, move_index: int, attempt: Attempt) -> None:
        for name, function in ATTEMPT_CHECKS.items():
            if (outcome := function(attempt)) is HELD:
                run.held.append((name, attempt))
            elif outcome:
                self._found(run, name, outcome, move_index if outcome.late else index, attempt)

    def _record(
        self, run: Run, index: int, judged: "_Judged", waiting: list[tuple[int, Attempt]], history: str
    ) -> None:
        step, faults = judged.step, judged.faults
        if history == RESTART and step.move is None and (unclean := _unclean(step)):
            return self._found(run, RESTART, unclean, index, step)
        caused = self._caused(run.script[:index], judged) if faults and (waiting or history) else []
        if not (waiting or history) and faults:
            self._plain_faults.setdefault((step.before, judged.action), set()).update(
                name for name, _ in faults
            )
        for place, attempt in waiting:
            upset = bool(caused) and place == waiting[-1][0] and history != RESTART
            self._record_attempt(run, place, index, attempt._replace(then=step, upset=upset))
        if run.derailed_at:
            return None
        if caused:
            cause = "in a second game" if history == RESTART else "after a refused move"
            message = f"{caused[0].message} This happens only {cause}."
            return self._found(
                run, history or KEEPS_TURN, Fault(message, sure=caused[0].sure), index + caused[0].late, step
            )
        if judged.held:
            run.held += [(name, step) for name in judged.held]
        for name, fault in faults:
            self._found(run, name, fault, index + fault.late, step)
        if not run.derailed_at:
            run.steps.append(step)
            if history == RESTART and step.after.game_over():
                run.held.append((RESTART, step))
        return None

    def _caused(self, script: Script, judged: "_Judged") -> list[Fault]:
        """The faults of this step that the same legal moves, in a first game, don't bring about."""
        key = (judged.step.before, judged.action)
        if not self._plain_faults.get(key, set()).issuperset(name for name, _ in judged.faults):
            late = (self.setting.plan.late(judged.step.after),) if judged.step.late else ()
            alone = self.run(tuple(a for a in plain(script) if a.kind is not Kind.LATE) + late)
            if (
                alone.derailed_at
                or self.setting.computer is not None
                and alone.states[-1] != judged.step.after
            ):
                return []
        return [fault for name, fault in judged.faults if name not in self._plain_faults.get(key, ())]

    def _found(self, run: Run, check: str, fault: Fault, length: int, moment: Step | Attempt) -> None:
        end = next(
            (
                n
                for n in range(length, len(run.script) + 1)
                if n == 0 or run.script[n - 1].kind not in ATTEMPTS
            ),
            length,
        )
        end += run.script[end:] != () and run.script[end].kind is Kind.LATE
        run.findings.append(Finding(check, fault, run.script[:end], length, moment))
        if fault.derails:
            run.derailed_at = moment


class _Judged(NamedTuple):
    step: Step
    action: Action | None
    held: list[str]
    faults: list[tuple[str, Fault]]
    last: bool  # nothing can follow it


def _unclean(step: Step) -> Fault | None:
    if step.seen.ending is not None:
        return Fault(f"A new game should begin here, but your program {how_it_ended(step.seen)}.")
    if step.seen.boards and not step.board_is_right:
        return Fault("A new game should begin with the board as drawn here, but your program's is different.")
    return None
