"""Finds things by name: ours first, then those that installed packages add through entry points."""

from collections.abc import Mapping
from functools import cached_property
from importlib import import_module
from typing import Any

from .errors import BoardmarkError, suggest


class Registry:
    """`ours` maps a name to "module:attribute" within `package`. Each is imported when it is asked for."""

    def __init__(self, kind: str, group: str, package: str | None, ours: Mapping[str, str]) -> None:
        self._kind, self._group, self._package, self._ours = kind, group, package, ours
        self._loaded: dict[str, Any] = {}

    @cached_property
    def _installed(self) -> dict[str, Any]:
        from importlib.metadata import entry_points  # slow to import, and seldom needed

        return {point.name: point for point in entry_points(group=self._group)}

    def names(self) -> tuple[str, ...]:
        return (*self._ours, *sorted(self._installed.keys() - self._ours.keys()))

    def __contains__(self, name: str) -> bool:
        return name in self._ours or name in self._installed

    def load(self, name: str) -> Any:
        if name not in self._loaded:
            self._loaded[name] = self._import(name)
        return self._loaded[name]

    def _import(self, name: str) -> Any:
        if name in self._ours:
            module, attribute = self._ours[name].split(":")
            return getattr(import_module(f".{module}", self._package), attribute)
        if name not in self._installed:
            raise BoardmarkError(f'There is no {self._kind} "{name}". {suggest(name, self.names())}')
        point = self._installed[name]
        try:
            return point.load()
        except Exception as error:
            raise BoardmarkError(
                f'The {self._kind} "{name}" ({point.value}) failed to load: {type(error).__name__}: {error}. '
                "Repair or uninstall the package that adds it."
            ) from error
