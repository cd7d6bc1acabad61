"""Judges a bot's every answer: it is a legal move, or else a forfeit with its reason."""

import re
from collections.abc import Sequence
from reprlib import repr as brief
from typing import Any

from ...engine import IllegalMove, Rng, TwoPlayerState, UnreadableMove
from ...engine.state import Move
from .. import Box, Cause, Ending, Program
from .conditions import Conditions
from .forfeits import Forfeited, Offence
from .links import OVERSPENT, Stopped, link_type


class NeedsAPerson(Exception):
    """The bot stopped in a way that a correct one could, here."""

    def __init__(self, ending: Ending) -> None:
        self.ending = ending


class Referee:
    """`begin` and `choose` raise Forfeited or NeedsAPerson. The bot keeps its process until it forfeits."""

    def __init__(self, box: Box, program: Program, conditions: Conditions, *, flags: bool) -> None:
        """`program` is equipped by its link. With `flags`, a limit is named with the tournament's option for it."""
        self._link, self._conditions, self._flags = (
            link_type(program)(box, program, conditions),
            conditions,
            flags,
        )

    def begin(self, seat: int, seed: str) -> None:
        try:
            self._link.begin(seat, Rng(seed).below(1 << 31))
        except Stopped as stop:
            why = self._explain(stop.ending, starting=True)[1]
            raise self._forfeit(Offence.NO_START, f"didn't start: it {why}", stop.ending) from None
        except Forfeited as stop:
            raise self._forfeit(stop.forfeit.offence, stop.forfeit.message) from None

    def choose(self, state: TwoPlayerState, moves: Sequence[str]) -> Move:
        try:
            text = self._link.answer(state, moves)
        except Stopped as stop:
            raise self._forfeit(*self._explain(stop.ending, starting=False), stop.ending) from None
        except Forfeited as stop:
            raise self._forfeit(stop.forfeit.offence, stop.forfeit.message) from None
        try:
            state.play(move := state.parse_move(text))
        except IllegalMove as error:
            offence = Offence.JUNK if isinstance(error, UnreadableMove) else Offence.ILLEGAL
            raise self._forfeit(offence, f"answered {brief(text)}, but {error.written}.") from None
        return move

    def _forfeit(self, offence: Offence, message: str, ending: Ending | None = None) -> Forfeited:
        self._link.close()
        return Forfeited(offence, message, self._link.output(), **_crash(ending))

    def close(self) -> None:
        """The next game gets a new process."""
        self._link.close()

    def _flag(self, name: str) -> str:
        return f" (--{name})" * self._flags

    def _explain(self, ending: Ending, *, starting: bool) -> tuple[Offence, str]:
        """Where a limit struck is left out, since that differs from run to run."""
        limits = self._conditions.limits
        match ending.cause:
            case Cause.CPU if starting:
                return (
                    Offence.TIME,
                    f"used more than {self._conditions.start_seconds:g} s of CPU time{self._flag('start-seconds')}.",
                )
            case Cause.CPU:
                return (
                    Offence.TIME,
                    f"used more than {limits.move_seconds:g} s of CPU time on a move{self._flag('move-seconds')}."
                    + f" {OVERSPENT}" * (OVERSPENT in ending.message),
                )
            case Cause.WALL:
                return (
                    Offence.TIME,
                    f"waited {limits.wall_seconds:g} s without answering.{self._link.on_silence}",
                )
            case Cause.MEMORY:
                return (
                    Offence.MEMORY,
                    f"used more than {limits.memory_mb} MB of memory{self._flag('memory')}.",
                )
            case Cause.OUTPUT:
                return Offence.LIMIT, f"printed more than {limits.output_kb} kB at a time."
            case Cause.FILE_SIZE:
                return Offence.LIMIT, f"wrote {limits.file_mb} MB or more to files."
            case Cause.PROCESSES | Cause.WINDOWS:  # a bot can open no window
                return Offence.LIMIT, f"had more than {limits.processes} processes, or far too many threads."
            case Cause.EXIT:
                return (
                    Offence.CRASH,
                    f"exited without answering{f' ({ending.message})' * bool(ending.message)}.",
                )
            case Cause.BUILD:
                return Offence.CRASH, f"has a syntax error: {described(ending)}"
            case Cause.PACKAGE | Cause.UNSUPPORTED:
                raise NeedsAPerson(ending)
            case Cause.CRASH:
                return Offence.CRASH, f"crashed: {described(ending)}"


def _is_in_the_bot(ending: Ending) -> bool:
    return bool(ending.file) and not ending.file.lower().startswith(
        "boardmark"
    )  # a driver's line helps nobody


def _crash(ending: Ending | None) -> dict[str, Any]:
    named = ending and re.match(r"(\w{1,80})(:|$)", ending.message)
    if not (ending and named and ending.cause in (Cause.CRASH, Cause.BUILD)):
        return {}
    return {"error": named[1]} | (
        {"file": ending.file, "line": ending.line} if _is_in_the_bot(ending) else {}
    )


def described(ending: Ending) -> str:
    message = ending.message.strip()[:500].removesuffix(".")
    if not _is_in_the_bot(ending):
        return f"{message}."
    source = f": {ending.source[:200]}" if ending.source else ""
    return f"{message} ({ending.place}{source})."
