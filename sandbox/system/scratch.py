"""A box's folder on disk, which is removed even if we are killed."""

import errno
import os
import secrets
import shutil
import stat
import subprocess
import sys
import tempfile
from functools import cache
from importlib.machinery import SourceFileLoader
from importlib.util import MAGIC_NUMBER
from marshal import dumps
from pathlib import Path

from ..faults import our_own_work
from ..program import Files
from .warden import folders
from .windows_names import is_reserved

INTERPRETER = os.path.realpath(getattr(sys, "_base_executable", sys.executable))  # outside any virtualenv
# How a script begins, a Linux binary, and macOS's two.
_EXECUTABLE = (b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
_BAD_NAME = (errno.EEXIST, errno.ENOTDIR, errno.EISDIR, errno.ENAMETOOLONG, errno.EINVAL, errno.EILSEQ)


class Scratch:
    def __init__(self) -> None:
        self.root = Path(tempfile.gettempdir()).resolve() / f"boardmark-{secrets.token_hex(8)}"
        self.ours = self.root / "ours"  # hosts and the like, which the program can only read
        self.original = self.root / "original"  # its files, which each process gets a copy of
        self.built = self.root / "built"
        self.work = self.root / "work"
        self.shared_memory = self.root / "shm"  # its /dev/shm, where it can have one of its own
        self._janitor = subprocess.Popen(
            [INTERPRETER, "-I", "-S", folders.__file__, self.root],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        assert self._janitor.stdin
        self.lifeline = self._janitor.stdin  # the janitor acts once nobody holds this open
        try:
            self.root.mkdir(0o700)
            for folder in (self.ours, self.original, self.built, self.work, self.shared_memory):
                folder.mkdir()
        except OSError:
            self.remove()
            raise

    def remove(self) -> None:
        if folders.remove_folder(str(self.root)):
            self._janitor.kill()
            self._janitor.wait()
        self.lifeline.close()


@our_own_work()
def write_files(folder: Path, files: Files) -> None:
    """Write plain files only, and none outside the folder."""
    for name, data in files.items():
        parts = name.replace("\\", "/").split("/")
        if ".." in parts or "\0" in name or not parts[0] or is_reserved(name):
            continue
        path = folder.joinpath(*parts)
        try:
            if len(parts) > 1:
                path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        except OSError as error:
            if error.errno in _BAD_NAME:  # such as one name for both a file and a folder
                continue
            raise
        if data.startswith(_EXECUTABLE):
            path.chmod(0o755)


@cache
def package_files(source: Path, name: str) -> Files:
    """One of our standard-library-only packages under another name, compiled so that it starts quickly."""
    files = {}
    for path in sorted(source.glob("*.py")):
        files[f"{name}/{path.name}"] = path.read_bytes()
        code = SourceFileLoader(path.stem, str(path)).get_code(
            path.stem
        )  # from Python's own cache, if it can
        unchecked = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
        files[f"{name}/__pycache__/{path.stem}.{sys.implementation.cache_tag}.pyc"] = unchecked + dumps(code)
    return files


@our_own_work()
def copy_files(source: Path, target: Path) -> None:
    """Copy plain files and folders only. A link that a build left behind is never followed."""
    target.mkdir(exist_ok=True)
    for folder, inner, files in os.walk(source) if not source.is_symlink() else ():
        for name in inner + files:
            path = Path(folder, name)
            copy, mode = target / path.relative_to(source), path.lstat().st_mode
            if stat.S_ISDIR(mode):
                copy.mkdir(exist_ok=True)
            elif stat.S_ISREG(mode) and os.access(path, os.R_OK):
                shutil.copy(path, copy, follow_symlinks=False)


def mark_programs(folder: Path) -> None:
    """Make executable what a build made to be run. Under Landlock it can't do that itself."""
    for path in folder.rglob("*"):
        if path.is_file():
            with path.open("rb") as file:
                if file.read(4).startswith(_EXECUTABLE):
                    path.chmod(0o755)


def run_package(interpreter: str, folder: Path, name: str) -> list[str]:
    start = f"import sys; sys.path.append({str(folder)!a}); from {name}.main import main; main()"
    return [interpreter, "-S", "-s", "-P", "-B", "-X", "utf8", "-W", "ignore", "-c", start]
