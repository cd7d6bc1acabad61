"""Grades a class of 20 and a class of 200, and compares their time and memory.

python benchmarks/classes.py [--sizes 20 200] [--jobs N]

Every submission is different, so none is spared. The game is a small Nim, so that the cost of handling the
class isn't hidden behind the cost of playing. Needs psutil.
"""

import argparse
import subprocess
import sys
import tempfile
import time
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

FIXTURES = Path(__file__).parents[1] / "fixtures"
NIM = FIXTURES / "solutions" / "nim"
MOST_TIME = 1.1  # of the time in proportion to the size
MOST_MEMORY = 1.25


class Cost(NamedTuple):
    wall: float
    cpu: float  # of the command and of every child that it waited for
    own_mb: float
    total_mb: float


def programs() -> list[str]:
    """The Python solution, and nine faulty variants of it."""
    (source,) = (path.read_text(encoding="utf-8") for path in (NIM / "python").glob("*.py"))
    variants = [source]
    for fault in tomllib.loads((NIM / "faults.toml").read_text(encoding="utf-8"))["fault"]:
        if fault["solution"] == "python":
            variants.append(source)
            for old, new in fault["edits"]:
                variants[-1] = variants[-1].replace(old, new)
    return variants[:10]


def small(text: str) -> str:
    return text.replace("[7, 5, 3]", "[3, 2, 1]")


def write_class(folder: Path, size: int) -> None:
    rubric = (FIXTURES / "assignments" / "nim" / "assignment.toml").read_text(encoding="utf-8")
    (folder / "assignment.toml").write_text(small(rubric), encoding="utf-8")
    (folder / "class").mkdir()
    sources = programs()
    for number in range(size):
        text = f"{sources[number % len(sources)]}\n# Submission {number}\n"
        (folder / "class" / f"sample-{number:04}.py").write_text(small(text), encoding="utf-8")


def children_cpu() -> float:
    times = psutil.Process().cpu_times()
    return times.children_user + times.children_system


def measure(arguments: list[str]) -> Cost:
    began, cpu, own, total = time.perf_counter(), children_cpu(), 0, 0
    run = psutil.Popen([sys.executable, "-m", "boardmark.cli", *arguments], stdout=subprocess.DEVNULL)
    while run.poll() is None:
        with suppress(psutil.Error):
            sizes = [process.memory_info().rss for process in (run, *run.children(recursive=True))]
            own, total = max(own, sizes[0]), max(total, sum(sizes))
        time.sleep(0.2)
    if run.returncode:
        sys.exit(f"grade ended with status {run.returncode}")
    return Cost(time.perf_counter() - began, children_cpu() - cpu, own / 2**20, total / 2**20)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs=2, default=(20, 200))
    parser.add_argument("--jobs", default="2")
    options = parser.parse_args()
    costs = []
    print("students   wall s   CPU s   own MB   all MB   regrade CPU s")
    for size in options.sizes:
        with tempfile.TemporaryDirectory() as scratch:
            write_class(Path(scratch), size)
            arguments = ["grade", scratch, f"{scratch}/class", "-o", f"{scratch}/out", "--jobs", options.jobs]
            cost, again = measure(arguments), measure(arguments)
        print(
            f"{size:8} {cost.wall:8.1f} {cost.cpu:7.1f} {cost.own_mb:8.0f} {cost.total_mb:8.0f} {again.cpu:15.1f}"
        )
        costs.append(cost)
    ratio = Cost(*(large / small for small, large in zip(*costs, strict=True)))
    print(f"   ratio {ratio.wall:8.2f} {ratio.cpu:7.2f} {ratio.own_mb:8.2f} {ratio.total_mb:8.2f}")
    sys.exit(ratio.cpu > MOST_TIME * options.sizes[1] / options.sizes[0] or ratio.total_mb > MOST_MEMORY)


if __name__ == "__main__":
    main()
