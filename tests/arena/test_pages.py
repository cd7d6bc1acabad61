import pytest

from boardmark.web.tournament import pages
from support.bots import games_in, python_bot, summary_of, write
from support.browser import PHONE, chromium, open_page, overflows


@pytest.fixture(scope="module")
def cup(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cup")
    bot = write(folder, {"bot.py": python_bot("print('<img src=x>')\nassert rng.random() < 0.7")}) / "bot.py"
    agents = f"{'a-long-name' * 6}<i>={bot}", "minimax", "random", "easy"
    return folder, summary_of("tictactoe", *agents, "--games", 6, "-o", folder)


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.mark.parametrize(
    "options", [{}, {"viewport": PHONE, "color_scheme": "dark"}], ids=["desktop", "phone"]
)
def test_intervals_are_drawn_to_scale_and_a_blunder_leads_to_its_game(browser, cup, options):
    folder, summary = cup
    with open_page(browser, (folder / "index.html").as_uri(), **options) as page:
        bars, rows = [bar.bounding_box() for bar in page.locator(".interval").all()], summary["standings"]
        unit = bars[0]["width"] / (2 * rows[0]["elo_error"])
        for bar, row in zip(bars, rows, strict=True):
            lead = row["elo"] - row["elo_error"] - rows[0]["elo"] + rows[0]["elo_error"]
            assert (bar["x"] - bars[0]["x"], bar["width"]) == pytest.approx(
                (lead * unit, 2 * row["elo_error"] * unit), abs=1
            )
        assert not overflows(page) and not page.locator("img").count()

        page.get_by_text("turning a").first.click()
        page.wait_for_url("**/matches/*")
        number = next(row["shortest_blunder"]["game"] for row in rows if row["shortest_blunder"])
        game, card = games_in(folder)[number - 1], page.locator("article:target")
        card.get_by_label("Previous step").click()
        place = len(game["moves"]) - 2
        assert (
            card.locator(".shown").inner_text()
            == f"{place + 1}. {game['players'][place % 2]}: {game['moves'][place]}"
        )
        assert not overflows(page)


@pytest.mark.slow
def test_a_long_match_is_drawn_in_part_but_with_every_game_that_is_cited(tmp_path, monkeypatch):
    summary_of("tictactoe", "random", "easy", "medium", "--games", 2, "-o", tmp_path)
    monkeypatch.setattr(pages, "MOST_ON_A_PAGE", 2)
    summary = summary_of("tictactoe", "random", "medium", "--games", 400, "-o", tmp_path)
    (page,) = [path.read_text(encoding="utf-8") for path in (tmp_path / "matches").iterdir()]
    cited = {row["shortest_blunder"]["game"] for row in summary["standings"]}
    assert max(cited) > 2
    assert {number for number in range(401) if f'id="game-{number}"' in page} == {1, 2} | cited
    assert "of the 400 games are drawn here" in page
