"""The checks of a move that must be refused."""

from ....sandbox import Cause
from ...actions.moves import ATTEMPTS, Kind
from ...examiner import HELD, Fault, Outcome
from ...speech import Claim
from .moments import KEEPS_TURN, PLAY, REFUSAL, Attempt, check, exact_words, how_it_ended

_REFUSING = (*ATTEMPTS.values(), *PLAY)


def _said_no(attempt: Attempt) -> bool:
    said = attempt.seen.said
    ended = said.claim is Claim.TIE or (said.claim is Claim.WIN and attempt.setting.computer is not None)
    return said.refuses or (said.unusual and not (ended and said.final))


def _cost_a_turn(attempt: Attempt) -> bool:
    """Whether the board stayed as it was, but the other player came to move or the game was cut short."""
    plan, state, said, then = attempt.setting.plan, attempt.state, attempt.seen.said, attempt.then
    other = 1 - state.turn
    if attempt.setting.computer is not None and attempt.changed:
        # Where both players have the same moves, only its words tell that the move was the computer's.
        replied = plan.reply_in(state, attempt.changed) and (
            said.refuses or plan.board(state) in attempt.seen.boards
        )
        return bool(replied) or any(plan.moved_by(other, state, board) for board in attempt.changed)
    if attempt.changed:
        return False
    if (said.claim is Claim.TIE and said.final) or (said.closes and not attempt.early):
        return True
    if then is None or not attempt.spoils:
        return False
    wrong_mark = any(plan.moved_by(other, state, board) for board in then.seen.boards)
    cut_short = then.board_is_right or (then.seen.said.closes and not then.seen.boards)
    taken = any(plan.went_on(plan.board(then.after), board) for board in then.seen.boards)
    return wrong_mark or cut_short or (said.turn == {other} and not taken)


def _changes_nothing(attempt: Attempt) -> Outcome:
    action, seen = attempt.action, attempt.seen
    if _cost_a_turn(attempt):
        if action.shows or _said_no(attempt):
            return HELD
        did = "the computer moved next" if attempt.changed else "play went on as if it were a move"
        return Fault(f"Your program should refuse {action.why}, but {did}.", unless=(KEEPS_TURN,))
    if attempt.changed:
        return Fault(f"Your program should refuse {action.why}, but it changed the board.")
    if seen.said.takes:
        return Fault(f"Your program should refuse {action.why}, but it took it as a move.")
    should = f"Your program should refuse {action.why}" + " and ask again" * (
        not (seen.by_call or seen.in_window)
    )
    if seen.ending is not None:
        message = f"{should}, but it {how_it_ended(seen)}."
        # Late in a game, a program that counts refusals as turns has just run out of them.
        exited = seen.ending.cause is Cause.EXIT
        unless = (KEEPS_TURN,) if exited and not attempt.early else ()
        return Fault(message, unless=unless, sure=seen.said.sure or not exited)
    if seen.said.closes:
        return Fault(f"{should}, but it ended the game.")
    if attempt.spoils:
        message = f"Your program should refuse {action.why} and carry on, but the next legal move went wrong."
        # A result may hide a window's board, and with it the wrong mark of a lost turn.
        return Fault(message, unless=(KEEPS_TURN,) * seen.in_window, sure=seen.said.sure, late=True)
    return HELD if attempt.then else None


@check(ATTEMPTS[Kind.ILLEGAL], Attempt, needs=PLAY)
def illegal_moves_are_refused(attempt: Attempt) -> Outcome:
    """A move against the rules changes nothing."""
    return _changes_nothing(attempt) if attempt.action.kind is Kind.ILLEGAL else None


@check(ATTEMPTS[Kind.RANGE], Attempt, needs=PLAY)
def moves_off_the_board_are_refused(attempt: Attempt) -> Outcome:
    """A move off the board changes nothing."""
    return _changes_nothing(attempt) if attempt.action.kind is Kind.RANGE else None


@check(ATTEMPTS[Kind.JUNK], Attempt, needs=PLAY)
def junk_is_refused(attempt: Attempt) -> Outcome:
    """A word, a letter or an empty line changes nothing."""
    return _changes_nothing(attempt) if attempt.action.kind is Kind.JUNK else None


@check(KEEPS_TURN, Attempt, needs=_REFUSING)
def refusal_keeps_the_turn(attempt: Attempt) -> Outcome:
    """After a refusal the same player moves, and the game is no shorter."""
    if _changes_nothing(attempt) is not HELD:
        return None
    if not _cost_a_turn(attempt):
        return HELD
    action, said, player = attempt.action, attempt.seen.said, attempt.state.turn
    drawn = attempt.then is None or attempt.then.seen.boards or attempt.seen.boards
    in_words = said.refuses or (_said_no(attempt) and not said.closes)
    plainly = _said_no(attempt) and not said.closes and drawn
    name = attempt.setting.players(attempt.seen.printed)[player]
    message = f"Your program {'refused' if in_words else 'ignored'} {action.why}, but it cost {name} a turn."
    if attempt.changed and not (action.shows or said.refuses):  # its words may be about the computer's move
        message = f"After {action.why}, {name} should move again, but the computer moved."
    return Fault(
        message,
        unless=() if plainly else (ATTEMPTS[action.kind],),  # or it took it, unseen
        late=attempt.then is not None and said.turn != {1 - player},
    )


@check(REFUSAL, Attempt, needs=_REFUSING)
def refusal_says_so(attempt: Attempt) -> Outcome:
    """A refusal says so, and a move that is taken isn't called refused."""
    action, seen = attempt.action, attempt.seen
    if _changes_nothing(attempt) is not HELD or (action.kind is Kind.JUNK and not action.text):
        return None
    if attempt.setting.require.refusal:
        return exact_words(attempt.setting.require.refusal, attempt.setting, seen)
    if seen.said.unusual or seen.said.remarks or seen.said.refuses or seen.in_window:
        return HELD
    message = f"Your program should say that it refuses {action.why}, but it didn't."
    # A second try that isn't looked at is one fault, which has cost the turn.
    unless = (ATTEMPTS[action.kind], *[KEEPS_TURN] * (attempt.follows and _cost_a_turn(attempt)))
    return Fault(message, derails=False, unless=unless, sure=seen.said.sure)
