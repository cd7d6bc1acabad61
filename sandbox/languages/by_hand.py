"""Finds the class to open where a Java program has a window but no main method, as BlueJ allows."""

from msgspec.structs import replace

from ..paths import language_of
from ..program import Program
from ..source.sources import Sources


def shows_a_window(sources: Sources) -> set[str]:
    """The files that show one."""
    return {path for path, source in sources.items() if "setVisible" in source.words}


def opened_by_hand(program: Program) -> Program | None:
    """The program with the class that its author would make an object of. None unless just one can be meant."""
    if program.language != "java" or program.path:
        return None
    sources = Sources({path: data for path, data in program.files.items() if language_of(path) == "java"})
    showing = shows_a_window(sources)
    unused = {path for path in sources.reaching(showing) if not sources.users(path)}
    if len(paths := unused or showing) != 1:
        return None
    source = sources[paths.pop()]
    return replace(program, main=source.qualified(source.stem), path=source.path, class_name=source.stem)
