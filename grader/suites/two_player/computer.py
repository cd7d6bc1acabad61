"""A program that plays a seat itself: working out its replies, and judging them."""

from ....sandbox import Cause
from ...actions.moves import Observation, Traceable
from ...examiner import HELD, Fault, Outcome
from ...games.plan import EMPTY, MARKS, forced_winners
from ...games.styles import solved
from ...speech import Claim
from .moments import PLAY, Step, check, how_it_ended

AI_CHECKS = ("ai.legal", "ai.optimal")
_LAST_LINES = 100


def with_reply(step: Step) -> Step:
    """The step, taken on through the computer's move if it is now the computer's turn."""
    faced, plan, seen = step.after, step.setting.plan, step.seen
    if faced.game_over() or faced.turn != step.setting.computer:
        return step
    step = step._replace(faced=faced)
    moves = {faced.play(move): move for move in faced.legal_moves()}
    shown = plan.reply_in(faced, seen.boards, through_passes=not seen.by_call)
    if shown and not _plays_in_place_of_a_pass(step):
        return step._replace(reply=moves[shown[0]], after=shown[-1])
    # The last board may be missing. Its words then tell how the game ended, though not by which move.
    ends = [state for state in moves if state.game_over()]
    over = seen.said.claim is not Claim.NOTHING or (seen.ending is not None and len(ends) == len(moves))
    unshown = all(board == plan.board(faced) or step.is_of_another_game(board) for board in seen.boards)
    if not (over and unshown) or step.goes_on or step.crashed:
        return step
    told = [end for end in ends if end.winner == seen.said.winner]
    if seen.said.winner == faced.turn:  # it may stop once its own win is certain
        told += [state for state in moves if forced_winners(state, depth=1) == {seen.said.winner}]
    if not (told or ends):
        return step
    if not told and seen.said.claim is not Claim.NOTHING:
        step = step._replace(seen=seen._replace(said=seen.said._replace(sure=False, final=False)))
    return step._replace(reply=moves[(told or ends)[0]], after=(told or ends)[0])


def _plays_in_place_of_a_pass(step: Step) -> bool:
    """A pass leaves the board as it was, so the last board must have no new disc of the computer's."""
    if not step.must_pass:
        return False
    before, last = str(step.setting.plan.board(step.after)), str(step.seen.boards[-1])
    mark = MARKS[step.after.turn]
    return last.count(mark) > before.count(mark) and last.count(EMPTY) <= before.count(EMPTY)


def _prints_in_circles(seen: Observation) -> bool:
    flooded = seen.ending is not None and seen.ending.cause is Cause.OUTPUT
    return flooded and len(set(seen.printed.split("\n")[-_LAST_LINES:])) < _LAST_LINES / 10


@check("ai.legal", Step, needs=PLAY)
def computer_moves_legally(step: Step) -> Outcome:
    """The computer player makes only legal moves."""
    if step.faced is None:
        return None
    if step.reply is not None:
        return HELD
    plan, seen = step.setting.plan, step.seen
    if step.our_move_went_wrong:
        return None  # which is another check's business
    if step.crashed:
        # A search that is merely slow looks the same as one that never ends, unless its others were quick.
        others_were_quick = seen.said.sure or _prints_in_circles(seen)
        slow = step.hung and (seen.by_call or plan.is_new(plan.board(step.before)) or not others_were_quick)
        if (
            seen.ending
            and seen.ending.cause is Cause.CRASH
            and not (seen.boards or seen.by_call or step.move is None)
        ):
            return Fault("Your program crashed before it showed the last move or the computer's reply.")
        return Fault(f"It is the computer's move, but your program {how_it_ended(seen)}.", sure=not slow)
    if set(seen.boards[-1:]) <= {plan.board(step.faced)} and not (seen.by_call or step.goes_on):
        if seen.ending or seen.said.closes or seen.said.claim in (Claim.WIN, Claim.TIE):
            return None  # it has ended the game
        if isinstance(step.setting.conventions, Traceable):  # it waits at a read, perhaps just for Enter
            return Fault("It is the computer's move, but we saw none.", sure=False)
    if not seen.boards:
        return Fault("It is the computer's move, but we saw no board after it.", sure=False)
    if seen.boards[-1] == plan.board(step.faced):
        return Fault("It is the computer's move, but it made none.")
    if seen.by_call:
        return Fault("It is the computer's move, but the move that it chose isn't legal.")
    return Fault("It is the computer's move, but no legal move gives the board that your program shows.")


@check("ai.optimal", Step, needs=PLAY)
def computer_keeps_the_value(step: Step) -> Outcome:
    """The computer player never gives away a win or a tie."""
    if step.faced is None or step.reply is None or not step.setting.plan.small:
        return None
    (value, best), after = solved(step.faced), step.faced.play(step.reply)
    if after.game_over():
        left = 0 if after.winner is None else 1 if after.winner == step.faced.turn else -1
    else:
        left = -solved(after)[0]
    if left >= value:
        return HELD
    could, now = ("win", "draw" if left == 0 else "lose") if value == 1 else ("draw", "lose")
    played, better = map(step.setting.named, (step.reply, best[0]))
    message = f"The computer could {could}, but played {played}, and can now be made to {now}."
    return Fault(f"{message} {'Playing ' * better[:1].islower()}{better} is better.", derails=False)
