"""What is said to the players as a game goes on, in the terminal and on the page alike."""

from typing import Any

from ..engine import State, TwoPlayerState
from ..engine.life import Life
from ..engine.maze import Maze
from ..engine.snakes import Snakes
from ..engine.state import Move
from ..engine.wording import counted


class Commentary:
    """The words for any game whose players take turns."""

    def players(self, state: Any) -> tuple[str, ...]:
        return ("Player 1", "Player 2") if isinstance(state, TwoPlayerState) else ("Player 1",)

    def opening(self, state: Any) -> list[str]:
        return []

    def move(self, state: Any, move: Move) -> list[str]:
        who = self.players(state)[state.turn]
        if isinstance(state, TwoPlayerState) and state.sides[state.turn] != who:
            who += f" ({state.sides[state.turn]})"
        if move == state.forced_pass():
            return [f"{who} has no move, and passes."]
        return [f"{who} plays {state.format_move(move)}."]

    def status(self, state: Any) -> str:
        if not state.game_over():
            return f"{self.players(state)[state.turn]}'s turn."
        if state.winner is None:
            return "Game over, it's a tie."
        return f"Game over, {self.players(state)[state.winner]} wins."


class _SnakesCommentary(Commentary):
    def players(self, state: Snakes) -> tuple[str, ...]:
        return state.names

    def opening(self, state: Snakes) -> list[str]:
        return [state.opening()]

    def move(self, state: Snakes, move: int) -> list[str]:
        return state.narrate(move)


class _LifeCommentary(Commentary):
    def move(self, state: Life, move: Move) -> list[str]:
        return []

    def status(self, state: Life) -> str:
        if state.ending == "empty":
            return f"Game over, no cell is alive in generation {state.generation}."
        if state.ending == "still":
            return f"Game over, generations {state.generation - 1} and {state.generation} are the same."
        return f"Generation {state.generation}: {state.population:,} alive."


class _MazeCommentary(Commentary):
    def move(self, state: Maze, move: Move) -> list[str]:
        return []

    def status(self, state: Maze) -> str:
        where = "row {}, column {}".format(*state.position)
        if state.escaped:
            return f"Game over, the mouse is out at {where}, after {counted(state.steps, 'step')}."
        if state.game_over():
            return "Game over, there is no way out."
        return f"Step {state.steps:,}: the mouse is at {where}."


_COMMENTARIES = {Snakes: _SnakesCommentary, Life: _LifeCommentary, Maze: _MazeCommentary}


def commentary_for(state: State) -> Commentary:
    return _COMMENTARIES.get(type(state), Commentary)()
