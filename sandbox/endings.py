"""Words for each way in which a program is stopped: the limit, its value, and the setting that changes it."""

import signal

from .limits import Cause, Ending, Limits
from .process import Usage

KEPT_OF_A_FLOOD = 16_384
MOST_WINDOWS = 30  # in one step


def limit_message(cause: Cause, limits: Limits, seconds: float | None = None) -> str:
    if cause is Cause.WINDOWS:
        return f"The program opened more than {MOST_WINDOWS} windows or dialogs in one step."
    what, setting = {
        Cause.CPU: (
            f"used more than {seconds or limits.move_seconds:g} s of CPU time in one step, "
            "as an endless loop does",
            "move_seconds",
        ),
        Cause.WALL: (
            f"went {limits.wall_seconds:g} s without asking for input, answering or ending",
            "wall_seconds",
        ),
        Cause.MEMORY: (f"used more than {limits.memory_mb} MB of memory", "memory_mb"),
        Cause.OUTPUT: (f"printed more than {limits.output_kb} kB in one step", "output_kb"),
        Cause.FILE_SIZE: (f"wrote {limits.file_mb} MB or more to files", "file_mb"),
        Cause.PROCESSES: (
            f"had more than {limits.processes} processes, or far too many threads",
            "processes",
        ),
    }[cause]
    return f"The program {what} (the limit is {setting})."


def ending_of(usage: Usage) -> Ending:
    """Why a process is gone, when it didn't tell us."""
    if usage.cause:
        return Ending(usage.cause)
    if usage.status is None or usage.status >= 0:
        return Ending(Cause.EXIT, f"exit status {usage.status}" if usage.status else "")
    if -usage.status == getattr(signal, "SIGXFSZ", None):
        return Ending(Cause.FILE_SIZE)
    name = signal.strsignal(-usage.status) if -usage.status in signal.valid_signals() else None
    return Ending(Cause.CRASH, f"The program was ended by a signal: {name or -usage.status}")
