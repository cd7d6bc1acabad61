"""The grid of cells."""

import pytest

from boardmark.engine import BoardmarkError, Cell, Grid

GRID = Grid.from_rows(["X.O*", ".XO.", "O.X."])


def test_cells_count_from_the_top_left():
    assert (GRID.rows, GRID.columns) == (3, 4)
    assert [GRID[0, column] for column in range(4)] == [Cell.EX, Cell.OFF, Cell.OH, Cell.ON]


@pytest.mark.parametrize("place", [(-1, 0), (0, -1), (3, 0), (0, 4)])
def test_a_place_off_the_grid_never_wraps_round(place):
    with pytest.raises(IndexError):
        GRID[place]


def test_put_gives_a_changed_copy():
    assert GRID.put(1, Cell.EX).find(Cell.EX) == (0, 1, 5, 10)
    assert GRID.find(Cell.EX) == (0, 5, 10)


def test_a_line_is_the_longest_run_and_stops_at_the_edge():
    assert GRID.line_through(5) == ((0, 0), (1, 1), (2, 2))
    assert Grid.from_rows(["..XX", "XX.."]).line_through(3) == ((0, 2), (0, 3))


@pytest.mark.parametrize(("rows", "message"), [(["XX", "X"], "same length"), (["X?"], r"can't be '\?'")])
def test_rows_that_are_no_grid_are_refused(rows, message):
    with pytest.raises(BoardmarkError, match=message):
        Grid.from_rows(rows)


def test_one_index_is_refused_with_the_way_to_write_two():
    with pytest.raises(TypeError, match=r"grid\[row, column\]"):
        GRID[0]
