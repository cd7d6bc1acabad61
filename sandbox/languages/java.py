"""Lays out, compiles and starts a Java program."""

import os
import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path, PurePosixPath

from ..limits import Cause, Ending
from ..paths import language_of
from ..process import Launch
from ..program import Compiled
from ..source.outline import Outline
from ..source.roles import applets, runnable
from ..source.sources import Sources
from ..source.text import as_utf8
from ..supervisor import BUILD_MEMORY_MB, Supervisor
from ..system.scratch import copy_files, write_files
from ..system.warden.folders import remove_folder
from ..system.windows_names import for_the_jvm, why_unwritable
from .by_hand import shows_a_window
from .class_path import libraries, resource_folders
from .home import USER, data_files, encodings
from .java_versions import blamed_on_version
from .jdk import Jdk, archive_options

JVM_MB = 256  # beyond its heap
_ERROR = re.compile(
    r"^sources[/\\](\d+)[/\\].*?\.java:(\d+): error: (.*)\n(?:.*\n.*\n +(symbol:.*))?", re.MULTILINE
)
_NO_PACKAGE = re.compile(r"package ((?!java\.|Java|JAVA)[A-Za-z][\w.]*) does not exist")
_JAVAFX = "The program uses JavaFX, which can't run here."

_NO_MAIN = Ending(Cause.BUILD, "No class has a method main(String[] args).")
BY_HAND = Ending(Cause.UNSUPPORTED, f"{_NO_MAIN.message} Its window may be opened by hand, as in BlueJ.")


