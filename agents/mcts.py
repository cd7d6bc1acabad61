"""Monte Carlo tree search: UCT with random playouts, which also proves wins and losses near the end."""

from collections.abc import Callable
from dataclasses import dataclass
from math import log, sqrt

from ..engine import BoardmarkError, State, TwoPlayerState
from ..engine.options import require_between
from ..engine.state import Move
from .agent import Chooser, fast_generator, moves_to_choose_from, require_two_players
from .alphabeta import AlphaBeta
from .tactics import Tactics, tactics_for

MAX_SIMULATIONS = 1_000_000


class _Node:
    """A state in the tree. `reward` adds up 1 a win and ½ a tie, for the player whose move led here."""

    __slots__ = ("children", "move", "mover", "proved", "reward", "state", "untried", "visits", "winner")

    def __init__(self, state: State, move: Move, mover: int) -> None:
        self.state, self.move, self.mover = state, move, mover
        self.untried = state.legal_moves()
        self.children: list[_Node] = []
        self.visits, self.reward = 0, 0.0
        self.proved, self.winner = not self.untried, state.winner

    def grow(self, random: Callable[[], float]) -> "_Node":
        index = int(random() * len(self.untried))
        move, self.untried = self.untried[index], self.untried[:index] + self.untried[index + 1 :]
        self.children.append(child := _Node(self.state.play(move), move, self.state.turn))
        return child

    def most_promising(self, exploration: float) -> "_Node":
        curiosity = exploration * sqrt(log(self.visits))
        best, highest = self, -1.0
        for child in self.children:
            promise = child.reward / child.visits + curiosity / sqrt(child.visits)
            if promise > highest and child.winner is None:  # a child with a winner here is a proved loss
                best, highest = child, promise
        return best

    def try_to_prove(self) -> None:
        player = self.state.turn
        results = [child.winner for child in self.children if child.proved]
        if player in results:
            self.proved, self.winner = True, player
        elif not self.untried and len(results) == len(self.children):
            self.proved, self.winner = True, None if None in results else 1 - player


@dataclass(frozen=True)
class Mcts:
    """Plays many random games, more of them after the moves that do well."""

    simulations: int = 1_000
    exploration: float = 1.0

    def __post_init__(self) -> None:
        require_between("mcts: simulations", self.simulations, 1, MAX_SIMULATIONS)
        if self.exploration < 0:
            raise BoardmarkError(f"mcts: exploration must be 0 or more, not {self.exploration}")

    def check(self, state: State) -> TwoPlayerState:
        return require_two_players("mcts", state)

    def choose(self, state: State, rng: Chooser) -> Move:
        state = self.check(state)
        moves = moves_to_choose_from(state)
        for move in moves:
            if len(moves) == 1 or state.play(move).winner == state.turn:
                return move
        tactics, random = tactics_for(state), fast_generator(rng).random
        root = _Node(state, None, 1 - state.turn)
        while root.visits < self.simulations and not root.proved:
            self._simulate(root, tactics, random)
        if root.winner is not None:
            # The tree proves who wins, but the first win that it finds may not be the quickest.
            search = AlphaBeta(nodes=10 * self.simulations).search(state, rng, tactics)
            if search.decided:
                return search.moves[0]
        rank = {state.turn: 1, None: 0, 1 - state.turn: -1}
        return max(root.children, key=lambda child: (rank[child.winner], child.visits, child.reward)).move

    def _simulate(self, root: _Node, tactics: Tactics, random: Callable[[], float]) -> None:
        path = [node := root]
        while not (node.untried or node.proved):
            path.append(node := node.most_promising(self.exploration))
        if not node.proved:
            path.append(node := node.grow(random))
        proved = node.proved
        winner = node.winner if proved else tactics.playout(node.state, random)
        for node in reversed(path):
            node.visits += 1
            node.reward += 0.5 if winner is None else winner == node.mover
            if proved and not node.proved:
                node.try_to_prove()
                proved = node.proved
