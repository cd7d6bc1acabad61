"""Turns what one student sent into the files of a program: opens zips, and looks past the rest."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from ...engine.wording import listed
from ...sandbox.paths import language_of
from .entries import MB, Entry, Refused, list_zip, open_zip
from .names import restore_names

MOST_LISTED = 20_000  # files of any kind, with those inside zips
MOST_LISTED_MB = 256
MOST_KEPT = 500
MOST_KEPT_MB = 16
MOST_DATA_MB = 1  # for a file that is neither source nor named by the assignment
MOST_NESTING = 3
MOST_ZIPS = 50

_DOCUMENT = re.compile(
    r"\.(pdf|docx?|pptx?|xlsx?|od[tps]|rtf|pages|md|html?|ipynb|png|jpe?g|gif|bmp|heic|svg|mp[34]|mov|wav"
    r"|rar|7z|tar|t?gz)$",
    re.IGNORECASE,
)
_BUILT = re.compile(r"(\.(class|py[co]|jar|o|obj|out|exe|dll|so|iml|ctxt|bak|swp)|~)$", re.IGNORECASE)
_BUILD_FOLDERS = {"bin", "build", "dist", "out", "target"}


@dataclass(frozen=True, slots=True)
class Wanted:
    """Which files an assignment is about."""

    keep: tuple[str, ...] = ()  # glob patterns of documents
    any_language: bool = False

    def is_source(self, path: str) -> bool:
        if self.any_language:
            suffix = PurePosixPath(path).suffix.lower()
            return suffix not in (".txt", ".csv") and not (_DOCUMENT.search(path) or _BUILT.search(path))
        return language_of(path) is not None

    def names(self, path: str) -> bool:
        return any(fnmatchcase(f"/{path}".lower(), f"*/{pattern}".lower()) for pattern in self.keep)


@dataclass(slots=True)
class Work:
    files: dict[str, bytes] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # what was renamed or left out
    doubts: list[str] = field(default_factory=list)  # choices that a person should confirm


def unpack(entries: Iterable[Entry], wanted: Wanted, *, renamed: bool = False) -> Work:
    """`renamed` says that the LMS adds a number to a file that is sent again."""
    work = Work()
    found = _ZipOpener(wanted, work).expand(list(entries), 0)
    kept = _choose(found, wanted, work)
    if len(kept) > MOST_KEPT:
        raise Refused(
            f"The work has {len(kept):,} files, and the limit is {MOST_KEPT}. Send only the program."
        )
    if sum(entry.size for entry in kept) > MOST_KEPT_MB * MB:
        raise Refused(f"The program's files come to more than {MOST_KEPT_MB} MB, which is the limit.")
    files = {_portable(entry.path): entry.read() for entry in kept}
    files = restore_names(_unwrapped(files), work.notes, renamed=renamed)
    work.files = dict(sorted(files.items()))
    return work


@dataclass(slots=True)
class _ZipOpener:
    """Keeps one count over all of a submission's zips, so that many small ones can't add up."""

    wanted: Wanted
    work: Work
    count: int = 0
    size: int = 0
    zips: int = 0

    def expand(self, entries: list[Entry], depth: int) -> list[Entry]:
        entries = [entry for entry in entries if not entry.path.endswith("/")]
        self._count(entries)
        zips = [entry for entry in entries if entry.path.lower().endswith(".zip") and not entry.link]
        found = [entry for entry in entries if entry.link or not entry.path.lower().endswith(".zip")]
        self.zips += len(zips)
        if self.zips > MOST_ZIPS:
            raise Refused(f"The work holds more than {MOST_ZIPS} zips, which is the limit.")
        for packed in reversed(zips):  # the last sent first
            if depth == MOST_NESTING:
                raise Refused(
                    f"{packed.path}: zips are nested more than {MOST_NESTING} deep, which is the limit."
                )
            inside = list_zip(open_zip(packed.read(), packed.path, MOST_LISTED), packed.path)
            inside = self.expand(
                [entry.at(f"{packed.path[:-4]}/{entry.path}") for entry in inside], depth + 1
            )
            if not self._is_another_copy(packed.path, inside, found):
                found += inside
        return found

    def _count(self, entries: list[Entry]) -> None:
        self.count += len(entries)
        self.size += sum(
            entry.size for entry in entries if entry.zipped or entry.path.lower().endswith(".zip")
        )
        if self.count > MOST_LISTED:
            raise Refused(f"The work holds more than {MOST_LISTED:,} files, which is the limit.")
        if self.size > MOST_LISTED_MB * MB:
            raise Refused(f"The work unpacks to more than {MOST_LISTED_MB} MB, which is the limit.")
        if link := next((entry for entry in entries if entry.link and entry.zipped), None):
            raise Refused(f"{link.path} is a link, which a zip may not hold. Pack the file itself.")

    def _is_another_copy(self, name: str, inside: list[Entry], outside: list[Entry]) -> bool:
        """Two versions of one program are never mixed."""
        ours, theirs = self._sources(outside), self._sources(inside)
        shared = ours.keys() & theirs.keys()
        if not shared:
            return False
        if all(ours[key].size <= MB and ours[key].read() == theirs[key].read() for key in shared):
            # The same files twice: keep whichever side has the whole program.
            if theirs.keys() - shared:
                outside[:] = [entry for entry in outside if PurePosixPath(entry.path).name not in shared]
                return False
            self.work.notes.append(f"Left out {name}, a copy of the other files.")
        else:
            used = ours[min(shared)].path
            self.work.doubts.append(f"Two versions were sent. {used} was graded, and {name} was left out.")
        return True

    def _sources(self, entries: list[Entry]) -> dict[str, Entry]:
        sources = (entry for entry in entries if self.wanted.is_source(entry.path) and not entry.link)
        return {PurePosixPath(entry.path).name: entry for entry in sources}


def _choose(entries: list[Entry], wanted: Wanted, work: Work) -> list[Entry]:
    def is_in_build_folder(entry: Entry) -> bool:
        return not _BUILD_FOLDERS.isdisjoint(entry.path.split("/")[:-1])

    # A build folder's source is the student's own, unless it is a copy of a file outside.
    originals = {PurePosixPath(entry.path).name for entry in entries if not is_in_build_folder(entry)}
    kept, left_out = [], []
    for entry in entries:
        source = wanted.is_source(entry.path)
        if entry.link:
            work.notes.append(f"Left out {entry.path}: links are never followed.")
        elif wanted.names(entry.path):
            kept.append(entry)
        elif _BUILT.search(entry.path) or (
            is_in_build_folder(entry) and (not source or PurePosixPath(entry.path).name in originals)
        ):
            left_out.append(entry.path)
        elif source or (not _DOCUMENT.search(entry.path) and entry.size <= MOST_DATA_MB * MB):
            kept.append(entry)  # a program may read a data file of its own
        else:
            left_out.append(entry.path)
    if left_out:
        work.notes.append(f"Left out, as not part of the program: {listed(sorted(left_out), 10)}.")
    return kept


def _portable(path: str) -> str:
    """A path that every system can create, and that stays inside its folder."""
    parts = (re.sub(r'[\x00-\x1f<>:"|?*]|^\.+$', "_", part) for part in path.split("/"))
    return "/".join(part for part in parts if part)


def _unwrapped(files: dict[str, bytes]) -> dict[str, bytes]:
    """Without the folders that only wrap everything. A Python package isn't one."""
    while len(tops := {path.partition("/")[:2] for path in files}) == 1:
        top, slash = tops.pop()
        if not slash or f"{top}/__init__.py" in files:
            break
        files = {path.partition("/")[2]: data for path, data in files.items()}
    return files
