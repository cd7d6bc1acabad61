"""What is special to each game's scripts. A game with no module here gets seeded games."""

from importlib import import_module
from importlib.util import find_spec

from ..referee.script import Position
from .plan import Board, Plan

__all__ = ["Board", "Plan", "plan_for"]


def plan_for(start: Position, seed: int) -> Plan:
    module = f"{__package__}.{start.name}"
    if start.name.isidentifier() and start.name != "plan" and find_spec(module):
        return import_module(module).PLAN(start, seed)
    return Plan(start, seed)
