"""Three opponents for every two-player game: easy, medium and hard."""

from typing import ClassVar

from ..engine import State, TwoPlayerState
from ..engine.state import Move
from .agent import Chooser, require_two_players
from .alphabeta import MAX_DEPTH, AlphaBeta
from .tactics import Tactics, tactics_for


class _Level:
    """Searches to `depth`, but on some moves only glances: it sees a game end within `glance` moves, no more.

    A shallow search alone would still be perfect in a small game, and the levels would all be alike.
    """

    depth: ClassVar[int]
    glance: ClassVar[int]
    glances_in_ten: ClassVar[int]

    def check(self, state: State) -> TwoPlayerState:
        return require_two_players(type(self).__name__.lower(), state)

    def choose(self, state: State, rng: Chooser) -> Move:
        state = self.check(state)
        glancing = rng.choice(range(10)) < self.glances_in_ten
        tactics = Tactics() if glancing else tactics_for(state)
        agent = AlphaBeta(tactics.pace, self.glance if glancing else self.depth)
        return agent.search(state, rng, tactics).moves[0]


class Easy(_Level):
    """Takes a win when it is offered one, and often plays at random."""

    depth, glance, glances_in_ten = 2, 1, 7


class Medium(_Level):
    """Looks a few moves ahead and blocks a threat, but is sometimes careless."""

    depth, glance, glances_in_ten = 4, 2, 3


class Hard(_Level):
    """Searches for about a second. Perfect at tic-tac-toe and Nim."""

    depth, glance, glances_in_ten = MAX_DEPTH, 0, 0
