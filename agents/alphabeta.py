"""The agent that searches as deep as its budget allows."""

from dataclasses import dataclass

from ..engine import State, TwoPlayerState
from ..engine.options import require_between
from ..engine.state import Move
from .agent import Chooser, require_two_players, shuffled_moves
from .search import Search
from .tactics import Tactics, tactics_for

MAX_NODES = 1_000_000_000
MAX_DEPTH = 200


@dataclass(frozen=True)
class AlphaBeta:
    """Looks ahead as far as its budget of nodes allows, and is exact when it sees the end."""

    nodes: int = 20_000
    depth: int = MAX_DEPTH

    def __post_init__(self) -> None:
        require_between("alphabeta: nodes", self.nodes, 1, MAX_NODES)
        require_between("alphabeta: depth", self.depth, 1, MAX_DEPTH)

    def check(self, state: State) -> TwoPlayerState:
        return require_two_players("alphabeta", state)

    def choose(self, state: State, rng: Chooser) -> Move:
        state = self.check(state)
        return self.search(state, rng, tactics_for(state)).moves[0]

    def search(self, state: TwoPlayerState, rng: Chooser, tactics: Tactics) -> Search:
        search = Search(tactics, state, shuffled_moves(state, rng), self.nodes)
        if len(search.moves) > 1:
            search.deepen(self.depth)
        return search
