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


@pytest.mark.parametrize("name", ["Cat", "Tie"])
def test_a_player_called_cat_is_no_tie(name):
    files = edited(
        PLAIN,
        *("LINES = [", f'PETS = dict(X="{name}", O="Dog")\nLINES = ['),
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


@pytest.mark.parametrize(
    "result",
    [
        'print(other(winner(board)), "is out!", other(winner(board)), "would have won next.")',
        'print(other(winner(board)), "lost to", winner(board))',
        'print("Point to", winner(board)); print("Chin up,", other(winner(board)), "wins one day")',
    ],
    ids=["would have won", "lost to", "a real result in unknown words"],
)
def test_the_loser_named_beside_a_win_is_no_wrong_winner(result):
    assert failed(in_process(edited(PLAIN, WIN, result))) == {}


def test_the_wrong_player_who_lost_to_the_other_is_a_wrong_winner():
    files = edited(PLAIN, WIN, 'print(winner(board), "lost to", other(winner(board)))')

    assert list(failed(in_process(files))) == ["gameover.winner"]


def test_an_example_in_a_refusal_is_not_the_board():
    files = edited(PLAIN, "print(problem)", 'print(problem, "For example:"); show("X   X   X")')

    assert not_passed(in_process(files)) == {}


def test_a_refused_move_that_stays_on_the_board_is_no_example():
    stays = "print(problem); board[4] = player if answer == '0' else board[4]; show(board)"

    assert list(failed(in_process(edited(PLAIN, "print(problem)", stays)))) == ["legality.range"]


def test_a_refusal_in_unknown_words_is_heard_after_a_legal_move():
    files = edited(
        PLAIN,
        *('if board[square - 1] != " ":', 'if board[square - 1] != " " or square == 1:'),
        *("Invalid move: that square is taken.", "Varattu."),
        *(TURN, "pass"),
    )

    assert "undecided" not in not_passed(in_process(files)).values()


def test_a_refusal_that_is_repeated_after_the_next_move_costs_no_turn():
    files = edited(
        PLAIN,
        *('    player = "X"\n', '    player, last = "X", ""\n'),
        *("print(problem)", "print(last := problem)"),
        *("        board[int(answer)", '        print(last); last = ""\n        board[int(answer)'),
    )

    assert not_passed(in_process(files)) == {"messages.refusal": "undecided"}


SHELL = edited(
    PLAIN,
    *('input("Choose a square (1-9): ")', 'input("put <1-9> or quit> ")'),
    "        problem = problem_with(answer, board)",
    """        verb, _, answer = answer.partition(" ")
        problem = problem_with(answer, board) if verb == "put" and not game_over(board) else "Ei nyt." """,
    *("announce(board)\n            break", "announce(board)"),
    *(TURN, """print(f"Player {player}'s turn." * (not game_over(board)))"""),
)


def test_a_shell_may_wait_for_a_command_after_the_game():
    result = in_process(
        edited(SHELL, "Game over, Player {winner(board)} wins.", "{winner(board)} ok"),
        options={"line": "any"},
    )

    assert (result.options["line"], failed(result)) == (3, {})


def test_the_range_of_a_command_is_not_typed_alone():
    result = in_process(edited(SHELL, "    show(board)\n    while", "    while", "        show(board)\n", ""))

    assert (result.status, failed(result)) == (Status.NEEDS_REVIEW, {})


def test_a_turn_may_be_told_in_a_random_phrase_beside_a_score():
    phrases = '["Over to {}.", "Go on, {}.", "{} is up.", "Let us see what {} does."]'
    turn = f'print("Held: X", board.count("X"), "O", board.count("O")); print(random.choice({phrases}).format(player))'

    assert not_passed(in_process(edited(PLAIN, "LINES = [", "import random\nLINES = [", TURN, turn))) == {}


def test_the_last_board_may_keep_only_the_winners_marks():
    wiped = "        show([c if winner(board) in (c, None) else ' ' for c in board])\n        if game"

    assert not_passed(in_process(edited(PLAIN, "        show(board)\n        if game", wiped))) == {}


def test_a_winner_after_a_score_in_one_sentence_is_heard():
    result = """print(f"X:{board.count('X')} O:{board.count('O')}", other(winner(board)), "won")"""

    assert list(failed(in_process(edited(PLAIN, WIN, result)))) == ["gameover.winner"]


def test_a_name_that_changes_at_a_refusal_while_the_mark_stays_is_no_lost_turn():
    files = edited(
        PLAIN,
        *('    player = "X"\n', '    player, number = "X", 1\n'),
        *(TURN, """print(f"Player {number}'s turn."); number = 3 - number"""),
    )

    assert list(failed(in_process(files))) == ["messages.turn"]


def test_a_move_that_is_asked_for_after_a_no_is_found():
    again = """announce(board)
            if input("Play again? (y/n) ") == "y":
                return main()"""

    findings = failed(in_process(edited(PLAIN, "announce(board)\n            break", again)))

    assert findings["restart.new-game"].message.endswith("but your program asked for a move.")


def test_a_move_that_a_retry_prompt_throws_away_is_no_wait_for_enter():
    files = edited(PLAIN, "print(problem)", 'input(problem + " Choose another: ")')

    assert in_process(files).status is Status.NEEDS_REVIEW
