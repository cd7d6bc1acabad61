"""What a still shows to a person: its panes, its controls and its pixels."""

import zlib
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from ....sandbox.stills import Gesture, Pane, Rectangle, Scene, Still, Widget

Pixels = NDArray[np.int16]  # by row, column and colour

_SAME_LINE = 8  # pixels
_MOST_PIXELS = 4096 * 4096


def at_rest(scene: Scene) -> Still:
    return scene.stills[-1] if scene.stills else Still()


def pane_of(still: Still, id: int) -> Pane | None:
    return next((pane for pane in still.panes if pane.id == id), None)


def usable(still: Still) -> list[Pane]:
    """The panes that no modal one blocks, the latest first."""
    first = max((index for index, pane in enumerate(still.panes) if pane.modal), default=0)
    return list(still.panes[first:])[::-1]


def controls(still: Still) -> list[Widget]:
    """What has words on it and may do something at a click. Any drawn text may."""
    return [
        widget
        for pane in usable(still)
        for widget in in_reading_order(pane.widgets)
        if widget.enabled
        and widget.text.strip()
        and (
            widget.kind in ("button", "option", "menu", "drawn")
            or (widget.kind == "label" and widget.listens)
        )
    ]


def texts(still: Still) -> list[str]:
    found = (
        text
        for pane in still.panes
        for text in (pane.title, *(w.text for w in in_reading_order(pane.widgets)))
    )
    return [text.strip() for text in found if text.strip()]


def ticks(scene: Scene) -> bool:
    """Whether its words change with time alone, as those of a clock do."""
    return len({tuple(texts(still)) for still in scene.stills}) > 3


def in_reading_order(widgets: Iterable[Widget]) -> list[Widget]:
    lines: list[list[Widget]] = []
    for widget in sorted(widgets, key=lambda widget: middle(widget.box)[1]):
        if not lines or middle(widget.box)[1] - middle(lines[-1][0].box)[1] > _SAME_LINE:
            lines.append([])
        lines[-1].append(widget)
    return [widget for line in lines for widget in sorted(line, key=lambda widget: widget.box[0])]


def middle(box: Rectangle) -> tuple[int, int]:
    return box[0] + box[2] // 2, box[1] + box[3] // 2


def holds(box: Rectangle, point: tuple[int, int]) -> bool:
    return box[0] <= point[0] < box[0] + box[2] and box[1] <= point[1] < box[1] + box[3]


def click_on(pane: Pane, widget: Widget) -> Gesture:
    x, y = middle(widget.box)
    return Gesture("click", pane=pane.id, widget=widget.id, x=x, y=y)


def pixels(pane: Pane | None) -> Pixels | None:
    """None where no picture was taken, or it isn't one."""
    if pane is None or not pane.picture or not 0 < (count := pane.size[0] * pane.size[1]) <= _MOST_PIXELS:
        return None
    try:
        data = zlib.decompressobj().decompress(pane.picture, 3 * count)
        return np.frombuffer(data, np.uint8).reshape(pane.size[1], pane.size[0], 3).astype(np.int16)
    except (zlib.error, ValueError):
        return None
