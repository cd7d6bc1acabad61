"""What every game's state offers, and what a two-player game adds."""

import re
from abc import ABC, abstractmethod
from dataclasses import fields, is_dataclass
from math import prod
from reprlib import repr as brief
from string import ascii_lowercase
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, NoReturn, Self

from .errors import BoardmarkError, IllegalMove, UnreadableMove
from .grid import Cell, Grid
from .options import call_with_options, whole_number
from .rows import Rows, read_rows
from .wording import listed

Move = Any  # each game picks its own hashable type

OFF_BOARD = -1
MAX_SIDE = 26  # a letter for each column
_MOST_TRIED = 100_000  # moves, in the search for a game that leads to a board


class _NoGrid:
    """An empty grid for a game that has none. Unlike a property, it lets a subclass have a field `grid`."""

    def __get__(self, state: object, game: object = None) -> Grid:
        if state is None:
            raise AttributeError("grid")
        return Grid(0, 0, ())


class State(ABC):
    """One immutable position of a game. Subclasses are frozen dataclasses."""

    __slots__ = ()

    name: ClassVar[str]
    #: Splits moves that are written with nothing between them, such as "f5d6".
    move_pattern: ClassVar[str] = r".+"

    turn: int
    winner: int | None

    if TYPE_CHECKING:  # a game may hold its grid in a field, or work it out

        @property
        def grid(self) -> Grid: ...

    else:
        grid = _NoGrid()

    @classmethod
    def new(cls) -> Self:
        """The first state. A game with options takes them here, as parameters with defaults."""
        return cls()

    @classmethod
    def from_rows(cls, rows: Rows, /, turn: int | None = None, **options: Any) -> Self:
        """The position with this board: a row of X, O, * and full stops for each row, from the top."""
        raise BoardmarkError(f'Rows don\'t tell a position of {cls.name}. Use new_game("{cls.name}", ...).')

    def options(self) -> dict[str, Any]:
        """JSON values with which `new_game(name, **options)` is the start of this game."""
        return {}

    @abstractmethod
    def legal_moves(self) -> tuple[Move, ...]:
        """Every move that `play` takes; empty once the game is over."""

    @abstractmethod
    def play(self, move: Move) -> Self:
        """The next state. IllegalMove says why there is none."""

    @abstractmethod
    def parse_move(self, text: str) -> Move:
        """The move that `text` stands for, legal or not. UnreadableMove says what a move looks like."""

    @abstractmethod
    def format_move(self, move: Move) -> str: ...

    def game_over(self) -> bool:
        return not self.legal_moves()

    def forced_pass(self) -> Move | None:
        """The pass that the player to move has to make, if there is one."""
        return None

    def parse_moves(self, text: str) -> tuple[Move, ...]:
        """The legal moves that `text` lists from this state on, with forced passes put in."""
        words = re.findall(r"[^\s,]+", text)
        if len(words) == 1 and words[0] not in map(self.format_move, self.legal_moves()):
            words = re.findall(self.move_pattern, words[0], re.IGNORECASE)
        state, moves = self, []
        for number, word in enumerate(words, 1):
            try:
                move = state.parse_move(word)
                if (skipped := state.forced_pass()) not in (None, move):
                    moves.append(skipped)
                    state = state.play(skipped)
                moves.append(move)
                state = state.play(move)
            except IllegalMove as error:
                raise type(error)(f"move {number} ({brief(word)}): {error.written}") from None
        return tuple(moves)

    def after(self, text: str) -> Self:
        """The state after the moves that `text` lists."""
        state = self
        for move in self.parse_moves(text):
            state = state.play(move)
        return state

    def __str__(self) -> str:
        if (grid := self.grid).cells:
            return str(grid)
        if not is_dataclass(self):
            return repr(self)
        shown = (field.name for field in fields(self) if field.repr and field.name not in ("turn", "winner"))
        return "\n".join(f"{name}: {getattr(self, name)}" for name in shown)

    def _repr_svg_(self) -> str | None:
        """How a notebook draws it. This is the engine's only call to a layer above it."""
        from ..web.notebook import state_svg

        return state_svg(self)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        """What IPython shows where there are no pictures."""
        return {"text/plain": str(self)}


def board_rows(state: State) -> list[str]:
    """A board as plain text: its grid, or else as it prints."""
    return state.grid.to_rows() if state.grid.cells else str(state).splitlines()


def plain_move(move: Any) -> Move:
    """The move with Python's own integers in place of NumPy's, and a tuple in place of a list or an array."""
    if type(move) in (tuple, list) or getattr(move, "ndim", 0) == 1:
        return tuple(map(whole_number, move))
    return whole_number(move)


class Axis(NamedTuple):
    """One of the numbers that make up a move, and how many values it has."""

    name: str
    size: int


