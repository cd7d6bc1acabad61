"""Plays matches: `hard` against OpenSpiel's MCTS, and each level against the one below it.

python benchmarks/strength.py openspiel [GAME...] [--games 30]
python benchmarks/strength.py levels [GAME...] [--games 30]
"""

import argparse
import random
from statistics import mean
from time import process_time

from boardmark.agents import load_agent
from boardmark.engine import new_game

OPENSPIEL_NAMES = {"connect4": "connect_four", "othello": "othello"}
LEVEL_GAMES = ("tictactoe", "nim", "connect4", "othello")
PASS_MARK = 0.85


class OpenSpielMcts:
    """The C++ bot as OpenSpiel's own example sets it up. Its actions are numbered as our moves are."""

    def __init__(self, game: str, history: list[int], seed: int) -> None:
        import pyspiel

        self.game, self.history = pyspiel.load_game(OPENSPIEL_NAMES[game]), history
        rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
        self.bot = pyspiel.MCTSBot(self.game, rollouts, 2.0, 1000, 1000, True, seed, False)

    def choose(self, state: object, rng: random.Random) -> int:
        theirs = self.game.new_initial_state()
        for move in self.history:
            theirs.apply_action(move)
        return self.bot.step(theirs)


def match(game: str, agent: str, opponent: str, games: int) -> float:
    """Print the agent's results, with the seats taken in turn, and return its share of the points."""
    points, seconds = [], []
    for number in range(games):
        state, history, rng, seat = new_game(game), [], random.Random(number), number % 2
        ours = load_agent(agent)
        theirs = OpenSpielMcts(game, history, number) if opponent == "openspiel" else load_agent(opponent)
        while not state.game_over():
            began = process_time()
            history.append((ours if state.turn == seat else theirs).choose(state, rng))
            if state.turn == seat:
                seconds.append(process_time() - began)
            state = state.play(history[-1])
        points.append(0.5 if state.winner is None else float(state.winner == seat))
    print(
        f"{game:10} {agent} v {opponent}: {mean(points):.0%} "
        f"(+{points.count(1)} ={points.count(0.5)} -{points.count(0)}), "
        f"CPU seconds a move: mean {mean(seconds):.2f}, most {max(seconds):.2f}",
        flush=True,
    )
    return mean(points)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("against", choices=["openspiel", "levels"])
    parser.add_argument("names", nargs="*", metavar="GAME")
    parser.add_argument("--games", type=int, default=30)
    given = parser.parse_args()
    if given.against == "openspiel":
        shares = [match(game, "hard", "openspiel", given.games) for game in given.names or OPENSPIEL_NAMES]
        if min(shares) < PASS_MARK:
            raise SystemExit(f"hard scored under {PASS_MARK:.0%}")
    else:
        for game in given.names or LEVEL_GAMES:
            for agent, opponent in (("easy", "random"), ("medium", "easy"), ("hard", "medium")):
                match(game, agent, opponent, given.games)


if __name__ == "__main__":
    main()
