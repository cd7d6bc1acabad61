"""The checks of a legal move: that it is taken, that the game ends when it should, and what is said."""

from typing import Any

from ....sandbox import Cause
from ...actions.moves import ATTEMPTS
from ...examiner import HELD, RESTART, Fault, Outcome
from ...games.plan import EMPTY, forced_winners
from ...speech import RESULTS, Claim
from .moments import (
    ACCEPTS,
    ENDINGS,
    KEEPS_TURN,
    NOT_EARLY,
    PLAY,
    REFUSAL,
    Attempt,
    Restart,
    Step,
    check,
    exact_words,
    how_it_ended,
)


@check(ACCEPTS, Step, needs=PLAY)
def legal_moves_are_taken(step: Step) -> Outcome:
    """Every legal move is taken, and the board is then right."""
    if step.move is None:
        return None
    plan, seen, over = step.setting.plan, step.seen, step.after.game_over()
    if step.faced is not None and not step.our_move_went_wrong:  # what follows our move is the computer's
        crashed_later = step.crashed and step.reply is not None and not over
        if not crashed_later:
            return HELD if step.board_is_right or plan.board(step.faced) in seen.boards else None
    if step.crashed and not over and not (seen.by_call and step.board_is_right):
        return Fault(f"The last move is legal, but your program {how_it_ended(seen)}.")
    if step.board_is_right:
        return HELD
    unchanged = plan.board(step.before) in seen.boards
    anew = bool(seen.boards) and all(map(step.is_of_another_game, seen.boards))
    wrong = seen.boards and not unchanged and step.setting.computer is None  # and so its game isn't over
    if (unchanged and over and seen.said.claim in RESULTS) or (_took_another_move(step) and not wrong):
        return None  # the last board may be a move behind, and playing on is for another check
    if (anew and (over or seen.said.claim in RESULTS)) or (over and _shows_only_the_win(step)):
        return None
    same_player = seen.said.turn == {step.before.turn} != {step.after.turn} and not step.must_pass
    stuck = not seen.boards and seen.ending is None and seen.said.claim not in RESULTS
    asks_again = seen.said.asks and (same_player or seen.said.as_if_refused)
    if unchanged or (stuck and (seen.said.refuses or asks_again)):
        return Fault("The last move is legal, but your program didn't take it.")
    if seen.boards and (other := _landed_as(step)) is not None:
        typed, landed = map(step.setting.named, (step.move, other))
        return Fault(f"The last move is {typed}, but your program's board shows it as {landed}.")
    if seen.boards:
        return Fault(
            "After the last move the board should be as drawn here, but your program's is different."
        )
    return None


def _shows_only_the_win(step: Step) -> bool:
    """Whether the last board has the winning line, and has other marks wiped off."""
    plan, after = step.setting.plan, step.after
    if not (step.seen.boards and plan.line and after.winning_cells()) or step.goes_on:
        return False
    board, last = plan.board(after), step.seen.boards[-1]
    kept = sum(last[row * after.grid.columns + column] != EMPTY for row, column in after.winning_cells())
    return kept >= plan.line and all(drawn in (mark, EMPTY) for drawn, mark in zip(last, board, strict=True))


def _landed_as(step: Step) -> Any:
    """The other move that gives the board which it showed."""
    board, before = step.setting.plan.board, step.before
    return next((move for move in before.legal_moves() if board(before.play(move)) in step.seen.boards), None)


def called_early(step: Step) -> bool:
    """Whether it stopped with the result that every way of playing on would give, which is fair."""
    said = step.seen.said
    if said.claim not in (Claim.WIN, Claim.TIE) or step.after.game_over() or step.goes_on:
        return False
    winners = forced_winners(step.after)
    return winners == {said.winner} or (not said.sure and winners in ({0}, {1}))


@check(NOT_EARLY, Step, needs=PLAY)
def never_ends_early(step: Step) -> Outcome:
    """The game never ends before it is over."""
    if step.move is None:
        return None
    if step.after.game_over() or called_early(step):
        return HELD
    said = step.seen.said
    unseen = map(step.faced.play, step.faced.legal_moves()) if step.faced and step.reply is None else ()
    if any(end.game_over() or forced_winners(end, depth=1) in ({0}, {1}) for end in unseen):
        return None  # the computer may have settled it, with a move that we didn't see
    plainly = said.final or (said.sure and said.offers_again and not said.asks)
    if said.claim in RESULTS and plainly and not (step.goes_on and (step.must_pass or step.faced)):
        return Fault("The game isn't over yet, but your program announced a result.")
    if step.seen.by_call and step.crashed:
        return Fault(f"We asked whether the game is over, but your program {how_it_ended(step.seen)}.")
    if step.seen.ending is not None or said.closes:
        return Fault("The game isn't over yet, but your program ended it.")
    if not said.asks and not step.must_pass and (said.offers_again or said.claim in RESULTS):
        return Fault("The game isn't over yet, but your program seems to have ended it.", sure=False)
    return HELD if step.board_is_right else None


