"""Says how to install something, in the words that work on this machine."""

import platform
import sys
from contextlib import suppress
from importlib.util import find_spec

from ...engine.wording import shell_word

# By the ID or ID_LIKE of /etc/os-release: the command, and then its name for each thing that we need.
_MANAGERS = {
    "debian": ("sudo apt install", {"jdk": "default-jdk-headless", "tkinter": "python3-tk"}),
    "fedora": ("sudo dnf install", {"jdk": "java-21-openjdk-devel", "tkinter": "python3-tkinter"}),
    "arch": ("sudo pacman -S", {"jdk": "jdk-openjdk", "tkinter": "tk"}),
    "suse": ("sudo zypper install", {"jdk": "java-21-openjdk-devel", "tkinter": "python3-tk"}),
    "alpine": ("sudo apk add", {"jdk": "openjdk21-jdk", "tkinter": "python3-tkinter"}),
}
_ELSEWHERE = {
    ("win32", "jdk"): "winget install EclipseAdoptium.Temurin.21.JDK",
    ("darwin", "jdk"): "brew install --cask temurin",
    ("darwin", "tkinter"): f"brew install python-tk@3.{sys.version_info.minor}",
}


def system_install(package: str) -> str:
    """The command that installs "jdk", "tkinter", or a Linux package by its usual name. Empty if we know of none."""
    if sys.platform != "linux":
        return _ELSEWHERE.get((sys.platform, package), "")
    with suppress(OSError):
        release = platform.freedesktop_os_release()
        for family in f"{release.get('ID')} {release.get('ID_LIKE')}".split():
            if family in _MANAGERS:
                command, names = _MANAGERS[family]
                return f"{command} {names.get(package, package)}"
    return ""


def pip_install(requirement: str) -> str:
    """The command that adds it to boardmark's own environment, which a bare `pip` may not be in."""
    python, wanted = shell_word(sys.executable), shell_word(requirement)
    if not find_spec("pip"):  # as in an environment that uv made
        return f"uv pip install --python {python} {wanted}"
    command = f"{python} -m pip install {wanted}"
    return f"{command} (in PowerShell, put & before it)" if python.startswith('"') else command


def add_extra(name: str) -> str:
    return pip_install(f"boardmark[{name}]")
