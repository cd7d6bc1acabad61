"""Grading by clicks: what a lab's handout leaves open, what can't start, and the mixed class."""

import pytest
from msgspec.structs import replace

from boardmark.engine.errors import BoardmarkError
from boardmark.fixtures.kit import LAB_GAMES
from boardmark.grader.assignment import Criterion, OwnScript
from boardmark.grader.catalogue import titles
from boardmark.grader.loading import load_assignment
from boardmark.grader.playing import Act, find_lab, maze_files, open_window
from boardmark.grader.results import Status, Verdict
from boardmark.grader.submission import grade_submission
from boardmark.sandbox import Cause, Limits, best_isolation
from support.solutions import fault, faults, solution_files, starter_files

LABS = [f"{game}-lab" for game in LAB_GAMES]
METHOD = Criterion(name="Method", points=2, checks=("maze.order", "maze.backtracking"))


def edited(files, *edits):
    ((path, data),) = files.items()
    for old, new in edits:
        assert old.encode() in data
        data = data.replace(old.encode(), new.encode())
    return {path: data}


def grade(name, files, **changes):
    return grade_submission(replace(load_assignment(name), **changes), files)


def having(verdict, result):
    return {check.id: check for check in result.checks if check.status is verdict}


def not_passed(result):
    return {check.id: check.message for check in result.checks if check.status is not Verdict.PASSED}


@pytest.mark.parametrize("language", ["python", "java"])
@pytest.mark.parametrize("name", LABS)
def test_every_check_of_a_lab_has_a_fault_that_fails_it(name, language):
    assert set(load_assignment(name).checks) <= {f.check for f in faults(name) if f.language == language}


def test_the_mixed_lab_has_the_checks_of_every_game():
    every = {check for name in LABS for check in load_assignment(name).checks}

    assert set(load_assignment("grid-lab").checks) == every


@pytest.mark.slow
@pytest.mark.parametrize("check", load_assignment("grid-lab").checks)
def test_the_mixed_lab_finds_a_fault_for_each_check(check):
    cheapest_first = ("maze-lab", "life-lab", "connect4-lab", "nim-lab")
    faulty = next(f for name in cheapest_first for f in faults(name) if f.check == check)

    result = grade("grid-lab", faulty.files)

    assert result.game == faulty.assignment.removesuffix("-lab")
    assert {check} <= having(Verdict.FAILED, result).keys() <= {check, *faulty.also}


def test_a_game_of_ones_own_gets_the_source_checks_and_waits_for_a_person():
    result = grade("grid-lab", edited(solution_files("connect4-lab"), ('"connect4"', '"gomoku"')))

    assert (result.status, result.earned, result.pending) == (Status.NEEDS_REVIEW, 10, 90)
    assert '"gomoku"' in result.notes[0]


def test_an_old_copy_of_a_lab_is_passed_over():
    work = solution_files("life-lab")
    old = work["life.py"] + b"\nraise RuntimeError('an earlier, longer try')\n"

    assert not_passed(grade("life-lab", work | {"LifeOld.py": old})) == {}


def test_the_rest_of_the_starter_folder_and_part_one_cost_nothing():
    given = load_assignment("grid-lab").files
    part_one = edited(starter_files("grid-lab"), ("board.contains(x, y):", "board.contains(x, y) and True:"))
    work = {f"starter/python/{path}": data for path, data in (part_one | solution_files("maze-lab")).items()}

    assert not_passed(grade("grid-lab", given | work | {"starter/python/old.py": b"def ("})) == {}


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        (("def grids(self):", "def grids(self)"), "doesn't compile"),
        (("self.new_game()\n\n    def grids", "self.new()\n\n    def grids"), "crashed"),
        (("Life(Interaction)", "Life"), "extends"),
        (("[self.left, self.right]", "[self.left]"), "gives 12 × 12"),
    ],
)
def test_a_program_that_cannot_start_is_told_why_and_earns_nothing_for_behaviour(edit, said):
    result = grade("life-lab", edited(solution_files("life-lab"), edit))

    assert result.status is Status.DID_NOT_START
    assert said in having(Verdict.FAILED, result)["runs.starts"].message
    assert [criterion.earned for criterion in result.criteria[:2]] == [0, 0]


def test_a_program_that_needs_a_window_toolkit_goes_to_a_person():
    result = grade("life-lab", edited(solution_files("life-lab"), ("SIZE = 12", "import tkinter")))

    assert result.status is Status.NEEDS_REVIEW
    assert not having(Verdict.FAILED, result)
    assert having(Verdict.UNDECIDED, result)["runs.starts"].ending.cause is Cause.PACKAGE


