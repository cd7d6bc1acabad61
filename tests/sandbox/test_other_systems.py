"""What differs on Windows and macOS, as far as Linux can show it. tests/windows runs the real thing under Wine."""

import os
import platform
import shlex
import sys
from pathlib import Path

import pytest

from boardmark.engine import BoardmarkError
from boardmark.grader import grade_submission, load_assignment
from boardmark.sandbox import Cause, Ending
from boardmark.sandbox.languages.jdk import find_jdk
from boardmark.sandbox.system import advice, windows_names
from support.classes import nim
from support.publishing import lab
from support.snippets import Snippets

PAUSES = {
    "plain": "import msvcrt\nmsvcrt.getch()",
    "wide, by its own name": "from msvcrt import getwch as key\nkey()",
    "in a function": "def pause():\n    import os, msvcrt as m\n    m.getche()\npause()",
    "beside a library that looks for it": "import msvcrt, subprocess\nassert not subprocess._mswindows\nmsvcrt.getch()",
    "optional": "try:\n    import msvcrt\nexcept ImportError:\n    input()\nelse:\n    1 / 0",
}
KEYS = {
    "kept": "import msvcrt\nkey = msvcrt.getch()",
    "compared": "import msvcrt\nwhile msvcrt.getch() != b'q': pass",
    "polled": "import msvcrt\nwhile not msvcrt.kbhit(): pass",
    "caught": "import msvcrt\nwhile True:\n  try: print(msvcrt.getwch())\n  except: pass",
    "another function": "import msvcrt\nmsvcrt.putch(b'a')",
}


@pytest.fixture(scope="module")
def keys():
    snippets = Snippets("python", {title: f"{code}\nprint('on')" for title, code in (PAUSES | KEYS).items()})
    with snippets.box:
        yield snippets


@pytest.mark.parametrize("title", PAUSES)
def test_a_key_that_is_only_waited_for_is_a_line(keys, title):
    assert [keys.run(title), keys.run(title, "")] == [("", None), ("on\n", Ending(Cause.EXIT))]


@pytest.mark.parametrize("title", KEYS)
def test_a_key_that_is_looked_at_goes_to_a_person_with_its_line(keys, title):
    _, ending = keys.run(title, "q")

    assert (ending.cause, "single keys" in ending.message) == (Cause.UNSUPPORTED, True)
    assert "msvcrt." in ending.source


def test_a_python_run_closes_the_files_that_the_last_one_left_open(open_box):
    source = """
        import sys
        print(open("log.txt").read(), hasattr(sys, "kept") and not sys.kept.closed)
        sys.kept = open("log.txt", "a")
        sys.kept.write("more")
        input()
    """
    runs = open_box({"game.py": source, "log.txt": "old"}).console().replay([[]] * 3)

    assert [replies[0].text for replies in runs] == ["old False\n"] * 3


def test_a_java_run_closes_the_files_that_the_last_one_left_open(open_box):
    source = """public class Main { public static void main(String[] a) throws Exception {
        var file = new java.io.RandomAccessFile("log.txt", "rw");
        var lock = file.getChannel().lock();
        System.out.println(lock.isValid());
        System.in.read();
        lock.release(); } }"""
    runs = open_box({"Main.java": source, "log.txt": "old"}).console().replay([[]] * 3)

    assert [(replies[0].text, replies[0].ending) for replies in runs] == [("true\n", None)] * 3


@pytest.fixture
def as_windows(monkeypatch):
    monkeypatch.setattr(windows_names, "ON_WINDOWS", True)
    monkeypatch.setattr(windows_names, "FOLDS_CASE", True)


def test_the_names_that_windows_reserves(as_windows):
    reserved = [
        "aux.py",
        "CON.py",
        "a/Nul",
        "com1.tar.gz",
        "prn/a.py",
        "lpt9 .txt",
        "a:b.py",
        "why?.txt",
        "a./b",
    ]
    plain = ["auxiliary.py", "my.aux", "connect4.py", "com10.py", "./a.py", "Zoë 李.py", ".hidden"]

    assert list(filter(windows_names.is_reserved, reserved + plain)) == reserved


@pytest.mark.parametrize(
    ("files", "named"),
    [
        ({"CON.py": nim()}, "CON.py"),
        ({"game.py": b"import aux\n" + nim(), "aux.py": b""}, "aux.py"),
        ({"game.py": b"open('prn.txt')\n" + nim(), "prn.txt": b""}, "prn.txt"),
        ({"game.py": b"import a, A\n" + nim(), "a.py": b"", "A.py": b""}, "A.py and a.py"),
        ({"Main.java": b"class Main { public static void main(String[] a) {} } class Aux {}"}, "Aux.class"),
    ],
)
def test_a_file_that_windows_cant_hold_is_named_and_costs_nothing(tmp_path, as_windows, files, named):
    result = grade_submission(load_assignment(lab(tmp_path)), files)
    said = " ".join([*result.doubts, *result.notes, *(c.ending.message for c in result.checks if c.ending)])

    assert (result.score, named in said, "Rename" in said) == (None, True, True)


