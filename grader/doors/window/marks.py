"""Tells what a cell holds: by its widget's text, icon or colour, or else by the nearest of the pictures learnt."""

import colorsys
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from math import inf
from typing import Protocol

import numpy as np

from ....sandbox.stills import PATCH
from ...games.plan import EMPTY, MARKS
from .showing import Pixels
from .sight import Cell

UNSURE, BOTH = "?", "#"  # and one mark drawn over the other

Example = tuple[int, Cell]  # a cell's number, and what it showed
Aspect = Callable[[Cell], object]

_FAINT = 6  # of 255: the least difference of a pixel that belongs to a mark
_MARGIN = 0.35  # the nearest picture must be this much nearer than that of any other mark
_MOST_EXAMPLES = 6
_HUES = (
    (15, "red"),
    (42, "orange"),
    (70, "yellow"),
    (165, "green"),
    (255, "blue"),
    (330, "purple"),
    (360, "red"),
)


class Marks(Protocol):
    aspect: Aspect

    def read(self, number: int, cell: Cell, /) -> str: ...


def by_text(cell: Cell) -> object:
    return cell.text


def by_picture(cell: Cell) -> object:
    return cell.patch


WIDGET_ASPECTS: tuple[Aspect, ...] = (
    by_text,
    lambda cell: cell.icon,
    lambda cell: cell.background,
    lambda cell: cell.text and (cell.text, cell.foreground),
)


class Symbols:
    """Each mark is one value of an aspect."""

    def __init__(self, aspect: Aspect, empty: Sequence[Cell], examples: Sequence[Sequence[Example]]) -> None:
        self.aspect = aspect
        usual = [Counter(aspect(cell) for _, cell in own).most_common(1) for own in examples]
        self._marks = {
            found[0][0]: mark for mark, found in zip(MARKS[::-1], usual[::-1], strict=True) if found
        }
        self._marks |= dict.fromkeys(["", *map(aspect, empty)], EMPTY)

    def read(self, number: int, cell: Cell) -> str:
        return self._marks.get(self.aspect(cell), UNSURE)


class Pictures:
    """A mark that was seen in one cell is laid over each other cell's own ground.

    `older` has the marks as they look after a further move, since the latest may be highlighted.
    `repainted` has the empty cells in the second player's turn, if they then look different.
    """

    def __init__(
        self,
        empty: Sequence[Cell],
        examples: Sequence[Sequence[Example]],
        older: Sequence[Sequence[Example]] = ((), ()),
        repainted: Sequence[Cell] = (),
    ) -> None:
        self.aspect: Aspect = by_picture
        self._empty = [array(cell.patch) for cell in empty]
        self._repainted = [array(cell.patch) for cell in repainted]
        self._looks = [
            [{number: array(cell.patch) for number, cell in look} for look in own]
            for own in zip(older, examples, strict=True)
        ]
        self._expected = lru_cache(maxsize=None)(self._pictures_of)
        self._nearest = lru_cache(maxsize=16_384)(self._find_nearest)

    def read(self, number: int, cell: Cell) -> str:
        return self._nearest(number, cell.patch) if cell.patch else UNSURE

    def _laid(self, player: int, ground: Pixels, number: int) -> list[Pixels]:
        return [
            np.where(_ink(look[at], self._empty[at])[..., None], look[at], ground)
            for look in self._looks[player]
            for at in sorted(look, key=lambda at: at != number)[:_MOST_EXAMPLES]
        ]

    def _pictures_of(self, number: int) -> dict[str, Pixels]:
        ground = self._empty[number]
        first, second = (self._laid(player, ground, number) for player in (0, 1))
        found = {EMPTY: [ground, *self._repainted[number : number + 1]], MARKS[0]: first, MARKS[1]: second}
        if first and second and _overlap(_ink(first[0], ground), _ink(second[0], ground)) < 0.7:
            found[BOTH] = [*self._laid(1, first[0], number)[:1], *self._laid(0, second[0], number)[:1]]
        return {mark: np.stack(pictures) for mark, pictures in found.items() if pictures}

    def _find_nearest(self, number: int, patch: bytes) -> str:
        seen = array(patch)
        distances = {
            mark: float(np.abs(pictures - seen).mean(axis=(1, 2, 3)).min())
            for mark, pictures in self._expected(number).items()
        }
        both = distances.pop(BOTH, inf)
        (least, mark), (then, _), *_ = *sorted((far, mark) for mark, far in distances.items()), (0, "")
        if both < _MARGIN * least:
            return BOTH
        return mark if least < _MARGIN * then else UNSURE


def array(patch: bytes) -> Pixels:
    return (
        np.frombuffer(patch or bytes(3 * PATCH * PATCH), np.uint8).reshape(PATCH, PATCH, 3).astype(np.int16)
    )


def _ink(picture: Pixels, ground: Pixels) -> np.ndarray:
    return np.abs(picture - ground).max(axis=2) > _FAINT


def _overlap(one: np.ndarray, other: np.ndarray) -> float:
    return float((one & other).sum() / max((one | other).sum(), 1))


def names(examples: Sequence[Example], empty: Sequence[Cell]) -> tuple[str, str]:
    """What a person would call the marks in these two cells: their letters, their shapes or their colours."""
    cells = [(cell, array(cell.patch), array(empty[number].patch)) for number, cell in examples]
    numbered = len({cell.text for cell in empty}) > 1  # then a cell's number is no mark
    for first, second in (
        (cell.text * (not numbered or cell.text.isalpha()) for cell, _, _ in cells),
        (_shape(picture, ground) for _, picture, ground in cells),
        (_colour(picture, ground) for _, picture, ground in cells),
    ):
        if first and second and first != second:
            return first, second
    return "", ""


def _shape(picture: Pixels, ground: Pixels) -> str:
    """A cross has ink in its middle and none half-way along its sides. A ring is the other way about."""
    strength = np.abs(picture - ground).max(axis=2)
    ink = strength > max(strength.max() / 3, _FAINT)
    if not ink.any():
        return ""
    (top, left), (bottom, right) = np.argwhere(ink).min(axis=0), np.argwhere(ink).max(axis=0)
    row, column = (top + bottom) // 2, (left + right) // 2
    sides = int(np.sum([ink[top, column], ink[bottom, column], ink[row, left], ink[row, right]]))
    corners = int(np.sum([ink[top, left], ink[top, right], ink[bottom, left], ink[bottom, right]]))
    if ink[row, column] or ink[(top + bottom + 1) // 2, (left + right + 1) // 2]:
        return "X" * (sides == 0 or (sides < 3 and corners == 4))
    return "O" * (sides > 2)


def _colour(picture: Pixels, ground: Pixels) -> str:
    if not (ink := _ink(picture, ground)).any():
        return ""
    hue, saturation, value = colorsys.rgb_to_hsv(
        *(float(part) / 255 for part in np.median(picture[ink], axis=0))
    )
    if value < 0.25 or saturation < 0.2:
        return "Black" if value < 0.3 else "White" * (value > 0.8)
    return next(name for limit, name in _HUES if hue * 360 <= limit).capitalize()
