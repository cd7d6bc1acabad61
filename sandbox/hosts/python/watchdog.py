"""Watches the CPU time of each move from a second thread, and tells the other side of progress."""

from __future__ import annotations

import _thread
import sys
from time import monotonic as uptime
from time import process_time, sleep

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .server import Server

TICK = 0.02
HEARTBEAT = 0.25


class Watchdog:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._step = -1, 0.0  # the one last seen, and the CPU time when it was first seen

    def step_began(self) -> float:
        """The CPU time from which this step's limit counts."""
        step, began = self._step
        return began if step == self._server.channel.step else process_time()

    def start(self) -> None:
        self._started, self._dismissed = _thread.allocate_lock(), _thread.allocate_lock()
        self._started.acquire()
        self._dismissed.acquire()
        size = _thread.stack_size(1 << 19)
        _thread.start_new_thread(self._watch, ())
        _thread.stack_size(size)

    def wait_until_counted(self) -> None:
        """Python counts a thread only once it runs. Until then, one of the program's would be taken for ours."""
        with self._started:
            pass

    def is_the_only_thread(self) -> bool:
        with self._started:  # a thread is counted only once it runs
            return _thread._count() == 1

    def stop(self) -> None:
        """For a fork, which is safe only in a process of one thread. The program must have none."""
        with self._started:
            self._dismissed.release()
        while _thread._count():
            sleep(0.0001)

    def _watch(self) -> None:
        self._started.release()
        server, channel = self._server, self._server.channel
        step, began, began_wall, reported = -1, 0.0, 0.0, uptime()
        backstop = server.settings.get("backstop")
        while not self._dismissed.acquire(True, TICK):
            try:
                if not channel.busy:
                    step, reported = -1, uptime()
                elif step != channel.step:
                    step, began, began_wall = channel.step, process_time(), uptime()
                    self._step = step, began
                    if began_wall - reported > HEARTBEAT:
                        reported = began_wall
                        channel.send(done=False)
                elif process_time() - began > server.seconds:
                    self._give_up("cpu")
                elif backstop and uptime() - began_wall > backstop + 10 * server.seconds:
                    self._give_up("wall")
            except MemoryError:
                pass  # the program will meet it too

    def _give_up(self, cause: str) -> None:
        server, frames = self._server, sys._current_frames()
        server.give_up(cause, frames.get(server.reader), frames.get(server.main_thread))