def _took_another_move(step: Step) -> bool:
    """Ours, or the computer's."""
    if not step.after.game_over():
        return False
    plan = step.setting.plan
    # A search may print the boards that it looks at, so only the last counts.
    boards = (step.late.boards if step.late else ()) + (
        () if step.setting.computer is None else step.seen.boards[-1:]
    )
    return any(plan.went_on(plan.board(step.after), board) for board in boards)


def _ends_the_game(step: Step) -> Outcome:
    claim = step.seen.said.claim
    if claim not in RESULTS and (step.hung or (step.crashed and step.seen.by_call)):
        return Fault(f"{step.ending}, but your program {how_it_ended(step.seen)}.", unless=(ACCEPTS,))
    if claim is Claim.NOTHING and step.goes_on:
        did = "didn't end the game" if step.seen.by_call else "asked for another move"
        did = "didn't show that the game is over" if step.seen.in_window else did
        return Fault(f"{step.ending}, but your program {did}.")
    # The computer may have played on to a win of its own.
    later = (
        step.setting.computer is not None
        and step.seen.said.winner == step.setting.computer != step.after.winner
    )
    if (claim not in RESULTS or later) and _took_another_move(step):
        return Fault(f"{step.ending}, but your program took another move.", late=step.late is not None)
    if claim not in RESULTS and _asks_for_ever(step):
        return Fault(f"{step.ending}, but your program went on asking for moves.", late=True)
    return HELD


def _asks_for_ever(step: Step) -> bool:
    """Where the board has no room for another move. A new game may begin unasked."""
    late, plan = step.late, step.setting.plan
    if late is None or not step.goes_on or plan.late(step.after).shows:
        return False
    same_game = set(late.boards) <= {plan.board(step.after)}
    return (
        same_game
        and late.ending is None
        and late.said.asks
        and bool(late.boards or late.said.claim not in RESULTS)
    )


@check("gameover.win", Step, needs=PLAY)
def win_ends_the_game(step: Step) -> Outcome:
    """Every win ends the game as a win."""
    if step.after.winner is None:
        return HELD if step.seen.said.claim is Claim.WIN and called_early(step) else None
    if step.seen.said.claim in (Claim.TIE, Claim.BOTH):
        also = " also" if step.seen.said.claim is Claim.BOTH else ""
        return Fault(f"{step.ending}, but your program{also} called it a tie.")
    return _ends_the_game(step)


@check("gameover.tie", Step, needs=("gameover.win", *PLAY))
def tie_ends_the_game(step: Step) -> Outcome:
    """Every tie ends the game as a tie."""
    said = step.seen.said
    if said.claim is Claim.TIE and called_early(step):
        return HELD
    if not step.after.game_over() or step.after.winner is not None:
        return None
    if said.claim in (Claim.WIN, Claim.BOTH):
        sure = said.sure or said.final
        told = "but your program named" if sure else "and we can't tell whether your program names"
        return Fault(f"{step.ending}, {told} a winner.", unless=(NOT_EARLY,), sure=sure)
    return _ends_the_game(step)


@check("messages.result", Step, needs=ENDINGS)
def end_is_announced(step: Step) -> Outcome:
    """The end of the game is announced."""
    if not step.after.game_over():
        return HELD if called_early(step) else None
    said, require = step.seen.said, step.setting.require
    if step.crashed and not step.hung:
        when = "before saying so" if said.claim is Claim.NOTHING else "as it said so"
        return Fault(f"{step.ending}, but your program crashed {when}.", derails=False, unless=(ACCEPTS,))
    if said.claim is Claim.NOTHING:
        silent = "but your program said nothing that it doesn't say in mid-game"
        silent = "but your program didn't say so" if said.unusual else silent
        told = silent if said.sure else "and we can't tell whether your program says so"
        return Fault(f"{step.ending}, {told}.", derails=False, sure=said.sure)
    if step.after.winner is None:
        return exact_words(require.tie, step.setting, step.seen)
    named = step.after.winner if said.winner is None else said.winner
    return exact_words(require.win, step.setting, step.seen, named)


