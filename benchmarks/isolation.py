"""Grades the sample class at each level of isolation, and compares the CPU time with that of limits only.

python benchmarks/isolation.py [--rounds N] [--students N]

Levels take turns on each submission, and its quickest round counts, so a busy machine affects them alike.
"""

import argparse
import os
import sys
from pathlib import Path

from boardmark.grader.intake.single import read_submission
from boardmark.grader.loading import load_assignment
from boardmark.grader.submission import grade_submission
from boardmark.sandbox import Isolation
from boardmark.sandbox.isolation import why_not

CLASS = Path(__file__).parents[1] / "fixtures" / "sample-class"
MOST = 1.1


def cpu_seconds() -> float:
    """Ours, and that of every process of the boxes that have closed."""
    return sum(os.times()[:4])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--students", type=int, help="only the first so many")
    options = parser.parse_args()
    assignment = load_assignment("tictactoe")
    levels = [level for level in Isolation if not why_not(level)]
    totals = dict.fromkeys(levels, 0.0)
    for path in sorted(CLASS.glob("sample-*"))[: options.students]:
        files, times = read_submission(path, assignment), {level: [] for level in levels}
        for level in levels * options.rounds:
            before = cpu_seconds()
            grade_submission(assignment, files, level)
            times[level].append(cpu_seconds() - before)
        for level in levels:
            totals[level] += min(times[level])
    ratios = {level: total / totals[Isolation.LIMITS_ONLY] for level, total in totals.items()}
    for level in levels:
        print(f"{level:12} {totals[level]:6.1f} CPU-seconds  {ratios[level]:.3f} times limits only")
    return int(max(ratios.values()) > MOST)


if __name__ == "__main__":
    sys.exit(main())
