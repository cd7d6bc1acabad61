"""Learns what a program calls each player, from how its messages differ when the seats swap."""

from collections import Counter
from collections.abc import Iterable, Sequence

from .words import PLAYER, USUAL_NAMES, Sentence, has, phrases

Text = Sequence[Sentence]
Names = dict[Sentence, int]  # a word, or a pair such as ("player", "2"), and whom it names

_MOSTLY = 0.85


def phrases_in(text: Text) -> set[Sentence]:
    return {phrase for sentence in text for phrase in phrases(sentence)}


def telling(ours: Sequence[Text], theirs: Sequence[Text]) -> set[Sentence]:
    """The phrases in nearly all of our texts and in hardly any of theirs."""
    if not (ours and theirs):
        return set()
    here = Counter(phrase for text in ours for phrase in phrases_in(text))
    there = Counter(phrase for text in theirs for phrase in phrases_in(text))
    return {
        phrase
        for phrase, count in here.items()
        if count >= _MOSTLY * len(ours) and there[phrase] <= (1 - _MOSTLY) * len(theirs)
    }


def as_names(found: Iterable[Sentence]) -> set[Sentence]:
    """The phrases that could be a name. A bare number is never one: it might be a move or a count."""
    return {
        phrase
        for phrase in found
        if (len(phrase) == 1 and not phrase[0].isdigit())
        or (len(phrase) == 2 and phrase[0].isalpha() and phrase[1].isdigit())
    }


def usual_names(heard: set[Sentence], first_number: int) -> Names:
    """What "Player 1" and its like most likely mean."""
    names: Names = {(word,): player for pair in USUAL_NAMES for player, word in enumerate(pair)}
    for phrase in heard:
        numbered = len(phrase) == 2 and phrase[1].isdigit() and has(PLAYER, phrase[:1])
        if numbered and (player := int(phrase[1]) - first_number) in (0, 1):
            names[phrase] = player
    return names


def named(names: Names, text: Text) -> frozenset[int]:
    return frozenset(names[phrase] for phrase in phrases_in(text) if phrase in names)
