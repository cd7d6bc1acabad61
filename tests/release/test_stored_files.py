"""What each release wrote or read still opens whole. Never edit stored/: a new format gets a new folder."""

import json
import shutil
from datetime import datetime
from pathlib import Path

import msgspec
import pytest

from boardmark.arena.standings import Summary
from boardmark.grader import load_assignment
from boardmark.grader.results import Result
from support.classes import rows_of
from support.manual import page
from support.publishing import boardmark

STORED = Path(__file__).with_name("stored") / "0.1.0"
SECOND = STORED.with_name("0.2.0")


def read(path):
    return json.loads(path.read_bytes())


def as_json(*arguments):
    return json.loads(boardmark(*arguments, "--json"))


def cut_to(old, new):
    """`new` without the keys that later releases have added."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: cut_to(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list | tuple) and len(old) == len(new):
        return [cut_to(*pair) for pair in zip(old, new, strict=True)]
    return new


def keys_of(value, above=()):
    """The path to every key. What `options` and `coverage` hold depends on the game."""
    if isinstance(value, list):
        return {path for item in value for path in keys_of(item, above)}
    if not isinstance(value, dict) or above[-1:] in (("options",), ("coverage",)):
        return set()
    return {path for key in value for path in ((*above, key), *keys_of(value[key], (*above, key)))}


def test_an_assignment_with_every_key():
    assignment = load_assignment(STORED / "every-key")
    written = msgspec.toml.decode((STORED / "every-key" / "assignment.toml").read_bytes())

    assert cut_to(written, msgspec.to_builtins(assignment, builtin_types=[datetime])) == written
    assert assignment.max_score == 11
    assert assignment.checks[-2:] == ("script.an-empty-row", "script.secret-ending")
    assert assignment.start(misere=True).options() == {"rows": [3, 2, 1], "misere": True}
    assert assignment.deadline.days_late(datetime.fromisoformat("2030-10-21T22:14Z")) == 0
    assert assignment.deadline.days_late(datetime.fromisoformat("2030-10-21T22:15Z")) == 1


def test_an_assignment_in_another_language_and_the_defaults():
    assignment = load_assignment(STORED / "other-language")
    (script,) = assignment.scripts

    assert (assignment.program.build, assignment.program.run) == (("gcc", "-o", "game", "*.c"), ("./game",))
    assert (assignment.name, assignment.door, assignment.seed) == ("other-language", "console", 1)
    assert (script.name, script.moves, script.points, script.hidden) == (
        "Script 1",
        (1, 4, 2, 5, 3),
        1,
        False,
    )


def test_the_stored_assignments_use_every_key():
    public = msgspec.toml.decode(Path(__file__).with_name("public.toml").read_bytes())["keys"]
    used = keys_of(
        [msgspec.toml.decode(path.read_bytes()) for path in STORED.parent.rglob("assignment.toml")]
    )

    assert {(*table.split(), key) for table, keys in public.items() for key in keys.split()} <= used


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("0.1.0/results/students/sample-01/result.json", Result),
        ("0.1.0/results/students/sample-04/result.json", Result),
        ("0.1.0/cup/standings.json", Summary),
        ("0.2.0/results/students/sample-01/result.json", Result),
        ("0.2.0/cup/standings.json", Summary),
    ],
)
def test_results_lose_nothing_when_read_and_the_reference_names_every_key(name, kind):
    stored = read(STORED.parent / name)

    assert cut_to(stored, msgspec.to_builtins(msgspec.convert(stored, kind))) == stored
    assert [path for path in keys_of(stored) if f"`{path[-1]}`" not in page("docs/reference.md")] == []


def test_a_class_is_graded_again_with_its_roster_overrides_and_ledger(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(STORED, tmp_path / "desk"))
    command = "grade", "lab", "class", "-o", "results", "--roster", "roster.csv", "--no-isolation", "-j", 1
    with Path("class/sample-03.py").open("a", encoding="utf-8") as file:
        file.write("# Sent again, after its row of overrides.csv was written.\n")

    boardmark(*command)

    before, after = (rows_of(folder / "results" / "gradebook.csv") for folder in (STORED, Path()))
    assert [row["score"] for row in before] == ["6.25", "7", "4", "0", "7.5"]
    assert (after[2]["status"], after[2]["days_late"], after[2]["Style"]) == ("needs-review", "3", "1")
    del before[2], after[2]
    assert cut_to(before, after) == before
    assert Path("results/overrides.csv").read_bytes() == (STORED / "results/overrides.csv").read_bytes()
    old, new = (read(folder / "results/students/sample-01/result.json") for folder in (STORED, Path()))
    assert keys_of(old) <= keys_of(new)
    assert cut_to(old["criteria"], new["criteria"])[:2] == old["criteria"][:2]
    assert [check["id"] for check in new["checks"] if check["status"] != "passed"] == ["legality.junk"]


def test_an_assignment_with_the_second_releases_keys_and_a_game_of_its_own():
    assignment = load_assignment(SECOND / "new-keys")
    written = msgspec.toml.decode((SECOND / "new-keys" / "assignment.toml").read_bytes())

    assert cut_to(written, json.loads(msgspec.json.encode(assignment))) == written
    assert assignment.start().after("1 2 5 3 9").winner is None  # a diagonal wins nothing


def test_markers_files_excuses_and_holds_count_when_the_class_is_graded_again(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(SECOND, tmp_path / "desk"))

    boardmark("grade", "lab", "class", "-o", "results", "--no-isolation", "-j", 1)

    for name in ("gradebook.csv", "mail-merge.csv"):
        before, after = (rows_of(folder / "results" / name) for folder in (SECOND, Path()))
        assert before[0].keys() <= after[0].keys()
        assert [(r["student"], r["score"], r["status"]) for r in before] == [
            (r["student"], r["score"], r["status"]) for r in after
        ]
    assert [
        (row["score"], row["status"], row["marked_by"]) for row in rows_of(Path("results/gradebook.csv"))
    ] == [
        ("8", "graded", "Sample Marker"),
        ("", "excused", ""),
        ("", "held", ""),
        ("7", "graded", ""),
    ]


def test_a_tournament_still_writes_every_key_and_column(tmp_path):
    bot = tmp_path / "moody.py"
    bot.write_text("def choose(state, rng): return state.legal_moves()[state.turn * 9]", encoding="utf-8")
    options = "--games", 2, "-j", 1, "-o", tmp_path / "cup", "--no-isolation"

    boardmark("tournament", "tictactoe", "minimax", "random", bot, *options)

    def written(folder):
        games = list(map(json.loads, (folder / "games.jsonl").read_bytes().splitlines()))
        tables = {name: rows_of(folder / name) for name in ("standings.csv", "matches.csv")}
        return keys_of(tables | {"games": games, "summary": read(folder / "standings.json")})

    assert written(STORED / "cup") <= written(tmp_path / "cup")


def test_every_game_of_a_tournament_replays():
    path = STORED / "cup" / "games.jsonl"
    stored = list(map(json.loads, path.read_bytes().splitlines()))
    replayed = [as_json("replay", path, "--game", game["number"]) for game in stored]

    for key in ("players", "moves", "winner", "note"):
        assert [game[key] for game in replayed] == [game[key] for game in stored]
    assert [game["game_over"] for game in replayed] == [game["forfeit"] is None for game in stored]
    assert (replayed[3]["board"], replayed[3]["winner"]) == (["OXX", "XOO", "XOX"], None)


@pytest.mark.parametrize(
    ("game", "over", "board"),
    [
        ("tictactoe", True, "XXX OO. ..."),
        ("nim", True, ".. .."),
        ("connect4", True, "....... ....... ....... ....... ...OOO. ...XXXX"),
        ("othello", False, "X.O..... .O...... OOOOO... ...XX... ...XXX.. ........ ........ ........"),
        ("snakes", False, ".... .... ..*."),
        ("life", False, "...... ..*... ...*.. .***.. ...... ......"),
        ("maze", True, "***** *XXX* *X*X* *X*XX *****"),
    ],
)
def test_a_record_replays_to_the_same_board(game, over, board):
    path = STORED / "records" / f"{game}.json"
    replayed = as_json("replay", path)

    assert cut_to(read(path), replayed) == read(path)
    assert (replayed["game_over"], replayed["board"]) == (over, board.split())


def test_a_board_with_every_key():
    solved = as_json("solve", "snakes", "--file", STORED / "board.toml")
    written = msgspec.toml.decode((STORED / "board.toml").read_bytes())

    assert (solved["legal"], cut_to(written, solved["board"])) == (True, written)
    assert solved["expected_turns"] == pytest.approx(1489 / 156)


def test_a_maze():
    solved = as_json("solve", "maze", "--file", STORED / "maze.txt", "--start", "3,1")

    assert solved["path"] == [[3, 1], [2, 1], [1, 1], [1, 2], [1, 3], [2, 3], [3, 3], [3, 4]]
