"""A beginner's first slips get findings that are true."""

import pytest

from boardmark.grader.feedback import finding_text
from boardmark.grader.results import Status
from support.dialects import edited, failed, in_process, not_passed, quickly, talking
from support.solutions import solution_files

PLAIN = solution_files("tictactoe")
PLACE = "board[int(answer) - 1] = player"
TURN = """print(f"Player {player}'s turn.")"""
REFUSES = "problem = problem_with("


@pytest.mark.parametrize(
    ("edit", "trouble"),
    [
        ([PLACE, "board[int(answer) - 1] == player"], "your program's board didn't change"),
        ([PLACE, "board[answer - 1] = player"], "your program crashed"),
        ([REFUSES, 'problem = "Invalid move." or problem_with('], "your program refused it"),
    ],
    ids=["== for =", "no int()", "refuses all"],
)
def test_a_program_that_cannot_play_what_its_prompt_asks_for_is_told_so(edit, trouble):
    result = in_process(edited(PLAIN, *edit))

    assert (result.status, list(failed(result))) == (Status.GRADED, ["legality.accepts"])
    assert f"We typed 5, as your prompt asks, but {trouble}." in failed(result)["legality.accepts"].message


@pytest.mark.parametrize(
    "prompt", ["Choose a square: ", "Your mark and a square (1-9): ", "Choose a square (1-9), such as #5: "]
)
def test_a_program_that_may_want_more_than_a_number_goes_to_a_person(prompt):
    files = edited(
        PLAIN, REFUSES, 'problem = "Invalid move." or problem_with(', "Choose a square (1-9): ", prompt
    )

    result = in_process(files)

    assert (result.status, failed(result)) == (Status.NEEDS_REVIEW, {})


def test_a_mark_that_lands_one_square_on_is_the_finding():
    files = edited(PLAIN, PLACE, "board[int(answer)] = player")

    findings = failed(in_process(files))

    assert findings["legality.accepts"].message.endswith("we typed 1, and the move landed on square 2.")
    assert "legality.range" not in findings  # its prompt asks for the 9 that it crashes on


def test_a_prompt_with_another_range_costs_one_check():
    assert not_passed(in_process(edited(PLAIN, "(1-9)", "(0-8)"))) == {"legality.accepts": "failed"}


def test_bad_input_is_tried_at_a_retry_prompt_too():
    retry = (
        "print(problem)\n            if 'taken' not in problem:\n                continue\n"
        "            while board[int(answer := input('Again: ')) - 1] != ' ':\n                print(problem)"
    )

    result = in_process(edited(PLAIN, "print(problem)\n            continue", retry))

    assert set(failed(result)) == {"legality.junk", "legality.range"}
    first, again, junk = failed(result)["legality.junk"].input
    assert (again, junk) == (first, "zebra")


def test_the_turn_that_is_named_after_its_move_is_wrong_in_any_language():
    late = 'print("Turno del jugador", 1 + (player == "O")); ' + PLACE
    files = edited(
        PLAIN,
        TURN,
        "pass",
        PLACE,
        late,
        '    player = "X"\n',
        '    player = "X"\n    print("Empieza el jugador 1")\n',
    )

    assert not_passed(in_process(files)) == {"messages.turn": "failed"}


def test_the_wrong_player_after_a_refusal_is_found():
    files = edited(
        PLAIN,
        TURN,
        'print(f"Player {other(player) if problem else player}\'s turn.")',
        '    player = "X"\n',
        '    player, problem = "X", ""\n',
    )

    assert not_passed(in_process(files)) == {"messages.turn": "failed"}


def test_a_second_game_through_a_menu_must_be_clean():
    menu = '    while input("1. Play\\n2. Quit\\nChoice: ") == "1":\n        main()'
    files = edited(PLAIN, "    main()", menu)
    kept = edited(files, '    board = [" "] * 9\n', "", "def main():", 'board = [" "] * 9\ndef main():')

    assert not_passed(in_process(files)) == {}
    assert not_passed(in_process(kept)) == {"restart.new-game": "failed"}


def test_a_finding_gives_the_line_where_the_fault_showed():
    files = edited(
        PLAIN,
        "Player {winner(board)} wins",
        "Player {player_after(board)} wins",
        "def announce",
        "def player_after(board):\n    return other(winner(board))\ndef announce",
    )

    finding = failed(quickly(files))["gameover.winner"]

    assert "player_after(board)} wins" in files["game.py"].decode().split("\n")[finding.where.line - 1]
    assert "random" not in finding_text(finding, "console")


