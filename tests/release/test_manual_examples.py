"""The examples in the README and the docs work. Those of agents.md are run in tests/agents."""

import re
import shlex
import shutil
import socketserver
import tomllib
import webbrowser
from pathlib import Path

import pytest
from click.testing import CliRunner

from boardmark.cli.main import main
from boardmark.grader import load_assignment
from boardmark.grader.course import read_roster
from boardmark.grader.playing import Act, find_lab, open_window
from boardmark.sandbox import Limits, best_isolation
from support.downloads import write_folder
from support.manual import PAGES, ROOT, blocks
from support.publishing import boardmark, lab, run_python
from support.solutions import solution_files

STARTER_BOT = (ROOT / "fixtures" / "bots" / "python_starter.py").read_bytes()
GAME = solution_files("tictactoe")["game.py"]
CANVAS = "Student,ID,Tic-tac-toe (7)\n    Points Possible,,10\nSample One,11,\n"
FAULTY = "fixtures/sample-class/sample-03.py"
# Each of these takes seconds, and other tests run its like. The slow set runs them too.
COSTLY = re.compile(
    r"doctor|validate|sample-class -o|bots/|bots.zip --sheet|check (?!tictactoe fixtures)|grade snakes"
    r"|review results$"
)
SHORTER = {"validate": ["--mutants", "2"], "tournament": ["--games", "2"]}


def commands_in(name):
    lines = (line for block in blocks(name, "", "sh") for line in block.splitlines())
    # The address in a --cluster example is nobody's, so that line is never run.
    return [line for line in lines if line.startswith("boardmark ") and "--cluster" not in line]


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """A folder with the files that the pages take their reader to have."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


def furnish(desk):
    (record,) = blocks("docs/playing.md", "json")
    files = {
        "game.py": GAME,
        "my-solution/game.py": GAME,
        "canvas/one_11_1_game.py": GAME,
        "grades.csv": CANVAS,
    }
    files |= {"my_bot.py": STARTER_BOT, "bots/mine.py": STARTER_BOT, "game.json": record}
    (files["my_tictactoe.py"], *_) = solution_files("tictactoe-lab").values()
    files |= solution_files("tictactoe", "swing-buttons")
    write_folder(desk, files)
    write_folder(desk / "class" / "sample-01", solution_files("snakes"))
    write_folder(desk / "sheetC", solution_files("snakes"))
    shutil.copytree(ROOT / "fixtures" / "sample-class", desk / "fixtures" / "sample-class")
    shutil.make_archive("submissions", "zip", "canvas")
    shutil.make_archive("class", "zip", "class")
    write_folder(desk / "entries", {"one_11_1_bot.py": STARTER_BOT, "two_12_2_bot.py": STARTER_BOT})
    shutil.make_archive("bots", "zip", "entries")
    for folder in ("canvas", "class", "entries"):
        shutil.rmtree(folder)


@pytest.mark.parametrize("whole", [False, pytest.param(True, marks=pytest.mark.slow)], ids=["quick", "whole"])
@pytest.mark.parametrize("name", [name for name in PAGES if commands_in(name)])
def test_a_pages_commands_run_in_order(name, whole, desk, monkeypatch):
    furnish(desk)
    monkeypatch.setattr(webbrowser, "open", lambda address: True)
    monkeypatch.setattr(socketserver.BaseServer, "serve_forever", lambda *_, **__: None)  # as after Ctrl-C

    for line in commands_in(name):
        if whole or not COSTLY.search(line):
            words = shlex.split(line, comments=True)[1:]
            words += SHORTER.get(words[0], [])
            run = CliRunner().invoke(main, words, input="quit\n", catch_exceptions=False)
            assert run.exit_code in ((0, 1) if words[0] == "check" else (0,)), f"{line}\n{run.output}"
            assert run.output.strip()
            if FAULTY in words:
                (shown,) = blocks(name, "text")
                assert [part for part in shown.split("...\n") if part not in run.output] == []


def test_the_job_of_an_instructor_takes_five_commands_at_most():
    first = blocks("docs/instructors.md", "sh")[0]
    verbs = re.findall(r"^boardmark (\w+)", first, re.MULTILINE)

    assert (verbs[0], verbs[-1], len(verbs) <= 5) == ("new", "review", True)


def test_the_reference_grades_a_program(desk, capsys):
    (source,) = solution_files("nim").values()
    Path("nim.py").write_bytes(source)
    (example,) = blocks("docs/reference.md", "python")

    exec(example, {})

    assert example.endswith(f"# {capsys.readouterr().out}")


@pytest.mark.parametrize("example", blocks("docs/notebooks.md", "python"))
def test_a_notebook_example_prints_what_it_says(example, capsys):
    exec(example, {})

    assert example.endswith(f"# {capsys.readouterr().out}")


def test_the_strategy_example_tells_a_good_bot_from_a_bad_one():
    (example,) = blocks("docs/publishing.md", "python")
    names = {"my_bot": lambda state: state.legal_moves()[0]}
    exec(example, names)

    names["test_my_bot_moves_legally"]()
    names["my_bot"] = lambda state: 0
    with pytest.raises(AssertionError):
        names["test_my_bot_moves_legally"]()


def test_the_lab_kits_example_draws_a_dot():
    (example,) = blocks("docs/lab-kit.md", "python")

    with open_window(find_lab({"dots.py": example.encode()}), Limits(), best_isolation()) as window:
        window.start()
        view = window.act(Act.click(1, 2))

    assert (view.ending, view.said) == (None, ("One more dot.",))


@pytest.mark.parametrize(("start", "file"), [("def choose", "mine.py"), ("public class", "Mine.java")])
def test_the_bots_play_without_a_forfeit(desk, start, file):
    (source,) = (block for block in blocks("docs/bots.md", "") if block.startswith(start))
    write_folder(desk, {file: source})

    assert "ready for a tournament" in boardmark("tournament", "tictactoe", file, "--try", "--games", 2)


def settings():
    tables = ((name, block) for name in PAGES for block in blocks(name, "toml", ""))
    return [(name, block) for name, block in tables if re.match(r"\[+(?!project|\[|fault)", block)]


@pytest.mark.parametrize(("name", "example"), settings(), ids=lambda text: text.splitlines()[0])
def test_a_table_can_be_pasted_into_an_assignment(desk, name, example):
    rubric = 'game = "tictactoe"\n[[criteria]]\nname = "It runs"\npoints = 1\nchecks = ["runs.starts"]\n'
    (table,) = tomllib.loads(example)

    without, pasted = (load_assignment(lab(desk, more, rubric)) for more in ("", example))

    assert getattr(pasted, table) != getattr(without, table)


def test_the_example_board_and_roster_are_read(desk):
    (board,), (roster,) = blocks("docs/playing.md", "toml"), blocks("docs/instructors.md", "csv")
    write_folder(desk, {"board.toml": board, "roster.csv": roster})

    assert '"legal": true' in boardmark("solve", "snakes", "--file", "board.toml", "--json")
    assert [(each.id, each.team) for each in read_roster(desk / "roster.csv").members] == [
        ("0042", "Red"),
        ("0043", "Red"),
    ]


@pytest.mark.slow
def test_the_pytest_command(desk):
    write_folder(desk, {"game.py": GAME})
    boardmark("new", "tictactoe", "week3")
    (line,) = (block for block in blocks("docs/publishing.md", "sh") if block.startswith("pytest"))

    run = run_python("-m", *shlex.split(line, comments=True))

    assert (run.returncode, " passed" in run.stdout) == (0, True), run.stdout
