"""Correct programs lose nothing for the way in which they talk."""

from unittest.mock import patch

import pytest

from boardmark.grader.assignment import StatedDialect
from boardmark.grader.doors.console.prober import Prober
from boardmark.grader.loading import load_assignment
from boardmark.grader.results import Status
from boardmark.grader.speech import Claim, Samples, Speech
from boardmark.grader.submission import program_of
from boardmark.sandbox import Limits
from support.dialects import edited, failed, in_process, not_passed, quickly, reasons, talking
from support.solutions import solution_files

PLAIN = solution_files("tictactoe")
PROMPT = 'input("Choose a square (1-9): ")'
TURN = """print(f"Player {player}'s turn.")"""
WIN = 'print(f"Game over, Player {winner(board)} wins.")'
TIE = """print("Game over, it's a tie.")"""
ROW = 'print(" " + " | ".join(board[start : start + 3]))'
REFUSALS_UNDECIDED = dict.fromkeys(
    ("legality.refuses", "legality.range", "legality.junk", "legality.keeps-turn", "messages.refusal"),
    "undecided",
)


HABITS = {
    "no prompt": [PROMPT, "input()"],
    "a prompt that looks like a row": [PROMPT, 'input("1 | 2 | 3 ... 9? ")'],
    "a key beside the board": [ROW, ROW[:-1] + ', "   ", start + 1, start + 2, start + 3)'],
    "a key after every board": [
        TURN,
        TURN + '; print(" 1 | 2 | 3\\n---+---+---\\n 4 | 5 | 6\\n---+---+---\\n 7 | 8 | 9")',
    ],
    "a debug list": [TURN, TURN + "; print(board, player)"],
    "the board as one list": [
        "    print()\n    for start in (0, 3, 6):",
        "    print(board)\n    for start in ():",
    ],
    "the rules at every turn": [TURN, TURN + '; print("Three in a row wins. A taken square is invalid.")'],
    "the last mover named too": [TURN, 'print(f"{other(player)} has moved. Now {player} moves.")'],
    "both named in the same words": [
        *(TURN, 'print(f"Player {other(player)} is out")'),
        *(PROMPT, 'input(f"Player {player} is up: ")'),
    ],
    "random chatter": [
        TURN,
        TURN + '; import random; print(random.choice(["Nice!", f"Careful, {player}", "Hmm"]))',
    ],
    "a pause after each move": [
        "        player = other(player)",
        '        player = other(player); input("Press Enter to continue")',
    ],
    "turns by mark, the result by number": [WIN, 'print("Player", 1 if winner(board) == "X" else 2, "wins")'],
    "the winner by a bare number": [WIN, 'print("GANADOR N.", 1 if winner(board) == "X" else 2)'],
    "the same in unknown words": [WIN, 'print("Voittaja on nro", 1 if winner(board) == "X" else 2)'],
    "the winner on a line of its own": [WIN, 'print("And the winner is:", winner(board), sep="\\n")'],
    "the loser first": [WIN, 'print(f"{other(winner(board))}, you lose, so {winner(board)} wins")'],
    "both players by number": [
        WIN,
        'print("Player {} loses, Player {} wins.".format(*((2, 1) if winner(board) == "X" else (1, 2))))',
    ],
    "one beats the other": [WIN, 'print(f"{winner(board)} beats {other(winner(board))}")'],
    "an article that is also a mark": [
        WIN,
        'print("O vencedor é o jogador", 1 if winner(board) == "X" else 2)',
    ],
    "a tie as the lack of a winner": [TIE, 'print("There is no winner")'],
    "a tie as a winner denied": [TIE, 'print("Sadly we do not have a winner")'],
    "a size asked over two lines": [
        '    player = "X"\n',
        '    player = "X"\n    assert input("How large a grid?\\nGive a number from 2 to 20: ") == "3"\n',
    ],
    "modes with an or in brackets": [
        '    player = "X"\n',
        '    player = "X"\n    assert input("Duo (or) Robot: ") == "Duo"\n',
    ],
    "a prompt at the end of the last row": [
        ROW,
        'print(" " + " | ".join(board[start : start + 3]), end="\\n" if start < 6 else " |")',
        *("    print()\n\n\ndef other", "\n\ndef other"),
    ],
    "a board that is indented by tabs": [ROW, ROW.replace('" " +', '"\\t\\t" + "ABC"[start // 3] + " " +')],
    "cells by the names that it lists": [
        PROMPT,
        'input(f"Squares: {NAMES}")\n        answer = str(NAMES.index(answer) + 1) if answer in NAMES else "?"',
        *(
            "LINES = [",
            'NAMES = [y + x for y in ("up", "mid", "down") for x in ("West", "Axis", "East")]\nLINES = [',
        ),
    ],
    "a score under each name": [
        "            break",
        '            [print(one + ":\\nWins:", int(one == winner(board))) for one in "XO"]; break',
    ],
    "a hash before a player's number": [WIN, 'print(f"Player#{1 + (winner(board) == chr(79))} wins")'],
    "a tie with an article": [TIE, 'print("Empate! O jogo terminou sem vencedor.")'],
    "the same questions for each player": [
        '    player = "X"\n',
        '    player = "X"\n    for _ in "12":\n        input("Your name: "), input("Your symbol: ")\n',
    ],
    "one bare prompt for everything": [
        *('    player = "X"\n', '    player = "X"\n    assert input("1. Play\\n2. Quit\\n> ") == "1"\n'),
        *(PROMPT, 'input("> ")'),
    ],
    "a scoreboard": ["            break", '            print("X wins: 0  O wins: 0  Ties: 0"); break'],
    "None after the result": ["            announce(board)", "            print(announce(board))"],
    "0 to quit": [
        PROMPT,
        'input("Square (1-9, or 0 to quit): ")\n        if answer == "0":\n            return',
    ],
    "a count of ties after a win": [WIN, WIN + '; print("Games tied 0")'],
    "10 to save": [
        PROMPT,
        'input("Square (1-9), 10 to store the game: ")\n'
        '        if answer == "10":\n            answer = input("File: ")[:0]',
    ],
    "a letter to begin": [
        '    player = "X"\n',
        '    player = "X"\n    assert input("Enter G to play ") == "G"\n',
    ],
    "a size in two numbers, and the length of a line": [
        '    player = "X"\n',
        '    player = "X"\n    size = input("Field size: ")\n'
        '    LINES[:] = LINES * (input("Number of cells to win: ") == "3")\n    assert size == "3 3"\n',
    ],
    "a number, a full stop and a noun for a name": [
        *(TURN, 'print(f"Sıra {1 + (player == chr(79))}. oyuncuda")'),
        *(WIN, 'print(f"{1 + (player_ == chr(79))}. Oyuncu Kazandı")'),
        *("def announce(board):", "def announce(board):\n    player_ = winner(board)"),
    ],
    "cells by keys, z among them": [
        "        problem = problem_with(",
        '        answer = str("qweasdzxc".find(answer) + 1) if len(answer) == 1 else "?"\n'
        "        problem = problem_with(",
        *("(1-9)", "(q to c)"),
    ],
    "empty cells wider than marks": [ROW, 'print(*(c.strip() or "( )" for c in board[start : start + 3]))'],
    "empty cells with no width": [
        ROW,
        'print("", *(c.strip() for c in board[start : start + 3]), "", sep="\\t")',
    ],
    "another question before the offer": [
        "    main()",
        '    main()\n    while [input("Score? (y/n) "), input("Play again? (y/n) ")][1] == "y":\n        main()',
    ],
    "a line for a mark, and for the whole prompt": [
        *(
            'player = "X"\n',
            'player = "╳"\n',
            '"O" if player == "X" else "X"',
            '"●" if player == "╳" else "╳"',
        ),
        *(TURN, 'print(player, end=": ")'),
    ],
    "a score before a menu that goes on after a wrong choice": [
        '    player = "X"\n',
        '    player = "X"\n    if input("Wins 0\\n-----\\nEnter 1 for X\\nEnter 2 for O\\n") not in ("1", "2"):\n'
        '        print("Wrong choice")\n        LINES.pop()\n',
    ],
    "a full board for a tie, and after a win on the last cell": [
        *(
            "def announce(board):",
            'def announce(board):\n    if " " not in board:\n        print("Board is full")',
        ),
        *(TIE, "pass"),
    ],
    "a score for each player": [
        WIN,
        WIN + '; [print(f"{one} has {int(one == winner(board))} wins.") for one in "XO"]',
    ],
    "you won, to whoever has moved": [WIN, 'print("You won!")'],
    "two boards with nothing between": [
        "def show(board):\n    print()",
        "def show(board):\n    once(board), once(board)\ndef once(board):",
    ],
    "the last cell filled unasked": [
        "        show(board)\n        if game_over",
        '        if board.count(" ") == 1 and not winner(board):\n            board[board.index(" ")] = "X"\n'
        "        show(board)\n        if game_over",
    ],
    "-1 to concede": [
        PROMPT,
        'input("Square (1-9). Enter -1 if you wish to. ")\n        if answer == "-1":\n            return',
    ],
    "rows from 1 and columns from 0": [
        PROMPT,
        'input("Row and column: ")\n        squares = [f"{y} {x}" for y in "123" for x in "012"]\n'
        '        answer = str(squares.index(answer) + 1) if answer in squares else "?"',
    ],
    "a debug line that ends like a win": [
        "        if game_over(board):",
        '        print("".join(board[n].strip() or "xx" for n in (0, 4, 8)), player)\n        if game_over(board):',
    ],
    "a capital Y after a tie": [
        *(WIN, WIN + '; input("Again? (Y/N) ").lower() == "y" and main()'),
        *(TIE, TIE + '; input("Again? (Y/N) ") == "Y" and main()'),
    ],
    "a scoreboard that counts": [
        "            break",
        '            won = [int(winner(board) == one) for one in ("X", "O", None)]\n'
        '            print("X wins: %d | O wins: %d | Draws: %d" % tuple(won)); break',
    ],
    "a new game unasked, with no empty board": [
        *("    main()", "    while True:\n        main()"),
        *('"X"\n    show(board)', '"X"'),
    ],
    "a no that means another game": [
        "    main()",
        '    main()\n    while input("Stop, and not play again? (y/n) ") == "n":\n        main()',
    ],
    "a new game unasked": ["    main()", "    while True:\n        main()"],
    "a silent wait for Enter after a refusal": ["print(problem)", "print(problem); input()"],
    "the last mover named first, and a prompt after the next": [
        TURN,
        'print("Mutare Player", 1 + (player == "X")); print(f"Player {1 + (player == chr(79))}:")',
    ],
    "a yes in its own language, where all else means the computer": [
        '    player = "X"\n',
        '    player = "X"\n    while input("Jogar com outro jogador? (s/n) ") != "s":\n        input("Nome: ")\n',
    ],
    "a menu of abbreviations": [
        '    player = "X"\n',
        '    player = "X"\n    assert input("HC = Human v Computer\\nHH = Human v Human\\nMode: ") == "HH"\n',
    ],
    "a negative number to quit": [
        PROMPT,
        'input("Square (0-8), or a negative to quit: ")\n        if answer[:1] == "-":\n            return\n'
        "        answer = str(int(answer) + 1) if answer.isdigit() else answer",
    ],
    "a menu of quoted letters": [
        '    player = "X"\n',
        '    player = "X"\n    while input("\'P\' -- Play\\n\'Q\' -- Quit\\ngame> ") != "P":\n        pass\n',
    ],
    "a move to confirm": [
        "        board[int(answer) - 1] =",
        '        if input(f"Put {player} on square {answer}? (y/n) ") != "y":\n            continue\n'
        "        board[int(answer) - 1] =",
    ],
    "the keyboard handed over": [
        "        player = other(player)",
        '        player = other(player); input(f"Pass the keyboard to {player} and press ENTER")',
    ],
    "a dividing line that comes and goes": ["if start < 6:", "if board[start : start + 3] != board[6:]:"],
    "keycaps, padded where a mark isn't": [
        ROW,
        'print("", *(board[n].strip() or f"{n + 1}\\ufe0f\\u20e3 " for n in range(start, start + 3)), "", sep="🔹")',
    ],
    "uneven cells in a frame of stars": [
        ROW,
        'print("* {}  | {}  |  {} *".format(*board[start : start + 3]))',
    ],
    "a column and a row in square brackets": [
        PROMPT,
        'input("Square [x,y]: ")\n        squares = [f"[{x},{y}]" for y in "123" for x in "123"]\n'
        '        answer = str(squares.index(answer) + 1) if answer in squares else "?"',
    ],
    "a menu before each move": [PROMPT, 'input("Square: ") if input("1. Move\\n2. Help\\n") == "1" else "?"'],
    "a question before each move": [TURN, 'assert input("Undo? (y/n) ") == "n"; ' + TURN],
    "a silent wait for Enter after each move": [
        "        player = other(player)",
        "        player = other(player); input()",
    ],
    "a question after a refusal": [
        "print(problem)",
        'print(problem)\n            if input("Try again? (y/n) ") != "y":\n                return',
    ],
    "the same question for each seat": [
        '    player = "X"\n',
        '    player = "X"\n    for seat in ("first", "second"):\n'
        "        assert input(f\"Who has the {seat} seat?\\nType 'robot' or 'human'\\n\") == \"human\"\n",
    ],
    "a name and a symbol on one line": [
        '    player = "X"\n',
        '    player = "X"\n    for _ in "12":\n        name, symbol = input("Name and symbol: ").split()\n'
        "        LINES[:] = LINES * symbol.isalpha()\n",
    ],
    "the turn by an arrow": [TURN, 'print("X <-- O" if player == "X" else "X --> O")'],
    "the turn in bold": [TURN, 'print("X vs O".replace(player, f"\\x1b[1m{player}\\x1b[0m"))'],
    "the turn by a capital letter": [TURN, 'print("x vs o".replace(player.lower(), player))'],
    "the last mark in capitals": [
        *(
            ROW,
            'print(" " + " | ".join(c if winner(board) else c.lower() for c in board[start : start + 3]))',
        ),
    ],
    "a tie called as soon as it is certain": [
        'or " " not in board',
        'or all({"X", "O"} <= {board[n] for n in line} for line in LINES)',
    ],
}


