"""What is done to a program's own window, and what it then shows. Every toolkit's host speaks in these."""

from typing import Literal

from msgspec import Struct

from .limits import Ending

Rectangle = tuple[int, int, int, int]  # left, top, width and height, in the pixels of a pane's picture

PATCH = 12  # a patch is this many pixels square


class Gesture(Struct, frozen=True, omit_defaults=True):
    """One thing that a person does. If nothing is there to take it, or a modal pane is in the way, it is lost.

    click: The pointer goes to the middle of `widget` if that is showing in `pane`, and otherwise to `x`, `y`.
        Whatever is on top there is clicked. Once the program is idle, the pointer goes to `Shots.rest`.
        If `widget` is an item of a list or menu, it is chosen.
    press: The enabled button, menu item or option whose text is `text` is used, in the latest pane that has one.
        Failing that, such a drawn text or label is clicked.
    fill: The field `widget` of `pane` is made to hold `text`.
    key: The latest pane gets the key `text`: one character, "Return" or "Escape".
    line: `text` is typed at the console, if the program is reading there.

    `confirm` is pressed next, in a program that asks "Are you sure?". No host sees it: the door presses it.
    """

    verb: Literal["click", "press", "fill", "key", "line"]
    text: str = ""
    pane: int = 0
    widget: int = -1
    x: int = 0
    y: int = 0
    confirm: str = ""


class Widget(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """Something that shows. A panel that has no text and takes no clicks is left out, unless it has no children.

    `id` counts a pane's widgets in the order in which the host first saw them. A drawn text has -1.
    An option is a radio button, a check box, or one item of a list or combo box. A menu's items count as
    showing, with an empty `box`. `look` tells apart all that shows but the text and the box: it is the
    background, the foreground and a checksum of any icon, with a space between them, as in `#ffffff #000000 `.
    """

    id: int
    kind: Literal["button", "label", "field", "area", "option", "menu", "panel", "drawn"]
    box: Rectangle = (0, 0, 0, 0)
    text: str = ""  # as a person reads it, without markup
    look: str = ""
    enabled: bool = True
    chosen: bool = False  # an option that is selected
    listens: bool = False  # the program has given it something to do at a click


class Pane(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """A window or a dialog, without its frame.

    `id` counts panes in the order in which they first showed. One that first shows with the title and size that
    an earlier one first had takes that one's place and id, as when a new game opens a new window.
    """

    id: int
    title: str = ""
    size: tuple[int, int] = (0, 0)
    widgets: tuple[Widget, ...] = ()  # from the bottom up, as they are painted
    modal: bool = False
    picture: bytes = b""  # if asked for: red, green and blue for each pixel, row by row, compressed by zlib
    patches: bytes = (
        b""  # if asked for: each rectangle averaged down to `PATCH` square, as above but not compressed
    )


class Still(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """All that shows at one moment. A toolkit's ready-made dialog is a modal pane with no picture."""

    panes: tuple[Pane, ...] = ()  # the latest last


class Scene(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """What follows the start or one gesture, until the program is idle.

    It is idle when it waits for a person, and nothing that it has timed is due within `Shots.patience` of the
    gesture, by our clock. An animation that never ends is left running, and counts as idle.

    There is a still at each ready-made dialog, before each pause of a quarter of a second or more if anything has
    changed, as the last pane closes or the program ends, and when it is idle. A program that runs on without such a
    pause is looked at every quarter of a second, for new texts. Of many stills, the first 8 and the last 4 are
    kept. A dialog that has only OK is then closed at once. One that asks something stays open.
    """

    stills: tuple[Still, ...] = ()
    printed: str = ""
    reading: bool = False  # it waits for a line at the console
    error: Ending | None = None  # the first exception that the toolkit caught. The program runs on.
    ending: Ending | None = None


class Shots(Struct, frozen=True, omit_defaults=True):
    """How to watch a run. Pictures and patches never change what the program does."""

    pictures: bool = False
    pane: int = 0  # whose patches
    patches: tuple[Rectangle, ...] = ()
    patience: float = 5  # seconds
    rest: tuple[int, int] = (0, 0)  # where the pointer goes after a click


class Take(Struct, frozen=True, omit_defaults=True):
    """One run, from a clean start."""

    gestures: tuple[Gesture, ...] = ()
    known: int = 0  # so many scenes at its start aren't wanted again, and come back empty but for any ending
