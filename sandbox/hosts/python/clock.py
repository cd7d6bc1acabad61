"""The clock that the program sees. It starts at one moment in every run, and moves by what the program does.

A line of input, a sleep and a reading each move it by a fixed amount. Real time counts only in a step that
reads the clock again and again while it works or waits, so that a search with a deadline ends on time.
"""

from __future__ import annotations

import _thread
import os
import sys
import time
from time import monotonic, process_time

from .stand_in import replace, replace_methods, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType
    from typing import Any

    from .server import Server

# Times are in nanoseconds. The steps are primes, so that the clock's remainders take every value.
SECOND = 10**9
START = 1_741_773_600 * SECOND  # 12 March 2025, 10:00 UTC
UPTIME = 500_000 * SECOND
A_LINE = 263_000_011
A_READING = 10_007
A_CPU_READING = 101  # less than it really takes, so that a loop on CPU time does all its work
STOPWATCH_READINGS = 2
UNSEEN_WORK = 0.05  # seconds of CPU time in a step
UNSEEN_WAIT = 1
LONGEST_WAIT_FOR_CHILDREN = 0.1
LONGEST_POLL = 0.25  # a wait with this timeout may be how a thread looks out for input
POLL = 0.001


class Clock:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._channel = server.channel
        self.wakings: dict[int, int] = {}  # by thread
        self.sleeps: dict[int, int] = {}  # those of them that aren't waits for something
        self._polls: dict[int, int] = {}  # the step in which each short wait began
        self.readings = 0  # of the time of day or the uptime
        self.held = False  # no sleep ends by real time
        self.reset(0)
        self._replace_readings()
        wrap(time, "sleep", self._sleep)
        after_import = server.loader.after_import
        after_import("datetime", self._replace_dates)
        after_import("logging", self._take_back_a_reading)
        after_import("threading", lambda module: self._time_waits(module.Condition, "wait"))
        after_import("selectors", lambda module: self._time_waits(module.DefaultSelector, "select"))

    def reset(self, seed: int) -> None:
        self.now = seed % 997 * 1_000_000_007  # since START
        self._worked = 0
        self._step = -1

    def wall(self) -> int:
        self.now += A_READING
        self.readings += 1
        self._catch_up()
        return START + self.now

    def rest(self) -> None:
        """The program has come back to its event loop, so its readings so far were of no deadline."""
        self._step = -1

    def is_about_to_poll(self) -> bool:
        """Whether a thread has been in a short wait since before the last line."""
        return any(step < self._channel.step for step in list(self._polls.values()))

    def _take_back_a_reading(self, module: object) -> None:
        """For a library that reads the clock as it loads, which it does in the first run only."""
        self.now -= A_READING
        self.readings -= 1

    def _uptime(self) -> int:
        return self.wall() - START + UPTIME

    def _cpu(self) -> int:
        self._worked += A_CPU_READING
        self._catch_up()
        return self._worked

    def _catch_up(self) -> None:
        moment = monotonic()
        if self._step != self._channel.step:
            self._step, self._readings, self._looked = self._channel.step, 0, moment
            self._began = moment, process_time(), self.now, self._worked
        self._readings += 1
        if self._readings <= STOPWATCH_READINGS or moment - self._looked < POLL:
            return
        self._looked = moment
        began, began_cpu, now, worked = self._began
        passed, used = moment - began, process_time() - began_cpu
        if used > min(UNSEEN_WORK, self._server.seconds / 20):
            self.now = max(self.now, now + int(used * SECOND))
            self._worked = max(self._worked, worked + int(used * SECOND))
        if passed > 20 * used:  # blocked, which a busy machine doesn't explain
            self.now = max(self.now, now + int((passed - UNSEEN_WAIT) * SECOND))

    def _replace_readings(self) -> None:
        clocks = {"time": self.wall, "monotonic": self._uptime, "perf_counter": self._uptime}
        for name, read in (clocks | {"process_time": self._cpu, "thread_time": self._cpu}).items():
            replace(time, name, _in_seconds(read))
            replace(time, f"{name}_ns", read)
        by_id = {getattr(time, "CLOCK_REALTIME", None): self.wall}
        by_id |= {
            getattr(time, f"CLOCK_{kind}_CPUTIME_ID", None): self._cpu for kind in ("PROCESS", "THREAD")
        }
        wrap(time, "clock_gettime_ns", lambda real, clock, /: by_id.get(clock, self._uptime)())
        wrap(time, "clock_gettime", lambda real, clock, /: time.clock_gettime_ns(clock) / SECOND)
        for name in ("localtime", "gmtime", "ctime"):
            wrap(time, name, lambda real, at=None, /: real(self.wall() // SECOND if at is None else at))
        wrap(time, "asctime", lambda real, *at: real(*at or [time.localtime()]))
        wrap(time, "strftime", lambda real, form, /, *at: real(form, *at or [time.localtime()]))
        replace(
            os, "times", lambda: os.times_result((self._cpu() / SECOND, 0, 0, 0, self._uptime() / SECOND))
        )

    def _replace_dates(self, module: Any) -> None:
        """Within the built-in classes, since a subclass would show in `type`, `repr` and pickles."""

        def now(cls: Any, tz: object = None) -> object:
            return cls.fromtimestamp(self.wall() / SECOND, tz)

        def today(cls: Any) -> object:
            return cls.fromtimestamp(self.wall() / SECOND)

        def utcnow(cls: Any) -> object:
            return now(cls, module.UTC).replace(tzinfo=None)  # pyright: ignore

        replace_methods(module.date, today=classmethod(today))
        replace_methods(module.datetime, now=classmethod(now), utcnow=classmethod(utcnow))

    def _sleep(self, real: Callable, seconds: float, /) -> None:
        """Lasts only while another thread has work to do, or is due to wake sooner."""
        if not hasattr(seconds, "__float__") or not 0 < seconds < _thread.TIMEOUT_MAX:
            return real(seconds)  # for its errors
        waking = self.now + int(seconds * SECOND)
        if _has_children(self._channel.retire):
            real(min(seconds, LONGEST_WAIT_FOR_CHILDREN))
        if _thread._count() > 1:  # one is the watchdog
            me, end = _thread.get_ident(), monotonic() + seconds
            self.wakings[me] = self.sleeps[me] = waking
            try:
                real(POLL)
                while self.now < waking and (
                    self.held or (monotonic() < end and self._others_come_first(me, waking))
                ):
                    real(POLL)
            finally:
                del self.wakings[me], self.sleeps[me]
        self.now = max(self.now, waking)
        return None

    def _others_come_first(self, me: int, waking: int) -> bool:
        for thread, frame in sys._current_frames().items():
            if (theirs := self.wakings.get(thread)) is not None:
                if (theirs, thread) < (waking, me):
                    return True
            elif thread == self._server.waiting or self._is_at_work(
                frame, thread == self._server.main_thread
            ):
                return True
        return False

    def _is_at_work(self, frame: FrameType | None, is_main: bool) -> bool:
        if frame and frame.f_globals.get("__name__") == "threading":
            if frame.f_code.co_name == "wait":  # once notified it has work, even before it gets a core
                names = frame.f_locals
                return names.get("waiter") not in getattr(names.get("self"), "_waiters", ())
            return frame.f_code.co_name not in ("join", "_wait_for_tstate_lock")
        while frame and not frame.f_code.co_filename.startswith(self._server.loader.root):
            frame = frame.f_back
        return is_main or frame is not None

    def _time_waits(self, kind: type, name: str) -> None:
        """A wait that runs out moves the clock. It is skipped if nothing could end it sooner."""
        real = getattr(kind, name)

        def wait(waiter: object, timeout: float | None = None) -> object:
            if timeout is None or timeout <= 0:
                return real(waiter, timeout)
            me, alone = _thread.get_ident(), _thread._count() <= 1 and not _has_children(self._channel.retire)
            waking = self.wakings[me] = self.now + int(timeout * SECOND)
            if timeout <= LONGEST_POLL:
                self._polls[me] = self._channel.step
            try:
                result = real(waiter, 0 if alone else timeout)
            finally:
                self._polls.pop(me, None)
                del self.wakings[me]
            if not result:
                self.now = max(self.now, waking)
            return result

        setattr(kind, name, wait)


def _in_seconds(read: Callable[[], int]) -> Callable[[], float]:
    return lambda: read() / SECOND


def _has_children(started_any: bool) -> bool:
    if not started_any or not hasattr(os, "waitid"):
        return started_any
    try:
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    except ChildProcessError:
        return False
    return True
