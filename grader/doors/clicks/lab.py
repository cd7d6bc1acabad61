"""Says which class is a lab program's, and lays our own kit beside it."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from ....fixtures.kit import DRIVERS, LAB_GAMES, kit_files
from ....sandbox import Program
from ....sandbox.paths import language_of
from ....sandbox.source.find import find
from ....sandbox.source.outline import Outline, outline
from ....sandbox.source.roles import Entry, Role, runnable, subclasses
from ....sandbox.source.sources import Sources
from ....sandbox.source.text import in_package
from ....sandbox.source.toolkits import may_open_a_window, uses_a_toolkit
from ...assignment import Assignment
from ...given import find_work, has_given_code, is_kit
from ...provided import lay_over

_BASE = "Interaction"
_OWN_WINDOW = 10  # a fit that is worse than that of any subclass
_SKETCH = "sketch"  # what Part 1 of the lab declares as its game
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

    def likely_game(self) -> str:
        """By its source alone, for a program that doesn't run. Nothing, if that leaves a doubt."""
        source = outline(self.path, self.program.files[self.path])
        games = _declared_games(source) - {_SKETCH} or {lab_game(self.program.class_name)}
        return games.pop() if len(games) == 1 else ""

    def with_data(self, files: Mapping[str, bytes]) -> "Lab":
        """With these files where the program will look for them."""
        folder = posixpath.dirname(self.path)
        beside = {posixpath.join(folder, name): data for name, data in files.items()}
        return self._replace(program=replace(self.program, files={**self.program.files, **files, **beside}))


def role(assignment: Assignment | None = None) -> Role:
    """A class that extends `Interaction`: one that declares the game asked for, then any but Part 1's sketch.

    Failing that, a program that opens a window of its own.
    """
    asked = assignment.game if assignment else ""

    def entries(sources: Sources) -> Iterator[Entry]:
        games = {path: _declared_games(source) for path, source in sources.items()}
        for entry in subclasses(_BASE)(sources):
            declared = games[entry.path] - {_SKETCH}
            other = asked in LAB_GAMES and bool(declared) and asked not in declared
            sketch = games[entry.path] == {_SKETCH}
            yield entry._replace(fit=3 * entry.fit + other + 2 * sketch)
        if assignment:
            own = (entry for entry in runnable(sources) if uses_a_toolkit(sources, entry.path))
            yield from (entry._replace(fit=_OWN_WINDOW + entry.fit) for entry in own)

    return entries


def find_lab(files: Mapping[str, bytes], assignment: Assignment | None = None) -> Lab | None:
    """The student's likeliest program, or None if no class extends `Interaction`."""
    if assignment:
        found = find_work(assignment, lay_over(assignment, files).files, role(assignment))
    else:
        found = find(files, role(), ignored=set(filter(is_kit, files)))
    return lab_of(found.candidates[0].program, assignment) if found.candidates else None


def lab_of(program: Program, assignment: Assignment | None) -> Lab | None:
    if not program.class_name or may_open_a_window(program):
        return None
    files, lab = program.files, (_python if program.language == "python" else _java)(program)
    lab = lab._replace(untouched=assignment is not None and has_given_code(assignment, program))
    folder = posixpath.dirname(program.path)
    near = (path for path in files if posixpath.dirname(path) == folder and not language_of(path))
    return lab.with_data({posixpath.basename(path): files[path] for path in near})


def lab_game(declared: str) -> str:
    """The lab's game that a program means by this name, or nothing."""
    name = re.sub(r"[^a-z0-9]", "", declared.lower()).removeprefix("the").removesuffix("lab")
    return name if name in LAB_GAMES else _OTHER_NAMES.get(name, "")


def _declared_games(source: Outline) -> set[str]:
    """The lab's games, or the sketch, that whole strings of the file name."""
    names = {text for text in source.literals.split("\n") if len(text) < 40}
    return set(filter(None, map(lab_game, names))) | (names & {_SKETCH})


def _without_kit(files: Mapping[str, bytes], language: str) -> dict[str, bytes]:
    names = {name.lower() for name in kit_files(language, driver=True)}
    return {path: data for path, data in files.items() if posixpath.basename(path).lower() not in names}


def _python(program: Program) -> Lab:
    folder, name = posixpath.split(program.path)
    kit = {posixpath.join(folder, name): data for name, data in kit_files("python", driver=True).items()}
    module = posixpath.splitext(name)[0].replace(".", "_")
    importable = {posixpath.join(folder, f"{module}.py"): program.files[program.path]}
    equipped = replace(program, files=_without_kit(program.files, "python") | importable | kit)
    return Lab(
        equipped, program.path, posixpath.join(folder, DRIVERS["python"]), (module, program.class_name)
    )


def _java(program: Program) -> Lab:
    """The kit goes into the package of the student's copy of it, or else into that of their class."""
    files = program.files
    copies = [outline(path, files[path]) for path in sorted(files) if path.endswith(f"{_BASE}.java")]
    packaged = (copy for copy in copies if copy.declared.package and _BASE in copy.types)
    home = next(packaged, None) or outline(program.path, files[program.path])
    kit = {
        posixpath.join(posixpath.dirname(home.path), name): in_package(home.declared.package, data)
        for name, data in kit_files("java", driver=True).items()
    }
    equipped = replace(program, files=_without_kit(files, "java") | kit)
    return Lab(
        equipped, program.path, home.qualified(DRIVERS["java"].removesuffix(".java")), ("", program.main)
    )
