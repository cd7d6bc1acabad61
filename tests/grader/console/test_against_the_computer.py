"""A program that plays only against the computer is graded on all that can happen."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from boardmark.cli.main import main
from boardmark.grader.assignment import Requirements
from boardmark.grader.doors.console.terminal import Terminal
from boardmark.grader.examiner import Budget
from boardmark.grader.feedback import finding_text
from boardmark.grader.results import Status
from boardmark.sandbox import Box, Limits
from support.dialects import edited, failed, in_process, not_passed, quickly, talking
from support.solutions import solution_files

ALONE = {"game.py": (Path(__file__).parents[1] / "programs" / "against_computer.py").read_bytes()}
CHOICE = "cell = best(cells, THEIRS)[1]"
RANDOM = edited(ALONE, CHOICE, "cell = random.choice(free(cells))")


def ids(result):
    return {check.id for check in result.checks}


def test_a_perfect_player_earns_everything_though_it_cannot_be_beaten():
    result = in_process(ALONE)

    assert (result.status, result.score, not_passed(result)) == (Status.GRADED, 11, {})
    assert "only against the computer" in result.notes[0]


def test_the_computer_may_begin():
    assert not_passed(in_process(edited(ALONE, "turn = OURS", "turn = THEIRS"))) == {}


def test_a_weak_player_loses_only_that():
    assert not_passed(in_process(RANDOM)) == {"ai.optimal": "failed"}


def test_a_fault_of_the_computer_blocks_nothing_that_another_game_can_reach():
    files = edited(
        ALONE,
        CHOICE,
        'cell = 8 if cells == "X........" else best(cells, THEIRS)[1]',
        "cells = placed(cells, cell, turn)",
        'cells = placed(cells, cell, turn).replace("X.......O", "X......OO")',
    )

    assert not_passed(in_process(files)) == {"ai.legal": "failed"}


def test_a_move_that_the_computer_skips_is_never_made_up():
    skip = 'if cells.count(".") == 4:\n                print("No room"); turn = OURS; continue\n'
    result = in_process(edited(RANDOM, "cell = random", skip + "            cell = random"))

    assert set(failed(result)) == {"ai.legal", "ai.optimal"}
    assert failed(result)["ai.legal"].message.endswith("it made none.")


def test_the_boards_that_a_search_prints_are_no_moves():
    files = edited(ALONE, CHOICE, "[show(placed(cells, n, OURS)) for n in free(cells)]; " + CHOICE)

    assert not_passed(in_process(files)) == {}


@pytest.mark.parametrize(
    "question",
    [
        "Level (1 = easy, 2 = impossible, 3 = fair)? ",
        "Vastus (1/2/3)? ",
        "Taso (1 helppo, 2 vaikea, 3 muu): ",
        "Enter 1 for Easy and 2 for Hard",
    ],
)
def test_the_hardest_level_is_judged(question):
    files = edited(
        ALONE,
        "def game():",
        f"def game():\n    level = input({question!r})",
        CHOICE,
        'cell = best(cells, THEIRS)[1] if level == "2" else free(cells)[0]',
    )

    assert not_passed(in_process(files)) == {}


def test_a_refusal_that_lets_the_computer_move_has_cost_a_turn():
    files = edited(
        ALONE, "                continue", "                turn = THEIRS\n                continue"
    )

    assert "legality.keeps-turn" in failed(in_process(files))


def test_the_seats_may_change_in_a_second_game():
    files = edited(
        ALONE,
        "def game():",
        "def game(first):",
        "turn = OURS",
        "turn = first",
        "\ngame()",
        '\ngame(OURS)\nwhile input("Play again? (y/n) ") == "y":\n    game(THEIRS)',
    )

    result = in_process(files)

    assert (not_passed(result), "restart.new-game" in ids(result)) == ({}, True)


def test_an_assignment_may_ask_for_two_players():
    result = in_process(ALONE, require=Requirements(two_players=True))

    assert "a game between two people" in failed(result)["legality.accepts"].message


def test_a_slow_search_earns_its_marks_under_any_name():
    files = edited(
        ALONE,
        CHOICE,
        'sum(range(2 * 10**7 * (cells.count(".") == 9))); ' + CHOICE,
        "turn = OURS",
        "turn = THEIRS",
    )

    assert quickly(files, limits=Limits(move_seconds=0.2)).score == 11


def test_a_finding_that_rests_on_chance_says_how_to_see_it_again(tmp_path):
    finding = failed(quickly(RANDOM))["ai.optimal"]
    (tmp_path / "game.py").write_bytes(RANDOM["game.py"])

    played = CliRunner().invoke(
        main, ["play", str(tmp_path), "--seed", str(finding.seed)], "\n".join(finding.input)
    )

    assert f"boardmark play . --seed {finding.seed}" in finding_text(finding, "console")
    assert played.output.endswith(finding.frames[-1].printed)


def test_a_computer_that_mostly_skips_its_move_is_no_second_person():
    skip = "if cells[4] == '.':\n                show(cells); turn = OURS; continue\n            "

    result = in_process(edited(RANDOM, "cell = random", skip + "cell = random"))

    assert set(failed(result)) <= {"ai.legal", "ai.optimal"}


def test_two_people_whose_board_is_drawn_once_a_round_are_no_computer():
    files = edited(
        solution_files("tictactoe"),
        "= player\n        show(board)",
        "= player\n        player == 'O' and show(board)",
    )

    assert failed(in_process(files)) == {}


def test_a_number_in_the_prompt_is_no_reply_to_a_take():
    game = b"""
