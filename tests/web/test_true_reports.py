"""A student's page says only what is so: of the board, of the output and of the score."""

import re
from html import unescape

import pytest
from msgspec.structs import replace

from boardmark.grader.assignment import Assignment, Criterion
from boardmark.grader.course.grades import settle
from boardmark.grader.course.overrides import Override
from boardmark.grader.course.seats import Seat
from boardmark.grader.feedback import headline
from boardmark.grader.intake import Student, Submission
from boardmark.grader.loading import load_assignment
from boardmark.grader.results import CheckResult, Examination, Frame, Look, Status, Verdict
from boardmark.grader.scoring import exact_score
from boardmark.grader.submission import for_a_person
from boardmark.web.reports import student_page
from support.browser import PHONE, chromium, open_page, overflows
from support.classes import LATE, Desk
from support.dialects import edited, failed, in_process, quickly, talking
from support.fake_window import Style, graded
from support.solutions import fault

SEAT = Seat(Student("a"), Submission((Student("a"),)))
LAB = Assignment(
    game="tictactoe",
    criteria=(
        Criterion(name="Rules", points=8, checks=("a",)),
        Criterion(name="Style", points=2, manual=True),
        Criterion(name="Computer", points=3, checks=("b",), extra=True),
    ),
)


def scored(*checks, lab=LAB):
    return exact_score(lab, Examination(checks=list(checks), program="game.py"))


def check(id, status="passed", **fields):
    return CheckResult(id=id, status=Verdict(status), title=f"Check {id}", **fields)


def page_of(result, lab=LAB, **override):
    return student_page(lab, settle(SEAT, result, Override(**override), lab.deadline, doubts=[]))


def words_of(html):
    return " ".join(unescape(re.sub(r"(?s)<(style|script)>.*?</\1>|<[^>]*>", " ", html)).split())


def finding(*frames, lab=LAB, **fields):
    typed = [line for frame in frames for line in frame.input]
    wrong = check("a", "failed", message="Wrong.", frames=list(frames), input=typed, **fields)
    return page_of(scored(wrong, check("b"), lab=lab), lab)


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def tab(browser):
    with open_page(browser, "about:blank", viewport=PHONE) as page:
        yield page


def test_a_board_has_the_programs_numbers_and_its_winner_is_drawn_as_it_is_named(tab):
    result = in_process(talking("connect4", fault="gameover.win", marks="YR", first=0), "connect4")
    winner = failed(result)["gameover.win"].message[0]
    tab.set_content(page_of(result, load_assignment("connect4")))
    board = tab.locator(".finding svg").first

    assert board.locator(".names text").all_text_contents() == list("0123456")
    assert set(board.locator(".letter.red text").all_text_contents()) == {"R"}
    assert board.locator("text:visible", has_text=winner).count() >= 4


def test_sides_that_differ_only_in_colour_are_named_by_it():
    result = in_process(talking(fault="gameover.win", board="colour"))
    assert failed(result)["gameover.win"].message.startswith("Red has three in a row")


def test_a_lab_in_which_yellow_begins_is_told_so():
    files = fault("connect4-lab", "refusal-costs-the-turn").files
    swap = "Cell.RED), 2: (Cell.OH, Cell.YELLOW", "Cell.YELLOW), 2: (Cell.OH, Cell.RED"
    lost = failed(quickly(edited(files, *swap, file=min(files)), "connect4-lab"))["legality.keeps-turn"]

    assert [frame.refused for frame in lost.frames].index(
        True
    ) == 7  # after six discs, the first player moves
    assert "cost Yellow a turn" in lost.message


def test_a_clicked_board_counts_from_zero_and_has_the_programs_colours(tab):
    lab = replace(LAB, game="connect4", door="clicks")
    look = replace(Look.from_zero(["...", "X.."]), symbols=["X", "O"], colours=["yellow", "red"])
    tab.set_content(
        finding(Frame(action="", input=["click row 0"], board=["...", "X.."]), lab=lab, look=look)
    )

    assert tab.locator("svg text").all_text_contents() == list("01201")
    assert "Row 1: yellow X" in tab.locator("svg").get_attribute("aria-label")


