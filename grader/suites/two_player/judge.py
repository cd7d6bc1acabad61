"""Follows one run beside the engine, applies the checks, and gives each fault to the check that owns it."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache

from ...actions.moves import ATTEMPTS, Action, Kind, Observation, Position, Script, plain
from ...examiner import HELD, RESTART, Fault, Finding, Run
from ...games.plan import EMPTY
from ...speech import RESULTS, Claim
from .computer import with_reply
from .moments import ACCEPTS, KEEPS_TURN, REFUSAL, Attempt, Restart, Setting, Step, check
from .move_checks import called_early


@dataclass(slots=True, eq=False)
class Judged:
    """A step and its checks. The same step comes back in many runs, and is judged once."""

    step: Step
    action: Action | None
    held: tuple[str, ...]
    faults: tuple[tuple[str, Fault], ...]
    last: bool  # nothing can follow it
    puzzling: bool  # it then asked something that we haven't heard before


@dataclass(slots=True)
class GameRun(Run[Script, Observation | None]):
    """`held` leaves out the steps, which have their own."""

    states: list[Position] = field(default_factory=list)  # the engine's, beside each of `seen`
    steps: list[Judged] = field(default_factory=list)
    derailed: bool = False
    waiting: list[tuple[int, Attempt]] = field(default_factory=list)  # for the legal move that follows them
    history: str = ""  # the check that answers for a fault which the same moves alone don't bring about

    @property
    def clean(self) -> bool:
        return not (self.derailed or self.findings or any(judged.faults for judged in self.steps))

    def found(
        self, check: str, fault: Fault, length: int, moment: Step | Attempt, script: Script | None = None
    ) -> None:
        if script is None:
            end = length
            while end and self.script[end - 1].kind in ATTEMPTS:
                end += 1
            script = self.script[
                : end + any(action.kind is Kind.LATE for action in self.script[end : end + 1])
            ]
        if self.steps and self.steps[-1].puzzling and self.steps[-1].step is not moment:
            fault = fault._replace(sure=False)  # our move may have answered some other question
        then = moment.late if isinstance(moment, Step) else moment.then and moment.then.seen
        ending = moment.seen.ending or (then.ending if then else None)
        self.findings.append(Finding(check, fault, script, length, moment, ending))
        self.derailed |= fault.derails


Control = Callable[[Script], GameRun]  # plays another script, to see whether a fault shows there too


class Judge:
    def __init__(self, setting: Setting) -> None:
        self._setting = setting
        self._tries = max(str(setting.plan.board(setting.plan.start)).count(EMPTY), 4)
        self._move_at = lru_cache(maxsize=None)(setting.plan.start.move_at)
        self._judged: dict[tuple[Position, Action | None, Observation, Observation | None], Judged] = {}
        # What fails with no attempt or new game before it: at each step, and (of the messages) anywhere.
        self._fails_at: dict[tuple[Position, Action | None], set[str]] = defaultdict(set)
        self._fails: set[str] = set()

    def follow(self, run: GameRun, control: Control) -> GameRun:
        state = self._setting.plan.start
        for index, (action, seen) in enumerate(zip((None, *run.script), run.seen, strict=False)):
            if seen is None:
                state = state.play(state.forced_pass())
            elif action and not self._fits(state, action):
                break
            elif action and action.kind in ATTEMPTS:
                self._attempt(run, index, state, action, seen)
            elif action and action.kind is Kind.DECLINE:
                _restart(run, index, Step(self._setting, state, None, state, seen), wanted=False)
            elif action is None or action.kind is not Kind.LATE:
                if (judged := self._step(run, index, state, action, seen, control)) is None:
                    break
                state = judged.step.after
                if judged.last:
                    run.states.append(state)
                    break
            run.states.append(state)
            if run.derailed:
                break
        return run

    def _fits(self, state: Position, action: Action) -> bool:
        """The computer's replies may differ from those for which a script was made."""
        if self._setting.computer is None:
            return True
        if action.kind in (Kind.MOVE, Kind.PASS, Kind.ILLEGAL) and not state.game_over():
            return (self._move_at(action.parts) in state.legal_moves()) != (action.kind is Kind.ILLEGAL)
        return state.game_over() == (action.kind in (Kind.LATE, Kind.NEW_GAME, Kind.DECLINE))

    def _step(
        self,
        run: GameRun,
        index: int,
        state: Position,
        action: Action | None,
        seen: Observation,
        control: Control,
    ) -> Judged | None:
        """A legal move, or the start of a game. None where the script can't go on."""
        if action and action.kind is Kind.NEW_GAME:
            if seen.typed and state.game_over() and run.steps and run.steps[-1].step.goes_on:
                return None  # it never ended the last game, which is another check's business
            state, action, run.history = self._setting.plan.start, None, RESTART
        has_late = index + 1 < len(run.seen) and run.script[index].kind is Kind.LATE
        key = (state, action, seen, run.seen[index + 1] if has_late else None)
        judged = self._judged.get(key) or self._judge(*key)
        if run.history == RESTART and judged.step.seats_changed:
            run.held.append((RESTART, judged.step))
            return None
        if judged.faults or run.waiting or run.history == RESTART:
            self._blame(run, index, judged, control)
            run.history, run.waiting = run.history or (KEEPS_TURN if run.waiting else ""), []
        else:
            run.steps.append(judged)
        return judged

    def _judge(
        self, state: Position, action: Action | None, seen: Observation, late: Observation | None
    ) -> Judged:
        move = self._move_at(action.parts) if action else None
        step = with_reply(Step(self._setting, state, move, state.play(move) if action else state, seen, late))
        ours_next = action is not None and step.after.turn != self._setting.computer and not step.goes_on
        end = self._setting.plan.played_out(step.after, seen.boards) if ours_next else step.after
        if for_us := end is not step.after:
            step = step._replace(after=end)
        spared = action is not None and self._setting.plan.may_forbid(state, move) and step.still_before
        held, faults = [], []
        for name, outcome in () if spared else check.apply(step):
            if outcome is HELD:
                held.append(name)
            else:
                faults.append((name, outcome))
        last = spared or for_us or called_early(step) or (step.faced is not None and step.reply is None)
        puzzling = seen.said.unusual and not (seen.said.asks or step.after.game_over())
        judged = self._judged[state, action, seen, late] = Judged(
            step, action, tuple(held), tuple(faults), last, puzzling
        )
        return judged

    def _attempt(self, run: GameRun, index: int, state: Position, action: Action, seen: Observation) -> None:
        """Judge an attempt now if it has already gone wrong. Otherwise that waits for the next legal move."""
        plan, boards = self._setting.plan, seen.boards[0 if self._setting.computer is None else -1 :]
        if run.waiting and _is_refused_only_now(run.waiting[-1][1].seen, seen):
            run.derailed = True  # the first try was taken, as the script with that one alone will show
            return
        # An empty board may be a key. If the game did begin again, the next move will show it.
        changed = [] if plan.board(state) in boards else [b for b in boards if b != plan.board(plan.start)]
        if changed and not (seen.in_window or seen.by_call) and self._only_explains(run, index, state):
            changed = []
        attempt = Attempt(
            self._setting, state, action, seen, changed, early=index < self._tries, follows=bool(run.waiting)
        )
        run.waiting.append((index, attempt))
        if check.functions[Attempt][ATTEMPTS[attempt.action.kind]](attempt) is not None:
            _record_attempt(run, index, index, attempt)

    def _only_explains(self, run: GameRun, index: int, state: Position) -> bool:
        """Whether a refusal's board was an example, since the next move lands on the board as it was."""
        plan, pairs = self._setting.plan, zip(run.script[index:], run.seen[index + 1 :], strict=False)
        action, seen = next((pair for pair in pairs if pair[0].kind not in ATTEMPTS), (None, None))
        if not (action and seen and action.kind is Kind.MOVE and self._fits(state, action)):
            return False
        after, refusal = state.play(self._move_at(action.parts)), run.seen[index]
        has_a_grid = isinstance(plan.board(after), str)  # almost any heaps fit some reply
        replied = after.turn == self._setting.computer and has_a_grid and plan.reply_in(after, seen.boards)
        lands = bool(replied) or (
            plan.board(after) in seen.boards and (has_a_grid or self._setting.computer is None)
        )
        return bool(refusal and refusal.said.unusual) and lands and not seen.said.refuses

    def _blame(self, run: GameRun, index: int, judged: Judged, control: Control) -> None:
        """A fault is the step's own if the same legal moves bring it about in a first game, with no attempt."""
        step, restarted = judged.step, run.history == RESTART
        if restarted:  # either player may begin, under either name, so we can't hold it to whose turn it is
            judged = replace(
                judged,
                faults=tuple(
                    (name, f)
                    for name, f in judged.faults
                    if name != "messages.turn" and (f.sure or f.derails)
                ),
            )
        if restarted and step.move is None and _restart(run, index, step, wanted=True):
            return
        alone = plain(run.script[:index]) + ((self._setting.plan.late(step.after),) if step.late else ())
        if not (run.waiting or run.history):
            self._note_plain(judged)
        elif (
            self._unexplained(judged)
            and not self._gets_there(control(alone), step)
            and self._unexplained(judged)
        ):
            run.derailed = True  # these moves go wrong by themselves, in some other way
            return
        caused = self._unexplained(judged)
        if caused and not all(earlier.step.followed for earlier in run.steps):
            run.derailed = True  # we had already lost sight of its game
            return
        # Where marks show who moved, a wrong word is no lost turn.
        in_words = (REFUSAL, *["messages.turn"] * isinstance(self._setting.plan.board(step.after), str))
        own = (
            id for id in in_words if (id, caused) in judged.faults and step.board_is_right and not restarted
        )
        miscalled = next(own, "")
        _settle_attempts(run, index, judged, None if miscalled else caused)
        if run.derailed:
            return
        if caused:
            when = "in a later game" if restarted else "after a refusal"
            # The other player may begin a later game, and so meet a fault of its endings in other places.
            echoes = tuple(name for name, _ in judged.faults if restarted and name.startswith("gameover."))
            sure = caused.sure and miscalled != REFUSAL  # it may keep its last few messages on the screen
            fault = Fault(f"{caused.message} This happens only {when}.", unless=echoes, sure=sure)
            run.found(miscalled or run.history or KEEPS_TURN, fault, index + caused.late, step)
            return
        for name, fault in judged.faults:
            if name in self._fails_at[step.before, judged.action]:
                run.found(name, fault, len(alone) - bool(step.late) + fault.late, step, alone)
        run.steps.append(judged)
        far_enough = step.after.game_over() or step.faced is not None  # the computer's replies may differ
        if restarted and far_enough and not run.derailed:
            run.held.append((RESTART, step))

    def _note_plain(self, judged: Judged) -> None:
        self._fails_at[judged.step.before, judged.action].update(name for name, _ in judged.faults)
        self._fails.update(
            name for name, fault in judged.faults if not (fault.derails or judged.step.crashed)
        )

    def _unexplained(self, judged: Judged) -> Fault | None:
        """A fault of this step that we haven't seen the same legal moves bring about in a first game."""
        if not judged.faults:
            return None
        here = self._fails_at[judged.step.before, judged.action]
        anywhere = here if judged.step.crashed else here | self._fails
        return next((f for name, f in judged.faults if name not in (here if f.derails else anywhere)), None)

    def _gets_there(self, control: GameRun, step: Step) -> bool:
        """Whether the same legal moves lead to this step, so that the two can be compared."""
        if control.derailed or self._setting.computer is None:
            return not control.derailed
        if control.states[-1] == step.after:
            return True
        # The computer's replies may differ by chance, so only what came before its reply counts.
        usual = control.steps[-1].step if control.steps else None
        if (
            step.faced is None
            or step.reply is not None
            or step.crashed
            or not usual
            or usual.faced != step.faced
        ):
            return False
        ours = self._setting.plan.board(step.faced)
        ended = step.seen.said.claim in RESULTS and usual.seen.said.claim is Claim.NOTHING
        return ended or (
            ours in usual.seen.boards and ours not in step.seen.boards and bool(step.seen.boards)
        )


