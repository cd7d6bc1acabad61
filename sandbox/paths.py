"""What a file's path says of it."""

import re
from pathlib import PurePosixPath
from typing import Literal

Language = Literal["python", "java", "command"]

_LANGUAGES: dict[str, Language] = {".py": "python", ".pyw": "python", ".java": "java"}
_CLUTTER = {"__macosx", "__pycache__", "node_modules", "site-packages", "thumbs.db", "desktop.ini"}
_TESTS = {"test", "tests", "tester", "setup", "conftest"}
_EARLIER = {"old", "older", "oldest", "copy", "backup", "draft"}


def language_of(path: str) -> Language | None:
    """Python or Java, for a source file."""
    return _LANGUAGES.get(PurePosixPath(path).suffix.lower())


def is_clutter(path: str) -> bool:
    """What an operating system, an editor or a package manager leaves beside the work."""
    return any(part.startswith((".", "~$")) or part.lower() in _CLUTTER for part in path.split("/"))


def is_test(path: str) -> bool:
    return not _TESTS.isdisjoint(_words(path))


def is_aside(path: str) -> bool:
    """Whether it is named as a test or an earlier version is."""
    return is_test(path) or not _EARLIER.isdisjoint(_words(path))


def _words(path: str) -> list[str]:
    return re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", path).lower())


def is_stated(main: str, path: str, name: str) -> bool:
    """Whether an assignment's `main` means this file or this class in it, with any folders or packages left off."""
    wanted = main.lower().replace("\\", "/")
    names = [path.lower(), path.lower().rpartition(".")[0], name.lower().replace(".", "/")]
    endings = f"/{wanted}", "/" + wanted.replace(".", "/")
    return bool(main) and any(f"/{one}".endswith(endings) for one in names)
