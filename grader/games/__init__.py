"""What is special to each game's scripts. A game with no module here gets seeded games."""

from ...engine.games import game_module
from ..referee.script import Position
from .plan import Board, Plan

__all__ = ["Board", "Plan", "plan_for"]


def plan_for(start: Position, seed: int) -> Plan:
    return getattr(game_module(__package__, start.name), "PLAN", Plan)(start, seed)
