"""Times a peer's bare loop of random games. tournaments.py runs this under the peers' Python."""

import json
import random
import sys
import time
from collections.abc import Callable
from importlib.metadata import version


def pettingzoo() -> Callable[[], None]:
    from pettingzoo.classic.tictactoe.tictactoe import env

    table = env()

    def play() -> None:
        table.reset()
        for _ in table.agent_iter():
            seen, _, over, cut, _ = table.last()
            table.step(None if over or cut else random.choice(seen["action_mask"].nonzero()[0].tolist()))

    return play


def kaggle() -> Callable[[], None]:
    from kaggle_environments import make

    def bot(observation, configuration):  # noqa: ANN001, ANN202
        return random.choice([at for at in range(configuration.columns) if not observation.board[at]])

    table = make("connectx")

    def play() -> None:
        assert all(seat.status == "DONE" for seat in table.run([bot, bot])[-1])

    return play


if __name__ == "__main__":
    peer, games = sys.argv[1], int(sys.argv[2])
    play = {"pettingzoo": pettingzoo, "kaggle-environments": kaggle}[peer]()
    play()
    wall, cpu = time.perf_counter(), time.process_time()
    for _ in range(games):
        play()
    print(json.dumps([version(peer), time.perf_counter() - wall, time.process_time() - cpu]))
