"""The checks of a two-player game, each a pure function of what the engine and the program did."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from ...sandbox import Cause
from ..assignment import Requirements
from ..games import Board, Plan
from ..speech import Claim
from .door import Observation
from .script import ATTEMPTS, Action, Kind, Position


class Fault(NamedTuple):
    message: str
    derails: bool = True  # the program and the engine have parted, so the script stops
    unless: str = ""  # it is only an echo if this other check fails too
    sure: bool = True
    late: bool = False  # it takes the move after the end to show it


HELD = True
Outcome = Fault | Literal[True] | None  # None: the check says nothing of this step


@dataclass(frozen=True, slots=True)
class Setting:
    plan: Plan
    sides: tuple[str, str]
    require: Requirements
    computer: int | None = None


class Step(NamedTuple):
    """One legal move, with the program's own reply where it plays a seat. At the start there is no move."""

    setting: Setting
    before: Position
    move: Any
    after: Position
    seen: Observation
    late: Observation | None = None
    faced: Position | None = None  # where the program had to reply
    reply: Any = None  # None if no legal reply fits what it showed

    @property
    def board_is_right(self) -> bool:
        return self.setting.plan.board(self.after) in self.seen.boards

    @property
    def crashed(self) -> bool:
        return self.seen.ending is not None and self.seen.ending.cause is not Cause.EXIT

    @property
    def hung(self) -> bool:
        return self.crashed and self.seen.ending is not None and self.seen.ending.cause is not Cause.CRASH

    @property
    def ending(self) -> str:
        return self.setting.plan.ending(self.after, self.setting.sides)


class Attempt(NamedTuple):
    """A move that must be refused, and the legal move that followed, if the program got that far."""

    setting: Setting
    state: Position
    action: Action
    seen: Observation
    then: Step | None = None
    upset: bool = False  # that move then went wrong, as it doesn't without the attempt


RESTART = "restart.new-game"
KEEPS_TURN = "legality.keeps-turn"
TITLES = {"runs.starts": "It compiles and reaches its first move"}
MOVE_CHECKS: dict[str, Callable[[Step], Outcome]] = {}
ATTEMPT_CHECKS: dict[str, Callable[[Attempt], Outcome]] = {}


def check(name: str, family: dict[str, Any] = MOVE_CHECKS) -> Callable[[Callable[[Any], Outcome]], Any]:
    def register(function: Callable[[Any], Outcome]) -> Callable[[Any], Outcome]:
        family[name] = function
        TITLES[name] = (function.__doc__ or name).rstrip(".")
        return function

    return register


def how_it_ended(seen: Observation) -> str:
    if seen.ending is None or seen.ending.cause is Cause.EXIT:
        return "ended"
    return "crashed" if seen.ending.cause is Cause.CRASH else "had to be stopped"


def _demanded(wording: str, setting: Setting, seen: Observation, player: int | None = None) -> Outcome:
    if player is not None:
        wording = wording.replace("{player}", str(player + 1)).replace("{mark}", setting.sides[player])
    if " ".join(wording.split()) in " ".join(seen.printed.split()):
        return HELD
    return Fault(f'The assignment asks for the exact words "{wording}" here.', derails=False)


@check("legality.accepts")
def legal_moves_are_taken(step: Step) -> Outcome:
    """Every legal move is taken, and the board is then right."""
    if step.move is None:
        return None
    seen, over = step.seen, step.after.game_over()
    if step.crashed and not over:
        return Fault(f"The last move is legal, but your program {how_it_ended(seen)}.")
    if step.board_is_right:
        return HELD
    unchanged = step.setting.plan.board(step.before) in seen.boards
    if over and seen.said.claim in (Claim.WIN, Claim.TIE) and (unchanged or _began_again(step)):
        return None  # the last board may be missing, or drawn a move behind
    stuck = seen.ending is None and (
        seen.said.refuses or seen.said.turn == {step.before.turn} != {step.after.turn}
    )
    if unchanged or (not seen.boards and stuck and not _passes(step.after) and (seen.said.asks or not over)):
        return Fault("The last move is legal, but your program didn't take it.")
    if seen.boards and not (_began_again(step) and (over or seen.said.claim is not Claim.NOTHING)):
        return Fault(
            "After the last move the board should be as drawn here, but your program's is different."
        )
    return None


