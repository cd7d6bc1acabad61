"""Forms, and boards that are found by their first discs."""

import zlib
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace

from boardmark.grader import grade_submission, load_assignment
from boardmark.grader.doors.window.choices import press, ways_in
from boardmark.grader.doors.window.discs import disc_layouts
from boardmark.grader.doors.window.form import filled_in
from boardmark.grader.doors.window.layout import widget_layouts
from boardmark.sandbox.stills import Pane, Scene, Still, Widget
from support.solutions import edited_solution

SIZES = {"win|in a row": "4", "col|width": "7", "rows?": "6"}
GREEN, GREY, BLACK, WHITE = (0, 128, 0), (220, 220, 220), (0, 0, 0), (255, 255, 255)
ONLY_THE_LANDING_CELL = (
    ("return event.pos[0] // CELL", "return event.pos[0] // CELL, event.pos[1] // CELL - 1"),
    ("column = wait_for_column()", "column, clicked = wait_for_column()"),
    ("if row is None:", "if row != clicked:"),
    ("That column is full.", "Not there."),
)


def drawn(size, cell=41, margin=50, around=GREY, discs=(BLACK, WHITE), radius=0.42):
    side = size * cell + 2 * margin + 1
    picture, board = np.full((side, side, 3), around, np.uint8), slice(margin, side - margin)
    picture[board, board] = GREEN
    picture[margin : side - margin : cell, board] = picture[board, margin : side - margin : cell] = BLACK
    y, x = np.mgrid[:side, :side]
    for down, across in ((-0.5, -0.5), (-0.5, 0.5), (0.5, -0.5), (0.5, 0.5)):
        inside = np.hypot(y - side // 2 - down * cell, x - side // 2 - across * cell) < radius * cell
        picture[inside] = discs[down == across]
    return Pane(0, size=(side, side), picture=zlib.compress(picture.tobytes()))


@pytest.mark.parametrize(
    ("size", "style"),
    [
        (8, {}),
        (8, {"around": GREEN}),
        (8, {"around": WHITE, "margin": 0, "radius": 0.5}),
        (8, {"discs": ((200, 30, 30), (30, 30, 200)), "radius": 0.3}),
        (6, {"margin": 5}),
        (10, {}),
    ],
)
def test_a_board_is_found_by_its_first_discs(size, style):
    layout, margin = disc_layouts(drawn(size, **style), 8)[0], style.get("margin", 50)

    assert (layout.rows, layout.columns) == (size, size)
    assert layout.boxes[0] == pytest.approx((margin, margin, 41, 41), abs=3)


def test_a_board_that_may_reach_further_than_it_seems_to_is_not_guessed():
    assert disc_layouts(drawn(6), 8) == []


def form(*rows):
    """Each row is a label, then a field's text or the texts of a list, whose first is chosen."""
    widgets = []
    for line, (label, answer) in enumerate(rows):
        box = 100, 30 * line, 50, 20
        widgets.append(Widget(len(widgets), "label", (0, 30 * line, 90, 20), label))
        for text in [answer] if isinstance(answer, str) else answer:
            kind = "field" if isinstance(answer, str) else "option"
            widgets.append(Widget(len(widgets), kind, box, text, chosen=[text] == answer[:1]))
    return Still((Pane(0, widgets=tuple(widgets)),))


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([("Rows", ["5", "6", "7"]), ("Columns", ["5", "6", "7"])], [("click", 2, "6"), ("click", 7, "7")]),
        ([("Settings", ["4 columns", "7 columns"])], [("click", 2, "7 columns")]),
        ([("Width:", "10"), ("Rows:", "6"), ("Seconds:", "30")], [("fill", 1, "7")]),
        ([("X wins", "0"), ("O wins", "0")], []),
        ([("Level", ["4", "6", "7"]), ("Rows", "")], [("fill", 5, "6")]),
    ],
)
def test_a_form_is_given_the_size_of_the_assignments_board(rows, expected):
    gestures = filled_in(form(*rows), (), SIZES, computer=False)

    assert [(gesture.verb, gesture.widget, gesture.text) for gesture in gestures] == expected


def test_each_players_own_form_is_sent_the_first_one_first():
    widgets = Widget(0, "field", (0, 0, 50, 20)), Widget(1, "button", (60, 0, 40, 20), "Done")
    scene = Scene((Still((Pane(1, widgets=widgets), Pane(2, widgets=widgets))),))

    (way,) = ways_in(scene, (), SIZES, computer=False).plain

    assert [(g.verb, g.pane) for g in way] == [("fill", 2), ("fill", 1), ("click", 1), ("click", 2)]


def not_passed(name, files):
    result = grade_submission(replace(load_assignment(name), every_position=False), files)
    return result.reading, {
        check.id: str(check.status) for check in result.checks if check.status != "passed"
    }


