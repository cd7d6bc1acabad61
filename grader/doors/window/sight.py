"""Splits a still into what each cell shows, and the words and styles around the board."""

import re
from functools import lru_cache
from typing import NamedTuple

from ....sandbox.stills import PATCH, Pane, Rectangle, Still, Widget
from .layout import Layout
from .showing import controls, holds, in_reading_order, middle, pane_of

_PATCH_BYTES = 3 * PATCH * PATCH
_LONGEST_MARK = 2  # characters
_WRAPPED = re.compile(r" *\n(?=[a-z]{2}|(?i:wins|won)\W*$)")  # a line break inside a sentence


class Cell(NamedTuple):
    text: str = ""
    background: str = ""
    foreground: str = ""
    icon: str = ""
    patch: bytes = b""

    def looks_like(self, other: "Cell") -> bool:
        """A cell that has moved has no patch."""
        return self == other if self.patch and other.patch else self[:-1] == other[:-1]


class Sight(NamedTuple):
    cells: tuple[Cell, ...]  # none if the board isn't there
    words: tuple[str, ...]  # of labels, titles, buttons and drawn texts
    areas: tuple[tuple[int, str], ...]  # the text of each area, which may grow
    looks: frozenset[str]  # of the widgets around the board
    sides: tuple[bytes, ...]  # the patches around it
    worded: frozenset[Rectangle]  # where texts and the columns' buttons stand in those
    blocked: bool  # by a modal pane, or by a question at the console
    controls: frozenset[str]


class Eye:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._buttons = {click.widget for click in layout.clicks} - {-1, *layout.widgets}  # of columns
        self.see = lru_cache(maxsize=16_384)(self._see)

    def _see(self, still: Still) -> Sight:
        pane = pane_of(still, self._layout.pane)
        cells, own = self._cells(pane) if pane else ((), set())
        words, areas, looks = [], [], set()
        for each in still.panes:
            widgets = [w for w in each.widgets if w.kind != "menu" and not (each is pane and id(w) in own)]
            buttons = (
                self._buttons if each is pane else ()
            )  # a full column's is disabled, which tells nothing
            looks |= {
                f"{each.id} {w.id} {w.look} {w.chosen} {w.enabled or w.id in buttons}"
                for w in widgets
                if w.id >= 0
            }
            areas += [(each.id << 16 | w.id, w.text) for w in widgets if w.kind == "area"]
            asks = ("button",) * (each.modal and each is not pane)
            said = [w for w in _uncovered(widgets) if w.kind not in ("area", "option", *asks)]
            words += [each.title.strip(), *_joined(said)]
        patches = _patches(pane)
        blocked = any(each.modal and (pane is None or each.id > pane.id) for each in still.panes)
        sides = tuple(patches[len(self._layout.boxes) :]) if cells and cells[0].patch else ()
        around = (w for w in (pane.widgets if pane and sides else ()) if id(w) not in own)
        worded = frozenset(w.box for w in around if w.text or w.id in self._buttons)
        offered = frozenset(control.text for control in controls(still) if id(control) not in own)
        return Sight(
            cells, tuple(filter(None, words)), tuple(areas), frozenset(looks), sides, worded, blocked, offered
        )

    def _cells(self, pane: Pane) -> tuple[tuple[Cell, ...], set[int]]:
        """Also the identities of the widgets that show them."""
        layout, by_id = self._layout, {widget.id: widget for widget in pane.widgets}
        tops = [by_id.get(id) for id in layout.widgets] or [None] * len(layout.boxes)
        own, ids = {id(top) for top in tops if top}, set(layout.widgets)
        if gone := len(
            ids - by_id.keys()
        ):  # the newest marks have taken their places, wherever those now are
            marks = [w for w in pane.widgets if w.id > max(ids) and 0 < len(w.text.strip()) <= _LONGEST_MARK]
            marks = sorted(marks, key=lambda mark: mark.id)[-gone:]
            own |= set(map(id, marks))
            tops = layout.arranged([*filter(None, tops), *marks]) or tops
        if not all(tops) and pane.size != layout.size:
            return (), own
        boxes = [top.box if top else box for top, box in zip(tops, layout.boxes, strict=True)]
        order = {id(widget): index for index, widget in enumerate(pane.widgets)}
        for widget in (widget for widget in pane.widgets if widget.id not in ids):
            point, short = middle(widget.box), len(widget.text.strip()) <= _LONGEST_MARK
            cell = (
                next((cell for cell, box in enumerate(boxes) if holds(box, point)), None) if short else None
            )
            if cell is not None and widget.box[2] * widget.box[3] <= 2 * boxes[cell][2] * boxes[cell][3]:
                own.add(id(widget))
                if (top := tops[cell]) is None or order[id(widget)] > order[id(top)]:
                    tops[cell] = widget  # it has been laid over the cell, or has taken its place
        if layout.widgets and not all(tops):
            return (), own
        patches = _patches(pane)
        in_place = bool(patches) and pane.size == layout.size and boxes == list(layout.boxes)
        return tuple(_cell(top, patches[n] if in_place else b"") for n, top in enumerate(tops)), own


def _cell(widget: Widget | None, patch: bytes) -> Cell:
    if widget is None:
        return Cell(patch=patch)
    background, foreground, icon = (*widget.look.split(" ", 2), "", "")[:3]
    return Cell(widget.text.strip(), background, foreground, icon, patch)


def _patches(pane: Pane | None) -> list[bytes]:
    data = pane.patches if pane else b""
    return [data[at : at + _PATCH_BYTES] for at in range(0, len(data) - _PATCH_BYTES + 1, _PATCH_BYTES)]


def _uncovered(widgets: list[Widget]) -> list[Widget]:
    """Those with a text, but for any that a later one has been laid over."""
    worded = [widget for widget in widgets if widget.text.strip()]
    return [
        widget
        for index, widget in enumerate(worded)
        if not any(
            holds(later.box, middle(widget.box)) and holds(widget.box, middle(later.box))
            for later in worded[index + 1 :]
        )
    ]


def _joined(widgets: list[Widget]) -> list[str]:
    """Their texts, with "Winner:" and the name beside it as one."""
    found: list[str] = []
    ordered = in_reading_order(widgets)
    for before, widget in zip([None, *ordered], ordered, strict=False):
        text = _WRAPPED.sub(" ", widget.text.strip())
        beside = before and holds(before.box, (before.box[0], middle(widget.box)[1]))
        if before and beside and found[-1].endswith(":") and before.kind != "button" != widget.kind:
            found[-1] += f" {text}"
        else:
            found.append(text)
    return found
