"""The ways in which a program may be showing heaps: numbers, or rows or stacks of symbols, on one line or several."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise

from ...actions.moves import Board
from ...speech.words import PLAYER, has, words
from .picture import Picture
from .screen import without_colour, without_rules

Size = Callable[[str], int | None]  # of a heap, from what follows its label

_NUMBER = re.compile(r"(?<![\w-])-?\d+|(?<=[^\W\d])\d+|(?<=\w-)\d+")
_WORD = re.compile(r"[^\W\d_]{2,}")
_STACK_LABELS = re.compile(r"(\s*\w\b){2,}|\s*(ABC?D?E?|123?4?5?)")
_NESTED = re.compile(r"\[(?:\[\W?(\S)[^\[\]]*\](?:, ?)?){2,}\]")
_MOST_HEAPS = 12
ONE = "one|uma?|un[ae]?|eine?"


class OneLine(Picture):
    """Such as "[7, 5, 3]" or "A: 7  B: 5  C: 3"."""

    def __init__(self, pattern: str, symbol: str = "") -> None:
        self.view, self._pattern, self._symbol = without_colour, re.compile(pattern), symbol

    def find(self, lines: list[str]) -> list[Board]:
        boards: list[Board] = []
        for index, line in enumerate(lines):
            if found := self._pattern.search(line[:400]):
                sizes = (size for size in found.groups() if size is not None)
                boards.append(
                    tuple(size.count(self._symbol) if self._symbol else _number(size) for size in sizes)
                )
                lines[index] = line[: found.start()] + line[found.end() :]
        return boards


def _number(text: str) -> int:
    """A word means one or none."""
    return int(bool(re.fullmatch(ONE, text.lower())) if text.isalpha() else text)


class Labelled(Picture):
    """A line for each heap, which begins with its label. An empty heap's line may be left out."""

    def __init__(self, labels: list[str], size: Size, *, vanishing: bool) -> None:
        self.view, self._size, self._vanishing = without_colour, size, vanishing
        names = [re.sub(r"\W", "", label) for label in labels]
        self.labels = names if all(names) and len(set(names)) == len(names) else []  # as they might be typed
        self._labels = [
            re.compile(r"\s*" + r"\s*".join(map(re.escape, label.split())) + r"(?!\d)") for label in labels
        ]

    def find(self, lines: list[str]) -> list[Board]:
        drawings: list[dict[int, tuple[int, int]]] = []
        last = (-9, 0)
        for index, line in enumerate(lines):
            for heap, label in enumerate(self._labels):
                if (found := label.match(line)) and (size := self._size(line[found.end() :])) is not None:
                    if index > last[0] + 2 or heap <= last[1]:
                        drawings.append({})
                    drawings[-1][heap], last = (index, size), (index, heap)
                    break
        whole = [drawing for drawing in drawings if self._vanishing or len(drawing) == len(self._labels)]
        for index, _ in (place for drawing in whole for place in drawing.values()):
            lines[index] = ""
        return [tuple(drawing.get(heap, (0, 0))[1] for heap in range(len(self._labels))) for drawing in whole]


class Bare(Picture):
    """Rows of symbols and nothing else. An empty row is a blank line, so a picture may fit in several ways."""

    def __init__(self, count: int, size: Size) -> None:
        self.view, self._count, self._size = without_colour, count, size

    def find(self, lines: list[str]) -> list[Board]:
        sizes = [self._size(line) for line in lines]
        boards: list[Board] = []
        for top in range(len(lines) - self._count + 1):
            window, beside = (
                sizes[top : top + self._count],
                sizes[max(top - 1, 0) : top] + sizes[top + self._count :][:1],
            )
            if None not in window and any(window) and not any(beside):
                boards.append(tuple(size or 0 for size in window))
                lines[top : top + self._count] = [""] * self._count
        return boards


