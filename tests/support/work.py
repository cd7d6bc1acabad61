"""Jobs for the tests of long work. Workers import them from here."""

import os
import signal
import sys
import tempfile
import time
from pathlib import Path

from boardmark.engine.errors import BoardmarkError
from boardmark.jobs import Store, open_executor, run_jobs


def do(payload):
    """Notes in `folder` that it ran, and then behaves as `how` says."""
    folder, number, how = payload
    log = Path(folder, f"ran-{number}")
    first = not log.exists()
    with log.open("a", encoding="utf-8") as file:
        print(os.getpid(), file=file)
    if how == "die" or (how == "die-once" and first):
        os._exit(9)
    if how == "bug":
        raise KeyError("oops")
    if how == "refuse":
        raise BoardmarkError("No JDK here.")
    if how == "hang-once" and first:
        with tempfile.TemporaryDirectory(prefix="scratch-", dir=folder):
            time.sleep(600)
    return str(number * number).encode()


def squares(folder, count, **ways):
    return [(f"key{n}", (str(folder), n, ways.get(f"n{n}", ""))) for n in range(count)]


def times_run(folder, number):
    log = Path(folder, f"ran-{number}")
    return len(log.read_text(encoding="utf-8").split()) if log.exists() else 0


if __name__ == "__main__":
    from support import work

    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits SIG_IGN
    place = Path(sys.argv[1])
    with open_executor(2) as executor:
        jobs = squares(place, 20, **dict.fromkeys(sys.argv[2:], "hang-once"))
        print(sum(int(result) for _, result in run_jobs(work.do, jobs, Store(place / "store"), executor)))
