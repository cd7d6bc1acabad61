"""Turns the bytes of a file, as people really save it, into text."""

import codecs

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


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
