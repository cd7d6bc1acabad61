"""What is public is exactly what public.toml lists, and the reference names all of it."""

import inspect
import json
import re
import shutil
import subprocess
import sys
import tomllib
from importlib import import_module
from pathlib import Path
from typing import get_args

import pytest
from msgspec.structs import fields

from boardmark.agents import agent_names
from boardmark.cli.main import main
from boardmark.engine import BoardmarkError, IllegalMove, UnreadableMove, game_names, new_game
from boardmark.fixtures import assignment_names
from boardmark.grader import grade_submission, load_assignment
from boardmark.grader.assignment import Assignment
from boardmark.grader.catalogue import titles
from boardmark.grader.doors.api.adapter.source import FUNCTIONS
from boardmark.grader.results import Status
from support.classes import nim
from support.manual import ROOT, commands_of, page
from support.publishing import boardmark, lab, saved

PUBLIC = tomllib.loads(Path(__file__).with_name("public.toml").read_text(encoding="utf-8"))
CHECKS = {f"{group}.{name}" for group, names in PUBLIC["checks"].items() for name in names.split()}
REFERENCE = page("docs/reference.md")


def code_in(text):
    return set(re.findall(r"`([^`\n]+)`", text.replace('"', "'")))


def row_of(start):
    (row,) = (line for line in REFERENCE.splitlines() if re.match(rf"\| `{re.escape(start)}[ `]", line))
    return row


def test_the_commands_and_their_flags():
    listed = {name: set(flags.split()) for name, flags in PUBLIC["commands"].items()}
    found = {
        name: {flag for each in command.params for flag in each.opts if flag.startswith("-")}
        for name, command in commands_of(main)
    }

    assert found == listed
    table = REFERENCE.partition("| Exit status")[0]
    for name, flags in listed.items():
        (cell,) = re.findall(rf"^\| `{name}\b[^|]*\|([^|]*)\|", table, re.MULTILINE)
        assert code_in(cell) == flags, name


