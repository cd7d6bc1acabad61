"""Which programs go through the window door, with the real toolkits."""

import subprocess
import sys

import pytest
from msgspec.structs import replace

from boardmark.engine.errors import BoardmarkError
from boardmark.grader import grade_submission, load_assignment
from boardmark.grader.catalogue import titles
from support.solutions import SOLUTIONS, solution_files

KEYS_ONLY = b"""
import pygame
pygame.display.set_mode((90, 90))
while pygame.event.wait().type != pygame.KEYDOWN or True:
    pygame.display.flip()
"""
TIMED_TURNS = b"""
import tkinter as tk
root, marks, left = tk.Tk(), ["X", "O"], 5
def pass_turn():
    global left
    marks.reverse()
    left = 5
def tick():
    global left
    left -= 1
    left or pass_turn()
    root.title(f"{left} seconds")
    root.after(1000, tick)
for n in range(9):
    cell = tk.Button(width=3)
    cell["command"] = lambda cell=cell: cell.config(text=marks[0], state="disabled") or pass_turn()
    cell.grid(row=n // 3, column=n % 3)
root.after(1000, tick)
root.mainloop()
"""


def graded(name, files, **settings):
    return grade_submission(replace(load_assignment(name), every_position=False, **settings), files)


def not_passed(result):
    return [
        check.id for check in result.checks if check.status != "passed" and not check.id.startswith("ai.")
    ]


@pytest.mark.parametrize("lab", ["grid-lab", pytest.param("tictactoe-lab", marks=pytest.mark.slow)])
def test_an_applet_with_its_own_grid_and_cell_is_graded_in_a_lab(lab):
    result = graded(lab, solution_files("tictactoe", "applet"))

    assert (result.game, not_passed(result)) == ("tictactoe", [])
    assert result.reading.startswith("In its own window")


def test_a_console_program_that_only_imports_a_toolkit_is_typed_at():
    ((name, source),) = solution_files("tictactoe", "java").items()
    result = graded("tictactoe", {name: b"import java.awt.Point;\n" + source})

    assert not_passed(result) == []
    assert "legality.junk" in {check.id for check in result.checks}


def test_a_game_that_is_played_with_keys_goes_to_a_person_with_a_picture():
    result = graded("tictactoe", {"game.py": KEYS_ONLY})

    (told,) = (check for check in result.checks if check.message)
    assert (result.status, told.status) == ("needs-review", "undecided")
    assert "played with keys" in told.message
    assert told.frames[0].picture.startswith(b"\x89PNG")


def test_a_game_that_is_not_played_on_cells_goes_to_a_person():
    result = graded("nim", {"game.py": KEYS_ONLY})

    assert result.status == "needs-review"
    assert any("whose move is a cell or a column" in check.message for check in result.checks)
    with pytest.raises(BoardmarkError, match="other moves"):
        titles(replace(load_assignment("nim"), door="window"))


def test_a_program_that_opens_no_window_does_not_start_where_one_is_asked_for():
    assert graded("tictactoe", {"game.py": b"print('hello')"}, door="window").status == "did-not-start"


def test_a_program_that_may_need_arguments_goes_to_a_person():
    result = graded("tictactoe", {"game.py": b"import sys, tkinter\nsize = int(sys.argv[1])"}, door="window")

    assert result.status == "needs-review"
    assert "may need arguments" in result.checks[0].message


def test_the_other_doors_load_neither_pillow_nor_pygame():
    script = """
import sys
from pathlib import Path
from msgspec.structs import replace
from boardmark.grader import grade_submission, load_assignment
for name in ("nim", "maze-lab"):
    files = {path.name: path.read_bytes() for path in Path(sys.argv[1], name, "python").glob("*.py")}
    assert grade_submission(replace(load_assignment(name), every_position=False), files).earned
print(sorted({"PIL", "pygame", "boardmark.grader.doors.window"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", script, SOLUTIONS], text=True) == "[]\n"


@pytest.mark.slow
@pytest.mark.parametrize("solution", ["swing-drawn", "tk-buttons", "pygame-drawn"])
def test_runs_give_one_result(solution):
    first, *others = (graded("tictactoe", solution_files("tictactoe", solution)) for _ in range(3))

    assert others == [first, first]


@pytest.mark.slow
def test_a_turn_that_passes_within_seconds_goes_to_a_person():
    result = graded("tictactoe", {"game.py": TIMED_TURNS})

    assert result.status == "needs-review"
    assert any("when its time is up" in check.message for check in result.checks)
