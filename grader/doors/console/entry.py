"""How a move is typed: a template such as "{row:1} {column:1}", and the templates worth trying."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from ....engine import Axis
from ....engine.errors import BoardmarkError, suggest

_FIELD = re.compile(r"\{(\w*)(?::([^{}]*))?\}")
_NAME = re.compile(r"[^\W_]+(?:[-_][^\W_]+)*")
_KEYPAD = "7,8,9,4,5,6,1,2,3"


@dataclass(frozen=True)
class Field:
    axis: int | None  # None: one label for each cell
    labels: tuple[str, ...]

    def label(self, value: int) -> str:
        """Off the board, the labels count on past their ends."""
        labels = self.labels
        if 0 <= value < len(labels):
            return labels[value]
        if all(label.isdigit() for label in labels):
            numbers = [int(label) for label in labels]
            return str(min(numbers) + value)
        if all(len(label) == 1 for label in labels) and value == len(labels) and max(labels).lower() < "p":
            return chr(ord(max(labels)) + 1)
        return ""


class Entry:
    def __init__(self, template: str, axes: tuple[Axis, ...]) -> None:
        self.template, self._axes = template, axes
        if [axis.name for axis in axes] == ["count"]:  # a program may still ask for the row of its one pile
            template = re.sub(r"\{row(?::([^{}]*))?\}", lambda found: found[1] or "1", template)
        self.fields = [self._field(*found) for found in _FIELD.findall(template)]
        given = sorted(-1 if field.axis is None else field.axis for field in self.fields)
        if given != list(range(len(axes))) and not (given == [-1] and self._has_cells()):
            needed = " and ".join(f"{{{axis.name}}}" for axis in axes)
            raise BoardmarkError(f'[dialect] move = "{self.template}" must hold {needed}, once each.')
        self._text = _FIELD.sub("{}", template)
        self.two_lines = "\n" in template
        self.lead = self._text.partition("{}")[0].count("\n")  # the lines that come before its first field
        self.is_a_command = self._text[:1].isalpha()
        self._tight = "}{" in template

    def is_typed_as(self, other: "Entry") -> bool:
        """Whatever its labels and their order."""
        return self._text == other._text

    def _has_cells(self) -> bool:
        return [axis.name for axis in self._axes] == ["row", "column"]

    def _field(self, name: str, written: str) -> Field:
        names = [axis.name for axis in self._axes] + ["cell"] * self._has_cells()
        if name not in names:
            raise BoardmarkError(f"[dialect] move has the field {{{name}}}. {suggest(name, names)}")
        axis = None if name == "cell" else names.index(name)
        size = self._axes[0].size * self._axes[1].size if axis is None else self._axes[axis].size
        if name == "count":
            return Field(axis, ("0",))
        written = {"": "1", "keypad": _KEYPAD}.get(written, written)
        if written.isdigit():
            return Field(axis, tuple(str(int(written) + n) for n in range(size)))
        if len(written) == 1:
            return Field(axis, tuple(chr(ord(written) + n) for n in range(size)))
        labels = tuple(label.strip() for label in written.split(","))
        if len(set(labels)) != size:
            raise BoardmarkError(
                f"[dialect] move needs {size} different labels for {{{name}}}, with commas between."
            )
        return Field(axis, labels)

    def words(self, parts: tuple[int, ...]) -> list[str]:
        """What stands in each field; empty where there is no way to write that part."""
        words = [
            field.label(self._cell(parts) if field.axis is None else parts[field.axis])
            for field in self.fields
        ]
        # With nothing between the parts, "d-1" or "199" is junk, and no place off the board.
        return [
            ""
            if self._tight and len(word) > 1 and field.labels != ("0",) and word not in field.labels
            else word
            for field, word in zip(self.fields, words, strict=True)
        ]

    def _cell(self, parts: tuple[int, ...]) -> int:
        (row, column), (rows, columns) = parts, self._axes
        if min(parts) < 0:
            return min(parts)
        past = max(row - rows.size, column - columns.size)
        return rows.size * columns.size + past if past >= 0 else row * columns.size + column

    def join(self, words: list[str]) -> tuple[str, ...]:
        return tuple(self._text.format(*words).split("\n"))

    def lines(self, parts: tuple[int, ...]) -> tuple[str, ...]:
        return self.join(self.words(parts))

    def __str__(self) -> str:
        described = []
        for field in self.fields:
            name = "cell" if field.axis is None else self._axes[field.axis].name
            span = (
                " in keypad order"
                if ",".join(field.labels) == _KEYPAD
                else f" ({field.labels[0]} to {field.labels[-1]})"
            )
            described.append(f"a {name}{'' if name == 'count' else span}")
        example = self.lines(tuple(1 if axis.size > 1 else 0 for axis in self._axes))
        if len(described) == 1:
            return described[0] + f', as in "{example[0]}"' * self.is_a_command
        return ", then ".join(described) + (", on two lines" if self.two_lines else f', as in "{example[0]}"')


def common_templates(axes: tuple[Axis, ...]) -> list[str]:
    """The ways in which nine programs in ten take a move."""
    first, *rest = (axis.name for axis in axes)
    if first == "count":
        return ["{count}"]
    if not rest:
        return [f"{{{first}:{label}}}" for label in "10"]
    if rest == ["count"]:
        return [f"{{row:{label}}}{gap}{{count}}" for gap in "\n ," for label in "10Aa"]
    pairs = [_both_orders(f"{{row:{n}}}", gap, f"{{column:{n}}}") for gap in "\n ," for n in "10"]
    return ["{cell:1}", "{cell:0}", *(pair[0] for pair in pairs), *(pair[1] for pair in pairs)]


def rarer_templates(axes: tuple[Axis, ...]) -> Iterator[str]:
    first, *rest = (axis.name for axis in axes)
    if first == "count":
        return
    if not rest:
        yield from (f"{{{first}:{label}}}" for label in "Aa2")  # from 2, where it takes one off twice
    elif rest == ["count"]:
        for gap, label in product(("\n", " ", ",", ", ", "", ":", "-"), "10Aa"):
            yield from _both_orders(f"{{row:{label}}}", gap, "{count}")
    else:
        yield from _cell_templates(axes[0].size, axes[1].size)


def keyed_templates(screen: str, axes: tuple[Axis, ...]) -> Iterator[str]:
    """By a key on the screen, which names each cell once: on one line, or on a line for each row."""
    if [axis.name for axis in axes] != ["row", "column"]:
        return
    rows, columns = (axis.size for axis in axes)
    lines = [names for line in screen.split("\n") if (names := _NAME.findall(line.rpartition(":")[2]))]
    tables = (lines[top : top + rows] for top in range(len(lines)))
    keys = (sum(table, []) for table in tables if set(map(len, table)) == {columns})
    for key in (*lines, *keys):
        if len(key) == len(set(key)) == rows * columns and not all(len(n) == 1 and n.isdigit() for n in key):
            yield f"{{cell:{','.join(key)}}}"


def _both_orders(first: str, gap: str, second: str) -> tuple[str, str]:
    return first + gap + second, second + gap + first


def _cell_templates(rows: int, columns: int) -> Iterator[str]:
    def downward(first: str, size: int) -> str:
        return ",".join(
            str(int(first) + n) if first.isdigit() else chr(ord(first) + n) for n in reversed(range(size))
        )

    if (rows, columns) == (3, 3):
        yield from (
            "{cell:keypad}",
            "{cell:2}",
            "{cell:1,4,7,2,5,8,3,6,9}",
            "{cell:a}",
            "{cell:A}",
            "{cell:q,w,e,a,s,d,z,x,c}",
        )
    labels = [("1", "a"), ("a", "1"), ("1", "A"), ("A", "1"), ("1", "1"), ("0", "0")]
    labels += [("0", "a"), ("a", "0"), ("0", "A"), ("A", "0"), ("1", "0"), ("0", "1"), ("a", "a")]
    gaps = ("", " ", "\n", ",", ", ", "-")
    for gap, (row, column) in product(gaps, labels):
        yield from _both_orders(f"{{column:{column}}}", gap, f"{{row:{row}}}")
    for (left, right), gap, first in product(("()", "[]"), (",", ", "), "10"):
        yield from (
            left + pair + right for pair in _both_orders(f"{{row:{first}}}", gap, f"{{column:{first}}}")
        )
    if (rows, columns) == (3, 3):
        yield from _named_cells()
        return
    for gap, (row, column) in product(gaps[:4], labels):  # rows that count upwards, as in chess
        yield from _both_orders(f"{{column:{column}}}", gap, f"{{row:{downward(row, rows)}}}")


def _named_cells() -> Iterator[str]:
    rows = (
        "top,middle,bottom",
        "top,mid,low",
        "top,mid,bot",
        "top,mid,bottom",
        "top,center,bottom",
        "upper,middle,lower",
        "t,m,b",
        "T,M,B",
    )
    columns = (
        "left,middle,right",
        "left,center,right",
        "left,centre,right",
        "left,mid,right",
        "L,M,R",
        "L,C,R",
        "l,m,r",
        "l,c,r",
    )
    for row, column, gap in product(rows, columns, ("\n", " ", "-", "", "_")):
        yield f"{{row:{row}}}{gap}{{column:{column}}}"
    for centre, gap in product(("center", "centre", "middle"), (" ", "-")):
        edges = f"top{gap}left,top,top{gap}right,left,{centre},right,bottom{gap}left,bottom,bottom{gap}right"
        yield f"{{cell:{edges}}}"
    yield from ("{cell:nw,n,ne,w,c,e,sw,s,se}", "{cell:NW,N,NE,W,C,E,SW,S,SE}")