@check("gameover.winner", Step, needs=("messages.result", *ENDINGS))
def right_player_is_named(step: Step) -> Outcome:
    """The right player is named as the winner."""
    said, winner = step.seen.said, step.after.winner
    if not step.after.game_over():
        return HELD if said.claim is Claim.WIN and said.sure and called_early(step) else None
    if step.seen.boards and step.still_before:
        return None  # it didn't take the move
    if said.claim is Claim.BARE and said.you_won and winner == step.before.turn:
        return HELD
    if said.claim is Claim.BARE and not step.crashed:
        missing = "that it is a tie" if winner is None else "who won"
        told = "but your program didn't say" if said.sure else "and we can't tell whether your program says"
        return Fault(f"{step.ending}, {told} {missing}.", derails=False, sure=said.sure)
    if said.claim is not Claim.WIN:
        return None
    if said.winner != winner:
        named = (
            "but your program named the other player"
            if said.sure
            else "and we can't tell whom your program names"
        )
        return Fault(
            f"{step.ending}, {named}.",
            derails=False,
            sure=said.sure,
            unless=("gameover.win",) if _took_another_move(step) and not step.late else (),
        )
    return HELD


@check("gameover.stops", Step, needs=ENDINGS)
def no_move_after_the_end(step: Step) -> Outcome:
    """No move is taken after the end."""
    if not step.after.game_over():
        return HELD if called_early(step) else None
    late, told = step.late, f"{step.ending}. Your program said so, but"
    told = (
        told
        if step.seen.said.claim in RESULTS and not step.seen.by_call
        else f"{step.ending}, but your program"
    )
    if step.hung:
        return Fault(f"{told} then had to be stopped.")
    if _took_another_move(step):
        return Fault(f"{told} then took another move.", late=late is not None)
    if late is None or not step.goes_on:
        return HELD
    if late.ending is not None and late.ending.cause is not Cause.EXIT:
        return Fault(f"{told} asked for another move, and then {how_it_ended(late)}.", late=True)
    if _asks_for_ever(step):
        return Fault(f"{told} went on asking for moves.", late=True)
    return HELD


@check("messages.turn", Step, needs=PLAY)
def turn_is_announced(step: Step) -> Outcome:
    """Each new turn says whose it is."""
    said, player = step.seen.said, step.after.turn
    if step.after.game_over() or step.seen.ending is not None or step.must_pass or called_early(step):
        return None
    if step.after.turn == step.setting.computer:
        return None
    if step.setting.require.turn:
        return exact_words(step.setting.require.turn, step.setting, step.seen, player)
    if step.setting.computer is not None:  # any prompt is for the one person who plays
        silent = "It is the person's turn, but your program printed no prompt."
        return HELD if said.speaks else Fault(silent, derails=False)
    mentioned = player in said.named if step.move is None else (said.named, said.turn) == ({player}, set())
    if not said.turn_unclear and (player in said.turn or mentioned):
        return HELD
    turn = f"It is {step.setting.players(step.seen.printed)[player]}'s turn"
    if said.turn_unclear:
        return Fault(f"{turn}, and we can't tell whether your program says so.", derails=False, sure=False)
    told = "named the other player" if said.turn else "didn't say so"
    # Where no move is taken, we have seen no turns that could show how it names them.
    return Fault(f"{turn}, but your program {told}.", derails=False, unless=(ACCEPTS,) * (step.move is None))


@check("messages.turn", Attempt)
def refusal_names_the_same_player(attempt: Attempt) -> Outcome:
    player = attempt.state.turn
    if not (attempt.then and attempt.then.board_is_right) or attempt.spoils:
        return None
    if attempt.seen.said.calls != {1 - player}:
        return None
    unless = (KEEPS_TURN, ATTEMPTS[attempt.action.kind])
    turn = f"It is still {attempt.setting.sides[player]}'s turn"
    return Fault(f"{turn}, but your program named the other player.", derails=False, unless=unless)


@check(REFUSAL, Step)
def taken_move_is_not_called_refused(step: Step) -> Outcome:
    if step.move is not None and step.seen.said.refuses and step.board_is_right and not step.must_pass:
        return Fault("Your program took the last move, but said that it was refused.", derails=False)
    return None


@check(RESTART, Restart, needs=("gameover.stops", "messages.result", *ENDINGS))
def new_game_is_clean(restart: Restart) -> Outcome:
    """A new game starts clean."""
    plan, seen = restart.step.setting.plan, restart.step.seen
    if not restart.wanted:
        did = "began one" if plan.board(plan.start) in seen.boards else "asked for a move"
        plays = seen.ending is None and seen.said.asks and seen.said.turn
        return Fault(f"The players said no to another game, but your program {did}.") if plays else None
    if seen.ending is not None:
        return Fault(f"A new game should begin here, but your program {how_it_ended(seen)}.")
    if seen.boards and not restart.step.board_is_right:
        return Fault("A new game should begin with the board as drawn here, but your program's is different.")
    return None  # it holds once the new game has been played to its end
