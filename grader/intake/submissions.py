"""Who sent what, and when."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from .entries import Entry
from .unpack import Wanted, Work, unpack


@dataclass(frozen=True, slots=True)
class Student:
    id: str
    name: str = ""
    aliases: tuple[str, ...] = ()  # other ids of the same person: a login, an e-mail address


@dataclass(slots=True)
class Submission:
    """One attempt by one student or team. Its files stay where they are until `read`."""

    students: tuple[Student, ...]
    entries: list[Entry] = field(default_factory=list)
    sent: datetime | None = None  # by the LMS's record; with no zone, on the course's clock
    late: bool | None = None  # where the LMS says only that
    order: int = 0  # rises with time, where the LMS numbers its uploads
    renamed: bool = False
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)

    def read(self, wanted: Wanted | None = None) -> Work:
        """Raises `Refused` for files that are unsafe, damaged or past a limit."""
        work = unpack(self.entries, wanted or Wanted(), renamed=self.renamed)
        return replace(work, notes=self.notes + work.notes, doubts=self.doubts + work.doubts)


def latest_attempts(attempts: Iterable[Submission]) -> list[Submission]:
    by_student: dict[tuple[Student, ...], list[Submission]] = defaultdict(list)
    for attempt in attempts:
        by_student[attempt.students].append(attempt)
    return [latest_of(group) for group in by_student.values()]


def latest_of(attempts: list[Submission]) -> Submission:
    if len(attempts) == 1:
        return attempts[0]

    def when(attempt: Submission) -> tuple[float, int]:
        if attempt.sent is None:
            return 0, attempt.order
        epoch = datetime(1970, 1, 1, tzinfo=attempt.sent.tzinfo and UTC)
        return (attempt.sent - epoch).total_seconds(), attempt.order

    *_, before, last = sorted(attempts, key=when)
    if when(before) == when(last) or len({attempt.sent is None for attempt in attempts}) > 1:
        doubt = f"There are {len(attempts)} attempts, and no record of which came last. One was graded."
        return replace(last, doubts=[*last.doubts, doubt])
    return replace(last, notes=[*last.notes, f"This is the latest of {len(attempts)} attempts."])
