"""What Life and the maze share: no opponent, and the one move "step"."""

from abc import abstractmethod
from typing import Self

from .errors import IllegalMove, UnreadableMove
from .state import State

STEP = "step"


class SteppedState(State):
    """A game that runs by itself, a step at a time."""

    __slots__ = ()

    turn = 0
    winner = None

    @abstractmethod
    def game_over(self) -> bool: ...

    @abstractmethod
    def _stepped(self) -> Self: ...

    def legal_moves(self) -> tuple[str, ...]:
        return () if self.game_over() else (STEP,)

    def play(self, move: str) -> Self:
        if self.game_over():
            raise IllegalMove("the game is over")
        if move != STEP:
            raise IllegalMove(f'the only move is "{STEP}"')
        return self._stepped()

    def parse_move(self, text: str) -> str:
        if text.strip().lower() != STEP:
            raise UnreadableMove(f'the only move is "{STEP}"')
        return STEP

    def format_move(self, move: str) -> str:
        return move