def _began_again(step: Step) -> bool:
    return (
        step.seen.boards == (step.setting.plan.board(step.setting.plan.start),) * len(step.seen.boards) != ()
    )


def _passes(state: Position) -> bool:
    return state.forced_pass() is not None


def goes_on(step: Step) -> bool:
    """Whether it asks for another move of the same game."""
    start = step.setting.plan.board(step.setting.plan.start)
    return step.seen.ending is None and step.seen.said.asks and start not in step.seen.boards[-1:]


def forced_winners(state: Position, depth: int = 4) -> set[int | None | Literal["open"]]:
    if state.game_over():
        return {state.winner}
    if depth == 0 or len(state.legal_moves()) > 4:
        return {"open"}
    return {winner for move in state.legal_moves() for winner in forced_winners(state.play(move), depth - 1)}


def called_early(step: Step) -> bool:
    """Whether it stopped with the result that every way of playing on would give, which is fair."""
    said = step.seen.said
    if said.claim not in (Claim.WIN, Claim.TIE) or step.after.game_over() or goes_on(step):
        return False
    return forced_winners(step.after) == {said.winner} or (
        not said.sure and len(forced_winners(step.after)) == 1
    )


@check("gameover.not-early")
def never_ends_early(step: Step) -> Outcome:
    """The game never ends before it is over."""
    if step.move is None:
        return None
    if step.after.game_over() or called_early(step):
        return HELD
    said = step.seen.said
    if step.seen.ending is not None:
        return Fault("The game isn't over yet, but your program ended it.")
    if said.claim in (Claim.WIN, Claim.TIE, Claim.BOTH) and not _passes(step.after):
        return Fault("The game isn't over yet, but your program announced a result.", sure=not goes_on(step))
    if step.board_is_right and not said.asks and step.seen.said.offers_again:
        return Fault("The game isn't over yet, but your program ended it.")
    return HELD if step.board_is_right else None


def _ends_the_game(step: Step) -> Outcome:
    silent = step.seen.said.claim is Claim.NOTHING
    if silent and step.hung:
        return Fault(f"{step.ending}, but your program had to be stopped.", unless="legality.accepts")
    if (silent or step.seen.said.claim is Claim.BARE) and _took_late_move(step) or (silent and goes_on(step)):
        return Fault(f"{step.ending}, but your program asked for another move.", late=not goes_on(step))
    return HELD


def _took_late_move(step: Step) -> bool:
    board = step.setting.plan.board(step.after)
    return step.late is not None and any(step.setting.plan.went_on(board, seen) for seen in step.late.boards)


@check("gameover.win")
def win_ends_the_game(step: Step) -> Outcome:
    """Every win ends the game as a win."""
    if step.after.winner is None:
        return None
    if step.seen.said.claim in (Claim.TIE, Claim.BOTH):
        also = " also" if step.seen.said.claim is Claim.BOTH else ""
        return Fault(f"{step.ending}, but your program{also} called it a tie.")
    return _ends_the_game(step)


@check("gameover.tie")
def tie_ends_the_game(step: Step) -> Outcome:
    """Every tie ends the game as a tie."""
    said = step.seen.said
    if called_early(step) and said.claim is Claim.TIE:
        return HELD
    if not step.after.game_over() or step.after.winner is not None:
        return None
    if said.claim in (Claim.WIN, Claim.BOTH):
        return Fault(f"{step.ending}, but your program named a winner.")
    return _ends_the_game(step)


