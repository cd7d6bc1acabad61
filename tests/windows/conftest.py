"""A Windows user under Wine, whose name has a space, an accent, and letters outside the code page."""

import os
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest

USER = "Zoë Łễ"
_SETTINGS = {
    "WINEDEBUG": "-all",
    "LANG": "C.UTF-8",  # for which Wine gives code page 1252
    # wbemprox: Python's `platform` asks WMI, which crashes Wine 8.
    # ucrtbase: Wine's own lacks functions that NumPy calls, so it takes the one that comes with Python.
    "WINEDLLOVERRIDES": "mscoree=;mshtml=;wbemprox=;winedbg.exe=;ucrtbase=n,b",
    "PYTHONIOENCODING": "utf-8",
    "PIP_NO_INDEX": "1",
    "PIP_COMPILE": "0",
}
# Otherwise the first JVM starts explorer.exe, which would keep our pipe open for ever.
_HOLD_DESKTOP = "import ctypes; ctypes.windll.user32.GetDesktopWindow(); print(flush=True); input()"


def on_z(path):
    return "Z:" + str(path).replace("/", "\\")


class Windows:
    def __init__(self, top, prefix, display):
        self.runtimes, self.wheels = top / "runtimes", top / "wheels"
        self.profile = prefix / "drive_c" / "users" / USER
        self.home = rf"C:\users\{USER}"
        self.base_python = on_z(self.runtimes / "python.exe")
        self.python = rf"{self.home}\my tools\Scripts\python.exe"
        self.jdk = on_z(self.runtimes / "Library" / "lib" / "jvm")
        self.folders = [on_z(self.runtimes), on_z(self.runtimes / "Library" / "bin"), rf"{self.jdk}\bin"]
        self.environment = _SETTINGS | {
            "PATH": os.environ["PATH"],
            "HOME": str(prefix),
            "USER": USER,  # from which Wine makes the profile
            "DISPLAY": display,
            "WINEPREFIX": str(prefix),
            "WINEPATH": ";".join(self.folders),
            "PIP_FIND_LINKS": self.wheels.as_uri().replace("///", "///Z:/"),
        }

    def start(self, *command, cwd=None, **settings):
        return subprocess.Popen(
            ["wine", *map(str, command)],
            cwd=cwd or self.profile,
            env=self.environment | settings,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )

    def run(self, *command, status=0, **options):
        with self.start(*command, **options) as process:
            printed, _ = process.communicate()
        assert process.returncode == status, printed
        return printed

    def boardmark(self, *arguments, **options):
        return self.run(rf"{self.home}\my tools\Scripts\boardmark.exe", *arguments, **options)


@pytest.fixture(scope="session")
def windows(tmp_path_factory):
    """With boardmark installed from its wheel, by Windows' own pip."""
    if not (top := os.environ.get("BOARDMARK_WINDOWS")):
        pytest.skip("scripts/test-windows runs these")
    prefix = tmp_path_factory.mktemp("wine")
    with ExitStack() as stack:
        stack.callback(shutil.rmtree, prefix, ignore_errors=True)
        command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1920x1080x24"]
        screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, encoding="ascii"))
        stack.callback(screen.terminate)
        windows = Windows(Path(top), prefix, f":{screen.stdout.readline().strip()}")

        def quietly(*command):
            nowhere = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
            subprocess.run(command, env=windows.environment, check=True, **nowhere)

        quietly("wineserver", "--persistent")
        stack.callback(quietly, "wineserver", "--kill")  # this prefix's own
        quietly("wine", "wineboot", "--init")
        quietly("wine", "winecfg", "-v", "win10")
        # micromamba wrote its own path to Tcl's files into _tkinter, and that path names no drive.
        on_c = prefix / "drive_c" / windows.runtimes.relative_to("/")
        on_c.parent.mkdir(parents=True)
        on_c.symlink_to(windows.runtimes)
        desktop = stack.enter_context(windows.start(windows.base_python, "-c", _HOLD_DESKTOP))
        desktop.stdout.readline()
        windows.run(windows.base_python, "-m", "venv", "my tools")
        wheel = on_z(next(windows.wheels.glob("boardmark-*.whl")))
        windows.run(windows.python, "-m", "pip", "install", "-q", f"{wheel}[gui]")
        yield windows


@pytest.fixture
def desk(windows, request):
    """A new folder among the user's documents."""
    folder = windows.profile / "Mes études" / f"{abs(hash(request.node.name)) % 10**8}"
    folder.mkdir(parents=True)
    return folder
