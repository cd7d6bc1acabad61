"""Reads just enough of Java source to know its package, its classes and the files that it needs."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

from ..engine.text import decode_text
from .paths import language_of

_NOT_CODE = re.compile(
    r'//[^\n]*|/\*.*?(?:\*/|\Z)|""".*?(?:"""|\Z)|"(?:\\.|[^"\\\n])*"?|\'(?:\\.|[^\'\\\n])*\'?', re.DOTALL
)
_PACKAGE = re.compile(r"^[ \t]*package\s+([\w$.]+)\s*;", re.MULTILINE)
_EMPTY_MAIN = re.compile(r"\bvoid\s+main\s*\([^(){};]*\)[^(){};]*\{\s*\}")
_OUTLINE = re.compile(
    r"[{};]|\bpublic\b|\b(?:class|interface|enum|record)\s+(?P<type>[\w$]+)|(?P<main>\bvoid\s+main\s*\()"
)


@dataclass(frozen=True, slots=True)
class JavaFile:
    path: str
    package: str
    types: tuple[str, ...]  # at the top level
    mains: tuple[str, ...]  # the classes with a main method, as the JVM names them
    stem: str  # what javac wants the file to be called
    words: frozenset[str]
    idle: bool  # it has no main method that does anything

    def qualified(self, name: str) -> str:
        return f"{self.package}.{name}" if self.package else name


def java_code(data: bytes) -> str:
    """Without its comments and literals."""
    return _NOT_CODE.sub(" ", decode_text(data))


def read_java(path: str, data: bytes) -> JavaFile:
    code = java_code(data)
    stem = re.sub(r"[^\w$]|^(?=\d)", "_", PurePosixPath(path).stem)
    types, mains, enclosing = [], [], []
    public, named, declared = False, "", ""
    for token in _OUTLINE.finditer(code):
        if token["type"]:
            declared = token["type"]
            if not enclosing:
                types.append(declared)
                named = named or (declared if public else "")
        elif token["main"]:
            if all(enclosing):
                mains.append("$".join(enclosing) or stem)
        elif token[0] == "public":
            public = True
        else:
            if token[0] == "{":
                enclosing.append(declared)
            elif token[0] == "}" and enclosing:
                enclosing.pop()
            public, declared = False, ""
    if stem in mains and stem not in types:  # a compact source file is a class of its own name
        types, named = [stem], ""
    package = found[1] if (found := _PACKAGE.search(code)) else ""
    words = frozenset(re.findall(r"[\w$]+", code))
    idle = len(mains) == len(_EMPTY_MAIN.findall(code))
    return JavaFile(path, package, tuple(types), tuple(mains), named or stem, words, idle)


def in_package(package: str, source: bytes) -> bytes:
    """One of our files, moved into a package. Its lines keep their numbers."""
    return f"package {package}; ".encode() + source if package else source


def java_files(files: Mapping[str, bytes]) -> list[JavaFile]:
    paths = sorted(p for p in files if language_of(p) == "java" and not p.endswith("module-info.java"))
    return [read_java(path, files[path]) for path in paths]


def declaring(name: str, sources: Iterable[JavaFile], near: str = "") -> JavaFile | None:
    """The file for a class, by its simple or qualified name. Of two copies, the nearer and better named."""
    name = name.partition("$")[0]
    found = [s for s in sources if any(name in (kind, s.qualified(kind)) for kind in s.types)]

    def rank(source: JavaFile) -> tuple[object, ...]:
        shared = len(set(PurePosixPath(source.path).parents) & set(PurePosixPath(near).parents))
        misnamed = PurePosixPath(source.path).stem != name.rpartition(".")[2]
        return source.path != near, -shared, misnamed, source.path.count("/"), source.path

    return min(found, key=rank, default=None)


def needed_by(roots: Iterable[JavaFile], sources: list[JavaFile]) -> list[JavaFile]:
    """The roots, and every file that they name a class of, directly or not."""
    chosen = list(roots)
    declared = {source.qualified(kind) for source in chosen for kind in source.types}
    for source in chosen:
        for other in sources:
            if other.package != source.package and not (
                other.package and set(other.package.split(".")) <= source.words
            ):
                continue
            for name in [other.qualified(kind) for kind in other.types if kind in source.words]:
                same_package = [s for s in sources if s.package == other.package]
                if name not in declared and (best := declaring(name, same_package, near=source.path)):
                    chosen.append(best)
                    declared.update(best.qualified(kind) for kind in best.types)
    return chosen
