"""Exact scores for Connect-4 and Othello, and what happens when the budget runs out."""

import pytest

from boardmark.agents import load_agent, solve
from boardmark.engine import BoardmarkError, Rng, new_game
from boardmark.engine.othello import Othello
from support.positions import random_game


def connect4_scores(public_data, name):
    lines = (public_data / "connect4" / f"Test_{name}").read_text(encoding="utf-8").splitlines()
    assert len(lines) == 1000
    return [(new_game("connect4").after(line.split()[0]), int(line.split()[1])) for line in lines]


@pytest.mark.parametrize("step", [10, pytest.param(1, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", ["L3_R1", "L2_R1"])
def test_connect4_scores_are_as_published(public_data, name, step):
    for state, score in connect4_scores(public_data, name)[::step]:
        found = solve(state)
        assert (found.proved, found.score, found.value) == (True, score, (score > 0) - (score < 0)), (
            state.grid
        )


def test_the_best_moves_are_all_those_that_keep_the_score(public_data):
    for state, score in connect4_scores(public_data, "L3_R1")[::10]:
        keeping = tuple(move for move in state.legal_moves() if solve(state.play(move)).score == -score)
        assert solve(state).best_moves == keeping, state.grid


def test_alphabeta_is_exact_when_it_can_see_the_end(public_data):
    othello = [random_game(new_game("othello"), seed)[-8] for seed in range(20)]
    for state in [state for state, _ in connect4_scores(public_data, "L3_R1")[::10]] + othello:
        assert load_agent("alphabeta").choose(state, Rng(1)) in solve(state).best_moves, state.grid


@pytest.mark.parametrize("number", [1, 2, *(pytest.param(n, marks=pytest.mark.slow) for n in range(3, 11))])
def test_ffo_endgames_have_their_best_moves_and_scores(public_data, number):
    line = (public_data / "othello" / "fforum-1-19.obf").read_text(encoding="utf-8").splitlines()[number - 1]
    scores = {
        move.strip().lower(): int(score) for move, score in (e.split(":") for e in line.split(";")[1:-1])
    }
    best, state = max(scores.values()), Othello.from_text(line)
    found = solve(state)
    assert (found.proved, found.score) == (True, best)
    assert set(map(state.format_move, found.best_moves)) == {move for move in scores if scores[move] == best}


def test_othello_scores_agree_with_trying_every_move():
    def lead(state):
        if moves := state.legal_moves():
            return max(-lead(state.play(move)) for move in moves)
        mine, theirs = state.discs[state.turn], state.discs[1 - state.turn]
        return mine - theirs + (64 - mine - theirs) * ((mine > theirs) - (mine < theirs))

    for seed in range(30):
        for state in random_game(new_game("othello"), seed)[-7::2]:
            assert solve(state).score == lead(state), state.grid


@pytest.mark.parametrize("name", ["connect4", "othello"])
def test_a_position_past_the_budget_shows_progress_and_gives_an_unproved_move(name):
    state, reports = new_game(name), []
    found = solve(state, 30_000, lambda nodes, budget: reports.append((nodes, budget)))
    assert (found.proved, found.value, found.score) == (False, None, None)
    assert found.best_moves[0] in state.legal_moves()
    assert 30_000 <= found.nodes < 30_100
    assert len(reports) > 2
    assert reports == sorted(reports)
    assert reports[-1] == (30_000, 30_000)


def test_an_unproved_move_is_still_a_good_one():
    assert solve(new_game("connect4").after("17171"), 5_000).best_moves == (0,)


@pytest.mark.parametrize("budget", [1, 30, 300, 3000])
def test_whatever_a_small_budget_claims_is_true(public_data, budget):
    for state, score in connect4_scores(public_data, "L2_R1")[::25]:
        found = solve(state, budget)
        assert found.score in (None, score)
        assert found.value in (None, (score > 0) - (score < 0))
        assert found.best_moves[0] in state.legal_moves()


def test_a_finished_game_has_its_score_and_no_move():
    found = solve(new_game("connect4").after("1212121"))
    assert (found.value, found.score, found.best_moves, found.proved) == (-1, -18, (), True)


@pytest.mark.parametrize(("name", "budget", "message"), [("life", 1, "two-sided"), ("nim", 0, "budget")])
def test_what_cannot_be_solved_is_refused(name, budget, message):
    with pytest.raises(BoardmarkError, match=message):
        solve(new_game(name), budget)
