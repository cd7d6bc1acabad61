"""Alpha-beta search with a transposition table and a budget of nodes."""

from collections.abc import Sequence
from contextlib import suppress

from ..engine import TwoPlayerState
from ..engine.state import Move
from .tactics import UNIT, Position, Tactics

TO_THE_END = -1  # a depth that never counts down to 0
INFINITY = 1 << 29

_UNKNOWN = (-INFINITY, INFINITY)
_TABLE_CELLS = 16_000_000  # a position on a larger board takes more memory, so fewer are kept


class OutOfNodes(Exception):
    """The search has used its budget."""


class Search:
    """The search of one state. A node is a position that the search makes. Raise `budget` to go on."""

    def __init__(self, tactics: Tactics, state: TwoPlayerState, moves: Sequence[Move], budget: int) -> None:
        self.budget = budget
        self.nodes = 0
        self.moves = list(moves)  # the best so far is first
        self.depth, self.score = 0, 0  # of the last round that was finished
        self._tactics, self._state = tactics, state
        self._bounds: dict[Position, tuple[int, int]] = {}
        self._table_size = _TABLE_CELLS // max(40, len(state.grid.cells))
        self._best_child: dict[Position, int] = {}
        self._guessed, self._exact = False, False

    def deepen(self, deepest: int = INFINITY) -> None:
        """Look one move further each round, until the budget is used or nothing is left to guess."""
        with suppress(OutOfNodes, RecursionError):
            while not self._exact and self.depth < deepest:
                self.score = self._find_best(self.depth + 1)
                self.depth += 1
                self._exact, self._guessed = not self._guessed, False
                self._bounds.clear()

    def _find_best(self, depth: int) -> int:
        first, *others = self.moves
        best, score = first, self.score_of(first, depth, -INFINITY, INFINITY)
        for move in others:
            # Should the budget end now, any move beats one that is seen to lose.
            if score <= -UNIT < self.score:
                self.prefer(move)
            if self.score_of(move, depth, score, score + 1) > score:
                self.prefer(best := move)
                score = self.score_of(move, depth, score, INFINITY)
        self.prefer(best)
        return score

    def prefer(self, move: Move) -> None:
        self.moves.remove(move)
        self.moves.insert(0, move)

    def score_of(self, move: Move, depth: int, alpha: int, beta: int) -> int:
        """The score of a first move if it lies between alpha and beta, or else a bound on it."""
        child = self._state.play(move)
        same_player = child.turn == self._state.turn
        if child.game_over():
            score = self._tactics.final(child)
        else:
            window = (alpha, beta) if same_player else (-beta, -alpha)
            score = self._negamax(self._tactics.position(child), depth - 1, *window)
        return score if same_player else -score

    def _negamax(self, position: Position, depth: int, alpha: int, beta: int) -> int:
        if depth == 0:
            self._guessed = True
            return self._tactics.evaluate(position)
        lower, upper = self._bounds.get(position, _UNKNOWN)
        if lower >= beta or lower == upper:
            return lower
        if upper <= alpha:
            return upper
        if self.nodes >= self.budget:
            raise OutOfNodes
        children = self._tactics.expand(position, alpha, beta)
        if isinstance(children, int):
            return children
        made = isinstance(children, list)
        self.nodes += made * len(children)
        if len(children) > 1:  # a forced move costs no depth
            depth -= 1

        order = list(range(len(children)))
        if favourite := self._best_child.get(position):
            order.insert(0, order.pop(favourite))
        best, floor = -INFINITY, alpha
        for index in order:
            self.nodes += not made
            score = -self._negamax(children[index], depth, -beta, -floor)
            if score > best:
                best = score
                if score > floor:
                    floor, favourite = score, index
                    if score >= beta:
                        break

        if len(self._bounds) + len(self._best_child) > self._table_size:
            self._bounds.clear()
            self._best_child.clear()
        self._bounds[position] = (best if best > alpha else lower, best if best < beta else upper)
        if favourite is not None:
            self._best_child[position] = favourite
        return best

    @property
    def decided(self) -> bool:
        """Whether the best move is known to win, or every move to lose."""
        return abs(self.score) >= UNIT
