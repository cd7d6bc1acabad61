"""Clicks all over a pane, each time in a new run, and groups the clicks by what they do."""

from collections import defaultdict
from functools import cached_property
from itertools import pairwise, product

from ....sandbox.stills import Gesture, Pane, Rectangle, Scene, Shots, Still, Take
from ...games import Plan
from .desk import Desk, Gestures
from .layout import column_buttons
from .showing import at_rest, click_on

COARSE, FINE = 9, 36  # points along each side
_MOST_LEADS = 6


class Probe:
    def __init__(self, desk: Desk, opening: Gestures, pane: Pane, plan: Plan, *, fine: bool) -> None:
        """`fine` allows many more clicks, where a few show too little."""
        self.desk, self.opening, self.pane, self.fine = desk, opening, pane, fine
        width, height = pane.size
        self.whole = 0, 0, width, height
        thirds = product(range(0, width - 2, width // 3 or 1), range(0, height - 2, height // 3 or 1))
        self._glimpse = Shots(pane=pane.id, patches=tuple((x, y, width // 3, height // 3) for x, y in thirds))
        columns, drops = plan.start.grid.columns, len(plan.start.axes) == 1
        buttons = [click_on(pane, button) for row in column_buttons(pane, columns) for button in row]
        across = max(COARSE, columns + 3)
        self._coarse = buttons * drops or self.points(self.whole, across, COARSE)
        self._too_many = across if drops else across * COARSE // 2

    def points(self, area: Rectangle, across: int, down: int) -> list[Gesture]:
        left, top, width, height = area
        return [  # off the middle, where a grid line often runs
            Gesture("click", pane=self.pane.id, x=int(left + width * x), y=int(top + height * y))
            for y in ((row + 0.46) / down for row in range(down))
            for x in ((column + 0.46) / across for column in range(across))
        ]

    def _after(self, clicks: list[Gesture]) -> list[tuple[Gesture, Scene]]:
        scenes = self.desk.lasts([(*self.opening, click) for click in clicks], self._glimpse)
        return list(zip(clicks, scenes, strict=True))

    def grouped(self, clicks: list[Gesture]) -> list[list[Gesture]]:
        groups: dict[Still, list[Gesture]] = defaultdict(list)
        for click, scene in self._after(clicks):
            if not scene.ending:
                groups[at_rest(scene)].append(click)
        return list(groups.values())

    @cached_property
    def outcomes(self) -> list[list[Gesture]]:
        """The groups of a coarse lattice."""
        return self.grouped(self._coarse)

    @property
    def is_too_coarse(self) -> bool:
        """Whether so many clicks differ that further cells may lie between them."""
        return len(self.outcomes) >= self._too_many

    @cached_property
    def crash(self) -> tuple[Gesture, Scene] | None:
        """If most clicks of the coarse lattice end in one."""
        crashes = [
            (click, scene) for click, scene in self._after(self._coarse) if scene.error or scene.ending
        ]
        return crashes[len(crashes) // 2] if 2 * len(crashes) > len(self._coarse) else None

    @cached_property
    def hits(self) -> list[list[Gesture]]:
        """The clicks that change something, in each row of a fine lattice that has any. A row takes one run."""
        if not self.fine or self.crash:
            return []
        points, skipped = self.points(self.whole, FINE, FINE), len(self.opening)
        rows = [points[first : first + FINE] for first in range(0, len(points), FINE)]
        takes, hits = [Take((*self.opening, *row), skipped) for row in rows], []
        for row, scenes in zip(rows, self.desk.play(takes, self._glimpse), strict=True):
            if (ending := scenes[-1].ending) and ending.at_limit:
                return []
            stills = pairwise(map(at_rest, scenes[skipped:]))
            hits.append([click for click, (old, new) in zip(row, stills, strict=False) if old != new])
        return list(filter(None, hits))

    def cross(self, *, columns: bool) -> list[Gesture]:
        """Close clicks along two rows, and two `columns`, for a board with too many cells to click each."""
        live = [click for group in sorted(self.outcomes, key=len)[:-1] for click in group]
        xs, ys = sorted(click.x for click in live), sorted(click.y for click in live)
        thirds, (width, height) = (len(live) // 3, 2 * len(live) // 3), self.pane.size
        rows = [click for n in thirds for click in self.points((0, ys[n], width, 0), FINE, 1)]
        return rows + [
            click for n in thirds * columns for click in self.points((xs[n], 0, 0, height), 1, FINE)
        ]

    def leads(self) -> list[Gesture]:
        """A click for each thing that can happen here, such as another screen."""
        groups = self.outcomes
        if len(groups) < 2:  # a button may lie between the coarse clicks
            groups = self.grouped([row[0] for row in self.hits])
        return [group[len(group) // 2] for group in groups[:_MOST_LEADS]]
