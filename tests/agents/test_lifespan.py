import pytest

from boardmark.agents.life import follow
from boardmark.engine.life_files import read_pattern


@pytest.fixture
def pattern(public_data):
    return lambda name: read_pattern((public_data / "life" / name).read_bytes(), name)


@pytest.mark.parametrize(
    ("name", "cells", "period"),
    [
        ("blinker.rle", 3, 2),
        ("blinker.cells", 3, 2),
        ("pulsar.rle", 48, 3),
        ("clock2.cells", 35, 4),
        ("pinwheel.cells", 35, 4),
    ],
)
def test_an_oscillator_repeats_and_does_not_end(pattern, name, cells, period):
    fate = follow(pattern(name))
    assert (fate.last.population, fate.period, fate.generations) == (cells, period, period)
    assert not fate.last.game_over() and fate.travel is None


@pytest.mark.parametrize(
    ("name", "cells", "period"),
    [("glider.rle", 5, 4), ("glider.cells", 5, 4), ("glider_106.lif", 5, 4), ("83p7h1v1.rle", 83, 7)],
)
def test_a_spaceship_travels_one_cell_diagonally(pattern, name, cells, period):
    travel = follow(pattern(name)).travel
    assert (pattern(name).population, travel.period, abs(travel.down), abs(travel.right)) == (
        cells,
        period,
        1,
        1,
    )


@pytest.mark.parametrize("name", ["gosperglidergun.rle", "gosperglidergun.cells"])
def test_the_gun_has_period_30_within_its_own_box(pattern, name):
    boxes = [
        [row[16:-16] for row in pattern(name).after("step " * steps).grid.to_rows()[16:-16]]
        for steps in range(31)
    ]
    assert pattern(name).population == 36
    assert boxes.index(boxes[0], 1) == 30


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("acorn.lif", 7),
        ("rabbits.lif", 9),
        ("p138.rle", 832),
        ("eaters.rle", 911),
        ("period-52-glider-gun.rle", 908),
    ],
)
def test_large_patterns_have_their_published_cells(pattern, name, cells):
    assert pattern(name).population == cells


@pytest.mark.parametrize(
    ("drawn", "limit", "generations", "ending", "period"),
    [
        (b"**", 9, 1, "empty", None),
        (b"**\n**", 9, 1, "still", 1),
        (b"*" * 10, 99, 17, None, 15),
        (b"*" * 10, 16, 16, None, None),
        (b"*" * 10, 0, 0, None, None),
    ],
)
def test_it_stops_at_an_ending_a_repeat_or_the_limit(drawn, limit, generations, ending, period):
    fate = follow(read_pattern(drawn, "file"), limit)
    assert (fate.generations, fate.last.ending, fate.period) == (generations, ending, period)
