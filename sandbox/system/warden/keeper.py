"""The parent of one untrusted process: starts it confined, holds it to its limits, and ends all of it."""

import _signal  # pyright: ignore[reportMissingImports]
import os
import resource
import select
import time

from . import confine
from .family import Family, kill
from .folders import folder_size

LOOK_EVERY = 0.05
COUNT_CHILDREN_EVERY = 0.01  # while there are any, since one may end and leave no record of its time
COUNT_A_CHILD = 0.001  # the pause grows by this for each, since each takes time to read
THREADS_A_PROCESS = 8  # a JVM needs about twenty in all, and a process limit must not stop it
SPARE_THREADS = 64
DEVICES = ["/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"]


class Keeper:
    def __init__(self, order: dict, line: int, streams: list[int], readable: list) -> None:
        self._order = order
        self._line = line
        self._status: int | None = None
        self._cause = ""
        self._ended_by_us = False
        self._terminal = os.readlink(f"/proc/self/fd/{streams[0]}")
        self._size = self._files()
        self._looks = 0
        confine.prctl(confine.SUBREAPER, 1)
        self._family = Family()
        self._woken, wake = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
        _signal.set_wakeup_fd(wake, warn_on_full_buffer=False)
        _signal.signal(_signal.SIGCHLD, lambda *_: None)
        trouble, report = os.pipe()
        self._pid = os.fork()
        if not self._pid:
            _become_program(order, streams, readable, report)
        for file in (*streams, report):
            os.close(file)
        self._trouble = os.read(trouble, 4096)

    def serve(self) -> None:
        """Answer each question with the usage so far, until told to end it or our owner is gone."""
        try:
            os.write(self._line, self._trouble or b"ok")
            looked = counted = time.monotonic()
            events = select.poll()
            events.register(self._line, select.POLLIN)
            events.register(self._woken, select.POLLIN)
            while True:
                children = len(self._family.members) - 1
                every = max(COUNT_CHILDREN_EVERY, children * COUNT_A_CHILD) if children > 0 else LOOK_EVERY
                pause = min(every, LOOK_EVERY) * 1000 if self._status is None else None
                ready = [file for file, _ in events.poll(pause)]
                if self._woken in ready:
                    os.read(self._woken, 4096)
                    self._reap()
                question = os.read(self._line, 16) if self._line in ready else None
                if question in (b"", b"end"):
                    break
                if self._status is None and (question or time.monotonic() - looked >= LOOK_EVERY):
                    looked = counted = time.monotonic()
                    self._look()
                elif self._status is None and time.monotonic() - counted >= every:
                    counted = time.monotonic()
                    self._family.look()
                if question:
                    self._answer(question)
        finally:
            self._end()
        self._answer(b"end")

    def _reap(self) -> None:
        while self._status is None and (ended := os.waitpid(-1, os.WNOHANG))[0]:
            if ended[0] == self._pid:
                self._status = os.waitstatus_to_exitcode(ended[1])
                self._look()
                self._end()

    def _look(self) -> None:
        order, family = self._order, self._family
        family.look()
        family.resume()
        self._looks += 1
        room = self._size + order["file_size"]
        if family.alive() > order["processes"] or family.threads() > _most_tasks(order):
            self._cause = "processes"
        elif family.uses_more_than(order["memory"]):
            self._cause = "memory"
        elif self._files() >= room or (
            self._looks % 10 == 0 and folder_size(os.path.dirname(order["folder"])) > 16 * room
        ):
            self._cause = "file-size"
        if self._cause:
            self._end()

    def _files(self) -> int:
        return folder_size(self._order["folder"]) + folder_size(self._order["shared_memory"])

    def _end(self) -> None:
        if self._status is None or self._family.members:
            kill(-self._pid)
        if self._status is None:
            kill(self._pid)
            self._status = os.waitstatus_to_exitcode(os.waitpid(self._pid, 0)[1])
            self._ended_by_us = True
        self._family.end()

    def _answer(self, question: bytes) -> None:
        family = self._family
        reading = unseen = False
        if question == b"reading":
            if user := self._order["user"]:
                confine.open_files_as(user)
            reading = family.reading(self._terminal)
            unseen = not reading and family.unseen()
            if user:
                confine.open_files_as(0)
        status = "null" if self._status is None else self._status
        cause = f'"{self._cause}"' if self._cause else "null"
        facts = f'"cpu":{family.cpu():.3f},"running":{family.running()},"reading":{reading},"unseen":{unseen}'
        end = f'"status":{status},"cause":{cause},"ended_by_us":{self._ended_by_us}'
        os.write(self._line, f"{{{facts},{end}}}".lower().encode())


def _most_tasks(order: dict) -> int:
    return order["processes"] * THREADS_A_PROCESS + SPARE_THREADS


def _become_program(order: dict, streams: list[int], readable: list, report: int) -> None:
    try:
        os.setsid()
        for number, file in enumerate(streams[:3]):
            os.dup2(file, number)
        os.chdir(order["folder"])
        for number in order["ignored_signals"]:
            _signal.signal(number, _signal.SIG_DFL)
        _restrict(order, readable)
        for number, file in enumerate(streams[3:], 3):  # only now, since Landlock's handles had these numbers
            os.dup2(file, number)
    except BaseException as error:
        os.write(report, repr(error).encode())
        os._exit(126)
    try:
        os.execve(order["command"][0], order["command"], order["environment"])
    except (OSError, ValueError) as error:
        installed = isinstance(error, OSError) and os.path.isabs(
            order["command"][0]
        )  # and so not the program's
        said = f"{order['command'][0]} can't be run: {error}\n"
        os.write(report if installed else 2, said.encode(errors="replace"))
    finally:
        os._exit(127)


def _restrict(order: dict, readable: list) -> None:
    if order["isolated"]:
        confine.prctl(confine.NO_NEW_PRIVILEGES, 1)
    if readable:
        own = confine.rules_for([order["folder"], *order["writable"], *DEVICES], confine.ANYTHING)
        own += confine.rules_for(["/proc/self"], confine.READ)
        confine.restrict_files(readable + own, order["landlock"])
    if order["user"]:
        confine.become(order["user"])
    if order["isolated"]:
        confine.drop_capabilities()
    if order["filter"]:
        confine.filter_calls(order["filter"])
    confine.prctl(confine.DEATH_SIGNAL, _signal.SIGKILL)
    limits = {resource.RLIMIT_CORE: 0, resource.RLIMIT_FSIZE: order["file_size"]}
    if order["own_count"]:  # elsewhere the kernel would count all of the user's other processes too
        limits[resource.RLIMIT_NPROC] = 4 * _most_tasks(order)
    if order["data"]:
        limits[resource.RLIMIT_DATA] = order["data"]
    for kind, most in limits.items():
        confine.limit(kind, most)
