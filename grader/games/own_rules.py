"""Works out the line or the limit that a program plays by, from what it does with a few games."""

from collections.abc import Callable

from ...engine.nim import HALF, MAX_PEBBLES, Limit, Take, most_to_take
from ..actions.moves import Board
from .placing import DIRECTIONS
from .plan import Game, Plan

__all__ = ["HALF", "MAX_PEBBLES", "Limit", "own_limits", "own_line"]

Test = Callable[[Plan, Game], bool]  # plays a game into the program, and says something of its last move


def own_line(plan_with: Callable[[int], Plan], longest: int, is_over: Test) -> int | None:
    """The shortest line that ends its game in two directions, or failing that in one. None if none does."""
    weaker = None
    for length in range(min(3, longest), longest + 1):
        plan = plan_with(length)
        placer, rng = plan.placer, plan.rng("own line")
        lines = (line for direction in DIRECTIONS for line in placer.lines(length, [direction])[:1])
        games = filter(None, (placer.holding(line, plan.start.turn, rng, wins=True) for line in lines))
        ended = sum(is_over(plan, game) and not is_over(plan, game[:-1]) for game in games)
        if ended > 1:
            return length
        weaker = weaker or (length if ended else None)
    return weaker


def own_limits(
    plan: Plan, wanted: Limit, is_taken: Test, heaps_after: Callable[[Game], Board | None] | None = None
) -> list[Limit]:
    """The limits on a take that fit what it does, the wanted one first. `plan` has no limit.

    It is tried on the largest heap, at a few sizes. Against the computer, `heaps_after` tells what our moves leave.
    """
    heaps = plan.board(plan.start)
    assert isinstance(heaps, tuple)
    size, row = max(heaps), heaps.index(max(heaps))
    fitting: list[Limit] = list(dict.fromkeys([wanted, None, *range(1, size), HALF]))
    for gone in (0, 1, 2) if heaps_after else sorted({0, 1, 2, size // 2}):
        left, before = size - gone, [Take(row, 1)] * gone
        if heaps_after:
            left = int(now[row]) if (now := heaps_after(before)) else 0
        top = left - (len(heaps) == 1)  # the last board of a game may not be shown
        if top < 2 or not fitting:
            break
        most = next((n for n in range(top, 1, -1) if is_taken(plan, [*before, Take(row, n)])), 1)
        fitting = [limit for limit in fitting if min(most_to_take(left, limit), top) == most]
        if fitting == [wanted] == [None]:
            break
    return fitting