RUN = (
    Frame(action="", printed="| " * 60 + "\nYour move:", board=["...", "...", "..."]),
    Frame(action="1", input=["1"], printed="Line\n" * 12, board=["X..", "...", "..."]),
    Frame(
        action="", input=["a long line of words that needs more than one row"], board=["X..", "...", "..."]
    ),
    Frame(action="", input=[""], printed="", board=["X..", "...", "..."], refused=True),
)


@pytest.mark.parametrize("scripts", [True, False])
def test_nothing_stands_under_printed_nothing_and_an_empty_line_is_not_the_start(browser, tmp_path, scripts):
    (tmp_path / "page.html").write_text(finding(*RUN), encoding="utf-8")
    with open_page(browser, (tmp_path / "page.html").as_uri(), java_script_enabled=scripts) as page:
        assert (
            page.locator(".part-output").inner_text().split("\n")[0] == "Your program then printed nothing."
        )
        assert page.locator("samp:visible").count() == 0
        assert page.locator("figcaption").inner_text() == "Step 3: (empty line) (must be refused)"
        assert page.locator(".stepper-controls").count() == scripts
        page.get_by_text("The whole run").click()
        assert "Your move:" in page.locator(".run").inner_text()


def test_on_a_phone_the_step_buttons_stay_put_and_a_wide_board_does_not_wrap(tab):
    tab.set_content(finding(*RUN))
    button, places = tab.get_by_role("button", name="Previous step"), set()
    for _ in RUN:
        button.click()
        places.add(button.evaluate("each => each.getBoundingClientRect().top + scrollY"))

    assert len(places) == 1 and not overflows(tab)
    assert tab.locator(".latest samp").inner_text().startswith("| |")
    assert tab.locator(".latest samp").bounding_box()["height"] < 40


@pytest.mark.parametrize(
    ("said", "shown"),
    [
        ({}, "8 / 10 so far This score isn't final. Your instructor can still add up to 2."),
        (
            {"days_late": 2, "adjustment": -1},
            "5 / 10 so far This score isn't final. Your instructor can still",
        ),
        ({"days_late": 9}, "0 / 10 so far This score isn't final. Your instructor can still add up to 1."),
        ({"days_late": 12}, "won't raise it, because of its lateness."),
    ],
)
def test_so_far_counts_lateness_and_adjustments(tmp_path, said, shown):
    Desk(tmp_path).set(LATE)
    lab = replace(LAB, deadline=load_assignment(tmp_path / "lab").deadline)
    assert shown in words_of(page_of(scored(check("a"), check("b", "failed")), lab, **said))


def test_extra_credit_is_apart_from_the_maximum():
    result = scored(check("a"), check("b"))

    assert "10 / 10 + 3 extra credit 13 in all" in words_of(page_of(result, points={"Style": 2}))
    assert headline(LAB, result) == "8 / 10 + 3 extra credit, with 2 waiting for a person"


def test_a_settled_page_leaves_nothing_for_a_person_to_judge():
    result = scored(check("a", "undecided", message="We couldn't read it."), check("b"))

    assert "for a person to judge" in words_of(page_of(result))
    for said in ({"points": {"Rules": 5, "Style": 1}}, {"score": 6}):
        shown = words_of(page_of(result, **said))
        assert "left to your instructor" in shown and "a person" not in shown and "pending" not in shown


@pytest.mark.parametrize(
    ("status", "shown"), [(Status.MISSING, "We received no work"), (Status.NEEDS_REVIEW, "found no program")]
)
def test_a_settled_page_still_says_that_nothing_arrived(status, shown):
    lab = load_assignment("nim")
    result = replace(exact_score(lab, for_a_person(lab, "It holds notes.txt.")), status=status)
    words = words_of(page_of(result, lab, score=0))
    assert shown in words and "left to your instructor" not in words


def test_a_finding_in_a_window_steps_through_its_pictures(browser, tmp_path):
    path = tmp_path / "report.html"
    path.write_text(page_of(graded(Style(marks="drawn", fault="overwrites")), load_assignment("tictactoe")))
    with open_page(browser, path.as_uri(), viewport=PHONE) as page:
        shown = page.locator(".part-window img.shown")

        last = shown.get_attribute("src")
        assert shown.evaluate("image => image.naturalWidth") == 360
        page.get_by_label("Previous step").click()
        assert shown.get_attribute("src") != last
        assert "Step 1: click row" in page.locator(".part-window figcaption .shown").inner_text()
        assert "run your program and do this" in page.inner_text(".finding")
        assert not overflows(page)