def test_such_a_file_does_no_harm_where_nothing_uses_it(tmp_path, as_windows):
    assert (
        grade_submission(load_assignment(lab(tmp_path)), {"game.py": nim(), "aux.py": b"x = 1"}).score == 10
    )


def jdk_in(folder, version):
    (folder / "bin").mkdir(parents=True)
    (folder / "bin" / "javac").touch(0o755)
    (folder / "release").write_text(f'JAVA_VERSION="{version}"\n', encoding="ascii")
    return folder


@pytest.mark.parametrize(
    ("on_path", "java_home", "found"),
    [("", "{}", 21), ("", '"{}"', 21), ("", "{}/bin/", 21), ("1.8.0_401", "{}", 21), ("17.0.2", "{}", 17)],
)
def test_java_home_serves_where_the_path_has_no_jdk_that_will_do(
    tmp_path, monkeypatch, on_path, java_home, found
):
    monkeypatch.setenv("PATH", str(jdk_in(tmp_path / "a", on_path) / "bin" if on_path else tmp_path))
    monkeypatch.setenv("JAVA_HOME", java_home.format(jdk_in(tmp_path / "jdk é", "21.0.1")))

    assert find_jdk().version == found


def test_a_shim_leads_to_a_jdk_whose_path_has_accents(tmp_path, monkeypatch):
    home, shim = jdk_in(tmp_path / "jdk é", "21.0.1"), tmp_path / "shims" / "javac"
    shim.parent.mkdir()
    shim.write_text(f"#!/bin/sh\nprintf '\\351\\n    java.home = {home}\\r\\n' >&2\n", encoding="utf-8")
    shim.chmod(0o755)
    monkeypatch.setenv("PATH", str(shim.parent))

    assert find_jdk().home == home


def test_without_a_jdk_each_place_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(jdk_in(tmp_path / "old", "11.0.2") / "bin"))
    monkeypatch.setenv("JAVA_HOME", str(tmp_path))

    with pytest.raises(
        BoardmarkError, match=r"JDK 11, which is too old, and there is no javac in JAVA_HOME \("
    ):
        find_jdk()


@pytest.mark.parametrize(
    ("system", "release", "start"),
    [
        ("win32", {}, "winget install"),
        ("darwin", {}, "brew install"),
        ("linux", {"ID": "linuxmint", "ID_LIKE": "ubuntu debian"}, "sudo apt install"),
        ("linux", {"ID": "rocky", "ID_LIKE": "rhel centos fedora"}, "sudo dnf install"),
        ("linux", {"ID": "nixos"}, ""),
    ],
)
def test_advice_fits_the_system(monkeypatch, system, release, start):
    monkeypatch.setattr(sys, "platform", system)
    monkeypatch.setattr(platform, "freedesktop_os_release", lambda: release)

    assert advice.system_install("jdk").rpartition(" ")[0].removesuffix(" --cask") == start


def test_an_extra_is_added_to_our_own_environment(monkeypatch):
    monkeypatch.setattr(sys, "executable", python := os.fspath(Path("my tools", "python")))

    assert shlex.split(advice.add_extra("fast")) == [python, "-m", "pip", "install", "boardmark[fast]"]


SAYS = 'System.out.println("{}"); new java.util.Scanner(System.in).nextLine();'
MAINS = {
    "Heir": f"class Heir extends Base {{}} abstract class Base {{ void main() {{ {SAYS.format('ok')} }} }}",
    "Both": f"class Both {{ void main() {{}} static void main(String[] a) {{ {SAYS.format('ok')} }} }}",
    "Hides": f"class Hides {{ private void main(String[] a) {{}} void main() {{ {SAYS.format('ok')} }} }}",
    "Counts": f"class Counts {{ int main(String[] a) {{ return 0; }} void main() {{ {SAYS.format('ok')} }} }}",
    "Static": f"class Static extends Old {{}} class Old {{ static void main(String... a) {{ {SAYS.format('ok')} }} }}",
}


@pytest.mark.parametrize("name", [pytest.param(n, marks=[pytest.mark.slow] * (n != "Hides")) for n in MAINS])
def test_a_class_is_started_as_java_would(open_box, name):
    assert open_box({f"{name}.java": MAINS[name]}, main=name).console().start().text == "ok\n"
