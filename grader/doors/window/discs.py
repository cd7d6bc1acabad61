"""Finds a drawn board by the four discs that stand in its middle at the start."""

from collections.abc import Iterator
from itertools import combinations, count, product

import numpy as np
from numpy.typing import NDArray

from ....sandbox.stills import Gesture, Pane, Rectangle
from .blobs import VISIBLE, blobs, blocks
from .layout import Layout, drawn_layout
from .showing import Pixels, pixels

_LEAST_DISC = 12  # pixels
_COLOURS = 6  # the commonest ones, of which the discs have two
_MOST_DISCS, _MOST_LAYOUTS = 12, 4


def disc_layouts(pane: Pane, size: int) -> list[Layout]:
    """Two discs of one colour stand corner to corner, which gives the middle of the board and the size of a cell."""
    if (picture := pixels(pane)) is None:
        return []
    found: dict[tuple[int, ...], Layout] = {}
    for mask in _colours(picture):
        boxes = blobs(blocks(mask).min(axis=(1, 3)))
        discs = [disc for box in boxes if (disc := _disc(mask, box)) is not None]
        for one, other in combinations(discs * (len(discs) <= _MOST_DISCS), 2):
            pitch, extent = abs(one[:2] - other[:2]), one[2:]
            alike = np.allclose(extent, other[2:], rtol=0.1)
            if alike and np.all((extent <= pitch * 1.05) & (pitch <= extent * 2.2)):
                centre = (one[:2] + other[:2]) / 2
                if layout := _board(pane, picture, centre, pitch, size):
                    found.setdefault(tuple(np.r_[centre, pitch] // 8), layout)
    return list(found.values())[:_MOST_LAYOUTS]


def _colours(picture: Pixels) -> Iterator[NDArray[np.bool_]]:
    """Where it is light, where it is dark, and where it has each common colour."""
    yield picture.min(axis=2) > 170
    yield picture.max(axis=2) < 80
    codes = (picture >> 5) @ np.array([64, 8, 1])
    for code in np.argsort(-np.bincount(codes.ravel()), kind="stable")[1:_COLOURS]:
        yield codes == code


def _disc(mask: NDArray[np.bool_], box: Rectangle) -> NDArray[np.float64] | None:
    """Its exact middle and its size, if it is round. Only thick parts count, since a grid line may touch it."""
    left, top, width, height = box
    if min(width, height) < max(_LEAST_DISC, max(width, height) * 0.6):
        return None
    if not 0.65 < mask[top : top + height, left : left + width].mean() < 0.97:
        return None
    left, top = max(left - 4, 0), max(top - 4, 0)
    area = mask[top : top + height + 8, left : left + width + 8]
    thick = np.lib.stride_tricks.sliding_window_view(area, (5, 5)).all(axis=(2, 3))
    if not thick.any():
        return None
    y, x = np.argwhere(thick).mean(axis=0) + 2.5
    return np.array([left + x, top + y, width, height])


def _board(pane: Pane, picture: Pixels, centre: NDArray, pitch: NDArray, size: int) -> Layout | None:
    """It reaches as far as the cells on its diagonals look like those next to the discs. Any size but the one
    that we expect needs more proof, since the first moves would show on a board of the wrong size too.
    """

    def corners(ring: int) -> list[Pixels | None]:
        return [
            _cell(picture, centre + pitch * way * (ring - 0.5), pitch) for way in product((-1, 1), repeat=2)
        ]

    nearest = corners(2)

    def is_on_it(ring: int) -> bool:
        likeness = sorted(map(_likeness, nearest, corners(ring)))
        return likeness[2] >= 0.3 if 2 * ring <= size else likeness[0] >= 0.7

    rings = next(ring for ring in count(3) if not is_on_it(ring)) - 1
    if 2 * rings < size and all(cell is not None for cell in corners(rings + 1)):
        return None
    xs, ys = ([float(centre[n] + pitch[n] * (at + 0.5)) for at in range(-rings, rings)] for n in (0, 1))
    clicks = [Gesture("click", pane=pane.id, x=round(x), y=round(y)) for y in ys for x in xs]
    return drawn_layout(pane, xs, ys, clicks)


def _cell(picture: Pixels, middle: NDArray, pitch: NDArray) -> Pixels | None:
    """With its grid lines. None if much of it is off the picture."""
    (left, top), (right, bottom) = (np.maximum(middle + pitch * 0.55 * way, 0).astype(int) for way in (-1, 1))
    area = picture[top:bottom, left:right]
    return area if np.all(area.shape[1::-1] >= pitch * 0.85) else None


def _likeness(cell: Pixels | None, other: Pixels | None) -> float:
    """The share of a cell's lines that the other has, on the same ground. A margin may have its ground alone."""
    if cell is None or other is None:
        return 0
    grounds = [np.median(area, axis=(0, 1)) for area in (cell, other)]
    lines = [float((abs(area - grounds[0]).max(axis=2) > VISIBLE).mean()) for area in (cell, other)]
    return 0 if abs(grounds[0] - grounds[1]).max() > VISIBLE else lines[1] / lines[0] if lines[0] else 1
