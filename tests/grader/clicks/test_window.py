"""The lab kit in both languages, through the window that the grader and the page use."""

import codecs

import pytest

from boardmark.engine.errors import BoardmarkError
from boardmark.grader.loading import load_assignment
from boardmark.grader.playing import Act, find_lab, open_window
from boardmark.sandbox import Cause, Limits, best_isolation
from support.solutions import solution_files, starter_files

MAZE = "***\n*\n* *\n"
SAVED = {
    "plain.txt": MAZE.encode(),
    "windows.txt": codecs.BOM_UTF8 + MAZE.replace("\n", "\r\n").encode(),
    "notepad.txt": MAZE.encode("utf-16"),
    "old-mac.txt": MAZE.replace("\n", "\r").encode(),
    "blank-lines-at-the-end.txt": f"{MAZE}\n\n".encode(),
    "spaces-at-the-ends.txt": MAZE.replace("\n", "  \n").encode() + b" \n",
    "no-last-newline.txt": MAZE.rstrip().encode(),
}
UNUSABLE = {"empty.txt": b"", "huge.txt": b"*" * 201}


def opened(files, **limits):
    lab = find_lab(files)
    assert lab is not None
    return open_window(lab, Limits(**limits), best_isolation())


def python_lab(*handler):
    lines = ["from labkit import *", "class Mine(Interaction):", "    def mouse_clicked(self, x, y):"]
    return {"my game.py": "\n".join([*lines, *(f"        {line}" for line in handler)]).encode()}


@pytest.fixture(scope="module", params=["python", "java"])
def sketch(request):
    """Part 1's BoardGame, in a folder as an upload would be."""
    files = starter_files("grid-lab", request.param) | SAVED | UNUSABLE
    with opened({f"lab9/{path}": data for path, data in files.items()}) as window:
        yield window


def after(window, *acts):
    views = [window.start(), *map(window.act, acts)]
    return views[-1]


def test_the_first_view_has_the_grid_the_controls_and_the_message(sketch):
    view = after(sketch)

    assert [grid.rows for grid in view.grids] == [(".....",) * 5]
    assert (view.game, view.buttons, view.choice, view.text) == ("sketch", ("New Game",), "Select X", "")
    assert view.said == ("Select a value or a colour, then click a cell.",)


def test_a_click_sets_its_cell_in_the_chosen_value_and_colour(sketch):
    view = after(sketch, Act.choice("Select O"), Act.choice("Green"), Act.click(4, 1))

    assert view.grids[0].rows[4] == ".O..."
    assert view.grids[0].colours == ((4, 1, "green"),)
    assert view.said == ("You set row 4, column 1.",)


@pytest.mark.parametrize(
    "act", [Act.outside(), Act.click(-1, 0), Act.click(0, 5), Act.click(0, 0, grid=1)], ids=str
)
def test_a_click_beside_the_grid_is_on_no_cell(sketch, act):
    assert after(sketch, act).said == ("That click was outside the grid.",)


def test_a_grid_made_for_a_new_game_is_the_one_shown(sketch):
    assert not after(sketch, Act.click(0, 0), Act.button("New Game")).grids[0].find("X")


@pytest.mark.parametrize("name", SAVED)
def test_a_grid_file_loads_however_it_was_saved(sketch, name):
    view = after(sketch, Act.choice("Load grid from file"), Act.enter(name))

    assert view.grids[0].rows == ("***", "*..", "*.*")


@pytest.mark.parametrize("name", [*UNUSABLE, "missing.txt", "", ".", 'é "😀" \\'])
def test_a_file_with_no_grid_changes_nothing(sketch, name):
    view = after(sketch, Act.choice("Load grid from file"), Act.enter(name))

    assert view.grids[0].size == (5, 5)
    assert view.said == (f"There is no grid in a file called {name}.",)


def test_many_scripts_a_call_give_the_same_views_as_one_act_a_call(sketch):
    scripts = [
        [Act.click(row, col), Act.choice("Red"), Act.click(col, row)] for row in range(5) for col in range(5)
    ]
    apart = [[sketch.start(), *map(sketch.act, script)] for script in scripts]

    sketch.allow_sharing(scripts[:2])

    assert sketch.sharing
    assert list(sketch.play(scripts)) == apart


def test_scripts_do_not_share_a_program_that_keeps_global_state():
    with opened(solution_files("grid-lab", "python")) as window:
        window.allow_sharing([[Act.click(0, 0)]])
        runs = list(window.play([[Act.click(0, 0)], [Act.click(1, 0)]]))

    assert [views[-1].grids[0].find("X") for views in runs] == [{(0, 0)}, {(1, 0)}]


def test_a_crash_inside_the_kit_is_shown_at_the_students_own_line():
    with opened(python_lab("grid = Grid(3)", "grid.get(-1, 0)")) as window:
        ending = after(window, Act.outside()).ending

    assert ending is not None
    assert (ending.file, ending.line, ending.source) == ("my game.py", 5, "grid.get(-1, 0)")
    assert ending.message == "IndexError: row -1, column 0 is off this 3 by 3 grid"


def test_a_hang_among_shared_scripts_is_traced_to_its_act_and_the_rest_still_run():
    files = python_lab("self.clicks = getattr(self, 'clicks', 0) + 1", "while self.clicks == 2: pass")
    with opened(files, move_seconds=0.2) as window:
        window.allow_sharing([[Act.outside()]])
        runs = list(window.play([[Act.outside()] * count for count in (1, 3, 1)]))

    endings = [(len(views), views[-1].ending and views[-1].ending.cause) for views in runs]
    assert endings == [(2, None), (3, Cause.CPU), (2, None)]


def test_printing_is_not_a_message_and_half_a_character_is_no_crash():
    with opened(python_lab("print('debug')", "self.say('a\\ud800')")) as window:
        view = after(window, Act.outside())

    assert (view.printed, view.said) == ("debug\n", ("a?",))


def test_the_students_own_copy_of_the_kit_is_replaced():
    with opened(starter_files("nim-lab") | {"labkit.py": b"raise SystemExit"}) as window:
        assert window.start().game == "nim"


@pytest.mark.parametrize("language", ["python", "java"])
def test_the_students_game_is_found_among_the_starters_and_their_part_one(language):
    assignment = load_assignment("grid-lab")
    folder = f"starter/{language}/"
    files = {
        path.removeprefix(folder): data for path, data in assignment.files.items() if path.startswith(folder)
    }
    edited = {path: data + b"\n\n" * 500 + b"x" for path, data in starter_files("grid-lab", language).items()}
    own = solution_files("life-lab", language)

    lab = find_lab(files | edited | own, assignment)

    assert lab is not None
    assert [lab.path] == list(own)


@pytest.mark.parametrize(
    "act",
    [
        Act.click(0, 2),
        Act.click(-1, 3, grid=1),
        Act.outside(),
        Act.button("New Game"),
        Act.choice('"a"'),
        Act.type(""),
        Act.enter("b"),
    ],
    ids=str,
)
def test_an_act_is_read_back_from_its_words(act):
    assert Act.parse(str(act)) == act


def test_words_that_are_no_act_are_refused():
    with pytest.raises(BoardmarkError, match="click row 0, column 2"):
        Act.parse("click the middle")
