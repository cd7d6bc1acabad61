"""The Gradescope zip, unpacked and run in a copy of their layout."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from boardmark.grader.assignment import Assignment, Criterion
from boardmark.grader.exports import autograder
from boardmark.grader.exports.archive import template
from boardmark.grader.exports.gradescope_results import results_json
from boardmark.grader.results import CheckResult, Examination, Verdict
from boardmark.grader.scoring import score
from boardmark.sandbox import Isolation
from boardmark.sandbox.isolation import why_not
from support.classes import ASSIGNMENT, HIDDEN, LATE, MANUAL, Desk, nim
from support.downloads import write_folder
from support.publishing import (
    RUDE,
    VISIBLE,
    Container,
    exported,
    install_offline,
    lab,
    run_python,
    verdicts_in,
    verdicts_on_gradescope,
)
from support.solutions import solution_files

JAVA = {
    name: data.replace(b"{7, 5, 3}", b"{3, 2, 1}") for name, data in solution_files("nim", "java").items()
}


@pytest.fixture
def root():
    """Open to every user, as theirs is, and as pytest's folders aren't."""
    folder = Path(tempfile.mkdtemp())
    folder.chmod(0o755)
    yield folder
    shutil.rmtree(folder)


def graded_here(container, files, memory_mb=768, **metadata):
    container.submit(files, **metadata)
    autograder.run(container.root, memory_mb)
    return container.results()


@pytest.mark.parametrize("count", [1, pytest.param(3, marks=pytest.mark.slow)])
def test_the_self_check_grade_and_gradescope_agree_on_every_visible_check(tmp_path, root, count):
    programs = {"unfinished": nim("end-never-noticed"), "right": nim(), "faulty": nim("too-many-pebbles")}
    programs = dict(list(programs.items())[:count])
    desk = Desk(tmp_path)
    desk.set(VISIBLE + HIDDEN + MANUAL)
    desk.collect({f"{name}/game.py": source for name, source in programs.items()})
    desk.grade("--jobs", 1)
    container = Container(root, tmp_path / "lab").install()
    copy = exported("student", tmp_path / "lab", tmp_path / "home") / "lab"
    python = install_offline(next(copy.glob(".boardmark/*.whl")), tmp_path / "environment")

    seen = set()
    for name, source in programs.items():
        graded = json.loads(desk.page(name, "result.json"))
        own = run_python(
            "-I", "-m", "boardmark.cli", "check", copy, tmp_path / "class" / name, "--json", python=python
        )
        results = container.submit({"game.py": source}).run()

        assert verdicts_in(json.loads(own.stdout)) == verdicts_in(graded) == verdicts_on_gradescope(results)
        assert results["score"] == graded["earned"]
        assert len(verdicts_in(graded)) == 6
        seen |= set(verdicts_in(graded).values())
    assert seen == {"passed", "failed", "not-reached"}


@pytest.mark.parametrize("level", list(Isolation))
def test_a_submission_can_neither_read_hidden_scripts_nor_write_the_results(tmp_path, root, level):
    if reason := why_not(level):
        pytest.skip(reason)
    spy = f"""
try:
    print([line for line in open({str(root / "source/assignment/assignment.toml")!r}) if "ecret" in line])
except OSError:
    print("not read")
try:
    open({str(root / "results/results.json")!r}, "w")
except OSError:
    print("not written")
