"""A window program that is only a model, with many styles and faults, so that its reading is tested with no process."""

import zlib
from dataclasses import dataclass
from functools import cache
from unittest.mock import patch

import numpy as np
from msgspec.structs import replace

from boardmark.engine import Rng
from boardmark.grader import load_assignment
from boardmark.grader.catalogue import examine
from boardmark.grader.catalogue.window import WindowSitting
from boardmark.grader.doors.window.desk import Desk
from boardmark.grader.doors.window.showing import holds
from boardmark.grader.scoring import score
from boardmark.sandbox import Cause, Ending, Isolation, Program
from boardmark.sandbox.stills import PATCH, Pane, Scene, Still, Take, Widget

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
COLOURS = {"": "#ffffff", "X": "#dd2222", "O": "#2222dd"}
_Y, _X = np.mgrid[-1:1:120j, -1:1:120j]
SHAPES = {
    "X": (abs(abs(_X) - abs(_Y)) < 0.15) & (abs(_X) < 0.6),
    "O": abs(np.hypot(_X, _Y) - 0.55) < 0.12,
}


@dataclass(frozen=True)
class Style:
    marks: str = "text"  # or colour, drawn
    turn: str = "label"  # or colour, pointer, preview (as dark as a mark), name (below "Turn"), none
    # Or dialog, line, picture (of who moved last), pictures (of each result), screen (full of one), printed, banner.
    result: str = "label"
    score: str = "none"  # or at once, late (as the next game begins), crossed
    words: tuple[str, str] = ("{} wins!", "It's a draw.")
    again: str = "button"  # or dialog, unasked, key, unseen (a spot on the margin), none
    opening: str = "none"  # or menu, names, icon (a button with no words), forms (one for each), dead
    computer: str = "none"  # or first, second
    cell: int = 24  # pixels
    margin: int = 30
    loser_begins: bool = False
    last_board: bool = True  # or the moves that end a game are never drawn
    refusal: str = ""  # in a dialog
    thinks: float = 0  # seconds for each reply
    fault: str = ""


