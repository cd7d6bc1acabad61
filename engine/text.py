"""Other people's text: decoded as they really save it, and with nothing left that a terminal would obey."""

import codecs
import re

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_ESCAPES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def encoding_of(data: bytes) -> str:
    for bom, name in _BOMS:
        if data.startswith(bom):
            return name
    head = data[:400]
    if head.count(0) > len(head) // 3:  # UTF-16 with no BOM: every other byte of plain text is zero
        return "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    for name in ("utf-8", "cp1252"):
        try:
            data.decode(name)
        except UnicodeDecodeError:
            continue
        return "utf-8-sig" if name == "utf-8" and data.startswith(codecs.BOM_UTF8) else name
    return "latin-1"


def decode_text(data: bytes) -> str:
    """Any common encoding and line ending, as text with no BOM and with plain newlines."""
    text = data.decode(encoding_of(data), errors="replace").lstrip("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def valid_text(name: str) -> str:
    """A file's name need not be valid Unicode."""
    return name.encode(errors="replace").decode()


def without_escapes(text: str) -> str:
    """Without the sequences that set a terminal's colours and move its cursor."""
    return _ESCAPES.sub("", text)


def plain_text(text: str) -> str:
    """Without terminal escapes and control characters."""
    return _CONTROLS.sub("", without_escapes(text))


def printable(text: str) -> str:
    """Without terminal escapes, and with control characters spelt out."""
    return _CONTROLS.sub(lambda control: ascii(control[0])[1:-1], without_escapes(text))
