"""Tells the student's own files from those that we gave them."""

from collections.abc import Iterable
from functools import lru_cache
from posixpath import basename

from ..engine.text import decode_text
from ..fixtures.kit import KIT_FILES


def is_kit(path: str) -> bool:
    """By its name alone, since we run our own copy in its place."""
    return basename(path) in KIT_FILES


def is_untouched(data: bytes, given: Iterable[bytes]) -> bool:
    """Whether a file is still one of those handed out, however an editor has saved or spaced it."""
    return _spaceless(data) in map(_spaceless, given)


@lru_cache(maxsize=64)
def _spaceless(data: bytes) -> str:
    return "".join(decode_text(data).split())
