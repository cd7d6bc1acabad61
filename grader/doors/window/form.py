"""Fills in a start screen's form: its empty fields, and its settings of the board's size."""

import re
from collections.abc import Iterator

from ....sandbox.stills import Gesture, Pane, Still, Widget
from ..console.questions import NAMES, answers
from .desk import Gestures
from .showing import in_reading_order, usable

_NUMBERED = re.compile(r"(\D*)(\d+)(\D*)")


def filled_in(still: Still, opening: Gestures, sizes: dict[str, str], *, computer: bool) -> Gestures:
    """`sizes` has the answer for each word that a question about the board's size may hold."""
    given, found = [gesture.text for gesture in opening if gesture.verb in ("fill", "line")], []
    for pane in usable(still):
        for question, widget in _questions(pane):
            if widget.kind == "field" and not widget.text.strip():
                cost, answer = answers(question, tuple(given), sizes, computer=computer)[0]
                given.append(answer if answer and not cost else NAMES[NAMES[0] in given])
                found.append(Gesture("fill", given[-1], pane.id, widget.id))
            elif change := _resized(pane, question, widget, sizes):
                found += [change] * (change not in opening)
    return tuple(found)


def _questions(pane: Pane) -> Iterator[tuple[str, Widget]]:
    """Each field and option, with the words before it. An item of a list stands where its list does."""
    items: dict[Widget, list[Widget]] = {}
    for widget in pane.widgets:
        if widget.box[2]:
            items[widget] = []
        elif items:
            items[next(reversed(items))].append(widget)
    question, answered = "", False
    for widget in in_reading_order(items):
        options = [each for each in (widget, *items[widget]) if each.kind == "option"]
        if widget.kind in ("label", "drawn") and not options:
            question, answered = f"{question * (not answered)}{widget.text}\n", False
        elif options or widget.kind == "field":
            yield from ((question, each) for each in options or [widget] if each.enabled)
            question, answered = question * bool(options), True


def _resized(pane: Pane, question: str, widget: Widget, sizes: dict[str, str]) -> Gesture | None:
    """What gives a field, or the list that an option is in, the size that we want."""
    if not (numbered := _NUMBERED.fullmatch(widget.text.strip())):
        return None
    asked = (f"{numbered[1]} {numbered[3]}", question.rstrip().rpartition("\n")[2])
    named = (size for text in asked for words, size in sizes.items() if re.search(rf"(?i)\b({words})", text))
    wanted = next(named, "0")
    if widget.kind == "field":
        is_a_size = "0" not in (wanted, numbered[2]) and wanted != numbered[2]  # "X wins: 0" is a score
        return Gesture("fill", wanted, pane.id, widget.id) if is_a_size else None
    is_wanted = wanted == numbered[2] != "0" and not widget.chosen
    return Gesture("click", widget.text, pane.id, widget.id, -1, -1) if is_wanted else None
