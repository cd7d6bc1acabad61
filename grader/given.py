"""Tells the student's own files from those that we gave them."""

from collections.abc import Iterable
from posixpath import basename

from ..fixtures.kit import KIT_FILES
from ..sandbox import Files, Program
from ..sandbox.paths import is_stated, language_of
from ..sandbox.source.find import Found, find
from ..sandbox.source.outline import outline
from ..sandbox.source.roles import Entry, Role
from ..sandbox.source.sources import Sources
from ..sandbox.source.text import source_text
from .assignment import Assignment
from .provided import provided_among

LAUNCHER = "selfcheck.py"  # in the students' copy of an assignment


def find_work(assignment: Assignment, files: Files, role: Role) -> Found:
    """The programs that the student may have meant. `provided/` is laid over the files already.

    Raises TooMuchSource past a limit.
    """
    settings, has_kit = assignment.program, assignment.door == "clicks"
    provided = provided_among(assignment, files)

    def entries(sources: Sources) -> list[Entry]:
        """A provided file that `main` names is the only way in, whatever else the student could start."""
        found = list(role(sources))
        ours = (entry for entry in found if entry.path in provided)
        return [
            e for e in ours if is_stated(settings.main, e.path, sources[e.path].qualified(e.name))
        ] or found

    return find(
        files,
        entries,
        given=assignment.files | {path: files[path] for path in provided},
        ignored={path for path in files if basename(path) == LAUNCHER or (has_kit and is_kit(path))},
        main=settings.main,
        hint=assignment.game,
        language=settings.language,
        packages=settings.packages,
        build=settings.build,
        run=settings.run,
    )


def has_given_code(assignment: Assignment, program: Program) -> bool:
    """Whether the program's file differs from one that was handed out in no more than comments and spacing."""
    given = (outline(path, data).digest for path, data in assignment.files.items() if language_of(path))
    return outline(program.path, program.files[program.path]).digest in given


def is_kit(path: str) -> bool:
    """By its name alone, since we run our own copy in its place."""
    return basename(path) in KIT_FILES


def is_untouched(path: str, data: bytes, given: Iterable[bytes]) -> bool:
    """Whether a file is still one of those handed out, however an editor has saved or spaced it."""
    return _spaceless(path, data) in (_spaceless(path, each) for each in given)


def _spaceless(path: str, data: bytes) -> str:
    return "".join(source_text(path, data).split())
