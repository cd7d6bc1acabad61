"""Bradley–Terry ratings on the Elo scale, and how sure they are.

The two games of a round share an opening, so they are one observation and not two. The errors come from
how much the rounds' scores really vary (the sandwich estimator), which also allows for ties.
"""

from collections.abc import Mapping, Sequence
from math import exp, log, log10, sqrt
from statistics import NormalDist
from typing import NamedTuple

from .matrices import solver

ELO = 400 / log(10)  # in one unit of log odds
Z95 = NormalDist().inv_cdf(0.975)
#: Where some entrants never dropped a point to the rest, the likeliest ratings are infinite. Only then
#: do we assume that ratings are spread normally, by this much.
PRIOR_ELO = 800
_CAUTION = 1.0  # rounds of coin tosses that each entrant's variance starts from


class Shares(NamedTuple):
    """What `first` scored against `second`: how many rounds ended with each share of the points."""

    first: str
    second: str
    shares: Mapping[float, int]

    @property
    def rounds(self) -> int:
        return sum(self.shares.values())

    @property
    def mean(self) -> float:
        return sum(share * times for share, times in self.shares.items()) / self.rounds

    def squares(self, about: float) -> float:
        return sum((share - about) ** 2 * times for share, times in self.shares.items())


class Odds(NamedTuple):
    elo: float
    error: float
    chance: float  # of being the stronger


def odds_of(scores: Shares) -> Odds | None:
    """One pairing by itself, as chess testers print it. None if there is too little to go on."""
    mean = scores.mean
    spread = sqrt(scores.squares(mean)) / scores.rounds
    low, high = mean - Z95 * spread, mean + Z95 * spread
    if not 0 < low < high < 1:
        return None
    return Odds(_elo(mean), (_elo(high) - _elo(low)) / 2, NormalDist().cdf((mean - 0.5) / spread))


class Ratings:
    """The ratings of a field, with a mean of 0."""

    def __init__(self, names: Sequence[str], results: Sequence[Shares]) -> None:
        self._index = {name: number for number, name in enumerate(names)}
        self._size = size = len(names)
        self._edges = [
            (self._index[each.first], self._index[each.second], 2 * each.rounds, each.mean)
            for each in results
        ]
        self.used_prior = not self._all_bounded()
        self._prior = (ELO / PRIOR_ELO) ** 2 if self.used_prior else 0.0
        self._strengths = self._fit()
        solve = solver(self._curvature(self._strengths))
        self._inverse = [solve([(row == column) - 1 / size for row in range(size)]) for column in range(size)]
        self._noise = [self._noise_of(each) for each in results]

    def elo(self, name: str) -> float:
        return ELO * self._strengths[self._index[name]]

    def error(self, name: str) -> float:
        """Half the width of the 95% interval."""
        return Z95 * ELO * self._deviation(self._inverse[self._index[name]])

    def chance(self, name: str, other: str) -> float:
        """How sure it is that `name` is the stronger."""
        one, two = self._index[name], self._index[other]
        contrast = [a - b for a, b in zip(self._inverse[one], self._inverse[two], strict=True)]
        return NormalDist().cdf((self._strengths[one] - self._strengths[two]) / self._deviation(contrast))

    def _all_bounded(self) -> bool:
        """Whether a chain of points taken leads from each entrant to each other."""
        took = [(a, b) for a, b, _, mean in self._edges if mean > 0]
        took += [(b, a) for a, b, _, mean in self._edges if mean < 1]
        for links in (took, [link[::-1] for link in took]):
            reached = {0}
            while more := {b for a, b in links if a in reached} - reached:
                reached |= more
            if len(reached) < self._size:
                return False
        return True

    def _fit(self) -> list[float]:
        """Newton's method, in steps short enough not to overshoot."""
        strengths = [0.0] * self._size
        for _ in range(500):
            slope = [-self._prior * strength for strength in strengths]
            for a, b, games, mean in self._edges:
                surprise = games * (mean - _expected(strengths[a] - strengths[b]))
                slope[a] += surprise
                slope[b] -= surprise
            step = solver(self._curvature(strengths))(slope)
            longest = max(abs(step[a] - step[b]) for a, b, _, _ in self._edges)
            strengths = [old + change / max(1, longest) for old, change in zip(strengths, step, strict=True)]
            if longest < 1e-7:
                break
        return strengths

    def _curvature(self, strengths: Sequence[float]) -> list[list[float]]:
        # Only differences matter, so the constant pins the mean, and changes nothing else.
        size = self._size
        matrix = [[1 / size + self._prior * (row == column) for column in range(size)] for row in range(size)]
        for a, b, games, _ in self._edges:
            expected = _expected(strengths[a] - strengths[b])
            weight = games * expected * (1 - expected)
            matrix[a][a] += weight
            matrix[b][b] += weight
            matrix[a][b] -= weight
            matrix[b][a] -= weight
        return matrix

    def _noise_of(self, scores: Shares) -> float:
        """The variance of the points that a pairing gives."""
        a, b, rounds = self._index[scores.first], self._index[scores.second], scores.rounds
        expected = _expected(self._strengths[a] - self._strengths[b])
        tosses = 2 * expected * (1 - expected)  # a round's variance, were its games two tosses of a coin
        if self.used_prior and scores.mean in (0, 1):
            return rounds * max(tosses, 4 * scores.squares(expected) / rounds)  # a sweep shows no variance
        # The fit leans towards the very rounds that measure its error, by this share of each.
        leverage = tosses * (self._inverse[a][a] + self._inverse[b][b] - 2 * self._inverse[a][b])
        caution = _CAUTION * self._size / (2 * len(self._edges))
        seen = max(0, rounds * (1 - leverage))
        return rounds * (4 * scores.squares(expected) + caution * tosses) / (seen + caution)

    def _deviation(self, weights: Sequence[float]) -> float:
        pairings = zip(self._edges, self._noise, strict=True)
        games = sum(noise * (weights[a] - weights[b]) ** 2 for (a, b, _, _), noise in pairings)
        return sqrt(games + self._prior * sum(weight * weight for weight in weights))


def _expected(lead: float) -> float:
    return 1 / (1 + exp(-lead))


def _elo(share: float) -> float:
    return 400 * log10(share / (1 - share))
