"""The main jobs, on a real Windows Python and JDK. scripts/test-windows runs these."""

import json
import re
import shutil
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from support.classes import ASSIGNMENT, LATE, MANUAL, nim, rows_of
from support.downloads import write_folder
from support.manual import ROOT
from support.publishing import boardmark, lab
from support.solutions import solution_files

pytestmark = pytest.mark.windows

SOLUTIONS = ROOT / "fixtures" / "solutions"
QUICK = """
game = "tictactoe"
every_position = false
[[criteria]]
name = "Plays"
points = 10
checks = ["runs.starts", "legality.accepts", "legality.refuses", "gameover.win", "gameover.tie"]
"""
# As Excel does: it lets others read the file, but not replace it.
HOLD_OPEN = "import sys; file = open(sys.argv[1]); print(flush=True); sys.stdin.read()"
COUNT_PROCESSES = """
import pathlib, sys
from boardmark.sandbox import Box, Limits, find_program, supervisor
start, started = supervisor.Supervisor.start, []
supervisor.Supervisor.start = lambda *given: started.append(1) or start(*given)
files = {path.name: path.read_bytes() for path in pathlib.Path("work").iterdir()}
with Box(find_program(files), Limits(), "limits-only") as box, box.console() as console:
    console.replay([[]])
    started.clear()
    print(len(started), *[replies[0].text.strip() for replies in console.replay([[]] * 5)], len(started))
"""
JAVA = """import java.io.*; import java.nio.file.*; import java.util.*;
public class Main {{ static Object held; public static void main(String[] a) throws Exception {{
    System.out.println(new File("log.txt").exists()); {}; System.in.read(); }} }}"""
PYTHON = "import os\nprint(str(os.path.exists('log.txt')).lower())\n{}\ndef main(): input()\nmain()"
HOLDERS = {
    "open": {"game.py": PYTHON.format("log = open('log.txt', 'w')")},
    "logging": {"game.py": PYTHON.format("import logging; logging.basicConfig(filename='log.txt')")},
    "sqlite": {
        "game.py": PYTHON.format(
            "import sqlite3; db = sqlite3.connect('log.txt'); db.execute('create table t(a)')"
        )
    },
    "own folder": {"game.py": PYTHON.format("open('log.txt', 'w'); os.mkdir('saves'); os.chdir('saves')")},
    "FileWriter": {"Main.java": JAVA.format('held = new PrintWriter(new FileWriter("log.txt"))')},
    "PrintStream": {"Main.java": JAVA.format('held = new PrintStream("log.txt")')},
    "Files": {"Main.java": JAVA.format('held = Files.newBufferedWriter(Path.of("log.txt"))')},
    "Scanner": {
        "Main.java": JAVA.format('new FileWriter("log.txt").close(); held = new Scanner(new File("log.txt"))')
    },
}


def findings_in(result):
    checks = [(c["id"], c["status"], c["message"], c["input"]) for c in result["checks"]]
    return result["status"], result["earned"], result["pending"], checks


def test_doctor_finds_both_languages(windows):
    where = windows.run(
        windows.python, "-c", "import sys, tempfile; print(sys.platform, tempfile.gettempdir())"
    )
    diagnosis = json.loads(windows.boardmark("doctor", "--json"))

    assert where.startswith(f"win32 {windows.home}")
    assert [each["name"] for each in diagnosis["languages"] if each["works"]] == ["python", "java"]


def test_java_works_on_a_disk_without_short_names(windows, desk):
    code = (
        "from boardmark.sandbox.system import windows_names; windows_names._short = str;"
        "from boardmark.cli.main import main; main()"
    )
    java = solution_files("nim", "java")["Nim.java"].replace(b"{7, 5, 3}", b"{3, 2, 1}")
    write_folder(lab(desk).parent, {"Nim.java": java})
    cache = rf"{windows.home}\Łódź"

    printed = windows.run(
        windows.python, "-c", code, "check", "lab", "Nim.java", cwd=desk, XDG_CACHE_HOME=cache
    )

    assert printed.startswith("Small Nim: 10 / 10")


