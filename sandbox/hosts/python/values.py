"""Turns the program's values into JSON and back. What isn't plain data stays here, behind a number."""

import sys

MOST_PARTS = 200_000
DEEPEST = 40
_SEQUENCES = {"generator", "range", "deque", "map", "filter", "zip", "dict_keys", "dict_values", "dict_items"}


class Missing(Exception):
    """The caller named something that the program doesn't have."""


class Values:
    def __init__(self, first_number: int) -> None:
        self.earlier: list[object] = []
        self._next = first_number
        self._objects: dict[int, object] = {}
        self._numbers: dict[int, int] = {}
        self._room = 0

    def clear(self) -> None:
        self._objects.clear()
        self._numbers.clear()

    def read(self, data: object) -> object:
        if isinstance(data, list):
            return [self.read(part) for part in data]
        if not isinstance(data, dict):
            return data
        if "ref" in data:
            if data["ref"] not in self._objects:
                raise Missing("the object is gone: the program was started again")
            return self._objects[data["ref"]]
        ((kind, parts),) = data.items()
        if kind == "earlier":
            return self.earlier[parts]
        return {"tuple": tuple, "set": set, "dict": dict, "float": float}[kind](self.read(parts))

    def write(self, value: object) -> object:
        self._room = MOST_PARTS
        return self._write(value, 0)

    def _write(self, value: object, depth: int) -> object:
        self._room -= 1
        enum = sys.modules.get("enum")
        if isinstance(value, getattr(enum, "Enum", ())):
            return vars(value)["_name_"]
        if value is None or isinstance(value, str | bool):
            return value
        if isinstance(value, int) and value.bit_length() < 1000:
            return value
        if isinstance(value, float):
            return value if value - value == 0 else {"float": str(value)}
        if depth < DEEPEST and self._room > 0:
            kind = type(value)
            if kind.__module__ == "numpy" and hasattr(value, "tolist"):
                return self._write(value.tolist(), depth + 1)  # pyright: ignore[reportAttributeAccessIssue]
            if isinstance(value, dict):
                return {"dict": self._parts(([k, v] for k, v in value.items()), depth)}
            if isinstance(value, tuple):
                return {"tuple": self._parts(value, depth)}
            if isinstance(value, set | frozenset):
                return {"set": self._parts(value, depth)}
            if kind is list or (
                kind.__name__ in _SEQUENCES and kind.__module__ in ("builtins", "collections")
            ):
                return self._parts(value, depth)
        if id(value) not in self._numbers:
            self._next += 1
            self._numbers[id(value)] = self._next
            self._objects[self._next] = value
        return {"ref": self._numbers[id(value)], "type": type(value).__name__}

    def _parts(self, parts: object, depth: int) -> list[object]:
        return [self._write(part, depth + 1) for part in parts]  # pyright: ignore[reportGeneralTypeIssues]