@pytest.mark.parametrize("start", ["import sys; sys.argv[1:] and main()", "import sys; sys.argv[1]"])
def test_a_program_that_needs_arguments_is_no_zero(start):
    result = quickly(edited(PLAIN, "    main()", f"    {start}"))

    assert (result.status, failed(result)) == (Status.NEEDS_REVIEW, {})


def test_a_crash_on_either_mark_is_a_finding():
    asks = 'mark = input("Do you want X or O? ")\n    position\n    board = '

    crashes = in_process(edited(PLAIN, "board = ", asks))
    wants_lower_case = in_process(edited(PLAIN, "board = ", asks.replace("position", '{"x": 1}[mark]')))

    assert failed(crashes)["legality.accepts"].input == ["X"]
    assert not failed(wants_lower_case)


@pytest.mark.parametrize("src", ["src", "library/src"])
def test_a_package_under_src_is_found_as_if_it_were_installed(src):
    rules = PLAIN["game.py"].split(b"if __name__")[0]

    assert (
        quickly({f"{src}/ttt/rules.py": rules, "main.py": b"from ttt.rules import main\nmain()\n"}).score
        == 10
    )


def test_a_board_that_is_never_drawn_costs_its_own_check_and_leaves_the_rest_to_a_person():
    result = in_process(edited(PLAIN, "def show(board):", "def show(board):\n    return"))

    assert (result.status, list(failed(result)), result.pending) == (
        Status.NEEDS_REVIEW,
        ["legality.accepts"],
        9,
    )


@pytest.mark.parametrize(
    ("edit", "told"),
    [
        (["if not on_board(row, column):", "if on_board(row, column):"], "We typed d3, as your prompt asks"),
        (["flips(board, square[0], square[1], disc) + [square]", "[square]"], "the board should be as drawn"),
    ],
    ids=["refuses all", "never flips"],
)
def test_an_othello_on_which_no_move_comes_out_right_gets_a_finding(edit, told):
    result = in_process(edited(solution_files("othello"), *edit), "othello")

    assert told in failed(result)["legality.accepts"].message


def test_a_mirrored_othello_is_told_of_as_it_is_drawn():
    files = edited(
        solution_files("othello"),
        *('[4][4] = "O"', '[4][4] = "X"', '[4][3] = "X"', '[4][3] = "O"', "(0, -1), (0, 1), ", "(0, -1), "),
    )

    finding = failed(in_process(files, "othello"))["legality.accepts"]

    assert finding.hint.startswith("It goes wrong only when discs flip to the right.")
    assert (finding.input, finding.frames[-1].board[4]) == (["c5"], "..XXX...")


def test_a_game_that_is_won_by_its_first_disc_has_ended_early():
    files = edited(solution_files("connect4"), "    return False", "    return True")

    assert list(failed(in_process(files, "connect4"))) == ["gameover.not-early"]


@pytest.mark.parametrize(
    ("game", "edit", "typed"),
    [
        ("tictactoe", ["(0, 3, 6):", "(0, 2, 6):"], "6"),
        ("nim", ['" O" * pebbles', '" O" * rows[max(number - 1, 1)]'], "1 and then 1"),
    ],
)
def test_a_board_that_leaves_out_a_move_costs_its_own_check(game, edit, typed):
    result = in_process(edited(solution_files(game), *edit), game)

    assert list(failed(result)) == ["legality.accepts"]
    assert f"We typed {typed}, and your program took it" in failed(result)["legality.accepts"].message


def test_a_move_that_is_refused_in_silence_is_not_one_that_the_board_leaves_out():
    unread = "[print(n, cell) for n, cell in enumerate(board)]; return"
    files = edited(
        PLAIN,
        *("def show(board):", f"def show(board):\n    {unread}"),
        *('[" "] * 9', 'list("    O    ")'),
        *("print(problem)", "show(board)"),
    )

    assert failed(in_process(files)) == {}


def test_a_program_that_only_asks_to_play_again_is_told_so():
    result = in_process(edited(solution_files("nim"), "play(list(START))", "pass"), "nim")

    assert result.status is Status.GRADED
    assert failed(result)["legality.accepts"].message.endswith("but never asks for a move.")


