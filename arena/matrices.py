"""The one piece of linear algebra that ratings need."""

from collections.abc import Callable, Sequence
from math import sqrt
from operator import mul


def solver(matrix: Sequence[Sequence[float]]) -> Callable[[Sequence[float]], list[float]]:
    """For a symmetric, positive definite matrix, the function from b to the x with matrix · x = b."""
    lower: list[list[float]] = []  # Cholesky's factor
    for number, row in enumerate(matrix):
        part = _substitute(lower, row)
        lower.append([*part, sqrt(row[number] - sum(map(mul, part, part)))])
    # Its transpose, turned half round so that it is lower triangular too.
    backwards = range(len(lower) - 1, -1, -1)
    upper = [[lower[row][column] for row in backwards if row >= column] for column in backwards]
    return lambda values: _substitute(upper, _substitute(lower, values)[::-1])[::-1]


def _substitute(lower: Sequence[Sequence[float]], values: Sequence[float]) -> list[float]:
    known: list[float] = []
    for row, value in zip(lower, values, strict=False):
        known.append((value - sum(map(mul, row, known))) / row[-1])
    return known
