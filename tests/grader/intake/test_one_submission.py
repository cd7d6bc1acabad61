"""Reading one student's file, folder or zip."""

import stat
import struct
import zipfile

import pytest
from msgspec.structs import replace

from boardmark.engine.errors import BoardmarkError
from boardmark.grader.assignment import Assignment, ProgramSettings
from boardmark.grader.intake import Refused, read_submission
from support.downloads import write_folder, write_zip, zip_of

NIM = Assignment(game="nim")
GAME = b"print('nim')\n"
JAVA = b"import java.util.*;\n\npublic class Game {\n    static class Heap {}\n}\n"
CLUTTER = {
    "__MACOSX/lab/._game.py": b"\0",
    "lab/.DS_Store": b"\0",
    "lab/.git/hooks/check.py": b"",
    "lab/__pycache__/game.cpython-312.pyc": b"\0",
    "lab/env/pyvenv.cfg": b"",
    "lab/env/bin/activate_this.py": b"",
    "lab/out/Game.class": b"\0",
    "lab/build/lib/game.py": b"an old copy",
    "Report.pdf": b"%PDF",
    "lab/README.md": b"# Nim",
}


@pytest.fixture(params=["folder", "zip"])
def sent(request, tmp_path):
    if request.param == "zip":
        return lambda files: write_zip(tmp_path / "work.zip", files)
    return lambda files: write_folder(tmp_path / "work", files)


def test_wrapper_folders_build_output_and_documents_are_looked_past(sent):
    path = sent(CLUTTER | {"lab/game.py": GAME, "lab/heaps.txt": b"7 5 3"})
    assert read_submission(path, NIM) == {"game.py": GAME, "heaps.txt": b"7 5 3"}


def test_a_document_that_the_assignment_names_is_kept(sent):
    assignment = replace(NIM, program=ProgramSettings(keep=("readme.*",)))
    assert list(read_submission(sent(CLUTTER | {"lab/game.py": GAME}), assignment)) == [
        "README.md",
        "game.py",
    ]


@pytest.mark.parametrize(
    ("files", "names"),
    [
        ({"lab.zip": zip_of({"lab/inner.zip": zip_of({"game.py": GAME})})}, ["game.py"]),
        ({"game.py": GAME, "all.zip": zip_of({"game.py": GAME})}, ["game.py"]),
        ({"game.py": GAME, "all.zip": zip_of({"game.py": GAME, "heap.py": b""})}, ["game.py", "heap.py"]),
        ({"Game-2.java": JAVA}, ["Game.java"]),
        ({"Game (1).java": JAVA.decode().encode("utf-16")}, ["Game.java"]),
        ({"Game-2.java": b"/*\nclass of 2030\n*/\nclass Game {}"}, ["Game.java"]),
        ({"Game-2.java": b"class Game {\n    public class Heap {}\n}"}, ["Game.java"]),
        ({"Game.java": b"record Heap(int size) {}\nvoid main() {}"}, ["Game.java"]),
        ({"GAME.PY": GAME}, ["GAME.py"]),
        ({"connect-4.py": GAME}, ["connect-4.py"]),
        ({"bin/game.py": GAME}, ["game.py"]),
        ({"lab/pyvenv.cfg": b"", "lab/Scripts/tool.py": b"", "lab/game.py": GAME}, ["game.py"]),
        ({"nim/__init__.py": b"", "nim/game.py": GAME}, ["nim/__init__.py", "nim/game.py"]),
    ],
)
def test_the_program_is_found_under_a_name_that_runs(sent, files, names):
    assert list(read_submission(sent(files), NIM)) == names


def test_any_source_counts_where_the_assignment_gives_the_commands(sent):
    assignment = replace(NIM, program=ProgramSettings(language="command", run=("./nim",)))
    path = sent({"nim.c": b"", "Makefile": b"", "nim.o": b"", "a.out": b""})
    assert list(read_submission(path, assignment)) == ["Makefile", "nim.c"]


