"""Times a whole `check` of each of our window solutions, beside that of the console solution of the same game.

python benchmarks/windows.py [--rounds N] [GAME/SOLUTION ...]

Needs psutil. It fails if two rounds give different results.
"""

import argparse
import sys

from checking import SOLUTIONS, Timing, timed

WINDOWS = ("swing", "applet", "tk", "pygame")


def checked(solution: str) -> Timing:
    game = solution.partition("/")[0]
    command = [
        sys.executable,
        "-m",
        "boardmark.cli",
        "check",
        game,
        str(SOLUTIONS.parent / solution),
        "--json",
    ]
    return timed(command, "python")


def main() -> None:
    ours = [f"{path.parent.name}/{path.name}" for path in sorted(SOLUTIONS.parent.glob("*/*"))]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "solutions", nargs="*", default=[s for s in ours if s.split("/")[1].startswith(WINDOWS)]
    )
    parser.add_argument("--rounds", type=int, default=1)
    options = parser.parse_args()
    consoles: dict[str, float] = {}
    for solution in options.solutions:
        game, name = solution.split("/")
        peer = f"{game}/{'python' if name.startswith(('tk', 'pygame')) else 'java'}"
        consoles[peer] = consoles.get(peer) or checked(peer).cpu
        rounds = [checked(solution) for _ in range(options.rounds)]
        result, cpu = rounds[0].printed, min(each.cpu for each in rounds)
        assert all(each.printed == result for each in rounds), f"{solution} gave different results"
        print(
            f"{solution}: {result['score']} points, {result['coverage']['scripts']:,} scripts, "
            f"{result['coverage']['positions']:,} positions, {cpu:.1f} s of CPU, "
            f"{cpu / consoles[peer]:.1f} times the console's, {max(each.megabytes for each in rounds):.0f} MB",
            flush=True,
        )


if __name__ == "__main__":
    main()
