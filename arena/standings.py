"""What a finished tournament comes to: the ranking, how sure it is, and why games were lost."""

from itertools import chain, zip_longest
from math import floor
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from ..agents.solving import VALUE_WORDS
from ..sandbox.bots.forfeits import Offence
from ..sandbox.limits import Isolation
from .batches import JUDGED_ROUNDS
from .ratings import PRIOR_ELO, Ratings, Shares, odds_of
from .tally import Match, Tally, Totals
from .tournament import Schedule, Tournament

_CLEAR = 0.975  # the 95% interval of a difference then leaves out 0


class ShortestBlunder(Struct):
    game: int
    moves: list[str]  # the last is the blunder
    before: str
    after: str

    def __str__(self) -> str:
        *earlier, move = self.moves
        when = f"after {' '.join(earlier)}" if earlier else "as the first move"
        return f"played {move} {when}, turning a {self.before} into a {self.after}"


class Reason(Struct):
    """One cause of forfeits, and the first game that was lost by it."""

    offence: Offence
    times: int
    game: int
    message: str
    output: str
    error: str = ""  # as in a Forfeit
    file: str = ""
    line: int = 0


class NotStarted(Struct):
    agent: str
    message: str  # goes on from its name
    output: str


class Standing(Struct):
    rank: int
    agent: str
    wins: int
    draws: int  # ties, as the file formats name them
    losses: int
    forfeits: int  # counted among the losses
    elo: float
    elo_error: float  # half the width of the 95% interval
    chance_above_next: float | None
    clear_of_next: bool | None
    value_kept: float | None  # a share of those of its moves that were judged
    shortest_blunder: ShortestBlunder | None
    reasons: list[Reason]

    @property
    def share(self) -> float:
        return (self.wins + self.draws / 2) / max(1, self.wins + self.draws + self.losses)

    @property
    def kept_percent(self) -> str:
        """Rounded down, so that only a flawless bot shows 100%."""
        return "" if self.value_kept is None else f"{floor(1000 * self.value_kept + 1e-9) / 10:.1f}%"


class Meeting(Struct):
    """One match, as `agent` sees it."""

    agent: str
    opponent: str
    first_game: int
    wins: int
    draws: int
    losses: int
    distinct_games: int
    elo: float | None
    elo_error: float | None
    chance_stronger: float | None

    @property
    def verdict(self) -> str:
        if self.chance_stronger is None:
            return ""
        ahead, behind, chance = self.agent, self.opponent, self.chance_stronger
        if chance < 0.5:
            ahead, behind, chance = behind, ahead, 1 - chance
        return (
            f"By these games alone, {ahead} is {abs(self.elo or 0):.0f} ± {self.elo_error:.0f} Elo above {behind}, "
            f"and its chance of being the stronger is {chance:.1%}."
        )


class Summary(Struct, kw_only=True):
    format: int = 1
    game: str
    options: dict[str, Any]
    schedule: Schedule
    seed: int
    games: int
    distinct_games: int
    isolation: Isolation | None
    standings: list[Standing]
    matches: list[Meeting]
    not_started: list[NotStarted] = []
    left_out: list[str] = []  # those that can't be played here
    notes: list[str]

    def matches_by_agent(self) -> dict[str, list[tuple[int, Meeting]]]:
        """Each entrant's matches as it sees them, without their odds, each with its place in `matches`."""
        found: dict[str, list[tuple[int, Meeting]]] = {row.agent: [] for row in self.standings}
        for place, m in enumerate(self.matches):
            for names, won, lost in (
                ((m.agent, m.opponent), m.wins, m.losses),
                ((m.opponent, m.agent), m.losses, m.wins),
            ):
                seen = Meeting(*names, m.first_game, won, m.draws, lost, m.distinct_games, None, None, None)
                found[seen.agent].append((place, seen))
        return found

    def cross_table(self) -> dict[tuple[str, str], tuple[float, int]]:
        """The points that one entrant took from another, and in how many games."""
        table: dict[tuple[str, str], tuple[float, int]] = {}
        for _, each in chain.from_iterable(self.matches_by_agent().values()):
            points, games = table.get((each.agent, each.opponent), (0, 0))
            table[each.agent, each.opponent] = (
                points + each.wins + each.draws / 2,
                games + each.wins + each.draws + each.losses,
            )
        return table


