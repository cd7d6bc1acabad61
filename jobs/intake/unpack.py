"""Turns what one student sent into the files of a program: its source, and whatever that may read."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import PurePosixPath
from posixpath import basename

from ...engine.text import decode_text
from ...engine.wording import listed
from ...sandbox.languages.python_versions import compiles
from ...sandbox.paths import language_of
from .archives import Opener
from .entries import MB, Entry, Refused
from .mentions import Mentions
from .names import earlier_names, restore_names, restore_places
from .notebooks import MOST_CELLS, notebook_files, same_code
from .work import ARCHIVE, BUILT, DOCUMENT, NOTEBOOK, SAVED_AS_TEXT, Wanted, Work

MOST_KEPT = 500
MOST_KEPT_MB = 16
MOST_DATA_MB = 1  # for a file that neither the program nor the assignment names

_BUILD_FOLDERS = {"bin", "build", "dist", "out", "target"}
_LIBRARY = re.compile(r"(^|/)\+?libs?/.*\.jar$", re.IGNORECASE)
_PYTHON = re.compile(r"\A#!.*python|input\(|mainloop\(|import pygame")
_JAVA = re.compile(r"\s*(import java|package |public class |/[/*]).*\bvoid main ?\(", re.DOTALL)
_COMPILED = (".class", ".pyc", ".pyo", ".jar")
LEFT_OUT = "Left out, as not part of the program"
_LONGEST_TABLE = 64 * 1024


def unpack(entries: Iterable[Entry], wanted: Wanted, *, renamed: bool = False, flat: bool = False) -> Work:
    """`renamed` says that the LMS adds a number to a file that is sent again, and `flat` that it takes no folders."""
    work, sent = Work(), list(entries)
    found = Opener(wanted, work).expand(sent)
    if not found and (folders := [entry.path for entry in sent]):
        work.notes.append(f"There is nothing but hidden or generated files in {listed(folders, 10)}.")
    work.notes += [f"Left out {entry.path}: links are never followed." for entry in found if entry.link]
    found = [entry for entry in found if not entry.link]
    if not wanted.any_language:
        found = _with_source_taken_out(found, work)
        alone = not any(wanted.is_source(entry.path) for entry in found)
        taken = {entry.path for entry in found}
        found[:MOST_KEPT] = (
            _named_as_source(entry, work, taken, as_text=alone) for entry in found[:MOST_KEPT]
        )
    files, mentions = _choose(found, wanted, work)
    files = restore_names(files, work, mentions, wanted.main, renamed=renamed)
    if flat:
        files = restore_places(files, work)
    work.files = dict(sorted(_unwrapped(files).items()))
    return work


def _with_source_taken_out(entries: list[Entry], work: Work) -> list[Entry]:
    """Adds the source that notebooks and files such as game.py.txt hold."""
    by_path = {entry.path: entry for entry in entries}
    holders = [e for e in entries if NOTEBOOK.search(e.path) or SAVED_AS_TEXT.search(e.path)]
    _check_limits(holders, "The notebooks and text files", 4 * MOST_KEPT_MB)
    added = []
    for holder in holders:
        for path, data in _source_in(holder, work).items():
            if other := by_path.get(path):
                if other.size <= MB and same_code(other.read(), data):
                    continue
                place = PurePosixPath(path)
                path = str(place.with_stem(f"{place.stem} (from {holder.path.rpartition('.')[2]})"))
            by_path[path] = replace(holder, path=path, size=len(data), read=lambda data=data: data)
            added.append(by_path[path])
            work.notes.append(f"{holder.path} was read as {path}.")
    return [entry for entry in entries if not SAVED_AS_TEXT.search(entry.path)] + added


def _named_as_source(entry: Entry, work: Work, taken: set[str], *, as_text: bool) -> Entry:
    """A whole program may have been saved with no ending, or even `as_text`."""
    stem = re.sub(r"(?i)\.txt$", "", entry.path) if as_text else entry.path
    stem = re.sub(r"(^|/)\.(py|java)$", r"\1game", stem)  # or with nothing but one
    if "." in basename(stem) or entry.size > _LONGEST_TABLE:
        return entry
    text = decode_text(entry.read())
    ending = ".java" if _JAVA.match(text) else ".py" if _PYTHON.search(text) and compiles(text) else ""
    if not ending or stem + ending in taken:
        return entry
    work.notes.append(f"{entry.path} was read as {stem}{ending}.")
    return replace(entry, path=stem + ending)


def _source_in(holder: Entry, work: Work) -> dict[str, bytes]:
    if SAVED_AS_TEXT.search(holder.path):
        return {SAVED_AS_TEXT.sub(r"\1", holder.path): holder.read()}
    if (notebook := notebook_files(holder.read())) is None:
        work.notes.append(f"{holder.path} is damaged, is not a notebook, or has over {MOST_CELLS:,} cells.")
        return {}
    code, written = notebook
    folder = holder.path.removesuffix(basename(holder.path))
    files = {folder + name: data for name, data in written.items() if name.strip(".")}
    return ({NOTEBOOK.sub(".py", holder.path): code} if code else {}) | files


def _choose(entries: list[Entry], wanted: Wanted, work: Work) -> tuple[dict[str, bytes], Mentions]:
    # What lies in a build folder is the student's own, unless it is a copy of a file outside.
    originals = {basename(entry.path) for entry in entries if not _is_in_build_folder(entry.path)}
    kept, spare, copies = [], [], []
    for entry in entries:
        if wanted.names(entry.path) and not ARCHIVE.search(entry.path):
            kept.append(entry)
        elif _is_in_build_folder(entry.path) and basename(entry.path) in originals:
            copies.append(entry)
        else:
            (kept if wanted.is_source(entry.path) or _is_plain_data(entry) else spare).append(entry)
    _check_limits(kept, "The program's files", MOST_KEPT_MB)
    files: dict[str, bytes] = {}
    for entry in kept:
        _put(files, entry, work)
    mentions = Mentions(
        (data for path, data in files.items() if wanted.is_source(path)),
        (data for path, data in files.items() if not wanted.is_source(path) and len(data) < _LONGEST_TABLE),
    )
    left_out = copies + _add_what_is_read(files, spare, mentions, work)
    if paths := [entry.path for entry in left_out if not (files and _is_no_loss(entry.path))]:
        work.notes.append(f"{LEFT_OUT}: {listed(sorted(paths), 10)}.")
    return files, mentions


def _add_what_is_read(
    files: dict[str, bytes], spare: list[Entry], mentions: Mentions, work: Work
) -> list[Entry]:
    """Adds the spare files that the program may need, as far as the limits allow, and returns the others."""
    in_java = any(language_of(path) == "java" for path in files)

    def is_named(entry: Entry) -> bool:
        return any(map(mentions.names, (entry.path, *earlier_names(entry.path))))

    def may_be_read(entry: Entry) -> bool:
        if _LIBRARY.search(entry.path):
            return in_java
        unlikely = _is_no_loss(entry.path) or entry.path.lower().endswith(_COMPILED)
        return not unlikely and mentions.may_read(entry.path)

    room, left_out = MOST_KEPT_MB * MB - sum(map(len, files.values())), []
    for entry in sorted(spare, key=lambda entry: (not is_named(entry), entry.size)):
        named = is_named(entry)
        if not (named or may_be_read(entry)):
            left_out.append(entry)
        elif entry.size <= room and len(files) < MOST_KEPT:
            _put(files, entry, work)
            room -= entry.size
        else:
            left_out.append(entry)
            if named:
                limits = f"{MOST_KEPT} files and {MOST_KEPT_MB} MB"
                work.doubts.append(
                    f"The program names {entry.path}, but was run without it: the limit is {limits}."
                )
    return left_out


def _is_no_loss(path: str) -> bool:
    """A hidden file, or one whose contents were taken out."""
    return bool(basename(path).startswith(".") or ARCHIVE.search(path) or NOTEBOOK.search(path))


def _is_in_build_folder(path: str) -> bool:
    return not _BUILD_FOLDERS.isdisjoint(path.split("/")[:-1])


def _is_plain_data(entry: Entry) -> bool:
    path = entry.path
    unlikely = DOCUMENT.search(path) or BUILT.search(path) or basename(path).startswith(".")
    return entry.size <= MOST_DATA_MB * MB and not unlikely and not _is_in_build_folder(path)


def _check_limits(entries: list[Entry], what: str, most_mb: int) -> None:
    if len(entries) > MOST_KEPT:
        raise Refused(
            f"The work has {len(entries):,} files, and the limit is {MOST_KEPT}. Send only the program."
        )
    if sum(entry.size for entry in entries) > most_mb * MB:
        raise Refused(f"{what} come to more than {most_mb} MB, which is the limit.")


def _put(files: dict[str, bytes], entry: Entry, work: Work) -> None:
    path, data = _portable(entry.path), entry.read()
    if files.get(path, data) != data:
        work.doubts.append(f"Two different files are named {path}. The later one was used.")
    files[path] = data


def _portable(path: str) -> str:
    """A path that every system can create, and that stays inside its folder."""
    parts = (re.sub(r'[\x00-\x1f<>:"|?*\\]|^\.+$', "_", part) for part in path.split("/"))
    return "/".join(part for part in parts if part)


def _unwrapped(files: dict[str, bytes]) -> dict[str, bytes]:
    """Without the folders that only wrap everything. A Python package isn't one, nor a `src` that holds data."""
    while len(tops := {path.partition("/")[:2] for path in files}) == 1:
        top, slash = tops.pop()
        if not slash or f"{top}/__init__.py" in files:
            break
        if top == "src" and not all(map(language_of, files)):  # the program may open "src/words.txt"
            break
        files = {path.partition("/")[2]: data for path, data in files.items()}
    return files
