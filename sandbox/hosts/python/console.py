"""Runs the program as `python game.py` would, and feeds it a line whenever it waits for one."""

from __future__ import annotations

import _thread
import builtins
import os
import sys
from _frozen_importlib import ModuleSpec

from .channel import Channel, dumps, quote
from .clock import A_LINE
from .server import Server, Stop
from .sites import Sites
from .threads import settle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType

_PACKAGE = "submission"


class Console(Server):
    def __init__(self, channel: Channel) -> None:
        super().__init__(channel)
        self._main = os.path.normpath(os.path.join(self.root, self.settings["main"]))
        self._lines: list[str] | None = None  # the rest of a replayed run, last first
        self._replies: list[str] = []
        self._next: dict | None = None
        self._keyboard_lock = _thread.RLock()
        self._sites = Sites(self.loader.root)
        self.loader.refused.add("pygame")

    def serve(self) -> None:
        while True:
            request, self._next = self._next or self.channel.receive(), None
            self._serve(request)
            if self._next is None:
                self.channel.send()

    def _serve(self, request: dict) -> None:
        self._trace(request)
        if "runs" in request:
            for lines in request["runs"]:
                self._run(lines[::-1])
                if self.channel.retire or self._lines is None:  # or this is a fork, which is typed to
                    break
        elif "check" in request:
            self._check(request["check"])
        else:
            self._run(None)

    def wait_for_line(self) -> str:
        if _thread._count() <= 1:  # one is the watchdog
            return self._reply(self._sites.of_read(sys._getframe(2)))
        with self._keyboard_lock:
            self.reader = self.waiting = _thread.get_ident()
            try:
                return self._reply(self._settled_site(sys._getframe(2)))
            finally:
                self.waiting = None

    def _settled_site(self, frame: FrameType) -> str:
        """A thread that only reads is always at one place, so where the main one waits for it comes first."""
        self.clock.held = True
        try:
            rests = settle(self) and self.reader != self.main_thread
            frames = sys._current_frames().get(self.main_thread) if rests else None, frame
            return ">".join(filter(None, map(self._sites.of_read, frames)))
        finally:
            self.clock.held = False

    def _reply(self, site: str) -> str:
        if not self.live:
            raise self.stop()
        text, site = quote(self.printed()), quote(site)
        prints = f',"prints":{dumps(self.screen.prints)}' if self.screen.prints else ""
        self._replies.append(f'{{"text":{text},"site":{site}{prints}}}')
        self.channel.step += 1
        self.clock.now += A_LINE
        self.has_asked = True
        line = self._next_line()
        if line is None:
            self.live = False
            raise self.stop()
        return line

    def _next_line(self) -> str | None:
        """None if the run is dropped here."""
        if self._lines:
            return self._lines.pop()
        self._add_replies()
        if self._lines is not None:
            return None
        self.channel.send()
        request = self.channel.receive()
        if "type" not in request:
            self._next = request
        return request.get("type")

    def record(self, text: str, ending: dict) -> None:
        self._replies.append(dumps({"text": text, "ending": ending, "prints": self.screen.prints}))
        self._add_replies()

    def _trace(self, request: dict) -> None:
        self.screen.tracer = self._place_of_write if request.get("traced") else None

    def _place_of_write(self) -> str:
        return self._sites.of_write(sys._getframe(2))

    def _add_replies(self) -> None:
        self.channel.add(f"[{','.join(self._replies)}]")
        self._replies = []
        if _thread._count() > 1:  # one is the watchdog
            self.channel.retire = True

    def _run(self, lines: list[str] | None) -> None:
        self._sites.reset(sys._getframe())  # first, since the last run's frame holds on to its files
        self.start_clean()
        self._lines = lines
        module = sys.modules["__main__"] = type(sys)("__main__")
        vars(module).update(__file__=self._main, __builtins__=builtins)
        if self.settings["in_package"]:
            module.__spec__ = self._as_a_module()
        sys.argv = [self._main]
        self.has_asked = False
        self.begin()
        self.run_began = self.channel.step
        try:
            try:
                self._execute(vars(module))
                ending = {"cause": "exit"}
            except SystemExit as error:
                ending = self.ending_of(error)
            self._wind_up()
        except Stop:
            return
        except BaseException as error:
            ending = self.ending_of(error)
        self.end(ending)

    def _execute(self, names: dict) -> None:
        exec(self.loader.code(self._main), names)

    def _as_a_module(self) -> ModuleSpec:
        """What `python -m` gives a program, which its relative imports need."""
        root = sys.modules[_PACKAGE] = type(sys)(_PACKAGE)
        root.__path__ = [self.root]
        folders = [name for name in self.settings["home"].split("/") if name != "."]
        return ModuleSpec(".".join([_PACKAGE, *folders, "__main__"]), None)

    def _wind_up(self) -> None:
        if _thread._count() > 1 and (threading := sys.modules.get("threading")):
            self.channel.retire = True
            for function in reversed(threading._threading_atexits):  # which ends idle pools of threads
                function()
            me = threading.current_thread()
            while others := [each for each in threading.enumerate() if not each.daemon and each is not me]:
                others[0].join()
        while self.at_exit:
            function, args, options = self.at_exit.pop()
            function(*args, **options)

    def _check(self, paths: list[str]) -> None:
        self.start_clean()
        self.begin()
        try:
            for path in paths:
                self.loader.code(os.path.normpath(os.path.join(self.root, path)))
        except (SyntaxError, RecursionError, MemoryError) as error:
            self.end(self.ending_of(error) | {"cause": "build"})
        self.live = False
