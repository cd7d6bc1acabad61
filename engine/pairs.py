"""Reads an option that is a list of pairs: a board's snakes, or Life's live cells."""

import re
from reprlib import repr as brief

from .errors import BoardmarkError


def read_pairs(name: str, value: object, form: str) -> tuple[tuple[int, int], ...]:
    """Pairs of whole numbers, from a list of lists or from text such as "16:6,47:26"."""
    if isinstance(value, str) and re.fullmatch(r"[][() ]*(\d{1,9}[,: ]+\d{1,9}\b[][(),; ]*)*", value):
        numbers = [int(number) for number in re.findall(r"\d+", value)]
        value = list(zip(numbers[::2], numbers[1::2], strict=True))
    if not isinstance(value, list | tuple | set | frozenset):
        raise BoardmarkError(f"{name} must be a list of {form} pairs, not {brief(value)}.")
    for pair in value:
        if not isinstance(pair, list | tuple) or [type(number) for number in pair] != [int, int]:
            raise BoardmarkError(f"{name} must be written {form} in whole numbers, not {brief(pair)}.")
    return tuple((a, b) for a, b in value)
