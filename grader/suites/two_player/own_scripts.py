"""The instructor's own scripts: reading one, refusing one that is itself wrong, and judging its run."""

from collections.abc import Collection, Iterable
from contextlib import suppress

from ....engine.errors import BoardmarkError, IllegalMove
from ...actions.moves import Action, Kind, Observation, Script, script_of
from ...assignment import OwnScript
from ...examiner import Check, Finding, Trial
from ...games import Plan
from .judge import GameRun
from .moments import PLAY, Setting
from .suite import TwoPlayerSuite


class OwnScriptSuite(TwoPlayerSuite):
    """One script, which is a check of its own. It fails on the first fault that the rubric counts."""

    def __init__(self, setting: Setting, written: OwnScript, own: Check, rubric: Collection[str]) -> None:
        super().__init__(setting)
        self.checks, self._written, self._counted = [own], written, {*rubric, *PLAY}

    def search(self, trial: Trial) -> None:
        script = None
        with suppress(BoardmarkError):  # the student's own heaps may not allow it
            script = own_script(self.setting.plan, self._written)
        if script and self.setting.computer is None and all(map(self.setting.conventions.offers, script)):
            next(trial.play([script]))
        trial.coverage = {}

    def judge(self, script: Script, seen: list[Observation | None], trial: Trial) -> GameRun:
        run = super().judge(script, seen, trial)
        counted = [f for f in run.findings if f.check in self._counted or f.fault.derails]
        first = sorted(counted, key=lambda finding: (not finding.sure, finding.length))[:1]
        run.findings = [
            f._replace(check=self._written.check, fault=f.fault._replace(unless=())) for f in first
        ]
        run.held = [] if first else [(self._written.check, None)]
        return run

    def shorter(self, finding: Finding) -> Iterable[Script]:
        return ()


def own_script(plan: Plan, written: OwnScript) -> Script:
    text = written.moves if isinstance(written.moves, str) else " ".join(map(str, written.moves))
    try:
        return _read(plan, plan.in_own_layout(text).replace(",", " ").split())
    except IllegalMove as error:
        raise BoardmarkError(f'script "{written.name}": {error.written}') from None


def _read(plan: Plan, words: list[str]) -> Script:
    if not words or words[-1].startswith("!"):
        raise IllegalMove("it must end with a legal move, which shows that play goes on.")
    legal = [word for word in words if not word.startswith("!")]
    moves = list(plan.start.parse_moves(" ".join(legal)))
    actions = list(script_of(plan.start, moves))
    for place, word in reversed(list(enumerate(words))):
        if word.startswith("!"):
            before = plan.start.parse_moves(" ".join(w for w in words[:place] if not w.startswith("!")))
            count = len(before)
            count += actions[count].kind is Kind.PASS
            state = plan.end_of(moves[:count])
            move = state.parse_move(word[1:])
            if move in state.legal_moves():
                raise IllegalMove(
                    f'move {place + 1}, "{word}", is marked to be refused, but it is legal. Drop the "!".'
                )
            parts, then = state.parts(move), script_of(state, moves[count : count + 1])[0]
            known = next((action for action in plan.illegal(state, then) if action.parts == parts), None)
            actions.insert(count, known or Action(Kind.ILLEGAL, parts, why="a move against the rules"))
    end = plan.end_of(moves)
    return (*actions, *([plan.late(end)] if end.game_over() else []))