@check("messages.result")
def end_is_announced(step: Step) -> Outcome:
    """The end of the game is announced."""
    if not step.after.game_over():
        return HELD if called_early(step) else None
    said, require = step.seen.said, step.setting.require
    if step.crashed and not step.hung:
        when = "before saying so" if said.claim is Claim.NOTHING else "as it said so"
        return Fault(f"{step.ending}, but your program crashed {when}.", False, unless="legality.accepts")
    if said.claim is Claim.NOTHING:
        return Fault(f"{step.ending}, but your program said nothing that it doesn't say in mid-game.", False)
    if step.after.winner is None:
        return _demanded(require.tie, step.setting, step.seen)
    return _demanded(
        require.win, step.setting, step.seen, said.winner if said.winner is not None else step.after.winner
    )


@check("gameover.winner")
def right_player_is_named(step: Step) -> Outcome:
    """The right player is named as the winner."""
    said, winner = step.seen.said, step.after.winner
    if not step.after.game_over():
        return HELD if said.claim is Claim.WIN and said.sure and called_early(step) else None
    if said.claim is Claim.BARE and not step.crashed:
        missing = "that it is a tie" if winner is None else "who won"
        return Fault(f"{step.ending}, but your program didn't say {missing}.", False, sure=said.sure)
    if said.claim is not Claim.WIN:
        return None
    if said.winner != winner:
        return Fault(f"{step.ending}, but your program named the other player.", False, sure=said.sure)
    return HELD


@check("gameover.stops")
def no_move_after_the_end(step: Step) -> Outcome:
    """No move is taken after the end."""
    if not step.after.game_over():
        return HELD if called_early(step) else None
    if step.hung:
        return Fault(f"{step.ending}. Your program said so, but then had to be stopped.")
    if _took_late_move(step):
        return Fault(f"{step.ending}. Your program said so, but then took another move.", late=True)
    if goes_on(step) and step.late is not None:
        no_room = not step.setting.plan.late(step.after).shows and step.late.said.asks
        if step.late.ending is not None and step.late.ending.cause is not Cause.EXIT:
            return Fault(f"{step.ending}. Your program said so, but asked for a move and crashed.", late=True)
        if no_room and step.late.ending is None and step.late.said.claim in (Claim.NOTHING, Claim.BARE):
            return Fault(f"{step.ending}. Your program said so, but went on asking for moves.", late=True)
    return HELD


@check("messages.turn")
def turn_is_announced(step: Step) -> Outcome:
    """Each new turn says whose it is."""
    said, player = step.seen.said, step.after.turn
    if step.after.game_over() or step.seen.ending is not None or _passes(step.after) or called_early(step):
        return None
    if step.setting.require.turn:
        return _demanded(step.setting.require.turn, step.setting, step.seen, player)
    side = step.setting.sides[player]
    if said.turn_unclear:
        return Fault(
            f"It is {side}'s turn, and we can't tell whether your program says so.", False, sure=False
        )
    if player in said.turn or (player in said.named and (step.move is None or not said.turn)):
        return HELD
    told = "named the other player" if said.turn or said.named else "didn't say so"
    return Fault(f"It is {side}'s turn, but your program {told}.", derails=False)


def _what(action: Action) -> str:
    return f"The input that should be refused here is {action.why}"


def _changed(attempt: Attempt) -> list[Board]:
    """What it drew after the attempt, unless that includes the board as it was."""
    plan, boards = attempt.setting.plan, attempt.seen.boards
    # An empty board may be a key. If the game did begin again, the next move will show it.
    return [] if plan.board(attempt.state) in boards else [b for b in boards if b != plan.board(plan.start)]