class Model:
    def __init__(self, style, seed):
        self.style, self.rng = style, Rng(seed)
        self.seconds = 0
        self.screen = "game" if style.opening in ("none", "dead") else style.opening
        self.names, self.mark, self.asking, self.dialog = ["", ""], "X", False, ""
        self.stills, self.printed, self.error = [], "", None
        self.shots, self.size = None, (3 * style.cell + 2 * style.margin,) * 2
        self.board, self.result, self.line = [""] * 9, "", ()
        self.wins, self.submitted = {"X": 0, "O": 0}, False
        self.begin(first=True)
        self.is_dead = style.opening == "dead"

    def count(self, when):
        if self.line and self.style.score in when:
            self.wins[self.mark if self.style.score == "crossed" else self.board[self.line[0]]] += 1

    def begin(self, first=False):
        self.count(["late"])
        self.is_dead = False
        keeps = self.style.fault == "dirty new game" and not first
        self.board = [mark * (keeps and cell < 5) for cell, mark in enumerate(self.board)]
        self.mark = self.mark if self.style.loser_begins else "X"
        self.result, self.line, self.asking = "", (), False
        if self.style.computer == "first":
            self.reply()

    def reply(self):
        self.seconds += self.style.thinks
        self.put(self.rng.choice([cell for cell in range(9) if not self.board[cell]]))

    def put(self, cell):
        style, mover = self.style, self.mark
        self.board[cell], self.mark = mover, "XO"[mover == "X"]
        lines = LINES[: -1 if style.fault == "missed diagonal" else None]
        lines = [line[:2] for line in lines] if style.fault == "two win" else lines
        self.line = next((line for line in lines if all(self.board[at] == mover for at in line)), ())
        if self.line:
            self.count(["at once", "crossed"])
            self.end(style.words[0].format(self.named(self.mark if style.fault == "wrong winner" else mover)))
        elif all(self.board) and style.fault != "no tie":
            self.end(style.words[1])

    def end(self, result):
        style, self.result = self.style, result
        if style.fault == "crash at the end":
            self.result, self.error = " ", Ending(Cause.CRASH, "NameError")
            return
        self.printed += f"{result}\n" * (style.result == "printed")
        self.dialog = result * (style.result == "dialog")
        self.stills.append(self.still())
        self.dialog, self.asking = "", style.again == "dialog"
        if style.again == "unasked":
            self.begin()

    def named(self, mark):
        return self.names[mark == "O"] or mark

    def click(self, x, y):
        style = self.style
        row, column = ((n - style.margin) // style.cell for n in (y, x))
        inside = 0 <= row < 3 and 0 <= column < 3
        if style.fault == "margin wraps" and (row, column) in ((-1, 0), (-1, 1), (-1, 2)):
            row, inside = 2, True
        if style.again == "unseen" and (row, column) == (3, 1):
            self.begin()
        if not inside or self.is_dead or self.asking or (self.result and style.fault != "plays on"):
            return
        if self.board[3 * row + column] and style.fault != "overwrites":
            self.mark = "XO"[self.mark == "X"] if style.fault == "loses a turn" else self.mark
            self.dialog = style.refusal
            self.stills += [self.still()] if self.dialog else []
            self.dialog = ""
            return
        self.drawn = self.board.copy()
        self.put(3 * row + column)
        its_turn = style.computer != "none" and self.mark == "XO"[style.computer == "second"]
        if its_turn and not self.result and any(self.board) and not all(self.board):
            self.reply()

    def do(self, gesture):
        labels = {widget.text for pane in self.still(blind=True).panes for widget in pane.widgets}
        if gesture.verb == "fill":
            self.names[gesture.widget - 30] = gesture.text
        elif gesture.verb == "click" and self.screen == "icon":
            self.screen = "game" if gesture.widget == 20 else "icon"
        elif gesture.verb == "click" and self.screen == "game":
            self.click(gesture.x, gesture.y)
        elif gesture.verb == "key" and (gesture.text, self.style.again) == ("r", "key"):
            self.begin()
        elif gesture.verb == "press" and gesture.text in labels:
            if self.screen == "forms":
                self.screen, self.submitted = "game" if all(self.names) else "forms", True
            elif gesture.text in ("Start", "Two players"):
                self.screen = "game"
            elif gesture.text in ("Restart", "Yes"):
                self.begin()

    def box(self, cell):
        style = self.style
        return (
            style.margin + cell % 3 * style.cell,
            style.margin + cell // 3 * style.cell,
            style.cell,
            style.cell,
        )

    def widgets(self):
        style = self.style
        if self.screen == "menu":
            return [
                Widget(20 + n, "button", (0, 20 * n, 80, 20), text)
                for n, text in enumerate(("Quit", "Two players"))
            ]
        if self.screen == "icon":
            return [Widget(20, "button", (0, 0, 80, 20), listens=True)]
        if self.screen == "forms":
            player = bool(self.names[0] and self.submitted)
            field = Widget(30 + player, "field", (0, 0, 80, 20), self.names[player])
            return [field, Widget(20, "button", (0, 40, 80, 20), "Submit")]
        if self.screen == "names":
            fields = [Widget(30 + n, "field", (0, 20 * n, 80, 20), self.names[n]) for n in (0, 1)]
            return [*fields, Widget(20, "button", (0, 40, 80, 20), "Start")]
        mover = "XO"[self.mark == "X"] if style.fault == "wrong turn" and any(self.board) else self.mark
        status = f"{self.named(mover)}'s turn" * (style.turn == "label")
        status = "Turn" if style.turn == "name" else status
        status = self.result if self.result and style.result in ("label", "banner") else status
        look = f"{COLOURS[mover * (style.turn == 'colour')]} #000000 "
        look += f"cup{self.mark}" * (style.result == "picture" and bool(self.result))
        look += self.result * (style.result == "pictures")
        found = [
            Widget(9, "label", (0, 0, 50, 8), status, look),
            Widget(11, "label", (50, 0, 30, 8), "X wins: {X}, O wins: {O}".format(**self.wins)),
        ]
        if style.turn == "name":
            found.append(Widget(13, "label", (0, 20, 9, 8), self.board[self.line[0]] if self.line else mover))
        found += [Widget(10, "button", (0, 10, 20, 6), "Restart")] * (style.again == "button")
        found += [Widget(12, "panel", (0, 0, *self.size), listens=True)] * (style.marks == "drawn")
        board = self.drawn if self.result and not style.last_board else self.board
        for cell, mark in enumerate(board * (style.marks != "drawn")):
            colour = (
                "#00ff00"
                if style.result == "line" and cell in self.line
                else COLOURS[mark * (style.marks == "colour")]
            )
            found.append(
                Widget(cell, "button", self.box(cell), mark * (style.marks == "text"), f"{colour} #000000 ")
            )
        return found

    def pixels(self):
        picture, size = np.full((*self.size, 3), 255, np.uint8), self.style.cell
        for cell, mark in enumerate(self.board * (self.screen == "game")):
            left, top, _, _ = self.box(cell)
            area = picture[top : top + size, left : left + size]
            if mark:
                area[SHAPES[mark][:: 120 // size, :: 120 // size]] = 0
            elif (
                self.style.turn in ("pointer", "preview")
                and self.shots
                and holds(self.box(cell), self.shots.rest)
            ):
                area[SHAPES[self.mark][:: 120 // size, :: 120 // size]] = 200 * (self.style.turn == "pointer")
            if self.style.result == "line" and cell in self.line:
                area[size // 2] = 255, 0, 0
        if self.result and self.style.result == "screen":
            picture[:] = zlib.crc32(self.result.encode()) % 200
        if self.result and self.style.result == "banner":
            picture[self.style.margin + size : self.style.margin + 2 * size] = 255
        return picture

    def still(self, blind=False):
        pane, shots = Pane(0, "Game", self.size, tuple(self.widgets())), None if blind else self.shots
        if shots and (shots.pictures or shots.patches):
            picture = self.pixels()
            patches = b"".join(_averaged(picture[y : y + h, x : x + w]) for x, y, w, h in shots.patches)
            pane = replace(
                pane, picture=zlib.compress(picture.tobytes(), 1) * shots.pictures, patches=patches
            )
        if not (self.dialog or self.asking):
            return Still((pane,))
        words = [Widget(0, "label", (0, 0, 90, 9), self.dialog or "Play again?")]
        words += [
            Widget(n, "button", (n * 30, 20, 30, 9), t)
            for n, t in enumerate(["OK"] if self.dialog else ["Yes", "No"], 1)
        ]
        return Still((pane, Pane(1, "Message", (0, 0), tuple(words), modal=True)))

    def scene(self, wanted):
        scene = Scene((*self.stills, self.still()), self.printed, error=self.error) if wanted else Scene()
        self.stills, self.printed, self.error = [], "", None
        return scene


def _averaged(area):
    return _average(area.shape, area.tobytes())


@cache
def _average(shape, data):
    area = np.frombuffer(data, np.uint8).reshape(shape)
    for axis in (0, 1):
        starts = np.arange(PATCH) * area.shape[axis] // PATCH
        counts = np.maximum(np.diff(starts, append=area.shape[axis]), 1)
        area = np.add.reduceat(area, starts, axis, float) / (
            counts[:, None] if axis else counts[:, None, None]
        )
    return area.astype(np.uint8).tobytes()


class FakeBox:
    def __init__(self, style, seed=1, spent=None):
        self.style, self.seed, self.spent = style, seed, [] if spent is None else spent
        self.left = (), 0  # the last run that was extended, and its time

    @property
    def cpu_seconds(self):
        return sum(self.spent)

    def window(self, seed, seconds):
        return FakeBox(self.style, seed, self.spent)

    def replay(self, takes, shots):
        runs = []
        for take in takes:
            model = Model(self.style, self.seed)
            model.shots = shots
            runs.append([model.scene(take.known == 0)])
            for count, gesture in enumerate(take.gestures, 1):
                model.do(gesture)
                runs[-1].append(model.scene(take.known <= count))
            self.spent.append(model.seconds)
        return runs

    def extend(self, gestures, shots):
        scenes = self.replay([Take(gestures)], shots)[0]
        (earlier, seconds), self.left = self.left, (gestures, self.spent[-1])
        self.spent[-1] -= seconds * (gestures[: len(earlier)] == earlier)
        return scenes

    def close(self):
        pass

    def __enter__(self):
        return self

    def __exit__(self, *_):
        pass


def graded(style, **settings):
    assignment = replace(load_assignment("tictactoe"), door="window", **settings)

    def open_desk(sitting):
        sitting.budget.meters.append(box := FakeBox(style))
        return Desk(box, 1, sitting.budget, 20)

    with patch.object(WindowSitting, "open_desk", open_desk):
        return score(assignment, examine(assignment, Program({}, "python"), Isolation.LIMITS_ONLY))
