"""Gives the program Windows' `msvcrt` on every system, so that its verdict is the same on each.

A key that the program only waits for is a line of input. One that it looks at can't be typed as a line.
"""

from __future__ import annotations

import _ast
import sys

from .stand_in import replace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType

    from .server import Server

_REAL = "msvcrt"
_OURS = "_boardmark_msvcrt"  # the library takes a module of the real name for a sign of Windows
ABSENT = "_boardmark_no_msvcrt"
_MESSAGE = "It reads single keys with msvcrt, and we can type only whole lines."


def replace_keys(server: Server) -> None:
    def give_up(*_: object) -> None:
        server.end({"cause": "unsupported", "message": _MESSAGE, **server.place_of(sys._getframe())})
        raise server.stop()

    def wait() -> None:
        if not _drops_the_result(sys._getframe(1)):
            give_up()
        server.keyboard.input()

    def lacking(name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        return give_up

    ours = sys.modules[_OURS] = type(sys)(_REAL)
    vars(ours).update(__getattr__=lacking)
    # A package such as click would otherwise wait at the real console.
    for module in (ours, *([__import__(_REAL)] if sys.platform == "win32" else [])):
        for name in ("getch", "getche", "getwch", "getwche"):
            replace(module, name, wait)
        replace(module, "kbhit", give_up)


def redirect_imports(node: _ast.AST, optional: bool = False) -> None:
    """Turn the program's imports of msvcrt to ours. Where it can do without the module, it has to."""
    name = ABSENT if optional else _OURS
    if isinstance(node, _ast.ImportFrom) and node.module == _REAL and not node.level:
        node.module = name
    for alias in node.names if isinstance(node, _ast.Import) else ():
        if alias.name == _REAL:
            alias.name, alias.asname = name, alias.asname or _REAL
    for field in ("body", "orelse", "handlers", "finalbody", "cases"):
        guarded = (
            field == "body" and isinstance(node, _ast.Try) and any(map(_takes_import_errors, node.handlers))
        )
        for child in block if isinstance(block := getattr(node, field, None), list) else ():
            redirect_imports(child, optional or guarded)


def _takes_import_errors(handler: _ast.ExceptHandler) -> bool:
    kinds = handler.type.elts if isinstance(handler.type, _ast.Tuple) else [handler.type]
    wanted = ("ImportError", "ModuleNotFoundError", "Exception", "BaseException")
    return any(kind is None or getattr(kind, "id", "") in wanted for kind in kinds)


def _drops_the_result(caller: FrameType) -> bool:
    """Whether the call is a statement of its own, so that the next instruction throws its value away."""
    from opcode import opmap

    later = caller.f_code.co_code[caller.f_lasti + 2 :: 2]
    return next(code for code in later if code != opmap["CACHE"]) == opmap["POP_TOP"]
