"""Remembers what each override was written for, and what has been put into uploads."""

from collections.abc import Container, Mapping
from hashlib import sha256
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ...engine.wording import points
from ...jobs import write_atomically
from ..results import Status
from .overrides import KEEP, Override
from .reasons import Need, Reason
from .seating import Seat

_UNKNOWN = "?"  # in place of the work that something was written for
_CHANGED = (
    "The work has changed since its row in overrides.csv was filled in, or we now keep other files of it."
)
_LOST = "The ledger was damaged or lost, so its row in overrides.csv may have been written for other work."


class About(Struct, frozen=True):
    """What tells one assignment from another."""

    name: str
    game: str
    title: str
    due: str
    folder: str


class Uploaded(Struct, omit_defaults=True):
    """What we have put into one student's row of a sheet, so that a fresh download shows what people added."""

    marks: list[float] = []
    comments: dict[str, str] = {}  # by the digest of a feedback cell: the part of it that is a person's


class _Mark(Struct, frozen=True):
    cell: str
    written_for: str


class _Line(Struct, frozen=True):
    work: str  # as last graded
    override: str
    written_for: str
    marks: dict[str, _Mark] | None = None  # None where only the whole row is known
    asked: list[str] | None = None  # what the last run had for a person to confirm
    seen: list[str] | None = None  # and what it had when the row was last edited


class _File(Struct, frozen=True, kw_only=True):
    format: Literal[1]
    students: dict[str, _Line]
    about: About | None = None
    uploaded: dict[str, Uploaded] = {}


class Ledger:
    def __init__(self, path: Path, statuses: Mapping[str, str]) -> None:
        """`statuses` are those of the last run, by student. They show whose lines have been lost."""
        self._path, self._statuses, self._damaged = path, statuses, False
        file = _File(format=1, students={})
        try:
            file = msgspec.json.decode(path.read_bytes(), type=_File)
        except FileNotFoundError:
            pass
        except (ValueError, RecursionError):
            self._damaged = True
        self._before, self.about, self.uploaded = file.students, file.about, file.uploaded
        self._now: dict[str, _Line] = {}
        self.rebuilt = self._damaged

    def concerns(
        self,
        seat: Seat,
        override: Override,
        work: str,
        questions: Mapping[str, bool],
        *,
        has_files: bool,
        settled: Container[str],
        looked_at: bool,
    ) -> list[Reason]:
        """Why the override may not stand. `questions` are for a person, each with whether it confirms that one.

        On the review page, markers have `settled` the cells with those headings, and may have `looked_at` this work.
        """
        judgement = replace(override, extension=None, no_score=None)  # those hold for any work
        cells = {name: KEEP * (name in override.kept) + str(value) for name, value in override.marks.items()}
        now = _Line(work, digest(judgement), "", asked=list(map(digest, questions)))
        before = self._line_of(seat, now, cells, has_files=has_files)
        # What is new or edited is about the work of the last run: that is what its writer could see.
        edited = before.override != now.override
        marks = {
            name: old
            if (old := (before.marks or {}).get(name)) and old.cell == cell
            else _Mark(cell, before.work)
            for name, cell in cells.items()
        }
        written_for = before.work if edited else before.written_for
        seen = before.asked if edited else before.seen
        seen = now.asked if seen is None else seen
        self._now[seat.student.id] = replace(now, written_for=written_for, marks=marks, seen=seen)

        counting = (
            ["score", *["adjustment"] * override.adjusts_score] if override.score is not None else list(marks)
        )
        concerns = []
        if old := [name for name in counting if marks[name].written_for != work and name not in settled]:
            cause = _LOST if marks[old[0]].written_for == _UNKNOWN else _CHANGED
            ways = ", ".join(_how_to_keep(name, override) for name in old)
            advice = f"Look again. Change or clear each old mark, or keep it by writing {ways}."
            concerns.append(Reason(Need.CHANGED, cause, advice))
        elif judgement != Override() and written_for != work and not looked_at:
            cause = _LOST if written_for == _UNKNOWN else _CHANGED
            concerns.append(
                Reason(Need.CHANGED, cause, 'Look again, then write something new under "checked".')
            )
        return concerns + [
            Reason(Need.DOUBT, question, 'If that is right, write something new under "checked".')
            for question, confirmed in questions.items()
            if confirmed and digest(question) not in (seen or ())
        ]

    def _line_of(self, seat: Seat, now: _Line, cells: dict[str, str], *, has_files: bool) -> _Line:
        line = next((self._before[id] for id in seat.ids if id in self._before), None)
        if line and line.marks is not None:
            return line
        if (
            line
        ):  # as 0.1.0 wrote it, with one record for the whole row, and one digest for all work without files
            work, written_for = (
                now.work if each == digest({}) and not has_files else each
                for each in (line.work, line.written_for)
            )
            line = replace(line, work=work, written_for=written_for)
            marked_for = work if line.override == digest(Override()) else written_for
        elif (status := self._statuses.get(seat.student.id, "")) or self._damaged:
            self.rebuilt = True
            line = _Line(now.work, now.override, _UNKNOWN)
            marked_for = _UNKNOWN if status in ("", Status.NEEDS_REVIEW) else now.work
        else:
            line, marked_for = _Line(now.work, now.override, now.work), now.work
        return replace(line, marks={name: _Mark(cell, marked_for) for name, cell in cells.items()})

    def work_of(self, student: str) -> str:
        """The digest of the files that were last graded."""
        return line.work if (line := self._before.get(student)) else _UNKNOWN

    def save(self, about: About) -> None:
        file = _File(format=1, students=self._before | self._now, about=about, uploaded=self.uploaded)
        write_atomically(self._path, msgspec.json.encode(file))


def work_digest(seat: Seat, files: Mapping[str, bytes]) -> str:
    """Work from which no file could be taken still differs from none, and from other such work."""
    entries = seat.submission.entries if seat.submission and not files else []
    return digest(dict(files) | {entry.path: entry.size for entry in entries})


def _how_to_keep(name: str, override: Override) -> str:
    return f'"{KEEP * (name not in override.kept)}{points(override.marks[name])}" under "{name}"'


def digest(value: object) -> str:
    return sha256(msgspec.json.encode(value, order="deterministic")).hexdigest()[:20]
