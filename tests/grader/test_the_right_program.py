"""Which of a submission's programs is graded, and when a person is asked."""

import csv

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from boardmark.arena.entrants import entrant_of
from boardmark.cli.main import main
from boardmark.grader.assignment import Assignment, Criterion, ProgramSettings
from boardmark.grader.catalogue import role
from boardmark.grader.doubts import file_doubts
from boardmark.grader.given import find_work
from boardmark.grader.loading import load_assignment
from boardmark.grader.results import CheckResult, Examination, Status, Verdict
from boardmark.grader.scoring import score
from support.dialects import quickly
from support.solutions import FIXTURES, solution_files, starter_files

CONSOLE = load_assignment("tictactoe")
STARTERS = {path: data for path, data in CONSOLE.files.items() if path.startswith("starter/")}
STARTER = STARTERS["starter/python/game.py"]
FINISHED = solution_files("tictactoe")["game.py"]
JAVA = solution_files("tictactoe", "java")["TicTacToe.java"]
DRAFT = STARTER.replace(b"Choose a square", b"Pick a square")
LAUNCHER = b"import game\ngame.main()"
INHERITS = {
    "Game.java": b"abstract class Game { void main() { IO.readln(); } }",
    "Main.java": b"class Main extends Game {}",
}


def found_in(files, assignment=CONSOLE):
    return find_work(assignment, files, role(assignment))


def paths(files, assignment=CONSOLE):
    return [candidate.program.path for candidate in found_in(files, assignment).candidates]


def inside(folder, files):
    return {f"{folder}/{path}": data for path, data in files.items()}


@pytest.mark.parametrize(
    ("files", "meant"),
    [
        (STARTERS | {"starter/python/game.py": FINISHED}, ["starter/python/game.py"]),
        (STARTERS | {"mine.py": FINISHED}, ["mine.py"]),
        ({"game.py": b"# Sample Student\r\n" + STARTER.replace(b"    ", b"\t"), "z.py": FINISHED}, ["z.py"]),
        ({"game.py": STARTER, "main.py": LAUNCHER, "z.py": FINISHED}, ["z.py"]),
        ({"game.py": STARTER, "main.py": LAUNCHER, "selfcheck.py": b"print(input())"}, ["game.py"]),
        ({"game.py": STARTER, "z.py": b"def main():\n    input()"}, ["z.py"]),
        ({"game.py": FINISHED, "test_game.py": b"import game\nassert game.main()"}, ["game.py"]),
        (
            {"game.py": FINISHED, "tests/a.py": b"import sys, unittest\nsys.stdin = 1\nunittest.main()"},
            ["game.py"],
        ),
        ({"game.py": DRAFT, "test.py": FINISHED}, ["game.py", "test.py"]),
        ({"game.py": FINISHED, "game (1).py": FINISHED + b"# again", "old/game.py": FINISHED}, ["game.py"]),
        ({"game.py": FINISHED, "notes.py": b"print(1)", "ask.py": b"def ask(): input()"}, ["game.py"]),
        ({"game.py": DRAFT, "game (1).py": FINISHED}, ["game (1).py", "game.py"]),
        (
            {"game.py": DRAFT, "final.py": FINISHED.replace(b"def main():", b"def main(")},
            ["game.py", "final.py"],
        ),
        ({"game.py": DRAFT, "final.py": b"import tkinter\ntkinter.mainloop()"}, ["game.py", "final.py"]),
        ({"game.py": FINISHED, "TicTacToe.java": JAVA}, ["TicTacToe.java", "game.py"]),
        ({"a.py": FINISHED, "B.java": JAVA.replace(b"import", b'"import', 1)}, ["B.java", "a.py"]),
        (INHERITS, ["Main.java"]),
        ({"a.py": b"def go(): input()", "test_a.py": b"import a, unittest\nunittest.main()"}, ["a.py"]),
    ],
)
def test_the_programs_that_may_be_meant(files, meant):
    assert sorted(paths(files)) == sorted(meant)


