"""States as a notebook's user meets them: printed, built from rows, and played with NumPy's integers."""

import pickle
from dataclasses import dataclass

import numpy as np
import pytest

from boardmark.engine import BoardmarkError, Cell, Grid, IllegalMove, Rng, TwoPlayerState, game_type, new_game


@dataclass(frozen=True)
class Three(TwoPlayerState):
    name = "three"

    grid: Grid
    turn: int = 0
    winner: int | None = None

    @classmethod
    def new(cls, size=4):
        return cls(Grid.blank(size, size))

    def legal_moves(self):
        return self.grid.find(Cell.OFF) if self.winner is None else ()

    def play(self, move):
        if move not in self.legal_moves():
            self.refuse(move)
        grid = self.grid.put(move, self.marks[self.turn])
        return Three(grid, 1 - self.turn, self.turn if len(grid.line_through(move)) >= 3 else None)


class Misere(game_type("connect4")):
    name = "misere"
    first_player = 1
    directions = ("across", "down")

    def who_wins(self):
        return None if (winner := super().who_wins()) is None else 1 - winner


def states_from(start, games=3):
    rng = Rng(1)
    for _ in range(games):
        yield (state := start)
        while moves := state.legal_moves():
            yield (state := state.play(rng.choice(moves)))


@pytest.mark.parametrize(
    ("start", "options"),
    [
        (new_game("tictactoe"), {}),
        (new_game("tictactoe", rows=4, columns=5, line=4), {"line": 4}),
        (new_game("connect4"), {}),
        (new_game("connect4", rows=3, columns=4), {}),
        (Misere.new(), {}),
        (Three.new(), {}),
    ],
)
def test_a_printed_state_is_built_again_with_its_turn_moves_and_winner(start, options):
    for state in states_from(start):
        built = type(start).from_rows(str(state), **options)

        assert (built, built.legal_moves()) == (state, state.legal_moves())


def test_othello_is_built_with_its_passes_and_endings():
    for state in states_from(new_game("othello", size=4), games=10):
        built = state.from_rows(str(state), turn=state.turn)

        assert (built, built.legal_moves()) == (state, state.legal_moves())


@pytest.mark.parametrize("name", ["othello", "nim", "life", "maze"])
def test_a_first_state_is_built_from_its_own_text(name):
    assert game_type(name).from_rows(str(new_game(name))) == new_game(name)


@pytest.mark.parametrize(
    "rows",
    [
        ["X.O", ".X.", "..."],
        "\n  x.o\n  .x.\n  ...\n",
        "X.O/.X./...",
        ["X O", " X ", "   "],
        [["X", None, "O"], ["", "X", "-"], "___"],
        np.array([list("X.O"), list(".X."), list("...")]),
    ],
)
def test_rows_may_be_written_in_the_usual_ways(rows):
    assert game_type("tictactoe").from_rows(rows) == new_game("tictactoe").after("1 3 5")


@pytest.mark.parametrize(
    ("game", "rows", "words"),
    [
        ("tictactoe", ["XX.", "...", "..."], "no game has 2 of X and 0 of O.*turn=0"),
        ("tictactoe", ["XXX", "OOO", "..."], "X has a line"),
        ("tictactoe", ["X..", ".."], "row 0 has 3 cells, but row 1 has 2"),
        ("tictactoe", [[0, 1, 2]] * 3, 'can\'t be 0. Write "X" or "O"'),
        ("tictactoe", 5, "give the rows"),
        ("tictactoe", [], "give the rows"),
        ("connect4", ["...X", "....", "....", "...."], "floats in column 3"),
        ("othello", ["....", "XXX.", ".XO.", "...."], "say who is to move"),
        ("othello", ["......"] * 4, "4 rows and 4 columns"),
        ("nim", ["many"], "whole numbers"),
        ("life", ["X."], 'Write "\\*"'),
        ("snakes", ["*."], "new_game"),
    ],
)
def test_rows_that_are_no_position_are_refused_with_the_reason(game, rows, words):
    with pytest.raises(BoardmarkError, match=words):
        game_type(game).from_rows(rows)


def test_a_position_that_no_game_reaches_needs_its_turn():
    puzzle = game_type("tictactoe").from_rows(["XX.", "...", "..."], turn=0)

    assert puzzle.play(2).winner == 0
    assert game_type("nim").from_rows(np.array([3, 0, 1]), turn=1, misere=True).play((0, 3)).turn == 0
    with pytest.raises(BoardmarkError, match="no game that leads"):
        Three.from_rows(["XX..", "....", "....", "...."])


@pytest.mark.parametrize("kind", [np.int64, np.uint8, np.array])
@pytest.mark.parametrize("name", ["tictactoe", "connect4", "othello", "snakes", "nim"])
def test_a_numpy_integer_is_a_move_and_leaves_no_trace(name, kind):
    start = new_game(name)
    for move in start.legal_moves():
        given = tuple(map(kind, move)) if name == "nim" else kind(move)

        assert start.play(given) == start.play(move)
        assert b"numpy" not in pickle.dumps(start.play(given))


def test_a_take_may_be_a_list_or_an_array_and_an_option_a_numpy_integer():
    nim = new_game("nim", rows=np.array([3, 4]))

    assert nim.play([1, 2]).rows == nim.play(np.array([1, 2])).rows == (3, 2)
    assert new_game("connect4", rows=np.int64(5)).rows == 5


@pytest.mark.parametrize(
    ("name", "before", "move", "python", "written"),
    [
        ("tictactoe", "5", 4, "cell 4 is taken, counting from 0", "cell 5 is taken"),
        ("connect4", "444444", np.int64(3), "column 3 is full, counting from 0", "column 4 is full"),
        ("othello", "f5", 37, "cell 37 is taken, counting from 0", "cell f5 is taken"),
        (
            "nim",
            "",
            (2, 4),
            "row 2 has 3 left, so you can't take 4, counting rows from 0",
            "row 3 has 3 left",
        ),
        ("nim", "", (3, 1), "that move is off the board: in Python the rows are 0 to 2", "there is no row 4"),
    ],
)
def test_a_refusal_counts_as_the_move_was_given(name, before, move, python, written):
    start = new_game(name)
    with pytest.raises(IllegalMove) as played:
        start.after(before).play(move)
    with pytest.raises(IllegalMove, match=written):
        start.after(f"{before} {start.format_move(move)}" if name != "connect4" else f"{before}4")

    assert str(played.value) == python


@pytest.mark.parametrize(("move", "words"), [(3.0, "float 3.0"), ("4", "str '4'.*after"), (True, "bool")])
def test_a_move_of_another_type_is_refused_by_its_type(move, words):
    with pytest.raises(IllegalMove, match=f"an integer, not the {words}"):
        new_game("connect4").play(move)