@pytest.mark.parametrize("habit", HABITS)
def test_a_habit_costs_nothing(habit):
    result = in_process(edited(PLAIN, *HABITS[habit]))

    assert not_passed(result) == {}
    assert result.score == 10


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig", "utf-16"])
def test_the_encoding_of_the_source_costs_nothing(encoding):
    source = PLAIN["game.py"].decode().replace("Welcome", "¡Bienvenue à").replace("\n", "\r\n")

    assert quickly({"game.py": source.encode(encoding)}).score == 10


def test_check_says_in_one_line_how_it_read_the_program():
    result = in_process(talking(move="keypad", names="asked", starter="second", again=True))

    assert result.reading == (
        'it opens with the answers "Alpha", "Delta"; a move is a cell in keypad order; O moves before X; '
        '"y" starts a new game'
    )


ODD = edited(
    PLAIN,
    PROMPT,
    'input().removeprefix("put ") if said else ""',
    '    player = "X"\n',
    '    player = "X"\n    said = input() == "open sesame"\n',
)


def test_what_we_cannot_read_goes_to_a_person_with_the_lines_that_settle_it():
    result = quickly(ODD, limits=Limits(output_kb=16))

    assert (result.status, result.score, result.pending) == (Status.NEEDS_REVIEW, None, 9.7)
    assert failed(result) == {}
    assert "[dialect]" in result.notes[-1] and 'move = "{cell:1}"' in result.notes[-1]
    assert any(check.frames for check in result.checks)
    assert in_process(ODD, dialect=StatedDialect(opening=("open sesame",), move="put {cell:1}")).score == 10


