"""Seats a bot that is a file or a command, where several tabs may ask it for moves at once."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import Self

from ..agents.agent import Chooser
from ..arena import open_agent
from ..engine import State
from ..engine.state import Move


class Guest:
    """All goes through one thread, which takes the questions in turn and lives as long as the bot."""

    def __init__(self, spec: str, start: State, moves: Sequence[Move]) -> None:
        self._thread, self._open = ThreadPoolExecutor(1), ExitStack()
        self._agent = self._thread.submit(self._open.enter_context, open_agent(spec, start, moves)).result()

    def choose(self, state: State, rng: Chooser) -> Move:
        return self._thread.submit(self._agent.choose, state, rng).result()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        self._thread.submit(self._open.close).result()
        self._thread.shutdown()
