from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardmark.engine import BoardmarkError, IllegalMove, new_game
from boardmark.engine.snakes_board import Board, read_board, write_board
from boardmark.engine.snakes_rules import broken_rules, expected_turns, generate_board


def game(**options):
    return new_game("snakes", **{"snakes": [], "ladders": []} | options)


def narration(state, faces):
    lines = [state.opening()]
    for face in faces:
        lines += state.narrate(face)
        state = state.play(face)
    return lines


def test_narration_has_a_sentence_a_line():
    state = game(players="Ann,Bob,Col", ladders=[[2, 16]], snakes=[[16, 8]])
    assert narration(state, [1, 4]) == [
        "All 3 players are at the start.",
        "Ann rolls 1",
        "After moving 1 place, s/he is now at square 2",
        "But this contains a ladder!",
        "S/he clambers to square 16",
        "But this contains a snake!",
        "S/he slithers to square 8",
        "Bob rolls 4",
        "After moving 4 places, s/he is now at square 5",
    ]


@pytest.mark.parametrize(
    ("options", "faces", "squares", "winner"),
    [
        ({}, "3 4 6", (10, 5), 0),
        ({}, "6 1 6", (10, 2), 0),
        ({"exact_finish": True}, "6 1 6", (7, 2), None),
        ({"exact_finish": True}, "6 1 3", (10, 2), 0),
        ({"start": 0, "ladders": [[1, 7]]}, "1 2", (7, 2), None),
        ({"ladders": [[1, 7]], "snakes": [[6, 1]]}, "5", (7, 1), None),
        ({"ladders": [[2, 10]]}, "2 1", (3, 10), 1),
        ({"snakes": [[10, 2]]}, "6 1 3", (10, 2), 0),
        ({"players": 1, "sides": 8}, "8 1", (10,), 0),
    ],
)
def test_counters_rest_where_the_rules_say(options, faces, squares, winner):
    state = game(rows=2, columns=5, **options).after(faces)
    assert (state.squares, state.winner, state.game_over()) == (squares, winner, winner is not None)


@pytest.mark.parametrize("face", [0, 7, -1, True, "3", 2.0])
def test_a_face_that_the_die_lacks_is_refused(face):
    with pytest.raises(IllegalMove, match="1 to 6"):
        game().play(face)


def test_squares_are_numbered_back_and_forth_from_the_bottom_left():
    assert [Board(3, 4).place(n) for n in (1, 4, 5, 8, 9, 12)] == [
        (2, 0),
        (2, 3),
        (1, 3),
        (1, 0),
        (0, 0),
        (0, 3),
    ]


WALL = tuple((head, head - 20) for head in range(41, 47))


@pytest.mark.parametrize(
    ("board", "rule", "words"),
    [
        (Board(snakes=((15, 30),)), "ends", "must go down"),
        (Board(ladders=((30, 15),)), "ends", "must go up"),
        (Board(ladders=((30, 101),)), "ends", "leaves the board"),
        (Board(snakes=((30, 0),)), "ends", "leaves the board"),
        (Board(snakes=((30, 5),), ladders=((30, 55),)), "one-start", "square 30"),
        (Board(ladders=((1, 30),)), "first-last", "first square"),
        (Board(snakes=((100, 30),)), "first-last", "last square"),
        (Board(ladders=((12, 19),)), "rows", "one row"),
        (Board(snakes=((60, 35), (35, 5)), ladders=((5, 60),)), "cycle", "5 to 60 to 35 to 5"),
        (Board(snakes=WALL), "winnable", "square 40"),
        (Board(snakes=WALL, ladders=((5, 70),)), "winnable", "square 40"),
    ],
)
def test_each_broken_rule_has_its_own_message(board, rule, words):
    broken = broken_rules(board)
    assert list(broken) == [rule]
    assert words in broken[rule]
    if rule in ("rows", "first-last"):
        assert expected_turns(board) > 1
        assert new_game("snakes", **board.options()).board == board
    else:
        assert expected_turns(board) is None
        with pytest.raises(BoardmarkError, match=words):
            new_game("snakes", **board.options())