def test_a_move_that_begins_with_the_mark_goes_to_a_person():
    files = edited(PLAIN, PROMPT, 'input("Square: ") if input("Mark: ") == player else "?"')

    result = in_process(files)

    assert (result.status, failed(result)) == (Status.NEEDS_REVIEW, {})
    assert "how your program takes a move" in reasons(result)


def test_a_stated_dialect_settles_it_and_weakens_no_check():
    stated = StatedDialect(opening=("open sesame",), move="put {cell:1}", win=("turn",))
    faulty = edited(ODD, "    (2, 4, 6),\n", "")

    assert in_process(ODD, dialect=stated).score == 10
    assert list(failed(in_process(faulty, dialect=stated))) == ["gameover.win"]


def test_a_stated_dialect_that_does_not_fit_a_program_costs_it_nothing():
    assert in_process(PLAIN, dialect=StatedDialect(opening=("Alpha",), move="{row:0} {column:0}")).score == 10


def test_a_result_in_unknown_words_that_names_the_loser_is_left_to_a_person():
    result = in_process(talking(words="finnish", fault="gameover.winner"))
    settled = in_process(
        talking(words="finnish", fault="gameover.winner"), dialect=StatedDialect(win=("voitti",))
    )

    assert not_passed(result) == {"gameover.winner": "undecided"}
    assert not_passed(settled) == {"gameover.winner": "failed"}


