"""The names that Windows can't give a file, and the paths that it can't give a JVM."""

import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path

from ...engine.wording import listed

ON_WINDOWS = sys.platform == "win32"
FOLDS_CASE = sys.platform in ("win32", "darwin")

# From Microsoft's "Naming Files, Paths, and Namespaces". A device's name is one whatever ending follows it.
_DEVICE = r"(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[1-9¹²³]) *(?:\..*)?"
_RESERVED = re.compile(rf'(?is){_DEVICE}|.*[<>:"|?*\0-\x1f].*|.*[^.][. ]+')


def is_reserved(path: str) -> bool:
    """Whether this machine can't hold a file of that name."""
    return ON_WINDOWS and any(map(_RESERVED.fullmatch, re.split(r"[/\\]", path)))


def why_unwritable(paths: Iterable[str]) -> str:
    """What to tell a person, if this machine can't hold these files side by side."""
    paths = sorted(paths)
    if reserved := list(filter(is_reserved, paths)):
        return f"Windows doesn't allow a file named {listed(reserved, 3)}. Rename it, or use Linux or WSL."
    first: dict[str, str] = {}
    for path in paths if FOLDS_CASE else ():
        if first.setdefault(path.lower(), path) != path:
            return f"This computer takes {first[path.lower()]} and {path} for one file. Rename one, or use Linux."
    return ""


def for_the_jvm(path: Path, working_folder: Path | None = None) -> str:
    """A spelling of the path that survives Windows' code page, in which a JVM reads its command line.

    That is the path itself, its short form, or the way to it from the JVM's folder. If none does, it is the path.
    """
    if fits(str(path)):
        return str(path)
    spellings = [_short(path), *([os.path.relpath(path, working_folder)] if working_folder else [])]
    return next(filter(fits, spellings), str(path))


def fits(text: str) -> bool:
    try:
        text.encode("mbcs" if sys.platform == "win32" else "utf-8", "strict" if ON_WINDOWS else "replace")
    except UnicodeEncodeError:
        return False
    return True


def _short(path: Path) -> str:
    """Its 8.3 form. A disk may have those turned off, and then this is the path."""
    if sys.platform != "win32":
        return str(path)
    import ctypes

    if not path.exists() and path.parent != path:
        return os.path.join(_short(path.parent), path.name)
    buffer = ctypes.create_unicode_buffer(32_768)
    return buffer.value if ctypes.windll.kernel32.GetShortPathNameW(str(path), buffer, 32_768) else str(path)
