"""Writes an assignment out again: its settings as TOML, and what must be installed for it."""

import json
import re
import sys
from datetime import datetime
from importlib.metadata import packages_distributions
from typing import Any

from msgspec import NODEFAULT, Struct
from msgspec.structs import fields, replace

from ...sandbox.paths import is_clutter
from ..assignment import FORMAT, Assignment
from ..loading import FILE


def folder_of(assignment: Assignment) -> dict[str, bytes]:
    """Its files, with an assignment.toml made afresh: the comments in the original aren't for others."""
    files = {path: data for path, data in assignment.files.items() if not is_clutter(path)}
    table = {"format": FORMAT} | _stated(replace(assignment, files={}, explore=False))
    lines = [_pair(key, value) for key, value in table.items() if key not in ("criteria", "scripts")]
    for key in ("criteria", "scripts"):
        for item in table.get(key, ()):
            lines += ["", f"[[{key}]]", *(_pair(*pair) for pair in _stated(item).items())]
    return files | {FILE: "\n".join([*lines, ""]).encode()}


def requirements_of(assignment: Assignment) -> bytes:
    """The allowed packages as pip knows them: PIL is pillow."""
    wanted = [name for name in assignment.program.packages if name not in sys.stdlib_module_names]
    known = packages_distributions() if wanted else {}
    return "".join(f"{known.get(name, [name])[0]}\n" for name in wanted).encode()


def toml_value(value: Any) -> str:
    if isinstance(value, Struct | dict):
        pairs = (value if isinstance(value, dict) else _stated(value)).items()
        return "{" + ", ".join(_pair(*pair) for pair in pairs) + "}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(toml_value, value))}]"
    if isinstance(value, datetime):
        return value.isoformat()
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _pair(key: str, value: Any) -> str:
    return f"{key if re.fullmatch(r'[A-Za-z0-9_-]+', key) else toml_value(key)} = {toml_value(value)}"


def _stated(table: Struct) -> dict[str, Any]:
    """The keys whose values aren't the defaults."""
    stated = {}
    for field in fields(table):
        default = field.default if field.default_factory is NODEFAULT else field.default_factory()
        if (value := getattr(table, field.name)) != default:
            stated[field.name] = value
    return stated