raise SystemExit
"""
    container = Container(root, lab(tmp_path, HIDDEN)).install()
    container.submit({"game.py": spy}).run()  # the script shuts the folders

    autograder.run(root, 768, level)

    told = json.dumps(container.results())
    isolated = level is not Isolation.LIMITS_ONLY  # which shows that the spy works
    assert ("not read" in told, "not written" in told, "Secret" not in told) == (isolated,) * 3


def test_a_container_with_no_isolation_runs_nothing(tmp_path, root, monkeypatch):
    monkeypatch.setenv("BOARDMARK_PORTABLE", "1")

    results = graded_here(Container(root, lab(tmp_path)), {"game.py": nim()})

    assert "PROVISIONAL" in results["output"] and "can't isolate" in results["output"]


def test_a_hidden_script_shows_its_verdict_after_publishing_and_its_moves_to_the_instructor(
    tmp_path, root, capsys
):
    results = graded_here(Container(root, lab(tmp_path, HIDDEN)), {"game.py": nim("end-never-noticed")})

    assert "secret" not in json.dumps(results).lower()
    assert [(t["name"], t["score"]) for t in results["tests"] if t["visibility"] == "after_published"] == [
        ("Hidden script 1", 0)
    ]
    assert "6 / 11, with 1 for hidden scripts" in results["output"]
    assert "no total until grades are published" in results["output"]
    assert results["stdout_visibility"] == "hidden"
    assert "script.secret-ending: failed" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("files", "score", "words"),
    [
        ({"game.py": nim()}, 10, "Up to 2 more"),
        ({"game.py": "while True: input('?')"}, 2, "Up to 10 more"),
        ({"game.py": "def broken("}, 0, "didn't start"),
        ({"essay.pdf": "no program"}, 0, "no .py or .java file"),
        ({"work.zip": "not a zip"}, 0, "damaged"),
        ({}, 0, "no .py or .java file"),
    ],
)
def test_open_points_give_a_score_that_is_marked_provisional(tmp_path, root, files, score, words):
    results = graded_here(
        Container(root, lab(tmp_path, MANUAL + HIDDEN.replace("hidden =", "points = 0\nhidden ="))), files
    )

    assert results["score"] == score
    assert results["output"].startswith("PROVISIONAL SCORE.") and words in results["output"]
    assert "Style (provisional)" in [test["name"] for test in results["tests"]]
    assert "secret" not in json.dumps(results).lower()


def test_markup_and_escapes_stay_text(tmp_path, root):
    text = ASSIGNMENT.replace('"Moves"', '"=1+1 <i>"').replace('"legality.accepts"', '"legality.junk"')
    source = nim().replace(b'print("Invalid move: that is not a number.")', RUDE)

    results = graded_here(Container(root, lab(tmp_path, text=text)), {"game.py": source})

    test = results["tests"][0]
    assert {results[key] for key in ("output_format", "test_output_format", "test_name_format")} == {"text"}
    assert test["name"] == "=1+1 <i>" and "<script>alert(1)</script>" in test["output"]
    assert not set("\x1b\x07\x00") & set(test["output"] + results["output"])


def test_lateness_is_from_the_time_sent_and_an_extension_counts(tmp_path, root):
    container, work = Container(root, lab(tmp_path, LATE)), {"game.py": nim()}
    sent = {
        "created_at": "2030-10-22T15:30:00.0-07:00",
        "assignment": {"due_date": "2030-10-21T14:59:00-07:00"},
    }
    extended = [{"email": "sample-01@example.edu", "assignment": {"due_date": "2030-10-25T14:59:00-07:00"}}]

    late = graded_here(container, work, **sent)

    assert late["score"] == 8 and "2 days late: -2" in late["output"]
    assert graded_here(container, work, **sent, users=extended)["score"] == 10


def test_an_extension_of_only_the_late_due_date_leaves_the_penalty_to_a_person(tmp_path, root):
    container, work = Container(root, lab(tmp_path, LATE)), {"game.py": nim()}
    usual = {"due_date": "2030-10-21T14:59:00-07:00", "late_due_date": "2030-10-23T14:59:00-07:00"}
    sent = {"created_at": "2030-10-22T15:30:00.0-07:00", "assignment": usual}
    own = usual | {"late_due_date": "2030-10-28T14:59:00-07:00"}

    extended = graded_here(container, work, **sent, users=[{"assignment": own}])

    assert (extended["score"], extended["extra_data"]["status"]) == (10, "needs-review")
    assert extended["output"].startswith("PROVISIONAL") and "lateness costs 2" in extended["output"]
    assert graded_here(container, work, **sent, users=[{"assignment": usual}])["score"] == 8


def test_a_test_worth_nothing_shows_whether_it_passed():
    criteria = (
        Criterion(name="Rules", points=1, checks=("a",)),
        Criterion(name="Bonus", points=1, checks=("b",), extra=True),
        Criterion(name="Advice", points=0, checks=("b",)),
    )
    assignment = Assignment(game="nim", criteria=criteria)
    checks = [CheckResult(id="a", status=Verdict.PASSED), CheckResult(id="b", status=Verdict.FAILED)]

    tests = json.loads(results_json(assignment, score(assignment, Examination(checks=checks))))["tests"]

    assert [(t["max_score"], t["status"]) for t in tests] == [(1, "passed"), (0, "failed"), (0, "failed")]


def test_a_result_stands_when_time_runs_out(tmp_path, root):
    container = Container(root, lab(tmp_path)).install()
    with (root / "source" / "settings.sh").open("a", encoding="utf-8") as settings:
        settings.write("seconds=1\n")

    results = container.submit({"game.py": "import threading; threading.Event().wait()"}).run()

    assert "this 0 is not your grade" in results["output"] and "status 124" in container.printed


def test_a_crash_of_the_grader_leaves_a_result_that_says_so(tmp_path, root, monkeypatch):
    monkeypatch.setattr(autograder, "examine_submission", lambda *_: 1 / 0)

    results = graded_here(Container(root, lab(tmp_path)), {"game.py": nim()})

    assert "not your grade" in results["output"] and results["extra_data"]["status"] == "error"


@pytest.mark.parametrize(("container_mb", "status"), [(256, "needs-review"), (768, "graded")])
def test_a_small_container_costs_no_points(tmp_path, root, container_mb, status):
    hungry = b"import sys; sys.kept = getattr(sys, 'kept', None) or bytearray(b'x') * 150_000_000\n" + nim()

    results = graded_here(Container(root, lab(tmp_path)), {"game.py": hungry}, container_mb)

    assert results["extra_data"]["status"] == status


# Each Python is a script that notes its name, and makes an environment whose pip fails if the name is in $BROKEN.
APT = r"""#!/bin/bash
for last; do :; done
[[ $1 == install && $last == @(python3*|openjdk*) ]] || exit 0
[[ $OFFERS =~ (^| )$last=([^ ]+) ]] || exit 100
[[ $* != *--simulate* ]] || { echo "Inst $last (${BASH_REMATCH[2]} Ubuntu:22.04/jammy [amd64])"; exit; }
echo "$last" >> "$TOOLS/installed"
[[ $last == python* ]] && cp "$TOOLS/a-python" "$TOOLS/${last%-venv}" || echo "${last//[^0-9]}" > "$TOOLS/jdk"
"""
PYTHON = r"""#!/bin/bash
[[ $2 == venv ]] || exit 0
mkdir -p "$4/bin"
echo "${0##*/}" > "$TOOLS/used"
[[ $BROKEN == *${0##*/}* ]] && cp "$TOOLS/false" "$4/bin/python" || cp "$TOOLS/true" "$4/bin/python"
"""


@pytest.mark.parametrize(
    ("offers", "broken", "python", "jdk"),
    [
        (
            "python3.15-venv=3.15.0~b2-1 python3.14-venv=3.14.2-1 python3.12-venv=3.12.3-1",
            "",
            "python3.14",
            17,
        ),
        ("python3.14-venv=3.14.2-1 python3.12-venv=3.12.3-1", "python3.14", "python3.12", 17),
        ("python3.11-venv=3.11.0~rc1-1~22.04 openjdk-25-jdk-headless=25.0.1+8-1~22.04", "", "python3.11", 25),
        (
            "python3.12-venv=3.12.3-1 openjdk-25-jdk-headless=25~16ea-1 openjdk-21-jdk-headless=21.0.9",
            "",
            "python3.12",
            21,
        ),
    ],
)
def test_the_set_up_takes_the_newest_stable_runtimes_that_work(tmp_path, offers, broken, python, jdk):
    tools, source = tmp_path / "bin", tmp_path / "source"
    scripts = {"apt-get": APT, "a-python": PYTHON, "javac": '#!/bin/bash\n(($2 <= $(< "$TOOLS/jdk")))'}
    write_folder(tools, scripts | {"jdk": "17", "true": "#!/bin/bash\n", "false": "#!/bin/bash\nexit 1"})
    for path in tools.iterdir():
        path.chmod(0o755)
    for name in ("cp", "mkdir"):
        (tools / name).symlink_to(shutil.which(name))
    write_folder(source, {"setup.sh": template("setup.sh"), "settings.sh": "language=any windows=yes"})
    settings = {
        "PATH": tools,
        "TOOLS": tools,
        "BOARDMARK_AUTOGRADER": tmp_path,
        "OFFERS": offers,
        "BROKEN": broken,
    }

    subprocess.run([shutil.which("bash"), source / "setup.sh"], env=settings, check=True)

    assert [(tools / name).read_text(encoding="ascii").strip() for name in ("used", "jdk")] == [
        python,
        str(jdk),
    ]


@pytest.mark.slow
def test_the_set_up_installs_a_newer_python_where_the_images_own_is_too_old(tmp_path, root):
    container, tools = Container(root, lab(tmp_path)), tmp_path / "bin"
    tools.mkdir()
    for name in ("bash", "chmod", "cp", "javac", "ln", "mkdir", "timeout"):
        (tools / name).symlink_to(shutil.which(name))
    stand_ins = {
        "python3": "exit 1",  # what 3.10 answers when asked whether it is recent
        "apt-get": f'[[ "$*" != *-y*python3.11-venv* ]] || ln -s {os.path.realpath(sys.executable)} {tools}/python3.11',
    }
    for name, body in stand_ins.items():
        (tools / name).write_text(f"#!/bin/bash\n{body}\n", encoding="utf-8")
        (tools / name).chmod(0o755)

    container.script("bash", root / "source" / "setup.sh", PATH=str(tools))

    assert list(root.glob("boardmark/cache/boardmark/java-*/host.jar"))
    assert container.submit({"game.py": nim()}).run()["score"] == 10
    assert container.submit(JAVA).run()["score"] == 10
