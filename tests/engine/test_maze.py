import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardmark.engine import BoardmarkError, new_game
from boardmark.engine.maze_walls import generate_maze, read_maze

CROSS = ["*******", "*** ***", "*** ***", "*     *", "*** ***", "*** ***", "*** ***"]


def test_the_runner_tries_west_north_east_south_and_marks_what_it_backs_out_of():
    maze = new_game("maze", lines=CROSS)
    assert maze.route == "WWEENNSSEEWWSSS"
    assert maze.after("step " * 3).grid.to_rows()[3] == "*OXX..*"
    end = maze.after("step " * 15)
    assert end == maze.finished() and end.game_over() and end.escaped
    assert end.grid.to_rows() == ["*******", "***O***", "***O***", "*OOXOO*", *["***X***"] * 3]
    assert end.path() == ((3, 3), (4, 3), (5, 3), (6, 3))


def test_with_no_way_out_the_runner_backs_out_of_everything():
    end = new_game("maze", lines=[*CROSS[:-1], "*******"]).finished()
    assert not end.escaped and end.path() == ()
    assert set("".join(end.grid.cells)) == {"*", "O"}


def test_a_start_on_the_edge_is_out_at_once():
    maze = new_game("maze", lines=CROSS, start="6,3")
    assert maze.game_over() and maze.path() == ((6, 3),)


def test_a_long_corridor_does_not_use_the_call_stack():
    maze = new_game("maze", lines=["*" * 2000, "*", "*" * 2000], start=(1, 1))
    assert len(maze.finished().path()) == 1999


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"start": (0, 0)}, "is a wall.*3,3"),
        ({"start": (9, 1)}, "outside the maze"),
        ({"start": (-1, 3)}, "outside the maze"),
        ({"start": "3"}, "a row and a column"),
        ({"route": "WN"}, "step 2.*wall"),
        ({"route": "SSSS"}, "step 4.*out"),
        ({"route": "up"}, "letters"),
    ],
)
def test_a_bad_start_or_route_is_refused(options, words):
    with pytest.raises(BoardmarkError, match=words):
        new_game("maze", lines=CROSS, **options)


@given(st.lists(st.text("* ", min_size=1, max_size=6), min_size=1, max_size=6))
def test_the_default_start_is_the_open_cell_nearest_the_centre(lines):
    walls = new_game("maze", lines=[*lines, " "]).walls
    cells = [(r, c) for r in range(walls.rows) for c in range(walls.columns) if walls.is_open(r, c)]
    middle = (walls.rows - 1) / 2, (walls.columns - 1) / 2
    assert walls.centre() == min(cells, key=lambda at: (at[0] - middle[0]) ** 2 + (at[1] - middle[1]) ** 2)


@pytest.mark.parametrize(
    "data",
    [
        b"****\n*   \n****\n",
        b"****\n*\n****",
        b"\xef\xbb\xbf****\r\n*\r\n****\r\n\r\n",
        b"\n****  \n*      \n**** \n \n",
        b"\t****\n\t*\n\t****\n",
        b"****\r\r\n*\r\r\n****\r\r\n",
        "****\n*\xa0\xa0\xa0\n****".encode("cp1252"),
        "****\n*\n****".encode("utf-16"),
    ],
)
def test_a_ragged_indented_or_resaved_file_is_the_same_maze(data):
    assert read_maze(data, "file").lines == ("****", "*   ", "****")


def test_a_square_file_keeps_its_open_edges():
    assert read_maze(b"** \n*  \n   \n", "file").lines == ("** ", "*  ", "   ")


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"\n****\n*\t*\n****", "line 3 has a tab"),
        (b"***\n\t* *\n***", "line 2 has a tab"),
        (b"###\n# #\n###", 'line 1 has "#"'),
        (b"", "no maze"),
        (b"**\n**", "no open cell"),
        (b"* " * 2000 + b"*", "limit is 2,001"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_maze_file_is_refused_by_name(data, words):
    with pytest.raises(BoardmarkError, match=f"^mine.txt: .*{words}"):
        read_maze(data, "mine.txt")


@given(st.integers(3, 16), st.integers(3, 16), st.integers())
def test_a_generated_maze_is_a_tree_with_one_way_out(rows, columns, seed):
    walls = generate_maze(rows, columns, seed)
    assert (walls.rows, walls.columns) == (rows, columns) and walls == generate_maze(rows, columns, seed)
    cells = {(r, c) for r in range(rows) for c in range(columns) if walls.is_open(r, c)}
    assert sum(walls.on_edge(*cell) for cell in cells) == 1
    assert sum(((r + 1, c) in cells) + ((r, c + 1) in cells) for r, c in cells) == len(cells) - 1
    assert all(
        new_game("maze", lines=walls.lines, start=at).finished().escaped for at in (min(cells), max(cells))
    )