def test_six_heads_in_a_row_are_no_wall_for_eight_sides_or_with_a_ladder_over_them():
    assert broken_rules(Board(snakes=WALL, sides=8)) == {}
    assert broken_rules(Board(snakes=WALL, ladders=((30, 70),))) == {}


def test_the_milton_bradley_board_takes_the_published_number_of_turns(public_data):
    board = read_board((public_data / "snakes/chutes-and-ladders.toml").read_bytes(), "board")
    assert expected_turns(board) == pytest.approx(39.225122, abs=1e-6)
    assert expected_turns(replace(board, exact_finish=False)) == pytest.approx(35.834938, abs=1e-6)


def turns_in_fractions(board):
    """Gauss-Jordan on the whole chain."""
    squares = range(board.start, board.last)
    rows = []
    for square in squares:
        rests = [board.travel(square, face)[-1] for face in range(1, board.sides + 1)]
        rows.append(
            [(other == square) - Fraction(rests.count(other), board.sides) for other in squares] + [1]
        )
    for at in range(len(rows)):
        pivot = [value / rows[at][at] for value in rows[at]]
        rows = [[a - row[at] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[at] = pivot
    return rows[0][-1]


@pytest.mark.parametrize("seed", range(8))
def test_expected_turns_agree_with_exact_fractions(seed):
    board = replace(generate_board(5, 6, seed, 3 + seed), start=seed % 2, exact_finish=seed % 3 == 0)
    assert expected_turns(board) == pytest.approx(float(turns_in_fractions(board)), rel=1e-12)


def test_a_board_that_takes_an_age_is_still_exact():
    board = Board(20, 3, snakes=tuple((head, 2) for head in range(4, 59) if head % 6), sides=6)
    assert expected_turns(board) == pytest.approx(float(turns_in_fractions(board)), rel=1e-12)
    assert expected_turns(board) > 1e7


@given(st.integers(1, 14), st.integers(2, 14), st.integers(), st.integers(1, 8))
def test_every_generated_board_is_legal_and_survives_its_file(rows, columns, seed, sides):
    board = generate_board(rows, columns, seed, sides)
    assert broken_rules(board) == {}
    assert (
        read_board(write_board(board).encode(), "board")
        == board
        == generate_board(rows, columns, seed, sides)
    )


def test_seeds_give_different_boards_with_snakes_and_ladders():
    boards = {generate_board(seed=seed) for seed in range(20)}
    assert len(boards) == 20
    assert all(len(board.snakes) >= 5 and len(board.ladders) >= 5 for board in boards)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "how many rows"),
        ("rows = 10 columns", "isn't a board file"),
        ("rows = 3\ncolumns = 3\nladers = []", 'Did you mean "ladders"'),
        ("rows = 3\ncolumns = 3\nsnakes = [8, 2]", r"\[from, to\]"),
        ("rows = 3\ncolumns = 3\nsnakes = [[8, 2.5]]", "whole numbers"),
        ("rows = '3'\ncolumns = 3", "rows must be"),
        ("rows = 9000\ncolumns = 9000", "10,000"),
        ("rows = 3\ncolumns = 3\nsides = 0", "sides must be"),
        ("rows = 3\ncolumns = 3\nexact_finish = 'no'", "true or false"),
    ],
)
def test_a_bad_board_file_is_refused_by_name(text, words):
    with pytest.raises(BoardmarkError, match=f"^mine.toml.*{words}"):
        read_board(text.encode(), "mine.toml")


def test_a_board_pasted_from_a_web_page_into_notepad_is_read():
    assert read_board("Rows =\xa03\r\ncolumns = 4\r\n".encode("utf-16"), "board") == Board(3, 4)
