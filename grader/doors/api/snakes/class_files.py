"""Finds a student's classes among their files, and makes programs of some of them with ours beside them."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePosixPath

from .....fixtures import ASSIGNMENTS
from .....sandbox import Files, Program
from .....sandbox.languages.python_versions import compiles
from .....sandbox.paths import Language, language_of
from .....sandbox.source.outline import Outline, outline, plain
from .....sandbox.source.roles import Entry
from .....sandbox.source.sources import Sources
from .....sandbox.source.text import as_utf8, in_package, source_text
from ....actions.snakes import CLASSES, DICE, GAME, LIST, PLACEMENT, PLAYER, SQUARE, file_name
from ....assignment import Assignment
from ....given import find_work
from ....provided import lay_over

KIT = {"python": "boardmark_kit.py", "java": "BoardmarkKit.java"}
GAME_KIT = {"python": "boardmark_game.py", "java": "BoardmarkGame.java"}
SCRIPTED_DICE_FILE, SCRIPTED_PLAYER_FILE = "ScriptedDice.java", "ScriptedPlayer.java"

_FOLDER = "sheetc"
_KIT = Path(__file__).parent / "kit"
_STARTER = ASSIGNMENTS / "snakes" / "starter"
_KINDS = (*CLASSES, LIST)
_HEADS = (GAME, PLAYER, SQUARE, DICE, PLACEMENT, LIST)  # the first that a folder has gives it its name


@dataclass(frozen=True)
class ClassFiles:
    language: Language
    home: PurePosixPath  # the folder that holds it
    paths: dict[str, str]  # the file of each class that we found
    files: Files  # without other copies of those classes
    supplied_list: bytes

    def path(self, kind: str) -> str:
        """Where the class is, or where it would go."""
        return self.paths.get(kind) or str(self.home / file_name(kind, self.language))

    @property
    def kit(self) -> str:
        return str(self.home / KIT[self.language])

    def has_syntax_error(self, kind: str) -> bool:
        """Only a compiler can say, since the syntax may be newer than the grammar. Java's runs later."""
        path = self.paths[kind]
        return self.language == "python" and not compiles(source_text(path, self.files[path]))

    def program_with(
        self, own: Collection[str], scripted: Collection[str], packages: tuple[str, ...]
    ) -> tuple[Program, list[str]]:
        """A program with these classes of the student's, and the files to build. The starter's stand in.

        `scripted` names the files of our own subclasses that Java needs.
        """
        kept = {self.paths[kind] for kind in own}
        dropped = set(self.paths.values()) - kept
        files = {path: data for path, data in self.files.items() if path not in dropped}
        names = [KIT[self.language], GAME_KIT[self.language], *(scripted if self.language == "java" else ())]
        ours = {str(self.home / name): (_KIT / name).read_bytes() for name in names}
        for kind in (DICE, SQUARE, PLAYER, LIST):
            data = self.supplied_list if kind == LIST else _starter(kind, self.language)
            if self.path(kind) not in kept:
                ours[self.path(kind)] = data
        if self.language == "python":  # a stand-in Square imports it by this name
            ours.setdefault(str(self.home / file_name(LIST, "python")), self.supplied_list)
        else:
            package = self._package
            ours = {path: in_package(package, data) for path, data in ours.items()}
        main = self.kit if self.language == "python" else ""
        return Program(files | ours, self.language, main, packages), sorted({*kept, *ours})

    @property
    def _package(self) -> str:
        paths = [self.paths[kind] for kind in (SQUARE, PLAYER, DICE, *CLASSES) if kind in self.paths]
        return outline(paths[0], self.files[paths[0]]).declared.package if paths else ""


def folders_of_classes(sources: Sources) -> Iterator[Entry]:
    """An entry for each folder with some of the classes, and one for each other version of a class in it.

    The handout has the work put in sheetC, so those folders fit best.
    """
    folders: dict[tuple[PurePosixPath, object], dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for path, source in sources.items():
        for kind in _defines(source):
            folders[PurePosixPath(path).parent, language_of(path)][kind].append(path)
    for (folder, _), having in folders.items():
        usual = {
            kind: min(paths, key=lambda p: _rank(kind, sources[p], folder)) for kind, paths in having.items()
        }
        head = next(usual[kind] for kind in _HEADS if kind in usual)
        fit = (folder.name.lower() != _FOLDER) + (_FOLDER not in str(folder).lower())
        fit += 3 * (usual.keys() <= {PLACEMENT, LIST})
        chosen = tuple(usual[kind] for kind in CLASSES if kind in usual)
        yield Entry(head, fit=fit, order=-len(usual), beside=chosen)
        for kind in having.keys() & set(CLASSES):
            others = tuple(path for path in chosen if path != usual[kind])
            spare = (p for p in having[kind] if p not in chosen and not _is_starter(kind, sources[p]))
            yield from (Entry(path, fit=fit, beside=others) for path in spare)


def find_class_files(files: Files, assignment: Assignment) -> ClassFiles | None:
    """The likeliest of a submission's sets of classes, with the provided files laid over it."""
    candidates = find_work(assignment, lay_over(assignment, files).files, folders_of_classes).candidates
    return class_files(candidates[0].program, assignment.files) if candidates else None


def class_files(program: Program, handed_out: Files) -> ClassFiles | None:
    """The classes in the folder of the program's file. One that isn't there may be below it, or elsewhere."""
    if not program.path:
        return None
    home, tongue = PurePosixPath(program.path).parent, program.language
    sources = Sources({path: data for path, data in program.files.items() if language_of(path) == tongue})
    defined = {path: kinds for path, source in sources.items() if (kinds := _defines(source))}
    paths = dict.fromkeys(defined[program.path], program.path)
    for kind in _KINDS:
        if having := [path for path, kinds in defined.items() if kind in kinds]:
            paths.setdefault(kind, min(having, key=lambda path: _rank(kind, sources[path], home)))
    kept = {
        path: data for path, data in program.files.items() if path not in defined or path in paths.values()
    }
    name = file_name(LIST, tongue)
    supplied = handed_out.get(f"provided/{name}") or handed_out.get(f"starter/{tongue}/{name}")
    supplied = supplied or _starter(LIST, tongue)
    return ClassFiles(tongue, home, paths, kept, as_utf8(name, supplied))


def _rank(kind: str, source: Outline, home: PurePosixPath) -> tuple[object, ...]:
    """Lowest is best, among the files that have this class."""
    path = PurePosixPath(source.path)
    away = path.parent != home, not path.is_relative_to(home)
    return *away, _is_starter(kind, source), plain(path.stem) != plain(kind), len(path.parts), source.path


def _defines(source: Outline) -> set[str]:
    kinds = {kind.name.rpartition("$")[2] for kind in source.declared.classes}.intersection(_KINDS)
    if language_of(source.path) == "python":
        kinds.discard(PLACEMENT)
        kinds |= {PLACEMENT for f in source.functions if plain(f.name) == "islegal" and not kinds}
    # A file that is named for a class is that class's file, even if we can't find the class in it.
    named = {kind for kind in _KINDS if plain(kind) == plain(PurePosixPath(source.path).stem)}
    return kinds | named if source.broken or PLACEMENT in named else kinds


@cache
def _starter(kind: str, language: str) -> bytes:
    return (_STARTER / language / file_name(kind, language)).read_bytes()


def _is_starter(kind: str, source: Outline) -> bool:
    language = language_of(source.path) or ""
    return (
        kind != PLACEMENT
        and source.digest == outline(file_name(kind, language), _starter(kind, language)).digest
    )
