"""Runs beside a Python bot in the sandbox, and turns the moves so far into a state for it."""

import json
import os
import random
import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from reprlib import repr as brief
from typing import Any


class _Engine:
    """Imports the engine from one file of sources.

    Its modules then have no file that a bot could edit, and they stay loaded when the bot's are dropped.
    """

    def __init__(self) -> None:
        with open(os.path.join(os.path.dirname(__file__), "boardmark_engine.json"), encoding="utf-8") as file:
            self._sources: dict[str, str] = json.load(file)

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name not in self._sources:
            return None
        is_package = any(other.startswith(f"{name}.") for other in self._sources)
        return ModuleSpec(name, self, is_package=is_package)  # pyright: ignore[reportArgumentType]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        exec(compile(self._sources[module.__name__], f"<{module.__name__}>", "exec"), vars(module))


class Driver:
    def __init__(self, module: str, kind: str, options: str, seed: int) -> None:
        if "boardmark.engine" not in sys.modules:
            sys.meta_path.insert(0, _Engine())
        new = getattr(import_module(module), kind).new
        self._start = import_module("boardmark.engine.options").call_with_options(
            kind, new, json.loads(options)
        )
        self._moves: list[str] = []
        self._state = self._start
        self._rng = random.Random(seed)

    def seat(self, choose: Any) -> None:
        self._choose = choose

    def answer(self, history: str) -> str | list[str]:
        """The bot's move in our notation; or else what it returned, and why that breaks the rules."""
        moves = history.split()
        if moves[: len(self._moves)] != self._moves:
            self._moves, self._state = [], self._start
        state = self._state
        for word in moves[len(self._moves) :]:
            state = state.play(state.parse_move(word))
        self._moves, self._state = moves, state
        move, legal = self._choose(state, self._rng), state.legal_moves()
        if (move := import_module("boardmark.engine.state").plain_move(move)) in legal:
            return state.format_move(legal[legal.index(move)])
        like_a_move = isinstance(move, tuple if isinstance(legal[0], tuple) else type(legal[0]))
        return [brief(move), state._in_python(move, state.why_not(move)) if like_a_move else ""]