def _is_refused_only_now(earlier: Observation, seen: Observation) -> bool:
    before, now = (each.said.refuses or each.said.unusual for each in (earlier, seen))
    return earlier.typed == seen.typed and now and not before


def _settle_attempts(run: GameRun, index: int, judged: Judged, caused: Fault | None) -> None:
    """Doing nothing earns nothing: a refusal counts only where a legal move is then taken."""
    then = judged.step if caused or all(name != ACCEPTS for name, _ in judged.faults) else None
    for place, attempt in run.waiting:
        spoils = caused is not None and place == run.waiting[-1][0] and run.history != RESTART
        _record_attempt(run, place, index, attempt._replace(then=then, spoils=spoils))


def _record_attempt(run: GameRun, index: int, move_index: int, attempt: Attempt) -> None:
    """Every check has its say, since a refusal that costs a turn may still be worded rightly."""
    for name, function in check.functions[Attempt].items():
        if isinstance(outcome := function(attempt), Fault):
            run.found(name, outcome, move_index if outcome.late else index, attempt)
        if outcome is HELD or (
            outcome and outcome.unless == (KEEPS_TURN,)
        ):  # the board, at least, didn't change
            run.held.append((name, attempt))


def _restart(run: GameRun, index: int, step: Step, *, wanted: bool) -> bool:
    """Whether it went wrong."""
    before = len(run.findings)
    for name, outcome in check.apply(Restart(step, wanted)):
        if outcome is HELD:
            run.held.append((name, step))
        else:
            run.found(name, outcome, index, step)
    return len(run.findings) > before