def summarize(tournament: Tournament, tally: Tally) -> Summary:
    """Its notes hold nothing of any bot's files."""
    standings, notes = _standings(tournament, tally) if tally.totals else ([], [])
    return Summary(
        game=tournament.start.name,
        options=tournament.start.options(),
        schedule=tournament.schedule,
        seed=tournament.seed,
        games=tally.games,
        distinct_games=sum(match.distinct for match in tally.matches),
        isolation=tournament.conditions.isolation,
        standings=standings,
        matches=[_meeting(match) for match in tally.matches],
        not_started=[
            NotStarted(name, why.message, why.output) for name, why in tournament.not_started.items()
        ],
        left_out=sorted(tournament.unplayable),
        notes=tournament.notes + (notes if tally.games else ["No game was left to play."]),
    )


def _standings(tournament: Tournament, tally: Tally) -> tuple[list[Standing], list[str]]:
    ratings = Ratings(list(tally.totals), [_shares(match) for match in tally.matches])
    order = sorted(tally.totals, key=lambda name: (-round(ratings.elo(name), 2), name))
    standings: list[Standing] = []
    for rank, (name, below) in enumerate(zip_longest(order, order[1:]), 1):
        totals, elo = tally.totals[name], round(ratings.elo(name), 2) + 0.0  # never -0.0
        chance = None if below is None else ratings.chance(name, below)
        judged = totals.moves if tournament.solved else totals.judged
        standings.append(
            Standing(
                rank=standings[-1].rank if standings and standings[-1].elo == elo else rank,
                agent=name,
                wins=totals.wins,
                draws=totals.ties,
                losses=totals.losses,
                forfeits=totals.offences.total(),
                elo=elo,
                elo_error=round(ratings.error(name), 2),
                chance_above_next=None if chance is None else round(chance, 4),
                clear_of_next=None if chance is None else chance >= _CLEAR,
                value_kept=1 - totals.blunders / judged if judged else None,
                shortest_blunder=_shortest_blunder(totals),
                reasons=_reasons(totals),
            )
        )
    guess = (
        "Some entrants took no points from the others, so the gap between them is a guess: it assumes "
        f"that ratings are spread by about {PRIOR_ELO} Elo."
    )
    endings = (
        "Against perfect play, only the last moves of a game are judged, as far back as we can prove, "
        f"in a pairing's first {2 * JUDGED_ROUNDS} games. Moves in a lost position don't count."
    )
    return standings, [guess] * ratings.used_prior + [endings] * tournament.endings


def _shares(match: Match) -> Shares:
    return Shares(*match.names, dict(sorted(match.shares.items())))


def _meeting(match: Match) -> Meeting:
    found = odds_of(_shares(match))
    odds = (
        (round(found.elo, 2), round(found.error, 2), round(found.chance, 4)) if found else (None, None, None)
    )
    return Meeting(
        *match.names, match.first_game, match.wins, match.ties, match.losses, match.distinct, *odds
    )


def _shortest_blunder(totals: Totals) -> ShortestBlunder | None:
    if not totals.shortest_blunder:
        return None
    place, number, blunder, moves = totals.shortest_blunder
    return ShortestBlunder(
        number, moves.split()[: place + 1], VALUE_WORDS[blunder.before], VALUE_WORDS[blunder.after]
    )


def _reasons(totals: Totals) -> list[Reason]:
    firsts = sorted(totals.first_forfeits.values(), key=lambda first: first[0])
    return [
        Reason(times=totals.offences[forfeit.kind], game=number, **asdict(forfeit))
        for number, forfeit in firsts
    ]