class TwoPlayerState(State):
    """A game of two players, no chance and nothing hidden, that always ends.

    The defaults suit a game whose move is a cell: its index in `grid.cells`, written as in "b3". In a game
    with no grid, a move is written as its value, and has no axes.
    """

    __slots__ = ()

    sides: ClassVar[tuple[str, str]] = ("X", "O")
    marks: ClassVar[tuple[Cell, Cell]] = (Cell.EX, Cell.OH)
    move_pattern = r"pass|[a-z]\d+|.+"

    @classmethod
    def from_rows(cls, rows: Rows, /, turn: int | None = None, **options: Any) -> Self:
        """This default plays up to the board, so it suits any game in which pieces stay where they are put."""
        start = call_with_options(cls.name, cls.new, options)
        if not (first := start.grid).cells:
            return super().from_rows(rows)
        wanted = read_rows(cls.name, rows, *dict.fromkeys(cls.marks))
        if (wanted.rows, wanted.columns) != (first.rows, first.columns):
            raise BoardmarkError(
                f"{cls.name}: the board has {first.rows} rows and {first.columns} columns. For another size, "
                "give the game's options too."
            )
        seen, path = {start}, [(start, iter(start.legal_moves()))]
        for _ in range(_MOST_TRIED):
            state, moves = path[-1]
            if state.grid == wanted and turn in (None, state.turn):
                return state
            if (move := next(moves, None)) is None:
                if len(path) == 1:
                    break
                path.pop()
            elif (after := state.play(move)) not in seen:
                cells = zip(after.grid.cells, wanted.cells, strict=True)
                if all(cell in (Cell.OFF, goal) for cell, goal in cells):
                    seen.add(after)
                    path.append((after, iter(after.legal_moves())))
        raise BoardmarkError(f"{cls.name}: we found no game that leads to these rows. Use after(MOVES).")

    @property
    def axes(self) -> tuple[Axis, ...]:
        grid = self.grid
        return (Axis("row", grid.rows), Axis("column", grid.columns)) if grid.cells else ()

    def parts(self, move: Move) -> tuple[int, ...]:
        """A move's place on each axis, from 0. A pass has no parts."""
        return divmod(move, axes[1].size) if (axes := self.axes) else (move,)

    def move_at(self, parts: tuple[int, ...]) -> Move:
        """The move with these parts, legal or not. Off the board, it is one that `play` refuses."""
        if not (axes := self.axes):
            return parts[0]
        (row, column), (rows, columns) = parts, axes
        on_board = 0 <= row < rows.size and 0 <= column < columns.size
        return row * columns.size + column if on_board else OFF_BOARD

    def winning_cells(self) -> tuple[tuple[int, int], ...]:
        """The (row, column) of the cells that won the game, where it is won by a line."""
        return ()

    def forced_pass(self) -> Move | None:
        moves = self.legal_moves()
        return moves[0] if len(moves) == 1 and not self.parts(moves[0]) else None

    def parse_move(self, text: str) -> Move:
        if not self.grid.cells:
            return self._legal_move(text.strip())
        if found := re.fullmatch(r"([a-z])([0-9]{1,3})", text.strip().lower()):
            move = self.move_at((int(found[2]) - 1, ascii_lowercase.index(found[1])))
            if move != OFF_BOARD:
                return move
        last = self.move_at(tuple(axis.size - 1 for axis in self.axes))
        raise UnreadableMove(f"a move is a cell from a1 to {self.format_move(last)}")

    def _legal_move(self, text: str) -> Move:
        moves = {self.format_move(move): move for move in self.legal_moves()}
        alike = [word for word in moves if word.lower() == text.lower()]
        if text in moves or len(alike) == 1:
            return moves[text if text in moves else alike[0]]
        if not moves:
            raise IllegalMove("the game is over")
        raise UnreadableMove(f"a move is now one of {listed(list(moves))}")

    def format_move(self, move: Move) -> str:
        if not self.grid.cells:
            return ":".join(map(str, move)) if isinstance(move, tuple) else str(move)
        row, column = self.parts(move)
        return f"{ascii_lowercase[column]}{row + 1}"

    def refuse(self, move: Move) -> NoReturn:
        """Raise IllegalMove for a move that isn't among the legal ones, with the reason."""
        if self.game_over():
            raise IllegalMove("the game is over")
        reason = self.why_not(move := plain_move(move))
        raise IllegalMove(self._in_python(move, reason), reason)

    def _legal(self, move: Move) -> int:
        """The legal move that an integer of any type stands for."""
        if type(number := whole_number(move)) is not int or number not in self.legal_moves():
            self.refuse(move)
        return number

    def _in_python(self, move: Move, reason: str) -> str:
        """`reason` names the move in the game's notation, and this names it by the value that was given."""
        if type(move) is not int:
            if type(self.legal_moves()[0]) is not int:
                return reason
            hint = "For a move as text, use after(TEXT)" if isinstance(move, str) else "See legal_moves()"
            return f"a move is an integer, not the {type(move).__name__} {brief(move)}. {hint}"
        axes = self.axes
        if not axes or not 0 <= move < prod(axis.size for axis in axes):
            return reason
        changed = re.sub(rf"\b{re.escape(self.format_move(move))}\b", str(move), reason, count=1)
        return reason if changed == reason else f"{changed}, counting from 0"

    def why_not(self, move: Move) -> str:
        """Why an illegal move is illegal, in a game that is still going."""
        if not (cells := self.grid.cells):
            return "that move isn't allowed now"
        if type(move) is not int or not 0 <= move < len(cells):
            return f"that move is off the board: in Python the cells are 0 to {len(cells) - 1}"
        return f"cell {self.format_move(move)} is {'not allowed now' if cells[move] is Cell.OFF else 'taken'}"
