"""Drops the imports that an editor added and the program never uses, so that it runs without those packages."""

import ast
import re
import sys
from collections.abc import Collection, Iterator, Mapping

from .python_versions import parsed

_NOT_EVERYWHERE = {"tkinter", "turtle", "curses", "idlelib", "msilib", "winreg", "winsound"}
_IMPORT = re.compile(r"^(?:from|import) +(\w+)", re.MULTILINE)


def without_idle_imports(sources: Mapping[str, bytes], allowed: Collection[str]) -> Mapping[str, bytes]:
    """`sources` are in UTF-8. Their lines keep their numbers."""
    own = {part.removesuffix(".py") for path in sources for part in path.split("/")}
    present = {*(sys.stdlib_module_names - _NOT_EVERYWHERE), *own, *allowed}
    texts = {path: data.decode() for path, data in sources.items()}
    if all(present.issuperset(_IMPORT.findall(text)) for text in texts.values()):
        return sources
    trees = {path: tree for path, text in texts.items() if (tree := parsed(text))}
    used = {"*", *(name for tree in trees.values() for name in _names_used(tree, own))}
    changed = dict(sources)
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
        changed[path] = b"".join(lines)
    return changed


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
