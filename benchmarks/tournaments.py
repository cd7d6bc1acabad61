"""Tournaments against PettingZoo and kaggle-environments, on more workers, and at a million games. For Linux.

    python benchmarks/tournaments.py --peers PYTHON [speed] [bots] [workers] [million]

Our figures are for the whole command, with its start-up, ratings, records and pages. A peer's are for its
loop alone. The first two parts hold both sides to one core.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

BOT = "def choose(state, rng):\n    return rng.choice(state.legal_moves())\n"
RANDOM_PAIR = "tictactoe", "a=random", "b=random"


class Run(NamedTuple):
    wall: float
    cpu: float
    peak_mb: float
    files: int
    isolation: str | None


def one_core() -> None:
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def ours(*arguments: object, pinned: bool = False) -> Run:
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "bot.py").write_text(BOT, encoding="utf-8")
        command = [sys.executable, "-m", "boardmark.cli", "tournament", *map(str, arguments), "-o", "cup"]
        began, before, peak = time.perf_counter(), _children_cpu(), 0
        process = psutil.Popen(
            command, cwd=scratch, stdout=subprocess.DEVNULL, preexec_fn=one_core if pinned else None
        )
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children(True)]))
                process.wait(0.2)
        wall, cup = time.perf_counter() - began, Path(scratch, "cup")
        summary = json.loads((cup / "standings.json").read_bytes())
        assert not any(row["forfeits"] for row in summary["standings"])
        files = sum(path.is_file() for path in cup.rglob("*"))
        return Run(wall, _children_cpu() - before, peak / 2**20, files, summary["isolation"])


def _children_cpu() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def compare(python: str, peer: str, their_games: int, games: int, *arguments: object) -> None:
    command = [python, Path(__file__).with_name("tournaments_peers.py"), peer, str(their_games)]
    said = subprocess.run(command, capture_output=True, check=True, preexec_fn=one_core).stdout
    version, wall, cpu = json.loads(said.splitlines()[-1])
    run = ours(*arguments, "--games", games, "--jobs", 1, pinned=True)
    print(f"{' '.join(map(str, arguments))}, {games:,} games, isolation {run.isolation}; {peer} {version}")
    for clock, mine, theirs in (("wall", run.wall, wall), ("CPU", run.cpu, cpu)):
        mine, theirs = games / mine, their_games / theirs
        print(f"  games a second of {clock} time: {mine:,.0f} against {theirs:,.0f}, {mine / theirs:.1f}×")


def workers() -> None:
    field = "connect4", "a=mcts:simulations=200", "b=mcts:simulations=200", "--games", 200
    one, two = ours(*field, "--jobs", 1), ours(*field, "--jobs", 2)
    print(
        f"200 MCTS games: {one.wall:.1f} s on one worker and {two.wall:.1f} s on two, {one.wall / two.wall:.2f}×"
    )
    print(f"  CPU time {one.cpu:.1f} s and {two.cpu:.1f} s; load average {os.getloadavg()[0]:.1f}")


def million() -> None:
    run = ours("connect4", "a=random", "b=random", "--games", 1_000_000, "--jobs", 2)
    print(
        f"A million games of Connect-4 on two workers: {run.peak_mb:.0f} MB in all processes, {run.files} files"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--peers", default=sys.executable, help="a Python that has the peers")
    parser.add_argument("parts", nargs="*")
    given = parser.parse_args()
    parts = {
        "speed": lambda: compare(given.peers, "pettingzoo", 2000, 100_000, *RANDOM_PAIR),
        "bots": lambda: compare(
            given.peers, "kaggle-environments", 100, 10_000, "connect4", "a=bot.py", "b=bot.py"
        ),
        "workers": workers,
        "million": million,
    }
    for name in given.parts or parts:
        parts[name]()


if __name__ == "__main__":
    main()
