"""Tries each language and each level of isolation on this machine."""

import platform
import shutil
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from msgspec import Struct

from ..agents.kernels import why_not_compiled
from ..engine.errors import BoardmarkError
from .box import Box
from .isolation import best_isolation, why_not
from .languages.jdk import find_jdk
from .limits import Isolation, Limits
from .program import Program
from .stills import Shots, Take
from .system.advice import add_extra, system_install
from .system.machine import is_portable

_ECHO = b"print(input())"
_JAVA_ECHO = b"""class Echo { public static void main(String[] args) {
    System.out.println(new java.util.Scanner(System.in).nextLine()); } }"""
_WINDOWS = {
    "Swing": b"class Trial { public static void main(String[] a) { new javax.swing.JFrame().setVisible(true); } }",
    "tkinter": b"import tkinter; tkinter.Label(text='X').pack(); tkinter.mainloop()",
    "pygame": b"import pygame; pygame.display.set_mode((9, 9))\nwhile True: pygame.event.wait()",
}
_APPARMOR_SETTING = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
_APPARMOR = (
    "AppArmor keeps bwrap from using user namespaces, as it does by default from Ubuntu 24.04. As root, put "
    "`abi <abi/4.0>, profile bwrap /usr/bin/bwrap flags=(unconfined) { userns, }` in /etc/apparmor.d/bwrap, "
    "and run `systemctl reload apparmor`."
)
_EXTRAS = {
    "gui": ("PIL", "Pillow", "pictures of windows"),
    "similar": ("copydetect", "copydetect", "`grade --similar`"),
    "cluster": ("distributed", "Dask", "`--cluster`"),
}
_LEVELS = {
    Isolation.BUBBLEWRAP: (
        "its own files, processes and network",
        "It needs user namespaces, which a container usually doesn't allow.",
    ),
    Isolation.LANDLOCK: (
        "the kernel refuses it other files and the network",
        "It needs Linux 5.13 or later with Landlock on, on x86-64 or ARM64.",
    ),
    Isolation.OTHER_USER: (
        "no isolation: it can read and write whatever every user can",
        "It needs root, and a Python and a temporary folder that every user can reach.",
    ),
    Isolation.LIMITS_ONLY: ("no isolation: it can read and change whatever you can", ""),
}


class Feature(Struct, frozen=True):
    name: str
    works: bool
    detail: str
    advice: str = ""


class Diagnosis(Struct, frozen=True, kw_only=True):
    format: int = 1
    isolation: Isolation  # the best level, which commands use
    portable: bool
    languages: list[Feature]
    levels: list[Feature]
    extras: list[Feature]
    summary: str


def diagnose() -> Diagnosis:
    best = best_isolation()
    languages = [
        _language(
            Program({"echo.py": _ECHO}, "python", "echo.py"), lambda: f"Python {platform.python_version()}"
        ),
        _language(
            Program({"Echo.java": _JAVA_ECHO}, "java", "Echo"),
            lambda: f"JDK {find_jdk().version} in {find_jdk().home}",
        ),
        _language(
            Program({"echo.py": _ECHO}, "command", run=("python", "echo.py")),
            lambda: "any other language, by a build and a run command",
        ),
    ]
    summary = f"Programs run with {best} isolation."
    if not best.isolates:
        summary = (
            "There is no isolation here: `check` works, but `grade` and `tournament` need --no-isolation or a "
            "cluster. To isolate programs, use Linux (a container, or WSL 2 on Windows, will do) with "
            "bubblewrap or Landlock."
        )
    levels = [_level(level) for level in Isolation]
    return Diagnosis(
        isolation=best,
        portable=is_portable(),
        languages=languages,
        levels=levels,
        extras=[_fast(), *(_toolkit(name) for name in _WINDOWS), *map(_extra, _EXTRAS)],
        summary=summary,
    )


def _fast() -> Feature:
    if why := why_not_compiled():
        advice = f"Connect-4 and Othello are searched more slowly. To get it: {add_extra('fast')}"
        return Feature("fast", False, why, advice)
    return Feature("fast", True, f"numba {version('numba')} compiles the searches of Connect-4 and Othello")


def _toolkit(name: str) -> Feature:
    program = Program({"trial.py": _WINDOWS[name]}, "python", "trial.py")
    if name == "Swing":
        program = Program({"Trial.java": _WINDOWS[name]}, "java", "Trial")
    try:
        with Box(program, Limits(move_seconds=20), best_isolation()) as box, box.window() as window:
            [[scene]] = window.replay([Take()], Shots(pictures=True))
    except BoardmarkError as error:
        return Feature(name, False, str(error))
    if scene.ending:
        return Feature(name, False, f"{name} programs go to a person", scene.ending.message)
    return Feature(name, True, f"the windows of {name} programs can be clicked")


def _extra(name: str) -> Feature:
    module, package, purpose = _EXTRAS[name]
    if not find_spec(module):
        advice = f"It is for {purpose}. To get it: {add_extra(name)}"
        return Feature(name, False, f"{package} isn't installed", advice)
    return Feature(name, True, f"for {purpose}")


def _language(program: Program, describe: Callable[[], str]) -> Feature:
    try:
        with Box(program, Limits(wall_seconds=5), best_isolation()) as box, box.console() as console:
            reply = console.replay([["hello"]])[0][-1]
    except BoardmarkError as error:
        return Feature(program.language, False, str(error))
    if reply.text != "hello\n":
        said = f"{reply.text} {reply.ending.message if reply.ending else ''}".strip()
        return Feature(program.language, False, f"A trial program failed: {said}")
    return Feature(program.language, True, describe())


def _level(level: Isolation) -> Feature:
    meaning, advice = _LEVELS[level]
    if reason := why_not(level):
        if level is Isolation.BUBBLEWRAP and not shutil.which("bwrap"):
            advice = (
                f"Install it: {system_install('bubblewrap') or 'its package is usually named bubblewrap'}"
            )
        elif level is Isolation.BUBBLEWRAP and _apparmor_blocks(reason):
            advice = _APPARMOR
        return Feature(level, False, reason, "" if is_portable() else advice)
    return Feature(level, True, meaning)


def _apparmor_blocks(said: str) -> bool:
    """By the kernel's setting, or else by what bubblewrap says when that is on."""
    with suppress(OSError):
        return _APPARMOR_SETTING.read_bytes().strip() == b"1"
    return "uid map: Permission denied" in said or "Failed RTM_NEWADDR" in said
