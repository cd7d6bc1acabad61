"""Connect-4. A move is a column from 0 to 6.

A set of discs is an integer with seven bits a column, bottom first. The seventh stays empty, so that no line
wraps from one column into the next.
"""

from dataclasses import dataclass
from functools import cache
from itertools import chain

from .bits import cells_of, indexes
from .errors import UnreadableMove
from .grid import Grid, Palette
from .state import Axis, TwoPlayerState

ROWS, COLUMNS = 6, 7
COLUMN = tuple(0b111111 << 7 * column for column in range(COLUMNS))
BOARD = sum(COLUMN)
BOTTOM = sum(1 << 7 * column for column in range(COLUMNS))
TOP = BOTTOM << ROWS - 1
STEPS = (1, 7, 6, 8)  # to the next cell of a line: up, right, and the two diagonals

_PALETTE = Palette("red", "yellow")
_NUMBERS = {str(column + 1): column for column in range(COLUMNS)}


def landings(taken: int) -> int:
    """The cell in which a disc would land, for each column that has room."""
    return (taken + BOTTOM) & BOARD


@cache
def open_columns(top_row: int) -> tuple[int, ...]:
    return tuple(column for column in range(COLUMNS) if not top_row & COLUMN[column])


def four_in_line(discs: int) -> int:
    """The cells of four in a line among these discs, or 0."""
    for step in STEPS:
        pairs = discs & discs >> step
        if firsts := pairs & pairs >> 2 * step:
            return firsts | firsts << step | firsts << 2 * step | firsts << 3 * step
    return 0


@dataclass(frozen=True, slots=True)
class Connect4(TwoPlayerState):
    """Take turns to drop a disc into a column. Four in a line wins; a full board with no line is a tie."""

    name = "connect4"
    sides = ("Red", "Yellow")
    move_pattern = r"\d|\D+"

    mine: int = 0  # the discs of the player to move
    taken: int = 0
    turn: int = 0
    winner: int | None = None

    def legal_moves(self) -> tuple[int, ...]:
        return open_columns(self.taken & TOP) if self.winner is None else ()

    def game_over(self) -> bool:
        return self.winner is not None or self.taken == BOARD

    def play(self, move: int) -> "Connect4":
        if type(move) is not int or move not in self.legal_moves():
            self.refuse(move)
        disc = landings(self.taken) & COLUMN[move]
        winner = self.turn if four_in_line(self.mine | disc) else None
        return Connect4(self.mine ^ self.taken, self.taken | disc, 1 - self.turn, winner)

    def why_not(self, move: int) -> str:
        if type(move) is int and 0 <= move < COLUMNS:
            return f"column {move + 1} is full"
        return "that move is off the board: the columns are 1 to 7"

    @property
    def grid(self) -> Grid:
        red = self.mine ^ self.taken if self.turn else self.mine
        yellow = red ^ self.taken
        columns = [cells_of(red >> low & 63, yellow >> low & 63, ROWS)[::-1] for low in range(0, 49, 7)]
        return Grid(ROWS, COLUMNS, tuple(chain.from_iterable(zip(*columns, strict=True))), _PALETTE)

    @property
    def axes(self) -> tuple[Axis, ...]:
        return (Axis("column", COLUMNS),)

    def parts(self, move: int) -> tuple[int, ...]:
        return (move,)

    def move_at(self, parts: tuple[int, ...]) -> int:
        return parts[0]

    def winning_cells(self) -> tuple[tuple[int, int], ...]:
        line = four_in_line(self.mine ^ self.taken)
        return tuple(sorted((ROWS - 1 - bit % 7, bit // 7) for bit in indexes(line)))

    def parse_move(self, text: str) -> int:
        if text.strip() not in _NUMBERS:
            raise UnreadableMove("a move is a column from 1 to 7")
        return _NUMBERS[text.strip()]

    def format_move(self, move: int) -> str:
        return str(move + 1)
