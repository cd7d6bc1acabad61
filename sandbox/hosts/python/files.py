"""Lets the program find and read its files as on Windows, and lists every folder in one order."""

from __future__ import annotations

import builtins
import io
import os
from _weakref import ref
from os import listdir, lstat

from .stand_in import wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from .server import Server

_TAKE_A_PATH = ("stat", "lstat", "access", "open", "chdir", "mkdir", "makedirs", "rmdir", "remove", "unlink")
_KEYBOARD, _SCREEN = (0, "/dev/stdin"), (1, 2, "/dev/stdout", "/dev/stderr")
_TERMINAL = ("/dev/tty", "CON")


class Files:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._root = server.loader.root
        self._encodings: dict[str, str] = server.settings["encodings"]
        self._starts = [
            os.path.normpath(os.path.join(self._root, each)) for each in server.settings["starts"]
        ]
        self._opened: set[ref] = set()
        for name in _TAKE_A_PATH:
            wrap(os, name, self._with_path)
        for name in ("rename", "replace"):
            wrap(os, name, lambda real, *args, **options: real(*map(self.found, args), **options))
        wrap(os, "listdir", lambda *args, **options: sorted(self._with_path(*args, **options)))
        wrap(os, "scandir", lambda *args, **options: _Entries(self._with_path(*args, **options)))
        wrap(os, "read", lambda real, fd, size, /: real(fd, size) if fd else server.keyboard.read(size))
        wrap(io, "text_encoding", lambda real, encoding, stacklevel=2, /: encoding or "locale")
        wrap(io, "open", self._open)
        builtins.open = io.open
        server.loader.after_import("glob", lambda module: wrap(module, "iglob", self._with_path))

    def close_all(self) -> None:
        """As the end of its process would. What the last run left unwritten must not reach the next one's files."""
        while self._opened:
            try:
                if file := self._opened.pop()():
                    file.close()
            except (OSError, ValueError):
                continue

    def _with_path(self, real: Callable, /, *args: Any, **options: Any) -> Any:
        if args and options.get("dir_fd") is None:
            return real(self.found(args[0]), *args[1:], **options)
        return real(*args, **options)

    def _open(
        self,
        real: Callable,
        /,
        file: Any,
        mode: str = "r",
        buffering: int = -1,
        encoding: str | None = None,
        *more: Any,
        **options: Any,
    ) -> object:
        if not self._server.is_child and isinstance(mode, str):
            if file in _KEYBOARD or (file in _TERMINAL and "r" in mode):
                return self._server.keyboard.opened(binary="b" in mode)
            if file in _SCREEN or file in _TERMINAL:
                return self._server.screen.buffer if "b" in mode else self._server.screen
        file = self.found(file)
        if encoding in (None, "locale") and "b" not in mode:
            name = os.path.basename(file).lower() if isinstance(file, str | os.PathLike) else ""
            encoding = self._encodings.get(name, "utf-8")
        opened = real(file, mode, buffering, encoding, *more, **options)
        if isinstance(file, str | os.PathLike) and os.path.abspath(os.fsdecode(file)).startswith(self._root):
            self._opened.add(ref(opened, self._opened.discard))
        return opened

    def found(self, path: Any) -> Any:
        """The path, with its folder, backslashes and letter case put right if it is one of the program's."""
        text = os.fspath(path) if isinstance(path, os.PathLike) else path
        if not isinstance(text, str) or _exists(text):
            return path
        found = self._root if text.startswith(self._root[:-1]) else ""
        if (text.startswith(("/", "\\")) or text[1:2] == ":") and not found:
            return path
        *folders, last = text[len(found) :].replace("\\", "/").split("/")
        found = found or self._start_for(next((name for name in folders if name != "."), last))
        for folder in folders:
            found += _as_spelt_in(found, folder) + "/"
        found += _as_spelt_in(found, last)
        return path if found == text.replace(os.sep, "/") else found

    def _start_for(self, name: str) -> str:
        """The first folder that it may have been started in which holds this name. Empty for the present one."""
        starts = ("", *(f"{start}/" for start in self._starts[1:] if name and os.getcwd() == self._starts[0]))
        return next((start for start in starts if _exists(start + _as_spelt_in(start, name))), "")


class _Entries:
    """What `os.scandir` gives, in the order of names."""

    def __init__(self, entries: Iterator[os.DirEntry]) -> None:
        self._entries = iter(sorted(entries, key=lambda entry: entry.name))

    def __iter__(self) -> _Entries:
        return self

    __enter__ = __iter__

    def __next__(self) -> os.DirEntry:
        return next(self._entries)

    def __exit__(self, *_: object) -> None:
        pass

    close = __exit__


def _exists(path: str) -> bool:
    try:
        lstat(path)
    except (OSError, ValueError):
        return False
    return True


def _as_spelt_in(folder: str, name: str) -> str:
    try:
        names = listdir(folder or ".")
    except (OSError, ValueError):
        return name
    return name if name in names else min((n for n in names if n.lower() == name.lower()), default=name)
