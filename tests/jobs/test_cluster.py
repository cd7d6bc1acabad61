import socket

import pytest

from boardmark.engine.errors import BoardmarkError
from boardmark.jobs import Store, cluster, open_executor, run_jobs
from support.clusters import dask_cluster
from support.work import do, squares, times_run


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    with dask_cluster(tmp_path_factory.mktemp("dask"), workers=1) as dask:
        yield dask


def run(address, folder, jobs, **options):
    with open_executor(cluster=address) as executor:
        return dict(run_jobs(do, jobs, Store(folder / "store"), executor, **options))


def test_a_workers_refusal_reaches_the_user(dask, tmp_path):
    with pytest.raises(BoardmarkError, match="A worker of the cluster.*No JDK here"):
        run(dask.address, tmp_path, squares(tmp_path, 1, n0="refuse"))


def test_a_worker_with_another_boardmark_refuses(dask, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "version", lambda: "0.0.1+other")
    with pytest.raises(BoardmarkError, match=r"but this is 0\.0\.1\+other"):
        run(dask.address, tmp_path, squares(tmp_path, 1))
    assert times_run(tmp_path, 0) == 0


@pytest.mark.slow
def test_a_job_that_kills_every_worker_that_takes_it_never_stops_the_rest(tmp_path):
    with dask_cluster(tmp_path / "dask", workers=0) as dask:
        dask.add_worker("--nanny")
        results = run(dask.address, tmp_path, squares(tmp_path, 6, n1="die"), lost=lambda *_: b"lost")
    assert list(map(results.get, sorted(results))) == [b"0", b"lost", b"4", b"9", b"16", b"25"]


def test_a_cluster_that_loses_its_workers_or_its_scheduler_says_so(dask, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "WORKERLESS_SECONDS", 1)
    with pytest.raises(BoardmarkError, match="no workers.*dask worker tcp://127.0.0.1"):
        run(dask.address, tmp_path, squares(tmp_path, 1, n0="die"))

    def jobs():
        yield from squares(tmp_path, 1)
        dask.scheduler.kill()

    monkeypatch.undo()
    with pytest.raises(BoardmarkError, match="stopped working for us"):
        run(dask.address, tmp_path, jobs())


@pytest.mark.parametrize("listening", [False, True])
def test_a_cluster_that_does_not_answer(listening, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.5)
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        if listening:
            held.listen()
        address = f"tcp://127.0.0.1:{held.getsockname()[1]}"
        with pytest.raises(BoardmarkError, match=f"{address} didn't answer"), open_executor(cluster=address):
            pass


@pytest.mark.parametrize("address", ["", "nonsense://", "tcp://127.0.0.1:port"])
def test_text_that_is_no_address(address):
    with pytest.raises(BoardmarkError, match="isn't an address"), open_executor(cluster=address):
        pass
