"""`play_match`: one call from Python, with any kind of player."""

import json

import numpy as np
import pytest

from boardmark.agents import load_agent
from boardmark.arena import play_match
from boardmark.engine import BoardmarkError, game_type, new_game
from support.publishing import boardmark

FIRST = "def choose(state, rng):\n    return state.legal_moves()[0]\n"


def first(state, rng):
    return np.array(state.legal_moves())[0]


@pytest.fixture
def bot(tmp_path):
    (path := tmp_path / "first.py").write_text(FIRST, encoding="utf-8")
    return path


def test_it_plays_the_games_of_a_tournament_with_that_seed(tmp_path):
    boardmark("tournament", "connect4", "easy", "random", "--games", 4, "--seed", 7, "-j", 1, "-o", tmp_path)
    recorded = [json.loads(line) for line in (tmp_path / "games.jsonl").read_bytes().splitlines()]

    match = play_match("connect4", "easy", "random", games=4, seed=7)

    assert [[str(move + 1) for move in game.moves] for game in match.games] == [g["moves"] for g in recorded]
    assert [(list(g.players), g.winner) for g in match.games] == [
        (g["players"], g["winner"]) for g in recorded
    ]


def test_the_counts_are_for_the_first_player_in_either_seat():
    match = play_match("nim", "random", load_agent("nim-sum"), games=5, openings=False)

    assert repr(match) == "random against NimSum: 0 won, 0 drawn, 5 lost."
    assert (
        [game.winner for game in match.games] == [game.end.winner for game in match.games] == [1, 0, 1, 0, 1]
    )


def test_a_function_and_its_file_play_the_same_games(bot):
    start = new_game("nim", rows=[2, 3, 4])

    assert play_match(start, first, "easy", games=4) == play_match(start, bot, "easy", games=4)


def test_an_illegal_move_forfeits_and_an_exception_reaches_the_caller():
    match = play_match("tictactoe", lambda state, rng: 9, "random", games=2)

    assert (match.losses, match.games[0].forfeit) == (2, "<lambda> chose 9, which isn't a legal move")
    assert "2 games ended in a forfeit" in repr(match)
    with pytest.raises(ZeroDivisionError):
        play_match("tictactoe", lambda state, rng: 1 // 0, "random")


def test_a_player_may_meet_itself_from_any_position():
    match = play_match(new_game("tictactoe").after("1 4 2 5"), "hard", "hard", games=2, openings=False)

    assert (match.players, match.wins, match.losses) == (("hard", "hard (2)"), 1, 1)


def test_what_a_sandbox_cant_be_told_is_refused(bot):
    class Twist(game_type("nim")):
        first_player = 1

    with pytest.raises(BoardmarkError, match="Save the game in a file"):
        play_match(Twist.new(), bot, "random")
    with pytest.raises(BoardmarkError, match="first move"):
        play_match(new_game("nim").after("1:1"), bot, "random")


def test_a_file_is_not_run_unisolated_unless_that_is_asked_for(bot, monkeypatch):
    monkeypatch.setenv("BOARDMARK_PORTABLE", "1")
    with pytest.raises(BoardmarkError, match='isolation="limits-only"'):
        play_match("nim", bot, "random")

    assert len(play_match("nim", bot, "random", games=1, isolation="limits-only").games) == 1


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("life", "random", "random"), "two sides"),
        ((new_game("snakes"), "random", "random"), "a game for two"),
        (("nim", "hrad", "random"), 'Did you mean "hard"'),
        (("nim", 3, "random"), "can't play"),
        (("connect4", "nim-sum", "random"), "plays only nim"),
        (("nim", "random", "random", 0), "games must be"),
        (("nim", "missing.py", "random"), "no such file"),
    ],
)
def test_wrong_use_is_named(arguments, words):
    with pytest.raises(BoardmarkError, match=words):
        play_match(*arguments)
