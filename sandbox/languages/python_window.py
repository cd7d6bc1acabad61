"""What the Python host needs to serve a program's own window."""

import re
import shutil
import sys
from dataclasses import replace
from pathlib import Path

from ..process import Launch
from ..program import Program
from ..system.advice import add_extra, system_install
from ..system.machine import is_portable
from ..system.view import tool_paths
from .packages import window_packages
from .python import Python

_TOOLKIT = re.compile(rb"tkinter|turtle|pygame")
_FONT_SETTINGS = (Path("/etc/fonts"), Path("/var/cache/fontconfig"), Path("/usr/local/share/fonts"))
_ENVIRONMENT = {
    "PYGAME_HIDE_SUPPORT_PROMPT": "1",
    "XDG_CACHE_HOME": "/dev/null",  # or fontconfig writes in the program's folder
}


def window_needs(program: Program) -> list[Path]:
    """What it must read to open a window. Nothing, if neither it nor a package that it may use can name a toolkit."""
    sources = (data.replace(b"\0", b"") for path, data in program.files.items() if ".py" in path.lower())
    if not program.packages and not any(map(_TOOLKIT.search, sources)):
        return []
    xvfb = _xvfb()
    return [*window_packages().values(), *_FONT_SETTINGS, *(tool_paths(xvfb)[:2] if xvfb else ())]


class PythonWindow:
    def __init__(self, python: Python, program: Program) -> None:
        self._python, self._program = python, program
        self.prepare = python.prepare

    def launch(self) -> Launch:
        launch = self._python.launch()
        return replace(launch, environment=launch.environment | _ENVIRONMENT, overhead_mb=96, display=True)

    def settings(self) -> dict[str, object]:
        shown = window_needs(self._program)
        toolkits = {name: str(path) for name, path in window_packages().items() if path in shown}
        return self._python.settings() | {
            "toolkits": toolkits,
            "portable": is_portable(),
            "to_install": _to_install(),
            "xvfb": _xvfb(),
            "display_filters": _filters() if _xvfb() and shown else [],
        }


def _to_install() -> dict[str, str]:
    """What the host says of each toolkit that is missing."""
    get_gui, get_tk = f"Install it beside boardmark: {add_extra('gui')}", system_install("tkinter")
    return {
        "pygame": f"pygame isn't installed here. {get_gui}",
        "PIL": f"Pillow, which takes the pictures of windows, isn't installed here. {get_gui}",
        "tkinter": f"This Python has no tkinter. Install it: {get_tk or 'python.org has a Python that includes it'}",
    }


def _xvfb() -> str:
    return (shutil.which("Xvfb") or "") if sys.platform == "linux" else ""


def _filters() -> list[str]:
    from ..system.call_filter import can_filter_calls, display_filters  # only Linux can load it

    return [code.hex() for code in display_filters()] if can_filter_calls() else []
