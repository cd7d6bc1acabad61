"""Tic-tac-toe's scripts: every line for each player, ties, and wins on the last cell."""

from functools import cached_property
from typing import Any

from ..referee.script import Position
from .plan import EMPTY, Game, Plan


def _line(state: Position) -> str:
    return ", ".join(str(3 * row + column + 1) for row, column in sorted(state.winning_cells()))


class TicTacToePlan(Plan):
    small = True

    @cached_property
    def games(self) -> list[Game]:
        return self.covering(self._features, tries=1500)

    def _features(self, before: Position, after: Position) -> list[Any]:
        if not after.game_over():
            return []
        if len(before.legal_moves()) == 1:
            return [
                ("last cell", after.winner, before.legal_moves()[0] if after.winner is None else _line(after))
            ]
        return [(after.winner, _line(after))]

    def off_board_notation(self, parts: tuple[int, ...]) -> str:
        return str(min(parts) + 1 if min(parts) < 0 else max(parts) + 7)

    def ending(self, state: Position, sides: tuple[str, str]) -> str:
        if state.winner is None:
            return "The board is full and nobody has three in a row"
        return f"{sides[state.winner]} has three in a row"

    def facets(self, before: Position, move: Any, after: Position) -> dict[str, str]:
        if after.winner is None:
            return super().facets(before, move, after)
        full = EMPTY not in self.board(after)
        found = {"moment": "the win comes on the last free cell" if full else "the win leaves cells free"}
        # A move that makes two lines says nothing about either.
        board, mark = self.board(after), "XO"[after.winner]
        lines = [line for line in _LINES if all(board[cell] == mark for cell in line)]
        return found | ({"line": f"the line is {_LINES[lines[0]]}"} if len(lines) == 1 else {})


_LINES = {
    (0, 1, 2): "the top row",
    (3, 4, 5): "the middle row",
    (6, 7, 8): "the bottom row",
    (0, 3, 6): "the left column",
    (1, 4, 7): "the middle column",
    (2, 5, 8): "the right column",
    (0, 4, 8): "the diagonal from the top left",
    (2, 4, 6): "the diagonal from the top right",
}

PLAN = TicTacToePlan
