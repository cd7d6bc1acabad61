"""Hypothesis strategies for your own tests: games, positions, and Snakes and Ladders boards."""

from dataclasses import replace
from typing import Any

from hypothesis import assume
from hypothesis import strategies as st

from ..engine import State, new_game
from ..engine.snakes_board import Board
from ..engine.snakes_rules import broken_rules

__all__ = ["boards", "games", "positions"]

_MOST_MOVES = 500  # some games needn't end


def games(
    game: str | State, *, over: bool | None = None, **options: Any
) -> st.SearchStrategy[tuple[Any, ...]]:
    """Legal moves in order, from a game's start or from a state. They shrink to fewer and earlier moves.

    `over` asks for games that have ended, or that haven't. `options` are those of `new_game`.
    """
    return _played(_start(game, options), over).map(lambda played: played[0])


def positions(game: str | State, *, over: bool | None = None, **options: Any) -> st.SearchStrategy[Any]:
    """The states that `games` reach."""
    return _played(_start(game, options), over).map(lambda played: played[1])


@st.composite
def boards(draw: st.DrawFn, *, legal: bool = True, max_side: int = 10) -> Board:
    """Snakes and Ladders boards that keep every placement rule, or that break at least one."""
    sides = st.integers(2, max_side)
    board = Board(draw(sides), draw(sides))
    squares = st.integers(1, board.last)
    for start, end in draw(st.lists(st.tuples(squares, squares), min_size=0 if legal else 1, max_size=12)):
        if start > end:
            grown = replace(board, snakes=(*board.snakes, (start, end)))
        else:
            grown = replace(board, ladders=(*board.ladders, (start, end)))
        if not (legal and broken_rules(grown)):
            board = grown
    assume(legal or broken_rules(board))
    return board


def _start(game: str | State, options: dict[str, Any]) -> State:
    if isinstance(game, str):
        return new_game(game, **options)
    if options:
        raise TypeError("A state has its options already. Give either a state, or a name with options.")
    return game


@st.composite
def _played(draw: st.DrawFn, start: State, over: bool | None) -> tuple[tuple[Any, ...], State]:
    moves, states = [], [start]
    while len(moves) < _MOST_MOVES and (legal := states[-1].legal_moves()):
        moves.append(draw(st.sampled_from(legal)))
        states.append(states[-1].play(moves[-1]))
    # The game is played out first, so that late positions are as likely as early ones.
    ended = states[-1].game_over()
    assume(ended if over else over is None or moves)
    length = len(moves) if over else draw(st.integers(0, len(moves) - (ended and over is False)))
    return tuple(moves[:length]), states[length]
