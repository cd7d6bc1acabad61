import json

import pytest
from click.testing import CliRunner

from boardmark.cli.main import main


def run(*words, status=0):
    result = CliRunner().invoke(main, ["solve", *map(str, words)], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def solve(*words):
    return json.loads(run(*words, "--json").stdout)


@pytest.mark.parametrize(
    ("words", "value", "best"),
    [
        ("tictactoe --moves 1", 0, ["5"]),
        ("tictactoe --moves 14253", -1, []),
        ("nim", 1, ["1:1", "2:1", "3:1"]),
        ("nim --option rows=1,1 --option misere=true", 1, ["1:1", "2:1"]),
    ],
)
def test_a_position_has_a_value_and_best_moves(words, value, best):
    answer = solve(*words.split())
    assert (answer["value"], answer["best_moves"], answer["proved"]) == (value, best, True)


def test_connect4_has_the_benchmarks_exact_scores(public_data):
    for line in (public_data / "connect4/Test_L3_R1").read_text(encoding="utf-8").splitlines()[:10]:
        moves, score = line.split()
        assert solve("connect4", "--moves", moves)["score"] == int(score)


def test_an_othello_position_is_read_from_a_file(public_data, tmp_path):
    line = next((public_data / "othello").glob("fforum-1-*.obf")).read_text(encoding="utf-8").splitlines()[0]
    (tmp_path / "one.obf").write_text(line, encoding="utf-8")
    move, score = line.split(";")[1].strip().lower().split(":")
    answer = solve("othello", "--file", tmp_path / "one.obf")
    assert (answer["best_moves"], answer["score"]) == ([move], int(score))


def test_a_position_too_hard_shows_progress_and_says_that_its_move_is_unproved():
    result = run("connect4", "--budget", 8000)
    assert "of 8,000 nodes" in result.stderr and "unproved" in result.stdout
    answer = solve("connect4", "--budget", 8000)
    assert (answer["value"], answer["proved"], len(answer["best_moves"])) == (None, False, 1)


def test_a_maze_gives_its_shortest_path_unless_a_runner_is_named(public_data):
    words = "maze", "--file", public_data / "maze/open.txt", "--start", "1,35"
    answer = solve(*words)
    assert (answer["steps"], len(answer["path"]), answer["path"][0]) == (55, 56, [1, 35])
    assert solve(*words, "--runner", "backtrack")["steps"] > 55


def test_a_maze_with_no_way_out_says_so():
    assert "no way out" in run("maze", "--file", "no-way-out").stdout
    assert solve("maze", "--file", "no-way-out")["path"] is None


@pytest.mark.parametrize(
    ("words", "facts"),
    [
        ("--file ten", (17, False, 18, 15)),
        ("--file ten --generations 1", (1, False, 24, None)),
        ("--option alive=0:0", (1, True, 0, None)),
        ("--size 3 --option alive=0:0,0:1,1:0", (2, True, 4, 1)),
    ],
)
def test_life_says_how_it_stopped(words, facts):
    answer = solve("life", *words.split())
    assert tuple(answer[key] for key in ("generations", "ended", "population", "period")) == facts


def test_a_board_gives_its_broken_rules_and_expected_turns(public_data):
    words = "snakes", "--file", public_data / "snakes/chutes-and-ladders.toml"
    answer = solve(*words)
    assert (answer["legal"], answer["broken_rules"]) == (False, ["first-last", "rows"])
    assert "39.225122" in run(*words).stdout
    assert "35.834938" in run(*words, "--option", "exact_finish=false").stdout


def test_a_board_with_a_cycle_is_explained(tmp_path):
    text = "rows = 5\ncolumns = 5\nsnakes = [[18, 4]]\nladders = [[4, 18]]"
    (tmp_path / "loop.toml").write_text(text, encoding="utf-8")
    assert "4 to 18 to 4" in run("snakes", "--file", tmp_path / "loop.toml").stdout
    answer = solve("snakes", "--file", tmp_path / "loop.toml")
    assert (answer["broken_rules"], answer["expected_turns"]) == (["cycle"], None)


@pytest.mark.parametrize("game", ["snakes", "maze"])
def test_what_is_generated_can_be_saved_and_read_again(game, tmp_path):
    made = solve(game, "--size", "7x9", "--seed", 4, "--save", tmp_path / "made")
    assert made == solve(game, "--file", tmp_path / "made") != solve(game, "--size", "7x9", "--seed", 5)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("chess", "Choose from"),
        ("othello --moves f5f5", "move 2 ('f5')"),
        ("life --file glidder", 'Did you mean "glider"'),
        ("life --size 100000", "2,000"),
        ("life --size big", "ROWSxCOLUMNS"),
        ("life --budget 5", "--budget doesn't apply"),
        ("maze --size 5000", "2,001"),
        ("maze --file spiral --size 9", "size of its own"),
        ("maze --file spiral --start 0,0", "is a wall"),
        ("snakes --size 1000", "10,000"),
        ("snakes --moves 3", "no --moves"),
        ("tictactoe --file x", "--file doesn't apply"),
    ],
)
def test_what_cannot_be_solved_says_why(words, message):
    assert message in run(*words.split(), status=2).stderr


@pytest.mark.slow
def test_a_maze_of_a_million_cells_and_a_long_run_of_life_are_solved():
    assert (
        solve("maze", "--size", 1001)["steps"]
        == solve("maze", "--size", 1001, "--runner", "backtrack")["steps"]
    )
    assert (
        solve("life", "--size", 200, "--option", "alive=99:100,99:101,100:99,100:100,101:100")["generations"]
        == 1000
    )
