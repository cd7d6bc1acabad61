"""Words that look like a result, and results with no such words, cost a correct program nothing."""

import pytest

from boardmark.grader.results import Status
from support.dialects import edited, failed, in_process, not_passed
from support.solutions import solution_files

PLAIN = solution_files("tictactoe")
TURN = """print(f"Player {player}'s turn.")"""
WIN = 'print(f"Game over, Player {winner(board)} wins.")'
TAUNT = 'print("Is that how you plan to win?" * (board.count("X") == 2 != board.count("O")))'


@pytest.mark.parametrize(
    "edits",
    [
        (TURN, f"{TAUNT}; {TURN}"),
        (TURN, f'print(board.count(" "), "moves until a draw"); {TURN}'),
        (WIN, 'print(winner(board), "heeft drie op een rij!"); input("1 - Spelen\\n2 - Stoppen\\n")'),
    ],
    ids=["a taunt", "a count", "a menu in unknown words"],
)
def test_its_line_is_where_it_stops_asking_for_moves(edits):
    result = in_process(edited(PLAIN, *edits), options={"line": "any"})

    assert (result.options["line"], failed(result)) == (3, {})


def test_the_line_of_a_game_that_never_stops_is_where_it_tells_a_result():
    files = edited(PLAIN, "announce(board)\n            break", "announce(board)")

    result = in_process(files, options={"line": "any"})

    assert (result.options["line"], list(failed(result))) == (3, ["gameover.stops"])


def test_a_player_called_cat_is_no_tie():
    files = edited(
        PLAIN,
        *("LINES = [", 'PETS = {"X": "Cat", "O": "Dog"}\nLINES = ['),
        *(TURN, """print(f"{PETS[player]}'s turn.")"""),
        *(WIN, 'print("Victory goes to", PETS[winner(board)])'),
    )

    assert not_passed(in_process(files)) == {}


def test_a_result_that_is_only_a_name_goes_to_a_person():
    result = in_process(edited(PLAIN, WIN, 'print("***", winner(board), "***")'))

    assert (result.status, failed(result)) == (Status.NEEDS_REVIEW, {})


def test_the_heading_of_a_table_is_no_tie():
    files = edited(PLAIN, WIN, WIN + '; print("Player Won Lost Tied")', "square > 9", "square > 8")

    assert list(failed(in_process(files))) == ["legality.accepts"]


def test_a_preview_of_the_last_move_does_not_make_it():
    preview = 'board.count(" ") == 1 and show([cell.strip() or player for cell in board])'

    assert (
        not_passed(in_process(edited(PLAIN, "player = other(player)", f"player = other(player); {preview}")))
        == {}
    )


def test_an_exit_on_a_number_that_it_mentions_goes_to_a_person():
    leaves = edited(
        PLAIN, "        problem = ", '        answer == "0" and __import__("sys").exit()\n        problem = '
    )

    told = in_process(edited(leaves, "Welcome to tic-tac-toe!", "Per uscire scrivi 0."))

    assert not_passed(told) == {"legality.range": "undecided"}
    assert not_passed(in_process(leaves)) == {"legality.range": "failed"}


@pytest.mark.parametrize("refusal", ["N O P E", ":-("])
def test_words_may_be_spaced_out(refusal):
    files = edited(
        PLAIN,
        *(WIN, 'print(winner(board), " W-I-N-S")'),
        *("Game over, it's a tie.", "T I E   G A M E"),
        *("print(problem)", f'print("{refusal}")'),
    )

    assert not_passed(in_process(files)) == {}
