"""The students' zip, and the copy of boardmark inside it."""

import io
from zipfile import ZipFile

import pytest
from msgspec.structs import replace

from boardmark.fixtures import assignment_names
from boardmark.grader import grade_submission
from boardmark.grader.exports.settings import folder_of, requirements_of
from boardmark.grader.exports.student import student_files
from boardmark.grader.exports.wheel import own_wheel
from boardmark.grader.intake import read_submission
from boardmark.grader.loading import load_assignment
from support.classes import ASSIGNMENT, HIDDEN, LATE, MANUAL, nim
from support.downloads import write_folder
from support.publishing import VISIBLE, boardmark, exported, install_offline, lab, run_python, saved
from support.solutions import solution_files

CLASSMATE = '\n[dialects.sample-07]\nopening = ["y"]  # the secret is in the corner\n'


def test_nothing_hidden_is_inside(tmp_path):
    folder = lab(tmp_path, HIDDEN + VISIBLE + CLASSMATE)
    write_folder(
        folder, {"solution/game.py": "secret", "starter/.git/old": "secret", "starter/game.py": "# go"}
    )

    copy = exported("student", folder, tmp_path / "home") / "lab"

    files = {p.relative_to(copy).as_posix(): p.read_bytes() for p in copy.rglob("*") if p.is_file()}
    wheel = ZipFile(io.BytesIO(files.pop(f".boardmark/{own_wheel()[0]}")))
    assert set(files) == {
        "assignment.toml",
        "starter/game.py",
        ".boardmark/starter/game.py",
        "selfcheck.py",
        "README.txt",
        ".boardmark/requirements.txt",
    }
    assert not [
        word for word in (b"secret", b"sample-07", b"2:2 1:2") if word in b"".join(files.values()).lower()
    ]
    assert not [
        name for name in wheel.namelist() if {"solutions", "tests", "sample-class"} & set(name.split("/"))
    ]
    assert {f"boardmark/fixtures/assignments/{name}/assignment.toml" for name in assignment_names()} <= set(
        wheel.namelist()
    )


def test_the_self_check_says_what_is_to_come_and_keeps_the_rules(tmp_path):
    text = 'program.packages = ["click"]\n' + ASSIGNMENT
    copy = exported("student", lab(tmp_path, HIDDEN + MANUAL, text), tmp_path / "home") / "lab"

    assert "10 / 13, with 1 for hidden scripts and 2 waiting for a person" in boardmark(
        "check", copy, saved(tmp_path, nim())
    )
    assert "available here" in boardmark(
        "check", copy, saved(tmp_path, b"from yaml import *\n" + nim()), status=1
    )
    assert load_assignment(copy).limits.move_seconds == 0.5
    assert (copy / ".boardmark" / "requirements.txt").read_text(encoding="utf-8") == "click\n"


@pytest.mark.parametrize("name", [*assignment_names(), "odd"])
def test_settings_mean_the_same_when_written_again(tmp_path, name):
    odd = (
        ASSIGNMENT.replace("Small Nim", r"\"Nim\" \\ é 😀 \u007f\n")
        + LATE
        + HIDDEN
        + CLASSMATE.replace("sample-07", '"a@b.c"')
    )
    assignment = load_assignment(lab(tmp_path, text=odd) if name == "odd" else name)

    write_folder(tmp_path / "again", folder_of(assignment))

    assert replace(load_assignment(tmp_path / "again"), files={}) == replace(assignment, files={})


def test_extra_credit_is_counted_apart(tmp_path):
    extra = '\n[[criteria]]\nname = "Junk"\npoints = 3\nextra = true\nchecks = ["legality.junk"]\n'

    told = boardmark("check", lab(tmp_path, extra + MANUAL), saved(tmp_path, nim()))

    assert "10 / 12 + 3 extra credit, with 2 waiting for a person" in told


def test_packages_are_named_as_pip_knows_them(tmp_path):
    assignment = load_assignment(lab(tmp_path, '\n[program]\npackages = ["yaml", "random", "absent"]\n'))

    assert requirements_of(assignment).lower() == b"pyyaml\nabsent\n"


def test_the_handout_gives_the_command_that_students_have(tmp_path):
    boardmark("new", "nim", tmp_path / "week-3")

    handout = (exported("student", tmp_path / "week-3", tmp_path) / "week-3" / "handout.md").read_text(
        encoding="utf-8"
    )

    assert "python selfcheck.py PATH" in handout and "boardmark check" not in handout


def test_a_criterion_that_would_name_a_hidden_script_is_refused(tmp_path):
    folder = lab(tmp_path, HIDDEN, ASSIGNMENT.replace('"gameover.win"', '"script.secret-ending"'))

    assert "would see its name" in boardmark("export", "student", folder, "-o", tmp_path / "a.zip", status=2)


def test_an_installed_wheel_exports_the_same_wheel_again(tmp_path):
    name, data = own_wheel()
    (tmp_path / name).write_bytes(data)
    python = install_offline(tmp_path / name, tmp_path / "environment")

    run = run_python(
        "-I", "-m", "boardmark.cli", "export", "gradescope", "nim", "-o", tmp_path / "a.zip", python=python
    )

    assert run.returncode == 0, run.stderr
    assert ZipFile(tmp_path / "a.zip").read(name) == data
    assert "--solution" in run_python("-I", "-m", "boardmark.cli", "validate", "nim", python=python).stdout


@pytest.mark.slow
def test_the_launcher_needs_only_python(tmp_path):
    copy = exported("student", lab(tmp_path, HIDDEN), tmp_path / "mon dossier é") / "lab"
    write_folder(copy, {"work/game.py": nim(), "click.py": "raise SystemExit('a namesake ran')"})

    first, second = (run_python("-S", "selfcheck.py", *words, "work", cwd=copy) for words in ([], ["pytest"]))

    assert first.returncode == 0 and "10 / 11, with 1 for hidden scripts" in first.stdout, first.stderr
    assert "5 passed" in second.stdout and "Setting up" in first.stderr and "Setting up" not in second.stderr
    assert "1 passed" in run_python("selfcheck.py", "pytest", "work", "gameover.win", cwd=copy).stdout
    assert "selfcheck.py play" in run_python("selfcheck.py", "--help", cwd=copy).stdout


def test_work_done_inside_the_starter_folder_is_not_taken_for_the_starter(tmp_path):
    for path, data in student_files(load_assignment("life-lab")).items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_bytes(data)
    (tmp_path / "starter/python/life.py").write_bytes(solution_files("life-lab")["life.py"])
    assignment = load_assignment(tmp_path)

    result = grade_submission(assignment, read_submission(tmp_path / "starter", assignment))

    assert (result.program, result.notes) == ("python/life.py", [])
    assert {check.status for check in result.checks} == {"passed"}