def test_a_package_that_is_missed_only_in_mid_game_fails_no_check():
    beep = ("def finish(self, why):", "def finish(self, why):\n        import winsound")

    result = grade("life-lab", edited(solution_files("life-lab"), beep))

    assert result.status is Status.NEEDS_REVIEW
    assert having(Verdict.FAILED, result) == having(Verdict.NOT_REACHED, result) == {}
    assert "life.alternates" in having(Verdict.PASSED, result)
    assert Cause.PACKAGE in {check.ending.cause for check in result.checks if check.ending}


@pytest.mark.parametrize(
    ("language", "old", "new"),
    [
        ("python", 'self.finish("You stopped it.")', 'import os; os.environ["MY_SCORES"]'),
        ("java", 'say("Stopped.");', 'javax.swing.JOptionPane.showMessageDialog(null, "Stopped");'),
    ],
)
def test_a_crash_that_comes_of_running_here_fails_no_check(language, old, new):
    result = grade("life-lab", edited(solution_files("life-lab", language), (old, new)))

    assert not_passed(result).keys() == having(Verdict.UNDECIDED, result).keys() == {"life.stop"}


def test_a_program_that_takes_no_move_earns_nothing_for_refusing_one():
    result = grade("tictactoe-lab", starter_files("tictactoe-lab"))

    assert result.earned == 0
    assert having(Verdict.NOT_REACHED, result)["legality.refuses"].blocked_by == "legality.accepts"


def test_a_wrong_opening_position_is_one_finding():
    result = grade("othello-lab", edited(solution_files("othello-lab"), ("row == col", "row != col")))

    ((check, finding),) = having(Verdict.FAILED, result).items()
    assert (check, finding.frames[0].board[3]) == ("legality.accepts", "...OX...")


def test_a_findings_clicks_show_the_fault_when_made_by_hand():
    files = fault("maze-lab", "runs-off-the-bottom").files
    finding = having(Verdict.FAILED, grade("maze-lab", files))["maze.stops"]
    lab = find_lab(files)
    assert lab is not None

    with open_window(lab.with_data(maze_files(1)), Limits(), best_isolation()) as window:
        window.start()
        views = [window.act(Act.parse(line)) for line in finding.input]

    assert finding.hint == 'The lines of maze-south.txt are "*****", "*****", "** **", "** **", "** **".'
    assert finding.frames[-1].board[2:] == ["**X**"] * 3
    assert finding.ending is not None
    assert [view.ending for view in views[-2:]] == [None, finding.ending]


def test_a_wrong_rule_of_life_blocks_no_check_of_the_grids_or_the_stop():
    result = grade("life-lab", edited(solution_files("life-lab"), ("count == 3 or", "count in (2, 3) or")))

    assert "should stay dead" in having(Verdict.FAILED, result).pop("life.step").message
    assert {"life.alternates", "life.stop", "life.goes-on"} <= having(Verdict.PASSED, result).keys()


def test_a_mouse_that_runs_on_past_the_edge_loses_only_that_check():
    files = edited(solution_files("maze-lab"), ("or self.game_over():", "or not self.path:"))

    assert list(not_passed(grade("maze-lab", files))) == ["maze.stops"]


def maze_saying(out, shut):
    files = edited(
        solution_files("maze-lab"), ('"The mouse is out!"', "OUT"), ('"There is no way out."', "SHUT")
    )
    return edited(files, ("WAYS = {", f"OUT, SHUT = {out!r}, {shut!r}\nWAYS = {{"))


@pytest.mark.parametrize(
    ("out", "shut", "failing"),
    [
        ("There is no way out.", "The mouse is out!", {"messages.result", "maze.no-way-out"}),
        ("The mouse is trapped.", "The mouse is trapped.", {"messages.result"}),
        ("No way out? Not for this mouse!", "The mouse is out of ideas.", set()),
        ("¡El ratón salió!", "No hay salida.", set()),
        ("It is trapped no longer.", "Sorry, nobody escapes.", set()),
    ],
)
def test_a_maze_ending_fails_only_when_it_plainly_names_the_other(out, shut, failing):
    result = grade("maze-lab", maze_saying(out, shut))

    assert not_passed(result).keys() == having(Verdict.FAILED, result).keys() == failing


def test_an_escape_announced_a_step_late_in_unknown_words_waits_for_a_person():
    late = "if self.path and self.game_over():\n            self.say('Hiiri karkasi.')\n        if not self.started or"
    files = edited(
        maze_saying("Press Step to move the mouse.", "Ei tietä."), ("if not self.started or", late)
    )

    result = grade("maze-lab", files)

    assert not_passed(result).keys() == having(Verdict.UNDECIDED, result).keys() == {"messages.result"}


