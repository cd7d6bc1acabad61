"""One program in its scratch folder, with the ways to build it and talk to it."""

import platform
import shutil
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self

from ..engine.errors import BoardmarkError
from .console import Console, HostedConsole
from .faults import our_own_work, require_runnable
from .languages.command import Command, tool_of, tools_of
from .languages.java import Java
from .languages.java_window import JavaWindow
from .languages.jdk import find_jdk, java_kit
from .languages.packages import allowed_packages
from .languages.python import Python, require_host
from .languages.python_window import PythonWindow, window_needs
from .limits import Ending, Isolation, Limits
from .lines import Lines
from .objects import Objects
from .program import Compiled, Program
from .supervisor import Supervisor
from .system.machine import can_show, interpreter_for, is_portable, open_launcher
from .system.scratch import Scratch
from .system.view import tool_paths
from .system.windows_names import fits, for_the_jvm
from .window import HostedWindow


def require_runtime(language: str, packages: Sequence[str] = ()) -> None:
    """Refuse if this machine lacks what the language needs. That is never the student's fault."""
    if language == "python":
        require_host()
        allowed_packages(tuple(packages))
    elif language == "java":
        find_jdk()


def runtime_of(language: str) -> str:
    """What runs the language here, such as "Python 3.11.7". Empty if nothing does, and for a command."""
    if language == "java":
        with suppress(BoardmarkError):
            return f"JDK {find_jdk().release}"
    return f"Python {platform.python_version()}" if language == "python" else ""


class Box:
    """Use it in a `with`, from one thread at a time. Leaving it ends its processes and removes its files."""

    @our_own_work()
    def __init__(self, program: Program, limits: Limits, isolation: Isolation) -> None:
        isolation = Isolation(isolation)  # a plain string would match no level, and so isolate nothing
        require_runtime(program.language, program.packages)
        interpreter = interpreter_for(isolation)
        with ExitStack() as cleanup:
            scratch = Scratch()
            cleanup.callback(scratch.remove)
            if program.run and not tool_of(program.run, program):
                require_runnable(scratch.root)
            needs = _needs(program, isolation, scratch)
            self._supervisor = Supervisor(
                program, limits, scratch, open_launcher(scratch, limits, isolation, needs)
            )
            cleanup.callback(self._supervisor.close)
            self._language: Python | Java | Command
            if program.language == "java":
                self._language = Java(
                    self._supervisor, find_jdk(), kit=needs[1] if needs[1:] else scratch.ours
                )
            elif program.language == "python":
                self._language = Python(self._supervisor, interpreter)
            else:
                self._language = Command(self._supervisor, interpreter)
            self._cleanup = cleanup.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._cleanup.close()

    @property
    def cpu_seconds(self) -> float:
        """What the program has used so far, compiling included."""
        return self._supervisor.cpu_seconds

    def build(self, only: Sequence[str] | None = None) -> Ending | None:
        """Compile what the main file needs, or the given files, or all if there is no main. None if it works."""
        return self._language.build(only)

    def compiled(self) -> Compiled | None:
        """What has been compiled of a Java program so far, for `Program.compiled`."""
        return self._language.compiled() if isinstance(self._language, Java) else None

    def console(self, seed: int = 1, warm: bool = True, seconds: float | None = None) -> Console:
        """A warm console serves many runs from one process, each with a clean start.

        On Linux, a Python one also keeps the program waiting after a slow step, and a later run that begins with
        the same lines goes on from there. A step that a run ends with is taken each time.
        `seconds` is the CPU time for each move, in place of `move_seconds`.
        """
        seconds = seconds or self._supervisor.limits.move_seconds
        if isinstance(self._language, Command):
            if is_portable():
                raise BoardmarkError(
                    "Only Linux can tell when a program that isn't in Python or Java waits for input. "
                    "Run boardmark in a Linux container, or in WSL 2 on Windows."
                )
            from .terminal import TerminalConsole

            return TerminalConsole(self._supervisor, self._language, seed, seconds)
        return HostedConsole(self._supervisor, self._language.prepare, self._language, seed, warm, seconds)

    def window(self, seed: int = 1, seconds: float | None = None) -> HostedWindow:
        """`seconds` is the CPU time for each gesture, in place of `move_seconds`."""
        if isinstance(self._language, Command):
            raise BoardmarkError("Only the windows of Python and Java programs can be clicked.")
        seconds = seconds or self._supervisor.limits.move_seconds
        language, program = self._language, self._supervisor.program
        hosted = (
            JavaWindow(language, program, self._supervisor.limits)
            if isinstance(language, Java)
            else PythonWindow(language, program)
        )
        return HostedWindow(self._supervisor, hosted.prepare, hosted, seed, seconds)

    def objects(self, seed: int = 1) -> Objects:
        if isinstance(self._language, Command):
            raise BoardmarkError("Only the classes and functions of Python and Java programs can be called.")
        return Objects(self._supervisor, self._language, seed)

    def lines(self) -> Lines:
        if not isinstance(self._language, Command):
            raise BoardmarkError("Only a program with a run command can be given raw lines.")
        return Lines(self._supervisor, self.build() or self._language.start())


def _needs(program: Program, isolation: Isolation, scratch: Scratch) -> list[Path]:
    """What the program must read, beyond the system's files and its own."""
    if program.language == "python":
        toolkits = [path for path in window_needs(program) if can_show(path, isolation)]
        return [*allowed_packages(program.packages).values(), *toolkits]
    if program.language == "command":
        return [path for tool in tools_of(program) for path in tool_paths(tool)]
    jdk = find_jdk()
    # Another user can't enter our cache, and on Windows a JVM may have no way to spell it.
    if isolation is Isolation.OTHER_USER or not fits(for_the_jvm(java_kit(jdk))):
        shutil.copy(java_kit(jdk) / "host.jar", scratch.ours)
        return [jdk.home]
    return [jdk.home, java_kit(jdk)]
