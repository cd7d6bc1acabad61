"""Dice that roll from a seed, or give the faces that they are told."""

from collections.abc import Iterable, Iterator
from typing import Self

from .errors import BoardmarkError
from .options import require_between
from .rng import Rng

MAX_SIDES = 1_000_000


class Dice:
    """One die, with faces from 1 to `sides`."""

    def __init__(self, sides: int = 6, seed: int | str = 0) -> None:
        require_between("a die's sides", sides, 1, MAX_SIDES)
        self.sides = sides
        self._rng = Rng(seed)
        self._script: Iterator[int] | None = None

    @classmethod
    def scripted(cls, faces: Iterable[int], sides: int = 6) -> Self:
        dice = cls(sides)
        script = tuple(faces)
        for face in script:
            require_between("a scripted face", face, 1, sides)
        dice._script = iter(script)
        return dice

    def roll(self) -> int:
        if self._script is None:
            return 1 + self._rng.below(self.sides)
        if (face := next(self._script, None)) is None:
            raise BoardmarkError("the scripted dice have no faces left: give them a face for every roll")
        return face
