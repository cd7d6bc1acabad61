"""Finds a program's commands: those that its source looks for, and those that it says mean "quit" or the like."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ...speech import words as known
from .entry import Entry
from .questions import Lines, last_line

_KEY = re.compile(r"(?<![\w-])-?\d+(?![\w-])|\b[A-Za-z]\b")
_NUMBER_FOR = re.compile(r"(?<![\w-])(-?\d+) (?:to|for|para) [^\W\d]")
_SENTINEL = re.compile(r"(?i)(?:enter|type|input|or) \W?(-\d+)")
_IN_A_SENTENCE = re.compile(r"(?:(?<=[^\W\d] )|(?<=\())(?:0|-1|99)(?=[.)]?(?:\s|$))")
_BLANK = re.compile(r"(?i)(blank|empty line|nothing|(press|just|hit) enter)\W+to (quit|exit|end|stop|pass)")
_NEGATIVE = re.compile(r"(?i)negativ|below (0|zero)|less than (0|zero)")
_RANGE = re.compile(r"(?<![\w-])(\d)(?: ?(?:-|–|to|\.\.\.?) ?| and | through )(\d\d?)(?![\w-])")
_ANYTHING = re.compile(
    r"(?i)\b(anything|any (other|key|letter|char|word)|(other|invalid) (key|input|number|value)|non-?\w+|a letter"
    r"|cualquier|qualquer)"
)
_COMPARED = re.compile(
    rb"""(?:[=!]=|\.equals\w*\(|\.starts[wW]ith\(|\bcase ?[\[(]?) ?["']([A-Za-z]\w{1,19}) ?["']"""
    rb"""|["']([A-Za-z]\w{1,19}) ?["'](?: in |\.equals)|\bdef do_([a-z]{2,19})\("""
)
_READ = re.compile(rb"input\(|\bCmd\)|\bstdin\b|\.next(?:Line)?\(|\.read[lL]ine\(")
_MOST_WORDS = 6


def words_sought(sources: Iterable[bytes]) -> Lines:
    """The words with which its source compares some text, as it does where it takes commands.

    Those that come soonest after a read are the likeliest.
    """
    stretches = (stretch for source in sources for stretch in _READ.split(source)[1:])
    found = (match for stretch in stretches for match in _COMPARED.finditer(stretch))
    words = dict.fromkeys((m[1] or m[2] or m[3]).decode() for m in sorted(found, key=re.Match.start))
    return tuple(word for word in words if not known.has(known.QUIT, known.words(word)))[:_MOST_WORDS]


class Commands(NamedTuple):
    inputs: frozenset[str] = frozenset()  # in lower case
    negatives: bool = False
    open_ended: bool = False  # as with "any other key to quit"
    mentioned: frozenset[str] = frozenset()  # numbers that words which we don't know may offer

    def may_quit(self, typed: str) -> bool:
        return self.open_ended or typed in self.mentioned

    def include(self, typed: str) -> bool:
        return typed.lower() in self.inputs or (self.negatives and typed.startswith("-"))


def range_asked(text: str) -> range:
    """The numbers that its question asks for, if it gives one range."""
    found = set(_RANGE.findall(last_line(text)))
    return next((range(int(low), int(high) + 1) for low, high in found if len(found) == 1), range(0))


def other_range(prompt: str, entry: Entry) -> range:
    """The numbers that its prompt asks for, where its moves land by others: 1 to 9, say, for 0 to 8."""
    asked, labels = range_asked(prompt), entry.fields[0].labels
    if len(asked) != len(labels) or not all(map(str.isdigit, labels)):
        return range(0)
    return range(0) if min(map(int, labels)) == asked[0] else asked


def commands_in(prompts: list[str]) -> Commands:
    clauses = (clause for text in prompts for clause in re.split(r"[\n,;(]|\bor\b", text))
    told = "\n".join(clause for clause in clauses if known.has(known.QUIT, known.words(clause)))
    said = "\n".join(prompts)
    inputs = {*_KEY.findall(told.lower()), *_NUMBER_FOR.findall(said), *_SENTINEL.findall(said)}
    inputs |= {""} if _BLANK.search(said) else set()
    negatives, open_ended = (bool(pattern.search(told)) for pattern in (_NEGATIVE, _ANYTHING))
    return Commands(frozenset(inputs), negatives, open_ended, frozenset(_IN_A_SENTENCE.findall(said)))