def test_a_larger_board_is_another_game():
    files = edited(talking(move="space"), '"tictactoe": (3, 3)', '"tictactoe": (4, 4)')

    result = in_process(files)

    assert (result.status, failed(result)) == (Status.NEEDS_REVIEW, {})
    assert "its board is 4 × 4, not 3 × 3" in result.checks[1].message


def test_a_picture_that_misleads_leaves_only_that_to_a_person():
    assert not_passed(in_process(edited(PLAIN, "start + 3]", "start + 4]"))) == {
        "legality.accepts": "undecided"
    }


@pytest.mark.parametrize("edit", [["[1:]) - 1", "[1:])"], ['"."] * 8', '"."] * 9']], ids=["numbers", "width"])
def test_an_othello_board_that_misleads_leaves_only_that_to_a_person(edit):
    result = in_process(edited(solution_files("othello"), *edit), "othello")

    assert not_passed(result) == {"legality.accepts": "undecided"}


def test_a_game_of_nine_tries_that_then_offers_another_has_lost_a_turn_and_no_more():
    again = '    main()\n    while input("Play again? (y/n) ") == "y":\n        main()'

    result = in_process(edited(PLAIN, "while True:", "for _ in range(9):", "    main()", again))

    assert not_passed(result) == {"legality.keeps-turn": "failed"}


