"""A class gets the same grades when a worker is killed in the middle of it."""

import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from support.clusters import dask_cluster, local_workers, until
from support.solutions import solution_files

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    for number in range(5):
        for name, data in solution_files("nim", "python").items():
            (folder / f"sample-{number}").mkdir(exist_ok=True)
            (folder / f"sample-{number}" / name).write_bytes(data + b"\n# %d\n" % number)
    return folder


def grade(course, folder, *options):
    command = [sys.executable, "-m", "boardmark.cli", "grade", "nim", course, "-o", folder, *options]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL)


def results(run, folder):
    assert run.wait() == 0
    paths = [folder / "gradebook.csv", *sorted(folder.glob("students/*/result.json"))]
    return [path.read_bytes() for path in paths]


def kill_one_at_work(workers):
    for worker in workers:
        with suppress(psutil.Error):
            if worker.children():
                worker.kill()
                return True
    return False


@pytest.fixture(scope="module")
def unbroken(course, tmp_path_factory):
    folder = tmp_path_factory.mktemp("unbroken")
    found = results(grade(course, folder, "--jobs", "1"), folder)
    assert found[0].count(b"graded") == 5
    return found


def test_on_this_machine(course, unbroken, tmp_path):
    run = grade(course, tmp_path, "--jobs", "2")
    until(lambda: kill_one_at_work(local_workers(run.pid)))
    assert results(run, tmp_path) == unbroken


def test_on_a_dask_cluster(course, unbroken, tmp_path):
    with dask_cluster(tmp_path / "dask") as dask:
        run = grade(course, tmp_path / "out", "--cluster", dask.address)
        until(lambda: kill_one_at_work(psutil.Process(worker.pid) for worker in dask.workers))
        assert results(run, tmp_path / "out") == unbroken
