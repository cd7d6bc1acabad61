"""A random generator that gives the same values for a seed on every platform and Python version."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import TypeVar

T = TypeVar("T")

_WORD = 1 << 64


class Rng:
    """SplitMix64. Of the standard library's methods, only `random()` is promised to stay the same."""

    __slots__ = ("_counter",)

    def __init__(self, seed: int | str) -> None:
        digest = sha256(str(seed).encode("utf-8", "backslashreplace")).digest()
        self._counter = int.from_bytes(digest[:8], "big")

    def _next_word(self) -> int:
        word = self._counter = (self._counter + 0x9E3779B97F4A7C15) % _WORD
        word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 % _WORD
        word = (word ^ word >> 27) * 0x94D049BB133111EB % _WORD
        return word ^ word >> 31

    def below(self, n: int) -> int:
        """A whole number from 0 to n - 1, each as likely as the others."""
        if not 1 <= n <= _WORD:
            raise ValueError(f"below() takes a number from 1 to 2**64, not {n}")
        fair = _WORD - _WORD % n
        while (word := self._next_word()) >= fair:
            pass
        return word % n

    def choice(self, seq: Sequence[T], /) -> T:
        if not seq:
            raise IndexError("there is nothing to choose from")
        return seq[self.below(len(seq))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        order = list(items)
        for last in range(len(order) - 1, 0, -1):
            other = self.below(last + 1)
            order[last], order[other] = order[other], order[last]
        return order
