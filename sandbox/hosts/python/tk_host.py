"""Stands between a program and the real Tk: runs its event loops and timers by our clock."""

from __future__ import annotations

import _thread
import heapq
import sys

from . import display
from .clock import SECOND
from .stand_in import wrap
from .tk_interpreter import Interpreter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .panes import Pane
    from .window import Window

MILLISECOND = SECOND // 1000
QUIET_UPDATES = (
    12  # in a loop of the program's own. They cost little, and a flashing board may change no variable.
)
BRISK_TIMERS = 400  # in one scene. After so many, an animation goes on in long steps.
LONG_STEP = 100 * MILLISECOND
_DRAWING = ("create", "delete", "move", "moveto", "coords", "itemconfigure")  # on a canvas
_DONT_WAIT, _ALL_EVENTS = 2, -3
_NO_XVFB = (
    "tkinter needs Xvfb here, which isn't installed. Install it (on Debian or Ubuntu: apt install xvfb)."
)
_AT_HOME = (
    "couldn't open",
    "no such file",
    "couldn't recognize data",
    "couldn't connect",
    "bad event type or keysym",
)


class TkHost:
    def __init__(self, server: Window) -> None:
        self.server = server
        self.tkinter: Any = None
        self.camera: display.Camera | None = None
        self.interpreters: list[Interpreter] = []
        self.dialogs: list[Pane] = []
        self._first: Any = None  # keeps the display and its fonts open
        self._resets: list[Callable[[], object]] = []
        self.close()
        server.loader.after_import("tkinter", self._adjust)
        server.loader.after_import("turtle", self._adjust_turtle)
        server.loader.after_import("tkinter.font", self._adjust_fonts)

    def close(self) -> None:
        for interpreter in self.interpreters:
            interpreter.close(self._first)
        self.interpreters, self.dialogs = [], []
        self.version = self.timers_made = self._timers_run = 0
        self._laid_out = -1  # the latest version that differs only by drawing from one that Tk has dealt with
        self.timers: list[
            tuple
        ] = []  # a heap of when each is due, its number, its interpreter and its script
        self.leave: Any = None  # takes the pointer off the widget that was last clicked
        self.failure: BaseException | None = None  # on its way out of a callback
        self._has_waited = self._quits = False
        self._changes: set[object] = set()  # since the last gesture
        for reset in self._resets:
            reset()

    def panes(self) -> list[Pane]:
        return [*(pane for each in self.interpreters for pane in each.panes()), *self.dialogs]

    def is_about_closing(self, error: BaseException) -> bool:
        return type(error).__name__ in ("TclError", "Terminator", "GraphicsError")

    def excuse(self, error: BaseException) -> str:
        if type(error).__name__ == "TclError" and any(words in str(error) for words in _AT_HOME):
            return "Tk refused something that may work on the computer that it was written on."
        return ""

    def _adjust(self, tkinter: Any) -> None:
        self.tkinter = tkinter
        wrap(tkinter._tkinter, "create", self._create)
        tkinter.Tk.readprofile = lambda *args: None
        host = self

        def call_back(wrapper: Any, *args: object) -> object:
            try:
                return wrapper.func(*(wrapper.subst(*args) if wrapper.subst else args))
            except Exception as error:
                host._caught(error)
            except BaseException as error:
                host.failure = error
            return None

        def closing(destroy: Callable) -> Callable:
            return lambda window: window.tk.before_closing(window._w) or destroy(window)

        tkinter.CallWrapper.__call__ = call_back
        for kind in (tkinter.Tk, tkinter.Toplevel):
            kind.destroy = closing(kind.destroy)
        fresh = {"_default_root": None, "_support_default_root": True, "_varnum": 0, "_checkbutton_count": 0}
        self._resets += [lambda: vars(tkinter).update(fresh), lambda: setattr(tkinter.Image, "_last_id", 0)]

    def _caught(self, error: Exception) -> None:
        try:
            if not (self.server.panes.have_closed() and self.is_about_closing(error)):
                self.server.caught(error)
        except BaseException as stop:
            self.failure = stop

    def _adjust_fonts(self, font: Any) -> None:
        self._resets.append(lambda: setattr(font.Font, "counter", type(font.Font.counter)(1)))

    def _adjust_turtle(self, turtle: Any) -> None:
        """Turtles draw at once, and only the screen's own `update` is a look for events."""
        update = turtle.TurtleScreen.update
        turtle.TurtleScreenBase._update = turtle.TurtleScreenBase._delay = lambda *args: None
        turtle.TurtleScreen.update = lambda screen: update(screen) or screen.cv.update()
        turtle.RawTurtle._speed = property(lambda pen: 0, lambda pen, speed: None)

        def reset() -> None:
            turtle.Turtle._pen = turtle.Turtle._screen = turtle._Screen._root = turtle._Screen._canvas = None
            turtle._Screen._title, turtle.TurtleScreen._RUNNING = turtle._CFG["title"], True
            turtle.RawTurtle.screens.clear()

        self._resets.append(reset)

    def _create(self, real: Callable, screen: object, *args: Any) -> Interpreter:
        server, settings = self.server, self.server.settings
        if _thread.get_ident() != server.main_thread:
            raise server.refuse("unsupported", "Only a window that the main thread opens can be clicked.")
        screen = ":0" if sys.platform == "linux" else None
        if not self._first:
            server.loaded()
            __import__("PIL.Image")
            server.loaded()
            if screen and not settings["xvfb"]:
                raise server.refuse("package", _NO_XVFB)
            try:
                self._first = display.connect(settings, lambda: real(screen)) if screen else real(None)
            except (display.NoDisplay, self.tkinter.TclError) as error:
                server.channel.retire = True
                raise server.refuse("unsupported", f"tkinter can't be started here: {error}") from None
            self._first.call("wm", "withdraw", ".")
            if not settings["portable"]:
                self.camera = display.camera_for(self._first.interpaddr())
            server.loaded()
        server.opened()
        self.interpreters.append(Interpreter(self, real(screen, *args)))
        return self.interpreters[-1]

    def note_change(self, command: tuple) -> None:
        """A loop that only draws the same things again is idle, but one that moves something isn't."""
        if self._laid_out == self.version and command[1:] and command[1] in _DRAWING:
            self._laid_out += 1
        self.version += 1
        self._changes.add(self.version if command[1:2] == ("move",) else repr(command))

    def check(self) -> None:
        """Raise what a callback couldn't."""
        failure, self.failure = self.failure, None
        if failure:
            raise failure
        self.server.check()

    def lay_out(self) -> bool:
        """Let Tk deal with its own events. Says whether the program was called."""
        version = self.version
        if self.interpreters and _thread.get_ident() == self.server.main_thread:
            self._first.call("update")
            if [each for each in self.interpreters if each.lay_out()]:
                self._first.call("update")
            self._laid_out = version
        return version != self.version

    def has_only_drawn(self) -> bool:
        """Then the program's own `update` can wait for our next look, which spares painting each frame."""
        return self._laid_out == self.version and _thread._count() <= 1  # one is the watchdog

    def add_timer(self, interpreter: Interpreter, milliseconds: float, script: object) -> str:
        self.timers_made += 1
        wait = max(int(milliseconds * MILLISECOND), MILLISECOND // 10)
        if self._timers_run > BRISK_TIMERS:
            wait = max(wait, LONG_STEP)
        heapq.heappush(self.timers, (self.server.clock.now + wait, self.timers_made, interpreter, script))
        return f"after#{self.timers_made}"

    def cancel_timer(self, name: str) -> None:
        self.timers = sorted(timer for timer in self.timers if f"after#{timer[1]}" != name)

    def _run_timer(self, before: int) -> bool:
        if not self.timers or self.timers[0][0] > before:
            return False
        due, _, interpreter, script = heapq.heappop(self.timers)
        if interpreter.is_open:
            self.server.pace.go_to(due)
            self.server.clock.rest()
            self._timers_run += 1
            interpreter.evaluate(script)
        return True

    def loop(self, until: Callable[[], object], reading: bool = False) -> str:
        """Every wait of the program's is this one. It ends early with a line, if the program is `reading`."""
        server, is_laid_out = self.server, False
        while True:
            self.check()
            if until():
                return ""
            due = self.timers[0][0] if self.timers else server.deadline
            if not is_laid_out:
                self.lay_out()
                is_laid_out = True
            elif server.pace.wake_a_thread(due, self._serve_threads):
                is_laid_out = False
            elif self._run_timer(server.deadline):
                is_laid_out = self._timers_run > 10  # an animation needn't be drawn
            elif (line := self._when_idle(reading)) is not None:
                return line
            else:
                is_laid_out = False

    def _serve_threads(self) -> bool:
        return self.lay_out() or self._first.dooneevent(_DONT_WAIT | _ALL_EVENTS)

    def _when_idle(self, reading: bool = False) -> str | None:
        leave, self.leave = self.leave, None
        if leave:
            leave()
            return None
        gesture = self.server.idle(reading)
        self._has_waited |= gesture["verb"] != "line"
        self._timers_run, self._changes = 0, set()
        self.server.pace.stir()
        if reading and gesture["verb"] == "line":
            return gesture["text"]
        if self.panes():
            self.server.panes.perform(gesture)
        return None

    def wait_for_line(self) -> str:
        """Python serves Tk's windows while it waits at the console."""
        return self.loop(lambda: False, reading=True)

    def mainloop(self) -> None:
        self._has_waited, self._quits = True, False
        self.loop(lambda: self._quits or not any(each.is_open for each in self.interpreters))
        self._quits = False

    def quit(self) -> None:
        self._quits = True

    def stay_open(self) -> None:
        """A program that ends without ever waiting for a click is one for IDLE, which then runs its windows."""
        if not self._has_waited and self.interpreters:
            self.lay_out()
            self.loop(lambda: not self.panes())

    def update(self) -> None:
        server = self.server
        self.check()
        if _thread.get_ident() != server.main_thread:
            return
        now = server.clock.now = server.clock.now + MILLISECOND
        while self._run_timer(now):
            pass
        if not self.has_only_drawn():
            self.lay_out()
        if server.pace.is_idle(len(self._changes), QUIET_UPDATES) and not self._run_timer(server.deadline):
            self._when_idle()
        self.check()
