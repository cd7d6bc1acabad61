"""Gives files back the names that an LMS or a browser took from them."""

import re
from collections import defaultdict
from pathlib import PurePosixPath

from ...sandbox.java_source import read_java
from ...sandbox.paths import language_of

# Canvas counts up to 7 and then adds a UUID. A browser adds "(1)".
_SENT_AGAIN = re.compile(r"(-[1-7]|-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}| ?\(\d+\))+(?=\.\w+$)")


def restore_names(files: dict[str, bytes], notes: list[str], *, renamed: bool) -> dict[str, bytes]:
    """Of two versions of one file, the one that comes last is kept."""
    versions: dict[str, list[str]] = defaultdict(list)
    for path, data in files.items():
        versions[_original_name(path, data, renamed)].append(path)
    restored = {}
    for name, paths in versions.items():
        if len(paths) > 1 and not (renamed and _are_versions([files[path] for path in paths], name)):
            restored |= {path: files[path] for path in paths}
            continue
        restored[name] = files[paths[-1]]
        if paths[-1] != name:
            notes.append(f"{paths[-1]} was read as {name}.")
        notes += [f"Left out {path}, an earlier version of {name}." for path in paths[:-1]]
    return restored


def _original_name(path: str, data: bytes, renamed: bool) -> str:
    place = PurePosixPath(path)
    if language_of(path):
        place = place.with_suffix(place.suffix.lower())
    if place.suffix == ".java":  # it compiles only under the name of its public class
        source = read_java(path, data)
        declared = [name for name in source.types if name in source.words]  # a compact file declares none
        if declared and place.stem not in declared:
            return str(place.with_stem(source.stem if source.stem in declared else declared[0]))
    return _SENT_AGAIN.sub("", str(place)) if renamed else str(place)


def _are_versions(contents: list[bytes], name: str) -> bool:
    """game-1.py and game-2.py share most lines. part-1.py and part-2.py don't."""
    lines = [set(data.split(b"\n")) for data in contents]
    return name.endswith(".java") or 2 * len(set.intersection(*lines)) >= min(map(len, lines))
