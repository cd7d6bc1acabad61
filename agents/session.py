"""Games being played by people and agents: seats, undo, hints and new games, with no screen of its own."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from ..engine import BoardmarkError, IllegalMove, Rng, State, TwoPlayerState
from ..engine.record import Record
from ..engine.state import Move
from .agent import Agent, Chooser
from .alphabeta import AlphaBeta
from .commentary import commentary_for
from .kernels import speed_up
from .solving import solve
from .tactics import tactics_for

_NODES_TO_VALUE = 60_000


class Seat(NamedTuple):
    name: str
    agent: Agent | None


HUMAN = Seat("human", None)


class Session:
    """`log` holds what has been said in this game. Seats that aren't given are human."""

    def __init__(
        self, start: State, seats: Sequence[Seat] = (), seed: int | str = 1, moves: Iterable[Move] = ()
    ) -> None:
        self.seats, self.seed, self.games = list(seats), seed, 0
        self._commentary = commentary_for(start)
        self.new_game(start)
        self._replay(list(moves))

    def new_game(self, start: State | None = None) -> None:
        self.start: Any = start or self.start
        self.games += 1
        self._movers: dict[int, str] = {}  # who was in the seat, by how many moves came before
        self.players = self._commentary.players(self.start)
        self.opening = self._commentary.opening(self.start)
        self.seats = (self.seats + [HUMAN] * len(self.players))[: len(self.players)]
        self._replay([])

    def _replay(self, moves: list[Move]) -> None:
        """Only the moves are kept, since a long run of Life has no room for every state."""
        self.state: Any = self.start
        self.before: Any = None  # the state before the last move that wasn't a pass
        self.moves: list[Move] = []
        self.log = [*self.opening]
        self._choices: list[tuple[int, int]] = []  # for each chosen move: how many came before, and whose
        for move in moves:
            self._make(move)
        self._pass_if_forced()

    def _make(self, move: Move) -> None:
        try:
            after = self.state.play(move)
        except IllegalMove as error:
            raise type(error)(error.written) from None
        if move != self.state.forced_pass():
            self.before = self.state
            self._choices.append((len(self.moves), self.state.turn))
        self.log += self._commentary.move(self.state, move)
        self.moves.append(move)
        self.state = after

    def _pass_if_forced(self) -> None:
        while (move := self.state.forced_pass()) is not None:
            self._make(move)

    def play(self, move: Move) -> list[str]:
        """Make a move, and any pass that it forces. Gives what there is to say about them."""
        said, count, seat = len(self.log), len(self.moves), self.seats[self.state.turn]
        self._make(move)
        self._movers[count] = seat.name
        self._pass_if_forced()
        return self.log[said:]

    @property
    def status(self) -> str:
        return self._commentary.status(self.state)

    def wording(self, move: Move) -> str:
        return self._commentary.wording(self.state, move)

    @property
    def agent(self) -> Agent | None:
        """The agent whose move it is, if it is an agent's."""
        return None if self.state.game_over() else self.seats[self.state.turn].agent

    def _rng(self) -> Rng:
        """One for each move, so that an undo or a hint doesn't change what the die rolls next."""
        return Rng(f"{self.seed} {self.games} {len(self.moves)}")

    def chance(self) -> Move:
        """A legal move at random: the roll of the die."""
        return self._rng().choice(self.state.legal_moves())

    def thought(self) -> Callable[[], Move]:
        """The search for the agent's move, or else for a hint. It may run while the session goes on."""
        if self.state.game_over():
            raise BoardmarkError("the game is over")
        if not (self.agent or isinstance(self.state, TwoPlayerState)):
            raise BoardmarkError("there is nothing to choose in this game, so there is no hint")
        return partial(self.agent.choose if self.agent else hint, self.state, self._rng())

    def undo(self) -> None:
        """Go back to a person's last move; with no person playing, to the last move."""
        people = {number for number, seat in enumerate(self.seats) if seat.agent is None}
        for count, turn in reversed(self._choices):
            if turn in people or not people:
                return self._replay(self.moves[:count])
        raise BoardmarkError("there is no move to take back")

    def record(self) -> Record:
        return Record.of(self.start, self.moves, map(self._credit, range(len(self.seats))))

    def _credit(self, player: int) -> str:
        """All who have moved for this player, since a seat can change hands. Until one has, who sits there."""
        movers = (self._movers.get(count) for count, turn in self._choices if turn == player)
        return " and ".join(dict.fromkeys(filter(None, movers))) or self.seats[player].name

    def require_recordable(self) -> None:
        if Record.of(self.start, ()).start() != self.start:
            raise BoardmarkError("a record starts from a game's first move, so this position can't be saved")


def hint(state: Any, rng: Chooser) -> Move:
    """The best move that about a second's search finds."""
    tactics = tactics_for(state)
    return AlphaBeta(tactics.pace * speed_up(tactics)).search(state, rng, tactics).moves[0]


def move_values(state: TwoPlayerState) -> dict[Move, int] | None:
    """Whether each move wins (1), ties (0) or loses (-1) for its player. None if that is too far off."""
    values, nodes = {}, _NODES_TO_VALUE * speed_up(tactics_for(state))
    for move in state.legal_moves():
        after = state.play(move)
        solution = solve(after, max(nodes, 1))
        if solution.value is None:
            return None
        values[move] = solution.value if after.turn == state.turn else -solution.value
        nodes -= solution.nodes
    return values
