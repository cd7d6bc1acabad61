"""Guesses what leads on from a start screen, or from the end of a game, by the words on it."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from ....sandbox.stills import Gesture, Scene, Still
from ...speech import words as known
from ..console.questions import NAMES, answers
from .desk import Gestures
from .showing import at_rest, controls, in_reading_order, texts, usable


def _any(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{words})", re.IGNORECASE)


TWO_PEOPLE = _any(
    r"(two|2)\W?(human )?(player|p\b|jugad|spieler|joueur)|friend|multi|pvp|human|person|local|1\W*vs?\W*1"
    r"|(?P<side>[pjs])\w*\W*1?\W*(vs?|versus|contra|contre|gegen)\W*(?P=side)(?!c)"
)
COMPUTER = _any(
    r"comput|cpu|ai\b|a\.i|bot\b|machine|pv[ce]\b|robot|single|solo|(one|1)\W?(player|p\b)|pc\b|ia\b"
)
NEW_GAME = _any(
    r"(?!.*scor)(.*again|new|.*new (game|round)|re-?start|reset|clear|replay|rematch|retry|nuev|reinic|neu)"
)
_STRONG = _any(r"imposs?i|unbeatable|perfect|expert|minimax|hard|dif[ií]cil\b|schwer")
_START = _any(
    r"(?!.*again)(start|play|begin|ok|okay|go|continue|submit|enter|next|done|jugar|jogar|jouer|spielen)\b"
)
_YES = _any(r"(yes|ok|s[ií]m?|ja|oui)\W*$")
_NO = _any(r"(no|nein|non|n[aã]o)\W*$")
_LEAVES = _any(
    r"quit|exit|close|cancel|help|about|rules|instruc|back|undo|save|load|sound|music|theme|salir|sair"
)
_KEY = re.compile(
    r"(?i)\b(?:press|hit|type)\W+(?:the\W+)?(space|enter|return|any|\w)\b|^\W*(\w)\W*[-=:]\s*\w{3}"
)
_KEYS = {"space": " ", "any": " ", "enter": "Return", "return": "Return"}
_LONGEST_LABEL = 40


class Choices(NamedTuple):
    plain: list[Gestures]  # what a person would do before they tried the board
    others: list[Gestures]


def press(text: str) -> Gestures:
    return (Gesture("press", text),)


def _keys(scene: Scene, usual: str = "") -> list[Gestures]:
    """Those that it names, then the usual ones."""
    lines = [line for text in (*texts(at_rest(scene)), scene.printed) for line in text.split("\n")]
    named = [(found[1] or found[2]).lower() for line in lines for found in _KEY.finditer(line)]
    keys = [_KEYS.get(name, name) for name in (*named, *usual.split())]
    return [(Gesture("key", key),) for key in dict.fromkeys(keys)]


def _labels(still: Still) -> list[str]:
    found = (w.text for w in controls(still) if not w.chosen and len(w.text) <= _LONGEST_LABEL)
    return [text for text in dict.fromkeys(found) if not _LEAVES.match(text.strip())]


def _filled(still: Still, opening: Gestures, sizes: dict[str, str], computer: bool) -> Gestures:
    """Each empty field is given an answer to the text before it."""
    given, found = [gesture.text for gesture in opening if gesture.verb in ("fill", "line")], []
    for pane in usable(still):
        question = ""
        for widget in in_reading_order(pane.widgets):
            if widget.kind == "field" and widget.enabled and not widget.text.strip():
                cost, answer = answers(question, tuple(given), sizes, computer=computer)[0]
                given.append(answer if answer and not cost else NAMES[NAMES[0] in given])
                found.append(Gesture("fill", given[-1], pane.id, widget.id))
                question = ""
            elif widget.kind in ("label", "drawn"):
                question += f"{widget.text}\n"
    return tuple(found)


def ways_in(scene: Scene, opening: Gestures, sizes: dict[str, str], *, computer: bool) -> Choices:
    """Towards a game for two, or with `computer` towards its hardest player."""
    if scene.reading:
        typed = tuple(gesture.text for gesture in opening if gesture.verb == "line")
        lines = answers(scene.printed, typed, sizes, computer=computer)[:3]
        return Choices([(Gesture("line", line),) for _, line in lines], [])
    still = at_rest(scene)
    asked = next((" ".join(texts(Still((pane,)))) for pane in usable(still) if pane.modal), "")
    labels = [text for text in _labels(still) if asked or press(text)[0] not in opening]
    alone = [text for text in labels if COMPUTER.search(text)]
    mode = alone if computer else [text for text in labels if TWO_PEOPLE.search(text) and text not in alone]
    if not computer and any(TWO_PEOPLE.search(g.text) and not COMPUTER.search(g.text) for g in opening):
        mode = []  # as it has been chosen
    level = [text for text in labels if _STRONG.search(text)] * computer
    level *= not any(_STRONG.search(gesture.text) for gesture in opening)
    size = [
        text for text in labels if re.fullmatch(rf"\D*{sizes['rows?']}\W*x\W*\d+\D*", text, re.IGNORECASE)
    ]
    marks = [text for text in labels if known.words(text)[-1:] in (("x",), ("o",))]
    mark = [text for text in marks if known.words(text)[-1] == "x" and len(marks) == 2]
    declines = bool(COMPUTER.search(asked)) and not computer
    start = [t for t in labels if (_START.search(t) or (_YES.match(t) and not declines)) and t not in alone]
    start = [text for text in labels if declines and _NO.match(text)] or start
    filled = _filled(still, opening, sizes, computer)
    if asked and len(filled) == 1 and start and filled[0].text in NAMES:  # it may list what can be typed
        listed = [answer for answer in ("2", "1", "3") if answer in known.words(asked)]
        if len(listed) > 1:
            return Choices([(replace(filled[0], text=answer), *press(start[0])) for answer in listed], [])
    plain = dict.fromkeys([*mode, *size, *mark, *level, *start, *labels * bool(asked)])
    others = sorted((text for text in labels if text not in plain), key=lambda text: text not in alone)
    return Choices(
        [filled + press(text) for text in plain] or [filled] * bool(filled),
        [
            filled + way
            for way in (*map(press, others[:6]), *_keys(scene, "space enter" if not asked else "enter"))
        ],
    )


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
