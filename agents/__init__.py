"""Players for the games."""

from .agent import Agent
from .catalogue import agent_names, describe_agent, load_agent
from .solving import Solution, solve
from .tactics import UNIT, Tactics

__all__ = ["UNIT", "Agent", "Solution", "Tactics", "agent_names", "describe_agent", "load_agent", "solve"]