@pytest.mark.parametrize(
    ("still", "empty", "said"),
    [
        ("Everyone has died.", "Everyone has died.", "said that every cell had died"),
        ("Stable.", "It is the same as the last.", "said that nothing had changed"),
        ("Nothing changed, or all are dead.", "Nothing changed, or all are dead.", ""),
        ("No living cell changed.", "Nothing changes any more.", ""),
    ],
)
def test_a_life_ending_fails_only_when_it_plainly_names_the_other(still, empty, said):
    old = '"Nothing changes any more." if living(new) else "Everyone has died."'
    files = edited(solution_files("life-lab"), (old, f"{still!r} if living(new) else {empty!r}"))

    found = not_passed(grade("life-lab", files))

    assert list(found) == (["messages.result"] if said else [])
    assert said in found.get("messages.result", "")


def test_a_nim_finding_draws_the_labs_own_grid():
    result = grade("nim-lab", fault("nim-lab", "loser-is-named").files)

    board = having(Verdict.FAILED, result)["gameover.winner"].frames[-1].board
    assert board == ["XXXXXXX", "XXXXX..", "XXX....", *["......."] * 4]


def test_a_missing_control_is_named():
    result = grade("life-lab", edited(solution_files("life-lab"), ('"Next", "Stop",', '"Next",')))

    assert {id: c.hint for id, c in having(Verdict.FAILED, result).items()} == {
        "life.stop": 'Your program has no button or choice called "Stop".'
    }


def test_a_hang_fails_one_check_and_the_others_still_run():
    files = edited(solution_files("life-lab"), ('self.finish("You stopped it.")', "while True: pass"))

    result = grade("life-lab", files, limits=Limits(move_seconds=0.15))

    assert list(not_passed(result)) == ["life.stop"]
    ending = having(Verdict.FAILED, result)["life.stop"].ending
    assert ending is not None
    assert ending.cause is Cause.CPU


def test_running_out_of_time_leaves_checks_undecided():
    files = edited(
        solution_files("life-lab"), ("self.finished = False", "self.finished = sum(range(10**6)) < 0")
    )

    result = grade("life-lab", files, limits=Limits(total_seconds=0.3))

    assert not having(Verdict.FAILED, result)
    assert "life.step" in having(Verdict.UNDECIDED, result)
    assert "total_seconds" in result.notes[0]


@pytest.mark.parametrize(
    ("files", "failing"),
    [
        (solution_files("maze-lab"), []),
        (edited(solution_files("maze-lab"), ("WAYS.items()", "sorted(WAYS.items())")), ["maze.order"]),
        (
            edited(solution_files("maze-lab"), ("set(row, col, Cell.OH)", "set(row, col, Cell.EX)")),
            ["maze.backtracking"],
        ),
    ],
    ids=["the-handouts", "another-order", "no-backtracking-marks"],
)
def test_the_handouts_maze_method_is_demanded_only_where_it_is_listed(files, failing):
    criteria = (*load_assignment("maze-lab").criteria, METHOD)

    assert list(not_passed(grade("maze-lab", files, criteria=criteria))) == failing


@pytest.mark.slow
@pytest.mark.parametrize(
    "edits",
    [
        [
            (
                "        self.new_game()\n\n    def grids",
                "        self.board, self.finished = None, True\n\n    def grids",
            )
        ],
        [('self.add_choice("Two players")\n', "pass\n"), ("self.get_choice() ==", "self.game ==")],
        [("range(size):", "range((7 - size) // 2, (7 + size) // 2):")],
        [
            ("Player {player}'s", "Player {player - 1}'s"),
            ("{self.whose_turn} wins", "{self.whose_turn - 1} wins"),
        ],
    ],
    ids=["begins-at-new-game", "computer-not-written", "centred-rows", "players-from-zero"],
)
def test_other_readings_of_the_nim_handout_lose_no_basic_point(edits):
    result = grade("nim-lab", edited(solution_files("nim-lab"), *edits))

    assert [c.earned for c in result.criteria if not c.extra] == [24, 34, 12, 5, 0, 5], not_passed(result)


def test_a_lab_with_no_grid_before_new_game_has_its_computer_player_judged():
    edit = (
        "        self.new_game()\n\n    def grids",
        "        self.board, self.finished = None, True\n\n    def grids",
    )

    assert not_passed(grade("nim-lab", edited(solution_files("nim-lab"), edit))) == {}


@pytest.mark.slow
def test_an_instructors_own_script_is_played_by_clicks():
    scripts = (OwnScript(name="Long way", moves="1:6 !1:2 2:5 3:3 1:1"),)

    assert not_passed(grade("nim-lab", solution_files("nim-lab"), scripts=scripts)) == {}
    failed = having(
        Verdict.FAILED, grade("nim-lab", fault("nim-lab", "loser-is-named").files, scripts=scripts)
    )
    assert "script.long-way" in failed


def test_scripts_are_refused_where_there_are_no_moves_to_write():
    with pytest.raises(BoardmarkError, match="takes no"):
        titles(replace(load_assignment("life-lab"), scripts=(OwnScript(name="a", moves="step"),)))
