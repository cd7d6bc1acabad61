"""Reads Life patterns: RLE, plaintext, Life 1.05 and 1.06, and stars and spaces."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .errors import BoardmarkError, naming
from .life import MAX_SIDE, Life
from .text import decode_spaced

MARGIN = 16

Line = tuple[int, str]  # its number in the file, and its text
Run = tuple[int, int, int]  # a row, a column, and how many live cells start there

_CONWAY = {"b3/s23", "b3s23", "s23/b3", "s23b3", "23/3", "life", "conway"}
_HEADER = re.compile(r"\s*x\s*=\s*(\d{1,18})\s*,\s*y\s*=\s*(\d{1,18})\s*(?:,\s*(?:rule\s*=(.*))?)?", re.I)
_POINT = re.compile(r"\s*([-+]?\d{1,18})[\s,;]+([-+]?\d{1,18})\s*")
_LIVE = "*OoXx"
_EDGES = {"t": "a torus", "k": "a Klein bottle", "c": "a cross-surface", "s": "a sphere"}  # Golly's letters


class _Rule(NamedTuple):
    history: bool = False  # the letters A to F are LifeHistory's states, of which A, C and E are alive
    size: tuple[int, int] | None = None  # the rows and columns of a bounded grid


def read_pattern(data: bytes, name: str, size: tuple[int, int] | None = None) -> Life:
    """The pattern in the middle of a grid: one of `size`, or else one with a margin all round."""
    with naming(name):
        runs, own_size = _runs(decode_spaced(data))
        return _centred(runs, size or own_size)


def _runs(text: str) -> tuple[Iterator[Run], tuple[int, int] | None]:
    lines = list(enumerate(text.split("\n"), 1))
    for _, line in lines:
        if rule := re.fullmatch(r"#[Rr]\s+([BbSs\d]*/[BbSs\d/]*)\s*", line):
            _read_rule(rule[1])
    body = [(number, line) for number, line in lines if line.strip() and not _is_comment(line)]
    if not body:
        raise BoardmarkError("there is no pattern in it. Draw one with * for a live cell.")
    number, first = body[0]
    if re.match(r"\s*x\s*=", first, re.I):
        rule = _read_header(number, first)
        return _rle(lines[number:], rule.history), rule.size
    if _POINT.fullmatch(first):
        return _points(body), None
    if "$" in first or re.fullmatch(r"[\dbo\s]+!\s*", first):
        return _rle(lines[number - 1 :], history=False), None
    return _picture(lines), None


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith(("#", "!"))


def _read_rule(rule: str) -> _Rule:
    name, _, grid = rule.lower().replace(" ", "").partition(":")
    if name.removesuffix("history") not in _CONWAY:
        raise BoardmarkError(
            f'it is for the rule "{rule[:40]}". Only Conway\'s Life, B3/S23, is played here.'
        )
    plane = re.fullmatch(r"p(\d{1,18})(?:,(\d{1,18}))?", grid)
    if grid and not plane:
        raise BoardmarkError(
            f"its grid is {_EDGES.get(grid[0], 'of a kind that is unknown')}, and here a grid's edges don't join. "
            f'To play it on a plain grid, take ":{rule.partition(":")[2][:40]}" out of its header.'
        )
    columns, rows = (int(plane[1]), int(plane[2] or plane[1])) if plane else (0, 0)
    _require_fit(rows, columns)
    return _Rule(name.endswith("history"), (rows, columns) if rows and columns else None)  # 0 is without end


def _read_header(number: int, line: str) -> _Rule:
    if not (header := _HEADER.fullmatch(line)):
        raise BoardmarkError(f'line {number} should look like "x = 3, y = 3, rule = B3/S23".')
    rule = _read_rule((header[3] or "").strip() or "life")
    _require_fit(int(header[2]), int(header[1]))
    return rule


def _require_fit(rows: int, columns: int) -> None:
    if max(rows, columns) > MAX_SIDE:
        raise BoardmarkError(
            f"the pattern needs {rows:,} rows and {columns:,} columns, and the limit is {MAX_SIDE:,} of each."
        )


def _rle(lines: list[Line], history: bool) -> Iterator[Run]:
    """Any letter but b is alive, as the format asks of a reader that knows only two states."""
    row = column = count = 0
    for number, line in lines:
        # A comment of the plaintext format may stand between the header and the cells.
        if line.lstrip().startswith("#") or (_is_comment(line) and not (row or column)):
            continue
        for letter in line.lower():
            if letter in "0123456789":
                count = count * 10 + int(letter)
                _require_fit(1, count)
                continue
            if letter.isspace():
                continue
            length, count = count or 1, 0
            if letter == "!":
                return
            if letter == "$":
                row, column = row + length, 0
            elif letter in ("bd." if history else "b."):
                column += length
            elif history and letter == "f":
                raise BoardmarkError(f"line {number} has a boundary cell, F, which plain Life doesn't have.")
            elif "a" <= letter <= "z":
                yield row, column, length
                column += length
            else:
                raise BoardmarkError(f'line {number} has "{letter}". RLE uses numbers and b, o, $ and !.')


def _points(lines: list[Line]) -> Iterator[Run]:
    for number, line in lines:
        if not (point := _POINT.fullmatch(line)):
            raise BoardmarkError(f'line {number} should be two whole numbers, such as "-1 2".')
        yield int(point[2]), int(point[1]), 1


def _picture(lines: list[Line]) -> Iterator[Run]:
    row = left = 0
    indent = min(
        len(line) - len(line.lstrip("\t")) for _, line in lines if line.strip() and line[0] not in "#!"
    )
    for number, line in lines:
        if line[:2].upper() == "#P":  # Life 1.05 places each block
            point = _POINT.fullmatch(line[2:])
            row, left = (int(point[2]), int(point[1])) if point else (0, 0)
        elif not _is_comment(line):
            line = line[indent:].rstrip()
            if odd := re.search(f"[^{_LIVE}. ]", line):
                what = "a tab" if odd[0] == "\t" else f'"{odd[0]}"'
                raise BoardmarkError(
                    f"line {number} has {what}. Use * or O for a live cell, and a space or . for a dead one."
                )
            yield from ((row, left + run.start(), len(run[0])) for run in re.finditer(f"[{_LIVE}]+", line))
            row += 1


def _centred(runs: Iterable[Run], size: tuple[int, int] | None) -> Life:
    kept: list[Run] = []
    top = left = bottom = right = 0
    for row, column, length in runs:
        if not kept:
            top, left, bottom, right = row, column, row, column
        kept.append((row, column, length))
        top, bottom = min(top, row), max(bottom, row + 1)
        left, right = min(left, column), max(right, column + length)
        _require_fit(bottom - top, right - left)
    height, width = bottom - top, right - left
    rows, columns = size or (min(height + 2 * MARGIN, MAX_SIDE), min(width + 2 * MARGIN, MAX_SIDE))
    if height > rows or width > columns:
        raise BoardmarkError(
            f"the pattern doesn't fit in {rows}x{columns}. It needs {height}x{width} or more."
        )
    down, across = (rows - height) // 2 - top, (columns - width) // 2 - left
    return Life.of_runs(
        rows, columns, ((row + down, column + across, length) for row, column, length in kept)
    )