def test_a_jdk_is_found_through_java_home_or_a_shim(windows, desk):
    (windows.profile.parents[1] / "jdk é").symlink_to(windows.runtimes / "Library" / "lib" / "jvm")
    write_folder(desk, {"javac.bat": '@"%SHIM_JDK%\\bin\\javac.exe" %*\r\n'})
    without = ";".join(windows.folders[:1])
    code = "from boardmark.sandbox.languages.jdk import find_jdk; print(find_jdk().version)"

    assert windows.run(windows.python, "-c", code, WINEPATH=without, JAVA_HOME="C:\\jdk é") == "21\n"
    assert windows.run(windows.python, "-c", code, cwd=desk, WINEPATH=without, SHIM_JDK="C:\\jdk é") == "21\n"
    assert "winget install" in windows.run(windows.python, "-c", code, WINEPATH=without, status=1)


@pytest.mark.parametrize("language", ["python", "java"])
def test_a_solution_gets_full_marks_in_every_position(windows, desk, language):
    shutil.copytree(SOLUTIONS / "tictactoe" / language, desk / "mon jeu")

    printed = windows.boardmark("check", "tictactoe", "mon jeu", cwd=desk)

    assert printed.startswith("Tic-tac-toe: 10 / 10") and "all 5,478 positions" in printed


@pytest.mark.parametrize(
    "solution",
    ["swing-buttons", "swing-drawn", "applet", "tk-buttons", "tk-canvas", "pygame-buttons", "pygame-drawn"],
)
def test_a_program_with_its_own_window_gets_full_marks(windows, desk, solution):
    shutil.copytree(SOLUTIONS / "tictactoe" / solution, lab(desk, text=QUICK).with_name("ma fenêtre"))

    result = json.loads(windows.boardmark("check", "lab", "ma fenêtre", "--json", cwd=desk))

    assert (result["status"], result["score"]) == ("graded", 10)


def test_the_sample_class_gets_the_findings_that_it_gets_on_linux(windows, desk):
    shutil.copytree(ROOT / "fixtures" / "sample-class", desk / "la classe")

    windows.boardmark(
        "grade", "tictactoe", "la classe", "-o", "résultats", "--no-isolation", "-j", 2, cwd=desk
    )
    boardmark("grade", "tictactoe", desk / "la classe", "-o", desk / "linux", "--no-isolation", "-j", 2)

    here, there = (
        {p.parent.name: findings_in(json.loads(p.read_bytes())) for p in desk.glob(f"{top}/*/*/result.json")}
        for top in ("linux", "résultats")
    )
    assert (there, len(there)) == (here, 8)


def test_a_mark_given_in_review_waits_for_excel_and_reaches_the_gradebook(windows, desk):
    write_folder(lab(desk, MANUAL).parent, {"class/Zoë 李.py": nim(), "class/CON.py": nim()})
    shutil.make_archive(str(desk / "class"), "zip", desk / "class")
    grade = "grade", "lab", "class.zip", "-o", "résultats", "--no-isolation", "-j", 1
    assert "Windows doesn't allow a file named CON.py" in windows.boardmark(*grade, cwd=desk)
    # Wine passes on no Ctrl-C, so the end of the input stands for it.
    code = (
        "import _thread, sys, threading; from boardmark.cli.main import main;"
        "threading.Thread(target=lambda: (sys.stdin.read(), _thread.interrupt_main()), daemon=True).start(); main()"
    )
    review = "-c", code, "review", "résultats", "--no-browser", "--port", 0, "--marker", "Sample Marker"

    with windows.start(windows.python, "-c", HOLD_OPEN, r"résultats\gradebook.csv", cwd=desk) as excel:
        excel.stdout.readline()
        with windows.start(windows.python, *review, cwd=desk) as server:
            address = re.search(r"http://127\.0\.0\.1:\d+/[\w-]+/", server.stdout.readline())[0]
            fetch = build_opener(ProxyHandler({})).open
            assert b"Small Nim" in fetch(address).read()
            (line,) = (
                x for x in json.load(fetch(f"{address}queue"))["queue"]["lines"] if "Zoë 李" in x["ids"][0]
            )
            mark = {
                "case": line["id"],
                "work": line["work"],
                "changes": [{"field": "points", "of": "Style", "value": 2}],
            }
            fetch(Request(f"{address}marks", json.dumps(mark).encode()))
            assert "Close gradebook.csv" in server.communicate()[0]
        assert "Close gradebook.csv" in windows.boardmark(*grade, cwd=desk, status=2)
    windows.boardmark(*grade, cwd=desk)

    rows = rows_of(desk / "résultats" / "gradebook.csv")
    assert [(row["student"], row["score"]) for row in rows] == [("CON", ""), ("Zoë 李", "12")]


