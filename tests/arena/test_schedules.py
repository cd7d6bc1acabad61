from collections import Counter

import pytest

from boardmark.arena.schedules import gauntlet, round_robin, swiss, swiss_stages


def test_a_round_robin_does_not_depend_on_the_order_of_entry():
    assert round_robin("cab") == [("a", "b"), ("a", "c"), ("b", "c")]


def test_in_a_gauntlet_only_challengers_meet_the_rest():
    assert gauntlet("abcd", "bc") == [("a", "b"), ("a", "c"), ("b", "d"), ("c", "d")]


def test_swiss_pairs_like_scores_that_have_not_met():
    shares = {"a": 1, "b": 0.9, "c": 0.2, "d": 0.1}
    by_lot = [("a", "d"), ("b", "c")] * 5
    assert swiss(shares, by_lot, 1) == [("a", "b"), ("c", "d")]
    assert swiss(shares, [*by_lot, ("c", "d")], 1) == [("a", "c"), ("b", "d")]


def test_swiss_allows_a_rematch_when_nothing_else_is_left():
    assert swiss({"a": 1, "b": 0}, [("a", "b")], 1) == [("a", "b")]


@pytest.mark.parametrize("size", [13, 16, 33, 200])
def test_swiss_has_no_rematches_and_no_one_sits_out_twice(size):
    shares, earlier = {f"bot-{n:03}": n / size for n in range(size)}, []
    for _ in range(swiss_stages(size)):
        stage = swiss(shares, earlier, 1)
        assert len({name for each in stage for name in each}) == size - size % 2
        earlier += stage
    played = Counter(name for each in earlier for name in each)
    assert len(set(earlier)) == len(earlier)
    assert min(played[name] for name in shares) >= swiss_stages(size) - 1
