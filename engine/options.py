"""Checks the options of a game or an agent, which arrive from Python, TOML or the command line."""

import re
from collections.abc import Callable, Mapping
from inspect import Parameter, signature
from math import isfinite
from operator import index
from reprlib import repr as brief
from typing import Any, TypeVar

from .errors import BoardmarkError, suggest

T = TypeVar("T")

_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def require_between(what: str, value: object, low: int, high: int) -> None:
    if type(value) is not int or not low <= value <= high:
        raise BoardmarkError(f"{what} must be a whole number from {low:,} to {high:,}, not {brief(value)}")


def whole_number(value: Any) -> Any:
    """An `int` for an integer of another type, such as NumPy's. Anything else is left as it is."""
    try:
        return value if isinstance(value, bool) else index(value)
    except TypeError:
        return value


def split_option(text: str) -> tuple[str, str]:
    """The two parts of "NAME=VALUE"."""
    name, equals, value = text.partition("=")
    if not equals:
        raise BoardmarkError(f'Write an option as NAME=VALUE, not "{text.strip()}".')
    return name.strip().replace("-", "_"), value.strip()


def call_with_options(owner: str, make: Callable[..., T], options: Mapping[str, Any]) -> T:
    """Call `make`, with each option read as the type of its parameter's default."""
    parameters = signature(make).parameters
    takes_any = any(each.kind is Parameter.VAR_KEYWORD for each in parameters.values())
    values = {}
    for given, value in options.items():
        name = given.replace("-", "_")
        if name not in parameters and not takes_any:
            way_out = suggest(name, parameters) if parameters else "It takes none."
            raise BoardmarkError(f'{owner} has no option "{given}". {way_out}')
        default = parameters[name].default if name in parameters else None
        wanted, read = _reader_for(default)
        try:
            values[name] = read(value)
        except (KeyError, TypeError, ValueError):
            raise BoardmarkError(f'{owner}: "{given}" must be {wanted}, not {brief(value)}') from None
    for name, each in parameters.items():
        if each.default is each.empty and each.kind is not Parameter.VAR_KEYWORD and name not in values:
            raise BoardmarkError(f'{owner} needs the option "{name}"')
    return make(**values)


def _reader_for(default: object) -> tuple[str, Callable[[Any], Any]]:
    match default:
        case bool():
            return "true or false", lambda value: _TRUTHS[str(value).strip().lower()]
        case int():
            return "a whole number", _whole_number
        case float():
            return "a number", _number
        case (int(), *_):
            return "a list of whole numbers", _whole_numbers
    return "anything", lambda value: value


def _whole_number(value: object) -> int:
    if isinstance(value, bool) or not isinstance(value := whole_number(value), int | str):
        raise TypeError
    return int(value)


def _number(value: Any) -> float:
    if isinstance(value, bool) or not isfinite(number := float(value)):
        raise ValueError
    return number


def _whole_numbers(value: Any) -> tuple[int, ...]:
    if isinstance(value, str):
        value = re.findall(r"[^\s,]+", value.strip().strip("[]()"))
    listed = isinstance(value, list | tuple) or getattr(value, "ndim", 0) == 1
    return tuple(map(_whole_number, value if listed else [value]))
