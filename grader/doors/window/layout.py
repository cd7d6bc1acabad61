"""Where a board's cells are and how each is clicked, and how to find that where the cells are widgets."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from statistics import fmean

from msgspec.structs import replace as replace_field

from ....sandbox.stills import Gesture, Pane, Rectangle, Shots, Widget
from .showing import click_on, holds, middle

FEWEST = 3  # rows and columns of any board
_INSET = 0.12  # of a cell, on each side, so that a patch holds no grid line
_ALIKE = 0.3  # how far the sizes of two cells may differ
_WORD = re.compile(r"[^\W\d_]{3}")


@dataclass(frozen=True)
class Layout:
    pane: int
    size: tuple[int, int]  # of that pane
    rows: int
    columns: int
    boxes: tuple[Rectangle, ...]  # in reading order
    clicks: tuple[Gesture, ...]  # for each cell, or for each column
    widgets: tuple[int, ...] = ()  # the cells' ids, unless they are drawn
    rest: tuple[int, int] = (0, 0)  # where the pointer waits

    def click(self, parts: tuple[int, ...], height: int = 0) -> Gesture:
        """If a move is a column, `height` is the number of discs in it."""
        row = parts[0] if parts[1:] else max(len(self.clicks) // self.columns - 1 - height, 0)
        return self.clicks[row * self.columns + parts[-1]]

    def by_cells(self) -> "Layout":
        """The same, where a disc is dropped by a click on the cell in which it will land."""
        ids = self.widgets or (-1,) * len(self.boxes)
        clicks = (
            Gesture("click", "", self.pane, id, *middle(box)) for id, box in zip(ids, self.boxes, strict=True)
        )
        return replace(self, clicks=tuple(clicks)).confirming(self.clicks[0].confirm)

    def confirming(self, text: str) -> "Layout":
        """The same, where this button is pressed after each click."""
        return replace(self, clicks=tuple(replace_field(click, confirm=text) for click in self.clicks))

    def pointing_aside(self) -> "Layout | None":
        """The same, with the pointer off the board. None if it is so already, or there is no room."""
        corner = self.size[0] - 1, self.size[1] - 1
        return (
            replace(self, rest=corner)
            if holds(self.bounds, self.rest) and not holds(self.bounds, corner)
            else None
        )

    def arranged(self, widgets: list[Widget]) -> list[Widget]:
        """In reading order, if they stand as its cells do, wherever that is. Otherwise empty."""
        rows, columns = (_lines(widgets, axis) for axis in (1, 0))
        full_rows = list(map(len, rows)) == [self.columns] * self.rows
        full_columns = list(map(len, columns)) == [self.rows] * self.columns
        return [widget for row in rows for widget in row] if full_rows and full_columns else []

    @cached_property
    def bounds(self) -> Rectangle:
        """With a little to spare, since a mark may reach past its cell."""
        (left, top, _, _), (x, y, width, height) = self.boxes[0], self.boxes[-1]
        spare = 0 if self.widgets else round(width * _INSET)
        return left - spare, top - spare, x + width - left + 2 * spare, y + height - top + 2 * spare

    @cached_property
    def shots(self) -> Shots:
        """A patch for each cell, then one for each side of the board."""
        (left, top, width, height), (whole_width, whole_height) = self.bounds, self.size
        right, bottom = left + width, top + height
        sides = [
            (0, 0, whole_width, top),
            (0, bottom, whole_width, whole_height - bottom),
            (0, top, left, height),
            (right, top, whole_width - right, height),
        ]
        patches = [*map(_inside, self.boxes), *(side for side in sides if min(side[2:]) > 3)]
        return Shots(pane=self.pane, patches=tuple(map(self._clipped, patches)), rest=self.rest)

    def _clipped(self, box: Rectangle) -> Rectangle:
        left, top = (min(max(box[axis], 0), self.size[axis] - 1) for axis in (0, 1))
        right, bottom = (min(box[axis] + box[axis + 2], self.size[axis]) for axis in (0, 1))
        return left, top, max(right - left, 1), max(bottom - top, 1)


def drawn_layout(
    pane: Pane, xs: Sequence[float], ys: Sequence[float], clicks: list[Gesture]
) -> Layout | None:
    """Its cells have their middles on these lines. None if one is off the pane."""
    width, height = xs[1] - xs[0], ys[1] - ys[0]
    if min(xs[0], ys[0]) < 0 or xs[-1] >= pane.size[0] or ys[-1] >= pane.size[1]:
        return None
    boxes = [
        (round(x - width / 2), round(y - height / 2), round(width), round(height)) for y in ys for x in xs
    ]
    return Layout(pane.id, pane.size, len(ys), len(xs), tuple(boxes), tuple(clicks))


def _inside(box: Rectangle) -> Rectangle:
    across, down = round(box[2] * _INSET), round(box[3] * _INSET)
    return box[0] + across, box[1] + down, box[2] - 2 * across, box[3] - 2 * down


def clusters(values: Iterable[float], gap: float) -> list[list[float]]:
    """The values in order, split wherever two are further apart than `gap`."""
    found: list[list[float]] = []
    for value in sorted(values):
        if not found or value - found[-1][-1] > gap:
            found.append([])
        found[-1].append(value)
    return found


def widget_layouts(pane: Pane, *, drops: bool) -> list[Layout]:
    """Each grid of like widgets, with each likely way to click it. In a game that `drops`, a move is a column."""
    layouts: dict[object, Layout] = {}
    for grid in sorted(
        _grids(pane), key=lambda grid: (-len(grid) * len(grid[0]), grid[0][0].kind != "button")
    ):
        cells = [cell for row in grid for cell in row]
        for targets in [*column_buttons(pane, len(grid[0]), cells), grid[0], grid[-1]] if drops else [cells]:
            clicks = tuple(click_on(pane, target) for target in targets)
            boxes, ids = tuple(cell.box for cell in cells), tuple(cell.id for cell in cells)
            layout = Layout(pane.id, pane.size, len(grid), len(grid[0]), boxes, clicks, ids)
            layouts.setdefault((len(grid), tuple((c.x // 8, c.y // 8) for c in clicks)), layout)
    return list(layouts.values())


def column_buttons(pane: Pane, count: int, cells: Iterable[Widget] = ()) -> list[list[Widget]]:
    """Each row of so many buttons, apart from the cells."""
    own = {cell.id for cell in cells}
    buttons = [w for w in pane.widgets if w.kind == "button" and w.id not in own and w.box[2]]
    return [row for row in _lines(buttons, 1) if len(row) == count]


def _lines(widgets: list[Widget], axis: int) -> list[list[Widget]]:
    """The widgets in columns for axis 0, or in rows for axis 1."""
    if not widgets:
        return []
    gap = min(widget.box[axis + 2] for widget in widgets) / 2
    ordered = sorted(widgets, key=lambda widget: middle(widget.box)[1 - axis])
    lines = clusters((middle(widget.box)[axis] for widget in widgets), gap)
    return [[w for w in ordered if line[0] <= middle(w.box)[axis] <= line[-1]] for line in lines]


def _grids(pane: Pane) -> Iterator[list[list[Widget]]]:
    """Cells are of one kind and height. They are of one width too, unless something wide shares a column."""
    placed = [widget for widget in pane.widgets if widget.id >= 0 and min(widget.box[2:]) > 3]
    sorts, seen = Counter((w.kind, w.box[2:]) for w in placed).most_common(), set()
    for axes, ((kind, size), count) in product(((0, 1), (1,)), sorts):
        alike = [
            w
            for w in placed
            if w.kind == kind and all(abs(w.box[2 + n] / size[n] - 1) <= _ALIKE for n in axes)
        ]
        alike = list({middle(widget.box): widget for widget in alike}.values())  # of a stack, the top one
        ids = frozenset(widget.id for widget in alike)
        if count > 1 and ids not in seen and (grid := _grid(alike) or _grid(alike, by_look=False)):
            yield grid
        seen.add(ids)


def _grid(widgets: list[Widget], *, by_look: bool = True) -> list[list[Widget]]:
    """The full rows and columns among them, less any at an edge that are unlike the rest, as headings are."""

    def sort(widget: Widget) -> tuple[bool, bool, str]:
        return bool(_WORD.search(widget.text)), bool(widget.text.strip()), widget.look * by_look

    if len(widgets) < FEWEST**2:
        return []
    usual = Counter(map(sort, widgets)).most_common(1)[0][0]
    for axis in (0, 1):
        lines = _lines(widgets, axis)
        widgets = [w for line in lines if len(line) >= FEWEST and usual in map(sort, line) for w in line]
    rows = _lines(widgets, 1)
    if not rows:
        return []
    count = Counter(map(len, rows)).most_common(1)[0][0]
    rows = [row for row in rows if len(row) == count]
    across = [[middle(widget.box)[0] for widget in column] for column in zip(*rows, strict=True)]
    straight = all(abs(x - fmean(xs)) <= rows[0][0].box[2] / 2 for xs in across for x in xs)
    return rows if straight and min(count, len(rows)) >= FEWEST else []
