"""What serving a console or calls takes: a clean start, a way to stop the program, and its ending."""

from __future__ import annotations

import _thread
import atexit
import builtins
import errno
import os
import sys
from os import chdir, getpid

from .blame import Blame, is_from_outside
from .chance import Chance
from .channel import Channel, leave
from .clock import Clock
from .commands import replace_commands
from .files import Files
from .folder import Folder
from .home import Home
from .keys import replace_keys
from .loader import GUARD, Loader
from .stand_in import replace
from .streams import KEPT_OF_A_FLOOD, Keyboard, Screen
from .watchdog import Watchdog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType
    from typing import Any

STOPS_IGNORED = 50  # a program that swallows more than this costs its process
RUN_ENDINGS = ("exit", "crash", "build", "package", "unsupported")


class Stop(BaseException):
    """Unwinds a program whose run is over."""


class Server:
    def __init__(self, channel: Channel) -> None:
        self.channel = channel
        self.settings = settings = channel.settings
        self.seconds: float = settings["seconds"]
        self.seed: int = settings["seed"]
        self.root = os.getcwd()
        self.pid = getpid()
        self.is_child = False  # a fork of the program, which has no say in the run
        self.has_asked = True  # for input, in this run
        self.run_began = sys.maxsize  # the first step of a console program's run
        self.live = False  # the program is in a run, or a call, whose outcome we still owe
        self.screen = Screen(
            self.root + os.sep, settings["output"], lambda: self.give_up("output", sys._getframe())
        )
        self.keyboard = Keyboard(self.wait_for_line)
        self.loader = Loader(self.root, settings["packages"])
        self.folder = Folder(self.root, settings["original"])
        self.watchdog = Watchdog(self)
        self.clock = Clock(self)
        self._chance = Chance(self)
        self._surroundings = Home(self)
        self.files = Files(self)
        replace_commands(self)
        replace_keys(self)
        self._blame = Blame(self.loader.root, settings["data_files"])
        self._caught: tuple[int, str, dict] | None = None  # the step, the error's words, and an ending
        self._streams = sys.stdout, sys.stderr
        self.loader.after_import("threading", self._watch_threads)
        self.at_exit: list = []
        self.main_thread = _thread.get_ident()
        self.reader = self.main_thread  # the thread that last asked for input
        self.waiting: int | None = None  # the same while it waits, if the program has threads
        self._stops = 0
        self._reserve = bytes(4 << 20)  # given back when the program has used the rest, so that we can say so
        self._home = os.path.normpath(os.path.join(self.root, settings["home"]))
        self._path = [os.path.normpath(os.path.join(self.root, p)) for p in settings["path"]]
        self._path[1:1] = sys.path
        replace(os, "_exit", self._exit_now)
        replace(atexit, "register", self._register)
        replace(atexit, "unregister", self._unregister)
        own = {"input": self.keyboard.input, "exit": _exit, "quit": _exit, "help": _help, GUARD: self._guard}
        self._builtins = vars(builtins) | own

    def serve(self) -> None:
        raise NotImplementedError

    def wait_for_line(self) -> str | None:
        raise NotImplementedError

    def record(self, text: str, ending: dict) -> None:
        """Add the item for a run or call that ended."""
        raise NotImplementedError

    def start_clean(self) -> None:
        if vars(builtins) != self._builtins:
            for name in vars(builtins).keys() - self._builtins.keys():
                delattr(builtins, name)
            builtins.__dict__.update(self._builtins)
        self.loader.forget()
        sys.path = self._path.copy()
        sys.setrecursionlimit(1010)  # the usual limit, and room for our own frames
        self._surroundings.reset()
        self.clock.reset(self.seed)
        self._chance.reset(self.seed)
        self.at_exit.clear()
        self.files.close_all()
        self.restore_folder()
        chdir(self._home)
        self.screen.attach()
        self.keyboard.attach()

    def restore_folder(self) -> None:
        if self.folder.changed():
            try:
                self._restore()
            except OSError:
                self.channel.hang_up()

    def _restore(self) -> None:
        """Windows removes no file that is open, such as a database that the last run's garbage still holds."""
        try:
            self.folder.restore()
        except PermissionError:
            import gc

            chdir(self.root)
            sys.modules["__main__"] = type(sys)("__main__")
            gc.collect()
            self.folder.restore()

    def become_child(self) -> None:
        """A fork prints straight to the process's own output."""
        self.is_child = True
        sys.stdout, sys.stderr = self._streams
        for stream in self._streams:
            stream.reconfigure(write_through=True, line_buffering=True)  # pyright: ignore

    def begin(self) -> None:
        """A run or a call is under way."""
        self._stops = 0
        self.channel.step += 1
        self.live = True

    def printed(self) -> str:
        screen = self.screen
        if sys.stdout is not screen:
            screen.flush_wrapper()
        return screen.take()

    def end(self, ending: dict) -> None:
        if self.is_child:
            leave(0)
        if not self.live:
            return
        text = self.printed()
        if self._caught and self._led_to(ending, text, *self._caught[:2]):
            ending = self._caught[2]
        if self.folder.changed() and self.folder.growth() >= self.settings["file_size"]:
            ending = ending | {"cause": "file-size"}
        self.record(text, ending)
        self.live = False
        if ending["cause"] not in RUN_ENDINGS:
            self.channel.hang_up()

    def stop(self) -> Stop:
        self._stops += 1
        if self._stops > STOPS_IGNORED or _thread.get_ident() != self.main_thread:
            self.channel.hang_up()
        return Stop()

    def give_up(self, cause: str, *frames: FrameType | None) -> None:
        """End the process at a limit, from any thread."""
        sys.setswitchinterval(1000)  # the program gets no further turn
        self._reserve = b""
        if self.live:
            self.live = False
            self.record(self.screen.take(KEPT_OF_A_FLOOD), {"cause": cause, **self.place_of(*frames)})
        self.channel.hang_up()

    def ending_of(self, error: BaseException) -> dict:
        if isinstance(error, MemoryError):
            self._reserve = b""
        if isinstance(error, SystemExit):
            if error.code is not None and not isinstance(error.code, int):
                self.screen.write(f"{error.code}\n")
            if self._blame.excuse(error):
                return self.ending_of(error.__context__ or error.__cause__)  # pyright: ignore
            return {"cause": "exit"}
        places, trace = [], error.__traceback__
        while trace:
            places.append((trace.tb_frame.f_code.co_filename, trace.tb_lineno))
            trace = trace.tb_next
        places.reverse()
        cause, detail = "crash", _describe(error)
        if isinstance(error, SyntaxError) and (error.filename or "").startswith(self.loader.root):
            cause, detail, places = "build", error.msg, [(error.filename, error.lineno)]
        elif isinstance(error, ModuleNotFoundError):
            cause = "package"
        elif isinstance(error, MemoryError):
            cause = "memory"
        elif isinstance(error, OSError) and error.errno == errno.EFBIG:
            cause = "file-size"
        elif isinstance(error, BlockingIOError) or detail == "can't start new thread":
            cause = "processes"
        message = f"{type(error).__name__}: {detail}" if detail else type(error).__name__
        message = message[:2000].replace(self.loader.root, "")
        if cause == "crash" and (excuse := self._blame.excuse(error)):
            cause, message = "unsupported", f"{excuse} {message}"
        return {"cause": cause, "message": message, **self._own_place(places)}

    def _note(self, error: BaseException | None) -> None:
        """Remember an error that the program survived, if it may not happen at home."""
        if error and not isinstance(error, SystemExit) and self._blame.excuse(error):
            ending = self.ending_of(error)
            if ending["cause"] in ("package", "unsupported"):
                self._caught = self.channel.step, _describe(error).replace(self.loader.root, ""), ending

    def _led_to(self, ending: dict, text: str, step: int, caught: str) -> bool:
        """Whether an error that was caught in that step is why the program ends."""
        if ending["cause"] == "exit":
            return step == self.channel.step and (not self.has_asked or bool(caught and caught in text))
        if step < min(self.run_began, self.channel.step):
            return False
        lacks_a_value = ending.get("message", "").startswith(("NameError", "UnboundLocalError"))
        return ending["cause"] == "crash" and (lacks_a_value or "NoneType" in ending["message"])

    def _watch_threads(self, threading: Any) -> None:
        show = threading.excepthook

        def failed(failure: Any) -> None:
            """If the thread that played the game fails, and the program ends with it, that is a crash."""
            error = failure.exc_value
            if not isinstance(error, SystemExit) and (
                _thread.get_ident() == self.reader or not self.has_asked
            ):
                self._caught = self.channel.step, type(error).__name__, self.ending_of(error)
            self._note(error)
            show(failure)

        threading.excepthook = failed

    def place_of(self, *frames: FrameType | None) -> dict:
        """The program's innermost line, in the first stack that has one."""
        places = []
        for frame in frames:
            while frame:
                places.append((frame.f_code.co_filename, frame.f_lineno))
                frame = frame.f_back
        return self._own_place(places)

    def _own_place(self, places: list) -> dict:
        for path, line in places:
            if path.startswith(self.loader.root):
                file = os.path.relpath(path, self.root).replace(os.sep, "/")
                return {"file": file, "line": line or 0}
        return {}

    def _guard(self) -> None:
        if not self.live:
            raise Stop
        error = sys.exception()
        if error and is_from_outside(error):
            self._note(error)

    def _register(self, function: Callable, /, *args: object, **options: object) -> Callable:
        self.at_exit.append((function, args, options))
        return function

    def _unregister(self, function: Callable, /) -> None:
        self.at_exit[:] = [entry for entry in self.at_exit if entry[0] != function]

    def _exit_now(self, status: int) -> None:
        if self.is_child:
            leave(status)
        self.end({"cause": "exit"})
        raise self.stop()


def _exit(code: object = None) -> None:
    raise SystemExit(code)


def _help(*args: Any, **options: Any) -> None:
    import pydoc

    pydoc.help(*args, **options)


def _describe(error: BaseException) -> str:
    try:
        return str(error)
    except Exception:
        return ""