def test_a_driver_that_was_handed_out_is_the_program_where_it_runs_the_students_module():
    given = {"driver.py": b"import rules\nrules.go(input())", "rules.py": b"def go(move): pass"}
    assignment = replace(CONSOLE, files=inside("starter", given))

    found = found_in(given | {"rules.py": b"def go(move): print(move)"}, assignment)

    assert ([each.program.path for each in found.candidates], found.untouched) == (["driver.py"], False)


@pytest.mark.parametrize(("first", "meant"), [(DRAFT, "game.py"), (STARTER, "mine.py")])
def test_the_assignments_main_settles_it_unless_that_file_is_untouched(first, meant):
    assignment = replace(CONSOLE, program=ProgramSettings(main="game.py"))

    assert paths({"game.py": first, "mine.py": FINISHED}, assignment) == [meant]


@pytest.mark.parametrize("name", ["nim-lab", "grid-lab", "snakes", "tictactoe-ai"])
def test_every_door_passes_over_its_starters_and_finds_each_version(name):
    assignment = load_assignment(name)
    work = solution_files(name)
    (path,) = paths(assignment.files | inside("mine", work), assignment)
    second = {path: data + b"\nchanged = 1\n" for path, data in work.items()}

    assert path.startswith("mine/")
    assert found_in(assignment.files, assignment).untouched
    assert len(paths(inside("mine", work) | inside("copy", work), assignment)) == 1
    assert len(paths(inside("mine", work) | inside("later", second), assignment)) == 2


def test_a_second_version_of_one_snakes_class_is_tried_too():
    work = solution_files("snakes", "java")
    draft = work["Dice.java"].replace(b"roll()", b"rolls()")

    found = paths(work | {"Dice (1).java": draft}, load_assignment("snakes"))

    assert found == ["SnakesAndLadders.java", "Dice (1).java"]


def test_a_finished_class_is_used_in_place_of_the_starter_of_its_name():
    files = starter_files("snakes", "java") | {"Dice2.java": solution_files("snakes", "java")["Dice.java"]}

    (candidate,) = found_in(files, load_assignment("snakes")).candidates

    assert {"Dice.java", "Dice2.java"}.intersection(candidate.sources) == {"Dice2.java"}


BOT = b"def choose(state, rng):\n    return state.legal_moves()[0]\n"
BOT_STARTER = (FIXTURES / "bots" / "python_starter.py").read_bytes()


@pytest.mark.parametrize(
    ("files", "plays", "doubted"),
    [
        (
            {"mine.py": BOT, "try_it.py": b"from mine import choose\n" + b"choose(1, 2)\n" * 9},
            "mine.py",
            False,
        ),
        ({"mine.py": BOT, "bot.py": BOT_STARTER}, "mine.py", False),
        ({"bot.py": b"from mine import choose", "mine.py": BOT}, "bot.py", False),
        ({"bot.py": BOT, "v2.py": BOT.replace(b"0", b"-1")}, "bot.py", True),
        ({"a.py": b"'''\ndef choose(): pass\n'''" * 9, "b.py": b"choose = min"}, "b.py", False),
        (
            {"A.java": b"abstract class A implements GameBot {}", "B.java": b"class B extends A {}"},
            "B",
            False,
        ),
    ],
)
def test_the_arena_enters_the_bot_itself(files, plays, doubted):
    entrant = entrant_of("sample", files)

    assert (entrant.program.main, bool(entrant.doubt)) == (plays, doubted)


RUBRIC = (Criterion(name="A", points=3, checks=("a",)), Criterion(name="B", points=1, checks=("b",)))
VERDICTS = {"+": Verdict.PASSED, "-": Verdict.FAILED, "?": Verdict.UNDECIDED, ".": Verdict.NOT_REACHED}


def examined(verdicts, *sources):
    """The verdicts are of runs.starts, a and b."""
    ids = zip(("runs.starts", "a", "b"), verdicts, strict=True)
    checks = [CheckResult(id=id, status=VERDICTS[sign]) for id, sign in ids]
    return Examination(checks=checks, program=sources[0], sources=list(sources))


