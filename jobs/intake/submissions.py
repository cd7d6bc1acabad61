"""Who sent what, and when."""

from dataclasses import dataclass, field, replace
from datetime import datetime

from .entries import Entry
from .unpack import unpack
from .work import Wanted, Work


@dataclass(frozen=True, slots=True)
class Student:
    id: str
    name: str = ""
    aliases: tuple[str, ...] = ()  # other ids of the same person: a login, an e-mail address

    @property
    def label(self) -> str:
        """The id, with the name where that says more."""
        return f"{self.id} ({self.name})" if self.name not in ("", self.id) else self.id


@dataclass(slots=True)
class Submission:
    """One attempt by one student or team. Its files stay where they are until `read`."""

    students: tuple[Student, ...]
    entries: list[Entry] = field(default_factory=list)
    sent: datetime | None = None  # by the LMS's record; with no zone, on the course's clock
    late: bool | None = None  # where the LMS says only that
    order: int = 0  # rises with time, where the LMS numbers its uploads
    reply: str = ""  # the name under which the LMS takes a file of feedback back
    renamed: bool = False
    flat: bool = False  # each file or archive was uploaded by itself
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    unread_time: str = ""  # a record of when it was sent that can't be read
    other_times: tuple[datetime, ...] = ()  # when else it may have been sent, by some record
    earlier_attempts: tuple[datetime, ...] = ()

    def read(self, wanted: Wanted | None = None) -> Work:
        """Raises `Refused` for files that are unsafe, damaged or past a limit."""
        work = unpack(self.entries, wanted or Wanted(), renamed=self.renamed, flat=self.flat)
        return replace(work, notes=self.notes + work.notes, doubts=self.doubts + work.doubts)

    def doubted(self, *doubts: str) -> "Submission":
        return replace(self, doubts=list(dict.fromkeys([*self.doubts, *doubts])))
