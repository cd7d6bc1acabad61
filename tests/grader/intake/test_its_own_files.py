"""A program gets its files as its author had them, however they were sent."""

import gzip
import io
import json
import tarfile

import pytest

from boardmark.grader.intake import Refused, Wanted
from boardmark.jobs.intake.entries import Entry
from boardmark.jobs.intake.unpack import unpack
from support.downloads import notebook_of, tar_of, zip_of

GAME = b"print('nim')\n"
JAVA = b"public class Game {}\n"


def work_of(files, wanted=None, renamed=False):
    entries = [Entry(path, len(data), lambda data=data: data) for path, data in files.items()]
    return unpack(entries, wanted or Wanted(), renamed=renamed)


@pytest.mark.parametrize(
    ("code", "path"),
    [
        ('open("trophy.md")', "trophy.md"),
        ("open(f'{winner}.HTML')", "x.html"),
        ("open(os.path.join('art', name))", "art/x.svg"),
        ("for name in os.listdir(): pass", "x.rtf"),
        ("open('.scores')", ".scores"),
        ("open('out/high scores.txt')", "out/high scores.txt"),
        ("open('games.out')", "games.out"),
        ("open('book.bin')", "book.bin"),
    ],
)
def test_a_file_is_kept_whatever_its_ending_if_the_program_may_read_it(code, path):
    data = {path: bytes(2 << 20) if "book" in path else b"data"}
    assert path in work_of({"game.py": code.encode()} | data).files
    assert list(work_of({"game.py": GAME} | data).files) == ["game.py"]


def test_a_data_file_may_name_another():
    files = {"game.py": GAME, "settings.ini": b"rules = rules.md", "rules.md": b"", "report.md": b""}
    assert list(work_of(files).files) == ["game.py", "rules.md", "settings.ini"]


def test_a_file_that_is_named_but_too_large_goes_to_a_person():
    work = work_of({"game.py": b"open('book.bin')", "book.bin": bytes(17 << 20)})
    assert list(work.files) == ["game.py"]
    assert "run without it" in work.doubts[0]


def test_a_java_project_keeps_its_resources_and_libraries_but_not_its_output():
    kept = {
        "src/Game.java": JAVA + b'//"/rules.md"',
        "src/main/resources/rules.md": b"",
        "lib/std.jar": b"PK",
    }
    built = {"target/classes/rules.md": b"", "target/game.jar": b"PK", "bin/Game.class": b""}
    assert work_of(kept | built).files == kept


def test_data_that_only_a_copy_of_the_program_came_with_is_put_beside_it():
    work = work_of({"game.py": GAME, "all.zip": zip_of({"lab/game.py": GAME, "lab/heaps.txt": b"7"})})
    assert (work.files, work.doubts) == ({"game.py": GAME, "heaps.txt": b"7"}, [])


@pytest.mark.parametrize(
    ("code", "sent", "opened"),
    [
        (
            "open('level-1.txt'), open('level-2.txt')",
            ["level-1.txt", "level-2.txt"],
            ["level-1.txt", "level-2.txt"],
        ),
        ("open(f'level-{n}.txt')", ["level-1.txt", "level-2-1.txt"], ["level-1.txt", "level-2.txt"]),
        ("open('level.txt')", ["level-3.txt"], ["level.txt"]),
        ("open('level-1.txt')", ["level-1-1.txt"], ["level-1.txt"]),
        ("open(name + '.txt')", ["level-3.txt"], ["level.txt"]),
    ],
)
def test_canvas_renaming_is_told_from_the_authors_own_numbers(code, sent, opened):
    work = work_of({"game.py": code.encode()} | {name: name[::-1].encode() for name in sent}, renamed=True)
    assert ([work.files[name].decode()[::-1] for name in opened], work.doubts) == (sent, [])


def test_canvas_renames_nothing_inside_an_archive_or_that_the_assignment_names():
    packed = {"connect-4.py": GAME, "level-1.txt": b""}
    assert work_of({"hw-1.zip": zip_of(packed)}, renamed=True).files == packed
    assert list(work_of({"connect-4.py": GAME}, Wanted(main="connect-4.py"), True).files) == ["connect-4.py"]


def test_a_module_that_a_browser_renamed_can_be_imported():
    assert list(work_of({"game.py": b"import board", "board (1).py": b""}).files) == ["board.py", "game.py"]


@pytest.mark.parametrize(
    ("files", "renamed", "doubt"),
    [
        ({"game.py": b"open('a.txt')", "a.txt": b"1", "a-1.txt": b"2"}, True, "a-1.txt was used"),
        (
            {"game.py": b"import board", "board.py": b"a", "board (1).py": b"b"},
            False,
            "2 versions of board.py",
        ),
        ({"game.py": GAME, "a:b.txt": b"1", "a_b.txt": b"2"}, False, "Two different files"),
        ({"game.py": GAME, "final.7z": b""}, False, "can't open"),
    ],
)
def test_a_choice_between_files_goes_to_a_person(files, renamed, doubt):
    (said,) = work_of(files, renamed=renamed).doubts
    assert doubt in said


