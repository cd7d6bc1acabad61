"""Loads the program's own modules, afresh for each run, and decides what else it may import."""

from __future__ import annotations

import _ast
import _frozen_importlib_external as machinery  # importlib.machinery, without its start-up cost
import os
import sys
from time import process_time

from .keys import ABSENT, redirect_imports

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from importlib.machinery import ModuleSpec
    from types import CodeType, ModuleType
    from typing import Any

TK = {"tkinter", "_tkinter", "turtle"}
NEVER_LOADED = {"idlelib", "curses", "_curses"}
GUARD = "__boardmark_guard__"  # a built-in function that sees what was caught, and raises if the run is over


class Loader:
    def __init__(self, root: str, packages: dict[str, str]) -> None:
        self.root = root + os.sep
        self._adjustments: dict[str, list[Callable[[ModuleType], object]]] = {}
        self._packages = packages
        self._partial: dict[str, dict[str, object]] = {}
        self.refused = NEVER_LOADED | TK  # as if they weren't installed
        self._code: dict[str, CodeType] = {}
        self._kept = set(sys.modules)
        self._sought: set[str] = set()
        self.loaded_at = 0.0  # the CPU time when it last did work that later runs are spared
        code = self.code

        class OwnSource(machinery.SourceFileLoader):
            def get_code(self, fullname: str | None) -> CodeType:
                return code(self.path)

        def find_own(path: str) -> machinery.FileFinder:
            if not (path + os.sep).startswith(self.root):
                raise ImportError
            return machinery.FileFinder(path, (OwnSource, [".py"]))

        sys.path_hooks.insert(0, find_own)
        sys.meta_path.insert(0, self)  # pyright: ignore[reportArgumentType]

    def after_import(self, name: str, adjust: Callable[[ModuleType], object]) -> None:
        """Have a module of the library adjusted as soon as it is loaded."""
        self._adjustments.setdefault(name, []).append(adjust)

    def stand_in_for(self, name: str, **members: object) -> None:
        """Offer a few members of a module, unless its package is allowed."""
        if name.partition(".")[0] not in self._packages:
            self._partial[name] = members

    def code(self, path: str) -> CodeType:
        if path not in self._code:
            with open(path, encoding="utf-8") as file:
                source = file.read()
            if "\0" in source:
                line = source.count("\n", 0, source.index("\0")) + 1
                raise SyntaxError("source code cannot contain null bytes", (path, line, 0, ""))
            if "try" in source or "msvcrt" in source:
                source: Any = compile(source, path, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)
                redirect_imports(source)
                _guard_handlers(source)
            self._code[path] = compile(source, path, "exec", dont_inherit=True)
            self.loaded_at = process_time()
        return self._code[path]

    def owns(self, module: object) -> bool:
        names = getattr(module, "__dict__", {})
        places = [names["__file__"]] if names.get("__file__") else names.get("__path__", ())
        return any(os.path.abspath(place).startswith(self.root) for place in places)

    def forget(self) -> None:
        """Drop the program's modules, and keep the library's."""
        if len(sys.modules) != len(self._kept):
            new = sys.modules.keys() - self._kept
            for name in [name for name in new if self.owns(sys.modules[name])]:
                del sys.modules[name]
            self._kept = set(sys.modules)

    def find_spec(self, name: str, path: list[str] | None, target: object = None) -> ModuleSpec | None:
        if name not in self._sought:
            self._sought.add(name)
            self.loaded_at = process_time()
        if not any(
            name in names for names in (self.refused, self._packages, self._adjustments, self._partial)
        ):
            return None
        spec = machinery.PathFinder.find_spec(name, path)
        if spec and (spec.origin or "").startswith(self.root):
            return spec
        if name in self.refused:
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        if name == ABSENT:
            raise ModuleNotFoundError("No module named 'msvcrt'", name="msvcrt")
        if name in self._partial:
            return type(sys.__spec__)(name, _Partial(self._partial), is_package=True)  # pyright: ignore
        if name in self._packages:
            spec = spec or _package_spec(name, self._packages[name])
        if spec and spec.loader and name in self._adjustments:
            execute = spec.loader.exec_module

            def execute_and_adjust(module: ModuleType) -> None:
                execute(module)
                for adjust in self._adjustments[name]:
                    adjust(module)

            spec.loader.exec_module = execute_and_adjust
        return spec


class _Partial:
    """Loads a module that has only some members. To ask for another is to import a package that isn't here."""

    def __init__(self, members: dict[str, dict[str, object]]) -> None:
        self._members = members

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__

        def absent(member: str) -> object:
            if member.startswith("_") or f"{name}.{member}" in self._members:
                raise AttributeError(member)
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)

        vars(module).update(self._members[name], __getattr__=absent)


def _package_spec(name: str, path: str) -> ModuleSpec | None:
    file = os.path.join(path, "__init__.py") if os.path.isdir(path) else path
    if os.path.exists(file):
        return machinery.spec_from_file_location(name, file)
    spec = type(sys.__spec__)(name, None)  # pyright: ignore
    spec.submodule_search_locations = [path]
    return spec


def _guard_handlers(node: _ast.AST) -> None:
    """Begin each `except` and `finally` with the guard, so that none can keep a finished run alive."""
    for field in ("body", "orelse", "handlers", "finalbody", "cases"):
        block = getattr(node, field, None)
        if not block or not isinstance(block, list):
            continue
        for child in block:
            _guard_handlers(child)
        if field == "finalbody" or isinstance(node, _ast.ExceptHandler):
            line = block[0].lineno
            at: dict = {"lineno": line, "end_lineno": line, "col_offset": 0, "end_col_offset": 0}
            block.insert(0, _ast.Expr(_ast.Call(_ast.Name(GUARD, _ast.Load(), **at), [], [], **at), **at))
