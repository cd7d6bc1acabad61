"""Guesses what leads on from a start screen, or from the end of a game, by the words on it."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from ....sandbox.stills import Gesture, Scene, Still
from ...speech import words as known
from ...speech.modes import COMPUTER, PERSON, STRONG, TWO_PEOPLE, beginning
from ..console.questions import NAMES, answers, asks_each_player
from .desk import Gestures
from .form import filled_in
from .showing import at_rest, click_on, controls, texts, usable

# A button says less than a menu's line does.
FOR_TWO = beginning(
    rf"{TWO_PEOPLE.pattern}|{PERSON.pattern}|local|(second|2nd|other) player|1\W*vs?\W*1"
    r"|(?P<initial>[pjs])\w*\W*1?\W*(vs?|versus|contra|contre|gegen)\W*(?P=initial)(?!c)"
)
NEW_GAME = beginning(
    r"(?!.*scor)(.*again|new|.*new (game|round)|re-?start|reset|clear|replay|rematch|retry|nuev|reinic|neu)"
)
_START = beginning(
    r"(?!.*again)(start|play|begin|let.?s|ok|okay|go|continue|submit|enter|next|done|jugar|jogar|jouer|spielen)\b"
)
_YES = beginning(r"(yes|ok|s[ií]m?|ja|oui)\W*$")
_NO = beginning(r"(no|nein|non|n[aã]o)\W*$")
_LEAVES = beginning(
    r"quit|exit|close|cancel|help|about|rules|instruc|back|undo|save|load|sound|music|theme|salir|sair"
)
_KEY = re.compile(
    r"(?i)\b(?:press|hit|type)\W+(?:the\W+)?(space|enter|return|any|\w)\b|^\W*(\w)\W*[-=:]\s*\w{3}"
)
HOW_MANY = re.compile(r"(?i)(many|number of|amount of|# of)\s+(human\s+)?players")
_SIZE = re.compile(r"(?i)\D*(\d+)\W*x\W*\d+\D*")
_KEYS = {"space": " ", "any": " ", "enter": "Return", "return": "Return"}
_LONGEST_LABEL, _MOST_PICTURED = 40, 4


class Choices(NamedTuple):
    plain: list[Gestures]  # what a person would do before they tried the board
    others: list[Gestures]


def press(text: str) -> Gestures:
    return (Gesture("press", text),)


def may_begin(gesture: Gesture) -> bool:
    """Whether it presses what a program may call the start of a game."""
    return gesture.verb == "press" and any(each.search(gesture.text) for each in (NEW_GAME, _START, FOR_TWO))


def _keys(scene: Scene, usual: str = "") -> list[Gestures]:
    """Those that it names, then the usual ones."""
    lines = [line for text in (*texts(at_rest(scene)), scene.printed) for line in text.split("\n")]
    named = [(found[1] or found[2]).lower() for line in lines for found in _KEY.finditer(line)]
    keys = [_KEYS.get(name, name) for name in (*named, *usual.split())]
    return [(Gesture("key", key),) for key in dict.fromkeys(keys)]


def _labels(still: Still) -> list[str]:
    """A menu's heading is left out. Its items are pressed without it, and once open it covers the board."""
    useful = (w for w in controls(still) if w.kind != "menu" or w.listens or not w.box[2])
    found = (w.text for w in useful if not w.chosen and len(w.text) <= _LONGEST_LABEL)
    return [text for text in dict.fromkeys(found) if not _LEAVES.match(text.strip())]


def _pictured(still: Still) -> list[Gestures]:
    """Buttons with no words on them, unless they are as many as a board's."""
    buttons = [(pane, w) for pane in usable(still) for w in pane.widgets if w.kind == "button" and w.listens]
    found = [(click_on(pane, w),) for pane, w in buttons if w.enabled and not w.text.strip()]
    return found * (len(found) <= _MOST_PICTURED)


def _in_each_pane(still: Still, text: str) -> Gestures:
    """Each player may have a window to fill in. A press would reach only the latest."""
    forms = (pane for pane in usable(still)[::-1] if any(w.kind == "field" for w in pane.widgets))
    clicks = tuple(
        click_on(pane, w) for pane in forms for w in pane.widgets if (w.kind, w.text) == ("button", text)
    )
    return clicks if len(clicks) > 1 else press(text)


def _initial(still: Still, opening: Gestures) -> list[Gestures]:
    """A letter and Enter, where a drawn text asks for a name."""
    asks = any(w.kind == "drawn" and asks_each_player(w.text) for w in controls(still))
    letter = Gesture("key", "B" if Gesture("key", "K") in opening else "K")
    return [(letter, Gesture("key", "Return"))] * asks


