"""Finds the JDK, and keeps what makes it quick to start: our compiled host, and archives of loaded classes."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ...engine.errors import BoardmarkError
from ..system.advice import system_install
from ..system.windows_names import for_the_jvm

OLDEST = 17
_KEPT_DAYS = 30  # unused; another installation, or a run under way, may need a kit that isn't ours
SOURCES = Path(__file__).parents[1] / "hosts" / "java"
_QUICK = [
    *("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-XX:-PrintWarnings"),
    "-XX:+IgnoreUnrecognizedVMOptions",
    *("-Xlog:disable", "-Xshare:auto", "-Xms32m", "-Xmn16m", "-Dfile.encoding=UTF-8"),
    *("-Duser.language=en", "-Duser.country=US", "-Duser.timezone=UTC", "-Djava.awt.headless=true"),
]
# The host fixes the order of Set.of and Map.of, and code compiled before that would keep the old one.
_ORDER_OF_SETS = [
    "-Dsun.misc.unsafe.memory.access=allow",
    "-XX:CompileCommand=quiet",
    *(
        f"-XX:CompileCommand=exclude,java.util.ImmutableCollections${kind}$*::*"
        for kind in ("Set12", "SetN", "MapN")
    ),
]
_JAVAC = ["-m", "jdk.compiler/com.sun.tools.javac.Main"]
# Joining strings the usual way links new code for each class, in every run, which costs more than the run.
_JAVAC_OPTIONS = ["-g", "-encoding", "UTF-8", "-proc:none", "-nowarn", "-XDstringConcat=inline", "-cp", "."]


@dataclass(frozen=True, slots=True)
class Jdk:
    home: Path
    version: int
    release: str = ""  # such as "17.0.15"

    @property
    def java(self) -> str:
        return for_the_jvm(self.home / "bin" / "java")

    def compiler(self, *options: str) -> list[str]:
        return [self.java, *_QUICK, *options, *_JAVAC, *_JAVAC_OPTIONS]

    def host(
        self, kit: Path, folder: Path, *options: str, class_path: Sequence[str] = (), part: str = "host"
    ) -> list[str]:
        """It is to run in `folder`. `part` names a further jar of the kit."""
        # A fast throw has no stack trace, and so no line to show.
        steady = ["-XX:-OmitStackTraceInFastThrow", "-Xss4m"]
        steady += [
            "-XX:ActiveProcessorCount=2",
            "-Djava.util.prefs.PreferencesFactory=boardmark.host.Settings",
        ]
        path = os.pathsep.join(
            [*dict.fromkeys(for_the_jvm(kit / f"{name}.jar", folder) for name in ("host", part)), *class_path]
        )
        return [self.java, *_QUICK, *steady, *_ORDER_OF_SETS, *options, "-cp", path, "boardmark.host.Host"]


def find_jdk() -> Jdk:
    return _find_jdk(os.environ.get("PATH", ""), os.environ.get("JAVA_HOME", "").strip().strip('"'))


@cache
def _find_jdk(path: str, java_home: str) -> Jdk:
    """The one that `javac` starts at the user's prompt, or else the one that an IDE or Maven would take."""
    problems = []
    places = {"on the path": path}
    if java_home:
        places[f"in JAVA_HOME ({java_home})"] = os.pathsep.join([os.path.join(java_home, "bin"), java_home])
    for place, folders in places.items():
        if not (javac := shutil.which("javac", path=folders)):
            problems.append(f"there is no javac {place}")
        elif not (jdk := _jdk_of(javac)):
            problems.append(f"{javac} is not part of a working JDK")
        elif jdk.version < OLDEST:
            problems.append(f"{javac} belongs to JDK {jdk.version}, which is too old")
        else:
            return jdk
    raise BoardmarkError(f"A Java program needs a JDK, but {', and '.join(problems)}. {_how_to_get()}")


def _jdk_of(javac: str) -> Jdk | None:
    home = Path(javac).resolve().parents[1]
    if not (home / "release").is_file():  # a stub or shim that starts the real one, as on macOS
        in_utf8 = [f"-J-D{name}.encoding=UTF-8" for name in ("file", "stderr", "sun.stderr")]
        with suppress(OSError):
            command = [javac, *in_utf8, "-J-XshowSettings:properties", "-version"]
            shown = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
            if found := re.search(rb"java\.home = ([^\r\n]+)", shown.stderr):
                home = Path(found[1].decode(errors="replace")).resolve()
    release = (home / "release").read_bytes() if (home / "release").is_file() else b""
    found = re.search(rb'JAVA_VERSION="(?:1\.)?((\d+)[\w.+-]*)', release)
    return found and Jdk(home, int(found[2]), found[1].decode())


def _how_to_get() -> str:
    command = system_install("jdk")
    source = f"with `{command}` or from adoptium.net" if command else "from adoptium.net"
    return f"Install a JDK, {OLDEST} or later, {source}, and open a new terminal. Or set JAVA_HOME to yours."


def archive_options(archive: Path) -> list[str]:
    return [f"-XX:SharedArchiveFile={for_the_jvm(archive)}"] if archive.exists() else []


def java_kit(jdk: Jdk) -> Path:
    """The folder with host.jar and the archives. It is made once for each JDK and version of the host."""
    kit = _cache_folder() / _kit_name(jdk)
    _empty_if_damaged(kit)
    if not (kit / "host.jar").exists():
        kit.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=kit) as folder:
            _make_kit(jdk, kit, Path(folder))
        _remove_unused(kit.parent)
    with suppress(OSError):
        os.utime(kit)  # the folder only: the JVM drops an archive whose jar has another time
    return kit


