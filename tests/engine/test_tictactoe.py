"""Tic-tac-toe against its published counts."""

from collections import Counter
from functools import cache

import pytest

from boardmark.engine import IllegalMove, UnreadableMove, new_game
from support.positions import every_position

START = new_game("tictactoe")


def test_there_are_5478_positions():
    assert len(every_position(START)) == 5478


def test_the_255168_games_end_as_published():
    @cache
    def results(state):
        if state.game_over():
            return Counter([state.winner])
        return sum((results(state.play(move)) for move in state.legal_moves()), Counter())

    assert results(START) == {0: 131_184, 1: 77_904, None: 46_080}


def test_the_end_positions_are_the_published_958(public_data):
    lines = (public_data / "tictactoe" / "tic-tac-toe.data").read_text(encoding="utf-8").split()[1:]
    rows = [line.split(",") for line in lines]
    published = {"".join(row[:9]).replace("b", ".").upper(): row[9] == "positive" for row in rows}
    ends = [state for state in every_position(START) if state.game_over()]
    assert {"".join(state.grid.cells): state.winner == 0 for state in ends} == published
    assert Counter(state.winner for state in ends) == {0: 626, 1: 316, None: 16}


def test_a_win_on_the_ninth_move_is_not_a_tie():
    state = START.after("123457689")
    assert state.winner == 0
    assert state.winning_cells() == ((0, 0), (0, 2), (1, 1), (1, 2), (2, 2))


@pytest.mark.parametrize("text", ["519", "5 1 9", " 5,1, 9\n"])
def test_moves_are_read_with_or_without_separators(text):
    assert START.parse_moves(text) == (4, 0, 8)


@pytest.mark.parametrize(
    ("text", "kind", "message"),
    [
        ("5 1 5", IllegalMove, "move 3 ('5'): cell 5 is taken"),
        ("5 10", UnreadableMove, "move 2 ('10'): a move is a cell from 1 to 9"),
        ("50", UnreadableMove, "move 2 ('0'): a move is a cell from 1 to 9"),
        ("middle", UnreadableMove, "move 1 ('middle'): a move is a cell from 1 to 9"),
        ("142536", IllegalMove, "move 6 ('6'): the game is over"),
    ],
)
def test_a_bad_move_is_named_with_its_reason(text, kind, message):
    with pytest.raises(IllegalMove) as caught:
        START.parse_moves(text)
    assert (caught.type, str(caught.value)) == (kind, message)
