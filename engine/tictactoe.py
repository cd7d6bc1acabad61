"""Tic-tac-toe on any board. A move is a cell's index in reading order, from 0."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Self

from .errors import UnreadableMove
from .grid import Cell, Grid
from .lines import Layout, LineGame, layout_of, number_pattern, read_number
from .state import Axis

_USUAL = layout_of(3, 3, 3)
_KNOWN: dict[tuple[Any, ...], Any] = {}  # the usual board has only 5,478 positions


@dataclass(frozen=True, slots=True)
class TicTacToe(LineGame):
    """Take turns to mark a free cell. Three in a line wins, and a full board with no line is a tie."""

    name = "tictactoe"

    crosses: int = 0
    noughts: int = 0
    turn: int = 0
    winner: int | None = None
    moves: tuple[int, ...] = field(default=tuple(range(9)), compare=False)
    layout: Layout = field(default=_USUAL, hash=False)

    def __hash__(self) -> int:
        return self.crosses * 8191 + self.noughts  # quicker than a tuple's, which a sweep feels

    @classmethod
    def new(cls, rows: int = 3, columns: int = 3, line: int = 3) -> Self:
        layout = cls._checked_layout(rows, columns, line)
        return cls(0, 0, cls.first_player, None, tuple(range(rows * columns)), layout)

    def _holding(self, grid: Grid, pieces: list[int], turn: int, has_line: bool) -> Self:
        moves = () if has_line else grid.find(Cell.OFF)
        state = replace(self, crosses=pieces[0], noughts=pieces[1], turn=turn, moves=moves)
        return state if moves else replace(state, winner=state.who_wins())

    @property
    def bitboards(self) -> tuple[int, int]:
        return self.noughts if self.turn else self.crosses, self.crosses | self.noughts

    def legal_moves(self) -> tuple[int, ...]:
        return self.moves

    def game_over(self) -> bool:
        return not self.moves

    def play(self, move: int) -> Self:
        if type(move) is not int or move not in self.moves:
            move = self._legal(move)
        layout = self.layout
        if self.turn == 0:
            key = type(self), (marks := self.crosses | layout.cell[move]), self.noughts, 1
        else:
            key = type(self), self.crosses, (marks := self.noughts | layout.cell[move]), 0
        if layout is _USUAL and (known := _KNOWN.get(key)):
            return known
        (game, crosses, noughts, turn), moves = key, list(self.moves)
        moves.remove(move)
        if moves and not (layout.has_line(marks) and self._has_line(marks)):
            after = game(crosses, noughts, turn, None, tuple(moves), layout)
        else:
            after = game(crosses, noughts, turn, None, (), layout)
            object.__setattr__(after, "winner", after.who_wins())
        if layout is _USUAL:
            _KNOWN[key] = after
        return after

    @property
    def grid(self) -> Grid:
        return _grid(self.layout, self.crosses, self.noughts)

    @property
    def axes(self) -> tuple[Axis, ...]:
        return Axis("row", self.layout.rows), Axis("column", self.layout.columns)

    @property
    def move_pattern(self) -> str:  # pyright: ignore[reportIncompatibleVariableOverride]
        return number_pattern(len(self.layout.cell))

    def parse_move(self, text: str) -> int:
        if (cell := read_number(text, len(self.layout.cell))) is None:
            raise UnreadableMove(f"a move is a cell from 1 to {len(self.layout.cell)}")
        return cell

    def format_move(self, move: int) -> str:
        return str(move + 1)


@lru_cache(maxsize=6_000)
def _grid(layout: Layout, crosses: int, noughts: int) -> Grid:
    return Grid(layout.rows, layout.columns, layout.cells(crosses, noughts))
