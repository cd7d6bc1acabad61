"""The ways in which we play against a program's own player, so that each ending has its chance to come up."""

from enum import StrEnum, auto
from functools import lru_cache
from typing import Any

from ...agents import load_agent, solve
from ..actions.moves import Position
from .plan import Plan

_OUR_PLAYER = "alphabeta:depth=3"


class Style(StrEnum):
    CARELESS = auto()  # it lets the other player win
    EARNEST = auto()
    STUBBORN = auto()  # it fills a column, and keeps either player from winning
    RANDOM = auto()


def choose(plan: Plan, state: Position, style: Style, number: int) -> Any:
    """Our move in game `number` of this style. It depends on nothing else, so a game can be played again."""
    rng, us = plan.rng(f"{style} {number} {plan.board(state)}"), state.turn
    moves = rng.shuffled(state.legal_moves())
    match style:
        case Style.STUBBORN:
            return min(
                moves, key=lambda move: (abs(_outlook(state.play(move), us)), _row_filled(state, move))
            )
        case Style.CARELESS:
            return min(moves, key=lambda move: _outlook(state.play(move), us))
        case Style.EARNEST if plan.small:
            return next(move for move in moves if move in solved(state)[1])
        case Style.EARNEST if number == 0 or state != plan.start:
            return load_agent(_OUR_PLAYER, state).choose(state, rng)
    return moves[0]


def _outlook(state: Position, player: int) -> int:
    if state.game_over():
        return 1 if state.winner == player else -1
    return -any(state.play(move).winner == 1 - player for move in state.legal_moves())


def _row_filled(state: Position, move: Any) -> int:
    """The first row, from the top, that the move changes."""
    rows = zip(state.grid.to_rows(), state.play(move).grid.to_rows(), strict=False)
    return next((number for number, (old, new) in enumerate(rows) if old != new), 0)


@lru_cache(maxsize=8192)
def solved(state: Position) -> tuple[int, tuple[Any, ...]]:
    """The value of a small game for the player to move, and the moves that keep it."""
    solution = solve(state)
    return solution.value or 0, tuple(solution.best_moves)
