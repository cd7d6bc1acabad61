"""Console programs with a board, a line, a pile or a limit other than the usual one."""

import pytest

from boardmark.grader.loading import load_assignment
from boardmark.grader.results import Status
from support.dialects import edited, failed, in_process, not_passed, reasons
from support.solutions import solution_files

slow = pytest.mark.slow
ANY_BOARD = {"rows": "any", "columns": "any", "line": "any"}
ANY_PILE = {"rows": "any", "max_take": "any", "misere": "any"}
SOURCE = """
board, mark = [[BLANK] * COLUMNS for _ in range(ROWS)], "X"
def show():
    print(HEADER)
    for number, row in enumerate(board, 1):
        print(ROW)
def won():
    held = {(r, c) for r in range(ROWS) for c in range(COLUMNS) if board[r][c] == mark}
    ways = [(0, 1), (1, 0), (1, 1), (1, -1)]
    return any(all((r + n * a, c + n * b) in held for n in range(LINE)) for r, c in held for a, b in ways)
show()
while any(BLANK in row for row in board):
    try:
        *rows, column = (int(word) - 1 for word in input(f"{mark} to move: ").split())
        (row,) = rows + [r for r in range(ROWS) if DROPS and board[r][column] == BLANK][-1:]
        assert min(row, column) >= 0 and board[row][column] == BLANK and DROPS != bool(rows)
    except (ValueError, IndexError, AssertionError):
        print("Invalid move.")
        continue
    board[row][column] = mark
    show()
    if won():
        raise SystemExit(print(mark, "wins."))
    mark = "O" if mark == "X" else "X"
print("It is a tie.")
"""
PICTURES = {
    "dots": ('""', '" ".join(row)', "."),
    "labels": ('" ".join(map(str, range(COLUMNS + 1)))', 'number, " ".join(row)', "-"),
    "frame": ('"_" * (2 * COLUMNS + 1)', '"|" + "|".join(row) + "|"', " "),
}


def program(game, rows, columns, line, picture="dots", says=""):
    header, row, blank = PICTURES[picture]
    settings = f"ROWS, COLUMNS, LINE, DROPS, BLANK = {(rows, columns, line, game == 'connect4', blank)}"
    source = SOURCE.replace("HEADER", header).replace("(ROW)", f"({row})")
    return {"game.py": f"{settings}\nprint({says!r}){source}".encode()}


def small_othello():
    return edited(solution_files("othello"), "[3]", "[2]", "[4]", "[3]", "8", "6", " g h", "")


def sticks(*edits, **options):
    files = edited(solution_files("sticks"), *edits)
    return in_process(files, "sticks", options=load_assignment("sticks").options | options)


def reason(result):
    assert (result.status, failed(result)) == (Status.NEEDS_REVIEW, {})
    return reasons(result)


@pytest.mark.parametrize(
    ("game", "rows", "columns", "line", "picture"),
    [
        ("tictactoe", 4, 5, 4, "labels"),
        pytest.param("connect4", 4, 5, 3, "frame", marks=slow),
        pytest.param("tictactoe", 4, 4, 3, "frame", marks=slow),
        pytest.param("tictactoe", 11, 11, 5, "labels", marks=slow),
        ("tictactoe", 6, 6, 4, "labels"),
        pytest.param("connect4", 6, 6, 4, "frame", marks=slow),
        pytest.param("connect4", 5, 7, 4, "labels", marks=slow),
        pytest.param("connect4", 7, 8, 5, "dots", marks=slow),
    ],
)
def test_a_size_left_to_the_student_is_found_and_recorded(game, rows, columns, line, picture):
    result = in_process(program(game, rows, columns, line, picture), game, options=ANY_BOARD)

    assert (not_passed(result), result.options) == ({}, {"rows": rows, "columns": columns, "line": line})


def test_a_fault_is_found_on_the_students_own_board_and_told_in_its_words():
    files = edited(program("tictactoe", 5, 5, 5), ", (1, -1)]", "]")

    found = failed(in_process(files, options=ANY_BOARD))

    assert list(found) == ["gameover.win"] and "X has five in a row" in found["gameover.win"].message


