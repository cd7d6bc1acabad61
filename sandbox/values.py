"""The values that go into and come out of a program's calls, and their form as JSON."""

from typing import Any

from msgspec import Struct


class Ref(Struct, frozen=True):
    """An object that lives in the program. Two are equal when they are the very same object."""

    id: int
    type: str = ""  # its class's simple name


class Earlier(Struct, frozen=True):
    """What an earlier call of the same batch returned, counting from 0."""

    index: int


def to_json(value: object) -> object:
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, list):
        return [to_json(part) for part in value]
    if isinstance(value, tuple):
        return {"tuple": [to_json(part) for part in value]}
    if isinstance(value, Ref):
        return {"ref": value.id}
    if isinstance(value, Earlier):
        return {"earlier": value.index}
    if isinstance(value, float):
        return value if value - value == 0 else {"float": str(value)}
    if isinstance(value, set | frozenset):
        return {"set": [to_json(part) for part in sorted(value, key=repr)]}
    if isinstance(value, dict):
        return {"dict": [[to_json(key), to_json(part)] for key, part in value.items()]}
    raise TypeError(f"a {type(value).__name__} can't be passed to a program")


def from_json(data: object) -> Any:
    """Raises ValueError or TypeError for what no host of ours would write."""
    if isinstance(data, list):
        return [from_json(part) for part in data]
    if not isinstance(data, dict):
        return data
    match data:
        case {"tuple": list(parts)}:
            return tuple(from_json(parts))
        case {"ref": int(number), "type": str(name)}:
            return Ref(number, name)
        case {"set": list(parts)}:
            return {_hashable(part) for part in from_json(parts)}
        case {"dict": list(pairs)}:
            return {_hashable(key): part for key, part in from_json(pairs)}
        case {"float": str(text)}:
            return float(text)
    raise ValueError("not a value")


def _hashable(value: object) -> object:
    if isinstance(value, list | tuple):
        return tuple(map(_hashable, value))
    if isinstance(value, dict):
        return _hashable(list(value.items()))
    return frozenset(value) if isinstance(value, set) else value
