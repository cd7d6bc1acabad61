"""Shortens a finding's script for as long as it still goes wrong, within a budget of runs."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

MOST_RUNS = 400

Finding = TypeVar("Finding")
Script = TypeVar("Script")


def shrunk(
    finding: Finding,
    shorter: Callable[[Finding], Iterable[Script]],
    retry: Callable[[Finding, Iterator[Script]], Finding | None],
    most_runs: int = MOST_RUNS,
) -> Finding:
    """`retry` gives a shorter finding from one of the scripts, or None. Each script that it takes costs a run."""
    budget = iter(range(most_runs))
    while better := retry(finding, (script for script, _ in zip(shorter(finding), budget, strict=False))):
        finding = better
    return finding
