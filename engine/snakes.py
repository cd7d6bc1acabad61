"""Snakes and Ladders. A move is the face rolled, so the caller holds the die."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, Self

from .errors import BoardmarkError, IllegalMove, UnreadableMove
from .grid import Cell, Grid
from .options import require_between, whole_number
from .snakes_board import Board
from .snakes_rules import HARMLESS_RULES, broken_rules, generate_board
from .state import State
from .wording import counted

MAX_PLAYERS = 100


@dataclass(frozen=True, slots=True)
class Snakes(State):
    """Roll and move, up the ladders and down the snakes. The first to reach the last square wins."""

    name = "snakes"

    board: Board
    names: tuple[str, ...]
    squares: tuple[int, ...]
    turn: int = 0
    winner: int | None = None

    @classmethod
    def new(
        cls,
        players: Any = None,
        rows: int = 10,
        columns: int = 10,
        snakes: Any = None,
        ladders: Any = None,
        sides: int = 6,
        start: int = 1,
        exact_finish: bool = False,
        seed: int | str | None = None,
    ) -> Self:
        """`players` is a count or a list of names. With no snakes or ladders given, `seed` places them."""
        if snakes is None and ladders is None:
            made = generate_board(rows, columns, 1 if seed is None else seed, sides)
            snakes, ladders = made.snakes, made.ladders
        board = Board(rows, columns, snakes or (), ladders or (), sides, start, exact_finish)
        if fatal := [text for rule, text in broken_rules(board).items() if rule not in HARMLESS_RULES]:
            raise BoardmarkError(f"this board can't be played. {' '.join(fatal)}")
        names = _names(2 if players is None else players)
        return cls(board, names, (start,) * len(names))

    def options(self) -> dict[str, Any]:
        return self.board.options() | {"players": list(self.names)}

    def legal_moves(self) -> tuple[int, ...]:
        return tuple(range(1, self.board.sides + 1)) if self.winner is None else ()

    def play(self, move: int) -> Self:
        rest = self.travel(move)[-1]
        return replace(
            self,
            squares=(*self.squares[: self.turn], rest, *self.squares[self.turn + 1 :]),
            turn=(self.turn + 1) % len(self.names),
            winner=self.turn if rest == self.board.last else None,
        )

    def travel(self, face: int) -> tuple[int, ...]:
        """The squares that the counter to move would touch: where it lands, then the end of each jump."""
        if self.winner is not None:
            raise IllegalMove("the game is over")
        if type(face := whole_number(face)) is not int or not 1 <= face <= self.board.sides:
            raise IllegalMove(f"the die's faces are 1 to {self.board.sides}")
        return self.board.travel(self.squares[self.turn], face)

    def opening(self) -> str:
        count = len(self.names)
        return f"All {count} players are at the start." if count > 1 else f"{self.names[0]} is at the start."

    def narrate(self, face: int) -> list[str]:
        """What happens on this roll, a sentence a line."""
        name, here, touched = self.names[self.turn], self.squares[self.turn], self.travel(face)
        lines = [f"{name} rolls {face}"]
        if self.board.exact_finish and here + face > self.board.last:
            return [*lines, f"S/he needs exactly {self.board.last - here}, and stays at square {here}"]
        places = touched[0] - here
        lines.append(f"After moving {counted(places, 'place')}, s/he is now at square {touched[0]}")
        for a, b in pairwise(touched):
            kind, verb = ("ladder", "clambers") if b > a else ("snake", "slithers")
            lines += [f"But this contains a {kind}!", f"S/he {verb} to square {b}"]
        return [*lines, f"{name} wins!"] if touched[-1] == self.board.last else lines

    @property
    def grid(self) -> Grid:
        """ON where there is a counter."""
        board = self.board
        taken = {board.place(square) for square in self.squares if square}
        places = (divmod(index, board.columns) for index in range(board.last))
        return Grid(board.rows, board.columns, tuple(Cell.ON if at in taken else Cell.OFF for at in places))

    def __str__(self) -> str:
        """The grid can't tell one counter from another."""
        places = (f"{name} is on {square}." for name, square in zip(self.names, self.squares, strict=True))
        return "\n".join([str(self.grid), *places])

    def parse_move(self, text: str) -> int:
        if not (text.strip().isdecimal() and len(text) < 20):
            raise UnreadableMove(f"a move is the face rolled, from 1 to {self.board.sides}")
        return int(text)

    def format_move(self, move: int) -> str:
        return str(move)


def _names(players: object) -> tuple[str, ...]:
    if isinstance(players, str):
        counted = players.strip().isdecimal() and len(players) < 20
        players = int(players) if counted else [name.strip() for name in players.split(",")]
    if type(players) is int:
        require_between("the number of players", players, 1, MAX_PLAYERS)
        return tuple(f"Player {number}" for number in range(1, players + 1))
    if not isinstance(players, list | tuple) or not all(isinstance(name, str) and name for name in players):
        raise BoardmarkError('players must be a number, or a list of names such as "Ann,Bob".')
    require_between("the number of players", len(players), 1, MAX_PLAYERS)
    return tuple(players)
