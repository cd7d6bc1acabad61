"""Grades students' programs against the engine. Only the names in `__all__` are public."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .loading import load_assignment
    from .submission import grade_submission

__all__ = ["grade_submission", "load_assignment"]

# Loaded when asked for: the pytest plugin is in this package, and every pytest run imports it.
_HOMES = {"grade_submission": ".submission", "load_assignment": ".loading"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name], __name__), name)
