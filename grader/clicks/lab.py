"""Finds the class that extends `Interaction` in a submission, and lays our own kit beside it."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from ...engine.text import decode_text
from ...fixtures.kit import DRIVERS, LAB_GAMES, kit_files
from ...sandbox import Program
from ...sandbox.java_source import in_package, java_code, read_java
from ...sandbox.paths import is_aside, is_clutter, is_stated, language_of
from ..assignment import Assignment
from ..given import is_kit, is_untouched

_BASE = "Interaction"
_NOT_PYTHON = re.compile(r"#[^\n]*|'''.*?'''|\"\"\".*?\"\"\"", re.DOTALL)
_CLASS = {
    "python": re.compile(r"^class[ \t]+(\w+)\s*\(([^)\n]*)", re.MULTILINE),
    "java": re.compile(r"\bclass\s+([\w$]+)\s+extends\s+([\w$.]+)"),
}
_OTHER_NAMES = {
    "noughtsandcrosses": "tictactoe",
    "connectfour": "connect4",
    "reversi": "othello",
    "gameoflife": "life",
    "mouseinamaze": "maze",
    "amouseinamaze": "maze",
}


class Lab(NamedTuple):
    program: Program  # with the kit and its driver among the files
    path: str  # the student's own file
    driver: str  # the target to call
    start: tuple[str, str]  # the module and the class to make
    untouched: bool = False  # it is still a starter

    def with_data(self, files: Mapping[str, bytes]) -> "Lab":
        """With these files where the program will look for them."""
        folder = posixpath.dirname(self.path)
        beside = {posixpath.join(folder, name): data for name, data in files.items()}
        return self._replace(program=replace(self.program, files={**self.program.files, **files, **beside}))


class _Class(NamedTuple):
    path: str
    language: str
    name: str
    bases: list[str]


def find_lab(files: Mapping[str, bytes], assignment: Assignment | None = None) -> Lab | None:
    """The student's program, or None if no class extends `Interaction`."""
    wanted = assignment.program.language if assignment else ""
    classes = [found for found in _classes(files) if wanted in ("", found.language)]
    family = {_BASE}
    for _ in classes:
        family |= {found.name for found in classes if family.intersection(found.bases)}
    ours = [found for found in classes if family.intersection(found.bases)]
    if not ours:
        return None
    extended = {base for found in ours for base in found.bases}
    chosen = min(ours, key=lambda found: (found.name in extended, *_rank(found, files, assignment)))
    lay_out = _python if chosen.language == "python" else _java
    lab = lay_out(chosen, files, assignment.program.packages if assignment else ())
    lab = lab._replace(untouched=_untouched(files[chosen.path], assignment))
    folder = posixpath.dirname(chosen.path)
    near = (path for path in files if posixpath.dirname(path) == folder and not language_of(path))
    return lab.with_data({posixpath.basename(path): files[path] for path in near})


def lab_game(declared: str) -> str:
    """The lab's game that a program means by this name, or nothing."""
    name = re.sub(r"[^a-z0-9]", "", declared.lower()).removeprefix("the").removesuffix("lab")
    return name if name in LAB_GAMES else _OTHER_NAMES.get(name, "")


def _classes(files: Mapping[str, bytes]) -> Iterator[_Class]:
    """By patterns and not by a parser, so that a file with a syntax error is still found, and told of it."""
    for path, data in sorted(files.items()):
        if (language := language_of(path)) and not is_clutter(path) and not is_kit(path):
            code = java_code(data) if language == "java" else _NOT_PYTHON.sub(" ", decode_text(data))
            for name, bases in _CLASS[language].findall(code):
                yield _Class(path, language, name, re.findall(r"[\w$]+", bases))


def _untouched(data: bytes, assignment: Assignment | None) -> bool:
    return assignment is not None and is_untouched(data, assignment.files.values())


def _rank(found: _Class, files: Mapping[str, bytes], assignment: Assignment | None) -> tuple[object, ...]:
    """Lowest is best: the stated file, then the student's own work, then a game before Part 1's sketch."""
    text = decode_text(files[found.path])
    declared = re.search(r"""\bgame\b[^"'\n]*\n?[^"'\n]*["']([^"'\n]*)""", text)
    game = declared[1].lower() if declared else ""
    return (
        not (assignment and is_stated(assignment.program.main, found.path, found.name)),
        _untouched(files[found.path], assignment),
        is_aside(found.path),
        not (assignment and game == assignment.game),
        game == "sketch",
        -len(text),
    )


def _without_kit(files: Mapping[str, bytes], language: str) -> dict[str, bytes]:
    names = {name.lower() for name in kit_files(language, driver=True)}
    return {path: data for path, data in files.items() if posixpath.basename(path).lower() not in names}


def _python(chosen: _Class, files: Mapping[str, bytes], packages: tuple[str, ...]) -> Lab:
    folder, name = posixpath.split(chosen.path)
    kit = {posixpath.join(folder, name): data for name, data in kit_files("python", driver=True).items()}
    module = posixpath.splitext(name)[0].replace(".", "_")
    importable = {posixpath.join(folder, f"{module}.py"): files[chosen.path]}
    program = Program(_without_kit(files, "python") | importable | kit, "python", chosen.path, packages)
    return Lab(program, chosen.path, posixpath.join(folder, DRIVERS["python"]), (module, chosen.name))


def _java(chosen: _Class, files: Mapping[str, bytes], packages: tuple[str, ...]) -> Lab:
    """The kit goes into the package of the student's copy of it, or else into that of their class."""
    source = read_java(chosen.path, files[chosen.path])
    copies = [read_java(path, files[path]) for path in sorted(files) if path.endswith(f"{_BASE}.java")]
    home = next((copy for copy in copies if copy.package and _BASE in copy.types), source)
    folder = posixpath.dirname(home.path)
    kit = {
        posixpath.join(folder, name): in_package(home.package, data)
        for name, data in kit_files("java", driver=True).items()
    }
    main = source.qualified(chosen.name)
    program = Program(_without_kit(files, "java") | kit, "java", main, packages)
    return Lab(program, chosen.path, home.qualified(DRIVERS["java"].removesuffix(".java")), ("", main))
