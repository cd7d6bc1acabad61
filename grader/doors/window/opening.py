"""Goes through a program's start screens until a board answers to clicks."""

from collections.abc import Callable, Generator, Iterator
from contextlib import suppress

from ....engine.errors import BoardmarkError
from ....sandbox import Cause, Ending
from ....sandbox.stills import Gesture, Pane, Scene, Still
from ...games import Plan
from ...speech.modes import COMPUTER
from .board import Board, Prover
from .choices import FOR_TWO, HOW_MANY, agreement, may_begin, press, ways_in
from .desk import PICTURES, Desk, Gestures
from .discs import disc_layouts
from .lattice import Lattice
from .layout import Layout, widget_layouts
from .probe import Probe
from .showing import at_rest, controls, middle, pane_of, pixels, texts, usable

_MOST_SCREENS, _MOST_LATTICES, _MOST_FINE, _LONGEST = 40, 5, 2, 16
_MOST_SECONDS = 25  # of CPU time, after which we try no further lattice
_A_MOVE = 0.15  # of a pane: the most that one disc, a reply and their words change
_SPARE = 5  # screens
_MOST_ALONE = 4  # games against the computer that we find, before we stop looking for one for two


class Search:
    def __init__(self, desk: Desk, plan_with: Callable[..., Plan]) -> None:
        self._desk, self._plan_with, self._plan = desk, plan_with, plan_with()
        grid, line = self._plan.start.grid, str(self._plan.line)
        self._sizes = {"win|in a row": line, "col|width": str(grid.columns), "rows?": str(grid.rows)}
        self._sizes["size|dimension|height"] = str(grid.rows)
        self._drops = len(self._plan.start.axes) == 1
        self._drawn: list[Layout] = []  # proved, and so worth trying first on another screen
        self._lattices = 0
        self._screens: set[Still] = set()
        self._tried: set[Still] = set()
        self._left = 0
        self._words = ""  # of every screen
        self.clicked = self.answered = (
            False  # we have clicked on a pane, and some click has changed something
        )
        self.crash: tuple[Gestures, Scene] | None = (
            None  # where most clicks on the likeliest board end in one
        )
        self.failure: tuple[Gestures, Ending] | None = None  # the first opening that it didn't survive
        self.hindrance = ""  # why we can't play on a board that we found
        self.met_a_window = False  # besides ready-made dialogs
        self.furthest: Gestures = ()  # the opening to the likeliest screen

    def board(self) -> Board | None:
        """Its game for two, or failing that its game against the computer."""
        alone = []
        for board in self._begin(computer=False):
            if board.computer is None:
                return board
            alone.append(board)
            if len(alone) == _MOST_ALONE or not (FOR_TWO.search(self._words) or self._offers_a_computer()):
                break
        return (self.against_the_computer() or alone[0]) if alone else None

    def against_the_computer(self) -> Board | None:
        """At its hardest level."""
        boards = (board for board, _ in zip(self._begin(computer=True), range(_MOST_ALONE), strict=False))
        return next((board for board in boards if board.computer is not None), None)

    def _offers_a_computer(self) -> bool:
        offered = (control.text for still in self._screens for control in controls(still))
        return any(map(COMPUTER.search, offered)) or bool(HOW_MANY.search(self._words))

    def has_modes(self) -> bool:
        return bool(COMPUTER.search(self._words) or HOW_MANY.search(self._words))

    def _begin(self, *, computer: bool) -> Iterator[Board]:
        self._screens, self._tried, self._left = set(), set(), _MOST_SCREENS
        return self._from((), computer, plainly=True)

    def _from(self, opening: Gestures, computer: bool, *, plainly: bool, spare: int = 0) -> Iterator[Board]:
        """`spare` screens are kept for the ways that have yet to be tried, since this may be a dead end."""
        if self._left <= spare or len(opening) > _LONGEST:
            return
        self._left -= 1
        scene = self._desk.last(opening, PICTURES)
        still = at_rest(scene)
        if scene.ending and scene.ending.cause is not Cause.EXIT:
            self.failure = self.failure or (opening, scene.ending)
        # A board that is dead until a game is begun may look the same afterwards.
        wakes = not self.answered and bool(opening) and may_begin(opening[-1])
        if scene.ending or (still in self._screens and not (plainly or wakes)):
            return
        self._screens.add(still)
        self._words += "\n".join(["", scene.printed, *texts(still)])
        plain, others = ways_in(scene, opening, self._sizes, computer=computer)
        plain = [way for way in plain if not self._drops_a_disc(opening, way, still)]
        for way in plain[:2]:
            kept = min(spare + _SPARE * (way in plain[:-1]), _MOST_SCREENS // 2)
            anew = not self._repeats(opening + way, scene)
            yield from self._from(opening + way, computer, plainly=anew, spare=kept)
        if not scene.reading and (wakes or still not in self._tried):
            self._tried.add(still)
            for pane in sorted(usable(still), key=lambda pane: -pane.size[0] * pane.size[1])[:1]:
                found = yield from self._on(opening, pane)
                others += [(click,) for click in found]
        for way in (*plain[2:], *others):
            yield from self._from(opening + way, computer, plainly=False, spare=spare)

    def _drops_a_disc(self, opening: Gestures, way: Gestures, still: Still) -> bool:
        """Whether it presses words that only stand over a column, such as "Red to play".

        It then changes little, and a click far above or below does the same.
        """
        drawn = [
            (p, w) for p in usable(still) for w in p.widgets if w.kind == "drawn" and way == press(w.text)
        ]
        if not (self._drops and drawn):
            return False
        pane, words = drawn[0]
        x, y = middle(words.box)
        far = Gesture("click", pane=pane.id, x=x, y=(y + pane.size[1] // 2) % pane.size[1])
        pressed, clicked = map(at_rest, self._desk.lasts([opening + way, (*opening, far)], PICTURES))
        before, after = pixels(pane), pixels(pane_of(pressed, pane.id))
        if pressed != clicked or before is None or after is None or before.shape != after.shape:
            return False
        return bool(0 < (before != after).any(axis=2).mean() < _A_MOVE)

    def _repeats(self, opening: Gestures, before: Scene) -> bool:
        """Whether a question has just been asked again."""
        asks = before.reading or any(pane.modal for pane in at_rest(before).panes)
        return asks and self._desk.last(opening, PICTURES) == before

    def _on(self, opening: Gestures, pane: Pane) -> Generator[Board, None, list[Gesture]]:
        """The board on this pane. If there is none, gives back the clicks that lead to other screens."""
        if not pane.picture:
            return []
        if not self.met_a_window:
            self.furthest, self.met_a_window = opening, True
        grids, grid = widget_layouts(pane, drops=self._drops), self._plan.start.grid
        for layout in (
            *grids,
            *(disc_layouts(pane, grid.rows) if self._plan.is_set_out and _may_draw(pane) else ()),
            *(drawn for drawn in self._drawn if (drawn.pane, drawn.size) == (pane.id, pane.size)),
        ):
            if board := self._proved(opening, layout):
                yield board
                return []
        if fitting := [
            layout for layout in grids if (layout.rows, layout.columns) == (grid.rows, grid.columns)
        ]:
            runs = [(*opening, click) for click in fitting[0].clicks[:9]]
            scenes = self._desk.lasts(runs, fitting[0].shots)
            self.clicked, self.answered = True, self.answered or len(set(scenes)) > 1
            if (yes := agreement(scenes[0])) and (board := self._proved(opening, fitting[0].confirming(yes))):
                yield board
                return []
            if all(scene.error or scene.ending for scene in scenes):
                self.crash = self.crash or (runs[0], scenes[0])
        if not _may_draw(pane) or self._lattices == _MOST_LATTICES or self._drawn or (fitting and self.crash):
            return []
        if self._lattices and self._desk.budget.used > _MOST_SECONDS:
            return []
        self._lattices += 1
        fine = self._lattices <= _MOST_FINE and not fitting
        probe = Probe(self._desk, opening, pane, self._plan, fine=fine)
        layout = None if self._plan.is_set_out else Lattice(probe, self._plan).layout()
        for each in filter(
            None, (layout, layout and layout.pointing_aside())
        ):  # a preview may look like a mark
            if board := self._proved(opening, each):
                self._drawn.append(each)
                yield board
                return []
        self.clicked, self.answered = True, self.answered or len(probe.outcomes) > 1
        if probe.crash:
            self.crash = self.crash or ((*opening, probe.crash[0]), probe.crash[1])
        return [] if layout or fitting else probe.leads()

    def _proved(self, opening: Gestures, layout: Layout) -> Board | None:
        plan = self._plan
        if (layout.rows, layout.columns) != (plan.start.grid.rows, plan.start.grid.columns):
            with suppress(BoardmarkError):  # the game has no such size
                plan = self._plan_with(**plan.resized(layout.rows, layout.columns))
        if (layout.rows, layout.columns) != (plan.start.grid.rows, plan.start.grid.columns):
            return None
        prover = Prover(self._desk, opening, layout)
        board, self.hindrance = prover.board(plan), prover.hindrance or self.hindrance
        self.answered |= board is not None
        return board


def _may_draw(pane: Pane) -> bool:
    kinds = {"panel" if widget.kind == "label" and widget.listens else widget.kind for widget in pane.widgets}
    return not kinds or not kinds.isdisjoint({"panel", "drawn"})
