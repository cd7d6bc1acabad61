"""Learns where a program draws each cell of a grid, from one picture whose marks we know."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, product

from ...actions.moves import Board
from ...games.plan import EMPTY, MARKS
from .picture import Picture, View

Split = Callable[[str], Sequence[str]]

_BARS = re.compile(r"[|│┃║¦!,;:\t]")
UNSEEN = "\0"  # for the mark of a player whom the program never draws
_LETTERS, _IN_A_WORD = re.compile(r"[^\W\d_][a-z]{3,}"), "\1"
_SHORT_WORD = re.compile(r"\b[A-Z][a-z]{2,}")
_MOST_ALIKE = 60  # places of one token, if it may be a mark
_WIDEST = 400  # characters of a line that we look at
_TALLEST = 120  # lines at the end of a reply in which we look, while learning


def _characters(line: str) -> str:
    return line[:_WIDEST].ljust(_WIDEST // 4)


def _between_bars(line: str) -> list[str]:
    return [field.strip(" []()'\"_") for field in _BARS.split(line[:_WIDEST].strip(" "))]


def _between_spaces(line: str) -> list[str]:
    return re.sub(r"[\[\]()|│,'\"]", " ", re.sub(r"[(\[] *[)\]]", " _ ", line[:_WIDEST])).split()


def _in_a_frame(line: str) -> list[str]:
    framed = re.fullmatch(r" *([*#+])(.*)\1 *", line[:_WIDEST])
    return _between_bars(framed[2]) if framed else []


def _unpadded(line: str) -> str:
    return line[:_WIDEST].replace(" ", "")


SPLITS: tuple[Split, ...] = (_characters, _between_bars, _between_spaces, _in_a_frame, _unpadded)


def bars_in(lines: list[str]) -> int:
    return sum(len(_BARS.findall(line)) for line in lines)


def field_counts(lines: list[str]) -> list[list[int]]:
    """How many fields each line has, in each way of parting them."""
    parted = [[len(split(line)) for line in lines[-_TALLEST:]] for split in (_between_bars, _between_spaces)]
    unparted = (
        [len(word) for word in line.split() if not _BARS.search(word[1:-1])] for line in lines[-_TALLEST:]
    )
    return [*parted, [max(lengths, default=0) for lengths in unparted]]


@dataclass(frozen=True)
class Layout:
    split: Split
    slots: tuple[tuple[int, int], ...]  # for each cell: its line, from the picture's top, and its field there
    upright: bool


class GridPicture(Picture):
    def __init__(self, view: View, layout: Layout, sample: list[str], marks: tuple[str, str]) -> None:
        self.view, self.layout, self.marks = view, layout, marks
        self._sample = sample
        self._fields: dict[int, list[int]] = defaultdict(list)
        for line, field in layout.slots:
            self._fields[line].append(field)
        self._order = sorted(range(len(layout.slots)), key=lambda cell: layout.slots[cell][0])
        tokens = [layout.split(sample[line])[field] for line, field in layout.slots]
        self._blanks = set(tokens) - set(marks)
        self._blanks_alike = len(self._blanks) in (1, sum(token not in marks for token in tokens))
        numbers = [blank for blank in self._blanks if blank.isdigit()]
        self._numbered = len(numbers) > 1
        self._labelled = len(self._blanks) - len(numbers) > 3  # each empty cell shows its own name
        self._span = slice(max(min(f for _, f in layout.slots) - 1, 0), max(f for _, f in layout.slots) + 2)
        # A cell of several characters, such as "(_)" or "|%|", has a frame that changes with its mark.
        self._step = max(abs(layout.slots[1][1] - layout.slots[0][1]), 1)
        self._frames = {
            (n % self._step, token)
            for line, fields in self._fields.items()
            for n, token in enumerate(layout.split(sample[line]))
            if min(fields) - 1 <= n <= max(fields) + 1
        }
        self.row = lru_cache(maxsize=4096)(self._row)
        self._invisible = not "".join(sample).replace(marks[0], "").replace(marks[1], "").strip()

    def _cell(self, token: str) -> str | None:
        if token in self.marks:
            return MARKS[self.marks.index(token)]
        if token not in self._blanks and token.swapcase() in self.marks:  # as in a winning line
            return MARKS[self.marks.index(token.swapcase())]
        named = self._labelled and len(token) in map(len, self._blanks) and token.strip() != ""
        return EMPTY if token in self._blanks or named or (self._numbered and token.isdigit()) else None

    def _row(self, index: int, line: str) -> str | None:
        """The cells on one line of the picture (none on a ruled line), or None if it isn't that line."""
        split, sample, wanted = self.layout.split, self._sample[index], self._fields.get(index, [])
        fields, known = split(line), split(sample)
        if split is _characters:
            around = range(self._span.start, min(self._span.stop, len(known)))
            if len(fields) < len(around) + around.start:
                return None
            changed = (n for n in around if fields[n] != known[n] and not (n in wanted or known[n].isalnum()))
            if any(not wanted or (n % self._step, fields[n]) not in self._frames for n in changed):
                return None
        elif wanted and len(fields) != len(known) or not wanted and line.strip()[:2] != sample.strip()[:2]:
            return None
        cells = [self._cell(fields[field]) for field in wanted]
        return None if None in cells else "".join(cell or "" for cell in cells)

    def _at(self, lines: list[str], top: int) -> str | None:
        drawn = ""
        for index in range(len(self._sample)):
            if (row := self.row(index, lines[top + index])) is None:
                return None
            drawn += row
        if self.layout.upright:
            return drawn
        return "".join(cell for _, cell in sorted(zip(self._order, drawn, strict=True)))

    def tops(self, lines: list[str]) -> list[tuple[int, str]]:
        height = len(self._sample)
        found: list[tuple[int, str]] = []
        boards = [self._at(lines, top) for top in range(len(lines) - height + 1)]
        for top, board in enumerate(boards):
            if board is None or (self._invisible and not board.strip(EMPTY)):
                continue
            if not found or top >= found[-1][0] + height:
                found.append((top, board))
            elif any(boards[found[-1][0] + height : max(top, found[-1][0] + 2) + height]):
                continue  # this is the end of one board and the beginning of the next
            elif board.count(EMPTY) < found[-1][1].count(EMPTY):
                found[-1] = (top, board)  # the other began at padding that looks like an empty row
        return found

    def find(self, lines: list[str]) -> list[Board]:
        found = self.tops(lines)
        for top, _ in found:
            for index in range(top, top + len(self._sample)):
                # Words beside the grid are still a message.
                beside = lines[index][self._span.stop :] if self.layout.split is _characters else ""
                lines[index] = beside if beside and re.search(r"[^\W\d_]{3}", beside) else ""
        return [board for _, board in found]

    def has_another_row(self, text: str) -> bool:
        """Whether the picture goes on above or below the rows that we expected."""
        lines, rows = self.view(text).split("\n"), sorted(self._fields)
        if len(rows) < 2 or self._invisible:
            return False
        step = rows[1] - rows[0]
        tops = [top for top, _ in self.tops(lines)]
        if any(b - a < len(self._sample) + step for a, b in pairwise(tops)):
            return False  # that row would be the next board's
        shifted = (top + shift for top in tops for shift in (-step, step))
        return any(
            self._at(lines, top) and all(lines[top + row].strip() for row in rows)
            for top in shifted
            if 0 <= top <= len(lines) - len(self._sample)
        )

    @property
    def is_regular(self) -> bool:
        """Whether all cells are drawn alike. Otherwise some may be labels, a frame or the margin."""
        shapes = set()
        for line, fields in self._fields.items():
            tokens, (first, *_, last) = self.layout.split(self._sample[line]), sorted(fields * 2)
            before, after = tokens[:first], tokens[last + 1 :]
            if self.layout.split is _characters:
                before, after = _BARS.findall("".join(before).lstrip()), _BARS.findall("".join(after))
            if not "".join(self._blanks).strip() and bool(before) != bool(after):
                return False
            shapes |= {(len(before), tuple(tokens[a + 1 : b])) for a, b in pairwise(sorted(fields))}
        return self._blanks_alike and len(shapes) == 1

    @property
    def labels(self) -> list[str]:
        """What stands before the first cell of each row."""
        split = self.layout.split
        return ["".join(split(self._sample[line])[: min(fields)]) for line, fields in self._fields.items()]

    def is_blank(self, token: str) -> bool:
        return bool(token.strip()) and token in self._blanks

    def beyond(self, text: str) -> list[str]:
        """What stands where each row would have one more cell."""
        lines = self.view(text).split("\n")
        return [
            "".join(self.layout.split(lines[top + line])[2 * last - before :][:1])
            for top, _ in self.tops(lines)[-1:]
            for line, fields in self._fields.items()
            for before, last in [sorted(fields)[-2:]]
        ]

    def marks_drawn(self, text: str) -> int:
        """How many of the first mover's marks are on the picture's lines, in its cells or not.

        Pictures that stand right on top of the last one count too, since they may be parts of one tall board.
        """
        lines, height = self.view(text).split("\n"), len(self._sample)
        tops = [top for top, _ in self.tops(lines)]
        first = max((b for a, b in pairwise([-2 * height, *tops]) if b - a > height), default=0)
        drawn = lines[first : tops[-1] + height] if tops else []
        cells = (_SHORT_WORD.sub("", line) for line in drawn)  # a prompt may stand on the last row
        return sum(list(self.layout.split(line)).count(self.marks[0]) for line in cells)

    def swapped(self) -> "GridPicture":
        picture = GridPicture(self.view, self.layout, self._sample, (self.marks[1], self.marks[0]))
        picture.decoys = self.decoys
        return picture


