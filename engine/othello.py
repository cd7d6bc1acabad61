"""Othello on any even size. A move is a cell's index in reading order, and a pass is the number of cells."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from inspect import signature
from math import isqrt
from typing import Any, ClassVar, Self

from .bits import cells_of, indexes
from .errors import BoardmarkError
from .grid import Cell, Grid, Palette
from .options import call_with_options, require_between
from .rows import Rows, read_rows, read_turn
from .state import MAX_SIDE, Axis, TwoPlayerState

_PALETTE = Palette("black", "white", off="green")


class Layout:
    """The bitboards of one size of board, in which bit n is cell n. Get it from `layout_of`.

    Its rules are functions of integers alone, so that the searches can compile them.
    """

    def __init__(self, size: int) -> None:
        self.size, self.cells = size, size * size
        self.board = (1 << self.cells) - 1
        self.left = sum(1 << size * row for row in range(size))
        self.right = self.left << size - 1
        self.top = (1 << size) - 1
        self.bottom = self.top << self.cells - size
        # Each direction's step, and the cells that can be flanked in it: those with a neighbour on both sides.
        across, down = self.board ^ self.left ^ self.right, self.board ^ self.top ^ self.bottom
        directions = (1, across), (size - 1, across & down), (size, down), (size + 1, across & down)
        self.playable, self.flips = _playable(self.board, directions), _flips(directions)
        self.margin = _margin(self.cells)
        centre = (size // 2 - 1) * (size + 1)
        self.first_discs = 2 << centre | 1 << centre + size, 1 << centre | 2 << centre + size

    def __reduce__(self) -> tuple[Any, ...]:
        return layout_of, (self.size,)

    def __repr__(self) -> str:
        return f"layout_of({self.size})"


def _playable(board: int, directions: tuple[tuple[int, int], ...]) -> Callable[[int, int], int]:
    def playable(mine: int, theirs: int) -> int:
        """The free cells at the end of a run of their discs that starts at one of mine."""
        ends = 0
        for step, inner in directions:
            flankable = theirs & inner
            run = mine << step & flankable
            while run:
                run <<= step
                ends |= run
                run &= flankable
            run = mine >> step & flankable
            while run:
                run >>= step
                ends |= run
                run &= flankable
        return ends & (board ^ mine ^ theirs)

    return playable


def _flips(directions: tuple[tuple[int, int], ...]) -> Callable[[int, int, int], int]:
    def flips(mine: int, theirs: int, cell: int) -> int:
        """Their discs that turn over when I play in this cell."""
        turned, disc = 0, 1 << cell
        for step, inner in directions:
            flankable = theirs & inner
            run = disc << step & flankable
            if run:
                end = run << step
                while end & flankable:
                    run |= end
                    end <<= step
                if end & mine:
                    turned |= run
            run = disc >> step & flankable
            if run:
                end = run >> step
                while end & flankable:
                    run |= end
                    end >>= step
                if end & mine:
                    turned |= run
        return turned

    return flips


def _margin(cells: int) -> Callable[[int, int], int]:
    def margin(mine: int, theirs: int) -> int:
        """My final lead in discs. Free cells go to the winner, as in tournaments."""
        me, them = mine.bit_count(), theirs.bit_count()
        return cells - 2 * them if me > them else 2 * me - cells if me < them else 0

    return margin


@cache
def layout_of(size: int) -> Layout:
    return Layout(size)


_USUAL = layout_of(8)


@dataclass(frozen=True, slots=True)
class Othello(TwoPlayerState):
    """Flank discs to turn them over; with no such move, pass. When neither can move, most discs wins."""

    name = "othello"
    sides = ("Black", "White")
    first_player: ClassVar[int] = 0

    mine: int = _USUAL.first_discs[0]  # the discs of the player to move
    theirs: int = _USUAL.first_discs[1]
    turn: int = 0
    winner: int | None = None
    moves: tuple[int, ...] = field(default=indexes(_USUAL.playable(*_USUAL.first_discs)), compare=False)
    layout: Layout = field(default=_USUAL, hash=False)

    @classmethod
    def new(cls, size: int = 8) -> Self:
        if type(size) is not int or not 4 <= size <= MAX_SIDE or size % 2:
            raise BoardmarkError(
                f"{cls.name}: size must be an even number from 4 to {MAX_SIDE}, not {size!r:.20}"
            )
        require_between(f"{cls.name}: first_player", turn := cls.first_player, 0, 1)
        layout = layout_of(size)
        return cls._position(layout, layout.first_discs[turn], layout.first_discs[1 - turn], turn)

    @classmethod
    def from_rows(cls, rows: Rows, /, turn: int | None = None, **options: Any) -> Self:
        """X is Black. A pass leaves no trace on the board, so `turn` is needed once a disc has been played."""
        grid = read_rows(cls.name, rows, Cell.EX, Cell.OH)
        sized = {"size": grid.rows} if "size" in signature(cls.new).parameters else {}
        start = call_with_options(cls.name, cls.new, sized | options)
        if (grid.rows, grid.columns) != (start.size, start.size):
            raise BoardmarkError(f"{cls.name}: the board has {start.size} rows and {start.size} columns.")
        discs = [sum(1 << at for at in grid.find(mark)) for mark in (Cell.EX, Cell.OH)]
        able = [side for side in (0, 1) if start.layout.playable(discs[side], discs[1 - side])]
        if turn is None and len(able) == 2 and grid != start.grid:
            raise BoardmarkError(
                f"{cls.name}: say who is to move: turn=0 for Black (X), or turn=1 for White."
            )
        turn = read_turn(cls.name, turn) if turn is not None else able[0] if len(able) == 1 else start.turn
        return cls._position(start.layout, discs[turn], discs[1 - turn], turn)

    @classmethod
    def from_text(cls, text: str) -> Self:
        """A position as in an .obf file: the cells (X black, O white, - free), then X or O to move."""
        found = re.match(r"([-.XO]+)([XO])(;|$)", "".join(text.upper().split()))
        size = isqrt(len(found[1])) if found else 0
        if not found or size * size != len(found[1]) or size not in range(4, MAX_SIDE + 1, 2):
            raise BoardmarkError(
                "an Othello position is 64 cells (X, O or -), or those of another even size, "
                "then X or O for the side to move"
            )
        discs = [sum(1 << cell for cell, seen in enumerate(found[1]) if seen == mark) for mark in "XO"]
        turn = "XO".index(found[2])
        return cls._position(layout_of(size), discs[turn], discs[1 - turn], turn)

    @classmethod
    def _position(cls, layout: Layout, mine: int, theirs: int, turn: int) -> Self:
        if cells := layout.playable(mine, theirs):
            return cls(mine, theirs, turn, None, indexes(cells), layout)
        if layout.playable(theirs, mine):
            return cls(mine, theirs, turn, None, (layout.cells,), layout)
        end = cls(mine, theirs, turn, None, (), layout)
        return replace(end, winner=end.who_wins())

    def who_wins(self) -> int | None:
        """The winner of a game in which neither can move. None is a tie."""
        black, white = self.discs
        return None if black == white else 0 if black > white else 1

    @property
    def size(self) -> int:
        return self.layout.size

    def options(self) -> dict[str, Any]:
        return {} if self.layout is self.new().layout else {"size": self.size}

    def legal_moves(self) -> tuple[int, ...]:
        return self.moves

    def game_over(self) -> bool:
        return not self.moves

    def play(self, move: int) -> Self:
        if type(move) is not int or move not in self.moves:
            move = self._legal(move)
        layout = self.layout
        if move == layout.cells:
            return self._position(layout, self.theirs, self.mine, 1 - self.turn)
        turned = layout.flips(self.mine, self.theirs, move)
        return self._position(layout, self.theirs ^ turned, self.mine | turned | 1 << move, 1 - self.turn)

    def why_not(self, move: int) -> str:
        if move == self.layout.cells:
            return "you may pass only when you have no move"
        if type(move) is int and 0 <= move < self.layout.cells and not (self.mine | self.theirs) >> move & 1:
            return f"a disc on {self.format_move(move)} would flip nothing"
        return TwoPlayerState.why_not(self, move)

    @property
    def discs(self) -> tuple[int, int]:
        """How many discs Black and White have."""
        counts = self.mine.bit_count(), self.theirs.bit_count()
        return counts[self.turn], counts[1 - self.turn]

    @property
    def grid(self) -> Grid:
        black, white = (self.theirs, self.mine) if self.turn else (self.mine, self.theirs)
        size, cells = self.layout.size, ()
        row = (1 << size) - 1
        for low in range(0, size * size, size):
            cells += cells_of(black >> low & row, white >> low & row, size)
        return Grid(size, size, cells, _PALETTE)

    @property
    def axes(self) -> tuple[Axis, ...]:
        return Axis("row", self.layout.size), Axis("column", self.layout.size)

    def parts(self, move: int) -> tuple[int, ...]:
        return () if move == self.layout.cells else divmod(move, self.layout.size)

    def move_at(self, parts: tuple[int, ...]) -> int:
        return TwoPlayerState.move_at(self, parts) if parts else self.layout.cells

    def parse_move(self, text: str) -> int:
        return self.layout.cells if text.strip().lower() == "pass" else TwoPlayerState.parse_move(self, text)

    def format_move(self, move: int) -> str:
        return "pass" if move == self.layout.cells else TwoPlayerState.format_move(self, move)