@pytest.mark.parametrize(
    ("game", "settings", "told"),
    [
        pytest.param("connect4", (6, 6, 4, "frame"), "its board is 6 × 6, not 6 × 7", marks=slow),
        ("tictactoe", (4, 4, 4), "its board is 4 × 4, not 3 × 3"),
        ("connect4", (6, 7, 5, "dots", "Get five in a row!"), "five in a row win, not four"),
        ("connect4", (5, 5, 4), "its board is 5 × 5, not 6 × 7"),
        pytest.param("connect4", (5, 7, 4, "frame"), "its board is 5 × 7, not 6 × 7", marks=slow),
    ],
)
def test_another_size_than_a_fixed_one_goes_to_a_person(game, settings, told):
    assert told in reason(in_process(program(game, *settings), game))


@slow
def test_a_column_that_is_always_refused_is_a_finding_and_no_smaller_board():
    files = edited(program("connect4", 6, 7, 4, "frame"), "assert min", "assert column < 6 and min")

    assert "legality.accepts" in failed(in_process(files, "connect4"))


@slow
@pytest.mark.parametrize("options", [{"size": "any"}, {"size": 6}])
def test_othello_on_a_smaller_board(options):
    result = in_process(small_othello(), "othello", options=options)

    assert (not_passed(result), result.options) == ({}, {"size": 6})


@pytest.mark.parametrize(
    "picture",
    ['"| " * sticks', "sticks", 'f"{sticks} remain: " + "o" * sticks', 'f"Pile: {sticks} | Player {player}"'],
)
def test_one_pile_is_read_as_a_number_or_a_row(picture):
    usual = '"There is 1 stick left." if sticks == 1 else f"There are {sticks} sticks left."'

    assert not_passed(sticks(usual, picture)) == {}


@pytest.mark.parametrize(
    ("most", "limit"), [("4", 4), ("max(sticks // 2, 1)", "half"), pytest.param("99", None, marks=slow)]
)
def test_a_pile_and_a_limit_left_to_the_student_are_found(most, limit):
    result = sticks("21, 1", "13, 1", "<= 3", f"<= {most}", " (1-3)", "", **ANY_PILE)

    assert (not_passed(result), result.options) == ({}, {"rows": [13], "max_take": limit, "misere": True})


@pytest.mark.parametrize(
    ("edits", "options", "told"),
    [
        (["21, 1", "15, 1"], {}, "it has one pile of 15, not 21"),
        (["<= 3", "<= 4", "(1-3)", "(1-4)"], {}, "at most 4"),
        (["<= 3", "<= (sticks + 1) // 2"], ANY_PILE, "limits a take in a way that we have no rules for"),
    ],
)
def test_another_pile_or_limit_goes_to_a_person(edits, options, told):
    assert told in reason(sticks(*edits, **options))


@pytest.mark.parametrize("first", ["", "sticks = 20; print('I take 1.')"])
def test_one_pile_against_the_computer(first):
    reply = """if sticks == 0:
            return print("The computer wins.")
        print("I take", take := (sticks - 1) % 4 or 1)
        sticks -= take"""
    edits = ["player = 3 - player", reply, "Player {player} wins", "You win", "21, 1", f"21, 1; {first}"]

    result = sticks(*edits, "Player {player}, how", "Your turn. How")

    assert failed(result) == {} and "the computer moves" in result.reading


def test_a_program_that_ignores_the_size_passes_nothing_by_the_small_board_alone():
    files = edited(solution_files("tictactoe-nxn"), "3, 9)", "3, 9) and 3")

    result = in_process(files, "tictactoe-nxn")

    assert "On the 4 × 4 board, with line = 4: " in reason(result)
    assert "its board is 3 × 3, not 4 × 4" in reason(result) and result.earned == 0


def test_a_board_with_no_separators_is_not_read_as_a_part_of_itself():
    files = edited(
        solution_files("connect4"),
        "COLUMNS = 7",
        "COLUMNS = 8",
        '" ".join(row)',
        '"".join(row)',
        ") - 1",
        ")",
    )

    assert failed(in_process(files, "connect4")) == {}
