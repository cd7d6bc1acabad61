"""Times our whole exhaustive `check` beside check50's 20 games, on the same correct tic-tac-toe programs.

python benchmarks/checking.py [--check50 PATH] [--rounds N]

Needs psutil, and check50 from requirements-check50.txt, which may be in another environment.
"""

import argparse
import json
import os
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

import psutil

HERE = Path(__file__).resolve().parent
SOLUTIONS = HERE.parent / "fixtures" / "solutions" / "tictactoe"
GOALS = {"python": 1 / 3, "java": 1}


def megabytes(process: psutil.Process) -> float:
    """The memory of a process and all below it, besides any JVM."""
    total = 0
    with suppress(psutil.Error):
        for member in (process, *process.children(recursive=True)):
            with suppress(psutil.Error):
                total += 0 if member.name() == "java" else member.memory_info().rss
    return total / 1e6


def timed(command: list[str], language: str) -> tuple[float, float, dict]:
    """Wall seconds, peak megabytes, and the JSON that it printed."""
    environment = os.environ | {"BENCHMARK_LANGUAGE": language}
    with tempfile.TemporaryFile() as output:
        began, peak = time.perf_counter(), 0.0
        process = psutil.Popen(command, cwd=SOLUTIONS / language, env=environment, stdout=output)
        while process.poll() is None:
            peak = max(peak, megabytes(process))
            with suppress(psutil.TimeoutExpired):
                process.wait(0.2)
        seconds = time.perf_counter() - began
        output.seek(0)
        return seconds, peak, json.load(output)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check50", default="check50")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    theirs = [options.check50, "--dev", str(HERE / "check50_checks"), "-o", "json"]
    ours = [sys.executable, "-m", "boardmark.cli", "check", "tictactoe", ".", "--json"]
    for language, goal in GOALS.items():
        rounds = [(timed(theirs, language), timed(ours, language)) for _ in range(options.rounds)]
        for (_, _, peer), (_, _, result) in rounds:
            assert [check["passed"] for check in peer["results"]] == [True] * 21, peer
            assert (result["score"], result["coverage"]["positions"]) == (10, 5478), result
        peer_seconds, our_seconds = (median(pair[side][0] for pair in rounds) for side in (0, 1))
        print(
            f"{language}: check50 {peer_seconds:.1f} s, boardmark {our_seconds:.1f} s, ratio "
            f"{our_seconds / peer_seconds:.2f} (goal {goal:.2f}), {max(pair[1][1] for pair in rounds):.0f} MB"
        )


if __name__ == "__main__":
    main()
