"""The CPU time that one submission may use, in all of its boxes."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

# Shares of the budget that are allowed on top of it, for what was found in time: until then we shrink the findings,
# repeat them as often as we should, and repeat each one at least once.
SHRINKING, REPEATING, RESERVE = 0.125, 0.25, 1.0


class OutOfTime(Exception):
    """The submission has used its CPU time."""


class Meter(Protocol):
    @property
    def cpu_seconds(self) -> float: ...


class Budget:
    def __init__(self, seconds: float) -> None:
        self.seconds = self.limit = seconds
        self.meters: list[Meter] = []

    @property
    def used(self) -> float:
        return sum(meter.cpu_seconds for meter in self.meters)

    def check(self) -> None:
        """A door calls this before each round trip to the program."""
        if self.used > self.limit:
            raise OutOfTime

    @contextmanager
    def until(self, limit: float) -> Iterator[None]:
        """Inside, time runs out once the submission has used this many seconds."""
        before, self.limit = self.limit, limit
        try:
            yield
        finally:
            self.limit = before
