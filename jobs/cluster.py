"""A Dask cluster as an executor, with its troubles put in our own words."""

import logging
import pickle
import time
import warnings
from collections.abc import Callable, Mapping
from concurrent.futures import Executor, Future
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from ..engine.errors import BoardmarkError
from ..sandbox import runtime_of
from ..sandbox.system.advice import add_extra
from .addresses import WAY_OUT, is_encrypted, require_private
from .background import in_background
from .keys import version
from .processes import WorkerDied

CONNECT_SECONDS = 5
WORKERLESS_SECONDS = 30  # long enough for a worker that died to be started again
ANSWER_SECONDS = 300  # for every worker to try its levels of isolation, however busy it is
_RECOUNT_SECONDS = 1
_FETCH_SECONDS = (15, 30, 120)

T = TypeVar("T")


class Cluster(Executor):
    def __init__(self, address: str, no_tls: bool = False) -> None:
        require_private(address, no_tls)
        self._address, self._no_tls = address, no_tls
        self._client = _connect(address)
        self._runtimes: dict[str, str] = {}  # by language, as the workers agreed
        self._threads: dict[str, int] = {}  # of each worker
        self._counted = -float("inf")
        self._had_workers = time.monotonic()

    @property
    def slots(self) -> int:
        """How many jobs it can run at once just now. Raises when waiting for it is hopeless."""
        now = time.monotonic()
        if now - self._counted >= _RECOUNT_SECONDS:
            threads = self._call(WORKERLESS_SECONDS, self._client.nthreads)
            if threads.keys() - self._threads.keys():
                self._check_workers()
            self._threads, self._counted = dict(threads), now
            if threads:
                self._had_workers = now
        if now - self._had_workers > WORKERLESS_SECONDS:
            raise BoardmarkError(
                f"The cluster {self._address} has had no workers for {WORKERLESS_SECONDS} seconds. Start "
                f"some with `dask worker {self._address}` and run this again: finished work is kept."
            )
        return sum(self._threads.values())

    def ask_each(self, question: Callable[..., T], *args: object) -> dict[str, T]:
        """Each worker's answer, by its address. It waits until there is a worker."""
        from asyncio import to_thread

        call = pickle.dumps(({}, question, args, {}))
        ask = partial(self._client.run, to_thread, _run, version(), call, on_error="return")
        while True:
            replies = self._call(ANSWER_SECONDS, ask) if self.slots else {}
            answers = {}
            for worker, reply in sorted(replies.items()):
                if isinstance(reply, OSError):  # it has just gone
                    continue
                if isinstance(reply, BaseException):
                    raise self._gone(reply)
                answers[worker], error = reply
                if error:
                    raise error
            if answers:
                return answers
            time.sleep(_RECOUNT_SECONDS)

    def runtime(self, language: str) -> str:
        """What runs the language on every worker. From now on, one that joins with another refuses our jobs."""
        if language not in self._runtimes:
            found = {runtime: worker for worker, runtime in self.ask_each(runtime_of, language).items()}
            if len(found) > 1:
                raise _disagreement(
                    language, {f"worker {worker}": runtime for runtime, worker in found.items()}
                )
            [self._runtimes[language]] = found
        return self._runtimes[language]

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        # As bytes, so that Dask doesn't look inside for tasks, and a version is checked before it is read.
        call = pickle.dumps((self._runtimes, fn, args, kwargs))
        try:
            task = self._client.submit(_run, version(), call, pure=False)
        except Exception:
            raise self._gone() from None
        future.set_running_or_notify_cancel()
        task.add_done_callback(lambda task: self._settle(future, task))
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        with suppress(Exception):
            _within(CONNECT_SECONDS, self._client.close)

    def _check_workers(self) -> None:
        for address, versions in self._call(ANSWER_SECONDS, self._client.get_versions)["workers"].items():
            _require_our_dask(f"worker {address}", versions)
            require_private(address, self._no_tls)

    def _call(self, seconds: float, call: Callable[[], Any]) -> Any:
        try:
            return _within(seconds, call)
        except Exception:
            raise self._gone() from None

    def _settle(self, future: Future[Any], task: Any) -> None:
        from distributed import KilledWorker

        try:
            result, error = _fetched(task)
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
            "workers run and have this boardmark installed, and run this again: finished work is kept."
        )


