"""Puts a function of ours in the place of one of the library's."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_Method = type((lambda: None).__get__(0))  # types.MethodType, without the import
_replaced = []  # Python's caches may point to them


class StandIn(staticmethod):
    """Like a built-in function, it doesn't become a method when a class holds it, and is pickled by name."""

    def __reduce__(self) -> str:
        return self.__name__


def replace(module: Any, name: str, function: Callable) -> None:
    stand_in = StandIn(function)
    vars(stand_in).update(__name__=name, __qualname__=name, __module__=module.__name__)
    setattr(module, name, stand_in)


def wrap(module: Any, name: str, function: Callable) -> None:
    """`function` is given the real function before the arguments. Does nothing where there is no real one."""
    if real := getattr(module, name, None):
        replace(module, name, _Method(function, real))
        for able in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks):  # shutil asks these
            if real in able:
                able.add(getattr(module, name))


def replace_methods(kind: type, **methods: object) -> None:
    """Within a built-in class, which `setattr` refuses."""
    import gc

    [names] = gc.get_referents(vars(kind))
    _replaced.append(names.copy())
    names.update(methods)
    getattr(sys, "_clear_internal_caches", getattr(sys, "_clear_type_cache", int))()
