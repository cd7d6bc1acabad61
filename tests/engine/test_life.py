from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardmark.engine import BoardmarkError, IllegalMove, new_game
from boardmark.engine.life_files import read_pattern
from boardmark.engine.maze_walls import read_maze

GLIDER = [".*.", "..*", "***"]


def life(rows, columns, alive):
    return new_game("life", rows=rows, columns=columns, alive=list(alive))


@given(st.integers(1, 7), st.integers(1, 7), st.data())
def test_a_step_keeps_the_four_rules_and_nothing_lives_past_the_edge(rows, columns, data):
    grid = [(row, column) for row in range(rows) for column in range(columns)]
    alive = data.draw(st.sets(st.sampled_from(grid), min_size=1))
    near = Counter((r + a, c + b) for r, c in alive for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b)
    born = [cell for cell in grid if near[cell] == 3 or (near[cell] == 2 and cell in alive)]
    assert list(life(rows, columns, alive).play("step").alive()) == born


@pytest.mark.parametrize(
    ("alive", "steps", "ending"),
    [([], 0, "empty"), ([(1, 1)], 1, "empty"), ([(1, 1), (1, 2), (2, 1)], 2, "still")],
)
def test_it_ends_when_empty_or_when_two_generations_are_equal(alive, steps, ending):
    state = life(5, 5, alive).after("step " * steps)
    assert (state.ending, state.generation, state.legal_moves()) == (ending, steps + 1, ())
    with pytest.raises(IllegalMove, match="over"):
        state.play("step")


def test_an_oscillator_does_not_end():
    blinker = life(3, 3, [(1, 0), (1, 1), (1, 2)])
    later = blinker.after("step " * 10)
    assert later == blinker and not later.game_over()
    assert new_game("life", **later.play("step").options()) == blinker


@pytest.mark.parametrize(
    "text",
    [
        "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
        "#N Mine\nX=3,Y=3,Rule=23/3\nbo$2\nbo$3o!\nnotes after the end",
        "x = 3, y = 3\nbob$bbo$ooo",
        "bo$2bo$3o!",
        "x = 3, y = 3\nbob$2bo$3o\n!\nA glider, drawn for the lab.",
        "bob$2bo$3o\n! A glider.\nDrawn for the lab.",
        "x = 3, y = 3\n!Name: mine\nbob$2by$\n#C halfway\n3z!",
        "x = 3, y = 3, rule = LifeHistory\nBAD$2BC$AEA!",
        "x = 3, y = 3, rule = B3/S23History:P20,20\n.A$2.A$3A!",
        "!Name: mine\n.O\n..O\nOOO\n",
        "#Life 1.05\n#R 23/3\n#P -1 -1\n.*\n..*\n#P -1 1\n***\n",
        "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
        " *\n  *\n***",
        "\n\n\t *  \n\t  *\n\t***\n\n",
    ],
)
@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_every_format_gives_the_same_glider(text, encoding, newline):
    assert read_pattern(text.replace("\n", newline).encode(encoding), "file", (3, 3)).grid.to_rows() == GLIDER


def test_a_bounded_plane_gives_the_grid_its_size():
    state = read_pattern(b"x = 3, y = 1, rule = B3/S23:P7,5\n3o!", "file")
    assert (state.rows, state.columns, state.alive()) == (5, 7, ((2, 2), (2, 3), (2, 4)))


def test_a_pattern_is_centred_with_a_margin_of_16():
    state = read_pattern(b"***", "file")
    assert (state.rows, state.columns, state.alive()) == (33, 35, ((16, 16), (16, 17), (16, 18)))
    assert read_pattern(b"*\n\n*", "file", (5, 3)).alive() == ((1, 1), (3, 1))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("x = 3, y = 1, rule = B36/S23\n3o!", "B36/S23.*B3/S23"),
        ("x = 3, y = 1, rule = B3/S23:T10,10\n3o!", 'a torus.*take ":T10,10" out'),
        ("x = 3, y = 1, rule = Life:K10*,10\n3o!", "a Klein bottle"),
        ("x = 3, y = 1, rule = B3/S23:P9999,5\n3o!", "limit is 2,000"),
        ("x = 3, y = 1, rule = LifeHistory\n2AF!", "line 2 has a boundary cell"),
        ("#Life 1.05\n#R 125/36\n***", "125/36"),
        ("x = 1000000000, y = 1000000000\n3o!", "limit is 2,000"),
        ("x = 3, y = 1\n1000000000o!", "limit is 2,000"),
        ("x = 3, y = 1\no" + "1999$" * 5 + "o!", "limit is 2,000"),
        ("#Life 1.06\n0 0\n1000000000 0", "limit is 2,000"),
        ("#Life 1.06\n0 0\n1", "line 3"),
        ("x = three\n3o!", "line 1"),
        ("x = 3, y = 1\n3%!", 'line 2 has "%"'),
        ("**\n\t*", "line 2 has a tab"),
        ("! only words", "no pattern"),
    ],
)
def test_a_bad_pattern_is_refused_by_name(text, words):
    with pytest.raises(BoardmarkError, match=f"^mine.rle: .*{words}"):
        read_pattern(text.encode(), "mine.rle")


def test_a_pattern_must_fit_its_grid():
    with pytest.raises(BoardmarkError, match="needs 1x5"):
        read_pattern(b"*****", "file", (4, 4))
    with pytest.raises(BoardmarkError, match="off the 2x2 grid"):
        life(2, 2, [(0, 2)])


@pytest.mark.parametrize("read", [read_pattern, read_maze])
def test_a_file_of_endless_lines_is_refused_before_it_is_split(read):
    with pytest.raises(BoardmarkError, match="tall.txt: it has more than the 500,000 lines"):
        read(b"*\n" * 500_001, "tall.txt")
