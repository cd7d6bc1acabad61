"""Finds the installed files of the Python packages that an assignment allows, and of all that they need."""

import re
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from ...engine.errors import BoardmarkError
from ..system.advice import pip_install


@cache
def allowed_packages(names: tuple[str, ...]) -> dict[str, Path]:
    """Each top-level name to import, and each folder of libraries that comes with them, with its place."""
    found: dict[str, Path] = {}
    for name in names:
        if name.partition(".")[0].lower() == "boardmark":
            raise BoardmarkError("An assignment can't allow the package boardmark: it holds the answers.")
        if name in sys.stdlib_module_names:
            continue
        places = _of_distribution(name, set()) or _of_module(name)
        if not places:
            raise BoardmarkError(
                f'The assignment allows the package "{name}", which is not installed here. '
                f"Install it beside boardmark: {pip_install(name)}"
            )
        found |= places
    return found


@cache
def window_packages() -> dict[str, Path]:
    """The same for what is installed of the extra "gui", which any program with a window may use."""
    pygame = _of_distribution("pygame-ce", set()) or _of_distribution("pygame", set())
    return pygame | _of_distribution("pillow", set())


def _of_module(name: str) -> dict[str, Path]:
    spec = find_spec(name) if name.isidentifier() else None
    if not spec or not spec.origin:
        return {}
    from importlib.metadata import packages_distributions

    origin = Path(spec.origin).resolve()
    found = {name: origin.parent if spec.submodule_search_locations else origin}
    for distribution in packages_distributions().get(name, ()):
        found |= _of_distribution(distribution, set())
    return found


def _of_distribution(name: str, seen: set[str]) -> dict[str, Path]:
    from importlib.metadata import PackageNotFoundError, distribution

    if not name or name.lower() in seen | {"boardmark"}:
        return {}
    seen.add(name.lower())
    try:
        installed = distribution(name)
    except PackageNotFoundError:
        return {}
    tops = {
        line.partition(",")[0].partition("/")[0] for line in (installed.read_text("RECORD") or "").split("\n")
    }
    found = {}
    for top in sorted(tops - {"", "..", "__pycache__"}):
        path = Path(str(installed.locate_file(top))).resolve()
        if path.exists() and not top.endswith((".dist-info", ".pth")):
            found[top if path.is_dir() else top.partition(".")[0]] = path
    for requirement in installed.requires or () if found else ():
        if "extra" not in requirement.partition(";")[2]:
            found |= _of_distribution(re.split(r"[^\w.-]", requirement)[0], seen)
    return found
