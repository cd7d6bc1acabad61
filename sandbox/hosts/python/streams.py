"""The program's standard streams: output that we collect, and input that says when it is wanted."""

from __future__ import annotations

import io
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

KEPT_OF_A_FLOOD = 16_384


class Printer(io.TextIOWrapper):
    """Both standard output and standard error. It holds text back, for speed, unless bytes may come between."""

    @property
    def buffer(self) -> io.BytesIO:  # pyright: ignore[reportIncompatibleMethodOverride]
        self.reconfigure(write_through=True)
        return super().buffer  # pyright: ignore[reportReturnType]

    def detach(self) -> io.BytesIO:
        return self.buffer

    def close(self) -> None:
        pass


class Screen(io.BytesIO):
    """All that the program printed, in order."""

    def __init__(self, scratch: str) -> None:
        self._scratch = scratch  # left out of any path that it prints, since it differs from run to run
        self.out = Printer(self, "utf-8", "replace", "\n")

    def close(self) -> None:
        pass

    def isatty(self) -> bool:
        return True  # so that colours stay

    def fileno(self) -> int:
        return 1

    def attach(self) -> None:
        self.out.flush()
        self.take(0)
        self.out = out = Printer(self, "utf-8", "replace", "\n")
        vars(sys).update(stdout=out, __stdout__=out, stderr=out, __stderr__=out)

    def flush_wrapper(self) -> None:
        """A program may have put a stream of its own over ours."""
        try:  # noqa: SIM105
            sys.stdout.flush()
        except Exception:
            pass

    def take(self, size: int = -1) -> str:
        self.seek(0)
        text = self.read(size).decode("utf-8", "replace").replace(self._scratch, "")
        self.seek(0)
        self.truncate()
        return text.replace("\r\n", "\n") if "\r" in text else text


class Keyboard(io.RawIOBase):
    """Gives one line at a time, as a terminal does. `wait` returns the next, or None if there is no more."""

    def __init__(self, wait: Callable[[], str | None]) -> None:
        self._wait = wait
        self._left = b""
        self._attach()

    def _attach(self) -> None:
        self.used = False
        self._left = b""
        self.text = io.TextIOWrapper(io.BufferedReader(self), "utf-8", "replace")

    def attach(self) -> None:
        if self.used:
            self._attach()
        vars(sys).update(stdin=self.text, __stdin__=self.text)

    def readable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def close(self) -> None:
        pass

    def readinto(self, buffer: memoryview) -> int:  # pyright: ignore[reportIncompatibleMethodOverride]
        self.used = True
        if not self._left and (line := self._wait()) is not None:
            self._left = f"{line}\n".encode(errors="replace")
        size = min(len(buffer), len(self._left))
        buffer[:size], self._left = self._left[:size], self._left[size:]
        return size

    def input(self, prompt: object = "", /) -> str:
        sys.stdout.write(str(prompt))
        if sys.stdin is self.text and not self.used:
            line = self._wait()
        else:
            line = sys.stdin.readline() or None
            line = line and line.removesuffix("\n")
        if line is None:
            raise EOFError("EOF when reading a line")
        return line