@pytest.mark.parametrize(
    "command",
    [
        "grade lab work -o results --no-isolation -j 1",
        "grade lab work -o results --no-isolation -j 1 --similar",
        "validate lab --solution work --mutants 1 -j 1",
        "tournament nim python_starter.py --try --games 2",
        "list",
        "doctor",
    ],
)
def test_the_keys_that_json_prints(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lab(tmp_path)
    saved(tmp_path, nim())
    saved(tmp_path, nim(), "copy.py" if "--similar" in command else "game.py")
    shutil.copy(ROOT / "fixtures" / "bots" / "python_starter.py", tmp_path)

    printed = json.loads(boardmark(*command.split(), "--json"))

    for path in [
        "format",
        *PUBLIC["json"]["similar" if "--similar" in command else command.split()[0]].split(),
    ]:
        value = printed
        for key in path.split("."):
            value = (value[0] if isinstance(value, list) else value)[key]
            assert key in code_in(REFERENCE)


@pytest.mark.parametrize("table", PUBLIC["keys"])
def test_the_keys_of_an_assignment(table):
    kind = next((field.type for field in fields(Assignment) if field.name == table), Assignment)
    found = {field.encode_name for field in fields((get_args(kind) or [kind])[0])} - {"files", "explore"}

    assert found == set(PUBLIC["keys"][table].split())
    section = REFERENCE.partition("## assignment.toml")[2].partition("## Checks")[0]
    assert found <= {re.sub(r"\[|\]|\..*", "", code) for code in code_in(section)}


def test_the_check_ids():
    assert {id for name in assignment_names() for id in titles(load_assignment(name))} == CHECKS

    section = REFERENCE.partition("## Checks")[2].partition("## Files")[0]
    linked = [page(f"docs/{name}") for name in set(re.findall(r"\]\(([\w-]+\.md)", section))]
    assert CHECKS - code_in("\n".join([section, *linked])) == set()


def test_the_built_in_names():
    assert list(game_names()) == PUBLIC["games"]
    assert list(agent_names()) == PUBLIC["agents"]
    assert set(assignment_names()) == set(PUBLIC["assignments"].split())
    assert set(PUBLIC["games"]) <= code_in(page("docs/playing.md"))
    assert set(PUBLIC["agents"]) <= code_in(page("docs/agents.md"))
    assert set(PUBLIC["assignments"].split()) <= code_in(REFERENCE)


def test_the_doors_and_statuses():
    (door,) = (field for field in fields(Assignment) if field.name == "door")

    assert set(get_args(door.type)) == set(PUBLIC["doors"].split()) <= code_in(row_of("door"))
    assert list(Status) == PUBLIC["statuses"].split() and set(Status) <= code_in(row_of("status"))


def test_the_version_is_the_changelogs_latest_and_has_its_stored_files():
    version = tomllib.loads(page("pyproject.toml"))["project"]["version"]

    assert re.findall(r"(?m)^## (\d.*)", page("CHANGELOG.md"))[0] == version
    assert (Path(__file__).with_name("stored") / version).is_dir()


def test_the_functions_of_an_adapter():
    assert list(FUNCTIONS) == PUBLIC["adapter"].split()
    assert set(FUNCTIONS) <= code_in(REFERENCE)


def test_the_plugins_settings_and_the_entry_point_groups(pytestconfig):
    *flags, assignment, path = PUBLIC["pytest"].split()
    groups = PUBLIC["entry_points"].split()

    assert [pytestconfig.getoption(flag) for flag in flags] == [None, None]
    assert [pytestconfig.getini(setting) for setting in (assignment, path)] == ["", ""]
    assert {*flags, assignment, path, *groups} <= code_in(REFERENCE)
    # The manual's package is installed under these groups, and used, in tests/agents.
    assert set(re.findall(r'entry-points\."(.*?)"', page("docs/agents.md"))) == set(groups)


def as_found(owner, listed):
    """A name as public.toml would write it: with its parameters, if it is listed with any."""
    name, called, _ = listed.partition("(")
    if not called:
        return name if hasattr(owner, name) or name in inspect.get_annotations(owner) else None
    parameters = inspect.signature(getattr(owner, name)).parameters.values()
    written = [str(each.replace(annotation=each.empty)) for each in parameters if each.name != "self"]
    return f"{name}({', '.join(written)})"


@pytest.mark.parametrize("name", PUBLIC["python"])
def test_the_python_names_and_their_parameters(name):
    module, entries = import_module(name), PUBLIC["python"][name]

    assert set(module.__all__) == {entry[0].partition("(")[0] for entry in entries}
    for head, *members in entries:
        owner = getattr(module, head.partition("(")[0])
        assert [as_found(module, head), *(as_found(owner, member) for member in members)] == [head, *members]
        assert head in code_in(REFERENCE)
        assert not members or set(members) <= code_in(row_of(head))


@pytest.mark.parametrize("name", PUBLIC["game_members"])
def test_the_options_and_hooks_of_a_game(name):
    start, (options, members) = new_game(name), map(str.split, PUBLIC["game_members"][name])

    assert list(inspect.signature(start.new).parameters) == options
    assert [as_found(start, member) for member in members] == members
    assert set(members) <= code_in(REFERENCE)


def test_the_values_of_moves_that_bots_return():
    moves = {"tictactoe 5": 4, "connect4 4": 3, "othello f5": 37, "othello pass": 64, "snakes 4": 4}
    take = new_game("nim").parse_move("2:3")

    assert {text: new_game(text.split()[0]).parse_move(text.split()[1]) for text in moves} == moves
    assert (take, take.row, take.count) == ((1, 3), 1, 3)


def test_one_except_catches_every_kind_of_bad_input():
    assert UnreadableMove.__mro__[1:3] == (IllegalMove, BoardmarkError)


def test_importing_the_grader_loads_none_of_it():
    code = (
        "import sys, boardmark.grader; print(*sorted(m for m in sys.modules if m.startswith('boardmark.')))"
    )

    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["boardmark.grader"]


@pytest.mark.parametrize(
    ("level", "seen"), [("bubblewrap", False), ("landlock", False), ("limits-only", True)]
)
def test_a_level_of_isolation_may_be_named_by_a_string(tmp_path, level, seen):
    note = tmp_path / "note.txt"
    note.write_text("outside the box", encoding="utf-8")
    files = {"nim.py": f"raise ValueError(open({str(note)!r}).read())".encode()}

    result = grade_submission(load_assignment("nim"), files, level)

    assert (result.isolation, "outside the box" in result.checks[0].ending.message) == (level, seen)