@cache
def _empty_if_damaged(kit: Path) -> None:
    """A JVM that can't start from the kit would look like a program that doesn't start."""
    if not (kit / "host.jar").exists():
        return
    jars, archives = list(kit.glob("*.jar")), list(kit.glob("*.jsa"))
    with suppress(Exception):
        if all(map(_is_whole, jars)) and all(
            path.with_suffix(".crc").read_bytes() == _crc(path) for path in archives
        ):
            return
    for path in (*jars, *archives):
        path.unlink(missing_ok=True)


def _is_whole(path: Path) -> bool:
    with zipfile.ZipFile(path) as jar:
        return not jar.testzip()


def _crc(path: Path) -> bytes:
    return zlib.crc32(path.read_bytes()).to_bytes(4)


def _remove_unused(cache_folder: Path) -> None:
    for kit in cache_folder.glob("java-*"):
        with suppress(OSError):
            if time.time() - kit.stat().st_mtime > _KEPT_DAYS * 86_400:
                shutil.rmtree(kit)


@cache
def _kit_name(jdk: Jdk) -> str:
    made_from = [
        (jdk.home / "release").read_bytes(),
        repr([jdk.compiler(), jdk.host(Path(), Path())]).encode(),
    ]
    made_from += [path.read_bytes() for path in (Path(__file__), *sorted(SOURCES.rglob("*.java")))]
    return f"java-{jdk.version}-{hashlib.sha256(b''.join(made_from)).hexdigest()[:16]}"


def _cache_folder() -> Path:
    """A folder that only we can write to, since what it holds is run."""
    base = (
        os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or os.path.expanduser("~/.cache")
    )
    folder = Path(base, "boardmark").resolve()
    with suppress(OSError):
        folder.mkdir(0o700, parents=True, exist_ok=True)
        facts = folder.stat()
        private = sys.platform == "win32" or (facts.st_uid == os.geteuid() and not facts.st_mode & 0o022)
        if private and os.access(folder, os.W_OK):
            return folder
    return Path(_passing_folder().name).resolve()


@cache
def _passing_folder() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="boardmark-java-", ignore_cleanup_errors=True)


def _make_kit(jdk: Jdk, kit: Path, work: Path) -> None:
    """Each file appears whole or not at all, and the first jar stays, so two runs may do this at once."""
    sources = copied_to(work, [*sorted(SOURCES.glob("*.java")), SOURCES / "sample" / "Sample.java"])
    compiled = run_in(work, [*jdk.compiler("-XX:ArchiveClassesAtExit=javac.jsa"), "-d", ".", *sources])
    if not (work / "Sample.class").exists():  # this JVM can't make archives
        compiled = run_in(work, [*jdk.compiler(), "-d", ".", *sources])
    if not (work / "Sample.class").exists():
        raise _broken(jdk, compiled)
    requests = trial_settings(work, "console", "Sample"), {"runs": [["1 2 x y", "a", "b"]]}
    tried = run_in(work, jdk.host(work, work, class_path=["."]), *requests)
    if b"InputMismatchException" not in tried.stdout:  # how the sample ends
        raise _broken(jdk, tried)
    if make_jar(work, kit / "host.jar"):
        run_in(work, jdk.host(kit, work, "-XX:ArchiveClassesAtExit=host.jsa"), *requests)
        keep_archives(work, kit)


def copied_to(work: Path, sources: list[Path]) -> list[str]:
    """Their bare names, since a JVM on Windows can't be given every path."""
    return [Path(shutil.copyfile(path, work / path.name)).name for path in sources]


def run_in(work: Path, command: list[str], *requests: object) -> subprocess.CompletedProcess[bytes]:
    """For our own code only."""
    environment = {name: value for name, value in os.environ.items() if "JAVA" not in name}
    typed = "".join(json.dumps(request, separators=(",", ":")) + "\n" for request in requests)
    return subprocess.run(command, cwd=work, env=environment, input=typed.encode(), capture_output=True)


def trial_settings(work: Path, serves: str, main: str) -> dict[str, object]:
    (work / "empty").mkdir()
    settings = {"serves": serves, "main": main, "classes": str(work), "original": str(work / "empty")}
    limits = {"seconds": 60, "output": 9999, "file_size": 9999, "backstop": 60}
    return {**settings, **limits, "mark": "", "seed": 1, "sources": {}, "data_files": [], "starts": []}


def make_jar(work: Path, jar: Path) -> bool:
    """Of the host's classes in `work`. False if another run has made it first."""
    with zipfile.ZipFile(work / jar.name, "w") as made:
        for path in sorted(work.glob("boardmark/host/*.class")):
            made.write(path, path.relative_to(work))
    try:
        os.link(work / jar.name, jar)
    except FileExistsError:
        return False
    except OSError:  # a disk without links
        os.replace(work / jar.name, jar)
    return True


def keep_archives(work: Path, kit: Path) -> None:
    for archive in work.glob("*.jsa"):
        archive.chmod(0o644)
        (kit / archive.name).with_suffix(".crc").write_bytes(_crc(archive))
        archive.replace(kit / archive.name)


def _broken(jdk: Jdk, attempt: subprocess.CompletedProcess[bytes]) -> BoardmarkError:
    said = (attempt.stdout + attempt.stderr).decode(errors="replace").strip()
    return BoardmarkError(f"The JDK in {jdk.home} doesn't work: {said[:1000]}\n{_how_to_get()}")
