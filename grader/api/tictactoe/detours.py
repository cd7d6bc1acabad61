"""Keeps each function's check clear of the positions where a function that it rests on is wrong."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache

from msgspec.structs import replace

from ....engine import TwoPlayerState
from ..examiner import Examiner
from ..script import Script
from .game_tree import Position, finished, in_play, positions

_ENDING = ("board.winner", "board.terminal")
_MOVING = ("board.player", "board.actions")
_SEARCHING = (*_MOVING, "result.move", "result.copy", *_ENDING, "board.utility")
RESTS_ON = {
    "board.terminal": ("board.winner",),
    "board.utility": _ENDING,
    "result.move": _MOVING,
    "result.copy": ("result.move",),
    "result.refuses": ("result.move",),
    "result.range": ("result.move",),
    "ai.legal": _SEARCHING,
    "ai.optimal": (*_SEARCHING, "ai.legal"),
    "ai.stops": _ENDING,
}
# Some solutions ask first whether the game is over. Others are written before `terminal` is.
_MAY_REST_ON: dict[str, tuple[str, ...]] = dict.fromkeys((*_MOVING, "result.move"), _ENDING)
_TRIED_IN = {"board.winner": positions, "board.terminal": positions, "board.utility": finished}

Scripts = Callable[[Sequence[Position]], Iterable[Script]]


class Detours:
    def __init__(self, examiner: Examiner, seed: int) -> None:
        self.seed = seed
        self._examiner = examiner

    def round_faults(self, check: str, chosen: Sequence[Position], scripts: Scripts) -> Iterator[Script]:
        """A fault in a clear position is the function's own. It passes on those alone if they are a fair sample."""
        wrong = {need: self._wrong(need) for need in RESTS_ON.get(check, ()) + _MAY_REST_ON.get(check, ())}
        for need in _MAY_REST_ON.get(check, ()):
            if len(wrong[need]) > len(finished()):
                del wrong[need]
        wrong.pop("ai.legal", None)  # an action that can't be played blocks ai.optimal outright
        faulty = set().union(*wrong.values())
        if not faulty:
            yield from scripts(chosen)
            return

        @cache
        def spoilt(state: TwoPlayerState) -> bool:
            onward = state.legal_moves() if check.startswith("ai.") else ()
            return state in faulty or any(spoilt(state.play(move)) for move in onward)

        clear = [position for position in chosen if not spoilt(position.state)]
        fair = 2 * len(clear) >= len(chosen) and _kinds(clear) == _kinds(chosen)
        yield from (replace(script, control=not fair) for script in scripts(clear))
        rest = [position for position in chosen if spoilt(position.state)]
        needs = tuple(need for need in wrong if wrong[need])
        yield from (replace(script, needs=needs) for script in scripts(rest))

    def _wrong(self, check: str) -> set[TwoPlayerState]:
        """Where the function was wrong, or couldn't be tried."""
        if not self._examiner.obstacle([check]):
            return set()
        right = self._examiner.right_after.get(check, set())
        return {p.state for p in _TRIED_IN.get(check, in_play)() if p.moves not in right}


def _kinds(chosen: Sequence[Position]) -> set[tuple[object, ...]]:
    return {(position.state.turn, position.state.winner, bool(position.after)) for position in chosen}
