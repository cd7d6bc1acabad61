"""`boardmark new`."""

import json
import re

import pytest
from msgspec.structs import replace

from boardmark.fixtures import assignment_folders
from boardmark.grader.loading import load_assignment
from support.publishing import boardmark
from support.solutions import SOLUTIONS


def uncommented(text):
    return re.sub(r"(?m)^# (?=\[|\w+ = )", "", text)


@pytest.mark.parametrize("name", assignment_folders())
def test_a_copy_is_the_same_assignment_and_each_example_loads(tmp_path, name):
    boardmark("new", name, tmp_path / name)
    built_in, copy, file = (
        load_assignment(name),
        load_assignment(tmp_path / name),
        tmp_path / name / "assignment.toml",
    )
    text = file.read_text(encoding="utf-8")

    assert replace(copy, files={}) == replace(built_in, files={})
    assert {p.relative_to(file.parent).as_posix() for p in file.parent.rglob("*.*")} == set(built_in.files)
    examples = [block for block in text.split("\n\n") if "\n# [" in block]
    assert len(examples) >= 2
    for example in [*examples, text]:
        file.write_text(text.replace(example, uncommented(example)), encoding="utf-8")
        changed = load_assignment(file)
    assert changed.deadline.percent_per_day == 10


def test_our_solution_meets_all_the_examples_at_once(tmp_path):
    boardmark("new", "tictactoe", tmp_path)
    file = tmp_path / "assignment.toml"
    file.write_text(
        "every_position = false\n" + uncommented(file.read_text(encoding="utf-8")), encoding="utf-8"
    )

    result = json.loads(boardmark("check", tmp_path, SOLUTIONS / "tictactoe" / "python", "--json"))

    assignment = load_assignment(tmp_path)
    assert (result["earned"], result["pending"]) == (11, 2)  # a person gives the points for style
    assert assignment.scripts[0].moves == "5 !5 1"
    assert assignment.require.turn and assignment.dialect.move


def test_a_game_with_options_shows_them(tmp_path):
    boardmark("new", "nim-lab", tmp_path)

    assert "# [options]\n# rows = [7, 5, 3]" in (tmp_path / "assignment.toml").read_text(encoding="utf-8")


def test_nothing_is_overwritten(tmp_path):
    (tmp_path / "handout.md").write_text("mine", encoding="utf-8")

    assert "handout.md exists already" in boardmark("new", "nim", tmp_path, status=2)
    assert [(p.name, p.read_bytes()) for p in tmp_path.iterdir()] == [("handout.md", b"mine")]