@pytest.mark.parametrize(
    ("name", "mode"),
    [("a.tar.gz", "gz"), ("a.TGZ", "gz"), ("a.tar-1.gz", "gz"), ("a.tar (1).gz", "gz"), ("a.zip", "gz")]
    + [("a.tar", ""), ("a.tar.gz", ""), ("a.tar.bz2", "bz2"), ("a.tar.xz", "xz")],
)
def test_a_tar_is_opened(name, mode):
    packed = tar_of({"./hw/game.py": GAME, "./hw/._game.py": b"\0", "./hw/big.txt": bytes(900_000)}, mode)
    assert work_of({name: packed}).files == {"big.txt": bytes(900_000), "game.py": GAME}


def header(name, **fields):
    info = tarfile.TarInfo(name)
    for field, value in fields.items():
        setattr(info, field, value)
    return info.tobuf(tarfile.GNU_FORMAT)


UNSAFE_TARS = {
    "leads out of the tar": lambda: tar_of({"../evil.py": b""}),
    "is a link": lambda: gzip.compress(header("a.py", type=tarfile.SYMTYPE, linkname="/etc/passwd")),
    "more than 256 MB": lambda: gzip.compress(header("zeros", size=1 << 40)),
    "more than 20,000 files": lambda: gzip.compress(header(".git/x") * 20_001),
    "more than 1,000 characters": lambda: tar_of({"a/" * 600 + "game.py": b""}),
    "is damaged": lambda: gzip.compress(header("x", type=tarfile.XHDTYPE, size=1 << 30)),
    "or is damaged": lambda: gzip.compress(
        (header("x", type=tarfile.XHDTYPE, size=3072) + b"6 a=b\n" * 512 + header("f")) * 1000
    ),
    "not a tar": lambda: gzip.compress(GAME),
}


@pytest.mark.parametrize("message", UNSAFE_TARS)
def test_an_unsafe_or_damaged_tar_is_refused_with_the_reason(message):
    with pytest.raises(Refused, match=message):
        work_of({"work.tar.gz": UNSAFE_TARS[message]()})


def test_no_damage_to_a_tar_gives_a_traceback_or_other_files():
    packed, refused = tar_of({"lab/game.py": GAME * 5}), 0
    for at in range(len(packed)):
        try:
            work = work_of({"a.tgz": packed[:at] + bytes([packed[at] ^ 0xFF]) + packed[at + 1 :]})
            assert work.files == {"game.py": GAME * 5}
        except Refused:
            refused += 1
    assert refused > len(packed) / 2


def test_a_sparse_file_in_a_tar_is_refused():
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        info = tarfile.TarInfo("game.py")
        info.pax_headers = {"GNU.sparse.map": "0,0", "GNU.sparse.size": "9000000"}
        archive.addfile(info)
    with pytest.raises(Refused):
        work_of({"work.tgz": packed.getvalue()})


def test_a_notebook_runs_as_its_code_cells_do():
    cells = ["!pip install x\nif True:\n    %clear\nrows = 7", "%%bash\nls", '%%time\ntext = """\n%s"""']
    work = work_of({"nim.ipynb": notebook_of([*cells, "%%writefile board.py\nWIDTH = 3"])})
    names = {}
    exec(work.files["nim.py"], names)
    assert (names["rows"], names["text"], work.files["board.py"]) == (7, "\n%s", b"WIDTH = 3")


@pytest.mark.parametrize(
    ("files", "names"),
    [
        ({"game.py.txt": GAME}, ["game.py"]),
        ({"game.py-1.txt": GAME}, ["game.py"]),
        ({"Game.java.TXT": JAVA}, ["Game.java"]),
        ({"game.py": GAME, "game.py.txt": GAME}, ["game.py"]),
        ({"my game": b"print(input())", "notes.txt": b"It uses input() a lot."}, ["my game.py", "notes.txt"]),
        ({"Game.txt": b"public class Game { public static void main(String[] a) {} }"}, ["Game.java"]),
        (
            {"game.py": GAME, "play": b"#!/usr/bin/python3\nimport game", "LICENSE": b"MIT"},
            ["LICENSE", "game.py", "play.py"],
        ),
        ({".py": b"input()"}, ["game.py"]),
        ({"game.py": GAME, "draft.txt": b"input()"}, ["draft.txt", "game.py"]),
        ({"game.py": b"# In[1]:\n\n" + GAME, "game.ipynb": notebook_of([GAME.decode()])}, ["game.py"]),
        (
            {"game.py": b"pass", "game.ipynb": notebook_of([GAME.decode()])},
            ["game (from ipynb).py", "game.py"],
        ),
    ],
)
def test_source_under_another_ending_is_taken_out_but_not_twice(files, names):
    assert list(work_of(files).files) == names


@pytest.mark.parametrize(
    "files",
    [
        {"a.ipynb": b"[" * 100_000},
        {"a.ipynb": json.dumps({"cells": [{"cell_type": "code", "source": 7}]}).encode()},
        {"a.ipynb": b'{"cells": [], "metadata": ' + b"[" * 100_000},
        {"a.ipynb": notebook_of(["x = 1"] * 1001)},
        {"a.zip": zip_of({})},
        {"a.zip": zip_of({"lab/__pycache__/game.pyc": b""})},
        {".game.py": GAME},
    ],
)
def test_whatever_was_sent_leaves_a_note(files):
    work = work_of(files)
    assert (work.files, bool(work.notes)) == ({}, True)
