"""How a window is read, in each style. The toolkits themselves are tested with the built-in assignments."""

from dataclasses import replace
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardmark.grader.assignment import Requirements
from boardmark.grader.doors.window import learn, meaning
from boardmark.grader.doors.window.layout import widget_layouts
from boardmark.grader.doors.window.sight import Eye
from boardmark.sandbox.stills import Pane, Still, Widget
from support.fake_window import LINES, FakeBox, Model, Style, graded

STYLES = st.builds(
    Style,
    marks=st.sampled_from(["text", "colour", "drawn"]),
    turn=st.sampled_from(["label", "colour"]),
    result=st.sampled_from(["label", "dialog", "printed", "banner"]),
    again=st.sampled_from(["button", "dialog", "unasked", "key", "none"]),
    opening=st.sampled_from(["none", "menu", "names"]),
    computer=st.sampled_from(["none", "none", "first", "second"]),
)
FAULTS = {
    "missed diagonal": "gameover.win",
    "two win": "gameover.not-early",
    "no tie": "gameover.tie",
    "wrong winner": "gameover.winner",
    "overwrites": "legality.refuses",
    "loses a turn": "legality.keeps-turn",
    "plays on": "gameover.stops",
    "wrong turn": "messages.turn",
    "dirty new game": "restart.new-game",
    "crash at the end": "messages.result",
}


def not_passed(style, **settings):
    checks = graded(style, **settings).checks
    return {
        c.id: str(c.status)
        for c in checks
        if c.status not in ("passed", "not-reached") and c.id != "ai.optimal"
    }


def loses_nothing(style):
    """A person must say whose name or colour it is, where the program's words and marks don't tell."""
    named, alone = style.opening == "names", style.computer != "none"
    in_doubt = (named and alone) or (style.marks == "colour" and not (named and style.turn == "label"))
    assert not_passed(style) in ({}, {"gameover.winner": "undecided"} if in_doubt else {})


@settings(max_examples=6)
@given(STYLES)
def test_a_correct_program_loses_nothing_in_any_style(style):
    loses_nothing(style)


@pytest.mark.slow
@settings(max_examples=80)
@given(STYLES)
def test_a_correct_program_loses_nothing_in_many_styles(style):
    loses_nothing(style)


@pytest.mark.parametrize(
    "style",
    [
        Style(marks="drawn", cell=12, margin=150),
        Style(turn="pointer"),
        Style(loser_begins=True),
        Style(marks="drawn", again="unseen"),
        Style(computer="first", marks="drawn", again="unasked", result="dialog"),
        Style(computer="first", last_board=False),
        Style(opening="icon"),
        Style(opening="dead"),
        Style(opening="forms"),
        Style(words=("Game over", "Draw"), score="at once"),
        Style(words=("Game over", "Draw"), score="late", result="dialog", again="dialog"),
        Style(words=("Winner", "Draw"), turn="name"),
        Style(words=("Well,\n{}\nhas won", "Draw")),
    ],
    ids=[
        "tiny cells",
        "a mark under the pointer shows the turn",
        "the loser begins",
        "a button that can't be seen",
        "the computer begins",
        "a result comes before the last moves are drawn",
        "the start button is a picture",
        "the board is dead until a game is begun",
        "two like forms ask for the names",
        "only the score tells who won",
        "the score goes up once the dialog is answered",
        "the winner's name stands apart",
        "the result runs over several lines",
    ],
)
def test_a_correct_program_loses_nothing(style):
    assert not_passed(style) == {}


@pytest.mark.parametrize("marks", ["text", pytest.param("drawn", marks=pytest.mark.slow)])
@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_fails_just_its_check(fault, marks):
    assert not_passed(Style(marks=marks, fault=fault)) == {FAULTS[fault]: "failed"}


def test_a_click_on_the_margin_that_lands_on_the_far_side_is_a_fault():
    assert not_passed(Style(marks="drawn", fault="margin wraps")) == {"legality.range": "failed"}


@pytest.mark.parametrize("marks", ["text", "drawn"])
def test_a_line_through_the_winning_cells_tells_a_win_but_no_tie(marks):
    assert not_passed(Style(marks=marks, result="line")) == {"gameover.tie": "failed"}


def test_a_picture_for_each_result_tells_it():
    assert not_passed(Style(result="pictures")) == {}


def test_a_picture_that_follows_a_win_and_a_tie_alike_goes_to_a_person():
    assert not_passed(Style(result="picture")) == {"gameover.winner": "undecided"}


def test_a_result_that_is_only_a_printed_mark_goes_to_a_person():
    assert not_passed(Style(result="printed", words=("{}", "Draw"))) == {"gameover.winner": "undecided"}


@pytest.mark.parametrize("result", ["label", "printed"])
def test_a_name_alone_tells_the_winner_and_the_losers_goes_to_a_person(result):
    style = Style(result=result, words=("{}! Press R to restart.", "Draw"))

    assert not_passed(style) == {}
    assert not_passed(replace(style, fault="wrong winner")) == {"gameover.winner": "undecided"}


def test_an_offer_of_a_new_game_shows_that_a_full_board_is_over():
    assert not_passed(Style(words=("Press R to restart.", "Draw"))) == {"messages.result": "failed"}


def test_a_score_that_goes_up_for_the_loser_goes_to_a_person():
    assert not_passed(Style(words=("Game over", "Draw"), score="crossed")) == {"gameover.winner": "undecided"}


def test_a_picture_of_each_result_in_place_of_the_board_tells_it():
    assert not_passed(Style(marks="drawn", result="screen", margin=0, cell=40, again="key")) == {}