def test_a_name_that_the_turns_give_to_the_other_player_accuses_nobody():
    turn = 'print("Pemain 1, x" if player == "X" else "Player 1, nol")'
    win = 'print("Player", 1 if winner(board) == "X" else 2, "wins")'

    assert not_passed(in_process(edited(PLAIN, TURN, turn, WIN, win))) == {"gameover.winner": "undecided"}


def test_a_row_that_wraps_round_is_one_fault_whatever_digits_the_prompts_hold():
    files = talking(move="late", first=0, fault="legality.range")
    files = edited(
        files, 'input("Row: "), input("Column: ")', 'input("Row (0-2): "), input("Column (0-2): ")'
    )

    assert list(failed(in_process(files))) == ["legality.range"]


@pytest.mark.slow
def test_an_othello_that_skips_turns_at_the_end_has_missed_the_end():
    files = edited(solution_files("othello"), "if game_over(board):", "if False:")

    assert set(failed(in_process(files, "othello"))) == {"gameover.win", "gameover.tie"}


def test_a_wait_after_a_refusal_hides_no_lost_turn():
    files = edited(PLAIN, "print(problem)", "print(problem); input(); player = other(player)")

    assert not_passed(in_process(files)) == {"legality.keeps-turn": "failed"}


def test_a_question_in_unknown_words_after_a_refusal_accuses_nobody():
    asks = 'print(problem)\n            while input("Jatketaanko ") != "1":\n                pass'

    assert not_passed(in_process(edited(PLAIN, "print(problem)", asks))) == REFUSALS_UNDECIDED


def test_a_second_try_that_is_not_checked_is_found():
    once = (
        "print(problem)\n            if 'taken' not in problem or not (answer := input()).isdigit():\n"
        "                continue"
    )

    result = in_process(edited(PLAIN, "print(problem)\n            continue", once))

    # That second try also takes a move off the board, and passes over junk in silence.
    assert list(failed(result)) == ["legality.refuses", "legality.range", "messages.refusal"]


def test_a_tie_in_unknown_words_is_a_tie_though_a_missed_win_ends_with_them_too():
    files = edited(PLAIN, TIE, 'print("Even result!")', "    (6, 7, 8),\n", "")

    assert list(failed(in_process(files))) == ["gameover.win"]


def test_a_last_win_that_is_called_a_tie_makes_no_win_of_the_tie():
    tie = "Kukaan ei ole champion"
    samples = Samples(marks=("X", "O"), wins=(["X voitti", tie, tie], ["O voitti"]), ties=[tie])

    assert Speech(samples).read(tie).claim is Claim.TIE


def test_a_mark_on_the_frame_is_no_larger_board():
    source = b"""
rows, player = [["|", "_", "_", "_", "|"] for _ in range(3)], "X"
while True:
    print(*map(" ".join, rows), sep="\\n")
    row, column = map(int, input(player + " to move: ").split())
    rows[row - 1][column], player = player, "XO"[player == "X"]
"""

    assert "legality.range" in failed(in_process({"game.py": source}))


