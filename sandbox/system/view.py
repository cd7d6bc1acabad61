"""The part of this machine's files that isolated code may read, and how each level is told of it."""

import os
import site
import sys
import sysconfig
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from glob import glob
from pathlib import Path

from .scratch import INTERPRETER

_SYSTEM = (
    *("/bin", "/lib", "/lib32", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib32", "/usr/lib64", "/usr/libexec"),
    *("/usr/include", "/usr/share", "/usr/local/bin", "/usr/local/lib", "/usr/local/include", "/nix/store"),
    *("/etc/alternatives", "/etc/ld.so.cache", "/etc/fonts", "/var/cache/fontconfig"),
)
_PACKAGE_FOLDERS = ("/usr/lib*/python*/*-packages", "/usr/local/lib*/python*/*-packages")
_TOOL_FOLDERS = ("bin", "lib", "lib64", "libexec", "include")


@dataclass(frozen=True, slots=True)
class VisibleFiles:
    shown: tuple[Path, ...]
    hidden: tuple[Path, ...]  # folders inside those, in which only what is itself shown can be seen

    def mounts(self) -> list[str]:
        """As options for bubblewrap. An inner path must come after the one that holds it."""
        options = []
        for path in sorted({*self.shown, *self.hidden}, key=lambda path: (len(path.parts), path)):
            if path in self.hidden:
                options += ["--tmpfs", str(path)]
            elif path.is_symlink() and path.parent == Path("/"):
                options += ["--symlink", os.readlink(path), str(path)]
            else:
                options += ["--ro-bind", str(path), str(path)]
        return options + [word for path in self.hidden for word in ("--remount-ro", str(path))]

    def allowed(self) -> list[str]:
        """For Landlock, which can't take back part of a folder: such a folder's other entries, one by one."""
        hidden = set(map(str, self.hidden))
        split = {str(parent) for path in self.hidden for parent in path.parents}
        paths, pending = [], list({str(path.resolve()) for path in self.shown})
        for path in pending:
            if path in split:
                pending += [entry.path for entry in os.scandir(path) if not entry.is_symlink()]
            elif path not in hidden:
                paths.append(path)
        return paths

    def shows(self, path: Path) -> bool:
        path = path.resolve()
        return path in self.shown or _holder(path, {*self.shown, *self.hidden}) in self.shown

    def listable(self) -> list[str]:
        """Python lists its library's folder before it imports from it."""
        return [str(path.parent) for path in self.hidden if path.name.endswith("-packages")]


def tool_paths(tool: str) -> list[Path]:
    """What an installed command needs: itself, and the libraries installed with it."""
    real = Path(tool).resolve()
    prefix = real.parents[1] if real.parent.name == "bin" else None
    if prefix is None or Path.home().is_relative_to(prefix) or prefix == Path.home() / ".local":
        return [Path(tool), real]
    return [Path(tool), real, *(prefix / name for name in _TOOL_FOLDERS)]


@cache
def view_of(extra: tuple[Path, ...] = ()) -> VisibleFiles:
    """The system's programs and libraries, our Python without its installed packages, and `extra`."""
    base = {"base": sys.base_prefix, "platbase": sys.base_exec_prefix, "installed_base": sys.base_prefix}
    library = [Path(sysconfig.get_path(name, vars=base)) for name in ("stdlib", "platstdlib")]
    settings = [path for pattern in ("/etc/java*", "/etc/crypto-policies") for path in glob(pattern)]
    wanted = [*map(Path, (*_SYSTEM, *settings)), *tool_paths(INTERPRETER), *library, *extra]
    shown = {path for path in wanted if path.exists()}
    shown |= {path.resolve() for path in shown}
    private: list[str | Path] = [path for pattern in _PACKAGE_FOLDERS for path in glob(pattern)]
    private += [*site.getsitepackages(), *site.getsitepackages([sys.base_prefix]), os.getcwd(), Path.home()]
    private.append(Path(__file__).parents[2])
    folders = {Path(path).resolve() for path in private if os.path.isdir(path)} - shown
    hidden = {path for path in folders if _holder(path, shown | folders) in shown}
    everything = shown | hidden
    outermost = (path for path in shown if _holder(path, everything) not in shown)
    return VisibleFiles(tuple(sorted(outermost)), tuple(sorted(hidden)))


def _holder(path: Path, among: Iterable[Path]) -> Path | None:
    return next((parent for parent in path.parents if parent in among), None)