def test_names_from_windows_and_macos_zips_are_read(tmp_path):
    packed = zip_of({"lab\\xxxuego.py": GAME, "lab\\a:b.txt": b""}).replace(b"xxx", "n\u0303".encode())
    (tmp_path / "work.zip").write_bytes(packed)
    assert list(read_submission(tmp_path / "work.zip", NIM)) == ["a_b.txt", "ñuego.py"]


def test_a_link_in_a_folder_leads_nowhere(tmp_path):
    secret = write_folder(tmp_path / "classmate", {"answer.py": b"secret"})
    work = write_folder(tmp_path / "work", {"game.py": GAME})
    (work / "answer.py").symlink_to(secret / "answer.py")
    (work / "theirs").symlink_to(secret)
    assert read_submission(work, NIM) == {"game.py": GAME}


def link(name):
    info = zipfile.ZipInfo(name)
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return info


def with_index_field(packed, offset, value):
    at = packed.rindex(b"PK\x01\x02") + offset
    return packed[:at] + value + packed[at + len(value) :]


def nested(depth):
    return zip_of({"inner.zip": nested(depth - 1)} if depth > 1 else {"game.py": GAME})


UNSAFE = {
    "leads out of the zip": lambda: zip_of({"game.py": GAME, "lab/../../evil.py": b""}),
    '"/etc/evil.py"': lambda: zip_of({"/etc/evil.py": b""}),
    '"C:/evil.py"': lambda: zip_of({"C:\\evil.py": b""}),
    "is a link": lambda: zip_of({"game.py": GAME, link("answer.py"): "../answer.py"}),
    "more than 256 MB": lambda: with_index_field(zip_of({"zeros.bin": b""}), 24, struct.pack("<I", 2**31)),
    "more than 16 MB": lambda: zip_of({"game.py": b" " * (17 << 20)}),
    "more than 20,000 files": lambda: zip_of({f"{n}": b"" for n in range(20_001)}, zipfile.ZIP_STORED),
    "the limit is 500": lambda: zip_of({f"{n}.py": b"" for n in range(501)}),
    "more than 3 deep": lambda: nested(4),
    "more than 50 zips": lambda: zip_of({f"{n}.zip": nested(1) for n in range(50)}),
    "password": lambda: with_index_field(zip_of({"game.py": GAME}), 8, b"\x01"),
    "unusual method": lambda: zip_of({"game.py": GAME}, zipfile.ZIP_BZIP2),
    "damaged inside": lambda: with_index_field(zip_of({"game.py": b" " * 10**6}), 24, struct.pack("<I", 9)),
    "not a zip": lambda: zip_of({"game.py": GAME})[:-30],
}


@pytest.mark.parametrize("message", UNSAFE)
def test_an_unsafe_or_damaged_zip_is_refused_with_the_reason(tmp_path, message):
    (tmp_path / "work.zip").write_bytes(UNSAFE[message]())
    with pytest.raises(Refused, match=message):
        read_submission(tmp_path / "work.zip", NIM)


def test_nesting_up_to_the_limit_is_read(tmp_path):
    (tmp_path / "work.zip").write_bytes(nested(3))
    assert read_submission(tmp_path / "work.zip", NIM) == {"game.py": GAME}


def test_no_damage_to_a_zip_gives_a_traceback(tmp_path):
    packed, refused = zip_of({"lab/game.py": GAME * 5}), 0
    for at in range(len(packed)):
        (tmp_path / "work.zip").write_bytes(packed[:at] + bytes([packed[at] ^ 0xFF]) + packed[at + 1 :])
        try:
            assert list(read_submission(tmp_path / "work.zip", NIM).values()) == [GAME * 5]
        except BoardmarkError:
            refused += 1
    assert refused > 20


def test_a_missing_path_and_a_folder_with_no_program_are_named(tmp_path):
    with pytest.raises(BoardmarkError, match="nowhere: there is no such file"):
        read_submission(tmp_path / "nowhere", NIM)
    with pytest.raises(BoardmarkError, match="no .py or .java file here.*game.docx"):
        read_submission(write_folder(tmp_path, {"game.docx": b""}), NIM)
