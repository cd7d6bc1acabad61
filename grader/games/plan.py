"""What the grader needs to know of a two-player game, with defaults for any game played on cells."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property, lru_cache
from inspect import signature
from itertools import product
from typing import Any, Literal

from ...engine import Rng
from ...engine.extras import Extra
from ..actions.moves import Action, Board, Kind, Position, action_for
from .placing import Cells, Game, Placer

EMPTY = "."
MARKS = "XO"
_MOST_POSITIONS = 10_000  # in a game that is still small


class Plan(Extra):
    seeded_games = 40
    tries = 60  # the seeded games among which `covering` looks
    early_moves = 13  # within which each sort of move against the rules is tried at its first chance

    def __init__(self, start: Position, seed: int) -> None:
        self.start, self.seed = start, seed
        self.board = lru_cache(maxsize=16_384)(self._board)
        self.replies = lru_cache(maxsize=1024)(self._replies_to)

    def _board(self, state: Position) -> Board:
        return "".join(state.grid.to_rows())

    @cached_property
    def small(self) -> bool:
        """Whether to try every move in every position."""
        return False

    @cached_property
    def placer(self) -> Placer:
        return Placer(self.start)

    def resized(self, rows: int, columns: int) -> dict[str, int]:
        """Those of the game's options that would give it a board of this size."""
        values = {"rows": rows, "columns": columns, "size": rows, "line": min(self.line, max(rows, columns))}
        return {name: values[name] for name in signature(self.start.new).parameters if name in values}

    @property
    def is_set_out(self) -> bool:
        """Whether marks stand on the board at the start."""
        return set(self.board(self.start)) != {EMPTY}

    def rng(self, purpose: str) -> Rng:
        return Rng(f"{self.seed} {purpose}")

    @cached_property
    def games(self) -> list[Game]:
        """Games that aim at what programs get wrong, with at least one of each ending."""
        return self.with_every_line(self.covering())

    @cached_property
    def winning_shapes(self) -> list[Cells]:
        """Each set of cells that may win, found by asking the rules. Empty in a game that is won otherwise."""
        if not self.placer.applies:
            return []
        rng = self.rng("shapes")
        ends = [self.end_of(self.random_game(rng)) for _ in range(self.seeded_games)]
        return self.placer.winning_shapes(ends, rng)

    def with_every_line(self, games: list[Game]) -> list[Game]:
        """These games, and one for each player's line that they leave out, and for a tie if they have none."""
        if not self.winning_shapes:
            return games
        placer, rng = self.placer, self.rng("every line")
        ends = [end for end in map(self.end_of, games) if end.game_over()]
        met = {(1 - end.turn, placer.cells(end.winning_cells())) for end in ends}
        missed = (pair for pair in product((0, 1), self.winning_shapes) if pair not in met)
        more = [placer.holding(cells, player, rng, wins=True) for player, cells in missed]
        tie = [] if any(end.winner is None for end in ends) else placer.filled(rng, None)
        return [game for game in (*games, *more, tie) if game]

    def features(self, before: Position, after: Position) -> list[Hashable]:
        """What makes this move worth trying. Each feature gets a game that ends with such a move."""
        return [after.winner] if after.game_over() else []

    @cached_property
    def sample_games(self) -> list[Game]:
        """Those in which to learn a program's words: with each ending, with a pass, and long unfinished ones."""
        endings: dict[int | None, list[Game]] = {}
        for game in sorted(self.games, key=len):
            if (end := self.end_of(game)).game_over():
                endings.setdefault(end.winner, []).append(game)
        # Wins that differ, so that no one fault or turn of phrase marks them all.
        ended = (game for games in endings.values() for game in games[:: max(len(games) // 4, 1)])
        passes = [game for game in self.games if not all(map(self.start.parts, game))]
        rng = self.rng("listen")
        long = (*(self.random_game(rng) for _ in range(2)), max(self.games, key=len))
        return [*ended, *passes[:4], *(game[:-1] for game in long)]

    @cached_property
    def can_tie(self) -> bool:
        return any(end.game_over() and end.winner is None for end in map(self.end_of, self.games))

    def first_refusal(self) -> tuple[Game, Action] | None:
        """Opening moves, and a move against the rules that they make possible."""
        game = max(self.games, key=len)
        for count, (state, _) in enumerate(self.steps(game)):
            then = action_for(state, game[count])
            if then.kind is Kind.MOVE and (found := self.illegal(state, then)):
                return game[:count], found[0]
        return None

    @cached_property
    def line(self) -> int:
        """How many marks in a line win; 0 in a game that is won otherwise."""
        return min(map(len, self.winning_shapes), default=0)

    def random_game(self, rng: Rng) -> Game:
        state, moves = self.start, []
        while legal := state.legal_moves():
            moves.append(rng.choice(legal))
            state = state.play(moves[-1])
        return moves

    def covering(self) -> list[Game]:
        """For each feature of a move that seeded games meet, the shortest of them, cut off there."""
        rng = self.rng("covering")
        shortest: dict[Hashable, Game] = {}
        for _ in range(self.tries):
            game = self.random_game(rng)
            for count, (before, after) in enumerate(self.steps(game), 1):
                for feature in self.features(before, after):
                    if feature not in shortest or count < len(shortest[feature]):
                        shortest[feature] = game[:count]
        return list(shortest.values())

    def played_on(self, game: Game) -> Game:
        """A game that stops just before or after a pass must go on, to show who moves next."""
        while (legal := (state := self.end_of(game)).legal_moves()) and not (
            state.parts(legal[0]) and state.parts(game[-1])
        ):
            game = [*game, legal[0]]
        return game

    def steps(self, game: Game) -> Iterator[tuple[Position, Position]]:
        state = self.start
        for move in game:
            before, state = state, state.play(move)
            yield before, state

    def end_of(self, game: Game) -> Position:
        state = self.start
        for move in game:
            state = state.play(move)
        return state

    @cached_property
    def _on_board(self) -> list[tuple[tuple[int, ...], Any]]:
        places = product(*(range(axis.size) for axis in self.start.axes))
        return [(parts, self.start.move_at(parts)) for parts in places]

    def illegal(self, state: Position, then: Action) -> list[Action]:
        """The moves against the rules that are worth trying before `then`, the plainest first."""
        legal, board = set(state.legal_moves()), self.board(state)
        found = []
        for index, (parts, move) in enumerate(self._on_board):
            if move not in legal:
                cell = board[index] if len(parts) == 2 else EMPTY
                own = cell == MARKS[state.turn]
                holder = "the same" if own else "the other"
                why = "a move against the rules" if cell == EMPTY else f"a cell that {holder} player holds"
                found.append(Action(Kind.ILLEGAL, parts, why=why, shows=not own))
        return sorted(found, key=lambda action: not action.shows)

    def off_board(self, then: Action) -> list[Action]:
        found = []
        for index, axis in enumerate(self.start.axes):
            for value, where in (
                (-1, "one too low"),
                (axis.size, "one too high"),
                (-2, "too low"),
                (98, "too high"),
            ):
                parts = (*then.parts[:index], value, *then.parts[index + 1 :])
                found.append(Action(Kind.RANGE, parts, index, why=f"a move off the board ({where})"))
        return found

    def may_forbid(self, state: Position, move: Any) -> bool:
        """Whether a program may refuse this legal move, and still play the same game."""
        return False

    def late(self, state: Position) -> Action:
        """A move to try after the end: one that would show if it were taken, if there is any."""
        board = self.board(state)
        if len(state.axes) == 2 and EMPTY in board:
            return Action(Kind.LATE, divmod(board.index(EMPTY), state.grid.columns), shows=True)
        return Action(Kind.LATE, (0,) * len(state.axes))

    def went_on(self, before: Board, seen: Board) -> bool:
        """Whether a board is this game with more played on it, and not a new game."""
        filled = [(old, new) for old, new in zip(before, seen, strict=True) if old != EMPTY]
        return all(new != EMPTY for _, new in filled) and sum(new != EMPTY for new in seen) > len(filled)

    def moved_by(self, player: int, state: Position, seen: Board) -> bool:
        """Whether a board is this position with one more cell filled, by this player."""
        changes = [(old, new) for old, new in zip(self.board(state), seen, strict=True) if old != new]
        # It may also turn the other's marks into its own.
        return sum(old == EMPTY for old, _ in changes) == 1 and {new for _, new in changes} == {MARKS[player]}

    def reply_in(
        self, faced: Position, boards: Sequence[Board], *, through_passes: bool = True
    ) -> list[Position]:
        """The positions that lead from `faced` to the last of these boards that a reply can give. Empty if none does.

        A reply goes on for as long as the other player must pass.
        """
        replies = self.replies(faced, through_passes)
        return next((replies[board] for board in reversed(boards) if board in replies), [])

    def _replies_to(self, faced: Position, through_passes: bool) -> dict[Board, list[Position]]:
        replies = {}
        for after in map(faced.play, faced.legal_moves()):
            replies[self.board(after)] = [after]
            if through_passes and (passing := after.forced_pass()) is not None:
                further = self.replies(again := after.play(passing), True)
                replies |= {board: [after, again, *rest] for board, rest in further.items()}
        return replies

    def played_out(self, state: Position, boards: Sequence[Board]) -> Position:
        """A program may make the very last move of a game for its player, who has no choice."""
        ends = [state.play(move) for move in state.legal_moves()] if len(state.legal_moves()) == 1 else []
        made = (end for end in ends if end.game_over() and self.board(state) != self.board(end) in boards)
        return next(made, state)

    def mistakes(self, before: Position, after: Position, boards: Sequence[Board]) -> bool:
        """Whether boards that may also hold a reply show that the move from `before` to `after` went wrong."""
        old, new = self.board(before), self.board(after)
        filled = [cell for cell, mark in enumerate(new) if old[cell] == EMPTY != mark]
        missing = all(board[cell] == EMPTY for board in boards for cell in filled)
        return missing or any(board.count(EMPTY) == new.count(EMPTY) for board in set(boards) - {boards[-1]})

    def is_new(self, board: Board) -> bool:
        """Whether a game begins like this, or has had one move, whoever has which mark."""
        return any(
            each == self.board(self.start) or self.reply_in(self.start, [each])
            for each in (board, swapped(board))
        )

    def begins_anew(self, boards: Sequence[Board], *, moved: bool) -> bool:
        """Whether the last of these boards is a game's first, or its second if the computer may have `moved`."""
        return any(self.is_new(board) if moved else board == self.board(self.start) for board in boards[-1:])

    def is_refilled(self, state: Position, board: Board) -> bool:
        """Whether this board has more left to play than the position, as a game that is dealt anew has."""
        return False

    @cached_property
    def mirrored(self) -> "Plan | None":
        """For a game that many programs set out as its mirror image."""
        return None

    def in_own_layout(self, moves: str) -> str:
        """Moves that were written for the usual start, as they are played from this one."""
        return moves

    def notation(self, action: Action) -> str:
        match action.kind:
            case Kind.NEW_GAME | Kind.DECLINE:
                return str(action.kind)
            case Kind.JUNK:
                return action.text
            case Kind.RANGE:
                return self.off_board_notation(action.parts)
            case _:
                return self.start.format_move(self.start.move_at(action.parts))

    def off_board_notation(self, parts: tuple[int, ...]) -> str:
        return ",".join(str(part + 1) for part in parts)

    def ending(self, state: Position, sides: tuple[str, str]) -> str:
        """Why the game is over, as the start of a sentence."""
        return "The game is a tie" if state.winner is None else f"{sides[state.winner]} has won"

    def facets(self, before: Position, move: Any, after: Position) -> dict[str, str]:
        """Ways to sort a move, so that we can say what the failing ones have in common."""
        return {"move": f"the move is {before.format_move(move)}"}


def swapped(board: Board) -> Board:
    """With each player's marks in the other's place."""
    return board.translate(str.maketrans(MARKS, MARKS[::-1])) if isinstance(board, str) else board


@lru_cache(maxsize=32)
def has_few_positions(start: Position) -> bool:
    seen, waiting = {start}, [start]
    while waiting and len(seen) <= _MOST_POSITIONS:
        state = waiting.pop()
        waiting += (new := set(map(state.play, state.legal_moves())) - seen)
        seen |= new
    return not waiting


def forced_winners(state: Position, depth: int = 4) -> set[int | None | Literal["open"]]:
    """Who wins in each way of playing on, with "open" for a way that is too long to follow."""
    if state.game_over():
        return {state.winner}
    if depth == 0 or len(state.legal_moves()) > 4:
        return {"open"}
    return {winner for move in state.legal_moves() for winner in forced_winners(state.play(move), depth - 1)}
