"""Reads the plain variables of a running program, which show whether it is at work when its picture doesn't."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .loader import Loader

MOST_VALUES = 500
DEPTH = 3  # as in `game.falling[0].y`
LONGEST = 64  # of the lists and dictionaries that are looked into
_PLAIN = {int, float, bool, str, type(None)}
_is_own: dict[str, bool] = {}  # by the name of a module


def variables(loader: Loader) -> dict:
    """Those of its functions that are running, of their modules, and within the objects that those hold."""
    spaces, frame = {}, sys._getframe()
    while frame:
        if frame.f_code.co_filename.startswith(loader.root):
            spaces[frame.f_code.co_filename] = frame.f_globals
            if frame.f_code.co_name != "<module>":
                spaces[frame.f_code.co_name] = frame.f_locals
        frame = frame.f_back
    values = {}
    pending: list[tuple] = [((name,), list(space.items())) for name, space in spaces.items()]
    for place, entries in pending:
        for name, value in entries:
            kind = type(value)
            if kind in _PLAIN:
                values[place, name] = value
            elif len(place) > DEPTH or len(values) > MOST_VALUES:
                continue
            elif kind is list or kind is dict:
                if len(value) <= LONGEST:
                    pending.append(
                        ((*place, name), list(value.items() if kind is dict else enumerate(value)))
                    )
            elif kind.__name__ in ("Rect", "FRect", "Vector2"):
                values[place, name] = str(value)
            else:
                if (module := kind.__module__) not in _is_own:
                    _is_own[module] = loader.owns(sys.modules.get(module))
                if _is_own[module]:
                    pending.append(((*place, name), list(getattr(value, "__dict__", {}).items())))
    return values
