"""Reads a winner from the numbers that go up as a game ends."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...speech.names import mostly_in
from ...speech.words import Sentence, words

_NUMBER = re.compile(r"(?<!\d)(\d{1,6})(?!\d)")


class Score(NamedTuple):
    """One number in the window."""

    caption: Sentence  # the last two words before it
    place: int  # among the numbers with that caption


def _numbers(texts: Sequence[str]) -> dict[Score, int]:
    parts, found, seen = _NUMBER.split("\n".join(texts)), {}, Counter[Sentence]()
    for before, number in zip(parts[::2], parts[1::2], strict=False):
        caption = words(before.strip().rpartition("\n")[2])[-2:]
        found[Score(caption, seen[caption])] = int(number)
        seen[caption] += 1
    return found


def risen(before: Sequence[str], after: Sequence[str]) -> frozenset[Score]:
    old, new = _numbers(before), _numbers(after)
    return frozenset(score for score, number in new.items() if number > old.get(score, number))


class Scoreboard:
    def __init__(
        self, endings: Iterable[tuple[int | None, frozenset[Score]]], marks: tuple[str, str]
    ) -> None:
        """Each ending has its winner, and what went up."""
        seen: dict[int | None, list[set[Score]]] = {0: [], 1: [], None: []}
        for winner, scores in endings:
            seen[winner].append(set(scores))
        self._own = {
            winner: mostly_in(own, [each for player in {0, 1} - {winner} for each in seen[player]])
            for winner, own in seen.items()
        }
        named = [
            {mark.lower() for mark in marks} & {w for t in self._own[p] for w in t.caption} for p in (0, 1)
        ]
        crossed = named == [{marks[1].lower()}, {marks[0].lower()}]
        self._is_kept = bool(self._own[0] and self._own[1]) and not crossed

    def credits(self, scores: frozenset[Score]) -> set[int | None]:
        """The players whose scores these are. None stands for the count of ties."""
        return {winner for winner, own in self._own.items() if own & scores and self._is_kept}
