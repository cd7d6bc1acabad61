"""An entrant at the board, ready to be asked for moves."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from reprlib import repr as brief
from typing import Protocol

from ..agents import load_agent
from ..engine import Rng, TwoPlayerState
from ..engine.game_files import GameFileError, blaming_game_files
from ..engine.state import Move, plain_move
from ..sandbox.bots.conditions import Conditions
from ..sandbox.bots.forfeits import Forfeited, Offence
from .entrants import Entrant


class Player(Protocol):
    """Both methods raise Forfeited. A player who has forfeited can still begin another game."""

    def begin(self, seat: int, seed: str) -> None: ...

    def choose(self, state: TwoPlayerState, moves: Sequence[str]) -> Move:
        """A legal move. `moves` led to `state`."""


@contextmanager
def open_player(entrant: Entrant, conditions: Conditions) -> Iterator[Player]:
    if entrant.agent:
        yield _BuiltIn(entrant.agent)
    else:
        from .outside import OutsideBot

        with OutsideBot(entrant, conditions) as bot:
            yield bot


class _BuiltIn:
    """Ours, or an installed package's: trusted, and bounded by a budget of its own instead of a clock."""

    def __init__(self, spec: str) -> None:
        self._choose = load_agent(spec).choose

    def begin(self, seat: int, seed: str) -> None:
        self._rng = Rng(seed)

    def choose(self, state: TwoPlayerState, moves: Sequence[str]) -> Move:
        try:
            with blaming_game_files():
                move = self._choose(state, self._rng)
        except GameFileError:
            raise
        except Exception as error:
            name = type(error).__name__
            raise Forfeited(Offence.CRASH, f"crashed: {name}: {error}", error=name) from None
        return legal_choice(state, move)


def legal_choice(state: TwoPlayerState, move: object) -> Move:
    """The game's own value for what was chosen. Anything else forfeits."""
    legal = state.legal_moves()
    try:
        return legal[legal.index(plain_move(move))]
    except ValueError:
        raise Forfeited(Offence.ILLEGAL, f"chose {brief(move)}, which isn't a legal move") from None