def test_a_preview_under_the_resting_pointer_is_no_computer_player():
    checks = graded(Style(marks="drawn", turn="preview", margin=0, cell=40)).checks

    assert {check.status for check in checks[1:]} == {"undecided"}
    assert "preview under the pointer" in checks[1].message


class Cautious(Model):
    """It asks before it takes a click."""

    pending = None

    def do(self, gesture):
        if self.pending:
            if gesture.text == "Yes":
                super().do(self.pending)
            self.pending = None if gesture.text in ("Yes", "No") else self.pending
        elif gesture.verb == "click" and not self.result:
            self.pending = gesture
        else:
            super().do(gesture)

    def scene(self, wanted):
        with patch.multiple(self, asking=self.asking or bool(self.pending)):
            return super().scene(wanted)


@pytest.mark.parametrize("fault", ["", "overwrites"])
def test_each_move_is_confirmed_where_it_asks(fault):
    with patch("support.fake_window.Model", Cautious):
        assert not_passed(Style(fault=fault)) == ({FAULTS[fault]: "failed"} if fault else {})


def test_a_turn_that_nothing_shows_is_a_fault():
    assert not_passed(Style(turn="none")) == {"messages.turn": "failed"}


def test_a_new_game_is_missed_only_where_the_assignment_asks_for_one():
    assert not_passed(Style(again="none"), require=Requirements(new_game=True)) == {
        "restart.new-game": "failed"
    }


def test_a_finding_has_the_clicks_and_a_picture_for_each():
    (finding,) = (c for c in graded(Style(opening="menu", fault="overwrites")).checks if c.status == "failed")

    assert finding.input[0] == 'press "Two players"'
    assert finding.input[1] == finding.input[2] and finding.input[1].startswith("click row ")
    assert [frame.picture[:4] for frame in finding.frames] == [b"\x89PNG"] * 3
    assert len({frame.picture for frame in finding.frames}) == 3


def test_cells_of_unlike_widths_are_one_grid_without_the_button_below_them():
    columns = (0, 28), (30, 60), (92, 28)
    cells = [
        Widget(3 * row + n, "button", (x, 32 * row, width, 30))
        for row in range(3)
        for n, (x, width) in enumerate(columns)
    ]
    pane = Pane(0, size=(120, 130), widgets=(*cells, Widget(9, "button", (30, 96, 60, 30), "Start")))

    assert [layout.widgets for layout in widget_layouts(pane, drops=False)] == [tuple(range(9))]


def test_a_mark_that_has_replaced_its_button_is_no_message_though_the_board_has_moved():
    cells = [Widget(n, "button", (30 * (n % 3), 30 * (n // 3), 30, 30)) for n in range(9)]
    (layout,) = widget_layouts(Pane(0, size=(90, 90), widgets=tuple(cells)), drops=False)
    labels = Widget(9, "label", (100, 0, 30, 30), "O"), Widget(10, "label", (0, 100, 90, 20), "Alpha wins")

    assert Eye(layout).see(Still((Pane(0, size=(130, 120), widgets=(*cells[1:], *labels)),))).words == (
        "Alpha wins",
    )


def test_marks_that_have_replaced_their_buttons_are_read_where_the_board_now_is():
    cells = [Widget(n, "button", (30 * (n % 3), 30 * (n // 3), 30, 30)) for n in range(9)]
    (layout,) = widget_layouts(Pane(0, size=(90, 90), widgets=tuple(cells)), drops=False)
    moved = [Widget(n, "button", (70 + 40 * (n % 3), 40 * (n // 3), 30, 30)) for n in range(1, 8)]
    marks = Widget(9, "label", (150, 80, 30, 30), "X"), Widget(10, "label", (70, 0, 30, 30), "O")

    sight = Eye(layout).see(Still((Pane(0, size=(190, 120), widgets=(*moved, *marks)),)))

    assert "".join(cell.text or "." for cell in sight.cells) == "O.......X"


def test_a_game_against_the_computer_is_played_again_only_to_repeat_a_finding():
    with patch.object(FakeBox, "extend", autospec=True, side_effect=FakeBox.extend) as extend:
        assert not_passed(Style(computer="second")) == {}

    runs = [call.args[1:] for call in extend.call_args_list]
    assert len(runs) == len(set(runs)) > 0


def test_a_slow_computer_player_is_judged_on_the_games_that_it_finished():
    result = graded(Style(computer="second", again="none", thinks=1.2))

    assert {check.status for check in result.checks if check.id != "ai.optimal"} == {"passed"}
    assert any("is slow" in note for note in result.notes)


def test_a_refusal_may_share_its_dialog_with_a_result_in_unknown_words():
    assert not_passed(Style(result="dialog", words=("{} vyhral", "Nerozhodne"), refusal="Obsazeno")) == {}


def test_a_dialog_that_we_have_sampled_only_after_a_tie_is_no_tie_by_its_title():
    style = Style(computer="second", result="dialog", words=("Machine WON", "A tie"))
    original = meaning.sample_scripts

    def only_ties(runner):
        return (s for s in original(runner) if runner.last(s).place.state.winner is None)

    with patch.object(learn, "sample_scripts", only_ties), patch.object(Model, "reply", replies_well):
        assert "failed" not in not_passed(style).values()


def replies_well(model):
    """It takes the middle, wins where it can, and otherwise blocks."""
    free = [cell for cell in (4, 0, 2, 6, 8, 1, 3, 5, 7) if not model.board[cell]]

    def completes(cell, mark):
        return any(all(model.board[n] == mark for n in line if n != cell) for line in LINES if cell in line)

    model.put(max(free, key=lambda cell: (completes(cell, "O"), completes(cell, "X"))))
