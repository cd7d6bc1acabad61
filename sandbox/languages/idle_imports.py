"""Drops the imports that an editor added and the program never uses, so that it runs without those packages."""

import ast
import re
import sys
from collections.abc import Collection, Iterator

from msgspec.structs import replace

from ..paths import language_of
from ..program import Program
from ..source.text import as_utf8
from .packages import allowed_packages
from .python_versions import parsed

_NOT_EVERYWHERE = {"tkinter", "turtle", "curses", "idlelib", "msilib", "winreg", "winsound"}
_IMPORT = re.compile(r"^(?:from|import) +(\w+)", re.MULTILINE)


def without_idle_imports(program: Program) -> Program:
    """Its lines keep their numbers."""
    if program.language != "python":
        return program
    allowed = allowed_packages(program.packages)
    sources = {
        path: as_utf8(path, data) for path, data in program.files.items() if language_of(path) == "python"
    }
    own = {part.removesuffix(".py") for path in sources for part in path.split("/")}
    present = {*(sys.stdlib_module_names - _NOT_EVERYWHERE), *own, *allowed}
    texts = {path: data.decode() for path, data in sources.items()}
    if all(present.issuperset(_IMPORT.findall(text)) for text in texts.values()):
        return program
    trees = {path: tree for path, text in texts.items() if (tree := parsed(text))}
    used = {"*", *(name for tree in trees.values() for name in _names_used(tree, own))}
    files = dict(program.files)
    for path, tree in trees.items():
        lines = sources[path].splitlines(keepends=True)
        for node in tree.body:
            if not isinstance(node, ast.Import | ast.ImportFrom) or getattr(node, "level", 0):
                continue
            modules = (
                [node.module or ""] if isinstance(node, ast.ImportFrom) else [a.name for a in node.names]
            )
            bound = (_top(alias.asname or alias.name) for alias in node.names)
            span = slice(node.lineno - 1, node.end_lineno)
            if (
                present.isdisjoint(map(_top, modules))
                and used.isdisjoint(bound)
                and b";" not in b"".join(lines[span])
            ):
                lines[span] = [b"\n"] * len(lines[span])
                files[path] = b"".join(lines)
    return replace(program, files=files)


def _top(name: str) -> str:
    return name.partition(".")[0]


def _names_used(tree: ast.Module, own: Collection[str]) -> Iterator[str]:
    """Also as a member of one of the program's modules, which may hand an import on."""
    for node in ast.walk(tree):
        match node:
            case ast.Name(id=name) | ast.Attribute(value=ast.Name() | ast.Attribute(), attr=name):
                yield name
            case ast.ImportFrom(module=module, level=level) if level or _top(module or "") in own:
                yield from (alias.name for alias in node.names)