def grid_pictures(
    view: View, text: str, board: str, columns: int, *, alone: bool, before: str = ""
) -> Iterator[GridPicture]:
    """The readings of `text` that show `board`. Where we played `alone`, only our own marks are known."""
    lines = view(text).split("\n")
    # Of a great many boards, only the last is likely to be the game's.
    lines = lines[-_TALLEST // 3 :] if sum(map(bool, lines)) > 2 * _TALLEST else lines[-_TALLEST:]
    old = set(view(before).split("\n"))
    if not (new := [number for number, line in enumerate(lines) if line not in old]):
        return
    ours = [cell for cell, mark in enumerate(board) if mark == MARKS[0]]
    # Numbers of two digits, in the cells or beside the rows, may push the cells out of line.
    uneven = len(board) > 9 * columns or (len(board) > 12 and re.search(r"\b11\b.*\b12\b", text, re.DOTALL))
    for split in (*SPLITS[1:], SPLITS[0]) if uneven else SPLITS:
        by_letter = split in (_characters, _unpadded)
        table = [split(_LETTERS.sub(_no_cells, line) if by_letter else line) for line in lines]
        for slots, upright in _placings(table, new, ours, len(board), columns):
            tokens = [table[line][field] for line, field in slots]
            if _IN_A_WORD in tokens:
                continue
            mark = tokens[ours[0]]
            top, bottom = min(slots)[0], max(slots)[0]
            layout = Layout(split, tuple((line - top, field) for line, field in slots), upright)
            for other in _other_marks(tokens, board, alone):
                if not _BARS.fullmatch(other):  # which a mark has pushed out of its place
                    yield GridPicture(view, layout, lines[top : bottom + 1], (mark, other))


def _no_cells(letters: re.Match[str]) -> str:
    """A row of cells has three different letters at most. A word's letters are no cells."""
    return _IN_A_WORD * len(letters[0]) if len(set(letters[0])) > 3 else letters[0]


def _other_marks(tokens: list[str], board: str, alone: bool) -> list[str]:
    if alone:
        counts = Counter(token for token, mark in zip(tokens, board, strict=True) if mark != MARKS[0])
        fewest = 1 if len(counts) == 2 else 2  # where empty cells have names, each stands once
        return [
            token
            for token, count in counts.items()
            if token.strip() and fewest <= count <= board.count(MARKS[0]) + 1
        ]
    theirs = {token for token, mark in zip(tokens, board, strict=True) if mark == MARKS[1]}
    blanks = {token for token, mark in zip(tokens, board, strict=True) if mark == EMPTY}
    if not theirs:  # nothing but blanks may stand beside the one mark
        return [UNSEEN] if len(blanks) == 1 or all(map(str.isdigit, blanks)) else []
    return list(theirs) if len(theirs) == 1 and not theirs & blanks and min(theirs).strip() else []


def anchors(cells: list[int], columns: int) -> tuple[int, int] | None:
    """Two of the cells in different rows and different columns, which fix both of a picture's strides."""
    apart = (
        (a, b) for a in cells for b in cells if a // columns < b // columns and a % columns != b % columns
    )
    return next(apart, None)


def _placings(
    table: list[Sequence[str]], new: list[int], ours: list[int], cells: int, columns: int
) -> Iterator[tuple[list[tuple[int, int]], bool]]:
    """Each regular grid of places that has one and the same token in our cells, and in no others."""
    if (pair := anchors(ours, columns)) is None:
        return
    first, second = pair
    down, right = second // columns - first // columns, second % columns - first % columns
    places: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for line in new:
        for field, token in enumerate(table[line]):
            if token.strip() and token != _IN_A_WORD:
                places[token].append((line, field))
    for token, same in places.items():
        # On a large board an empty cell stands far more often than our marks, which are among the last.
        same = same[-(_MOST_ALIKE if cells <= 16 else 2 * len(ours) + 10) :] * (len(same) <= _MOST_ALIKE)
        for (line, field), (other_line, other_field) in product(same, same):
            if other_line == line:  # the whole board on one line
                (stride, spare), (step, rest) = (0, 0), divmod(other_field - field, second - first)
                step, shift = max(step, 0), step * columns
            else:
                stride, spare = divmod(other_line - line, down)
                (step, rest), shift = divmod(other_field - field, right), 0
            if spare or rest or not step or abs(stride) > 8:
                continue
            slots = []
            for cell in range(cells):
                below, beside = cell // columns - first // columns, cell % columns - first % columns
                n, f = line + below * stride, field + below * shift + beside * step
                if not (0 <= n < len(table) and 0 <= f < len(table[n])) or (table[n][f] == token) != (
                    cell in ours
                ):
                    break
                slots.append((n, f))
            else:
                yield slots, stride >= 0 and step > 0
