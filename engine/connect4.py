"""Connect-4 on any board. A move is a column, from 0."""

from dataclasses import dataclass, field, replace
from typing import Self

from .errors import BoardmarkError, UnreadableMove
from .grid import Grid, Palette
from .lines import EVERY_DIRECTION, Layout, LineGame, layout_of, number_pattern, read_number
from .state import Axis

ROWS, COLUMNS = 6, 7

_PALETTE = Palette("red", "yellow")


# Private fields behind properties keep it immutable, and are four times as quick to set as frozen ones.
@dataclass(slots=True, unsafe_hash=True)
class Connect4(LineGame):
    """Take turns to drop a disc into a column. Four in a line wins; a full board with no line is a tie."""

    name = "connect4"
    sides = ("Red", "Yellow")

    _mine: int = 0
    _taken: int = 0
    _turn: int = 0
    _winner: int | None = None
    _moves: tuple[int, ...] = field(default=tuple(range(COLUMNS)), compare=False)
    _layout: Layout = field(default=layout_of(ROWS, COLUMNS, 4), hash=False)

    @classmethod
    def new(cls, rows: int = ROWS, columns: int = COLUMNS, line: int = 4) -> Self:
        layout = cls._checked_layout(rows, columns, line)
        return cls(0, 0, cls.first_player, None, tuple(range(columns)), layout)

    def _holding(self, grid: Grid, pieces: list[int], turn: int, has_line: bool) -> Self:
        taken, layout = sum(pieces), self._layout
        for number, column in enumerate(layout.column):
            if taken + layout.bottom & taken & column:
                raise BoardmarkError(
                    f"{self.name}: a disc floats in column {number}. Give the top row first."
                )
        free = () if has_line else tuple(at for at in range(grid.columns) if not taken & layout.cell[at])
        state = replace(self, _mine=pieces[turn], _taken=taken, _turn=turn, _moves=free)
        return state if free else replace(state, _winner=state.who_wins())

    @property
    def bitboards(self) -> tuple[int, int]:
        return self._mine, self._taken

    @property
    def layout(self) -> Layout:  # pyright: ignore[reportIncompatibleVariableOverride]
        return self._layout

    @property
    def turn(self) -> int:  # pyright: ignore[reportIncompatibleVariableOverride]
        return self._turn

    @property
    def winner(self) -> int | None:  # pyright: ignore[reportIncompatibleVariableOverride]
        return self._winner

    def legal_moves(self) -> tuple[int, ...]:
        return self._moves

    def game_over(self) -> bool:
        return not self._moves

    def play(self, move: int) -> Self:
        mine, taken, moves, layout = self._mine, self._taken, self._moves, self._layout
        if type(move) is not int or move not in moves:
            move = self._legal(move)
        disc = taken + layout.bottom & layout.column[move]
        if layout.has_line(mine | disc) and (
            self.directions is EVERY_DIRECTION or self._has_line(mine | disc)
        ):
            moves = ()
        elif disc & layout.top:
            at = moves.index(move)
            moves = moves[:at] + moves[at + 1 :]
        after = type(self)(mine ^ taken, taken | disc, 1 - self._turn, None, moves, layout)
        if not moves:
            after._winner = after.who_wins()
        return after

    def why_not(self, move: int) -> str:
        if type(move) is int and 0 <= move < self.columns:
            return f"column {move + 1} is full"
        return f"that move is off the board: in Python the columns are 0 to {self.columns - 1}"

    @property
    def grid(self) -> Grid:
        red, layout = self._mine ^ self._taken if self._turn else self._mine, self._layout
        return Grid(layout.rows, layout.columns, layout.cells(red, red ^ self._taken), _PALETTE)

    @property
    def axes(self) -> tuple[Axis, ...]:
        return (Axis("column", self._layout.columns),)

    def parts(self, move: int) -> tuple[int, ...]:
        return (move,)

    def move_at(self, parts: tuple[int, ...]) -> int:
        return parts[0]

    @property
    def move_pattern(self) -> str:  # pyright: ignore[reportIncompatibleVariableOverride]
        return number_pattern(self._layout.columns)

    def parse_move(self, text: str) -> int:
        if (column := read_number(text, self._layout.columns)) is None:
            raise UnreadableMove(f"a move is a column from 1 to {self.columns}")
        return column

    def format_move(self, move: int) -> str:
        return str(move + 1)
