"""Skips the commands that only clear the screen or open a file, and notes every other child process."""

from __future__ import annotations

import os
import sys

from .stand_in import replace, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .server import Server

SCREEN_COMMANDS = {"", "clear", "cls", "pause", "color", "title", "mode", "chcp", "tput", "reset", "sleep"}


def replace_commands(server: Server) -> None:
    def note_child() -> None:
        server.channel.retire = True

    def system(real: Callable, command: str) -> int:
        if command in ("clear", "cls") or _is_for_the_screen(command):
            return 0
        note_child()
        return real(command)

    def quieten(subprocess: Any) -> None:
        start = subprocess.Popen.__init__

        def start_noted(process: object, /, args: object, *more: Any, **options: Any) -> None:
            note_child()
            if _text(args) == "stty size":  # which would ask a terminal that isn't there
                args, options["shell"] = "echo 24 80", True
            start(process, args, *more, **options)

        def run(real: Callable, /, *given: Any, **options: Any) -> object:
            args = given[0] if given else options.get("args", "?")
            if not _is_for_the_screen(args):
                return real(*given, **options)
            if not options.get("capture_output") and options.get("stdout") != subprocess.PIPE:
                return subprocess.CompletedProcess(args, 0)
            if _text(args).startswith("tput"):  # the program wants its answer
                return real(*given, **options)
            nothing = "" if any(map(options.get, ("text", "encoding", "universal_newlines"))) else b""
            return subprocess.CompletedProcess(args, 0, nothing, nothing)

        def call(real: Callable, /, *given: Any, **options: Any) -> int:
            args = given[0] if given else options.get("args", "?")
            return 0 if _is_for_the_screen(args) else real(*given, **options)

        subprocess.Popen.__init__ = start_noted
        wrap(subprocess, "run", run)
        wrap(subprocess, "call", call)

    def prefer_fork(context: Any) -> None:
        """The other ways to start a child need a socket, and load the program again without its host."""
        note_child()  # even its settings can be made only once in a process
        if sys.platform == "linux":
            context._default_context._default_context = context._concrete_contexts["fork"]

    server.loader.stand_in_for("IPython")
    server.loader.stand_in_for("IPython.display", clear_output=lambda wait=False: None)
    wrap(os, "system", system)
    replace(os, "startfile", lambda *args, **options: None)
    server.loader.after_import("subprocess", quieten)
    server.loader.after_import("multiprocessing.context", prefer_fork)
    if sys.platform != "win32":
        os.register_at_fork(before=note_child, after_in_child=server.become_child)


def _text(command: object) -> str:
    return " ".join(map(str, command)) if isinstance(command, list | tuple) else str(command)


def _is_for_the_screen(command: object) -> bool:
    for part in _text(command).lower().replace("||", ";").replace("&", ";").split(";"):
        words = part.replace(">", " >").split()
        while words and words[0] in ("cmd", "cmd.exe", "/c", "sh", "bash", "-c"):
            del words[0]
        if words and os.path.basename(words[0]) not in SCREEN_COMMANDS:
            return False
    return True
