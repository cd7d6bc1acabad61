"""What a door or the arena looks for in source: a program to start, a subclass, or some functions."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from ..paths import language_of
from .declarations import Class
from .outline import Outline, plain
from .sources import Sources

# Names by which a program takes its player's input: at the keyboard, or in a window.
_INPUT = {
    "python": {
        "input",
        "raw_input",
        "stdin",
        "getch",
        "getwch",
        "getpass",
        "fileinput",
        "Prompt",
        "IntPrompt",
    }
    | {"click", "tkinter", "pygame", "turtle", "curses"},
    "java": {"Scanner", "BufferedReader", "DataInputStream", "console", "readln", "StdIn"}
    | {"swing", "javafx", "awt"},
}


class Entry(NamedTuple):
    """One way into the source."""

    path: str
    name: str = ""  # the class, if it is one
    fit: int = 0  # only the entries with the lowest are candidates
    order: int = 0  # among those, the lowest is the likeliest
    beside: tuple[str, ...] = ()  # files that belong to it, whether it uses them or not


Role = Callable[[Sources], Iterable[Entry]]


def takes_input(source: Outline) -> bool:
    language = language_of(source.path) or ""
    if source.broken and ("input(" in source.literals or "Scanner" in source.literals):
        return True  # a quote that is left open turns the code after it into a string
    return not source.words.isdisjoint(_INPUT[language]) or {"System", "in"} <= source.words


def runnable(sources: Sources) -> Iterator[Entry]:
    """Python files and Java classes to start. Those that do something and take input fit best."""
    reading = sources.reaching(path for path, source in sources.items() if takes_input(source))
    for path, source in sources.items():
        if language_of(path) == "python":
            starts = source.acts or _looks_whole(source, sources)
            yield Entry(path, fit=(path not in reading) + (not starts), order=not source.acts)
    for source, kind in _java_mains(sources):
        fit = 3 if kind.idle else 2 * (source.path not in reading)
        yield Entry(source.path, kind.name, fit, order=kind.name != source.stem)
    for source, kind in applets(sources):
        yield Entry(source.path, kind.name, order=-1)


def applets(sources: Sources) -> Iterator[tuple[Outline, Class]]:
    """Java classes that a browser would start, and that have no main method to start them."""
    java = [source for path, source in sources.items() if language_of(path) == "java"]
    classes = [(source, kind) for source in java for kind in source.declared.classes]
    family = _heirs(classes, {"Applet", "JApplet"})
    extended = {name for _, kind in classes for name in kind.bases if name != kind.name}
    for source, kind in classes:
        if family.intersection(kind.bases) and not (kind.main or kind.abstract or kind.name in extended):
            yield source, kind


def _looks_whole(source: Outline, sources: Sources) -> bool:
    """A file that nothing imports may be meant as the program, though it calls nothing in plain sight."""
    if sources.users(source.path):
        return False
    own = {*source.declared.functions, *source.types, *source.declared.imported, "input"}
    keeps_a_result = any(call.name in own and not call.inside for call in source.calls)
    return source.broken or keeps_a_result or "main" in source.declared.functions


def _java_mains(sources: Sources) -> Iterator[tuple[Outline, Class]]:
    java = [source for path, source in sources.items() if language_of(path) == "java"]
    classes = [(source, kind) for source in java for kind in source.declared.classes]
    # A main method that isn't static needs an object, and so a class that isn't abstract.
    heirs = _heirs(classes, {kind.name for _, kind in classes if kind.main == "instance"})
    for source, kind in classes:
        inherits = kind.main or heirs.intersection(kind.bases)
        if kind.main == "static" or (inherits and not kind.abstract):
            yield source, kind
    for source in java:
        hidden = source.broken and ("main" in source.words or "void main" in source.literals)
        if hidden and not any(kind.main for kind in source.declared.classes):
            yield source, Class(source.stem)


def subclasses(base: str) -> Role:
    """Classes that extend or implement this one, directly or not. Those that are extended in turn fit less."""

    def role(sources: Sources) -> Iterator[Entry]:
        classes = [(source, kind) for source in sources.values() for kind in source.declared.classes]
        family = _heirs(classes, {base})
        members = [(source, kind) for source, kind in classes if family.intersection(kind.bases)]
        extended = {name for _, kind in members for name in kind.bases if name != kind.name}
        for source, kind in members:
            fit = kind.abstract or kind.name in extended
            yield Entry(source.path, kind.name, fit, order=kind.name != source.stem)

    return role


def _heirs(classes: list[tuple[Outline, Class]], names: set[str]) -> set[str]:
    """These names, and those of the classes that descend from them."""
    children = defaultdict(set)
    for _, kind in classes:
        for base in kind.bases:
            children[base].add(kind.name.rpartition("$")[2])
    found = set(names)
    for name in (waiting := list(found)):
        new = children[name] - found
        found |= new
        waiting += new
    return found


def modules(name: str, functions: Collection[str]) -> Role:
    """Python files that offer these functions. One that only imports them must have the module's `name`."""
    wanted = set(map(plain, functions))

    def role(sources: Sources) -> Iterator[Entry]:
        for path, source in sources.items():
            if language_of(path) != "python":
                continue
            named = plain(PurePosixPath(path).stem) == name
            defined = {f.name for f in source.functions if source.broken} | source.declared.functions
            defined |= {use.name for use in source.assignments if not use.inside}
            own = wanted.intersection(map(plain, defined))
            offered = own | wanted.intersection(map(plain, source.declared.imported))
            if 2 * len(own) >= len(wanted) or (named and offered):
                yield Entry(path, order=not named)
            elif offered or wanted.intersection(map(plain, (f.name for f in source.functions))):
                yield Entry(path, fit=1, order=-len(own))
            elif named:
                yield Entry(path, fit=2)

    return role
