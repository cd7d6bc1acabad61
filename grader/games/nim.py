"""Nim's scripts: emptying the rows in every order, and takes of too many or none."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice, permutations
from math import prod
from typing import Any, cast

from ...engine.nim import Nim, Take, most_to_take
from ..actions.moves import Action, Kind, Position
from .plan import Board, Game, Plan

_MOST_POSITIONS = 600  # heaps with more than this get seeded games


def _rows(state: Position) -> tuple[int, ...]:
    return cast(Nim, state).rows


class NimPlan(Plan, game=Nim):
    def __init__(self, start: Position, seed: int) -> None:
        super().__init__(start, seed)
        self.limit = cast(Nim, start).max_take
        if self.limit:  # only late in a game can a take be within the limit, and still too many
            self.early_moves = max(self.early_moves, max(_rows(start)) + 1)

    @cached_property
    def small(self) -> bool:
        return prod(size + 1 for size in _rows(self.start)) <= _MOST_POSITIONS

    def _board(self, state: Position) -> Board:
        return _rows(state)

    def _parts(self, row: int, count: int) -> tuple[int, ...]:
        return self.start.parts(Take(row, count))

    @cached_property
    def games(self) -> list[Game]:
        rows, games = _rows(self.start), []
        for order in islice(permutations(row for row, size in enumerate(rows) if size), 24):
            games.append(quickest := [take for row in order for take in self._emptying(row)])
            if splits := [n for n, take in enumerate(quickest) if take.count > 1]:
                # One move more, so that the other player takes the last pebble.
                row, count = quickest[at := splits[-1]]
                games.append([*quickest[:at], Take(row, count - 1), Take(row, 1), *quickest[at + 1 :]])
        return [*games, [Take(row, 1) for row, size in enumerate(rows) for _ in range(size)]]

    def _emptying(self, row: int) -> Iterator[Take]:
        left = _rows(self.start)[row]
        while left:
            yield Take(row, count := most_to_take(left, self.limit))
            left -= count

    def illegal(self, state: Position, then: Action) -> list[Action]:
        rows, (row, taken) = _rows(state), state.move_at(then.parts)
        legal, left, last = set(state.legal_moves()), rows[row], len(then.parts) - 1
        barred = [count for count in range(1, left + 1) if (row, count) not in legal]
        # Only a take that the limit allows shows whether the program looks at what is left.
        allowed = isinstance(self.limit, int) and left < self.limit
        counts = {
            "a take over the limit" if self.limit else "a take against the rules": barred[:1],
            "a take of more than are left" if allowed else "a take of more than its row holds": [left + 1],
            "a take of none": [0],
            "a negative take": [-1],
        }
        empty = (r for r, size in enumerate(rows) if not size)
        return [
            *(
                Action(Kind.ILLEGAL, self._parts(row, count), last, why=why, shows=count > 0)
                for why, some in counts.items()
                for count in some
            ),
            *(Action(Kind.ILLEGAL, (r, taken), 0, why="a take from an empty row") for r in empty),
        ]

    def off_board(self, then: Action) -> list[Action]:
        # One pebble is there to take in whichever row a wrong number wraps round to. One pile has no rows.
        rows = (action for action in super().off_board(then) if action.axis == 0 and action.parts[1:])
        return [action._replace(parts=(action.parts[0], 1)) for action in rows]

    def may_forbid(self, state: Position, move: Any) -> bool:
        # Where the last pebble loses, nobody would take it while there is another move.
        return cast(Nim, state).misere and len(state.legal_moves()) > 1 and state.play(move).game_over()

    def late(self, state: Position) -> Action:
        return Action(Kind.LATE, self._parts(0, 1))

    def went_on(self, before: Board, seen: Board) -> bool:
        return any(isinstance(size, int) and size < 0 for size in seen)

    def is_refilled(self, state: Position, board: Board) -> bool:
        return sum(map(int, board)) > sum(_rows(state))

    def mistakes(self, before: Position, after: Position, boards: Sequence[Board]) -> bool:
        # One new picture may be of the reply, but of two the first is of the move.
        return len(set(boards) - {self.board(before)}) != 1

    def off_board_notation(self, parts: tuple[int, ...]) -> str:
        return self.start.format_move(self.start.move_at(parts))

    def notation(self, action: Action) -> str:
        return (
            self.off_board_notation(action.parts) if action.kind is Kind.ILLEGAL else super().notation(action)
        )

    def ending(self, state: Position, sides: tuple[str, str]) -> str:
        winner = state.winner or 0
        if cast(Nim, state).misere:
            return f"{sides[1 - winner]} has taken the last pebble, so {sides[winner]} wins"
        return f"{sides[winner]} has taken the last pebble and wins"

    def facets(self, before: Position, move: Any, after: Position) -> dict[str, str]:
        (row, count), heap = move, "row" if len(_rows(before)) > 1 else "pile"
        return {
            "row": f"the pebbles come from row {row + 1}",
            "all": f"the move leaves some in its {heap}"
            if _rows(after)[row]
            else f"the move empties a {heap}",
            "count": f"the move takes {count}",
        }
