"""Works out how many in a row win, on a board of the program's own size."""

from collections.abc import Callable
from itertools import islice

from ...actions.moves import script_of
from ...games import Plan
from ...games.own_rules import own_line
from ...games.plan import Game
from ...speech.words import tells_a_result
from .board import Board
from .desk import Desk
from .following import Glance
from .meaning import sample_scripts
from .running import Runner, Ways

_LENGTHS = 4, 5, 3  # that are tried against the computer
_GAMES, _AGREEING = 3, 2


def own_line_of(desk: Desk, board: Board, plan_with: Callable[[int], Plan]) -> int | None:
    """None if its games against the computer don't show it."""
    longest = max(board.layout.rows, board.layout.columns)

    def runner(plan: Plan) -> Runner:
        return Runner(desk, board.under(plan), Ways(), board.layout.shots)

    def is_over(plan: Plan, game: Game) -> bool:
        return _is_over(runner(plan).last(script_of(plan.start, game)))

    if board.computer is None:
        return own_line(plan_with, longest, is_over) or longest
    return next((n for n in _LENGTHS if n <= longest and _ends_with_ours(runner(plan_with(n)))), None)


def _is_over(glance: Glance | None) -> bool:
    return not glance or bool(glance.ending) or glance.wiped or tells_a_result("\n".join(glance.news))


def _ends_with_ours(runner: Runner) -> bool:
    """Whether its games end at the very move that wins by our rules, and never before."""
    agreeing = 0
    for script in islice(sample_scripts(runner), _GAMES):
        if (glance := runner.last(script)) and (state := glance.place.state) and _is_over(glance):
            if not state.game_over():
                return False
            agreeing += state.winner is not None
    return agreeing >= _AGREEING
