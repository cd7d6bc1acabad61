"""Which files a program may read, going by the names in its text."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from ...sandbox.paths import language_of

_QUOTED_PART = re.compile(r"""(?<=['"/\\.])[\w -]{1,80}(?=['"/\\])""")
_QUOTED_NAME = re.compile(r"""(?<=['"/\\])[^"/\\'\n]{1,120}(?=['"])""")
_QUOTED_PATH = re.compile(r"""['"](?:\./)?((?:\w[\w -]{0,40}[/\\]{1,2}){0,4}\w[\w .-]{0,80})['"]""")
_FILE_NAME = re.compile(r"(?<![\w.-])[\w.-]{2,120}")
_IMPORT = re.compile(r"^[ \t]*(?:from|import)[ \t].*", re.MULTILINE)
_APPLET = re.compile(r"\bextends\s+[\w.]{0,20}applet\b")
_LISTS_A_FOLDER = re.compile(
    r"\b(?:listdir|scandir|iterdir|[ir]?glob|os\.walk|listfiles|files\.(?:list|walk)) ?\("
)


class Mentions:
    """It errs towards yes: a spare file does no harm, and a missing one crashes a correct program."""

    def __init__(self, sources: Iterable[bytes], tables: Iterable[bytes] = ()) -> None:
        """`tables` are data files, which may name further files."""
        code = _lowered(sources)
        quoted = "\n".join(line for line in code.split("\n") if '"' in line or "'" in line)
        self._quoted = set(_QUOTED_NAME.findall(quoted))
        self._parts = set(_QUOTED_PART.findall(quoted))
        self._names = {name.rstrip(".") for name in _FILE_NAME.findall(f"{quoted}\n{_lowered(tables)}")}
        self._modules = set(re.findall(r"\w+", " ".join(_IMPORT.findall(code))))
        self._lists_folders = bool(_LISTS_A_FOLDER.search(code))
        self._is_applet = bool(_APPLET.search(code))

    def names(self, path: str) -> bool:
        """Whether the file is named in full, or imported."""
        place = PurePosixPath(path.lower())
        return self.needs(path) or place.name in self._names

    def needs(self, path: str) -> bool:
        """Source is needed only where it is imported, since a file's header often gives its own name."""
        place = PurePosixPath(path.lower())
        if language_of(path):
            return place.suffix == ".py" and place.stem in self._modules
        is_one_word = _FILE_NAME.fullmatch(place.name)
        return place.name in self._names if is_one_word else place.name in self._quoted

    def may_read(self, path: str) -> bool:
        """Also where the program may put the name together, or find it in a folder."""
        place = PurePosixPath(path.lower())
        if self._is_applet and place.suffix in (".html", ".htm"):  # its page gives its size
            return True
        parts = place.suffix[1:], place.parent.name
        return self.names(path) or self._lists_folders or not self._parts.isdisjoint(parts)


def quoted_paths(source: bytes) -> set[str]:
    """The strings that could be a path below the program's folder."""
    return {re.sub(r"[/\\]+", "/", path) for path in _QUOTED_PATH.findall(source.decode(errors="replace"))}


def _lowered(files: Iterable[bytes]) -> str:
    return b"\n".join(files).replace(b"\0", b"").decode(errors="replace").lower()
