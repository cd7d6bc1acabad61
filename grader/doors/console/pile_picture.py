"""The ways in which a program may be showing a single pile: a number among its words, or a row of symbols."""

import re
from collections.abc import Iterator

from ...games.own_rules import MAX_PEBBLES
from ...speech.words import PLAYER, has, words
from .heap_picture import ONE, OneLine
from .picture import Picture
from .screen import without_colour

_NUMBER = re.compile(r"(?<![\w.-])\d{1,3}(?![\w-])")
_SIZE = r"(?<![\w-])(-?\d{1,9})(?![\w-])"
_TOKEN = re.compile(r"[^\W\d]+|\S")
_ROW = re.compile(r"(\S)(?: *\1){2,}")
_CONTEXTS = ((2, 2), (2, 0), (0, 2), (1, 1), (1, 0), (0, 1))  # the words before and after, the surest first


def pile_pictures(text: str) -> Iterator[tuple[Picture, int]]:
    """Each reading of a screen, with the pile that it gives."""
    lines = [line[:400] for line in without_colour(text).split("\n")][-30:]
    patterns = [
        *(pattern for line in lines[::-1] for pattern in _of_numbers(line)),
        *(pattern for line in lines[::-1] for pattern in _of_symbols(line)),
    ]
    for picture in (OneLine(*pattern) for pattern in dict.fromkeys(patterns)):
        for (pile,) in picture.read(text)[0][-1:]:
            if isinstance(pile, int) and 1 < pile <= MAX_PEBBLES:
                yield picture, pile


def _of_numbers(line: str) -> Iterator[tuple[str, str]]:
    for found in _NUMBER.finditer(line):
        head, tail = line[: found.start()], line[found.end() :]
        if has(PLAYER, words(head)[-1:]):
            continue
        before, after = (
            [
                _any_number_of(token)
                for token in _TOKEN.findall(re.split(r"[.!?\d]", _ROW.sub(".", text))[end])
            ]
            for text, end in ((head, -1), (tail, 0))
        )
        if not line.replace(found[0], "").strip():
            yield rf"^\s*{_SIZE}\s*$", ""
        # "Only one stone left" may take the place of "There are 2 stones left".
        last_one = rf"|\b({ONE})\s*" + r"\s*".join(after[:2]) if after[1:] else ""
        for left, right in _CONTEXTS:
            if len(context := [*before[len(before) - min(left, len(before)) :], _SIZE, *after[:right]]) > 1:
                yield r"(?i)" + r"\s*".join(context) + last_one, ""


def _any_number_of(token: str) -> str:
    """A word as it stands beside one thing or several."""
    if token.lower() in ("is", "are"):
        return r"\b(?:is|are)"
    return rf"\b{re.sub('e?s$', '', token)}(?:e?s?|\(e?s\))" if token.isalpha() else re.escape(token)


def _of_symbols(line: str) -> Iterator[tuple[str, str]]:
    for found in _ROW.finditer(line):
        head, tail = (
            r"\s*".join(re.sub(r"\d+", r"\\d+", re.escape(word)) for word in text.split())
            for text in (line[: found.start()], line[found.end() :])
        )
        symbol = re.escape(found[1])
        yield rf"^\s*{head}\s*({symbol}[{symbol} ]*){tail}\s*$", found[1]
