"""What a person should know of a submission's files before they accept the points that its program lost."""

import re
from posixpath import basename, split, splitext

from ..engine.wording import listed
from ..sandbox import Files
from ..sandbox.paths import is_aside, is_clutter, language_of
from ..sandbox.source.find import Candidate, Found
from ..sandbox.source.outline import outline
from ..sandbox.source.text import SAVE_AS_UTF8, is_guessed
from ..sandbox.system.windows_names import why_unwritable

# Files that may hold a program, and that we can't run.
_OTHER_CODE = re.compile(r"(?!readme|requirements).*\.(c|cc|cpp|cs|go|js|kt|rb|rs|ts|pyw|ipynb|txt)", re.I)
# Western words have their accented letters in ones and twos, among plain ones.
_NOT_WESTERN = re.compile(r"[^\0-\x7f]{3}|(?<![A-Za-z])[^\0-\x7f]{2}(?![A-Za-z])|\ufffd")


def file_doubts(candidate: Candidate, found: Found, given: Files, *, finished: bool = False) -> list[str]:
    """A program that is nearly `finished` is the work, whatever longer files lie beside it."""
    files = candidate.program.files
    doubts = [f"{why} That may have cost points."] if (why := why_unwritable(files)) else []
    if found.untouched:
        handed_out = set(map(basename, given))
        foreign = [p for p in files if _OTHER_CODE.fullmatch(basename(p)) and basename(p) not in handed_out]
        if others := [path for path in (*found.unused, *foreign) if not is_clutter(path)]:
            doubts.append(
                f"We ran {candidate.program.path}, whose code is still as it was handed out. "
                f"The work may be in {listed(others, 3)}, which we couldn't take for the program."
            )
    elif twins := _twins(candidate, found):
        doubts.append(f"The program ran without {listed(twins, 3)}, another version of a file that it uses.")
    elif not finished and (longer := _longer_programs(candidate, found)):
        doubts.append(
            f"We ran {candidate.program.path}, but {listed(longer, 3)} is longer and may be the work."
        )
    for path in candidate.sources:
        if is_guessed(path, files[path]):
            source = outline(path, files[path])
            if _NOT_WESTERN.search("\n".join([source.literals, *source.words])):
                return [*doubts, f"{path} {SAVE_AS_UTF8} That may have cost points."]
    return doubts


def _longer_programs(candidate: Candidate, found: Found) -> list[str]:
    """Unused files that outweigh the whole program. One may take its input in a way that we don't know."""
    files = candidate.program.files
    lines = sum(outline(path, files[path]).lines for path in candidate.sources)
    return [p for p in found.unused if not is_aside(p) and outline(p, files[p]).lines > lines]


def _twins(candidate: Candidate, found: Found) -> list[str]:
    """Files of the student's that nothing uses, and that are second versions of the program's modules."""
    files = candidate.program.files
    used = {
        name for path in candidate.sources if path != candidate.program.path for name in _names(path, files)
    }
    codes = {outline(path, files[path]).digest for path in candidate.sources}
    twins = (path for path in found.unused if used & _names(path, files))
    return [path for path in twins if outline(path, files[path]).digest not in codes]


def _names(path: str, files: Files) -> set[tuple[str, str]]:
    """Its folder with each of its Java classes, or with its module's name less any "(1)" or "- Copy"."""
    folder, name = split(path)
    if language_of(path) == "java":
        return {(folder, kind) for kind in outline(path, files[path]).types}
    return {(folder, re.split(r"\W", splitext(name)[0])[0] + ".py")}
