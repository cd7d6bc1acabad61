"""Finds a student's classes among their files, and makes programs of some of them with ours beside them."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from ....engine.text import decode_text
from ....fixtures import ASSIGNMENTS
from ....sandbox import Files, Program
from ....sandbox.java_source import in_package, read_java
from ....sandbox.paths import Language, language_of
from ...given import is_untouched
from ...source.outline import outline, plain
from .interface import CLASSES, DICE, LIST, PLACEMENT, PLAYER, SQUARE, file_name

KIT = {"python": "boardmark_kit.py", "java": "BoardmarkKit.java"}
SCRIPTED_DICE_FILE = "ScriptedDice.java"

_FOLDER = "sheetc"
_KIT = Path(__file__).parent / "kit"
_STARTER = ASSIGNMENTS / "snakes" / "starter"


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
        return outline(self.paths[kind], self.files[self.paths[kind]]).broken

    def lineup(
        self, own: Collection[str], scripted: bool, packages: tuple[str, ...]
    ) -> tuple[Program, list[str]]:
        """A program with these classes of the student's, and the files to build. The starter's stand in."""
        kept = {self.paths[kind] for kind in own}
        dropped = set(self.paths.values()) - kept
        files = {path: data for path, data in self.files.items() if path not in dropped}
        ours = {self.kit: (_KIT / KIT[self.language]).read_bytes()}
        if scripted and self.language == "java":
            ours[str(self.home / SCRIPTED_DICE_FILE)] = (_KIT / SCRIPTED_DICE_FILE).read_bytes()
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
        return read_java(paths[0], self.files[paths[0]]).package if paths else ""


def find_class_files(files: Files, language: str = "", handed_out: Files | None = None) -> ClassFiles | None:
    """The folder with the student's own writing in it: of several, the one called sheetC."""
    sources: dict[str, set[str]] = {}
    folders: dict[tuple[PurePosixPath, Language], list[str]] = defaultdict(list)
    for path, data in sorted(files.items()):
        if (tongue := language_of(path)) and language in ("", tongue) and (kinds := _defines(path, data)):
            sources[path] = kinds
            folders[PurePosixPath(path).parent, tongue].append(path)
    if not folders:
        return None

    def rank(place: tuple[PurePosixPath, Language]) -> tuple[object, ...]:
        folder, tongue = place
        own = {k for p in folders[place] for k in sources[p] if _is_own(k, files[p], tongue)}
        return (
            not own,
            folder.name.lower() != _FOLDER,
            _FOLDER not in str(folder).lower(),
            -len(own),
            len(folder.parts),
        )

    home, tongue = min(folders, key=rank)
    candidates = [path for (_, other), paths in folders.items() if other == tongue for path in paths]
    paths = {}
    for kind in (*CLASSES, LIST):
        having = [PurePosixPath(path) for path in candidates if kind in sources[path]]
        if near := [path for path in having if kind == PLACEMENT or path.is_relative_to(home)] or having:
            best = min(near, key=lambda p: (p.parent != home, plain(p.stem) != plain(kind), len(p.parts)))
            paths[kind] = str(best)
    kept = {path: data for path, data in files.items() if path not in sources or path in paths.values()}
    supplied = (handed_out or {}).get(f"starter/{tongue}/{file_name(LIST, tongue)}") or _starter(LIST, tongue)
    return ClassFiles(tongue, home, paths, kept, decode_text(supplied).encode("utf-8"))


def _defines(path: str, data: bytes) -> set[str]:
    source = outline(path, data)
    kinds = {kind for kind in (*CLASSES, LIST) if kind in source.classes}
    if language_of(path) == "python":
        kinds.discard(PLACEMENT)
        kinds |= {PLACEMENT for f in source.functions if plain(f.name) == "islegal" and not kinds}
    # A file that is named for a class is that class's file, even if we can't find the class in it.
    named = {kind for kind in (*CLASSES, LIST) if plain(kind) == plain(PurePosixPath(path).stem)}
    return kinds | named if source.broken or PLACEMENT in named else kinds


def _starter(kind: str, language: str) -> bytes:
    return (_STARTER / language / file_name(kind, language)).read_bytes()


def _is_own(kind: str, data: bytes, language: str) -> bool:
    return kind not in (LIST, PLACEMENT) and not is_untouched(data, [_starter(kind, language)])
