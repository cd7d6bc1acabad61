"""Waits, as a person at a terminal does, until the program's other threads have dealt with the last line."""

from __future__ import annotations

import _thread
from os import O_RDONLY, close, listdir, read  # the real ones
from os import open as open_file
from time import process_time, sleep, thread_time

from .clock import POLL, SECOND

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .server import Server

LOOKS = 3  # in a row, since one thread may wake another
BLIND_PAUSE = 0.016  # between looks where the system doesn't show who is waiting for a core
IDLE_WORK = 0.001  # seconds of CPU time between looks: what threads that sleep may use
SHARE_OF_A_STEP = 0.75  # a thread that works for longer may be spinning until the line comes
BACKGROUND_WORK = 0.1  # the same in seconds, where the main thread reads
MOST_SLEEP = 4 * SECOND  # in one step. A longer sleep may be the time that the player has to move.
SILENT_WAKINGS = 2  # a thread that wakes so often and prints nothing is polling


def settle(server: Server) -> bool:
    """Says whether they came to rest. A thread that does the reading waits through the others' pauses too."""
    clock, is_main = server.clock, _thread.get_ident() == server.main_thread
    most = SHARE_OF_A_STEP * server.seconds
    deadline = min(
        server.watchdog.step_began() + most, process_time() + (BACKGROUND_WORK if is_main else most)
    )
    end, printed, wakings = clock.now + MOST_SLEEP, 0, []
    while True:
        sleeps = clock.sleeps.copy()
        if not come_to_rest(server, deadline):
            return False
        if sleeps != clock.sleeps:  # one woke while we looked, and may be at work
            continue
        if printed != server.screen.tell():
            printed, wakings = server.screen.tell(), []
        due = [(at, who) for who, at in sleeps.items() if at <= end and wakings.count(who) < SILENT_WAKINGS]
        if is_main or not due:
            return True
        at, thread = min(due)
        wakings.append(thread)
        clock.now = max(clock.now, at)
        while clock.sleeps.get(thread) == at and server.live and process_time() < deadline:
            sleep(POLL)


def come_to_rest(server: Server, deadline: float) -> bool:
    looks = 0
    while looks < LOOKS:
        if not server.live or process_time() > deadline:
            return False
        before = process_time() - thread_time()
        try:
            for task in listdir("/proc/self/task"):
                while int(task) != _thread.get_native_id() and _wants_a_core(task):
                    if process_time() > deadline:
                        return False
                    sleep(POLL)
            sleep(POLL / 10)
        except OSError:
            sleep(BLIND_PAUSE)
        # A thread that waits for the interpreter's lock looks idle to the system, but has just used CPU time.
        idle = process_time() - thread_time() - before < IDLE_WORK and not server.clock.is_about_to_poll()
        looks = looks + 1 if idle else 0
    return True


def _wants_a_core(task: str) -> bool:
    try:
        file = open_file(f"/proc/self/task/{task}/stat", O_RDONLY)
        try:
            return read(file, 512).rpartition(b") ")[2][:1] in (b"R", b"D")
        finally:
            close(file)
    except (FileNotFoundError, ProcessLookupError):  # it has just ended
        return False
