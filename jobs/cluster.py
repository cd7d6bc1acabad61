"""A Dask cluster as an executor, with its troubles put in our own words."""

import logging
import pickle
import re
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future
from contextlib import suppress
from functools import partial
from typing import Any

from ..engine.errors import BoardmarkError
from .background import in_background
from .keys import version
from .processes import WorkerDied

CONNECT_SECONDS = 5
WORKERLESS_SECONDS = 30  # long enough for a worker that died to be started again
_RECOUNT_SECONDS = 1
_ADDRESS = re.compile(r"(\w+://)?[^\s/]+:\d+/?")
_WAY_OUT = (
    "Give the address that `dask scheduler` prints, such as tcp://HOST:8786, "
    "or leave out --cluster to work on this machine."
)


class Cluster(Executor):
    def __init__(self, address: str) -> None:
        if not _ADDRESS.fullmatch(address):
            raise BoardmarkError(f'"{address}" isn\'t an address. {_WAY_OUT}')
        try:
            from distributed import Client
        except ImportError:
            raise BoardmarkError(
                '--cluster needs Dask. Install boardmark with its "cluster" extra, or use --jobs.'
            ) from None
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        self._address = address
        connect = partial(Client, address, timeout=CONNECT_SECONDS, set_as_default=False)
        try:
            self._client = _within(CONNECT_SECONDS, connect)
        except Exception as error:
            cause = f"didn't answer in {CONNECT_SECONDS} seconds"
            if not isinstance(error, OSError):
                cause = f"can't be used ({error})"
            raise BoardmarkError(f"The cluster {address} {cause}. {_WAY_OUT}") from None
        self._slots = 0
        self._counted = -_RECOUNT_SECONDS
        self._had_workers = time.monotonic()

    @property
    def slots(self) -> int:
        """How many jobs it can run at once just now. Raises when waiting for it is hopeless."""
        now = time.monotonic()
        if now - self._counted >= _RECOUNT_SECONDS:
            try:
                self._slots = sum(_within(WORKERLESS_SECONDS, self._client.nthreads).values())
            except Exception:
                raise self._gone() from None
            self._counted = now
            if self._slots:
                self._had_workers = now
        if now - self._had_workers > WORKERLESS_SECONDS:
            raise BoardmarkError(
                f"The cluster {self._address} has had no workers for {WORKERLESS_SECONDS} seconds. Start "
                f"some with `dask worker {self._address}` and run this again: finished work is kept."
            )
        return self._slots

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        # As bytes, so that Dask doesn't look inside for tasks, and a version is checked before it is read.
        try:
            task = self._client.submit(_run, version(), pickle.dumps((fn, args, kwargs)), pure=False)
        except Exception:
            raise self._gone() from None
        future.set_running_or_notify_cancel()
        task.add_done_callback(lambda task: self._settle(future, task))
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        with suppress(Exception):
            _within(CONNECT_SECONDS, self._client.close)

    def _settle(self, future: Future[Any], task: Any) -> None:
        from distributed import KilledWorker

        try:
            result, error = task.result()
        except KilledWorker:
            result, error = None, WorkerDied("it ended every worker that took it")
        except BaseException as trouble:  # Dask's own: a job's errors come back as values
            result, error = None, self._gone(trouble)
        task.release()
        if error:
            future.set_exception(error)
        else:
            future.set_result(result)

    def _gone(self, trouble: BaseException | None = None) -> BoardmarkError:
        cause = f" ({type(trouble).__name__}: {trouble})" if trouble else ""
        return BoardmarkError(
            f"The cluster {self._address} stopped working for us{cause}. Check that its scheduler and "
            "workers run and have boardmark installed, and run this again: finished work is kept."
        )


def _within(seconds: float, call: Callable[[], Any]) -> Any:
    """Dask waits for ever on a peer that accepts a connection and then says nothing."""
    return in_background(call).result(seconds)


def _run(wanted: str, call: bytes) -> tuple[Any, Exception | None]:
    if version() != wanted:
        return None, BoardmarkError(
            f"A worker of the cluster has boardmark {version()}, but this is {wanted}, so their results "
            "could differ. Install the same one on every machine, and start the workers again."
        )
    try:
        fn, args, kwargs = pickle.loads(call)
        return fn(*args, **kwargs), None
    except (BoardmarkError, OSError) as error:
        return None, BoardmarkError(f"A worker of the cluster can't do the work. {error}")
    except Exception as error:
        return None, error
