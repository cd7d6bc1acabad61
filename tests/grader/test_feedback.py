"""A finding's board and words, in the program's own numbering, marks and colours."""

from types import SimpleNamespace

import msgspec
import pytest

from boardmark.grader.assignment import Requirements
from boardmark.grader.catalogue.two_player import plan_of
from boardmark.grader.examiner import Fault
from boardmark.grader.feedback import finding_parts, finding_text
from boardmark.grader.loading import load_assignment
from boardmark.grader.results import CheckResult, Frame, Look, Verdict, Where
from boardmark.grader.suites.two_player.moments import Setting, Step, check
from boardmark.sandbox import Cause, Ending
from support.dialects import failed, in_process, quickly, talking
from support.fake_door import judged
from support.solutions import fault


def part(finding, kind, door="console"):
    return next((part for part in finding_parts(finding, door) if part.kind == kind), None)


def finding(**fields):
    return CheckResult(id="a.b", status=Verdict.FAILED, message="Wrong.", **fields)


@pytest.mark.parametrize(
    ("talk", "look"),
    [
        ({"move": "space", "first": 0}, Look(rows=list("012"), columns=list("012"), symbols=["X", "O"])),
        ({"move": "keypad", "marks": "RY"}, Look(cells=list("789456123"), symbols=["R", "Y"])),
        (
            {"move": "number", "board": "colour"},
            Look(cells=list("123456789"), symbols=["●", "●"], colours=["red", "yellow"]),
        ),
    ],
)
def test_a_finding_has_the_programs_own_numbering_marks_and_colours(talk, look):
    assert failed(in_process(talking(fault="gameover.win", **talk)))["gameover.win"].look == look


@pytest.mark.parametrize(
    ("look", "door", "lines"),
    [
        (None, "console", ["X .", ". O"]),
        (None, "clicks", ["   0 1", "0  X .", "1  . O"]),
        (Look(columns=["9", "10"], symbols=["R", "Y"]), "console", [" 9 10", " R  .", " .  Y"]),
        (Look(cells=list("abcd")), "console", ["X b", "c O"]),
        (Look(cells=list("1234"), symbols=["1", "2"]), "console", ["1 .", ". 2"]),
        (Look(rows=list("abc"), symbols=["●", "●"]), "console", ["X .", ". O"]),
    ],
)
def test_a_board_as_text_has_only_labels_that_are_true(look, door, lines):
    drawn = finding(look=look, frames=[Frame(action="", board=["X.", ".O"])])
    assert part(drawn, "board", door).lines == lines


def test_the_computers_bad_move_is_no_model_and_is_told_in_words():
    files = fault("nim", "computer-forgets-a-pile").files
    bad = failed(in_process(files, "nim"))["ai.optimal"]

    assert part(bad, "board").words == "The computer's move gave this board:"
    assert "played 2 from row 1," in bad.message


def test_a_maze_with_the_programs_marks_is_no_model_but_a_clean_one_is():
    stuck = failed(quickly(fault("maze-lab", "never-goes-south").files, "maze-lab"))["maze.path"]
    kept = failed(quickly(fault("maze-lab", "new-game-keeps-the-marks").files, "maze-lab"))[
        "restart.new-game"
    ]

    assert part(stuck, "board", "clicks").words == "The maze, with your program's marks:"
    assert part(kept, "board", "clicks").words == "The board should be:"
    assert set("".join(kept.frames[-1].board)) == {"*", "."}


def test_a_missed_pass_is_named():
    missed = failed(in_process(fault("othello", "missed-pass").files, "othello"))["legality.accepts"]
    assert missed.message.startswith("X had no legal move and had to pass, so O made the last two moves.")


def test_a_life_function_is_told_of_its_call_and_of_no_generation():
    wrong = failed(quickly(fault("life-function", "counts-itself").files, "life-function"))["life.step"]
    assert "the last call was given" in wrong.message and "generation" not in wrong.message


def test_where_a_fault_showed_goes_from_its_check_to_the_result_and_is_not_called_its_cause(monkeypatch):
    def placed(step):
        return Fault("No.", derails=False, where=Where("game.py", 12))

    monkeypatch.setitem(check.functions[Step], "messages.turn", placed)
    found = failed(judged())["messages.turn"]

    assert msgspec.to_builtins(found)["where"] == {"file": "game.py", "line": 12}
    assert "The fault showed at game.py, line 12. Its cause may lie elsewhere." in finding_text(
        found, "console"
    )


def test_a_crash_gives_its_line_once():
    files = fault("tictactoe", "junk-crashes").files
    crash = failed(quickly(files))["legality.junk"]
    assert crash.where == Where("game.py", crash.ending.line)
    assert finding_text(crash, "console").count(f"line {crash.ending.line}") == 1
    elsewhere = finding(ending=Ending(Cause.CRASH, "Oops", "game.py", 3), where=Where("game.py", 9))
    assert "line 9" in part(elsewhere, "where").words


@pytest.mark.parametrize(
    ("game", "look", "move", "name"),
    [
        ("tictactoe", Look(cells=list("789456123")), "1", "7"),
        ("tictactoe", Look(rows=list("012"), columns=list("012")), "6", "row 1, column 2"),
        ("connect4", Look(columns=list("0123456")), "4", "column 3"),
        ("nim", Look(rows=list("ABC")), "2:4", "4 from row B"),
    ],
)
def test_a_sentence_names_a_move_as_the_program_does(game, look, move, name):
    plan = plan_of(load_assignment(game))
    setting = Setting(plan, SimpleNamespace(look=lambda printed: look), Requirements())
    assert setting.named(plan.start.parse_move(move)) == name


@pytest.mark.parametrize(
    ("typed", "shown"), [(["1", "0"], "\n  1  0"), (["1 8", ""], "\n  1 8\n  (nothing)")]
)
def test_what_to_type_can_be_copied_as_it_stands(typed, shown):
    finding = CheckResult(id="a.b", status=Verdict.FAILED, title="", message="Wrong.", input=typed)

    assert finding_text(finding, "console").endswith(f"with Enter after each:{shown}")