@pytest.mark.parametrize(
    ("first", "rival", "kept", "review"),
    [
        (("+-+", "a.py"), ("++-", "b.py"), "b.py", True),
        (("+++", "a.py"), ("++-", "b.py"), "a.py", False),
        (("++-", "a.py"), ("+-?", "b.py"), "a.py", True),
        (("++-", "a.py"), ("+??", "b old.py"), "a.py", False),
        (("++-", "a.py"), ("+++", "b old.py"), "b old.py", True),
        (("++-", "a.py"), ("++-", "b.py"), "a.py", False),
        (("+++", "a.py"), ("-..", "b.py"), "a.py", False),
        (("+++", "a.py"), ("+??", "b.py"), "a.py", False),
        (("++-", "a.py"), ("-..", "b.py"), "a.py", True),
        (("++-", "a.py"), ("+??", "b.py"), "a.py", True),
        (("+--", "a.py", "b.py"), ("++-", "b.py"), "b.py", False),
        (("+??", "a.py", "b.py"), ("++-", "b.py"), "b.py", True),
    ],
)
def test_the_best_is_kept_and_a_person_is_asked_only_in_doubt(first, rival, kept, review):
    examination = replace(examined(*first), rivals=[examined(*rival)])

    result = score(Assignment(game="nim", criteria=RUBRIC), examination)

    assert result.program == kept
    assert (result.status is Status.NEEDS_REVIEW, result.score is None, bool(result.doubts)) == (review,) * 3


@pytest.mark.parametrize(
    ("best", "rival", "differences", "review"),
    [
        ("++-", "+??", {"lines": {"a.py": 90}}, True),
        ("++-", "+??", {"lines": {"a.py": 60}}, False),
        ("++-", "+??", {"lines": {"a.py": 20, "b.py": 100}}, False),
        ("+--", "+??", {"lines": {"a.py": 60}}, True),
        ("++-", "+??", {"lines": {"a.py": 200}, "has_window": True}, False),
        ("+-+", "+??", {"lines": {"a.py": 200}, "has_window": True}, True),
        ("++-", "+-+", {"lines": {"a.py": 200}, "has_window": True}, False),
    ],
)
def test_a_short_side_piece_or_a_window_twin_is_no_rival_of_a_game(best, rival, differences, review):
    other = replace(examined(rival, "a.py"), **differences)
    examination = replace(other, rivals=[replace(examined(best, "b.py"), lines={"b.py": 100})])

    result = score(Assignment(game="nim", criteria=RUBRIC), examination)

    assert bool(result.doubts) == review


def test_a_script_whose_import_is_missing_is_tried_beside_the_module_that_takes_input():
    files = {"main.py": b"import playr\nplayr.ask()", "player.py": b"def ask(): input()"}

    assert paths(files) == ["main.py", "player.py"]


def java_saying(text, encoding):
    return {"A.java": f'class A {{ void main() {{ IO.readln("{text}"); }} }} // {text}'.encode(encoding)}


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"game.py": STARTER, "README.txt": b"Sorry", "test_game.py": LAUNCHER}, ""),
        ({"game.py": STARTER, "game.cpp": b"int main() {}"}, "may be in game.cpp"),
        ({"game.py": STARTER, "Mine.java": b"class Mine { void play() {} }"}, "may be in Mine.java"),
        ({"a.py": b"import b\nprint(input())", "b.py": b"x = 1", "b (1).py": b"x = 2"}, "without b (1).py"),
        ({"a.py": b"import b\nprint(input())", "b.py": b"x = 1", "b (1).py": b"x = 1"}, ""),
        (java_saying("●", "gbk"), "encoding"),
        (java_saying("Ваш ход", "cp1251"), "encoding"),
        (java_saying("Ваш ход", "utf-8"), ""),
        (java_saying("À toi, la posição é grande", "cp1252"), ""),
    ],
)
def test_lost_points_are_doubted_where_the_files_may_be_the_cause(files, words):
    found = found_in(files)

    doubts = file_doubts(found.candidates[0], found, CONSOLE.files)

    assert [words in doubt for doubt in doubts] == [True] * bool(words)


