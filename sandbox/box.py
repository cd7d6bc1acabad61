"""One program in its scratch folder, with the ways to build it and talk to it."""

from collections.abc import Sequence
from typing import Self

from .console import Console, HostedConsole
from .limits import Ending, Isolation, Limits
from .objects import Objects
from .packages import allowed_packages
from .portable import PortableLauncher
from .program import Program
from .python import Python
from .scratch import INTERPRETER, Scratch
from .workshop import Workshop


def require_runtime(language: str, packages: Sequence[str] = ()) -> None:
    if language == "python":
        allowed_packages(tuple(packages))


class Box:
    def __init__(self, program: Program, limits: Limits, isolation: Isolation) -> None:
        require_runtime(program.language, program.packages)
        self._scratch = Scratch()
        self._workshop = Workshop(program, limits, self._scratch, PortableLauncher(limits))
        self._language = Python(self._workshop, INTERPRETER)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._workshop.close()
        self._scratch.remove()

    @property
    def cpu_seconds(self) -> float:
        return self._workshop.cpu_seconds

    def build(self, only: Sequence[str] | None = None) -> Ending | None:
        return self._language.build(only)

    def console(self, seed: int = 1, warm: bool = True) -> Console:
        return HostedConsole(self._workshop, lambda: None, self._language, seed, warm)

    def objects(self, seed: int = 1) -> Objects:
        return Objects(self._workshop, self._language, seed)