class Upright(Picture):
    """A stack of symbols for each heap, standing on a line of labels."""

    def __init__(self, base: str, symbol: str) -> None:
        self.view, self._base, self._symbol = without_rules, base, symbol
        self._places = [found.start() for found in re.finditer(r"\S", base)]

    def find(self, lines: list[str]) -> list[Board]:
        boards: list[Board] = []
        bare = [_unframed(line, self._symbol) for line in lines]
        for bottom in [n for n, line in enumerate(bare) if line == self._base]:
            top = bottom
            while top and not bare[top - 1].replace(self._symbol, "").strip():
                top -= 1
            drawn = [n for line in bare[top:bottom] for n, c in enumerate(line) if c == self._symbol]
            if set(drawn) <= set(self._places):
                boards.append(tuple(map(drawn.count, self._places)))
                lines[top : bottom + 1] = [""] * (bottom + 1 - top)
        return boards


def _unframed(line: str, symbol: str) -> str:
    return "".join(" " if c in "|│[]" and c != symbol else c for c in line.expandtabs()).rstrip()


def _of_stacks(above: str, base: str) -> Iterator[Picture]:
    for symbol in sorted(set(above) - set(" \t")):
        labels = _unframed(base, symbol)
        differ = len(set(labels.replace(" ", ""))) > 1
        if len(set(_unframed(above, symbol).split())) == 1 and _STACK_LABELS.fullmatch(labels) and differ:
            yield Upright(labels, symbol)


def heap_pictures(text: str) -> Iterator[tuple[Picture, tuple[int, ...]]]:
    """Each reading of a first screen, with the heaps that it gives, the last drawn first."""
    lines = [line[:400].rstrip() for line in without_colour(text).split("\n")][-80:]
    pictures = [
        *(p for rows in _blocks(lines) for p in _of_block(rows)),
        *(p for pair in pairwise(without_rules("\n".join(lines)).split("\n")) for p in _of_stacks(*pair)),
        *(p for line in lines[::-1] for p in _of_line(line)),
    ]
    for picture in pictures:
        for heaps in picture.read(text)[0][-1:]:
            if (
                isinstance(heaps, tuple)
                and 1 < len(heaps) <= _MOST_HEAPS
                and all(0 < size <= 100 for size in heaps)
            ):
                yield picture, heaps


def _blocks(lines: list[str]) -> list[list[str]]:
    """Runs of lines that differ only in their labels, numbers and symbols."""
    blocks: list[list[str]] = [[]]
    for line in filter(None, lines):
        if blocks[-1] and _alike(_skeleton(line), _skeleton(blocks[-1][0])):
            blocks[-1].append(line)
        else:
            blocks.append([line])
    blocks.insert(-1, blocks[-1][:-1])  # the last line may be a prompt such as "Heap (1-3):"
    return [block for block in reversed(blocks) if len(block) > 1]


def _alike(first: tuple[str, ...], second: tuple[str, ...]) -> bool:
    """One word may differ, as the label does in "PileA" and "PileB", or "First row" and "Second row"."""
    if len(first) != len(second) or first[-2:] != second[-2:]:
        return False
    differing = [(a, b) for a, b in zip(first, second, strict=True) if a != b]
    return not differing or (
        len(differing) == 1 and (len(first) > 3 or differing[0][0][:-1] == differing[0][1][:-1])
    )


def _skeleton(line: str) -> tuple[str, ...]:
    stems = (word.lower().rstrip("s") for word in _WORD.findall(line) if len(set(word)) > 1)
    ruled = re.fullmatch(r"\s*([-=_~─━═+])\1{7,}.?\s*", line) is not None
    return (*stems, "ruled" * ruled, "number" * bool(_NUMBER.search(line)))


