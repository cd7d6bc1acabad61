"""Menus, commands and second games lead to the same grade as a plain game."""

import pytest

from boardmark.grader.results import Status
from boardmark.grader.speech import Claim, Samples, Speech
from support.dialects import edited, failed, in_process, not_passed, quickly, talking
from support.solutions import solution_files

PLAIN = solution_files("tictactoe")
WELCOME = 'print("Welcome to tic-tac-toe!")'
PROMPT = 'input("Choose a square (1-9): ")'
WIN = 'print(f"Game over, Player {winner(board)} wins.")'


def asking_until(prompt, answer):
    return edited(PLAIN, WELCOME, f'while input("{prompt}") != "{answer}":\n        print("Hm.")')


@pytest.mark.parametrize(
    ("prompt", "answer"),
    [("K — kaksi\\nL — lopeta\\n", "K"), ("Meniu: ", "joaca"), ("Input command: ", "start user user")],
)
def test_an_answer_may_be_known_from_a_menu_or_from_the_source(prompt, answer):
    result = in_process(asking_until(prompt, answer))

    assert (not_passed(result), f'answers "{answer}";' in result.reading) == ({}, True)


def test_a_move_may_be_a_command():
    command = (
        'input("Type play and a square: ")\n        answer = answer[5:] if answer.startswith("play ") else ""'
    )

    result = in_process(edited(PLAIN, PROMPT, command))

    assert (not_passed(result), 'as in "play 5"' in result.reading) == ({}, True)


def test_a_second_game_gets_the_answers_of_the_first():
    files = edited(
        PLAIN,
        *(WELCOME, 'names = {"X": input("First name: "), "O": input("Second name: ")}; input("Go")'),
        *("announce(board)\n            break", "announce(board, names)\n            break"),
        *("def announce(board)", "def announce(board, names)"),
        *(WIN, 'print(names[winner(board)], "won!")'),
        *(
            "    main()",
            '    main()\n    while input("Enter to restart, e to exit\\n>>>") != "e":\n        main()',
        ),
    )

    result = in_process(files)

    assert (not_passed(result), '"Alpha", "Delta"' in result.reading.rpartition(";")[2]) == ({}, True)


def test_a_prompt_may_stand_on_the_last_row_of_the_board():
    files = edited(
        PLAIN,
        *(WELCOME, 'input("1. Play a friend\\n2. Quit\\n") == "1" or __import__("sys").exit()'),
        *(
            '" " + " | ".join(board[start : start + 3]))',
            '"\\n" + " ".join(f"[{board[n].strip() or n + 1}]" for n in range(start, start + 3)), end=" ")',
        ),
        *('        if start < 6:\n            print("---+---+---")\n    print()\n', ""),
        *("Player {player}'s turn.", "Player {1 + (player == 'O')}: pick a box"),
    )

    assert not_passed(in_process(files)) == {}


def test_a_letter_is_also_typed_in_a_move_of_the_right_length():
    pair = """input("Row and column: ").split()
        answer = 3 * int(answer[0]) + int(answer[1]) - 3 if len(answer) == 2 else 0"""

    assert failed(in_process(edited(PLAIN, PROMPT, pair)))["legality.junk"].input == ["z 1"]


@pytest.mark.parametrize(("marks", "colours"), [("🟥⬛", "Red Black"), ("WB", "White Black")])
def test_the_winner_may_be_named_by_the_colour_of_their_mark(marks, colours):
    files = edited(
        PLAIN,
        *(
            "board[start : start + 3]))",
            f'board[start : start + 3]).translate(str.maketrans("XO", "{marks}")))',
        ),
        *("Player {player}'s turn.", "Player {1 + (player == 'O')}'s turn."),
        *(WIN, f'print("{colours}".split()[winner(board) == "O"], "wins!")'),
    )

    assert not_passed(in_process(files)) == {}


def test_a_silent_tie_is_not_hidden_by_how_to_answer():
    again = '    main()\n    while input("Play again? Type yes or no: ") == "yes":\n        main()'
    files = edited(PLAIN, "    main()", again, """print("Game over, it's a tie.")""", "pass")

    assert list(failed(in_process(files))) == ["messages.result"]


def test_an_import_that_is_never_used_needs_no_package():
    idle = edited(PLAIN, "LINES = [", "import sample_package\nfrom sympy import (\n    true,\n)\nLINES = [")

    assert quickly(idle).score == 10
    assert quickly(edited(idle, WELCOME, "print(true)")).status is Status.NEEDS_REVIEW


def test_the_words_that_a_question_offers_come_before_yes_and_no():
    asks = (
        'if input("Do you want to go First or Second? ")[0] not in "FS":\n        while True: input("Hm? ")'
    )

    assert 'answers "First"' in in_process(edited(PLAIN, WELCOME, asks)).reading


def test_a_bar_after_the_last_cell_is_no_further_column():
    row = '"".join(cell + " | " for cell in board[start : start + 3]))'
    pair = """input("Row and column: ").split()
        answer = [[1, 2, 3], [4, 5, 6], [7, 8, 9]][int(answer[0])][int(answer[1])]"""
    files = edited(
        PLAIN, '" " + " | ".join(board[start : start + 3]))', row, "start < 6", "False", PROMPT, pair
    )

    result = in_process(files, options=dict.fromkeys(("rows", "columns", "line"), "any"))

    assert (result.options["columns"], "legality.accepts" in failed(result)) == (3, False)


def test_a_refusal_of_the_last_move_names_no_winner():
    wins = (["Human is the winner!\nDo you want more?"] * 3, ["Computer is the winner!"] * 3)
    speech = Speech(Samples(computer=1, wins=wins))

    assert speech.read("You typed an illegal number.").claim is not Claim.WIN


def test_the_number_after_the_rows_and_columns_is_first_taken_for_the_line():
    asks = 'input("Rows: "), input("Columns: "); LINE = int(input("Pieces: "))\nseats = opening()'
    files = edited(
        talking("connect4"), "seats = opening()", asks, '(3 if GAME == "tictactoe" else 4)', "LINE"
    )

    assert not_passed(in_process(files, "connect4")) == {}


def test_a_menu_and_a_move_may_share_one_prompt():
    files = edited(
        solution_files("tictactoe"),
        *("Choose a square (1-9): ", "Input: "),
        *('print("Welcome to tic-tac-toe!")', 'assert input("1. Play\\n2. Quit\\nInput: ") == "1"'),
    )

    assert not_passed(in_process(files)) == {}


def test_a_key_may_follow_its_meaning():
    asks = 'assert input("Opponent: Robot(1), Oracle(2), Human(7): ") == "7"'

    assert (
        not_passed(in_process(edited(solution_files("tictactoe"), 'print("Welcome to tic-tac-toe!")', asks)))
        == {}
    )
