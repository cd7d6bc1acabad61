"""What can be learnt from a submission's source without running it."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from posixpath import basename

from ...engine import TwoPlayerState
from ...fixtures.kit import ANY_GAME, kit_files
from ...sandbox import Program
from ...sandbox.paths import is_clutter, language_of
from ...sandbox.source.outline import MOST_FILE_BYTES, Outline, outline, plain
from ..assignment import Assignment
from ..given import LAUNCHER, is_kit, is_untouched
from ..intake import wanted_by
from ..provided import provided_among
from ..results import CheckResult, Verdict
from . import facts, game_over, header, imports

__all__ = ["source_checks", "source_facts"]

_LOADERS = {"__import__", "import_module", "exec", "runpy", "forName"}
_MAX_FILES_DESCRIBED = 8


def source_checks(
    assignment: Assignment,
    program: Program,
    sources: Collection[str] = (),
    compiles: bool = False,
    works: bool = False,
) -> list[CheckResult]:
    """The source checks that the assignment asks for. `sources` are the program's files, if there are others too.

    `works` says that it passed some check of its behaviour.
    """
    listed = [check for check in (game_over.CHECK, header.CHECK) if check in assignment.checks]
    listed += [imports.CHECK] * bool(assignment.program.forbid)
    if not listed:
        return []
    if why := _unreadable(program.files):
        return [CheckResult(id=check, status=Verdict.UNDECIDED, message=why) for check in listed]
    own, given = _own(assignment, program.files), _outlines(assignment.files)
    kit = _outlines(kit_files("python") | kit_files("java")) if assignment.door == "clicks" else []
    hooks = frozenset(plain(function.name) for source in kit for function in source.functions)
    # A call from a starter file that the student left alone is still a call.
    code = _outlines({p: data for p, data in program.files.items() if not is_kit(p)})
    provided = provided_among(assignment, program.files)
    code = [_only_calls(source) if source.path in provided else source for source in code]
    # A draft's method earns nothing. But a program that loads a file by its name may use any.
    if sources and all(source.words.isdisjoint(_LOADERS) for source in code if source.path in sources):
        code = [source for source in code if source.path in sources]
    paths = {source.path for source in code}
    written = [source for source in own if source.path in paths]
    results = [
        game_over.check_game_over(written if kit and written else code, hooks, compiles),
        header.check_header(own, given),
    ]
    if assignment.program.forbid:
        # A student who works in the assignment's own starter/ makes their code look as if it was handed out.
        theirs = own if written or not works else [source for source in code if source.path not in provided]
        texts = {source.path: program.files[source.path] for source in theirs}
        results.append(
            imports.check_imports(assignment.program.forbid, sources or texts, texts, program.files)
        )
    return [result for result in results if result.id in listed]


def _only_calls(source: Outline) -> Outline:
    """A provided file may call the student's methods, but its own earn nothing."""
    return replace(source, functions=(), calls=tuple(replace(call, inside="") for call in source.calls))


def source_facts(assignment: Assignment, files: Mapping[str, bytes]) -> list[str]:
    """Plain facts to show beside a manual criterion. They judge nothing."""
    found: list[str] = []
    if patterns := assignment.program.keep:
        named = wanted_by(assignment).names
        documents = {
            path: data for path, data in sorted(files.items()) if named(path) and not language_of(path)
        }
        found += facts.document_facts(documents, patterns)
    if why := _unreadable(files):
        return [*found, why]
    own = _own(assignment, files)
    if assignment.door in ("console", "window", "clicks") and _has_turns(assignment):
        found.append(facts.turn_fact(own))
    found += [fact for source in own[:_MAX_FILES_DESCRIBED] for fact in facts.code_facts(source)]
    return found + facts.header_fact(own)


def _has_turns(assignment: Assignment) -> bool:
    return assignment.game == ANY_GAME or issubclass(assignment.rules, TwoPlayerState)


def _unreadable(files: Mapping[str, bytes]) -> str:
    sizes = [len(data) for path, data in files.items() if language_of(path)]
    if not sizes:
        return "We can only read Python and Java source, and found none."
    if max(sizes) > MOST_FILE_BYTES:
        return f"A source file is over the {MOST_FILE_BYTES:,} bytes that we read."
    return ""


def _outlines(files: Mapping[str, bytes]) -> list[Outline]:
    return [
        outline(path, data)
        for path, data in sorted(files.items())
        if language_of(path) and not is_clutter(path)
    ]


def _own(assignment: Assignment, files: Mapping[str, bytes]) -> list[Outline]:
    """The student's work, longest first: not the kit, a provided file, or one that is as it was handed out."""
    given = [data for path, data in assignment.files.items() if language_of(path)]
    sources = {path: data for path, data in files.items() if language_of(path) and not is_kit(path)}
    provided = provided_among(assignment, sources)
    own = {
        path: data
        for path, data in sources.items()
        if basename(path) != LAUNCHER and path not in provided and not is_untouched(path, data, given)
    }
    return sorted(_outlines(own), key=lambda source: -source.lines)