def _of_block(rows: list[str]) -> Iterator[Picture]:
    numbers = [list(_NUMBER.finditer(row)) for row in rows]
    symbols = Counter(c for row in rows for c in row if not (c.isspace() or c in "'\",[]"))
    for symbol, _ in symbols.most_common(3):
        pebbles = re.compile(rf"(?<![^\W_]){re.escape(symbol)}+(?![^\W_]|\s*:)")
        drawn = [pebbles.search(row) for row in rows]
        # The stroke across a tally counts too, so such heaps can be read only from a number beside them.
        gaps = {gap for row in rows for gap in row.replace(" ", "").split(symbol)[1:-1]}
        if all(drawn) and not ("" in gaps and gaps & set("/\\-")):
            labels = [row[: found.start()].strip() for row, found in zip(rows, drawn, strict=True) if found]
            yield from _with_labels(
                labels,
                _counting(
                    symbol,
                    wordy=any(
                        _WORD.search(row[len(label) + 1 :].replace(symbol, " "))
                        for row, label in zip(rows, labels, strict=True)
                    ),
                ),
            )
    for place in range(min(map(len, numbers))):
        before = [row[: found[place].start()] for row, found in zip(rows, numbers, strict=True)]
        # The label ends at its colon or its own number, and any symbols that follow are no part of it.
        ends = [re.match(r".*[:=]|.*?\d+|\s*\S*", text) for text in before]
        labels = [found[0].strip() for found in ends if found]
        skipped = len(_NUMBER.findall(before[0])) - len(_NUMBER.findall(labels[0]))
        yield from _with_labels(labels, _numbered(skipped))


def _with_labels(labels: list[str], size: Size) -> Iterator[Picture]:
    if len(set(labels)) == len(labels):
        yield from (Labelled(labels, size, vanishing=vanishing) for vanishing in (False, True))
    elif set(labels) <= {"", "[", "['"}:
        yield Bare(len(labels), size)


def _counting(symbol: str, *, wordy: bool) -> Size:
    def size(text: str) -> int | None:
        if not wordy and _WORD.search(re.sub(rf"(?i)empty|[x{re.escape(symbol)}]", " ", text)):
            return None
        return sum(len(run) for run in re.findall(rf"(?<![^\W_]){re.escape(symbol)}+(?![^\Wx_X])", text))

    return size


def _numbered(place: int) -> Size:
    def size(text: str) -> int | None:
        numbers = _NUMBER.findall(text)
        return (
            int(numbers[place][:9])
            if place < len(numbers)
            else 0
            if text.strip().lower() in ("", "empty")
            else None
        )

    return size


def _of_line(line: str) -> Iterator[Picture]:
    if nested := _NESTED.search(line):  # as Python prints a list of lists
        heaps = [r"\[([^\[\]]*)\]"] * (nested[0].count("[") - 1)
        yield OneLine(r"\[" + ", ?".join(heaps) + r"\]", nested[1])
    numbers = [
        found for found in _NUMBER.finditer(line) if not has(PLAYER, words(line[: found.start()])[-1:])
    ]
    for chosen in (numbers, numbers[1::2], numbers[1:], numbers[::2]):
        if len(chosen) > 1:
            yield OneLine(_pattern(line, chosen, r"(-?\d{1,9}|\b(?:[Xx]|[Ee]mpty)\b)"))
    for symbol in sorted({c for c in line if not c.isspace() and c * 2 in line.replace(" ", "")}):
        runs = list(re.finditer(rf"{re.escape(symbol)}(?: ?{re.escape(symbol)})*", line))
        if len(runs) > 1:
            yield OneLine(_pattern(line, runs, rf"((?:{re.escape(symbol)} ?)*)"), symbol)


def _pattern(line: str, places: list[re.Match[str]], size: str) -> str:
    """The line from just before its first heap to just after its last, with any size in each place."""

    def literal(text: str) -> str:
        return r"\s*".join(re.escape(word) for word in text.split(" ")).replace(r"\s*" * 2, r"\s*")

    gaps = [line[a.end() : b.start()] for a, b in zip(places, places[1:], strict=False)]
    labels = "".join(gaps)  # with labels between them, the heaps are plain whatever follows on the line
    gaps = [r"\s+" if gap.isspace() else literal(re.sub(r"\s+", " ", gap)) for gap in gaps]
    head, tail = line[: places[0].start()].rstrip()[-1:], line[places[-1].end() :].lstrip()[:1]
    return (
        (re.escape(head) or "^")
        + r"\s*"
        + size
        + "".join(gap + size for gap in gaps)
        + (r"\s*" + re.escape(tail) if tail else "" if any(map(str.isalpha, labels)) else r"\s*$")
    )