def _turn_passed(attempt: Attempt) -> bool:
    """Whether the board stayed as it was, but the other player came to move."""
    setting, state, then = attempt.setting, attempt.state, attempt.then
    if attempt.seen.ending is not None or attempt.seen.said.claim in (Claim.WIN, Claim.TIE):
        return attempt.seen.said.unusual and not _changed(attempt) and attempt.seen.said.claim is Claim.TIE
    if setting.computer is not None:
        return any(setting.plan.moved_by(1 - state.turn, state, board) for board in _changed(attempt))
    if then is None or not attempt.upset or _changed(attempt):
        return False
    other = attempt.seen.said.turn == {1 - state.turn}
    return (
        other
        or then.board_is_right
        or any(setting.plan.moved_by(1 - state.turn, state, b) for b in then.seen.boards)
    )


def _changes_nothing(attempt: Attempt, kind: Kind) -> Outcome:
    action, seen = attempt.action, attempt.seen
    if action.kind is not kind:
        return None
    if _turn_passed(attempt):
        if action.shows or seen.said.unusual:
            return HELD
        return Fault(f"{_what(action)}, but your program took it as a move.", unless=KEEPS_TURN)
    if _changed(attempt):
        return Fault(f"{_what(action)}, but your program changed the board.")
    if seen.ending is not None:
        return Fault(f"{_what(action)}. Your program should ask again, but it {how_it_ended(seen)}.")
    if attempt.upset:
        message = f"{_what(action)}. The legal move after it then went wrong, as it doesn't otherwise."
        return Fault(message, sure=seen.said.sure, late=True)
    return HELD if attempt.then else None


@check(ATTEMPTS[Kind.ILLEGAL], ATTEMPT_CHECKS)
def illegal_moves_are_refused(attempt: Attempt) -> Outcome:
    """A move against the rules changes nothing."""
    return _changes_nothing(attempt, Kind.ILLEGAL)


@check(ATTEMPTS[Kind.RANGE], ATTEMPT_CHECKS)
def moves_off_the_board_are_refused(attempt: Attempt) -> Outcome:
    """A move off the board changes nothing."""
    return _changes_nothing(attempt, Kind.RANGE)


@check(ATTEMPTS[Kind.JUNK], ATTEMPT_CHECKS)
def junk_is_refused(attempt: Attempt) -> Outcome:
    """A word, a letter or an empty line changes nothing."""
    return _changes_nothing(attempt, Kind.JUNK)


def _refused(attempt: Attempt) -> bool:
    return _changes_nothing(attempt, attempt.action.kind) is HELD


@check(KEEPS_TURN, ATTEMPT_CHECKS)
def refusal_keeps_the_turn(attempt: Attempt) -> Outcome:
    """After a refusal the same player moves, and the game is no shorter."""
    if not _refused(attempt):
        return None
    if not _turn_passed(attempt):
        return HELD
    side = attempt.setting.sides[attempt.state.turn]
    shown = attempt.then is None or attempt.seen.said.turn == {1 - attempt.state.turn}
    return Fault(
        f"{_what(attempt.action)}. It should cost nothing, but it cost {side} a turn.", late=not shown
    )


@check("messages.refusal", ATTEMPT_CHECKS)
def refusal_says_so(attempt: Attempt) -> Outcome:
    """A refusal says so, and a move that is taken isn't called refused."""
    action, seen, own = attempt.action, attempt.seen, ATTEMPTS[attempt.action.kind]
    if not _refused(attempt) or (action.kind is Kind.JUNK and not action.text):
        return None
    if attempt.setting.require.refusal:
        return _demanded(attempt.setting.require.refusal, attempt.setting, seen)
    if seen.said.unusual or seen.said.refuses:
        return HELD
    return Fault(f"{_what(action)}. Your program refused it, but didn't say so.", False, unless=own)


def taken_move_is_not_called_refused(step: Step) -> Outcome:
    if step.move is not None and step.board_is_right and step.seen.said.refuses and not _passes(step.after):
        return Fault("Your program took the last move, but said that it was refused.", derails=False)
    return None


MOVE_CHECKS["messages.refusal"] = taken_move_is_not_called_refused
TITLES[RESTART] = "A new game starts clean"
