"""The variants of an assignment's game in which a program is examined, and the options that it may choose."""

from collections.abc import Iterator
from inspect import signature
from typing import Any

from msgspec.structs import replace

from ...engine.errors import BoardmarkError
from ...engine.wording import listed
from ..assignment import ANY, Assignment

MAX_VARIANTS = 10
_CAN_BE_SEEN = ("rows", "columns", "line", "size", "misere", "max_take")


def each_variant(assignment: Assignment) -> Iterator[tuple[str, Assignment]]:
    """Each with its name. The instructor's scripts and a stated opening are for the first alone."""
    if not assignment.variants:
        yield "", assignment
        return
    varied = list(dict.fromkeys(option for variant in assignment.variants for option in variant))
    yield _name(assignment, varied), assignment
    for variant in assignment.variants:
        other = replace(
            assignment,
            options=assignment.options | variant,
            scripts=(),
            dialect=replace(assignment.dialect, opening=None, computer=None),
        )
        yield _name(other, varied), other


def _name(assignment: Assignment, varied: list[str]) -> str:
    defaults = {name: each.default for name, each in signature(assignment.rules.new).parameters.items()}
    values = {option: (defaults | assignment.options).get(option) for option in varied}
    sides = [option for option in ("rows", "columns", "size") if isinstance(values.get(option), int)]
    rest = ", ".join(f"{option} = {_shown(value)}" for option, value in values.items() if option not in sides)
    if not sides:
        return f"With {rest}"
    grid = assignment.start().grid
    return f"On the {grid.rows} × {grid.columns} board" + (f", with {rest}" if rest else "")


def _shown(value: Any) -> str:
    return str(list(value) if isinstance(value, tuple) else value).lower()


def check_variants(assignment: Assignment) -> None:
    """BoardmarkError for options that no program can be judged by."""
    for option in filter(assignment.leaves, assignment.options):
        known = [name for name in signature(assignment.rules.new).parameters if name in _CAN_BE_SEEN]
        if option not in known:
            way_out = f"It can be for {listed(known)}." if known else "Give it a value."
            raise BoardmarkError(f'[options] {option} can\'t be "{ANY}". {way_out}')
        if assignment.door in ("api", "bot"):
            raise BoardmarkError(
                f"the {assignment.door} door can't tell a program's own \"{option}\". Give it a value."
            )
    if assignment.variants and assignment.door in ("clicks", "window"):
        raise BoardmarkError(
            "[[variants]] are for a console program that asks for its size, or an adapter. Remove them."
        )
    if len(assignment.variants) > MAX_VARIANTS:
        raise BoardmarkError(f"there are more than {MAX_VARIANTS} [[variants]], which is the limit.")
    for number, variant in enumerate(assignment.variants, 1):
        if not variant or ANY in variant.values():
            raise BoardmarkError(f'variant {number} must give some options, and none as "{ANY}".')
        try:
            assignment.start(**variant)
        except BoardmarkError as error:
            raise BoardmarkError(f"variant {number}: {error}") from None
