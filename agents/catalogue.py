"""The agents by name."""

from typing import Any

from ..engine import BoardmarkError, State
from ..engine.errors import naming
from ..engine.options import call_with_options, split_option
from ..engine.registry import Registry
from .agent import Agent

_AGENTS = Registry(
    "agent",
    "boardmark.agents",
    __package__,
    {
        "random": "agent:RandomAgent",
        "easy": "levels:Easy",
        "medium": "levels:Medium",
        "hard": "levels:Hard",
        "minimax": "minimax:Minimax",
        "nim-sum": "nim:NimSum",
        "alphabeta": "alphabeta:AlphaBeta",
        "mcts": "mcts:Mcts",
    },
)


def agent_names() -> tuple[str, ...]:
    return _AGENTS.names()


def describe_agent(name: str) -> str:
    """The first line of the agent's docstring."""
    return (_AGENTS.load(name).__doc__ or "").strip().partition("\n")[0]


def load_agent(spec: str, state: State | None = None) -> Agent:
    """The agent that "NAME" or "NAME:OPTION=VALUE,..." names. Given a state, refuse one that can't play it."""
    name, _, settings = (part.strip() for part in spec.partition(":"))
    make = _AGENTS.load(name)
    agent: Any = call_with_options(name, make, _read_settings(name, settings)) if callable(make) else None
    if agent is None or not callable(getattr(agent, "choose", None)):
        raise BoardmarkError(f'The entry point "{name}" must be a class with a method choose(state, rng).')
    if state is not None and (check := getattr(agent, "check", None)):
        check(state)
    return agent


def _read_settings(name: str, settings: str) -> dict[str, str]:
    options = {}
    with naming(name):
        for key, value in map(split_option, filter(str.strip, settings.split(","))):
            if key in options:
                raise BoardmarkError(f'the option "{key}" is given twice. Keep one.')
            options[key] = value
    return options
