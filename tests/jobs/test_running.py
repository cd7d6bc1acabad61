import errno
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import psutil
import pytest

from boardmark.engine.errors import BoardmarkError
from boardmark.jobs import Store, open_executor, run_jobs
from support.clusters import ended, until, with_support
from support.work import do, squares, times_run

SQUARES = {f"key{n}": str(n * n).encode() for n in range(8)}


@pytest.fixture(scope="module")
def executor():
    with open_executor(2) as executor:
        yield executor


@pytest.fixture
def run(tmp_path, executor):
    return lambda jobs, **options: dict(run_jobs(do, jobs, Store(tmp_path / "store"), executor, **options))


def test_a_rerun_does_only_what_is_missing(run, tmp_path):
    run(squares(tmp_path, 5))
    assert run(squares(tmp_path, 8)) == SQUARES
    assert [times_run(tmp_path, n) for n in range(8)] == [1] * 8


def test_a_worker_that_dies_loses_nothing(run, tmp_path):
    assert run(squares(tmp_path, 8, n1="die-once", n2="die-once")) == SQUARES


@pytest.mark.parametrize(("how", "why"), [("die", "status 9"), ("bug", "KeyError")])
def test_a_lost_job_never_stops_the_rest_and_is_tried_again_next_time(run, tmp_path, how, why):
    results = run(squares(tmp_path, 8, n1=how), lost=lambda payload, why: why.encode())
    assert why in results.pop("key1").decode()
    assert results.items() < SQUARES.items() and len(results) == 7
    assert run(squares(tmp_path, 8)) == SQUARES


def test_a_lost_job_with_no_stand_in_fails_the_run_after_the_rest(run, tmp_path):
    with pytest.raises(BoardmarkError, match="1 of the jobs.*oops"):
        run(squares(tmp_path, 8, n0="bug"))
    assert Store(tmp_path / "store").get("key7") == b"49"


def test_a_refusal_in_a_worker_reaches_the_user(run, tmp_path):
    with pytest.raises(BoardmarkError, match="No JDK here"):
        run(squares(tmp_path, 1, n0="refuse"), lost=lambda payload, why: b"0")


def test_a_result_that_is_not_kept_is_worked_out_again(run, tmp_path):
    for _ in range(2):
        run(squares(tmp_path, 2), keep=lambda result: result != b"1")
    assert [times_run(tmp_path, n) for n in range(2)] == [1, 2]


def test_jobs_are_read_only_as_they_are_needed_on_any_executor(tmp_path):
    numbers = count()
    endless = ((f"key{n}", (str(tmp_path), n, "")) for n in numbers)
    with ThreadPoolExecutor(1) as threads:
        assert len(list(islice(run_jobs(do, endless, Store(tmp_path), threads), 5))) == 5
    assert next(numbers) <= 5 + 3 * os.cpu_count()


def test_a_full_disk_names_the_file_and_a_rerun_finishes(run, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    run(squares(tmp_path, 3))
    with monkeypatch.context() as patch, pytest.raises(OSError, match=r"No space.*key3\.json"):
        patch.setattr(os, "fsync", full)
        run(squares(tmp_path, 4))
    assert len([path for path in (tmp_path / "store").rglob("*") if path.is_file()]) == 3
    assert run(squares(tmp_path, 8)) == SQUARES
    assert times_run(tmp_path, 2) == 1


def start(folder, *hanging):
    command = [sys.executable, "-m", "support.work", str(folder), *hanging]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, env=with_support(), start_new_session=True, **pipes)


@pytest.mark.parametrize(
    "stop", [lambda run: run.kill(), lambda run: os.killpg(run.pid, signal.SIGINT)], ids=["kill", "ctrl-c"]
)
def test_workers_clean_up_and_end_with_us_and_a_rerun_resumes(tmp_path, stop):
    run = start(tmp_path, "n3")
    until(lambda: len(list(tmp_path.glob("store/*/*.json"))) == 19 and list(tmp_path.glob("scratch-*")))
    children = psutil.Process(run.pid).children(recursive=True)
    assert len(children) >= 2
    stop(run)
    run.communicate()
    until(lambda: all(map(ended, children)))
    assert not list(tmp_path.glob("scratch-*"))
    assert int(start(tmp_path).communicate()[0]) == sum(n * n for n in range(20))
    assert [n for n in range(20) if times_run(tmp_path, n) != 1] == [3]


def test_two_runs_on_one_folder_both_finish_right(tmp_path):
    runs = [start(tmp_path), start(tmp_path)]
    assert [int(run.communicate()[0]) for run in runs] == [sum(n * n for n in range(20))] * 2
    assert len([path for path in (tmp_path / "store").rglob("*") if path.is_file()]) == 20
