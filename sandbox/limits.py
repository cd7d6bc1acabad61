"""What a program may use, and the ways in which its run can end."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from ..engine.errors import BoardmarkError

Seconds = Annotated[float, Meta(gt=0, le=86_400)]
Amount = Annotated[int, Meta(gt=0, le=1_000_000)]


class MachineFault(BoardmarkError):
    """This machine failed, as when its disk is full. That says nothing of the program, and is never stored."""


class Limits(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    move_seconds: Seconds = 2  # CPU time between one input and the next, or for one call
    total_seconds: Seconds = 120  # CPU time for a whole submission
    wall_seconds: Seconds = 20  # the backstop for one move that waits and uses no CPU
    memory_mb: Amount = 512
    output_kb: Amount = 2048  # for one move
    file_mb: Amount = 16
    processes: Amount = 32


class Isolation(StrEnum):
    """Best first."""

    BUBBLEWRAP = "bubblewrap"
    LANDLOCK = "landlock"
    OTHER_USER = "other-user"
    LIMITS_ONLY = "limits-only"

    @property
    def isolates(self) -> bool:
        """Whether it keeps a program from your files, whatever their permissions, and from other programs."""
        return self in (Isolation.BUBBLEWRAP, Isolation.LANDLOCK)


class Cause(StrEnum):
    EXIT = "exit"  # it returned or called exit, with any status
    CRASH = "crash"
    BUILD = "build"  # a compile or syntax error
    PACKAGE = "package"  # it imports something that isn't here or isn't allowed, a window toolkit too
    UNSUPPORTED = "unsupported"  # it may work at home: our stand-ins, confinement or runtime stopped it
    CPU = "cpu"
    WALL = "wall"
    MEMORY = "memory"
    OUTPUT = "output"
    FILE_SIZE = "file-size"
    PROCESSES = "processes"
    WINDOWS = "windows"  # it opens windows or dialogs without end


class Ending(Struct, frozen=True, omit_defaults=True):
    """Why a program is no longer running, and where in its own source."""

    cause: Cause
    message: str = ""  # "IndexError: list index out of range", or the limit with its value and setting
    file: str = ""
    line: int = 0
    source: str = ""  # the text of that line

    @property
    def at_limit(self) -> bool:
        """Whether we stopped it. Otherwise it ended by itself, or never began."""
        return self.cause not in (Cause.EXIT, Cause.CRASH, Cause.BUILD) and not self.needs_a_person

    @property
    def needs_a_person(self) -> bool:
        """Whether a correct program could end like this here. Then it costs no point and no game."""
        return self.cause in (Cause.PACKAGE, Cause.UNSUPPORTED)

    @property
    def place(self) -> str:
        """Such as "game.py, line 4", as far as that is known."""
        return f"{self.file}, line {self.line}" if self.line else self.file


class Reply(Struct, frozen=True):
    """What a program printed before it next waited for input, or ended.

    `site` is the read that it waits at: its own frames, outermost first, as in `game.py:88>game.py:12`. Where a
    function is on the stack twice, the frames from its first call up to its last are left out. The second call
    that a run meets on one line is `game.py:12#2`. If another thread reads, the main thread's frames come first.
    Only a Python or Java program has sites and prints.
    """

    text: str
    ending: Ending | None = None  # None while it waits for input
    site: str = ""
    prints: tuple[
        tuple[int, str], ...
    ] = ()  # if traced: each offset in `text` where another `file:line` writes
