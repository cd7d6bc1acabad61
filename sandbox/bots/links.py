"""How a move is got from each kind of outside bot. A link judges no move."""

import json
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import PurePosixPath
from reprlib import repr as brief
from typing import Any, ClassVar

from msgspec.structs import replace

from ...engine import BoardmarkError, TwoPlayerState
from ...engine.state import board_rows
from ...engine.wording import listed
from .. import Box, Call, Cause, Earlier, Ending, Program
from ..source.text import in_package
from .conditions import Conditions
from .finding import DRIVERS, INTERFACE_FILE
from .forfeits import Forfeited, Offence
from .game_sources import game_sources

_KEPT_OUTPUT = 2000  # characters
_READ_CPU_EVERY = 0.02  # seconds. A reading takes longer than a quick move does.
_SPARE_SECONDS = 0.1  # for the host's own work, and the coarseness of the count
_IDLE_SHARE = 0.02  # of a core: more than a runtime uses while it waits

OVERSPENT = "That counts its other threads and processes, and any work on its opponent's turn."


class Stopped(Exception):
    """The bot's process or call ended without an answer."""

    def __init__(self, ending: Ending) -> None:
        self.ending = ending


class Link(ABC):
    """`begin` and `answer` raise Stopped or Forfeited. After `close`, `begin` starts another process."""

    compiles: ClassVar[bool] = False
    on_silence: ClassVar[str] = ""  # advice for a bot that neither works nor answers

    def __init__(self, box: Box, program: Program, conditions: Conditions) -> None:
        self._box, self._main, self._conditions = box, program.main, conditions
        self._start = conditions.start()
        self._process: Any = None
        self._output = ""
        self._cpu, self._cpu_read_at = 0.0, 0.0

    @staticmethod
    def equip(program: Program, conditions: Conditions) -> Program:
        """The bot with our own files beside it."""
        return program

    def begin(self, seat: int, seed: int) -> None:
        self._begin(seat, seed)
        self._cpu_since()

    def answer(self, state: TwoPlayerState, moves: Sequence[str]) -> str:
        """A move costs all the CPU time since the bot's last answer, as it is counted outside the bot."""
        text, seconds = self._answer(state, moves), self._conditions.limits.move_seconds
        if self._cpu_since() > seconds + _SPARE_SECONDS:
            raise Stopped(Ending(Cause.CPU, f"It used more than {seconds:g} s of CPU time. {OVERSPENT}"))
        return text

    @abstractmethod
    def _begin(self, seat: int, seed: int) -> None: ...

    @abstractmethod
    def _answer(self, state: TwoPlayerState, moves: Sequence[str]) -> str: ...

    def _cpu_since(self) -> float:
        """The bot's work since the last reading, or 0 if it is too soon for another."""
        if (passed := time.monotonic() - self._cpu_read_at) < _READ_CPU_EVERY:
            return 0
        before, self._cpu, self._cpu_read_at = self._cpu, self._box.cpu_seconds, time.monotonic()
        return self._cpu - before - _IDLE_SHARE * passed

    def output(self) -> str:
        """The end of what it has printed."""
        return self._output

    def close(self) -> None:
        if self._process:
            self._process.close()
        self._process = None


def link_type(program: Program) -> type[Link]:
    return {"python": _Python, "java": _Java, "command": _Command}[program.language]


class _Hosted(Link):
    """A bot that the sandbox loads afresh for each game, and that our driver calls."""

    lacks: ClassVar[str]

    def _begin(self, seat: int, seed: int) -> None:
        self._output = ""
        if self._process:
            self._process.reset(seed)
        else:
            self._process = self._box.objects(seed)
        make_driver, make_bot = self._makers(seed ^ 1)  # `rng` must not repeat the global generator's numbers
        driver, *rest = self._process.batch([make_driver, make_bot, Call(Earlier(0), "seat", (Earlier(1),))])
        if driver.error == "ModuleNotFoundError":
            raise BoardmarkError(
                f"Python bots can't be given the game {self._start.name} ({driver.ending.message}). Its "
                "module may import only the standard library and boardmark.engine."
            )
        self._driver = self._value(driver)
        if rest and rest[0].missing:
            raise Forfeited(Offence.NO_START, self.lacks.format(self._main))
        for answer in rest:
            self._value(answer)

    @abstractmethod
    def _makers(self, seed: int) -> tuple[Call, Call]:
        """The calls that give a driver, and the bot for it to ask."""

    def _value(self, answer: Any) -> Any:
        if answer.printed:
            self._output = (self._output + answer.printed)[-_KEPT_OUTPUT:]
        if answer.ending:
            raise Stopped(answer.ending)
        return answer.value


