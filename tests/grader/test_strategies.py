"""The public Hypothesis strategies."""

from functools import reduce

import pytest
from hypothesis import find, given, settings
from hypothesis import strategies as st

from boardmark.engine import game_names, new_game
from boardmark.engine.snakes_rules import broken_rules
from boardmark.grader.strategies import boards, games, positions


@pytest.mark.parametrize("name", game_names())
@settings(max_examples=10)
@given(data=st.data(), over=st.sampled_from([None, False]))
def test_every_game_gives_legal_moves(name, data, over):
    end = reduce(lambda state, move: state.play(move), data.draw(games(name, over=over)), new_game(name))

    assert over is None or not end.game_over()


@given(positions("nim", rows=(2, 2), misere=True, over=True))
def test_options_and_the_end_can_be_asked_for(state):
    assert (state.rows, state.misere, state.game_over()) == ((0, 0), True, True)


@given(positions(new_game("tictactoe").after("5 1")))
def test_play_can_go_on_from_a_state(state):
    assert state.grid[1, 1] == "X" and state.grid[0, 0] == "O"


def test_a_counterexample_shrinks_to_few_and_early_moves():
    start = new_game("tictactoe")

    moves = find(games(start), lambda moves: reduce(type(start).play, moves, start).grid[1, 1] == "O")

    assert [start.format_move(move) for move in moves] == ["1", "5"]


@given(boards(), boards(legal=False))
def test_boards_keep_the_rules_or_break_one(legal, illegal):
    assert not broken_rules(legal) and broken_rules(illegal)


def test_legal_boards_have_chains():
    board = find(boards(), lambda board: any(end in board.jumps for end in board.jumps.values()))

    assert len(board.jumps) == 2
