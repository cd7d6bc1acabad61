"""Short SVG for many cells at once. A cell is 10 units square, and like shapes share one path."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from markupsafe import escape

from ...engine import Cell, Grid
from ...engine.grid import Place

# Each shape starts from the middle of its cell.
DOT = "h0"  # with a round cap, a disc as wide as its stroke
CORNERS = "m-4-2v-2h2m4 0h2v2m0 4v2h-2m-4 0h-2v-2"
WHOLE = "m-5-5h10v10h-10z"
CROSS = "m-2.5-2.5 5 5m0-5-5 5"


def ring(radius: float) -> str:
    return f"m0-{radius:g}a{radius:g} {radius:g} 0 1 0 .01 0z"


def places(grid: Grid, *kinds: Cell) -> list[Place]:
    return [divmod(index, grid.columns) for kind in kinds for index in grid.find(kind)]


def path(style: str, outline: str) -> str:
    return f'<path class="{style}" d="{outline}"/>' if outline else ""


class Layer(NamedTuple):
    """Outlines that share a style. With no style, they are whole elements."""

    style: str
    parts: list[str]

    def svg(self, attributes: str = "") -> str:
        drawn = "".join(self.parts)
        if self.style:
            return drawn and f'<path class="{self.style}" d="{drawn}"{attributes}/>'
        return drawn and f"<g{attributes}>{drawn}</g>"


def stamp(style: str, shape: str, cells: Iterable[Place]) -> Layer:
    return Layer(style, [f"M{column * 10 + 5} {row * 10 + 5}{shape}" for row, column in cells])


def blocks(style: str, grid: Grid, kind: Cell) -> Layer:
    """Whole cells filled in, each stretch of a row as one rectangle."""
    runs = ((row, run) for row, line in enumerate(grid.to_rows()) for run in re.finditer(f"[{kind}]+", line))
    return Layer(
        style, [f"M{run.start() * 10} {row * 10}h{len(run[0])}0v10h-{len(run[0])}0z" for row, run in runs]
    )


def rules(rows: int, columns: int) -> str:
    """The lines between cells."""
    across = (f"M0 {row * 10}h{columns * 10}" for row in range(1, rows))
    down = (f"M{column * 10} 0v{rows * 10}" for column in range(1, columns))
    return path("rules", "".join((*across, *down)))


def panel(style: str, rows: int, columns: int, border: float = 0, corner: float = 0) -> str:
    size = f'width="{columns * 10 + 2 * border:g}" height="{rows * 10 + 2 * border:g}"'
    return f'<rect class="{style}" x="{-border:g}" y="{-border:g}" {size} rx="{corner:g}"/>'


def labels(texts: Iterable[tuple[float, float, object]], style: str = "labels") -> str:
    written = "".join(f'<text x="{x:g}" y="{y:g}">{escape(text)}</text>' for x, y, text in texts)
    return f'<g class="{style}">{written}</g>'
