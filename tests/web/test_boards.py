from xml.etree import ElementTree

import pytest

from boardmark.engine import Grid, Rng, State, game_names, game_type, new_game
from boardmark.engine.record import Record
from boardmark.web.boards import Slide, changed_cells, picture_svg, position_layers, record_html, stepper_html
from boardmark.web.pictures import Picture
from boardmark.web.templating import inline
from support.browser import chromium

# Each visible outline, or each group of whole elements, with its style.
VISIBLE = """svg => [...svg.children].filter(e => getComputedStyle(e).display != 'none').flatMap(e =>
    e.matches('path') ? e.getAttribute('d').split('M').slice(1).map(d => e.className.baseVal + d)
                      : e.matches('g') ? [...e.children].map(child => child.outerHTML) : [e.outerHTML]).sort()"""


def state_svg(state, before=None):
    picture = Picture.for_game(type(state)).of(state)
    return picture_svg(picture, position_layers(picture, state, before), picture.describe(state.grid))


def random_record(game, most=70):
    start = state = new_game(game)
    moves, rng = [], Rng(game)
    while not state.game_over() and len(moves) < most:
        moves.append(rng.choice(state.legal_moves()))
        state = state.play(moves[-1])
    return Record.of(start, moves, ["<script>", "b&b"])


@pytest.mark.parametrize("game", [*map(game_type, game_names()), State])
def test_any_grid_is_drawn_as_well_formed_svg_that_is_spoken(game):
    frame = Slide(Grid.from_rows(["XO.", "*.X"]), last=[(0, 0)], line=[(0, 0), (1, 2)])
    root = ElementTree.fromstring(stepper_html(game, [frame])).find("svg")
    assert root.get("aria-label").startswith("At the end: 2 by 3 board. Row 1:")
    assert {"last", "line"} <= {shape.get("class") for shape in root}


def test_the_last_move_is_the_disc_that_was_played_and_not_those_it_flipped():
    start = new_game("othello")
    assert changed_cells(start.grid, start.after("f5").grid) == [(4, 5)]


def test_a_whole_game_is_small_and_its_names_stay_text():
    page = record_html(random_record("othello"))
    assert len(page) < 25_000 < 30 * len(state_svg(new_game("othello")))
    assert "<script>" not in page and "&lt;script&gt;" in page
    assert "<b>" not in stepper_html(game_type("life"), [Slide(Grid.blank(1, 1), "<b>")])


def test_a_stepper_shows_each_position_as_it_is_drawn_alone():
    with chromium() as browser:
        page = browser.new_page()
        for game in game_names():
            record = random_record(game, 6)
            states = record.states()
            alone = "".join(map(state_svg, states, [None, *states]))
            style = f"<style>{inline('boards.css')}</style>"
            page.set_content(f"{style}{record_html(record)}<div hidden>{alone}</div>")
            wanted = page.locator("div > svg").evaluate_all(f"all => all.map({VISIBLE})")
            stepper = page.locator(".stepper svg")
            assert stepper.evaluate(VISIBLE) == wanted[-1]  # with no script
            page.add_script_tag(content=inline("stepper.js"))
            for number in (len(states) - 2, len(states) - 3):
                page.get_by_role("button", name="Previous step").press("Enter")
                assert stepper.evaluate(VISIBLE) == wanted[number]
                assert page.locator("figcaption").inner_text().startswith(f"{number}. ")


@pytest.mark.parametrize("game", game_names())
def test_a_state_draws_itself_for_a_notebook_with_its_pieces_and_its_own_style(game):
    first, *_, last = random_record(game, most=3).states()
    root = ElementTree.fromstring(last._repr_svg_())
    style = root.find("{http://www.w3.org/2000/svg}style").text

    assert first._repr_svg_() != last._repr_svg_()
    assert ("--muted:" in style, ":root" in style, "body" in style) == (True, False, False)
    assert last._repr_mimebundle_() == {"text/plain": str(last)}
    assert str(last).startswith(str(last.grid))