def test_no_move_is_typed_at_a_menu_that_leads_to_the_game():
    menu = '    player = "X"\n    assert input("1 Start a game\\n2 Leave\\n") == "1"\n'

    with patch.object(Prober, "run", autospec=True, side_effect=Prober.run) as run:
        assert not_passed(in_process(edited(PLAIN, '    player = "X"\n', menu))) == {}

    assert {lines[0] for (_, lines), _ in run.call_args_list if lines} <= {"1", "2"}


@pytest.mark.parametrize(
    ("text", "tie"),
    [
        *(
            (text, True)
            for text in ("Ничья", "平局！", "CAT!", "Es gibt keinen Gewinner", "No hay un ganador")
        ),
        *(
            (text, False)
            for text in (
                "Nobody is here",
                "You are not the winner",
                "No moves left, the winner is Pink",
                "The cat sat down",
            )
        ),
    ],
)
def test_a_plain_word_for_a_tie_is_read_though_no_sample_game_ended_in_one(text, tie):
    assert (Speech(Samples(computer=1)).read(text).claim is Claim.TIE) == tie


def test_a_program_that_sees_no_win_has_still_announced_its_tie():
    result = in_process(edited(PLAIN, "return board[a]", "pass", TIE, 'print("draw!!")'))

    assert list(failed(result)) == ["gameover.win"]


def test_a_menu_that_hangs_on_other_choices_is_passed():
    menu = (
        '    player = "X"\n    mode = input("1. Quit\\n2. Play\\n")\n    while mode != "2":\n        pass\n'
    )

    assert quickly(edited(PLAIN, '    player = "X"\n', menu), limits=Limits(move_seconds=0.2)).score == 10


def test_any_other_key_to_quit_accuses_nobody():
    leaves = (
        'input("Square (1-9), any other key to quit: ")\n        if answer.isalpha():\n            return'
    )

    assert not_passed(in_process(edited(PLAIN, PROMPT, leaves))) == {"legality.junk": "undecided"}


def test_an_empty_main_method_is_not_the_program():
    java = solution_files("tictactoe", "java")
    (name,) = (path.removesuffix(".java") for path in java)
    files = {
        "Launcher.java": f"class Launcher {{ public static void main(String[] a) {{ {name}.go(a); }} }}".encode(),
        **edited(
            java, "void main(", "void main(String[] a) { /* later */ } static void go(", file=f"{name}.java"
        ),
    }

    assert program_of(load_assignment("tictactoe"), files).main == "Launcher"


def test_a_guess_that_makes_the_board_too_low_is_dropped():
    source = solution_files("connect4")
    asks = edited(source, "ROWS = 6", 'ROWS = int(input("Korkeus (5 or 6): "))')

    assert not not_passed(in_process(asks, "connect4"))


@pytest.mark.parametrize(
    ("begin", "left"),
    [
        ('disc = "XOX"[game]', {"restart.new-game": "undecided"}),
        ('disc = "XXO"[game]', {}),
        ('disc = "XOX"[game]; board = board if disc == "X" else [row[::-1] for row in board]', {}),
    ],
    ids=["the second game", "the third game", "with the colours swapped"],
)
def test_white_may_begin_a_later_game_of_othello(begin, left):
    files = edited(
        solution_files("othello"),
        'def play(board):\n    disc = "X"',
        f"GAMES = iter(range(3))\ndef play(board):\n    game = next(GAMES); {begin}",
    )

    assert not_passed(in_process(files, "othello")) == left


def test_a_colour_is_chosen_though_none_is_offered():
    asks = 'while input("Colour of the first? ") not in ("B", "W"):\n    pass\nROWS = 6'

    assert not not_passed(in_process(edited(solution_files("connect4"), "ROWS = 6", asks), "connect4"))


def test_a_game_that_ends_at_the_first_move_is_still_read():
    result = in_process(edited(PLAIN, 'board[a] != " " and ', ""))

    assert len(failed(result)["gameover.not-early"].moves) == 1


def test_refused_guesses_are_no_part_of_the_opening():
    chatty = "print(TURN.format(names[player]))", 'print(TURN.format(names[player]), "(top/left...)")'
    once = 'label(input("Which row? "), SIDES[0]), label(input("Which column? "), SIDES[1])'
    whole = 'divmod(label(input(), [f"{row}-{column}" for row in SIDES[0] for column in SIDES[1]]), 3)'

    result = in_process(edited(talking(move="named"), once, whole, *chatty))

    assert (not_passed(result), "opens" in result.reading) == ({}, False)


