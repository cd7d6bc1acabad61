"""Plain facts about a submission, for the person who gives its manual points."""

import re
from collections.abc import Mapping, Sequence

from ...engine.text import decode_text
from .outline import Outline, plain

_TURN = re.compile(r"whos?e?turn|^turn$|(current|active|next)(player|turn)|playerturn|tomove")
_QUOTED = 2000  # characters of a document or a header
_LISTED = 12


def code_facts(source: Outline) -> list[str]:
    size = f"{source.path}: {_count(source.lines, 'line')}, {_count(source.comments, 'comment')}"
    if source.functions:
        longest = max(source.functions, key=lambda function: function.length)
        size += f", {_count(len(source.functions), 'method')}"
        size += f"; the longest is {longest.name}, with {_count(longest.length, 'line')}"
    facts = [f"{size}."]
    if source.state:
        facts.append(f"{source.path} keeps its state in {_listed(source.state)}.")
    return facts


def header_fact(sources: Sequence[Outline]) -> list[str]:
    return [f"The opening comment of {s.path}: {_quoted(s.header)}" for s in sources if s.header][:1]


def turn_fact(sources: Sequence[Outline]) -> str:
    """Whether a variable says whose turn it is, and where it changes."""
    found = [(s, use) for s in sources for use in s.assignments if _TURN.search(plain(use.name))]
    if not found:
        return "There is no variable called whoseTurn, or anything like it."
    source, first = min(found, key=lambda pair: plain(pair[1].name) != "whoseturn")
    setters = dict.fromkeys(use.inside for _, use in found if use.name == first.name and use.inside)
    where = f"is set in {_listed(list(setters))}" if setters else "is set in no method"
    return f"The variable {first.name} ({source.path}, line {first.line}) {where}."


def document_facts(documents: Mapping[str, bytes], patterns: Sequence[str]) -> list[str]:
    if not documents:
        return [f"No document matches {' or '.join(patterns)}."]
    return [_document(path, data) for path, data in list(documents.items())[:_LISTED]]


def _document(path: str, data: bytes) -> str:
    text = decode_text(data)
    if "\0" in text or data.startswith(b"%PDF"):
        return f"{path} isn't plain text ({len(data):,} bytes). Open it to read it."
    return f"{path}, {_count(len(text.split()), 'word')}: {_quoted(text)}"


def _quoted(text: str) -> str:
    text = " ".join(text.split())
    return f'"{text[:_QUOTED]}{"…" * (len(text) > _QUOTED)}"'


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - _LISTED} more" if len(names) > _LISTED else ""
    return ", ".join(names[:_LISTED]) + more
