"""Lab-kit programs with a board, a line, a pile or a limit other than the usual one."""

import pytest

from boardmark.grader.results import Status
from support.dialects import edited, failed, not_passed, quickly, reasons
from support.solutions import solution_files

FIVE = """
from labkit import Cell, Grid, Interaction

class Game(Interaction):
    game = "tictactoe"
    def init(self):
        self.add_button("New Game")
        self.button_pressed("")
    def grids(self):
        return [self.board]
    def button_pressed(self, label):
        self.board, self.held, self.turn, self.over = Grid(5), [set(), set()], 0, False
        self.say("Player 1's turn.")
    def mouse_clicked(self, x, y):
        if self.over or not self.board.contains(x, y):
            return
        place, held = (self.board.row, self.board.col), self.held[self.turn]
        if place in self.held[0] | self.held[1]:
            return self.say("That cell is taken.")
        self.board.set(*place, [Cell.EX, Cell.OH][self.turn])
        held.add(place)
        ways = [(0, 1), (1, 0), (1, 1), (1, -1)]
        won = any(all((r + n * a, c + n * b) in held for n in range(4)) for r, c in held for a, b in ways)
        self.over = won or len(self.held[0]) == 13
        if self.over:
            return self.say(f"Game over, Player {self.turn + 1} wins." if won else "Game over, it's a tie.")
        self.turn = 1 - self.turn
        self.say(f"Player {self.turn + 1}'s turn.")
"""
LIMITED = [
    "ROWS = [7, 5, 3]",
    "ROWS = [7]",
    "        else:\n            self.take(self.board.row",
    """        elif self.row_in_use is not None and self.before - len(self.pebbles(0)) == 3:
            self.say("You can't take more than three.")
        else:
            self.take(self.board.row""",
    "self.whose_turn = player",
    "self.whose_turn, self.before = player, len(self.pebbles(0))",
    'self.add_choice("Play the computer")',
    "",
]


def behaviour(result):
    return {id: status for id, status in not_passed(result).items() if not id.startswith("source.")}


def nim(*edits, **options):
    files = solution_files("nim-lab")
    return quickly(edited(files, *LIMITED, *edits, file=min(files)), "nim-lab", options=options)


def test_a_size_left_to_the_student_is_found_and_recorded():
    options = dict.fromkeys(["rows", "columns", "line"], "any")

    result = quickly({"game.py": FIVE.encode()}, "tictactoe-lab", options=options)

    assert (behaviour(result), result.options) == ({}, {"rows": 5, "columns": 5, "line": 4})


def test_another_size_than_a_fixed_one_goes_to_a_person():
    result = quickly({"game.py": FIVE.encode()}, "tictactoe-lab")

    assert result.status is Status.NEEDS_REVIEW and set(behaviour(result).values()) == {"undecided"}
    assert "its board is 5 × 5, not 3 × 3" in reasons(result)


def test_a_pile_a_limit_and_a_rule_left_to_the_student_are_found():
    result = nim(
        "{self.whose_turn} wins", "{3 - self.whose_turn} wins", rows="any", max_take="any", misere="any"
    )

    assert (behaviour(result), result.options) == ({}, {"rows": [7], "max_take": 3, "misere": True})


@pytest.mark.parametrize(("most", "check"), [("4", "legality.refuses"), ("2", "legality.accepts")])
def test_a_wrong_limit_is_a_finding(most, check):
    assert list(failed(nim("== 3:", f"== {most}:", rows=[7], max_take=3))) == [check]
