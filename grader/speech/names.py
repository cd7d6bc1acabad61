"""Learns what a program calls each player, from how its messages differ when the seats swap."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import TypeVar

from .said import Samples
from .words import (
    BEGINS,
    COLOURS,
    COMPUTER,
    ORDINALS,
    PLAYER,
    THE_PERSON,
    Sentence,
    has,
    phrases,
    sentences,
    words,
)

Text = Sequence[Sentence]
Names = dict[Sentence, int]  # a word, or a pair such as ("player", "2"), and whom it names

Sign = TypeVar("Sign")

MOSTLY = 0.85


def phrases_in(text: Text) -> set[Sentence]:
    return {phrase for sentence in text for phrase in phrases(sentence)}


def telling(ours: Sequence[Text], theirs: Sequence[Text]) -> set[Sentence]:
    """The phrases in nearly all of our texts and in hardly any of theirs."""
    return mostly_in([phrases_in(text) for text in ours], [phrases_in(text) for text in theirs])


def mostly_in(ours: Sequence[set[Sign]], theirs: Sequence[set[Sign]]) -> set[Sign]:
    if not (ours and theirs):
        return set()
    here, there = (Counter(sign for signs in side for sign in signs) for side in (ours, theirs))
    return {
        sign
        for sign, count in here.items()
        if count >= MOSTLY * len(ours) and there[sign] <= (1 - MOSTLY) * len(theirs)
    }


def as_names(found: Iterable[Sentence]) -> set[Sentence]:
    """The phrases that could be a name. A bare number is never one: it might be a move or a count."""
    return {
        phrase
        for phrase in found
        if (len(phrase) == 1 and not phrase[0].isdigit() and not has(PLAYER, phrase))
        or (len(phrase) == 2 and phrase[0].isalpha() and phrase[1].isdigit())
    }


def certain_names(marks: tuple[str, str], stated: tuple[str, str] | None) -> Names:
    # A digit for a mark can't be told from a move or from "Player 1", save a zero for an O.
    names = {words(mark): p for p, mark in enumerate(marks) if len(words(mark)) == 1 and not mark.isdigit()}
    if "0" in marks and ("x",) in names:
        names["o",] = marks.index("0")
    return names | {words(name)[-2:]: player for player, name in enumerate(stated or ()) if words(name)}


def likely_names(samples: Samples, certain: Names) -> Names:
    """What "Player 1", "black" and the names that we gave most likely mean."""
    texts = (samples.introduction, samples.first, *samples.wins[0], *samples.wins[1])
    heard = phrases_in([sentence for text in texts for sentence in sentences(text)])
    marks = samples.marks if set(samples.marks) == {"1", "2"} else ()
    by_mark = {
        phrase: marks.index(phrase[1]) for phrase in heard if _is_numbered(phrase) and phrase[1] in marks
    }
    if (computer := samples.computer) is not None:
        names = {phrase: computer for phrase in heard if len(phrase) == 1 and has(COMPUTER, phrase)}
        person = [*((word,) for word in THE_PERSON), *map(words, samples.answers[:1])]
        # The number that it last names before our move is ours.
        numbers = [pair for s in sentences(samples.first) for pair in pairwise(s) if _is_numbered(pair)]
        if numbers and len({*numbers[-2:]}) == 1:
            names |= {p: computer if p != numbers[-1] else 1 - computer for p in heard if _is_numbered(p)}
        return (
            by_mark
            | names
            | dict.fromkeys([("i",), ("me",), ("mine",), ("moi",)], computer)
            | dict.fromkeys(person, 1 - computer)
        )
    numbered = {p: int(p[1]) for p in heard if _is_numbered(p)}
    first = 0 if 0 in numbered.values() else 1
    names = {phrase: number - first for phrase, number in numbered.items() if number - first < 2}
    names |= {(word,): player for pair in ORDINALS for player, word in enumerate(pair)}
    names |= {words(name): player for player, name in enumerate(samples.answers[:2])}
    if _second_begins(sentences(f"{samples.introduction}\n{samples.first}"), names, certain):
        names = {name: 1 - player for name, player in names.items()}
    return names | {("black",): 0, ("white",): 1} | _colours(samples.marks)


def _colours(marks: tuple[str, str]) -> Names:
    """By a mark's initial, or by the name of an emoji. A plain symbol has the colour of the terminal's text."""
    return {
        (colour,): player
        for player, mark in enumerate(marks)
        for colour in COLOURS
        if mark.lower() == colour[0]
        or (
            mark
            and unicodedata.east_asian_width(mark[0]) == "W"
            and colour in unicodedata.name(mark[0], "").lower().split()
        )
    }


def _is_numbered(phrase: Sentence) -> bool:
    return len(phrase) == 2 and phrase[1] in ("0", "1", "2") and has(PLAYER, phrase[:1])


def _second_begins(opening: Text, names: Names, certain: Names) -> bool:
    """By the last sentence such as "Player 2 goes first" or "Player 1 is O"."""
    without_ordinals = {name: player for name, player in names.items() if name[0] not in ORDINALS[0]}
    for sentence in reversed(opening):
        who, marks = named(without_ordinals, [sentence]), named(certain, [sentence])
        if len(who) == 1 and len(marks) == 1:
            return who != marks
        if who == {1} and not marks and has(BEGINS, sentence):
            return True
    return False


def named(names: Names, text: Text) -> frozenset[int]:
    return frozenset(names[phrase] for phrase in phrases_in(text) if phrase in names)