class Java:
    def __init__(self, supervisor: Supervisor, jdk: Jdk, kit: Path) -> None:
        self._supervisor = supervisor
        self.jdk = jdk
        self.kit = kit
        self._program = program = supervisor.program
        self._sources = Sources({p: data for p, data in program.files.items() if language_of(p) == "java"})
        self._main = self._sources.declaring(program.main, program.path) or self._sources.get(program.path)
        self._compiled: dict[str, Outline] = {}
        self._failures: dict[frozenset[str], Ending] = {}
        self._classes = supervisor.scratch.built / "classes"
        self._classes.mkdir()
        if program.compiled and program.compiled.jdk == jdk.release:
            write_files(self._classes, program.compiled.classes)
            self._compiled = {path: self._sources[path] for path in program.compiled.sources}
        home = self._home()
        files = {path.removeprefix(home): data for path, data in program.files.items()}
        write_files(supervisor.scratch.original, files)
        jars = {f"lib/{number}.jar": jar for number, jar in enumerate(libraries(program.files))}
        write_files(supervisor.scratch.built, jars)
        self._folder = supervisor.scratch.work / "any"  # each JVM runs in a folder beside this one
        self._jars = [for_the_jvm(supervisor.scratch.built / name, self._folder) for name in jars]
        self._resources = resource_folders(files, self._source_root().removeprefix(home))

    def build(self, only: Sequence[str] | None) -> Ending | None:
        if only is not None:
            return self._compile([path for path in self._sources if path in only])
        if self._main:
            return self._compile([self._main.path])
        return self._compile([source.path for source in self._distinct()])

    def compiled(self) -> Compiled:
        paths = sorted(self._classes.rglob("*.class"))
        classes = {path.relative_to(self._classes).as_posix(): path.read_bytes() for path in paths}
        return Compiled(self.jdk.release, tuple(self._compiled), classes)

    def prepare(self) -> Ending | None:
        if not self._has_a_start:
            return self.build(None) or (BY_HAND if shows_a_window(self._sources) else _NO_MAIN)
        return self.build(None)

    @cached_property
    def _has_a_start(self) -> bool:
        return bool(self._main and any(entry.path == self._main.path for entry in runnable(self._sources)))

    @property
    def is_opened_by_hand(self) -> bool:
        return bool(self._main and not self._has_a_start and shows_a_window(self._sources))

    @cached_property
    def is_applet(self) -> bool:
        name = self._program.main.rpartition(".")[2]
        return any(kind.name == name for _, kind in applets(self._sources))

    def launch(self, part: str = "host", more: Sequence[str] = ()) -> Launch:
        options = [*more, f"-Xmx{max(self._supervisor.limits.memory_mb, 32)}m", "-Djava.io.tmpdir=."]
        options += [f"-Duser.name={USER['USER']}", *self._encoding_options]
        options += archive_options(self.kit / f"{part}.jsa")
        return Launch(
            self.jdk.host(
                self.kit, self._folder, *options, class_path=[*self._resources, *self._jars], part=part
            ),
            {"MALLOC_ARENA_MAX": "2", **USER},
            overhead_mb=JVM_MB,
            reserves_memory=True,
        )

    def settings(self) -> dict[str, object]:
        main = PurePosixPath(self._near().removeprefix(self._home()))
        # Of two namesakes, the later counts.
        sources = [*self._sources.values(), *self._distinct(), *self._compiled.values()]
        names = {source.qualified(source.stem).replace(".", "/") + ".java": source.path for source in sources}
        return {
            "main": self._program.main,
            "classes": str(self._classes),
            "sources": names,
            "starts": [
                f"{folder}/" for folder in reversed(main.parents)
            ],  # where its author may have started it
            "data_files": data_files(self._program.files),
        }

    def locate(self, name: str) -> list[str] | Ending | None:
        """The JVM's name for a class, which is compiled now if it wasn't yet."""
        parts = name.replace("$", ".").split(".")
        for size in range(len(parts), 0, -1):
            outer = ".".join(parts[:size])
            compiled = (
                s.path for s in self._compiled.values() if outer in (*s.types, *map(s.qualified, s.types))
            )
            if source := self._sources.declaring(outer, next(compiled, self._near())):
                return self._compile([source.path]) or [source.qualified("$".join(parts[size - 1 :]))]
        return None

    @cached_property
    def _encoding_options(self) -> list[str]:
        """A data file in Windows' code page, if the source names it, shows what the default was at home."""
        files = self._program.files
        source = b"".join(files[path] for path in self._sources).lower()
        named = [
            encoding for name, encoding in encodings(files).items() if name.encode(errors="replace") in source
        ]
        return [f"-Dfile.encoding={encoding}" for encoding in named[:1]]

    def _near(self) -> str:
        return self._main.path if self._main else ""

    def _home(self) -> str:
        """The folder that the student would run it in: the project's, or else the top of the packages."""
        folders = PurePosixPath(self._near()).parent.parts
        if "src" not in folders:
            return self._source_root()
        return "".join(f"{folder}/" for folder in folders[: folders.index("src")])

    def _source_root(self) -> str:
        folders = list(PurePosixPath(self._near()).parent.parts)
        package = self._main.declared.package.split(".") if self._main else [""]
        if folders[-len(package) :] == package:
            del folders[-len(package) :]
        return "".join(f"{folder}/" for folder in folders)

    def _distinct(self) -> list[Outline]:
        """Every file but the second copy of a class."""
        return [
            source
            for source in self._sources.values()
            if all(self._sources.declaring(source.qualified(t), self._near()) is source for t in source.types)
        ]

    def _compile(self, roots: list[str]) -> Ending | None:
        if self._compiled.keys() >= set(roots):
            return None
        needed = {path: self._sources[path] for path in self._sources.reached(roots)}
        if frozenset(needed) not in self._failures:
            failure = self._run_javac(list(needed.values()))
            if not failure:
                self._compiled.update(needed)
                return None
            self._failures[frozenset(needed)] = failure
        return self._failures[frozenset(needed)]

    def _run_javac(self, sources: list[Outline]) -> Ending | None:
        """Each file gets a folder of its own and the name that javac wants, whatever the student called it."""
        classes = (s.qualified(kind.name).replace(".", "/") for s in sources for kind in s.declared.classes)
        if why := why_unwritable(f"{name}.class" for name in classes):
            return Ending(Cause.UNSUPPORTED, why)
        given, made = self._supervisor.scratch.built / "given", self._supervisor.scratch.built / "made"
        texts = {
            f"sources/{number}/{source.stem}.java": as_utf8(source.path, self._program.files[source.path])
            for number, source in enumerate(sources)
        }
        write_files(given, texts | {"files": "\n".join(texts).encode()})
        options = [f"-Xmx{BUILD_MEMORY_MB}m", "-Xss16m", *archive_options(self.kit / "javac.jsa")]
        command = [*self.jdk.compiler(*options), "-d", "classes", "@files"]
        if self._jars:  # the empty source path keeps any source inside a jar from being compiled
            command += ["-cp", os.pathsep.join(self._jars), "-sourcepath", "none"]
        said, failure = self._supervisor.compile(
            Launch(command, overhead_mb=JVM_MB, reserves_memory=True), given, made
        )
        if not failure:
            copy_files(made / "classes", self._classes)
        remove_folder(str(given))
        remove_folder(str(made))
        error = _ERROR.search(said + "\n")
        if not failure or not error or int(error[1]) >= len(sources):
            return failure
        message = f"{error[3]} ({' '.join(error[4].split()[1:])})" if error[4] else error[3]
        ending = Ending(Cause.BUILD, message, sources[int(error[1])].path, int(error[2]))
        ending = self._supervisor.explained(ending)
        if "class file has wrong version" in said:
            message = f"A jar in the project needs a newer JDK than {self.jdk.version}."
            return Ending(Cause.UNSUPPORTED, message, ending.file, ending.line, ending.source)
        if _NO_PACKAGE.match(message) and ending.source.startswith("import"):
            message = _JAVAFX if message.startswith("package javafx") else message
            return Ending(Cause.PACKAGE, message, ending.file, ending.line, ending.source)
        source = list(texts.values())[int(error[1])].decode()
        return blamed_on_version(ending, said[error.start() :], source, self.jdk)
