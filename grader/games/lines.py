"""The scripts of games that a line wins: every line for each player, near misses, and full boards."""

from collections.abc import Hashable
from functools import cached_property
from typing import Any, cast

from ...engine import Rng
from ...engine.connect4 import Connect4
from ...engine.lines import LineGame
from ...engine.tictactoe import TicTacToe
from ...engine.wording import number_word
from ..actions.moves import Action, Kind, Position
from .placing import DIRECTIONS, Cells
from .plan import EMPTY, MARKS, Game, Plan, has_few_positions

# Up to this many cells, random play finds lines and ties by itself, in more varied games than `Placer` builds.
_FEW_CELLS = 42
_RANDOM_TRIES = 300


class LinePlan(Plan):
    def __init__(self, start: Position, seed: int) -> None:
        super().__init__(start, seed)
        self.rows, self.columns = start.grid.rows, start.grid.columns
        self.line = cast(LineGame, start).line
        self.early_moves = max(self.early_moves, self.rows + 1)
        self.seeded_games = max(min(self.seeded_games, 4000 // (self.rows * self.columns)), 10)

    @cached_property
    def small(self) -> bool:
        return self.rows * self.columns <= 12 and has_few_positions(self.start)

    @cached_property
    def winning_shapes(self) -> list[Cells]:
        return self.placer.lines(self.line)

    def _near_misses(self, rng: Rng) -> list[Game]:
        wrapped = self.placer.wrapped_lines(self.line)
        return [
            self.placer.holding(cells, n % 2, rng, wins=False, tries=4) for n, cells in enumerate(wrapped)
        ]

    def features(self, before: Position, after: Position) -> list[Hashable]:
        """Each player's lines, the lines that the last move can make, and the cells on which a tie can end."""
        if not after.game_over():
            return []
        if len(moves := before.legal_moves()) == 1:
            return [("last cell", after.winner, moves[0] if after.winner is None else after.winning_cells())]
        return [(after.winner, after.winning_cells())]

    def ending(self, state: Position, sides: tuple[str, str]) -> str:
        who = "The board is full and nobody" if state.winner is None else sides[state.winner]
        return f"{who} has {number_word(self.line)} in a row"

    def _moment(self, won: Position) -> dict[str, str]:
        full = EMPTY not in self.board(won)
        return {"moment": "the win comes on the last free cell" if full else "the win leaves cells free"}

    def facets(self, before: Position, move: Any, after: Position) -> dict[str, str]:
        cells = sorted((column, height) for height, column in self.placer.cells(after.winning_cells()))
        if len(cells) != self.line:  # a move that makes two lines says nothing about either
            return self._other_facets(before, move, after)
        (left, low), (right, high) = cells[:2]
        top, last = max(h for _, h in cells) == self.rows - 1, cells[-1][0] == self.columns - 1
        return {
            "direction": f"the line is {DIRECTIONS[high - low, right - left]}",
            "top": "the line reaches the top row" if top else "it is lower",
            "right": "the line reaches the last column" if last else "it stops short",
            "left": "the line reaches the first column" if left == 0 else "it starts further in",
            **self._moment(after),
        }

    def _other_facets(self, before: Position, move: Any, after: Position) -> dict[str, str]:
        return self._moment(after) if after.winning_cells() else Plan.facets(self, before, move, after)


class TicTacToePlan(LinePlan, game=TicTacToe):
    tries = 1500

    @cached_property
    def games(self) -> list[Game]:
        if self.small:
            return self.with_every_line(self.covering())
        rng, last = self.rng("lines"), (self.rows * self.columns - 1) % 2
        return self.with_every_line(
            list(filter(None, (*self._near_misses(rng), self.placer.filled(rng, last))))
        )

    def off_board_notation(self, parts: tuple[int, ...]) -> str:
        past = max(parts[0] - self.rows, parts[1] - self.columns)
        return str(min(parts) + 1 if min(parts) < 0 else self.rows * self.columns + past + 1)

    def facets(self, before: Position, move: Any, after: Position) -> dict[str, str]:
        cells = after.winning_cells()
        if not self.rows == self.columns == self.line == len(cells) == 3:
            return super().facets(before, move, after)
        (row, column), (next_row, next_column) = cells[:2]
        if row == next_row:
            line = f"{('top', 'middle', 'bottom')[row]} row"
        elif column == next_column:
            line = f"{('left', 'middle', 'right')[column]} column"
        else:
            line = f"diagonal from the top {'right' if column else 'left'}"
        return self._moment(after) | {"line": f"the line is the {line}"}


class Connect4Plan(LinePlan, game=Connect4):
    @cached_property
    def games(self) -> list[Game]:
        rng, cells = self.rng("lines"), self.rows * self.columns
        towers = [[self.start.move_at((column,))] * self.rows for column in range(self.columns)]
        beside = [[*tower, self.start.move_at(((n + 1) % self.columns,))] for n, tower in enumerate(towers)]
        last = (cells - 1) % 2
        if cells <= _FEW_CELLS:
            lines, wrapped = self.winning_shapes, self.placer.wrapped_lines(self.line)
            wins = [self._holding(line, player, rng, wins=True) for line in lines for player in (0, 1)]
            near = [self._holding(each, n % 2, rng, wins=False) for n, each in enumerate(wrapped)]
            near = self._needed(near, wrapped)
            full = [self._filled(rng, winner) for winner in (None, None, last)]
        else:
            wins, near, full = [], self._near_misses(rng), [self.placer.filled(rng, last)]
        return self.with_every_line([game for game in (*wins, *near, *beside, *full) if game])

    def _needed(self, games: list[Game], shapes: list[Cells]) -> list[Game]:
        """The short games, and enough of the others to give a player each shape. A long game holds several."""
        held = [self._held(game, shapes) for game in games]
        kept = {n for n, game in enumerate(games) if len(game) <= 2 * self.line}
        while left := set().union(*held) - set().union(*(held[n] for n in kept)):
            kept.add(max(range(len(games)), key=lambda n: len(held[n] & left) / max(len(games[n]), 1)))
        return [games[n] for n in sorted(kept)]

    def _held(self, game: Game, shapes: list[Cells]) -> set[Cells]:
        board = self.board(self.end_of(game))
        places = ((divmod(n, self.columns) for n, mark in enumerate(board) if mark == own) for own in MARKS)
        return {shape for discs in map(self.placer.cells, places) for shape in shapes if shape <= discs}

    def _holding(self, cells: Cells, player: int, rng: Rng, *, wins: bool) -> Game:
        """A short game whose last move gives `player` these cells."""
        found: list[Game] = []
        for _ in range(_RANDOM_TRIES):
            game = self._try_for(cells, player, rng)
            if game and (end := self.end_of(game)).game_over() == wins:
                won = self.placer.cells(end.winning_cells())
                found += [game] if not wins or won == cells else []
                if len(found) == 3 or (found and not wins):
                    break
        return min(found, key=len, default=[])

    def _try_for(self, cells: Cells, player: int, rng: Rng) -> Game:
        tops = {column: max(h for h, c in cells if c == column) for _, column in cells}
        state, game, heights, left = self.start, [], [0] * self.columns, set(cells)
        while left:
            open_ = [c for c in range(self.columns) if heights[c] < self.rows]
            wanted = [c for c in open_ if (heights[c], c) in left]
            beneath = [c for c in open_ if c not in wanted and heights[c] < tops.get(c, 0)]
            spare = [c for c in open_ if c not in wanted and c not in beneath]
            choices = (wanted if state.turn == player else []) or beneath or spare
            if not choices or state.game_over():
                return []
            column = rng.choice(choices if rng.below(8) else beneath + spare or choices)
            left.discard((heights[column], column))
            heights[column] += 1
            game.append(state.move_at((column,)))
            state = state.play(game[-1])
        return game

    def _filled(self, rng: Rng, winner: int | None) -> Game:
        """A game that uses every cell, and ends in this way."""
        for _ in range(_RANDOM_TRIES):
            state, game = self.start, []
            while moves := [
                move
                for move in state.legal_moves()
                if state.play(move).winner == (winner if len(game) == self.rows * self.columns - 1 else None)
            ]:
                game.append(rng.choice(moves))
                state = state.play(game[-1])
            if len(game) == self.rows * self.columns:
                return game
        return []

    def illegal(self, state: Position, then: Action) -> list[Action]:
        top = self.board(state)[: self.columns]
        return [
            action if top[action.parts[0]] == EMPTY else action._replace(why="a full column")
            for action in super().illegal(state, then)
        ]

    def late(self, state: Position) -> Action:
        column = str(self.board(state)).find(EMPTY, 0, self.columns)
        return Action(Kind.LATE, (max(column, 0),), shows=column >= 0)

    def _other_facets(self, before: Position, move: Any, after: Position) -> dict[str, str]:
        return {"column": f"the move is in column {before.format_move(move)}"}
