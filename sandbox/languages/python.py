"""Lays out, checks and starts a Python program."""

import platform
import subprocess
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path, PurePosixPath

from ...engine.errors import BoardmarkError
from ...engine.text import decode_text
from ..channel import Channel
from ..limits import Cause, Ending, Reply
from ..paths import language_of
from ..process import Launch
from ..source.outline import Outline, outline
from ..source.sources import Sources
from ..source.text import as_utf8
from ..supervisor import Supervisor
from ..system.scratch import package_files, run_package, write_files
from ..system.windows_names import why_unwritable
from .home import USER, data_files, encodings
from .packages import allowed_packages

HOST = "boardmark_host"
_SOURCE = Path(__file__).parents[1] / "hosts" / "python"
_ENVIRONMENT = {
    **USER,
    "PYTHONHASHSEED": "0",
    "MALLOC_ARENA_MAX": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "SDL_VIDEODRIVER": "dummy",  # a toolkit that the assignment allows must open no window on the user's screen
    "SDL_AUDIODRIVER": "dummy",
    "QT_QPA_PLATFORM": "offscreen",
}


@cache
def require_host(source: Path = _SOURCE) -> None:
    """The host uses parts of Python that a new version may change, which must not look like a student's fault."""
    command = run_package(sys.executable, source.parent, source.name)
    trial = subprocess.run(command, input=b"", capture_output=True, check=False)
    if trial.returncode:
        cause = decode_text(trial.stderr).strip().rpartition("\n")[2]
        raise BoardmarkError(
            f"boardmark can't run programs on Python {platform.python_version()} ({cause}). "
            "Install it with an earlier version of Python."
        )


class Python:
    def __init__(self, supervisor: Supervisor, interpreter: str) -> None:
        self._supervisor = supervisor
        self._interpreter = interpreter
        self._program = program = supervisor.program
        self._paths = sorted(path for path in program.files if language_of(path) == "python")
        sources = {path: as_utf8(path, program.files[path]) for path in self._paths}
        self._sources_at_risk = Sources(program.files) if why_unwritable(self._paths) else None
        self._encodings = encodings(program.files)
        write_files(supervisor.scratch.original, {**program.files, **sources})
        write_files(supervisor.scratch.ours, package_files(_SOURCE, HOST))

    def build(self, only: Sequence[str] | None) -> Ending | None:
        if only is None:
            only = [self._program.main] if self._program.main else self._paths
        if ending := self._unwritable(only):
            return ending
        channel: Channel[list[Reply]] = Channel(self._supervisor, self, list[Reply], serves="console", seed=0)
        response = channel.ask({"check": [path for path in only if path in self._paths]})
        channel.close()
        ending = response.items[0][0].ending if response.items else response.ending
        return ending and self._supervisor.explained(ending)

    def prepare(self) -> Ending | None:
        """Nothing is compiled: the host meets a syntax error as it loads the file."""
        return self._unwritable([self._program.main])

    def launch(self) -> Launch:
        return Launch(run_package(self._interpreter, self._supervisor.scratch.ours, HOST), _ENVIRONMENT)

    def settings(self) -> dict[str, object]:
        main = PurePosixPath(self._program.main or "main.py")
        return {
            "main": str(main),
            "home": str(main.parent),
            "starts": list(map(str, main.parents)),  # where its author may have started it
            "in_package": str(main) in self._paths and self._outline(str(main)).declared.relative,
            # An IDE puts the project's root there too, and an install each `src` folder.
            "path": [*map(str, main.parents), *self._src_folders(main)],
            "data_files": data_files(self._program.files),
            "encodings": self._encodings,
            "packages": {name: str(path) for name, path in allowed_packages(self._program.packages).items()},
        }

    def locate(self, name: str) -> list[str] | None:
        """The file for a module or class, then the attributes that lead to it."""
        if name in self._paths:
            return [name]
        home = PurePosixPath(self._program.main).parent
        paths = sorted(self._paths, key=lambda p: (PurePosixPath(p).parent != home, p.count("/"), p))
        if defining := [path for path in paths if name in self._outline(path).types]:
            return [min(defining, key=lambda path: PurePosixPath(path).stem.lower() != name.lower()), name]
        parts = name.split(".")
        for size in range(len(parts), 0, -1):
            module = "/" + "/".join(parts[:size])
            for path in paths:
                if f"/{path}".endswith((f"{module}.py", f"{module}/__init__.py")):
                    return [path, *parts[size:]]
        return None

    def _unwritable(self, roots: Sequence[str]) -> Ending | None:
        """If these files, or those that they use, can't lie on this machine's disk."""
        if not self._sources_at_risk:
            return None
        used = self._sources_at_risk.reached(path for path in roots if path in self._sources_at_risk)
        return Ending(Cause.UNSUPPORTED, why) if (why := why_unwritable(used)) else None

    def _src_folders(self, main: PurePosixPath) -> list[str]:
        """Those beside the program or a folder above it come first."""
        found = {each for path in self._paths for each in PurePosixPath(path).parents if each.name == "src"}
        near = [each / "src" for each in main.parents if each / "src" in found]
        return [*map(str, near), *sorted(map(str, found.difference(near)))]

    def _outline(self, path: str) -> Outline:
        return outline(path, self._program.files[path])
