"""Times a 1,001 x 1,001 maze against NetworkX, and 1,000 generations of Life against NumPy.

    pip install -r benchmarks/requirements-solo.txt
    python benchmarks/solo_games.py

Each job runs in a process of its own, so that its peak memory is its own. It needs Linux or macOS.
"""

import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor

from boardmark.agents.life import follow
from boardmark.agents.maze import run_maze
from boardmark.engine import Rng, new_game
from boardmark.engine.maze_walls import Walls, generate_maze

Cells = list[tuple[int, int]]

SIDE, GENERATIONS = 200, 1_000
START = 999, 999  # far from the way out


def our_maze(walls: Walls) -> int:
    return len(run_maze(walls, START, "shortest").finished().path()) - 1


def networkx_maze(walls: Walls) -> int:
    import networkx

    cells = [(r, c) for r, line in enumerate(walls.lines) for c, mark in enumerate(line) if mark == " "]
    graph = networkx.Graph(
        ((r, c), to) for r, c in cells for to in ((r + 1, c), (r, c + 1)) if walls.is_open(*to)
    )
    way_out = next(cell for cell in cells if walls.on_edge(*cell))
    return len(networkx.shortest_path(graph, START, way_out)) - 1


def our_life(alive: Cells) -> int:
    return follow(new_game("life", rows=SIDE, columns=SIDE, alive=alive), GENERATIONS).last.population


def numpy_life(alive: Cells) -> int:
    import numpy

    grid = numpy.zeros((SIDE + 2, SIDE + 2), numpy.uint8)
    inner = grid[1:-1, 1:-1]
    inner[tuple(zip(*alive, strict=True))] = 1
    for _ in range(GENERATIONS):
        across = grid[:, :-2] + grid[:, 1:-1] + grid[:, 2:]
        block = across[:-2] + across[1:-1] + across[2:]
        inner[:] = (block == 3) | ((block == 4) & (inner == 1))
    return int(inner.sum())


def measured(work: Callable[..., int], given: object, module: str) -> tuple[int, float, float]:
    __import__(module)
    began = time.process_time()
    answer = work(given)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return answer, time.process_time() - began, peak


def main() -> None:
    rng = Rng(1)
    soup = [(row, column) for row in range(SIDE) for column in range(SIDE) if rng.below(3) == 0]
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        walls = pool.submit(generate_maze, 1001, 1001).result()
        for title, given, ours, theirs, peer in (
            ("maze", walls, our_maze, networkx_maze, "networkx"),
            ("life", soup, our_life, numpy_life, "numpy"),
        ):
            answer, seconds, peak = pool.submit(measured, ours, given, "boardmark.engine").result()
            peer_answer, peer_seconds, peer_peak = pool.submit(measured, theirs, given, peer).result()
            if answer != peer_answer:
                sys.exit(f"{title}: we found {answer}, and {peer} found {peer_answer}")
            print(
                f"{title}: {seconds:.2f} CPU s and {peak:.0f} MB; {peer} {peer_seconds:.2f} s and "
                f"{peer_peak:.0f} MB; {peer_seconds / seconds:.1f}x its speed"
            )


if __name__ == "__main__":
    main()