pile, player = 20, 1
while pile:
    print("There are", pile, "stones left")
    while (take := input(f"Player {player}, remove 1 or 2 stones? ")) not in ("1", "2")[:pile]:
        print("Not allowed")
    pile, player = pile - int(take), 3 - player
print("Player", 3 - player, "wins")
"""

    assert not_passed(in_process({"game.py": game}, "nim", options={"rows": [20], "max_take": 2})) == {}


@pytest.mark.slow
def test_a_search_may_print_hundreds_of_boards():
    flood = "[show(placed(cells, n, OURS)) for n in free(cells) * 60]; "

    assert not_passed(in_process(edited(ALONE, CHOICE, flood + CHOICE))) == {}


SETTINGS = """alone = False
    while (answer := input("1. Play\\n2. Settings\\nChoice: ")) != "1":
        if answer == "2":
            alone = input("O is played by\\n1. A person\\n2. The computer\\nWhich? ") == "2"
"""
NAMED = """alone = input("Name of O, or 'cpu': ") == "cpu"
"""
QUOTED = """print("To play alone, type 'single'.\\nFor two players, type 'multi'.")
    while (mode := input("Mode: ")) not in ("single", "multi"):
        pass
    alone = mode == "single"
"""
YES_OR_NO = """alone = input("Dois jogadores? (s/n) ") == "n"
"""
BRACKETS = """alone = input("Duo (or) Robot: ") == "Robot"
"""


@pytest.mark.parametrize(
    "opening",
    [SETTINGS, NAMED, QUOTED, YES_OR_NO, BRACKETS],
    ids=["settings", "a name", "quoted words", "a no", "brackets"],
)
def test_a_computer_player_is_found_behind_its_opening(opening):
    files = edited(
        solution_files("tictactoe"),
        'print("Welcome to tic-tac-toe!")\n',
        opening,
        'answer = input("Choose a square',
        'answer = str(board.index(" ") + 1) if alone and player == "O" else input("Choose a square',
    )

    assert not_passed(in_process(files)) == {"ai.optimal": "failed"}


def test_a_hang_on_a_full_board_gets_no_time_to_think(monkeypatch):
    allowed, console = [], Box.console
    monkeypatch.setattr(Box, "console", lambda *given: allowed.append(given[3:]) or console(*given))
    files = edited(RANDOM, '    print("A draw.")', "    while True:\n        pass")

    result = quickly(files, limits=Limits(move_seconds=0.1))

    assert failed(result)["gameover.tie"].message.endswith("had to be stopped.")
    assert set(allowed) == {(None,)}


def test_a_computer_that_draws_over_our_mark_does_not_pass_for_us():
    slip = "cells = placed(cells, int(answer) - 1, THEIRS)\n            cell = free(cells)[0]"
    files = edited(ALONE, CHOICE, slip, "placed(cells, cell, turn)", "placed(cells, cell, OURS)")

    result = in_process(files)

    assert "O moves before X" not in result.reading
    assert set(failed(result)) <= {"ai.legal"}


def test_a_crash_before_any_board_is_not_said_to_be_in_the_computers_move():
    result = in_process(edited(ALONE, "int(answer) - 1", "int(answer) - 1 // (len(free(cells)) != 5)"))

    assert failed(result)["ai.legal"].message.startswith(
        "Your program crashed before it showed the last move"
    )


def test_two_boards_as_far_apart_as_their_rows_are_not_read_as_one():
    files = edited(RANDOM, '"", sep="\\n")', '"", sep="\\n" * 3, end="")')

    assert not_passed(in_process(files)) == {"ai.optimal": "failed"}


def test_a_computer_that_repeats_one_line_for_ever_is_no_slow_search():
    loop = 'while cells.count(".") == 4:\n                print("Cannot play there")\n            '

    result = quickly(edited(RANDOM, "cell = random", loop + "cell = random"), limits=Limits(output_kb=16))

    assert (result.status, set(failed(result))) == (Status.GRADED, {"ai.legal", "ai.optimal"})


def test_game_over_after_every_ending_names_no_winner():
    files = edited(
        RANDOM, '"You win." if turn == OURS else "I win."', '"Game over."', "A draw.", "Game over."
    )

    assert not_passed(in_process(files)) == {"gameover.winner": "failed", "ai.optimal": "failed"}


def test_players_may_be_named_by_marks_that_are_numbers():
    files = edited(
        RANDOM, '"X", "O"', '"1", "2"', '"You win." if turn == OURS else "I win."', 'f"Player {turn} wins"'
    )

    assert not_passed(in_process(files)) == {"ai.optimal": "failed"}


def test_a_computer_that_never_moves_is_no_second_person():
    files = edited(
        ALONE,
        "turn = OURS",
        'turn = OURS; print("The computer plays O.")',
        "THEIRS: OURS}[turn]",
        "THEIRS: OURS}[THEIRS]",
    )

    assert list(failed(in_process(files))) == ["ai.legal"]


def test_a_refusal_counts_though_the_computer_is_refused_in_the_same_words():
    retries = """while (cell := random.randrange(9)) not in free(cells):
                print("Ez foglalt.")"""

    result = in_process(edited(ALONE, CHOICE, retries, "That isn't free.", "Ez foglalt."))

    assert not_passed(result) == {"ai.optimal": "failed"}


def test_the_first_move_against_the_computer_may_have_a_read_of_its_own():
    asks = 'input("Your move (1-9): ") if "X" in cells else input("You begin. Where? ")'
    mode = 'TWO = input("How many players? ") == "2"\ngame()'
    files = edited(
        RANDOM, 'input("Your move (1-9): ")', asks, "if turn == THEIRS", "if turn == THEIRS and not TWO"
    )

    assert "ai.optimal" in failed(in_process(edited(files, "\ngame()", f"\n{mode}")))


def test_a_win_that_only_the_sweep_finds_may_be_told_in_another_language():
    slip = 'cell = 6 if cells == "XX..O...." else best(cells, THEIRS)[1]'
    files = edited(ALONE, CHOICE, slip, "You win.", "Você venceu.", "I win.", "O computador venceu.")

    assert not_passed(in_process(files)) == {"ai.optimal": "failed"}


@pytest.mark.slow
def test_an_othello_may_be_first_drawn_after_the_computer_has_begun():
    first = (
        "next((r, c) for r in range(8) for c in range(8) if board[r][c] == '.' and flips(board, r, c, disc))"
    )
    files = edited(
        solution_files("othello"),
        *('disc = "X"\n    show(board)', 'disc = "X"'),
        *(
            "square = ask_square(board, disc)",
            f'square = {first} if disc == "X" else ask_square(board, disc)',
        ),
    )

    result = in_process(files, "othello")

    assert (not_passed(result), "the computer moves first" in result.reading) == ({}, True)


def test_the_computer_may_be_called_cat():
    files = edited(RANDOM, "cell = random", 'print("Cat is thinking"); cell = random', "I win.", "Cat wins!")

    assert list(failed(in_process(files))) == ["ai.optimal"]


def test_a_menu_after_a_tie_names_no_winner():
    menu = '\nwhile input("TOE 3x3\\n1. Pelaa\\n2. Pois\\n") == "1":\n    game()'
    words = ("You win.", "Hienoa!", "I win.", "Harmi!", "A draw.", "Tasan!")

    assert failed(in_process(edited(RANDOM, "\ngame()", menu, *words))).keys() == {"ai.optimal"}


def test_the_computer_may_begin_a_second_game_unasked():
    files = edited(
        RANDOM,
        *("def game():", "def game(turn):", "    turn = OURS\n", ""),
        *("\ngame()", "\nfor first in (OURS, THEIRS) * 2:\n    game(first)"),
    )

    assert not_passed(in_process(files)) == {"ai.optimal": "failed"}


def test_a_bar_that_a_mark_pushes_aside_is_no_mark():
    rows = """for n in (0, 3, 6):
        print("", " | ".join(cell.strip(".") for cell in cells[n : n + 3]), "\\n -----")"""
    files = edited(
        RANDOM, 'print(" ".join(cells[:3]), " ".join(cells[3:6]), " ".join(cells[6:]), "", sep="\\n")', rows
    )

    assert not_passed(in_process(files)) == {"ai.optimal": "failed"}


@pytest.mark.parametrize("gloat", ["You didn't win. I did!", "I win. You can still win the next one."])
def test_a_win_that_is_denied_or_still_to_come_is_not_the_result(gloat):
    assert failed(in_process(edited(RANDOM, "I win.", gloat))).keys() == {"ai.optimal"}


def test_a_mark_that_a_refused_move_leaves_is_found():
    leaves = (
        """print("No."); cells = placed(cells, int(answer) - 1, OURS) if "0" < answer < "99" else cells"""
    )

    result = in_process(edited(ALONE, """print("That isn't free.")""", leaves))

    assert list(failed(result)) == ["legality.refuses"]


def test_a_count_that_a_second_game_goes_on_from_is_found():
    files = edited(
        ALONE,
        *("    while free(cells):", "    while len(MOVES) < 9:"),
        *(
            "        cells = placed(cells, cell, turn)",
            "        cells = placed(cells, cell, turn); MOVES.append(cell)",
        ),
        *(
            "\n\ngame()",
            '\n\nMOVES = []\ngame()\nwhile input("Again? (y/n) ") == "y":\n    del MOVES[3:]\n    game()',
        ),
    )

    assert list(failed(in_process(files))) == ["restart.new-game"]


def test_a_slow_player_meets_every_check_before_most_bad_moves(monkeypatch):
    """Each new search is charged two seconds."""
    searches = set()
    files = edited(
        talking("connect4", computer=True),
        "def computer_move(board, player):",
        "def computer_move(board, player):\n    print('Thinking')",
    )
    run = Terminal.runs

    def counted(self, runs, **how):
        for exchanges in run(self, runs, **how):
            typed = [exchange.typed for exchange in exchanges]
            searches.update(
                tuple(typed[: n + 1]) for n, each in enumerate(exchanges) if "Thinking" in each.text
            )
            yield exchanges

    monkeypatch.setattr(Terminal, "runs", counted)
    monkeypatch.setattr(Budget, "used", property(lambda _: 2.0 * len(searches)))

    result = in_process(files, "connect4")

    assert (result.status, not_passed(result)) == (Status.GRADED, {})
    assert any("is slow" in note for note in result.notes)


CHOOSES = ["turn = OURS", 'turn = OURS if input("Do you want to go first? (y/n) ") == "y" else THEIRS']


def test_a_correct_player_loses_nothing_in_either_seat():
    result = in_process(edited(ALONE, *CHOOSES))

    assert (result.score, not_passed(result)) == (11, {})


@pytest.mark.parametrize(
    ("edit", "check"),
    [
        ([CHOICE, 'cell = free(cells)[0] if cells.count(".") % 2 else best(cells, THEIRS)[1]'], "ai.optimal"),
        (['print("A draw.")', 'print("A draw." * (turn == THEIRS))'], "messages.result"),
    ],
)
def test_a_fault_that_shows_only_when_the_computer_begins_is_found(edit, check):
    findings = failed(in_process(edited(ALONE, *CHOOSES, *edit)))

    assert (list(findings), findings[check].input[0]) == ([check], "n")


def test_a_mark_of_the_computer_that_is_drawn_over_is_no_lost_turn():
    files = edited(ALONE, "for n in free(cells)]:", 'for n in range(9) if cells[n] != "X"]:')

    assert list(failed(in_process(files))) == ["legality.refuses"]


def test_a_computer_that_moves_where_it_must_pass_loses_only_its_own_check():
    passes = '            player = 1 - player\n        if TALK.get("between") == "question"'
    plays = "draw(board, marks); board[0][0] = player; draw(board, marks)"
    cheats = f"            if player == COMPUTER and board[0][0] != player:\n                {plays}\n"

    findings = failed(
        in_process(edited(talking("othello", computer=True), passes, cheats + passes), "othello")
    )

    assert list(findings) == ["ai.legal"]
