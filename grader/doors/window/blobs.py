"""Finds the patches in a picture that stand apart."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from ....sandbox.stills import Rectangle

BLOCK = 3  # pixels. Neighbouring blocks are one patch.
VISIBLE = 24  # the least difference of a colour, of 255, that counts


def blocks(mask: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """By the block's row, the row in it, the block's column and the column in it."""
    down, across = (length // BLOCK for length in mask.shape)
    return mask[: down * BLOCK, : across * BLOCK].reshape(down, BLOCK, across, BLOCK)


def blobs(marked: NDArray[np.bool_]) -> list[Rectangle]:
    """The box round each patch of marked blocks that touch, in pixels."""
    left, found = {(int(y), int(x)) for y, x in np.argwhere(marked)}, []
    while left:
        blob = [left.pop()]
        for y, x in blob:
            near = left.intersection(product((y - 1, y, y + 1), (x - 1, x, x + 1)))
            left -= near
            blob += near
        ys, xs = zip(*blob, strict=True)
        box = min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
        found.append(tuple(BLOCK * number for number in box))
    return sorted(found)
