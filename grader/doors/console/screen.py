"""Ways to see a program's output: with its colours dropped, with colour as part of a symbol, or unruled."""

import re
from collections.abc import Iterator
from functools import partial
from zlib import crc32

from ....engine.text import without_escapes

_INVISIBLE = re.compile("[\x00-\x08\x0b-\x1f\ufe0e\ufe0f\u200b\u20e3]")
_RULE = re.compile(r"^ *[-=+─-╿]{5,} *\n", re.MULTILINE)
_STYLE = re.compile(r"\x1b\[([0-9;]*)m")
_ALONE = re.compile(r"(?<![^\W_])[^\W\d_](?![^\W_])|[^\w\s|:,.!?']|(?<![^\W_])0(?![^\W_])")
_WORD = re.compile(r"[A-Za-z][a-z]{3}")
_LETTERS = re.compile(r"[a-z]{2}")
_SPACE = re.compile(" ")
_BACKGROUND = re.compile(r"(?:^|;)(?:4[0-8]|10[0-7])(?:;|$)")
_PRIVATE_USE = 0xF0000


def without_colour(text: str) -> str:
    return _INVISIBLE.sub("", without_escapes(text))


def without_rules(text: str) -> str:
    """For a picture whose dividing lines come and go."""
    return _RULE.sub("", without_colour(text))


def with_colour(text: str) -> str:
    """Each coloured symbol or lone letter becomes a character of its own, so a red O differs from a yellow one."""
    return "".join(
        pattern.sub(partial(_coloured, style), piece) if style else piece
        for piece, style, pattern in _styled(text)
    )


def coloured_symbols(text: str) -> Iterator[tuple[str, str, str]]:
    """Each symbol that has a colour: itself, its style's codes, and what `with_colour` makes of it."""
    for piece, style, pattern in _styled(text):
        for symbol in pattern.finditer(piece) if style else ():
            yield symbol[0], style, _coloured(style, symbol)


def _styled(text: str) -> Iterator[tuple[str, str, re.Pattern[str]]]:
    """Each stretch of one style, with that style and what counts as a symbol in it."""
    style = ""
    for index, piece in enumerate(_STYLE.split(text)):
        if index % 2:
            style = "" if piece in ("", "0", "00", "39", "49") else piece
        elif piece := without_colour(piece):
            yield piece, style, _SPACE if piece.isspace() and _BACKGROUND.search(style) else _ALONE


def _coloured(style: str, symbol: re.Match[str]) -> str:
    return chr(_PRIVATE_USE + crc32(f"{style} {symbol[0]}".encode()) % 0xFFFD)


def drawing(text: str) -> list[str]:
    """Its lines, with the sentences blanked. A prompt may go on from a last row, where no new line is begun."""
    lines = [""]
    for line in without_colour(text).split("\n"):
        if _WORD.search(line) and len(set(line)) > 8:
            above = next(filter(str.strip, lines[-1:]), "")
            line = "" if _LETTERS.search(line[: len(above)]) else line[: len(above)]
        lines.append(line)
    return lines[1:]
