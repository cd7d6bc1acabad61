"""Nim as rows of pebbles."""

from ...engine.nim import Nim


def draw(state: Nim) -> str:
    return "\n".join(f"Row {n}: {'o ' * left}({left})" for n, left in enumerate(state.rows, 1))