def ways_in(scene: Scene, opening: Gestures, sizes: dict[str, str], *, computer: bool) -> Choices:
    """Towards a game for two, or with `computer` towards its hardest player."""
    if scene.reading:
        typed = tuple(gesture.text for gesture in opening if gesture.verb == "line")
        lines = answers(scene.printed, typed, sizes, computer=computer)[:3]
        return Choices([(Gesture("line", line),) for _, line in lines], [])
    still = at_rest(scene)
    asked = next((" ".join(texts(Still((pane,)))) for pane in usable(still) if pane.modal), "")
    filled = filled_in(still, opening, sizes, computer=computer)
    fills = [[gesture.verb for gesture in gestures].count("fill") for gestures in (opening, filled)]
    is_anew = asked or fills == [1, 1]  # the second player's form may be like the first's
    labels = [text for text in _labels(still) if is_anew or press(text)[0] not in opening]
    alone = [text for text in labels if COMPUTER.search(text)]
    mode = alone if computer else [text for text in labels if FOR_TWO.search(text) and text not in alone]
    if HOW_MANY.search(" ".join(texts(still))):
        mode += [text for text in labels if text.strip() == ("1" if computer else "2")]
    if not computer and any(FOR_TWO.search(g.text) and not COMPUTER.search(g.text) for g in opening):
        mode = []  # as it has been chosen
    level = [text for text in labels if STRONG.search(text)] * computer
    level *= not any(STRONG.search(gesture.text) for gesture in opening)
    size = [text for text in labels if (found := _SIZE.fullmatch(text)) and found[1] == sizes["rows?"]]
    if any(gesture.verb == "press" and _SIZE.fullmatch(gesture.text) for gesture in opening):
        labels = [text for text in labels if not _SIZE.fullmatch(text)]  # one has been chosen
    marks = [text for text in labels if known.words(text)[-1:] in (("x",), ("o",))]
    mark = [text for text in marks if known.words(text)[-1] == "x" and len(marks) == 2]
    declines = bool(COMPUTER.search(asked)) and not computer
    start = [t for t in labels if (_START.search(t) or (_YES.match(t) and not declines)) and t not in alone]
    drawn = {widget.text for widget in controls(still) if widget.kind == "drawn"}
    start.sort(key=lambda text: text in drawn)  # which may be a question, such as "Enter your name"
    just_chosen = [w.text for w in controls(still) if w.chosen and opening[-1:] == press(w.text)]
    if any(FOR_TWO.search(text) or COMPUTER.search(text) for text in just_chosen):
        start = start or [
            text for text in labels if NEW_GAME.match(text)
        ]  # the mode may count only from then
    start = [text for text in labels if declines and _NO.match(text)] or start
    if asked and len(filled) == 1 and start and filled[0].text in NAMES:  # it may list what can be typed
        listed = [answer for answer in ("2", "1", "3") if answer in known.words(asked)]
        if len(listed) > 1:
            return Choices([(replace(filled[0], text=answer), *press(start[0])) for answer in listed], [])
    plain = dict.fromkeys([*mode, *size, *mark, *level, *start, *labels * bool(asked)])
    others = sorted((text for text in labels if text not in plain), key=lambda text: text not in alone)
    return Choices(
        [filled + _in_each_pane(still, text) for text in plain] or [filled] * bool(filled),
        [
            filled + way
            for way in (
                *map(press, others[:6]),
                *_pictured(still),
                *_initial(still, opening),
                *_keys(scene, "space enter" if not asked else "enter"),
            )
        ],
    )


def agreement(scene: Scene) -> str:
    """The button that says yes, where a dialog asks something."""
    still = at_rest(scene)
    asks = any(pane.modal for pane in usable(still)) and sum(w.kind == "button" for w in controls(still)) > 1
    return next(filter(_YES.match, _labels(still) * asks), "")


def ways_again(scene: Scene) -> Choices:
    """Towards another game. The plain ones say that they begin one."""
    if scene.reading:
        return Choices([], [(Gesture("line", line),) for line in ("y", "yes", "Y", "")])
    still = at_rest(scene)
    asks = any(pane.modal and NEW_GAME.search(" ".join(texts(Still((pane,))))) for pane in still.panes)
    drawn = {widget.text for widget in controls(still) if widget.kind == "drawn"}
    labels = [text for text in _labels(still) if len(text.strip()) > 1]
    likely = [text for text in labels if NEW_GAME.match(text.strip()) or (asks and _YES.match(text))]
    others = sorted((text for text in labels if text not in likely), key=lambda text: not _START.match(text))
    return Choices(
        [press(text) for text in likely if text not in drawn],
        [
            *(press(text) for text in likely if text in drawn),
            *_keys(scene, "r space enter n"),
            *map(press, others[:6]),
        ],
    )
