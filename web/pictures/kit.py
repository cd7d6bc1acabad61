"""A lab-kit grid, drawn as the program set it: X, O and ON in the program's own colours."""

from collections.abc import Mapping

from ...engine import Cell, Grid
from ...engine.grid import Place
from .picture import Picture
from .shapes import CROSS, WHOLE, Layer, labels, places, ring, stamp

_COLOURS = ("black", "white", "red", "yellow", "green", "blue")
_SHAPES = (("on", Cell.ON, WHOLE), ("ex", Cell.EX, CROSS), ("oh", Cell.OH, ring(2.8)))
_MOST_NUMBERED = 30


class KitPicture(Picture):
    name = "kit"
    words = Picture.words | {Cell.ON: "on", Cell.OFF: "off"}
    margins = (5, 5, 1, 1)

    def coordinates(self, distance: float = 2.5) -> str:
        """From 0, as the program counts them."""
        if max(self.rows, self.columns) > _MOST_NUMBERED:
            return ""
        across = [(at * 10 + 5, -distance, at) for at in range(self.columns)]
        size = "small" if self.columns < 6 else "large" if self.columns > 10 else ""
        return labels(across + [(-distance, at * 10 + 5, at) for at in range(self.rows)], f"labels {size}")

    def painted(self, grid: Grid, colours: Mapping[Place, str]) -> list[Layer]:
        """A colour that isn't the kit's is drawn black."""
        known = {place: colour for place, colour in colours.items() if colour in _COLOURS}
        return [
            stamp(f"{style} {colour}", shape, (at for at in cells if known.get(at, "black") == colour))
            for style, kind, shape in _SHAPES
            for cells in [places(grid, kind)]
            for colour in _COLOURS
        ]
