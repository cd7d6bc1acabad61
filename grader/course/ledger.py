"""Remembers which version of the work each override was written for."""

from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ...jobs import write_atomically
from .overrides import Override
from .seating import Seat


class _Line(Struct, frozen=True):
    work: str  # as last graded
    override: str
    written_for: str


class _File(Struct, frozen=True):
    format: int = 1
    students: dict[str, _Line] = {}


class Ledger:
    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            self._before = msgspec.json.decode(path.read_bytes(), type=_File).students
        except (FileNotFoundError, msgspec.DecodeError):
            self._before = {}
        self._now: dict[str, _Line] = {}

    def is_outdated(self, seat: Seat, override: Override, files: Mapping[str, bytes]) -> bool:
        """Whether the work has changed since the override did. An extension holds for any work."""
        judgement = replace(override, extension=None)
        work, said = _digest(dict(files)), _digest(judgement)
        before = next((self._before[id] for id in seat.ids if id in self._before), _Line(work, said, work))
        # A new or edited override is about the work of the last run: that is what its writer could see.
        written_for = before.written_for if before.override == said else before.work
        self._now[seat.student.id] = _Line(work, said, written_for)
        return judgement != Override() and written_for != work

    def save(self) -> None:
        write_atomically(self._path, msgspec.json.encode(_File(students=self._before | self._now)))


def _digest(value: object) -> str:
    return sha256(msgspec.json.encode(value, order="deterministic")).hexdigest()[:20]
