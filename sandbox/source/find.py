"""Chooses the programs that a submission's author may have meant."""

from collections.abc import Collection, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from ...engine.errors import BoardmarkError, suggest
from ..paths import is_aside, is_stated, is_test, language_of
from ..program import Files, Program
from .outline import MOST_FILE_BYTES, Outline, outline
from .roles import Entry, Role, runnable, takes_input
from .sources import Sources
from .syntax import TooMuchSource

MOST_COMPARED = 50  # entries that are searched for copies of one another

_LAUNCHER_CALLS = 12
_USUAL_NAMES = ("main", "game", "play", "app", "run", "bot")
_TEST_TOOLS = {"pytest", "unittest", "junit", "setuptools"}


class Candidate(NamedTuple):
    program: Program
    sources: tuple[str, ...] = ()  # its file, and those that it uses
    launcher: bool = False  # it only starts what other files hold


class Found(NamedTuple):
    candidates: list[Candidate]  # the likeliest first, and no two with the same code
    untouched: bool = False  # the one candidate is as it was handed out
    unused: Sequence[
        str
    ] = ()  # the author's own files that are in no candidate, apart from tests and launchers


def find_program(
    files: Files,
    *,
    main: str = "",
    hint: str = "",
    language: str = "",
    packages: Sequence[str] = (),
    build: Sequence[str] = (),
    run: Sequence[str] = (),
) -> Program | None:
    """The likeliest program to start, or None if the files hold no source."""
    found = find(files, main=main, hint=hint, language=language, packages=packages, build=build, run=run)
    return found.candidates[0].program if found.candidates else None


def find(
    files: Files,
    role: Role = runnable,
    *,
    given: Files | None = None,
    ignored: Collection[str] = (),
    main: str = "",
    hint: str = "",
    language: str = "",
    packages: Sequence[str] = (),
    build: Sequence[str] = (),
    run: Sequence[str] = (),
) -> Found:
    """Raises TooMuchSource past a limit. Source with nothing in this role gives one program with no `main`.

    `given` are the files that were handed out, and `ignored` the paths that can't be the program. `main` is the
    file or class that was asked for, and `hint` a word that its name may hold.
    """
    if language not in ("", "python", "java", "command"):
        known = suggest(language, ("python", "java", "command"))
        raise BoardmarkError(f'There is no language "{language}". {known}')
    if language == "command" or (run and not language):
        return Found([Candidate(Program(files, "command", main, tuple(packages), tuple(build), tuple(run)))])
    sources = Sources({path: data for path, data in files.items() if path not in ignored})
    allowed = [path for path in sources if language in ("", language_of(path))]
    if not allowed:
        return Found([])
    _require_whole(sources)
    entries = [entry for entry in role(sources) if language in ("", language_of(entry.path))]
    handed_out = {outline(path, data).digest for path, data in (given or {}).items() if language_of(path)}
    handed_out.discard("")
    untouched = [entry for entry in entries if sources[entry.path].digest in handed_out]
    own = _own_files(sources, handed_out, {entry.path for entry in untouched if entry.fit == 0})
    working = sources.reaching(own)
    work = [entry for entry in entries if working.intersection((entry.path, *entry.beside))]
    likely = _narrowed(work or untouched or entries, sources, main)
    modules = {other for path in sources if not is_aside(path) for other in sources.used(path)}
    likely.sort(key=lambda entry: _rank(entry, sources, modules, hint))
    if not likely:
        tongue = language_of(min(allowed, key=lambda path: path not in own)) or "python"
        return Found([Candidate(Program(files, tongue, packages=tuple(packages)), tuple(allowed))])
    candidates = _distinct(likely if work else likely[:1], sources, files, tuple(packages))
    used = {path for candidate in candidates for path in candidate.sources}
    return Found(candidates, bool(untouched and not work), sorted(own - used))


def _require_whole(sources: Sources) -> None:
    """A long Python file is harmless where it can't hide the program: it is imported, or it is the only one."""
    for path, source in sources.items():
        if source.cut and len(sources) > 1 and not (language_of(path) == "python" and sources.users(path)):
            raise TooMuchSource(f"{path} is over the {MOST_FILE_BYTES:,} bytes that we read of one file.")


def _own_files(sources: Sources, handed_out: set[str], starters: set[str]) -> set[str]:
    """The files with code of the author's own, apart from tests and from scripts that only start a starter."""
    changed = (path for path, source in sources.items() if source.digest and source.digest not in handed_out)
    return {
        path
        for path in changed
        if not _is_test(sources, path)
        and not (_is_launcher(sources[path]) and starters.intersection(sources.used(path)))
    }


def _is_test(sources: Sources, path: str) -> bool:
    """A beginner's whole program may be called test.py, so the name alone proves nothing."""
    source = sources[path]
    if not source.words.isdisjoint(_TEST_TOOLS):
        return is_test(path) or not takes_input(source)
    return is_test(path) and bool(sources.used(path)) and not takes_input(source)


def _is_launcher(source: Outline) -> bool:
    small = len(source.calls) <= _LAUNCHER_CALLS and all(f.name == "main" for f in source.functions)
    return small and not takes_input(source)


def _narrowed(entries: list[Entry], sources: Sources, main: str) -> list[Entry]:
    """Those that were asked for, if any were. Of them, those that fit best; and a test only as a last resort."""
    stated = [e for e in entries if is_stated(main, e.path, sources[e.path].qualified(e.name))]
    tests = {path for path in sources if _is_test(sources, path)}
    suites = {
        path for path in tests if not sources[path].words.isdisjoint(_TEST_TOOLS)
    }  # these start no game
    graded = [((entry.path in suites, entry.fit, entry.path in tests), entry) for entry in stated or entries]
    best = min((grade for grade, _ in graded), default=None)
    return [entry for grade, entry in graded if grade == best]


def _rank(entry: Entry, sources: Sources, used: set[str], hint: str) -> tuple[object, ...]:
    """Lowest is likeliest. What a file does counts for more than what it is called."""
    path, letters = entry.path, _letters(PurePosixPath(entry.path).stem)
    return (
        is_aside(path),
        entry.order,
        path in used,
        "final" not in letters,
        not (hint and _letters(hint) in letters),
        letters not in _USUAL_NAMES,
        path.count("/"),
        -sources[path].lines,
        path,
    )


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


def _distinct(
    entries: list[Entry], sources: Sources, files: Files, packages: tuple[str, ...]
) -> list[Candidate]:
    candidates: dict[object, Candidate] = {}
    for number, entry in enumerate(entries):
        source, language = sources[entry.path], language_of(entry.path) or "python"
        main = source.qualified(entry.name) if language == "java" else entry.path
        program = Program(files, language, main, packages, path=entry.path, class_name=entry.name)
        if number >= MOST_COMPARED:
            candidates[number] = Candidate(program, (entry.path,))
            continue
        reached = tuple(sources.reached([entry.path, *entry.beside]))
        code = "" if source.declared.compact else entry.name, source.digest
        key = code, frozenset(sources[path].digest for path in reached)
        candidates.setdefault(key, Candidate(program, reached, len(reached) > 1 and _is_launcher(source)))
    return list(candidates.values())
