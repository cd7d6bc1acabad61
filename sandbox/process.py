"""What every way of starting a process offers, and how we wait on one within its limits."""

import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Protocol

from msgspec import Struct

from .limits import Cause, Isolation, Limits, MachineFault

LOOK_EVERY = 0.05


@dataclass(frozen=True, slots=True)
class Launch:
    command: list[str]
    environment: dict[str, str] = field(default_factory=dict)
    streams: Literal["merged", "apart", "terminal"] = "merged"
    limits: Limits | None = None  # a compiler's, in place of the program's
    overhead_mb: int = 32  # the memory that its runtime needs, which isn't held against it
    reserves_memory: bool = False  # it maps far more than it uses, as a JVM does
    display: bool = False  # on Linux, its files 3 and 4 are the sockets for a display of its own


class Usage(Struct, frozen=True):
    cpu: float = 0
    running: bool = False  # some thread is on a core or waits for one
    reading: bool = False  # it is blocked reading its terminal
    unseen: bool = False  # the system won't tell us whether it is
    status: int | None = None  # once it has ended; negative for a signal
    cause: Cause | None = None  # the limit that it was ended at
    ended_by_us: bool = False


class Process(Protocol):
    measured: bool  # whether `usage` knows the CPU time
    errors: bytearray  # the end of its standard error, if that is kept apart

    def write(self, data: bytes) -> None:
        """Never blocks, and never fails."""
        ...

    def read(self, timeout: float) -> bytes | None:
        """Some output; None if there is none yet; b"" once it has ended and all is read."""
        ...

    def usage(self) -> Usage: ...

    def stop(self) -> Usage:
        """End it and all that it started."""
        ...


class Launcher(Protocol):
    def hand_over(self, folder: Path) -> None:
        """Make a folder that we filled the program's own."""
        ...

    def start(self, launch: Launch, folder: Path) -> Process: ...

    def close(self) -> None: ...


class NoIsolation(MachineFault):
    def __init__(self, isolation: Isolation, reason: str) -> None:
        super().__init__(isolation, reason)
        self.reason = reason

    def __str__(self) -> str:
        return f'Isolation "{self.args[0]}" doesn\'t work here ({self.reason}). See: boardmark doctor'


class Overrun(Exception):
    def __init__(self, cause: Cause) -> None:
        self.cause = cause


class Watch:
    """Reads the output of one move. Time spent waiting for a core counts towards neither limit."""

    def __init__(self, process: Process, seconds: float, wall_seconds: float) -> None:
        self._process = process
        self._seconds = seconds
        self._wall_seconds = wall_seconds
        self.restart()

    def restart(self) -> None:
        self._looked = time.monotonic()
        self._cpu_before: float | None = None
        self._idle = 0.0

    def read(self) -> bytes:
        while (data := self.poll(LOOK_EVERY)) is None:
            pass
        return data

    def poll(self, timeout: float) -> bytes | None:
        data = self._process.read(timeout)
        if data != b"" and (passed := time.monotonic() - self._looked) >= LOOK_EVERY:
            self._look(min(passed, 1))  # a longer gap means that we were stopped ourselves
            self._looked = time.monotonic()
        return data

    def _look(self, passed: float) -> None:
        if not self._process.measured:
            self._idle += passed
            if self._idle > self._wall_seconds + self._seconds:
                raise Overrun(Cause.WALL)
            return
        usage = self._process.usage()
        if self._cpu_before is None:
            self._cpu_before = usage.cpu
        if not usage.running:
            self._idle += passed
        if usage.cpu - self._cpu_before > self._seconds:
            raise Overrun(Cause.CPU)
        if self._idle > self._wall_seconds:
            raise Overrun(Cause.WALL)
