"""The program's standard streams: output that we collect, and input that says when it is wanted."""

from __future__ import annotations

import io
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

KEPT_OF_A_FLOOD = 16_384


class Screen(io.BytesIO):
    """Standard output and standard error together, in order."""

    def close(self) -> None:
        pass

    def isatty(self) -> bool:
        return True  # so that colours stay

    def fileno(self) -> int:
        return 1

    def attach(self) -> None:
        self.seek(0)
        self.truncate()
        self.out = io.TextIOWrapper(self, "utf-8", "replace", "\n", write_through=True)
        errors = io.TextIOWrapper(self, "utf-8", "replace", "\n", write_through=True)
        vars(sys).update(stdout=self.out, __stdout__=self.out, stderr=errors, __stderr__=errors)

    def flush_wrapper(self) -> None:
        """A program may have put a stream of its own over ours."""
        try:  # noqa: SIM105
            sys.stdout.flush()
        except Exception:
            pass

    def take(self, size: int = -1) -> str:
        self.seek(0)
        text = self.read(size).decode(errors="replace")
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
