import math
import random
from collections import Counter
from itertools import combinations

import choix
import pytest

from boardmark.arena.ratings import ELO, PRIOR_ELO, Ratings, Shares, odds_of
from boardmark.arena.schedules import round_robin, swiss, swiss_stages


def games(first, second, wins, draws, losses):
    """Each game as an observation of its own, as the published figures take them."""
    return Shares(first, second, {1: wins, 0.5: draws, 0: losses})


@pytest.mark.parametrize(
    ("record", "elo", "error", "chance"),
    [((880, 1863, 759), 12.01, 7.87, 99.86), ((136, 111, 96), 40.70, 30.43, 99.60)],
)
def test_a_duel_agrees_with_cutechess_and_fastchess(record, elo, error, chance):
    found = odds_of(games("a", "b", *record))
    assert (round(found.elo, 2), round(found.error, 2), round(100 * found.chance, 2)) == (elo, error, chance)
    field = Ratings("ab", [games("a", "b", *record)])
    assert round(field.elo("a") - field.elo("b"), 2) == elo
    assert field.error("a") + field.error("b") == pytest.approx(error, rel=0.01)
    assert 100 * field.chance("a", "b") == pytest.approx(chance, abs=0.05)


def test_the_published_pool_of_three():
    results = [games("a", "b", 75, 0, 25), games("b", "c", 75, 0, 25), games("a", "c", 90, 0, 10)]
    assert [round(Ratings("abc", results).elo(name)) for name in "abc"] == [191, 0, -191]


@pytest.mark.parametrize("unbeaten", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_ratings_agree_with_choix(seed, unbeaten):
    rng, results, wins = random.Random(seed), [], []
    for a, b in combinations(range(7), 2):
        won, drawn, lost = (9, 0, 0) if unbeaten and a == 0 else (rng.randint(1, 12) for _ in range(3))
        results.append(games(str(a), str(b), won, drawn, lost))
        wins += [(a, b)] * (2 * won + drawn) + [(b, a)] * (2 * lost + drawn)
    ours = Ratings("0123456", results)
    theirs = choix.opt_pairwise(7, wins, alpha=(ELO / PRIOR_ELO) ** 2 / 2 if unbeaten else 0, tol=1e-9)
    assert ours.used_prior == unbeaten
    assert [ours.elo(name) for name in "0123456"] == pytest.approx(ELO * (theirs - theirs.mean()), abs=0.01)


@pytest.mark.parametrize("rounds", [1, 10, 500_000])
def test_winning_everything_is_a_finite_rating_with_a_wide_interval(rounds):
    field = Ratings("abc", [Shares(a, b, {1: rounds}) for a, b in combinations("abc", 2)])
    assert 5000 > field.elo("a") > field.elo("b") > field.elo("c") > -5000
    assert all(100 < field.error(name) < 2000 for name in "abc")
    assert odds_of(Shares("a", "b", {1: rounds})) is None


def test_a_sweep_rates_higher_than_a_sweep_with_one_draw():
    sweep, blemished = (Ratings("ab", [Shares("a", "b", each)]) for each in ({1: 50}, {1: 49, 0.75: 1}))
    assert sweep.elo("a") > blemished.elo("a")
    assert sweep.chance("a", "b") > 0.975


def test_nothing_but_draws_is_level_and_not_certain():
    field = Ratings("ab", [Shares("a", "b", {0.5: 10})])
    assert (field.elo("a"), field.chance("a", "b")) == (0, 0.5)
    assert field.error("a") > 10


def test_groups_that_never_met_cannot_be_told_apart():
    field = Ratings("abcd", [games("a", "b", 900, 0, 100), games("c", "d", 500, 0, 500)])
    assert field.chance("a", "b") > 0.999
    assert field.chance("a", "c") < 0.7


def play(rng, lead, rounds, world):
    """Rounds in which the first's expected share is exactly what its lead in Elo says."""
    expected, shares = 1 / (1 + 10 ** (-lead / 400)), Counter()
    draws = min(expected, 1 - expected) * (1.2 if world == "draws" else 0)
    for _ in range(rounds):
        one, two = rng.random(), rng.random()
        if world == "openings decide" and rng.random() < 0.7:
            two = 1 - one  # whoever has the good seat wins
        if world == "openings suit one bot" and rng.random() < 0.7:
            two = one
        shares[
            sum((luck < expected - draws / 2) + (luck < expected + draws / 2) for luck in (one, two)) / 4
        ] += 1
    return shares


def coverage(world, entrants, rounds, trials, schedule="round robin"):
    rng, held = random.Random(f"{world}{entrants}"), 0
    for _ in range(trials):
        truth = {str(number): rng.gauss(0, 120) for number in range(entrants)}
        results = []
        for _ in range(swiss_stages(entrants) if schedule == "swiss" else 1):
            points = Counter(dict.fromkeys(truth, 0))
            for each in results:
                points.update({each.first: each.mean, each.second: 1 - each.mean})
            met = [each[:2] for each in results]
            pairings = swiss(points, met, 1) if schedule == "swiss" else round_robin(truth)
            results += [Shares(a, b, play(rng, truth[a] - truth[b], rounds, world)) for a, b in pairings]
        field, centre = Ratings(list(truth), results), math.fsum(truth.values()) / entrants
        held += sum(abs(field.elo(name) - truth[name] + centre) <= field.error(name) for name in truth)
    return held / trials / entrants


WORLDS = ["independent", "draws", "openings decide", "openings suit one bot"]


@pytest.mark.parametrize("world", WORLDS)
def test_intervals_hold_the_truth_95_times_in_100(world):
    assert 0.93 <= coverage(world, entrants=6, rounds=10, trials=400) <= 0.97


@pytest.mark.slow
@pytest.mark.parametrize("world", WORLDS)
@pytest.mark.parametrize(
    "field",
    [(2, 10, 4000), (2, 50, 4000), (3, 10, 2000), (4, 100, 1000), (20, 2, 200), (32, 10, 100, "swiss")],
    ids=str,
)
def test_intervals_hold_the_truth_in_fields_of_every_shape(world, field):
    held = coverage(world, *field)
    print(f"{world}, {field}: {held:.1%}")
    assert 0.93 <= held <= 0.97
