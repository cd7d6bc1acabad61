"""The night of the deadline: what ran, what to hand in, by when, and whether the grader's runtime will take it."""

import json
import sys
from datetime import datetime

import pytest
from msgspec.structs import replace

from boardmark.grader import load_assignment
from boardmark.grader.deadline import Deadline
from boardmark.grader.handing_in import deadline_text, runtime_warning
from boardmark.sandbox.languages.jdk import find_jdk
from support.classes import ASSIGNMENT, LATE, nim
from support.downloads import write_folder
from support.publishing import boardmark, exported, lab

DUE = Deadline(due=datetime(2030, 10, 27, 23, 59), timezone="Europe/Berlin")  # the clocks go back that day
NEW_SYNTAX = b'print(f"{" ".join("ab")}")'


def words_of(*arguments, status=0):
    return " ".join(boardmark(*arguments, status=status).split())


def test_the_self_check_says_what_ran_what_to_hand_in_and_when(tmp_path):
    folder = lab(tmp_path, LATE, 'program.keep = ["*.pdf", "design*"]' + ASSIGNMENT)
    write_folder(folder, {"provided/given.py": "size = 3"})
    copy = exported("student", folder, tmp_path / "home") / "lab"
    work = {
        "nim.py": b"import given, words\n" + nim(),
        "words.py": "hello = open('hello.txt').read()",
        "hello.txt": "Hello",
        "given.py": "size = 3",
        "report.pdf": "",
        "notes.txt": "",
        "scratch.py": "x = 1",
    }
    write_folder(copy / "mine", work)

    said = words_of("check", copy, copy / "mine")

    assert "What we ran: nim.py with given.py, words.py, on Python" in said
    assert (
        "What to hand in: nim.py, words.py, hello.txt, report.pdf. The assignment also collects design*,"
        in said
    )
    assert "Due: Monday 21 October 2030 at 23:59, Europe/Berlin time." in said
    assert "Warning" not in said
    program = load_assignment(copy).program
    assert (program.python, program.jdk) == (f"3.{sys.version_info.minor}", find_jdk().version)


def test_a_notebook_is_handed_in_under_its_own_name(tmp_path):
    cells = [{"cell_type": "code", "source": nim().decode()}]
    write_folder(tmp_path / "work", {"nim.ipynb": json.dumps({"cells": cells, "nbformat": 4})})

    assert "What to hand in: nim.ipynb." in words_of("check", lab(tmp_path), tmp_path / "work")


@pytest.mark.parametrize(
    ("now", "words"),
    [
        ("2030-10-20T12:00+02:00", "in 7 days."),
        ("2030-10-26T23:59+02:00", "in 25 hours."),
        ("2030-10-27T16:57:30-05:00", "in 1 hour and 1 minute."),
        ("2030-10-27T23:59:40+01:00", "in less than a minute."),
        ("2030-10-28T00:00+01:00", "was 1 minute ago."),
    ],
)
def test_the_time_left_is_real_time_wherever_the_student_is(now, words):
    assert words in deadline_text(DUE, datetime.fromisoformat(now))


def test_the_late_policy_is_told_with_the_deadline():
    now = datetime.fromisoformat("2030-10-20T12:00Z")

    assert deadline_text(Deadline(), now) == ""
    assert deadline_text(replace(DUE, percent_per_day=10, max_days=3), now).endswith(
        "costs 10% of the maximum. Work that is more than 3 days late earns nothing."
    )


@pytest.mark.parametrize(
    ("runtime", "source", "words"),
    [
        ("Python 3.11.9", NEW_SYNTAX, None),
        ("JDK 21.0.4", b"", None),
        ("JDK 17", b"", None),
        ("", b"", None),
        (
            "Python 3.14.0",
            b"print(1)",
            "ran on Python 3.14.0, but the assignment is set for Python 3.11. Anything",
        ),
        ("Python 3.14.0", b"print(1", "Anything newer"),
        ("Python 3.12.1", NEW_SYNTAX, "can't run the newer syntax in game.py"),
        ("JDK 25", b"", "javac --release 21"),
    ],
)
def test_only_a_newer_runtime_is_warned_of(tmp_path, runtime, source, words):
    assignment = load_assignment(lab(tmp_path, '[program]\npython = "3.11"\njdk = 21'))

    warning = runtime_warning(assignment, runtime, {"game.py": source}, ["game.py"])

    assert words in warning if words else not warning


def test_check_prints_that_warning(tmp_path):
    write_folder(tmp_path, {"nim.py": nim()})

    assert "set for Python 3.10" in words_of(
        "check", lab(tmp_path, '[program]\npython = "3.10"'), tmp_path / "nim.py"
    )
