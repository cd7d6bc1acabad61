"""Boards as text for a terminal. Colour adds to the letters, and never stands in for them."""

import shutil
from collections.abc import Callable
from typing import Any

import click

from ..engine import Cell, Grid, State, TwoPlayerState
from ..engine.life import Life
from ..engine.maze import Maze
from ..engine.nim import Nim
from ..engine.snakes import Snakes

_MOST_CELLS = 301  # each way
_COLOURS = {"red": "red", "yellow": "yellow", "blue": "bright_blue", "green": "green"}
_MAZE_COLOURS = {"X": "green", "O": "red", "@": "yellow"}


def draw(state: State, before: State | None = None) -> str:
    if type(state) in _DRAWINGS:
        return _DRAWINGS[type(state)](state)
    return _two_player(state, before) if isinstance(state, TwoPlayerState) else str(state.grid)


def _two_player(state: TwoPlayerState, before: State | None) -> str:
    """The last move is in [brackets], and the winning line in (parentheses)."""
    grid, old = state.grid, (before or state).grid
    initials = [side[0] for side in state.sides]
    letters = dict(zip(state.marks, initials, strict=True)) if len(set(initials)) == 2 else {}
    by_cell = [axis.size for axis in state.axes] == [grid.rows, grid.columns]
    lettered = by_cell and state.format_move(state.move_at((0, 0))) == "a1"
    legal = {state.parts(move): state.format_move(move) for move in state.legal_moves()} if by_cell else {}
    if lettered and len(legal) == grid.cells.count(Cell.OFF):
        legal = {}  # marking every free cell would say nothing

    def cell(row: int, column: int) -> str:
        place = row, column
        if grid[place] is Cell.OFF:
            return click.style(
                f"{'+' if lettered and place in legal else legal.get(place, '.'):^3}", dim=True
            )
        left, right = "()" if place in state.winning_cells() else "[]" if old[place] is Cell.OFF else "  "
        letter = letters.get(grid[place], grid[place].value)
        return left + click.style(letter, fg=_COLOURS.get(grid.colour(*place)), bold=True) + right

    rows = ["".join(cell(row, column) for column in range(grid.columns)) for row in range(grid.rows)]
    if lettered:
        head = "   " + "".join(f"{chr(ord('a') + column):^3}" for column in range(grid.columns))
        return "\n".join([head, *(f"{number:2} {row}" for number, row in enumerate(rows, 1))])
    if [axis.size for axis in state.axes] == [grid.columns]:
        rows.append("".join(f"{state.format_move(state.move_at((at,))):^3}" for at in range(grid.columns)))
    return "\n".join(rows)


def _nim(state: Nim) -> str:
    return "\n".join(f"Row {n}: {'o ' * left}({left})" for n, left in enumerate(state.rows, 1))


def _snakes(state: Snakes) -> str:
    """A square reads as its number, then v or ^ and where it leads, then the players who are on it."""
    board = state.board
    cells = [[("", "", "")] * board.columns for _ in range(board.rows)]
    for square in range(1, board.last + 1):
        row, column = board.place(square)
        end = board.jumps.get(square)
        jump = f"{'^' if end > square else 'v'}{end}" if end else ""
        here = ",".join(str(player) for player, at in enumerate(state.squares, 1) if at == square)
        cells[row][column] = str(square), jump, here and f"[{here}]"
    widths = [max(len("".join(row[column])) for row in cells) for column in range(board.columns)]

    def cell(parts: tuple[str, str, str], width: int) -> str:
        number, jump, here = parts
        jump = click.style(jump, fg="green" if jump.startswith("^") else "red")
        return (
            number + jump + click.style(here, bold=True, reverse=True) + " " * (width - len("".join(parts)))
        )

    return "\n".join(" ".join(map(cell, row, widths)).rstrip() for row in cells)


def _cells(rows: int, columns: int, lines: Callable[[], list[str]], colours: dict[str, str]) -> str:
    """Rows and columns are numbered from 0. Cells are spaced out where the terminal has room."""
    if max(rows, columns) > _MOST_CELLS:
        return f"(A grid of {rows:,} by {columns:,} is too big to draw.)"
    gap = " " * (2 * columns + 4 <= shutil.get_terminal_size().columns)
    styled = {letter: click.style(letter, fg=colour, bold=True) for letter, colour in colours.items()}
    head = "".join(f"{column:<{5 * (1 + len(gap))}}" for column in range(0, columns, 5)).rstrip()
    body = (
        f"{n:3} {gap.join(styled.get(letter, letter) for letter in line)}" for n, line in enumerate(lines())
    )
    return "\n".join([f"    {head}", *body])


def _life(state: Life) -> str:
    return _cells(state.rows, state.columns, lambda: state.grid.to_rows(), {"*": "green"})


def _maze(state: Maze) -> str:
    def lines() -> list[str]:
        grid: Grid = state.grid
        rows, (row, column) = [line.replace(".", " ") for line in grid.to_rows()], state.position
        if not state.game_over():
            rows[row] = f"{rows[row][:column]}@{rows[row][column + 1 :]}"
        return rows

    return _cells(state.walls.rows, state.walls.columns, lines, _MAZE_COLOURS)


_DRAWINGS: dict[type[State], Callable[[Any], str]] = {Nim: _nim, Snakes: _snakes, Life: _life, Maze: _maze}