def test_any_other_file_that_is_held_open_is_named(windows, desk):
    write_folder(lab(desk).parent, {"nim.py": nim(), "junit.xml": ""})
    unshared = (
        "import _winapi, sys; _winapi.CreateFile('junit.xml', _winapi.GENERIC_READ, 0, 0, _winapi.OPEN_EXISTING, 0, 0);"
        "print(flush=True); sys.stdin.read()"
    )
    with windows.start(windows.python, "-c", unshared, cwd=desk) as holder:
        holder.stdout.readline()

        printed = windows.boardmark("check", "lab", "nim.py", "--junit", "junit.xml", cwd=desk, status=2)

    assert "Close junit.xml" in printed


def test_a_tournament_plays_the_games_that_it_plays_on_linux(windows, desk, monkeypatch):
    monkeypatch.chdir(desk)
    boardmark("tournament", "--starters", "mes bots")
    bots = [path.relative_to(desk).as_posix() for path in sorted(desk.glob("mes bots/*[sS]tarter.[pj]*"))]
    command = "tournament", "connect4", *bots, "easy", "--games", 4, "--no-isolation", "-j", 2

    windows.boardmark(*command, "-o", "coupe", cwd=desk)
    boardmark(*command, "-o", "linux")

    games = (desk / "coupe" / "games.jsonl").read_bytes()
    assert (games, len(games.splitlines())) == ((desk / "linux" / "games.jsonl").read_bytes(), 12)


def test_the_students_launcher_sets_itself_up_and_checks(windows, desk):
    lab(desk, LATE, ASSIGNMENT)
    windows.boardmark("export", "student", "lab", "-o", "lab.zip", cwd=desk)
    shutil.unpack_archive(desk / "lab.zip", desk / "chez moi")
    copy = desk / "chez moi" / "lab"
    write_folder(copy, {"mon jeu/nim.py": nim()})

    printed = " ".join(windows.run(windows.base_python, "selfcheck.py", "mon jeu", cwd=copy).split())
    tested = windows.run(
        windows.base_python, "selfcheck.py", "pytest", "mon jeu", "lab::gameover.win", cwd=copy
    )

    for words in ("Small Nim: 10 / 10", "What to hand in: nim.py.", "Due: Monday 21 October 2030"):
        assert words in printed
    assert " 1 passed" in tested


@pytest.mark.parametrize("holder", HOLDERS)
def test_a_file_that_a_run_leaves_open_costs_no_new_process(windows, desk, holder):
    write_folder(desk / "work", HOLDERS[holder])

    assert windows.run(windows.python, "-c", COUNT_PROCESSES, cwd=desk).split() == ["0", *["false"] * 5, "0"]


@pytest.mark.parametrize(
    ("first_lines", "status"),
    [
        ("import msvcrt\nprint('Press any key to begin')\nmsvcrt.getch()\n", "graded"),
        ("import msvcrt\nif msvcrt.getch() == b'q': raise SystemExit\n", "needs-review"),
        ("try: import msvcrt\nexcept ImportError: pass\nelse: msvcrt.kbhit()\n", "graded"),
    ],
)
def test_getch_gets_the_verdict_that_it_gets_on_linux(windows, desk, first_lines, status):
    write_folder(lab(desk).parent, {"nim.py": first_lines.encode() + nim()})
    exits = {"status": int(status != "graded")}

    there = json.loads(windows.boardmark("check", "lab", "nim.py", "--json", cwd=desk, **exits))
    here = json.loads(boardmark("check", desk / "lab", desk / "nim.py", "--json", **exits))

    assert (findings_in(there), there["status"]) == (findings_in(here), status)
