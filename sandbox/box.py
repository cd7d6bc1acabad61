"""One program in its scratch folder, with the ways to build it and talk to it."""

from collections.abc import Sequence
from typing import Self

from .command import Command
from .console import Console, HostedConsole
from .java import Java
from .jdk import find_jdk, java_kit
from .limits import Ending, Isolation, Limits
from .lines import Lines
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
    elif language == "java":
        find_jdk()


class Box:
    def __init__(self, program: Program, limits: Limits, isolation: Isolation) -> None:
        require_runtime(program.language, program.packages)
        self._scratch = Scratch()
        self._workshop = Workshop(program, limits, self._scratch, PortableLauncher(limits))
        if program.language == "java":
            self._language = Java(self._workshop, find_jdk(), java_kit(find_jdk()))
        else:
            self._language = (Python if program.language == "python" else Command)(
                self._workshop, INTERPRETER
            )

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
        return HostedConsole(
            self._workshop,
            self.build if isinstance(self._language, Java) else lambda: None,
            self._language,
            seed,
            warm,
        )

    def objects(self, seed: int = 1) -> Objects:
        return Objects(self._workshop, self._language, seed)

    def lines(self) -> Lines:
        return Lines(self._workshop, self.build() or self._language.start(terminal=False))
