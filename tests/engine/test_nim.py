"""Nim's rules and options."""

import pytest

from boardmark.engine import BoardmarkError, IllegalMove, new_game


@pytest.mark.parametrize(("misere", "winner"), [(False, 0), (True, 1)])
def test_the_last_pebble_decides(misere, winner):
    assert new_game("nim", misere=misere).after("1:7 2:5 3:3").winner == winner


def test_the_grid_keeps_its_size_as_pebbles_go():
    assert new_game("nim").after("1:7 2:1").grid.to_rows() == [".......", "****...", "***...."]


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("3:4", "row 3 has 3 left, so you can't take 4"),
        ("3:3 3:1", "row 3 has none left"),
        ("1:0", "at least one pebble"),
        ("0:1", "there is no row 0"),
        ("4:1", "there is no row 4"),
        ("13", "ROW:COUNT"),
    ],
)
def test_a_bad_move_has_its_reason(moves, reason):
    with pytest.raises(IllegalMove, match=reason):
        new_game("nim").after(moves)


@pytest.mark.parametrize("rows", [(1, 20), [1, 20], "1,20", "1 20", " [1, 20] ", "(1,20,)", ["1", "20"]])
def test_rows_are_read_from_python_toml_or_the_command_line(rows):
    assert new_game("nim", rows=rows).rows == (1, 20)


@pytest.mark.parametrize(("given", "misere"), [(True, True), ("True", True), ("no", False), ("false", False)])
def test_misere_is_read_from_text(given, misere):
    assert new_game("nim", misere=given).misere is misere


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rows": []}, "number of rows must be a whole number from 1 to 20, not 0"),
        ({"rows": [1] * 21}, "from 1 to 20, not 21"),
        ({"rows": [10**9]}, "from 0 to 100, not 1000000000"),
        ({"rows": "3,-1"}, "from 0 to 100, not -1"),
        ({"rows": [0, 0]}, "at least one row must have a pebble"),
        ({"rows": "seven"}, '"rows" must be a list of whole numbers'),
        ({"rows": [1.5]}, '"rows" must be a list of whole numbers'),
        ({"rows": [True]}, '"rows" must be a list of whole numbers'),
        ({"rows": [[1]]}, '"rows" must be a list of whole numbers'),
        ({"misere": "maybe"}, '"misere" must be true or false'),
        ({"row": [1]}, 'nim has no option "row". Did you mean "rows"'),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(BoardmarkError, match=message):
        new_game("nim", **options)
