"""Fits a grid to the places where a probe's clicks make marks appear."""

from statistics import fmean, median

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from ....sandbox.stills import Gesture, Rectangle, Scene, Take
from ...games import Plan
from .blobs import BLOCK, VISIBLE, blobs, blocks
from .desk import PICTURES
from .layout import FEWEST, Layout, clusters, drawn_layout
from .probe import COARSE, FINE, Probe
from .showing import Pixels, at_rest, middle, pane_of, pixels

Change = NDArray[np.bool_]  # the blocks that differ

_MOST_CHANGE = 0.4  # of a pane, by one move
_MOST_ROWS = 20
_MOST_OUTCOMES = 4 * _MOST_ROWS


class Lattice:
    def __init__(self, probe: Probe, plan: Plan) -> None:
        self._probe, self._plan = probe, plan
        self._desk, self._opening, self._pane = probe.desk, probe.opening, probe.pane
        self._drops = len(plan.start.axes) == 1
        self._start = self._picture(self._desk.last(self._opening, PICTURES))

    def layout(self) -> Layout | None:
        if self._start is None or min(self._pane.size) < COARSE:
            return None
        grid, probe = self._plan.start.grid, self._probe
        # Most boards fill their window. Marks that lie far apart may have further cells between them.
        rough = probe.points(probe.whole, grid.columns, 1 if self._drops else grid.rows)
        found = self._fitted([[click] for click in rough], least=0.45)
        if found and (found.rows, found.columns) == (grid.rows, grid.columns):
            return found
        found = self._fitted(probe.outcomes) if self._drops or not probe.is_too_coarse else None
        if not found and probe.is_too_coarse and probe.fine:
            return self._fitted(probe.grouped(probe.cross(columns=not self._drops)))
        if (found and (found.rows, found.columns) == (grid.rows, grid.columns)) or not probe.hits:
            return found
        count = min(2 * max(grid.columns, found.columns if found else 0) + 3, 15)
        finer = self._fitted(probe.grouped(probe.points(self._live_area(), count, count)))
        is_a_part = finer and found and finer.columns < found.columns
        return finer if finer and not is_a_part else found

    def _live_area(self) -> Rectangle:
        """A hit says that a cell begins there, so the last cell lies beyond the last hit."""
        (width, height), hits = self._pane.size, [hit for row in self._probe.hits for hit in row]
        xs, ys = sorted(hit.x for hit in hits), sorted(hit.y for hit in hits)
        left, top = max(xs[0] - width // FINE, 0), max(ys[0] - height // FINE, 0)
        right = min(xs[-1] + (xs[-1] - xs[0]) // 2 + width // FINE, width)
        return left, top, right - left, min(ys[-1] + height // FINE, height) - top

    def _picture(self, scene: Scene) -> Pixels | None:
        pane = pane_of(at_rest(scene), self._pane.id)
        return pixels(pane) if pane and pane.size == self._pane.size else None

    def _change(self, scene: Scene) -> Change | None:
        """From the start."""
        return _difference(self._picture(scene), self._start)

    def _changes(self, scenes: list[Scene]) -> list[Change | None]:
        """Where every click repaints the ground, as a sign of the turn, they are from what most clicks leave."""
        changes = list(map(self._change, scenes))
        repainted = [
            s for s, c in zip(scenes, changes, strict=True) if c is not None and c.mean() >= _MOST_CHANGE
        ]
        if len(repainted) < max(FEWEST, len(scenes) / 2):
            return changes
        some = [p for s in repainted[:: -(-len(repainted) // 5)] if (p := self._picture(s)) is not None]
        usual = np.sort(some, axis=0)[len(some) // 2]
        return [_difference(self._picture(scene), usual) for scene in scenes]

    def _fitted(self, groups: list[list[Gesture]], least: float = 0) -> Layout | None:
        """A mark must be at least this share of a cell's width."""
        if not FEWEST <= len(groups) <= _MOST_OUTCOMES:
            return None
        takes = [Take((*self._opening, group[len(group) // 2]), len(self._opening) + 1) for group in groups]
        changes = self._changes([scenes[-1] for scenes in self._desk.play(takes, PICTURES)])
        live = [
            (g, c)
            for g, c in zip(groups, changes, strict=True)
            if c is not None and 0 < c.mean() < _MOST_CHANGE
        ]
        if len(live) < FEWEST:
            return None
        shared = np.mean([change for _, change in live], axis=0) > 0.6  # such as the name of the next player
        patches = [(group, found) for group, change in live if (found := blobs(change & ~shared))]
        if len(patches) < FEWEST:
            return None
        size = sorted(max(min(box[2:]) for box in found) for _, found in patches)[len(patches) // 3]
        marked = [(group, marks) for group, found in patches if (marks := _marks(found, size))]
        spots = [spot for _, marks in marked for spot in marks]
        clicks = [click for group, _ in marked for click in group]
        # What all clicks change may be the computer's one answer, or else a sign of the turn beside the board.
        fits = (
            self._of_columns(each, size, clicks) if self._drops else self._of_cells(each, size)
            for each in (spots + _marks(blobs(shared), size), spots)
        )
        found = next(filter(None, fits), None)
        return found if found and size >= least * found.boxes[0][2] else None

    def _of_cells(self, spots: list[tuple[int, int]], size: int) -> Layout | None:
        xs, ys = (_evenly(spots, axis, size, least=2) for axis in (0, 1))
        if not (xs and ys):
            return None
        clicks = [Gesture("click", pane=self._pane.id, x=round(x), y=round(y)) for y in ys for x in xs]
        return drawn_layout(self._pane, xs, ys, clicks)

    def _of_columns(self, spots: list[tuple[int, int]], size: int, clicks: list[Gesture]) -> Layout | None:
        if not spots:
            return None
        # Of two rows with as many discs, the upper holds the computer's answers.
        floor = median(max(reversed(clusters((y for _, y in spots), size / 2)), key=len))
        if not (xs := _evenly([spot for spot in spots if abs(spot[1] - floor) < size / 2], 0, size, least=1)):
            return None
        if clicks[0].widget >= 0:
            clicks = sorted((click for group in self._probe.outcomes for click in group), key=lambda c: c.x)
            if len(clicks) != len(xs):
                return None
        else:
            height = sorted(click.y for click in clicks)[len(clicks) // 2]
            clicks = [Gesture("click", pane=self._pane.id, x=round(x), y=height) for x in xs]
        twice = self._change(self._desk.last((*self._opening, clicks[0], clicks[0]), PICTURES))
        above = [
            floor - y
            for x, y in (_marks(blobs(twice), size) if twice is not None else ())
            if abs(x - xs[0]) < size / 2 and size / 2 < floor - y < 3 * size
        ]
        pitch = min(above, default=xs[1] - xs[0])
        if abs(pitch - (xs[1] - xs[0])) <= 2 * BLOCK:  # square cells, whose width is known more exactly
            pitch = xs[1] - xs[0]
        rows = self._rows(xs[-1], floor, pitch, clicks[-1])
        # A fault may keep one column from filling. Over the first, a disc may hover where the pointer rests.
        if rows != self._plan.start.grid.rows:
            rows = max(rows, self._rows(xs[1], floor, pitch, clicks[1]))
        ys = [floor - pitch * row for row in range(rows)][::-1]
        return drawn_layout(self._pane, xs, ys, self._at_the_top(clicks, ys[0])) if rows >= FEWEST else None

    def _at_the_top(self, clicks: list[Gesture], top: float) -> list[Gesture]:
        """In the top row, if that does the same. A program may ignore a click on a disc, and that row fills last."""
        if clicks[0].widget >= 0 or not 0 <= top < clicks[0].y:
            return clicks
        higher = [replace(click, y=round(top)) for click in clicks]
        usual, other = (
            self._change(self._desk.last((*self._opening, c[0]), PICTURES)) for c in (clicks, higher)
        )
        return higher if usual is not None and other is not None and np.array_equal(usual, other) else clicks

    def _rows(self, x: float, floor: float, pitch: float, click: Gesture) -> int:
        """How many cells of a column look like its lowest. Where a plain ground leaves that open, how many fill."""
        assert self._start is not None

        def cell(picture: Pixels, row: int) -> Pixels:
            top, left = round(floor - pitch * (row + 0.45)), max(round(x - pitch * 0.45), 0)
            return picture[max(top, 0) : top + round(pitch * 0.9), left : left + round(pitch * 0.9)]

        start, lowest = self._start, cell(self._start, 0)
        fitting = [row for row in range(_MOST_ROWS) if cell(start, row).shape == lowest.shape]
        alike = next((r for r in fitting if np.abs(cell(start, r) - lowest).mean() > VISIBLE), len(fitting))
        if alike == (wanted := self._plan.start.grid.rows):
            return alike
        scenes = self._desk.run((*self._opening, *[click] * len(fitting)), PICTURES)[len(self._opening) :]
        pictures = [picture for scene in scenes if (picture := self._picture(scene)) is not None]

        def changed(picture: Pixels, row: int) -> float:
            return float((np.abs(cell(picture, row) - cell(start, row)).max(axis=2) > VISIBLE).mean())

        # A disc covers as much in any cell. A message over the board covers less.
        covered = [max((changed(picture, row) for picture in pictures), default=0) for row in fitting]
        filled = [share > covered[0] / 2 for share in covered]
        reached = filled.index(False) if False in filled else len(filled)
        # A game against the computer may end before the column is full.
        return wanted if min(alike, reached) < wanted <= max(alike, reached) > alike else min(alike, reached)


def _difference(one: Pixels | None, other: Pixels | None) -> Change | None:
    if one is None or other is None:
        return None
    return blocks(np.abs(one - other).max(axis=2) > VISIBLE).max(axis=(1, 3))


def _marks(boxes: list[Rectangle], size: int) -> list[tuple[int, int]]:
    """The middles of those that are about as large as a mark."""
    return [middle(box) for box in boxes if 0.6 * size <= min(box[2:]) and max(box[2:]) <= 1.7 * size]


def _evenly(spots: list[tuple[int, int]], axis: int, size: int, *, least: int) -> list[float]:
    """The lines that the spots stand on, along one axis, if they are evenly spaced. Each needs `least` places."""
    lines = []
    for line in clusters((spot[axis] for spot in spots), size / 2):
        across = (spot[1 - axis] for spot in spots if line[0] <= spot[axis] <= line[-1])
        if len(clusters(across, size / 2)) >= least:
            lines.append(median(line))
    if len(lines) < FEWEST:
        return []
    pitch, centre = (lines[-1] - lines[0]) / (len(lines) - 1), fmean(lines)
    even = [centre + pitch * (index - (len(lines) - 1) / 2) for index in range(len(lines))]
    return even if all(abs(a - b) < pitch / 5 for a, b in zip(even, lines, strict=True)) else []
