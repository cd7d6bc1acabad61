"""What can be done to a lab-kit program's window, and what the window then shows."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ....engine.errors import BoardmarkError
from ....sandbox import Ending
from ...actions.solo import Place, ShownGrid

_WORDS = {"button": "press", "choice": "select", "type": "type", "enter": "enter"}
_OUTSIDE = "click outside the grid"
_CLICK = re.compile(r"click row (-?\d{1,4}), column (-?\d{1,4})(?: of grid ([1-9]\d?))?")


class Act(NamedTuple):
    """One thing that a person does to the window. `str` words it, and `parse` reads that back."""

    verb: str
    text: str = ""
    place: Place = (0, 0)
    grid: int = 0

    @classmethod
    def click(cls, row: int, col: int, grid: int = 0) -> "Act":
        return cls("click", "", (row, col), grid)

    @classmethod
    def outside(cls) -> "Act":
        return cls("outside")

    @classmethod
    def button(cls, label: str) -> "Act":
        return cls("button", label)

    @classmethod
    def choice(cls, label: str) -> "Act":
        return cls("choice", label)

    @classmethod
    def type(cls, text: str) -> "Act":
        """Fill the text field, which the program isn't told of."""
        return cls("type", text)

    @classmethod
    def enter(cls, text: str) -> "Act":
        """Fill the text field and press Enter."""
        return cls("enter", text)

    @classmethod
    def parse(cls, line: str) -> "Act":
        if line == _OUTSIDE:
            return cls.outside()
        if click := _CLICK.fullmatch(line):
            return cls.click(int(click[1]), int(click[2]), int(click[3] or 1) - 1)
        for verb, word in _WORDS.items():
            if quoted := re.fullmatch(f'{word} "(.*)"', line):
                return cls(verb, quoted[1])
        raise BoardmarkError(f'"{line}" is not a click. Write one as "click row 0, column 2".')

    def __str__(self) -> str:
        if self.verb == "click":
            which = f" of grid {self.grid + 1}" if self.grid else ""
            return f"click row {self.place[0]}, column {self.place[1]}{which}"
        return _OUTSIDE if self.verb == "outside" else f'{_WORDS[self.verb]} "{self.text}"'


class View(Struct, frozen=True, cache_hash=True):
    """The window after one act. Once the program has ended, only `ending` and `printed` are filled."""

    game: str = ""
    grids: tuple[ShownGrid, ...] = ()
    said: tuple[str, ...] = ()  # the lines added to the message area
    cleared: bool = False  # the area was emptied first
    buttons: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()
    choice: str = ""
    text: str | None = None  # None if there is no text field
    exited: bool = False  # it said something and exited, so the window stays as it then was
    printed: str = ""
    ending: Ending | None = None

    @property
    def message(self) -> str:
        return "\n".join(self.said).strip()

    def shown(self) -> str:
        """The grids side by side, then the messages."""
        height = max((len(grid.rows) for grid in self.grids), default=0)
        padded = [[*grid.rows, *[" " * grid.size[1]] * (height - len(grid.rows))] for grid in self.grids]
        lines = ["    ".join(" ".join(row) for row in rows).rstrip() for rows in zip(*padded, strict=True)]
        return "".join(
            f"{line}\n" for line in (*lines, *self.said, *["(The program has exited.)"] * self.exited)
        )

    @property
    def controls(self) -> list[Act]:
        return [*map(Act.button, self.buttons), *map(Act.choice, self.choices)]

    def control(self, label: str, like: str = "") -> Act | None:
        """The button or choice with this label, or failing that one with a word that matches `like`."""
        acts = self.controls
        words = [" ".join(re.findall(r"[^\W_]+", act.text.lower())) for act in acts]
        for pattern in (
            rf"^{label.lower().replace(' ', ' ?')}$",
            rf"\b{label.lower()}\b",
            rf"\b(?:{like})\b",
        ):
            for act, text in zip(acts, words, strict=True):
                if (found := re.search(pattern, text)) and found[0]:
                    return act
        return None


def merged(views: Sequence[View]) -> View:
    """Several acts seen as one: the last window, with all that was said."""
    if len(views) == 1:
        return views[0]
    said: tuple[str, ...] = ()
    for view in views:
        said = view.said if view.cleared else said + view.said
    return replace(views[-1], said=said)


def new_game_control(view: View) -> Act | None:
    return view.control("New Game", "new|restart|reset|again")