@pytest.mark.slow
def test_a_drawn_othello_behind_a_form_gets_full_marks():
    reading, checks = not_passed(
        "othello", {"game.py": Path(__file__).with_name("drawn_othello.py").read_bytes()}
    )

    assert 'choose "8"; choose "8"; press "Start"' in reading
    assert checks == {}


@pytest.mark.slow
def test_a_connect4_that_takes_a_disc_only_where_it_will_land_gets_full_marks():
    assert (
        not_passed("connect4", edited_solution("connect4", *ONLY_THE_LANDING_CELL, which="pygame-drawn"))[1]
        == {}
    )


@pytest.mark.slow
def test_a_connect4_that_ignores_a_click_on_a_disc_gets_full_marks():
    on_a_disc = ("if row is None:", "if row is None or clicked > row:")
    files = edited_solution("connect4", *ONLY_THE_LANDING_CELL[:2], on_a_disc, which="pygame-drawn")

    assert not_passed("connect4", files)[1] == {}


@pytest.mark.slow
def test_a_crash_in_the_last_column_hides_no_part_of_a_drawn_board():
    crashes = "board[row][column] = player", "board[row][column + ((row, column) == (2, 6))] = player"
    plain_top = ("BLUE, BLACK, WHITE = (20, 60, 190)", "BLUE, BLACK, WHITE = (0, 0, 90)")

    reading, checks = not_passed(
        "connect4", edited_solution("connect4", crashes, plain_top, which="pygame-drawn")
    )

    assert "6 × 7" in reading and checks["legality.accepts"] == "failed"


@pytest.mark.slow
def test_a_wide_board_and_its_line_are_found_against_the_computer():
    options = dict.fromkeys(("rows", "columns", "line"), "any")
    assignment = replace(load_assignment("connect4"), every_position=False, options=options)

    result = grade_submission(
        assignment, {"game.py": Path(__file__).with_name("wide_connect4.py").read_bytes()}
    )

    assert result.options == {"rows": 6, "columns": 13, "line": 5}
    assert result.status == "graded" and result.earned == result.max_score


@pytest.mark.slow
def test_a_start_screen_makes_no_row_of_the_strip_above_a_drawn_board():
    begin = "screen.fill(WHITE)\npygame.display.update()\nwait_for_column()\nwhile True:\n    play"
    plain = (
        ("(20, 60, 190)", "(0, 0, 90)"),
        (
            "    screen.blit(font.render(message, True, WHITE), (15, 20))",
            "    pygame.display.set_caption(message)",
        ),
    )

    reading, checks = not_passed(
        "connect4",
        edited_solution("connect4", ("while True:\n    play", begin), *plain, which="pygame-drawn"),
    )

    assert "6 × 7" in reading and checks == {}


def buttons(*texts):
    widgets = tuple(Widget(n, "button", (0, 30 * n, 90, 20), text) for n, text in enumerate(texts))
    return Scene((Still((Pane(1, widgets=widgets),)),))


def test_a_second_player_is_a_game_for_two():
    (way, *_) = ways_in(buttons("Computer", "Second player"), (), SIZES, computer=False).plain

    assert way == press("Second player")


@pytest.mark.parametrize(("computer", "count"), [(False, "2"), (True, "1")])
def test_a_list_that_asks_how_many_players_is_given_the_count(computer, count):
    scene = Scene((form(("Number of players", ["0", "1", "2"])),))

    assert ways_in(scene, (), SIZES, computer=computer).plain == [press(count)]


def test_no_other_size_is_pressed_once_one_is_chosen():
    plain, others = ways_in(buttons("6 x 7", "8 x 9", "Confirm"), press("6 x 7"), SIZES, computer=False)

    assert press("Confirm") in others and press("8 x 9") not in plain + others


def test_each_row_of_cells_may_have_a_colour_of_its_own():
    cells = (Widget(n, "button", (n % 3 * 50, n // 3 * 50, 50, 50), look=f"shade {n // 3}") for n in range(9))

    (layout,) = widget_layouts(Pane(1, widgets=tuple(cells)), drops=False)

    assert (layout.rows, layout.columns) == (3, 3)


def test_words_that_stand_over_a_column_are_no_start_button():
    source = (Path(__file__).parent / "wide_connect4.py").read_text()
    source = source.replace("6, 13, 5, 30", "6, 7, 4, 30").replace(
        "    pygame.display.flip()",
        '    screen.blit(pygame.Font(None, 16).render("Red to play", True, "white", "black"), (0, 0))\n'
        "    pygame.display.flip()",
    )

    result = grade_submission(load_assignment("connect4"), {"game.py": source.encode()})

    assert result.reading.startswith("In its own window. The board is 6 × 7")
