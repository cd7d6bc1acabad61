"""The files of the built-in assignments' solutions, starters and faulty variants."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from boardmark.fixtures import assignment_folders

FIXTURES = Path(__file__).parents[2] / "fixtures"
SOLUTIONS = FIXTURES / "solutions"
ASSIGNMENTS = FIXTURES / "assignments"


@dataclass(frozen=True, kw_only=True)
class Fault:
    """A small edit of a solution, and the check that must catch it."""

    assignment: str
    name: str
    solution: str
    file: str
    check: str
    edits: list[list[str]] = field(repr=False)
    moves: int | None = None  # the length of the shortest script that shows it
    also: list[str] = field(default_factory=list)  # other checks that may rightly fail too
    ci: bool = False  # in the default test set

    @property
    def language(self):
        return "java" if self.file.endswith(".java") else self.solution.partition("-")[0]

    @property
    def files(self):
        return self.applied_to(solution_files(self.assignment, self.solution))

    def applied_to(self, files):
        """These files with the fault added, so that one program can be given several."""
        text = files[self.file].decode("utf-8")
        for old, new in self.edits:
            if text.count(old) != 1:
                raise ValueError(f"{self.name}: {old!r} is in {self.file} {text.count(old)} times, not once")
            text = text.replace(old, new)
        return {**files, self.file: text.encode("utf-8")}


def folder_files(folder):
    """A folder's files by relative path, with the same line ends in any checkout."""
    paths = sorted(p for p in folder.rglob("*") if p.is_file() and "__pycache__" not in p.parts)
    if not paths:
        raise FileNotFoundError(f"no files in {folder}")
    return {p.relative_to(folder).as_posix(): p.read_bytes().replace(b"\r\n", b"\n") for p in paths}


def _subfolders(folder):
    return sorted(p.name for p in folder.glob("*") if p.is_dir() and p.name != "__pycache__")


def solved_assignments():
    return _subfolders(SOLUTIONS)


def solution_names(assignment):
    return _subfolders(SOLUTIONS / assignment)


def solution_files(assignment, which="python"):
    return folder_files(SOLUTIONS / assignment / which)


def edited_solution(assignment, *edits, which="python"):
    """With each pair's old text replaced, wherever it is."""
    files = solution_files(assignment, which)
    for old, new in edits:
        assert any(old.encode() in data for data in files.values()), old
        files = {path: data.replace(old.encode(), new.encode()) for path, data in files.items()}
    return files


def starter_names(assignment):
    return _subfolders(assignment_folders()[assignment] / "starter")


def starter_files(assignment, which="python"):
    return folder_files(assignment_folders()[assignment] / "starter" / which)


def faults(assignment):
    path = SOLUTIONS / assignment / "faults.toml"
    if not path.exists():
        return []
    tables = tomllib.loads(path.read_text(encoding="utf-8"))["fault"]
    return [Fault(assignment=assignment, **table) for table in tables]


def fault(assignment, name, language="python"):
    (found,) = (f for f in faults(assignment) if (f.name, f.language) == (name, language))
    return found
