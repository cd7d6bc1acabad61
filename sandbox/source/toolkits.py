"""Tells from its source whether a program may open a window of its own."""

from ..paths import language_of
from ..program import Program
from .sources import Sources

_TOOLKITS = {
    "python": {"tkinter", "Tkinter", "turtle", "pygame"},
    "java": {"swing", "awt", "applet", "javafx"},
}
_LAB_BASE = "Interaction"  # a class that extends it is shown in the lab kit's window


def uses_a_toolkit(sources: Sources, path: str) -> bool:
    used = [sources[each] for each in sources.reached([path])]
    if any(_LAB_BASE in kind.bases for source in used for kind in source.declared.classes):
        return False
    return any(not source.words.isdisjoint(_TOOLKITS[language_of(path) or "python"]) for source in used)


def may_open_a_window(program: Program) -> bool:
    if program.language not in _TOOLKITS:
        return False
    sources = Sources(program.files)
    return program.path in sources and uses_a_toolkit(sources, program.path)
