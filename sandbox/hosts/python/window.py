"""Runs a program that has a window of its own: hands it each gesture when it is idle, and records the scenes.

`sandbox/stills.py` says what these are. A toolkit's stand-in calls `idle` from the program's own event loop.
"""

from __future__ import annotations

import _thread
import sys
import time
from time import sleep  # the real one

from .channel import Channel, dumps
from .clock import A_LINE, POLL, SECOND
from .console import Console
from .loader import NEVER_LOADED
from .pace import Pace
from .panes import Panes
from .pygame_host import PygameHost
from .server import Stop
from .sounds import silence_winsound
from .stand_in import wrap
from .tk_host import TkHost

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LONG_PAUSE = SECOND // 4
FIRST_STILLS, LAST_STILLS = 8, 4
A_GESTURE = 4 * A_LINE  # longer than any guard against double clicks


class Window(Console):
    def __init__(self, channel: Channel) -> None:
        channel.settings["packages"] = channel.settings["toolkits"] | channel.settings["packages"]
        super().__init__(channel)
        self.loader.refused = NEVER_LOADED
        self.shots: dict = {}
        self.panes = Panes(self)
        self.pace = Pace(self)
        self.tk = TkHost(self)
        self.toolkits = self.tk, PygameHost(self)
        self._gestures: list[dict] = []  # the rest, last first
        self._stays = False  # the run waits for more of them
        self._unwanted = 0  # scenes, from this one on
        self._typed: list[str] | None = None  # for another thread, while that reads the console
        silence_winsound()
        wrap(time, "sleep", self._sleep)

    def _serve(self, request: dict) -> None:
        for take in request.get("takes", ()):
            self.shots, self._stays = request["shots"], request.get("stay", False)
            self._gestures, self._unwanted = take.get("gestures", [])[::-1], take.get("known", 0)
            self._run([])
            self.live = False
            for toolkit in self.toolkits:
                toolkit.close()
            if _thread._count() > 1:  # one is the watchdog
                self.channel.retire = True
            if self.channel.retire:
                break

    def begin(self) -> None:
        super().begin()
        self.began = self.clock.now
        self.panes.reset()
        self.pace.reset()
        self._version: object = None  # of the last still
        self._texts: set[str] = set()
        self._begin_scene()

    def _execute(self, names: dict) -> None:
        super()._execute(names)
        self.tk.stay_open()

    def _begin_scene(self) -> None:
        self._stills: list[list[dict]] = []
        self._in_passing = False  # the last of them
        self._error: dict | None = None
        self._opened = 0
        self._last_look: tuple[int, object] = self.clock.now, None  # its time and version
        self.deadline = self.clock.now + int(self.shots.get("patience", 5) * SECOND)

    def idle(self, reading: bool = False) -> dict:
        """End the scene, and give the next gesture. A line for another thread is handed to it here."""
        self.check()
        self.take_still()
        self._add_scene(self.printed(), reading=reading or self._typed == [])
        if not self._gestures and self._stays and _thread._count() == 1:  # a thread of its own would run on
            self.channel.send()
            self._gestures = self.channel.receive()["more"][::-1]
        if not self._gestures:
            self.live = False
            raise self.stop()
        self.channel.step += 1
        self.clock.now += A_GESTURE
        self.has_asked = True
        self._begin_scene()
        gesture = {"text": "", "pane": 0, "widget": -1, "x": 0, "y": 0} | self._gestures.pop()
        if gesture["verb"] == "line" and self._typed is not None:
            self._typed.append(gesture["text"])
        return gesture

    def check(self) -> None:
        if not self.live:
            raise self.stop()

    def take_still(self, in_passing: bool = False) -> None:
        """One that is taken in passing is kept only if it has a text that the next lacks."""
        self._version = self.panes.version()
        still, texts = self.panes.look(wanted=self.is_wanted())
        if self._in_passing and self._texts <= texts:
            self._stills.pop()
        self._texts, self._in_passing = texts, in_passing
        self._stills.append(still)
        del self._stills[FIRST_STILLS:-LAST_STILLS]

    def is_wanted(self) -> bool:
        return self._unwanted <= 0

    def pause(self, length: int) -> None:
        """The program is about to wait for so many nanoseconds. Short waits and frames add up to a long one."""
        until, (looked, before) = self.clock.now + length, self._last_look
        if until - looked < LONG_PAUSE or not self.live:
            return
        version = self.panes.version()
        self._last_look = until, version
        if version == self._version or not self.panes.showing():
            return
        if length >= LONG_PAUSE or version == before:
            self.take_still()
        elif self.panes.look(wanted=False)[1] != self._texts:
            self.take_still(in_passing=True)

    def opened(self) -> None:
        """A window or dialog."""
        self._opened += 1
        if self._opened > self.settings["most_windows"]:
            self.give_up("windows", sys._getframe())

    def caught(self, error: BaseException) -> None:
        """In a callback. What may not happen at home ends the run, since the rest of it would mislead."""
        ending = self.ending_of(error)
        if ending["cause"] != "crash":
            self.end(ending)
            raise self.stop()
        self._error = self._error or ending

    def refuse(self, cause: str, message: str) -> Stop:
        """End the run in a way that the program can't catch."""
        self.end({"cause": cause, "message": message})
        return self.stop()

    def loaded(self) -> None:
        """The time that a toolkit took to load isn't the program's."""
        self.channel.step += 1

    def wait_for_line(self) -> str:
        if _thread.get_ident() != self.main_thread and self.panes.showing():
            typed = self._typed = []
            while not typed:
                sleep(POLL)
            self._typed = None
            return typed[0]
        return self.tk.wait_for_line()

    def ending_of(self, error: BaseException) -> dict:
        if self.panes.have_closed() and any(toolkit.is_about_closing(error) for toolkit in self.toolkits):
            return {"cause": "exit"}  # a last frame that is drawn too late does a person no harm
        ending = super().ending_of(error)
        if isinstance(error, ImportError):
            name = (error.name or "").partition(".")[0].lstrip("_")
            if name in self.settings["to_install"] and name not in sys.modules:
                return ending | {"cause": "package", "message": self.settings["to_install"][name]}
        if ending["cause"] == "crash" and (excuse := _excuse(error) or self.tk.excuse(error)):
            return ending | {"cause": "unsupported", "message": f"{excuse} {ending['message']}"}
        return ending

    def end(self, ending: dict) -> None:
        if self.live and not self.is_child and ending["cause"] in ("exit", "crash") and self.panes.showing():
            self.take_still()
        super().end(ending)

    def record(self, text: str, ending: dict) -> None:
        self._add_scene(text, ending=ending)

    def _add_scene(self, printed: str, **facts: object) -> None:
        scene: dict[str, Any] = {"ending": facts.get("ending")}
        if self.is_wanted():
            stills = [{"panes": panes} for panes in self._stills]
            scene = {"stills": stills, "printed": printed, "error": self._error, **facts}
        self._unwanted -= 1
        self.channel.add(dumps(scene))

    def _sleep(self, real: Any, seconds: float, /) -> None:
        if isinstance(seconds, int | float) and 0 < seconds < 1e9 and _thread.get_ident() == self.main_thread:
            self.pause(int(seconds * SECOND))
        real(seconds)


def _excuse(error: BaseException) -> str:
    if isinstance(error, AttributeError | ImportError) and "windll" in str(error).lower():
        return "It calls Windows itself."
    modules, trace = [], error.__traceback__
    while trace:
        modules.append(trace.tb_frame.f_globals.get("__name__"))
        trace = trace.tb_next
    lacks = isinstance(error, AttributeError) and type(error.obj).__module__.startswith(f"{__package__}.")
    return "Our host failed." if lacks or Panes.__module__ in modules or Pace.__module__ in modules else ""
