"""The plugin, in a real pytest."""

import re

from support.classes import ASSIGNMENT, HIDDEN, nim
from support.downloads import write_folder
from support.publishing import lab, run_python, saved


def pytest_in(folder, *arguments):
    run = run_python("-m", "pytest", "-v", "-p", "no:cacheprovider", *arguments, cwd=folder)
    return run, dict(re.findall(r"(?m)^(?!FAILED).+::(\S+) (?:<- \S+ )?([A-Z]+)", run.stdout))


def test_unasked_it_adds_no_test_and_loads_no_more_of_boardmark(tmp_path):
    own = "import sys\ndef test_own():\n    print('loaded', sorted(m for m in sys.modules if 'boardmark.' in m))"
    write_folder(lab(tmp_path), {"test_own.py": own, "game.py": nim()})

    run, _ = pytest_in(tmp_path / "lab", "-s")

    assert "1 passed" in run.stdout
    assert "loaded ['boardmark.grader', 'boardmark.grader.pytest_plugin']" in run.stdout


def test_each_check_is_a_test_with_its_finding(tmp_path):
    lab(tmp_path, HIDDEN, ASSIGNMENT.replace('"gameover.winner"', '"gameover.winner", "gameover.tie"'))
    saved(tmp_path, nim("end-never-noticed"))

    run, outcomes = pytest_in(tmp_path, "--boardmark=lab", "--boardmark-path=work")

    assert outcomes == {
        **dict.fromkeys(["runs.starts", "legality.accepts", "legality.refuses"], "PASSED"),
        **dict.fromkeys(["gameover.win", "script.hidden-1"], "FAILED"),
        **dict.fromkeys(["gameover.winner", "gameover.tie"], "SKIPPED"),
    }
    assert "To see it, run your program and type" in run.stdout and "secret" not in run.stdout.lower()
    assert run.returncode == 1


def test_a_configuration_file_makes_plain_pytest_enough_and_checks_can_be_picked(tmp_path):
    lab(tmp_path)
    saved(tmp_path, nim())
    write_folder(tmp_path, {"pytest.ini": "[pytest]\nboardmark = lab\nboardmark_path = work\n"})

    run, outcomes = pytest_in(tmp_path / "work", "-k", "gameover")

    assert (run.returncode, outcomes) == (0, {"gameover.win": "PASSED", "gameover.winner": "PASSED"})


def test_an_id_that_was_printed_can_be_run_again(tmp_path):
    lab(tmp_path, HIDDEN, 'name = "week 3.1"' + ASSIGNMENT)
    saved(tmp_path, nim("end-never-noticed"))
    write_folder(
        tmp_path, {"pytest.ini": "[pytest]\nboardmark = lab\n", "test_own.py": "def test_own(): pass"}
    )
    run, _ = pytest_in(tmp_path / "work")
    ids = re.findall(r"(?m)^FAILED (.+?::\S+)", run.stdout)

    assert pytest_in(tmp_path / "work", *ids)[1] == dict.fromkeys(
        ["gameover.win", "script.hidden-1"], "FAILED"
    )
    run, _ = pytest_in(tmp_path, "--boardmark=lab", "week 3.1::gameover.wni")
    assert (run.returncode, 'Did you mean "gameover.win"' in run.stderr) == (4, True)


def test_a_check_blocked_from_outside_the_rubric_fails_with_the_reason(tmp_path):
    lab(tmp_path, text=ASSIGNMENT.replace('"gameover.win", ', ""))

    run, outcomes = pytest_in(saved(tmp_path, nim("end-never-noticed")), "--boardmark=../lab")

    assert outcomes["gameover.winner"] == "FAILED" and "asked for another move" in run.stdout


def test_a_program_that_cannot_be_read_is_not_green(tmp_path):
    lab(tmp_path)

    run, _ = pytest_in(saved(tmp_path, "while True: input('?')"), "--boardmark=../lab")

    assert run.returncode == 1 and "a person must look" in run.stdout


def test_a_wrong_name_gets_a_message(tmp_path):
    run, _ = pytest_in(tmp_path, "--boardmark=nimm")

    assert run.returncode == 4 and 'Did you mean "nim"?' in run.stderr and "Traceback" not in run.stderr
