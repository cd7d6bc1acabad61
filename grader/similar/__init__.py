"""Finds submissions that are alike. It ranks evidence for a person, and changes no score."""

from importlib.util import find_spec

from ...engine.errors import BoardmarkError
from ...sandbox.system.advice import add_extra


def require_extra() -> None:
    """Call it before importing anything else from here."""
    if find_spec("copydetect") is None:
        raise BoardmarkError(f"--similar needs the extra `similar`. Run: {add_extra('similar')}")