def test_a_starter_alone_gets_its_low_score():
    result = quickly({"game.py": STARTER, "main.py": LAUNCHER})

    assert (result.status, result.program) == (Status.GRADED, "game.py")
    assert result.score < result.max_score / 2


def test_a_side_script_is_no_rival_even_of_a_faulty_program():
    result = quickly({"game.py": DRAFT, "stats.py": b"from no_such_package import *\n" + LAUNCHER})

    assert (result.status, result.program) == (Status.GRADED, "game.py")


def test_only_a_few_programs_are_tried_and_the_rest_are_named():
    result = quickly({f"v{n}.py": f"1 / 0\nprint(input({n}))".encode() for n in range(6)})

    assert result.doubts == ["We try 4 programs at most, so we didn't try v4.py, v5.py."]
    assert result.checks[0].ending.message.startswith("ZeroDivisionError")


def test_short_exercises_beside_a_finished_game_need_not_be_tried():
    exercises = {f"week{n}.py": f"print(int(input()) * {n})".encode() for n in range(5)}

    assert quickly({"game.py": FINISHED, **exercises}).doubts == []


def test_a_pyw_file_is_python():
    assert quickly({"game.pyw": FINISHED}).score == 10


@pytest.mark.parametrize(("package", "status"), [("CS101", "needs-review"), ("Java.util", "did-not-start")])
def test_a_courses_library_may_have_capitals_in_its_name(package, status):
    source = f"import {package}.Window;\nclass A {{ public static void main(String[] a) {{}} }}"

    assert quickly({"A.java": source.encode()}).status == status


def test_source_with_a_coding_line_keeps_its_score():
    source = "# coding: cp1251\nчисло = 1\n" + FINISHED.decode()

    assert quickly({"game.py": source.encode("cp1251")}).score == 10


def test_java_that_fails_to_compile_for_its_encoding_goes_to_a_person():
    result = quickly(
        {"A.java": "class A { char c = '●'; public static void main(String[] a) {} }".encode("gbk")}
    )

    assert result.status is Status.NEEDS_REVIEW
    assert "encoding" in result.checks[0].ending.message


def test_a_draft_beside_the_work_is_reviewed_until_a_person_has_checked(tmp_path):
    work = tmp_path / "class" / "sample"
    work.mkdir(parents=True)
    (work / "game.py").write_bytes(DRAFT)
    (work / "game2.py").write_bytes(FINISHED)
    (quick := tmp_path / "quick").mkdir()
    (quick / "assignment.toml").write_bytes(b"every_position = false\n" + CONSOLE.files["assignment.toml"])
    out = tmp_path / "out"

    def graded():
        CliRunner().invoke(main, ["grade", str(quick), str(work.parent), "-o", str(out), "-j", "1"])
        return next(csv.DictReader((out / "gradebook.csv").read_text("utf-8-sig").splitlines()))

    row = graded()
    page = (out / "students" / "sample" / "report.html").read_text("utf-8")
    (out / "overrides.csv").write_text("student,checked\nsample,yes\n")

    assert (row["status"], row["score"], row["earned"]) == ("needs-review", "", "10")
    assert all("game2.py earns 10; game.py earns" in text for text in (row["review"], page))
    assert "What we ran: game2.py" in page
    assert graded()["score"] == "10"


@pytest.mark.parametrize(("lines", "doubted"), [(200, True), (3, False)])
def test_a_longer_program_whose_input_we_do_not_recognise_puts_a_draft_in_doubt(lines, doubted):
    found = found_in({"game.py": DRAFT, "final.py": b"import asking\n" + b"print(asking.ask())\n" * lines})

    doubts = file_doubts(found.candidates[0], found, CONSOLE.files)

    assert doubts == ["We ran game.py, but final.py is longer and may be the work."] * doubted
    assert file_doubts(found.candidates[0], found, CONSOLE.files, finished=True) == []
