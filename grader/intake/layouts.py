"""How each LMS lays out its download.

A layout takes every entry, and returns the attempts that it recognises with the entries that are left over.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import takewhile
from pathlib import PurePosixPath

from ...engine.text import decode_text
from .entries import MB, Entry
from .submissions import Student, Submission
from .times import read_time
from .unpack import Wanted

Sorted = tuple[list[Submission], list[Entry]]
Layout = Callable[[list[Entry]], Sorted]

_CANVAS = re.compile(
    r"(?:(?P<name>[^/]*?)_)??(?P<late>(?:LATE|late)_)?(?P<id>(?<=_)\d+|anon_[A-Za-z0-9]+)_"
    r"(?:(?P<upload>\d+)_(?P<file>.+)|(?P<entry>text\.html|link\.html))"
)
_MOODLE = re.compile(
    r"(?P<name>[^/]*?)(?:_(?P<id>\d+))?_assignsubmission_(?P<kind>[a-z]+)(?:_?/|_)(?P<file>.*)"
)
_BLACKBOARD = re.compile(r"(?P<head>[^/]+)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))")
_BRIGHTSPACE = re.compile(
    r"(?P<first>\d+)-(?P<second>\d+) - (?P<name>[^/]+?) ?- "
    r"(?P<time>(?:(?! - )[^/])*?\d{4},? \d[^/]*?)(?:/| - )(?P<file>.*)"
)


def _matching(
    pattern: re.Pattern[str], entries: list[Entry]
) -> tuple[list[tuple[re.Match, Entry]], list[Entry]]:
    tried = [(pattern.fullmatch(entry.path), entry) for entry in entries]
    return [(found, entry) for found, entry in tried if found], [entry for found, entry in tried if not found]


def canvas(entries: list[Entry]) -> Sorted:
    matches, rest = _matching(_CANVAS, entries)
    sent: dict[str, Submission] = {}
    for found, entry in sorted(matches, key=lambda match: int(match[0]["upload"] or 0)):
        student = Student(found["id"], found["name"] or "")
        submission = sent.setdefault(student.id, Submission((student,), renamed=True))
        submission.entries.append(entry.at(found["file"] or found["entry"]))
        submission.late, submission.order = bool(found["late"]), int(found["upload"] or 0)
    return list(sent.values()), rest


def moodle(entries: list[Entry]) -> Sorted:
    matches, rest = _matching(_MOODLE, entries)
    sent: dict[Student, Submission] = {}
    for found, entry in matches:
        student = Student(found["id"] or found["name"], found["name"])
        submission = sent.setdefault(student, Submission((student,)))
        if found["file"]:
            submission.entries.append(entry.at(found["file"]))
    return list(sent.values()), rest


def blackboard(entries: list[Entry]) -> Sorted:
    matches, rest = _matching(_BLACKBOARD, entries)
    receipts = {
        (found["head"], found["time"]): decode_text(entry.read())
        for found, entry in matches
        if not found["file"] and entry.size < MB and not entry.link
    }
    # Both the title and a login may hold "_". What all the heads begin with is the title.
    heads = sorted({found["head"] for found, _ in matches})
    words = zip(*(head.split("_")[:-1] for head in heads), strict=False)
    title = "_".join(alike[0] for alike in takewhile(lambda alike: len(set(alike)) == 1, words)) + "_"
    students = {head: Student(head.removeprefix(title)) for head in heads}
    originals = {}
    for (head, _), receipt in receipts.items():
        if named := re.match(r"[^:\n]+: (.*?)(?: \(([^()\n]+)\))?[ \t]*\n", receipt):
            students[head] = Student(named[2] or students[head].id, named[1])
        pairs = re.findall(r"Original filename: (.+)\n\s*Filename: (.+)", receipt)
        originals |= {stored.strip(): original.strip() for original, stored in pairs}
    attempts: dict[tuple[str, str], Submission] = {}
    for found, entry in matches:
        sent = read_time("{}-{}-{} {}:{}:{}".format(*found["time"].split("-")))
        attempt = attempts.setdefault(
            (found["head"], found["time"]), Submission((students[found["head"]],), sent=sent)
        )
        if found["file"]:
            attempt.entries.append(entry.at(originals.get(entry.path, found["file"])))
    for attempt in attempts.values():
        if not attempt.entries:
            attempt.notes.append("The attempt has no files. Its text, if any, is in Blackboard.")
    return list(attempts.values()), rest


def brightspace(entries: list[Entry]) -> Sorted:
    matches, rest = _matching(_BRIGHTSPACE, entries)
    # One number is the assignment's, so the one that varies is the student's.
    number = max(("first", "second"), key=lambda part: len({found[part] for found, _ in matches}))
    attempts: dict[tuple[Student, str], Submission] = {}
    for found, entry in matches:
        student = Student(found[number], found["name"])
        first = Submission((student,), sent=read_time(found["time"]))
        attempt = attempts.setdefault((student, found["time"]), first)
        if found["file"]:
            attempt.entries.append(entry.at(found["file"]))
    return list(attempts.values()), [entry for entry in rest if entry.path != "index.html"]


def plain(entries: list[Entry], wanted: Wanted) -> Sorted:
    """A file, a zip or a folder for each student, under the student's name."""
    sent: dict[str, list[Entry]] = defaultdict(list)
    rest = []
    for entry in entries:
        if "/" in entry.path:
            sent[entry.top + "/"] += [entry.at(entry.below)] if entry.below else []
        elif could_be_work(entry, wanted):
            sent[entry.path].append(entry)
        else:
            rest.append(entry)
    stems = {top: top[:-1] if top.endswith("/") else PurePosixPath(top).stem for top in sent}
    uses = Counter(stems.values())
    ids = {top: stem if uses[stem] == 1 else top.rstrip("/") for top, stem in stems.items()}
    return [Submission((Student(ids[top]),), files) for top, files in sent.items()], rest


def could_be_work(entry: Entry, wanted: Wanted) -> bool:
    path = entry.path
    return "/" in path or entry.link or path.lower().endswith(".zip") or wanted.is_source(path)