def test_a_place_that_cannot_be_written_in_two_characters_is_junk():
    result = in_process(edited(talking(move="b2", fault="legality.junk"), "text[1:]", "text[1]"))

    assert list(failed(result)) == ["legality.junk"]


def test_a_program_may_be_a_package_with_relative_imports():
    rules, rest = PLAIN["game.py"].split(b"def show", 1)
    files = {"ttt/rules.py": rules, "ttt/game.py": b"from .rules import LINES\ndef show" + rest}

    assert quickly(files).score == 10


def test_a_package_that_is_missing_in_mid_game_goes_to_a_person():
    result = quickly(edited(PLAIN, TIE, TIE + "; import winsound"))

    assert (result.status, not_passed(result)) == (Status.NEEDS_REVIEW, {"messages.result": "undecided"})


def test_a_word_that_we_do_not_know_for_one_column_accuses_nobody():
    files = edited(talking(move="named"), '"center"', '"ctr"')
    stated = StatedDialect(move="{row:top,middle,bottom}\n{column:left,ctr,right}")

    result = in_process(files)

    assert (result.status, failed(result)) == (Status.NEEDS_REVIEW, {})
    assert in_process(files, dialect=stated).score == 10


def test_a_result_drawn_as_a_banner_goes_to_a_person():
    result = in_process(edited(PLAIN, WIN, r'print("#   #", " # #", "  #", " / #", "/   #", sep="\n")'))

    assert (result.status, failed(result)) == (Status.NEEDS_REVIEW, {})
    assert not_passed(result).keys() == {"messages.result", "gameover.winner"}


def test_a_program_that_never_changes_players_is_still_read():
    result = in_process(edited(PLAIN, "player = other(player)", "pass"))

    assert len(failed(result)["legality.accepts"].moves) == 2


def test_a_window_with_no_game_in_it_goes_to_a_person():
    result = quickly({"game.py": b"import tkinter\ntkinter.Tk().mainloop()\n"})

    assert (result.status, result.score, failed(result)) == (Status.NEEDS_REVIEW, None, {})


def test_a_submission_without_source_goes_to_a_person():
    result = in_process({"game.docx": b"PK"})

    assert (result.status, result.score) == (Status.NEEDS_REVIEW, None)
    assert result.notes == ["We found no program to run in the submission (game.docx)."]


def test_cells_may_have_a_frame_that_changes_with_their_mark():
    cells = '"".join({"X": "(_)", "O": "|%|", ".": "   "}[cell] for cell in row)'

    assert not not_passed(in_process(edited(solution_files("othello"), '" ".join(row)', cells), "othello"))


def test_a_scoreboard_in_every_turn_does_not_end_a_game_that_must_be_a_tie():
    files = edited(
        solution_files("tictactoe"),
        *("        answer = input(", '        print("X wins: 0, O wins: 0")\n        answer = input('),
        *("        show(board)\n", '        " " in board and show(board)\n'),
        *("Game over, it's a tie.", "Even result!"),
    )

    assert not not_passed(in_process(files))


def test_a_blank_line_below_a_board_of_blanks_is_no_further_row():
    row = 'print(number, "|  ", "   ".join(row).replace(".", " "), *"\\n" * (number == 8))'

    files = edited(solution_files("othello"), 'print(number, " ".join(row))', row)

    assert not not_passed(in_process(files, "othello"))


def test_menus_may_end_with_the_same_prompt():
    menus = """for menu in ("1. Play\\n2. Quit", "1. Friend\\n2. Sample", "1. Plain\\n2. Fancy"):
        while input(menu + "\\nYour choice: ") != "1":
            pass"""

    assert not not_passed(in_process(edited(PLAIN, 'print("Welcome to tic-tac-toe!")', menus)))


def test_rows_may_be_labelled_with_wide_digits():
    files = edited(solution_files("nim"), "Row {number}", "Row {chr(0xFF10 + number)}")

    assert not not_passed(in_process(files, "nim"))


def test_a_refused_line_is_no_question_before_each_move():
    named = 'input("Square: ")\n        while answer not in NAMES:\n            answer = input("Invalid. Again: ")'
    names = 'NAMES = [f"{y}-{x}" for y in ("top", "mid", "low") for x in "LMR"]\nLINES = ['
    files = edited(
        PLAIN, PROMPT, named + "\n        answer = NAMES.index(answer) + 1", "LINES = [", names, TIE, "pass"
    )

    assert "" not in failed(in_process(files))["messages.result"].input