def _fetched(task: Any) -> Any:
    """A finished task's result. Dask can wait for ever to hand one over, so we stop it and ask again."""
    for seconds in _FETCH_SECONDS[:-1]:
        with suppress(TimeoutError):
            return task.result(timeout=seconds)
    return task.result(timeout=_FETCH_SECONDS[-1])


def _within(seconds: float, call: Callable[[], Any]) -> Any:
    """Dask waits for ever on a peer that accepts a connection and then says nothing."""
    return in_background(call).result(seconds)


def _connect(address: str) -> Any:
    import asyncio

    try:
        from distributed import Client, rpc
        from distributed.versions import VersionMismatchWarning
    except ImportError:
        raise BoardmarkError(
            f"--cluster needs the extra `cluster`, which has Dask. Use --jobs, or run: {add_extra('cluster')}"
        ) from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    warnings.simplefilter("ignore", VersionMismatchWarning)  # we check the versions that matter
    settings = _connection_settings(address)

    async def versions() -> Any:
        """Without a Client, which can't even start on a scheduler of another version."""
        async with rpc(address, timeout=CONNECT_SECONDS, connection_args=settings) as scheduler:
            return await scheduler.versions()

    try:
        _require_our_dask("scheduler", _within(CONNECT_SECONDS, lambda: asyncio.run(versions())))
        return _within(
            CONNECT_SECONDS, partial(Client, address, timeout=CONNECT_SECONDS, set_as_default=False)
        )
    except BoardmarkError:
        raise
    except Exception as error:
        cause = f"didn't answer in {CONNECT_SECONDS} seconds"
        if not isinstance(error, OSError):
            cause = f"can't be used ({error})"
        elif "certificate" in f"{error} {error.__cause__}".lower():
            cause = "has another certificate than the one that is set here"
        raise BoardmarkError(f"The cluster {address} {cause}. {WAY_OUT}") from None


def _connection_settings(address: str) -> dict[str, Any]:
    """From Dask's own configuration."""
    from distributed import Security

    try:
        settings = Security().get_connection_args("client")
    except OSError as error:
        trouble = error.strerror or str(error)
    else:
        if settings["ssl_context"] or not is_encrypted(address):
            return settings
        trouble = "none is set"
    raise BoardmarkError(
        f"{address} needs a certificate ({trouble}). Name its file in DASK_DISTRIBUTED__COMM__TLS__CA_FILE and "
        "DASK_DISTRIBUTED__COMM__TLS__CLIENT__CERT, as docs/clusters.md shows."
    )


def _require_our_dask(member: str, versions: Any) -> None:
    from importlib import metadata

    ours = metadata.version("distributed")
    if (theirs := versions["packages"]["distributed"]) != ours:
        raise BoardmarkError(
            f"The cluster's {member} has Dask {theirs}, but this machine has Dask {ours}, and two versions "
            f'can\'t work together. On every machine: pip install "dask[distributed]=={ours}"'
        )


def _disagreement(language: str, runtimes: Mapping[str, str]) -> BoardmarkError:
    each = " and ".join(f"{runtime or 'nothing'} on {who}" for who, runtime in runtimes.items())
    return BoardmarkError(
        f"{language.title()} programs would run with {each}, so a result could depend on which worker took it. "
        "Install the same on every worker, and start them again."
    )


def _run(wanted: str, call: bytes) -> tuple[Any, Exception | None]:
    if version() != wanted:
        return None, BoardmarkError(
            f"A worker of the cluster has boardmark {version()}, but this is {wanted}, so their results "
            "could differ. Install the same one on every machine, and start the workers again."
        )
    try:
        runtimes, fn, args, kwargs = pickle.loads(call)
        for language, agreed in runtimes.items():
            if (own := runtime_of(language)) != agreed:
                raise _disagreement(language, {"it": own, "the others": agreed})
        return fn(*args, **kwargs), None
    except (BoardmarkError, OSError) as error:
        return None, BoardmarkError(f"A worker of the cluster can't do the work. {error}")
    except Exception as error:
        return None, error