class _Python(_Hosted):
    lacks = "has no function choose(state, rng) in {}."

    @staticmethod
    def equip(program: Program, conditions: Conditions) -> Program:
        files, main = dict(program.files), PurePosixPath(program.main)
        # A bot called random.py must not hide random.
        if main.stem in sys.stdlib_module_names | {"boardmark"}:
            main = main.with_stem(f"{main.stem}_bot")
            files[str(main)] = files.pop(program.main)
        files["boardmark_driver.py"] = (DRIVERS / "boardmark_driver.py").read_bytes()
        files["boardmark_engine.json"] = game_sources(type(conditions.start()))
        return Program(files, "python", str(main), conditions.packages)

    def _makers(self, seed: int) -> tuple[Call, Call]:
        kind, seconds = type(self._start), self._conditions.start_seconds
        setting = kind.__module__, kind.__name__, json.dumps(self._start.options()), seed
        return (
            Call("boardmark_driver.py", "Driver", setting, "call", seconds),
            Call(self._main, "choose", (), "get", seconds),
        )

    def _answer(self, state: TwoPlayerState, moves: Sequence[str]) -> str:
        match self._value(self._process.call(self._driver, "answer", " ".join(moves))):
            case str(text):
                return text
            case [str(returned), str(why)] if why:
                legal = listed(list(map(brief, state.legal_moves())), 8)
                advice = f" The legal moves were {legal}." * ("Python" not in why)
                raise Forfeited(Offence.ILLEGAL, f"returned {returned:.80}, but {why:.200}.{advice}")
            case [str(returned), _] | returned:
                legal = f"state.legal_moves(), such as {state.legal_moves()[0]!r}"
                raise Forfeited(Offence.JUNK, f"returned {returned!s:.80}, which isn't one of {legal}.")


class _Java(_Hosted):
    compiles = True
    lacks = "has no constructor {}() without parameters."

    @staticmethod
    def equip(program: Program, conditions: Conditions) -> Program:
        ours = [INTERFACE_FILE, DRIVERS / "BoardmarkDriver.java"]
        names = {path.name for path in ours}
        files = {path: data for path, data in program.files.items() if PurePosixPath(path).name not in names}
        package = program.main.rpartition(".")[0]
        return replace(
            program, files=files | {path.name: in_package(package, path.read_bytes()) for path in ours}
        )

    def _makers(self, seed: int) -> tuple[Call, Call]:
        setting, seconds = (
            (self._start.name, " ".join(_option_words(self._start)), seed),
            self._conditions.start_seconds,
        )
        return Call("BoardmarkDriver", "", setting, "new", seconds), Call(self._main, "", (), "new", seconds)

    def _answer(self, state: TwoPlayerState, moves: Sequence[str]) -> str:
        board, legal = _position_words(state)
        text = self._value(
            self._process.call(self._driver, "answer", " ".join(moves), state.turn, board, legal)
        )
        return text if isinstance(text, str) else "null"


class _Command(Link):
    on_silence = " End each answer with a newline, and flush it."

    def _begin(self, seat: int, seed: int) -> None:
        self._process = self._process or self._box.lines()
        self._process.send(
            " ".join(["new", self._start.name, str(seat), str(seed), *_option_words(self._start)])
        )
        if (text := self._receive(self._conditions.start_seconds)).lower() != "ready":
            advice = "Standard output is only for answers; print anything else to standard error."
            raise Forfeited(Offence.JUNK, f"answered {brief(text)} to a new game, not 'ready'. {advice}")

    def _answer(self, state: TwoPlayerState, moves: Sequence[str]) -> str:
        board, legal = _position_words(state)
        self._process.send(f"{' '.join(['moves', *moves])}\nboard {board}\nlegal {legal}")
        return self._receive(None)

    def close(self) -> None:
        if process := self._process:
            super().close()
            self._output = process.errors[-_KEPT_OUTPUT:]

    def _receive(self, seconds: float | None) -> str:
        reply = self._process.receive(seconds)
        if reply.ending:
            raise Stopped(reply.ending)
        return reply.text.strip().lstrip("\ufeff")


def _position_words(state: TwoPlayerState) -> tuple[str, str]:
    rows = (row.replace("/", "|") for row in board_rows(state))
    return "/".join(rows), " ".join(map(state.format_move, state.legal_moves()))


def _option_words(state: TwoPlayerState) -> list[str]:
    plain = {
        name: json.dumps(value, separators=(",", ":")).strip('[]"') for name, value in state.options().items()
    }
    return [f"{name}={value}" for name, value in plain.items()]
