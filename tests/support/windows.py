"""Short ways to work a program's own window in a test, and to read its scenes."""

import zlib

from boardmark.sandbox.stills import Gesture, Shots, Take


def press(text):
    return Gesture("press", text)


def click(x, y, pane=0):
    return Gesture("click", pane=pane, x=x, y=y)


def play(box, *gestures, **shots):
    """The scenes of one take, which must be the same when it is played again in that process."""
    take = Take(gestures)
    with box.window() as window:
        first, *again = window.replay([take, take], Shots(**shots))
    assert again in ([], [first])
    return first


def texts(still):
    return [widget.text for pane in still.panes for widget in pane.widgets if widget.text]


def last_texts(scenes):
    return [texts(scene.stills[-1]) for scene in scenes]


def pixel(pane, x, y):
    return tuple(zlib.decompress(pane.picture)[3 * (y * pane.size[0] + x) :][:3])
