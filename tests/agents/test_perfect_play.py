"""The agents that should be perfect in the small games, against a plain search of our own."""

from functools import cache
from itertools import product

import pytest

from boardmark.agents import load_agent, solve
from boardmark.engine import Rng, new_game
from support.positions import every_position


@cache
def outcome(state):
    """Positive if the player to move wins, and further from 0 the sooner the game ends."""
    if state.game_over():
        return {state.turn: 100, None: 0, 1 - state.turn: -100}[state.winner]
    best = max(-outcome(state.play(move)) for move in state.legal_moves())
    return best - sign(best)


def sign(number):
    return (number > 0) - (number < 0)


def best_moves(state):
    scores = {move: -outcome(state.play(move)) for move in state.legal_moves()}
    return tuple(move for move in scores if scores[move] == max(scores.values()))


def unfinished(name, **options):
    return sorted(
        (state for state in every_position(new_game(name, **options)) if state.legal_moves()), key=repr
    )


@pytest.mark.parametrize("spec", ["minimax", "alphabeta", "hard"])
def test_tictactoe_gets_the_quickest_win_and_the_slowest_loss_in_every_position(spec):
    agent, rng = load_agent(spec), Rng(1)
    for state in unfinished("tictactoe"):
        assert agent.choose(state, rng) in best_moves(state), state.grid


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("spec", ["minimax", "nim-sum", "alphabeta", "hard"])
def test_nim_gets_the_quickest_win_and_the_slowest_loss_in_every_position(spec, misere):
    agent, rng = load_agent(spec), Rng(1)
    for state in unfinished("nim", misere=misere):
        assert agent.choose(state, rng) in best_moves(state), state


def test_solve_is_right_in_every_position_of_tictactoe():
    for state in every_position(new_game("tictactoe")):
        found = solve(state)
        assert (found.value, found.best_moves) == (sign(outcome(state)), best_moves(state)), state.grid
        assert (found.proved, found.score) == (True, None)


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("rows", [(7, 5, 3), (4, 4, 3, 2), (2, 2, 1, 1, 1), (9,)])
def test_solve_is_right_in_every_position_of_nim(rows, misere):
    for state in every_position(new_game("nim", rows=rows, misere=misere)):
        found = solve(state)
        assert (found.value, found.best_moves) == (sign(outcome(state)), best_moves(state)), state


def test_mcts_takes_the_quickest_win_and_the_slowest_loss_once_it_sees_the_end():
    agent, rng = load_agent("mcts:simulations=400"), Rng(1)
    late = [state for state in unfinished("tictactoe") if len(state.legal_moves()) <= 5]
    for state in late[::3]:
        assert agent.choose(state, rng) in best_moves(state), state.grid


def test_nim_sum_wins_games_too_large_to_search():
    for rows, misere in product([(100, 99, 98, 1), (31,) * 19], [False, True]):
        state, rng = new_game("nim", rows=rows, misere=misere), Rng(1)
        agents = load_agent("nim-sum"), load_agent("random")
        while not state.game_over():
            state = state.play(agents[state.turn].choose(state, rng))
        assert state.winner == 0