def test_a_crash_on_every_second_move_is_a_finding():
    result = in_process(edited(PLAIN, "player = other(player)", "player = None"))

    assert failed(result)["legality.accepts"].message == "The last move is legal, but your program crashed."


@pytest.mark.parametrize(
    ("game", "edit", "told"),
    [
        ("connect4", ["while row > 0 and", "while False and"], "the second disc didn't land on top"),
        pytest.param(
            "othello", ["board[3][4] =", "board[3][5] ="], "two discs of each", marks=pytest.mark.slow
        ),
    ],
    ids=["overwrites", "wrong start"],
)
def test_a_board_that_we_cannot_learn_may_still_be_plainly_wrong(game, edit, told):
    assert told in failed(in_process(edited(solution_files(game), *edit), game))["legality.accepts"].message


@pytest.mark.slow
def test_an_othello_that_begins_with_its_discs_side_by_side_goes_to_a_person():
    edits = (
        "[3][3] = board[4][4]",
        "[3][3] = board[3][4]",
        '[3][4] = board[4][3] = "X"',
        '[4][4] = board[4][3] = "X"',
    )

    result = in_process(edited(solution_files("othello"), *edits), "othello")

    assert (result.status, failed(result)) == (Status.NEEDS_REVIEW, {})


@pytest.mark.parametrize("asked", ["(1-9)", "(0-9)"])
def test_a_game_that_shows_nothing_and_never_ends_gets_a_final_grade(asked):
    files = edited(PLAIN, "def show(board):", "def show(board):\n    return", PLACE, "pass", "(1-9)", asked)

    result = in_process(files)

    assert (result.status, list(failed(result))) == (Status.GRADED, ["legality.accepts"])


def test_a_turn_that_is_lost_in_silence_is_not_called_a_refusal():
    files = edited(PLAIN, "print(problem)", "player = other(player)")

    assert not any("refused" in check.message for check in failed(in_process(files)).values())


def test_a_second_try_that_is_rightly_refused_is_no_lost_turn():
    files = edited(PLAIN, "square < 1 or square > 9", "square < 0 or square > 9")
    files = edited(
        files,
        "board[square - 1] !=",
        "board[square - 1 if square else 9] !=",
        "[int(answer) - 1]",
        "[int(answer) - 1 if int(answer) else 9]",
        '[" "] * 9',
        '[" "] * 10',
        '" " not in board',
        '" " not in board[:9]',
    )

    assert list(failed(in_process(files))) == ["legality.range"]


def test_a_debug_line_on_a_full_board_announces_no_end():
    files = edited(
        PLAIN, ' or " " not in board', "", TURN, 'print("moving" if " " in board else "halt"); ' + TURN
    )

    assert "said so" not in "".join(check.message for check in failed(in_process(files)).values())


def test_a_whole_column_that_is_refused_is_a_finding():
    files = edited(
        talking(move="space"),
        "board[row][column] is not None and",
        "(column == 0 or board[row][column] is not None) and",
    )

    assert failed(in_process(files))["legality.accepts"].message.endswith("didn't take it.")


def test_a_line_that_names_the_last_mover_before_the_first_move_too_is_a_wrong_turn():
    files = edited(PLAIN, TURN, 'print("Playing:", other(player) if board.count(" ") < 9 else "X")')

    assert not_passed(in_process(files)) == {"messages.turn": "failed"}


def test_a_range_as_long_as_the_list_of_legal_moves_is_no_range_of_cells():
    source = b'while True:\n    input("Which of the moves (1-4)? ")'

    assert in_process({"game.py": source}, "othello").status is Status.NEEDS_REVIEW


def test_a_false_win_in_a_column_does_not_hide_the_tie():
    miscounts = "        if length >= (3 if"
    files = edited(
        talking("connect4"), miscounts, "        length += length == 3 and not right\n" + miscounts
    )

    assert not_passed(in_process(files, "connect4")) == {"gameover.not-early": "failed"}


def test_a_program_that_needs_its_own_folder_is_no_zero():
    source = b"import os\nos.getcwd().split(os.sep).index('MyGame')\ninput()"

    result = quickly({"game.py": source})

    assert (result.status, failed(result)) == (Status.NEEDS_REVIEW, {})
