"""Dice, and the generator behind them."""

from collections import Counter

import pytest

from boardmark.engine import BoardmarkError, Dice, Rng


def test_a_seed_gives_the_same_faces_everywhere():
    dice = Dice(seed=1)
    assert [dice.roll() for _ in range(10)] == [2, 4, 3, 2, 3, 3, 3, 1, 3, 4]


@pytest.mark.parametrize("sides", [1, 6, 20])
def test_every_face_comes_up_about_as_often(sides):
    dice = Dice(sides, seed="fair")
    counts = Counter(dice.roll() for _ in range(1000 * sides))
    assert sorted(counts) == list(range(1, sides + 1))
    assert all(880 < count < 1120 for count in counts.values())


def test_scripted_dice_give_their_faces_and_then_say_that_they_have_run_out():
    dice = Dice.scripted([1, 4, 5])
    assert [dice.roll() for _ in range(3)] == [1, 4, 5]
    with pytest.raises(BoardmarkError, match="no faces left"):
        dice.roll()


@pytest.mark.parametrize("make", [lambda: Dice(0), lambda: Dice(2.5), lambda: Dice.scripted([7])])
def test_an_impossible_die_is_refused(make):
    with pytest.raises(BoardmarkError, match="whole number from 1"):
        make()


def test_a_shuffle_gives_every_order_about_as_often():
    rng = Rng(1)
    counts = Counter("".join(rng.shuffled("abc")) for _ in range(6000))
    assert len(counts) == 6
    assert all(880 < count < 1120 for count in counts.values())
