"""A match between two players, as one call from Python."""

import json
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice, repeat
from random import Random
from reprlib import repr as brief
from typing import Any

from msgspec.structs import replace

from ..agents import Agent, load_agent
from ..engine import BoardmarkError, Rng, State, TwoPlayerState
from ..engine.game_files import blaming_game_files
from ..engine.options import require_between, whole_number
from ..engine.state import Move
from ..engine.wording import counted
from ..sandbox import Isolation, require_isolation
from ..sandbox.bots.conditions import Conditions
from .batches import PlayedGame, play_game
from .entrants import read_entrant, split_name
from .openings import Book
from .oracle import Oracle, solved
from .players import Player, legal_choice, open_player
from .rules import game_source

MOST_GAMES = 1_000_000

Contender = str | os.PathLike[str] | Agent | Callable[[Any, Random], Move]


@dataclass(frozen=True, slots=True)
class MatchGame:
    players: tuple[str, str]  # by seat
    moves: tuple[Move, ...]
    winner: int | None  # a seat
    forfeit: str  # what the loser did, if it lost that way
    end: TwoPlayerState = field(repr=False)


@dataclass(frozen=True, slots=True, repr=False)
class MatchResult:
    """The counts are for the first player."""

    players: tuple[str, str]
    wins: int
    draws: int
    losses: int
    games: tuple[MatchGame, ...]

    def __repr__(self) -> str:
        first, second = self.players
        text = f"{first} against {second}: {self.wins} won, {self.draws} drawn, {self.losses} lost."
        if forfeits := [game.forfeit for game in self.games if game.forfeit]:
            text += f" {counted(len(forfeits), 'game')} ended in a forfeit. In the first, {forfeits[0]}"
        return text


@blaming_game_files()
def play_match(
    game: str | State,
    first: Contender,
    second: Contender,
    games: int = 20,
    seed: int = 1,
    openings: bool = True,
    isolation: Isolation | str | None = None,
) -> MatchResult:
    """Play two players against each other. They change seats after each game.

    `game` is a name, FILE.py:Class, or the state to start from. A player is anything that `boardmark tournament`
    takes for one bot, or an agent, or a function `choose(state, rng)`.
    """
    require_between("games", games := whole_number(games), 1, MOST_GAMES)
    if isinstance(game, str):
        conditions = Conditions(game, source=game_source(game))
        start = conditions.start()
    elif isinstance(game, TwoPlayerState):
        conditions, start = Conditions(game.name, game.options()), game
    else:
        raise BoardmarkError(f"A match needs the name or a state of a game for two, not {brief(game)}.")
    if start.game_over():
        raise BoardmarkError("That game is over, so there is nothing to play.")
    book = Book(start, seed, Oracle(start) if solved(start) else None).openings() if openings else repeat("")
    with (
        _seated(first, start, conditions, isolation) as (name, one),
        _seated(second, start, conditions, isolation) as (other_name, other),
    ):
        names = name, (f"{other_name} (2)" if other_name == name else other_name)
        played = tuple(islice(_games(start, names, (one, other), book, seed), games))
    winners = [None if each.winner is None else each.players[each.winner] for each in played]
    return MatchResult(names, winners.count(names[0]), winners.count(None), winners.count(names[1]), played)


def _games(
    start: TwoPlayerState,
    names: tuple[str, str],
    players: tuple[Player, Player],
    openings: Iterator[str],
    seed: int,
) -> Iterator[MatchGame]:
    for number, opening in enumerate(openings):
        seeds = [f"{json.dumps([seed, name], default=int)}/{number}" for name in names]  # as in a tournament
        for a, b in ((0, 1), (1, 0)):
            game = play_game(start, opening, (players[a], players[b]), (seeds[a], seeds[b]))
            yield _told(start, (names[a], names[b]), game)


def _told(start: TwoPlayerState, names: tuple[str, str], game: PlayedGame) -> MatchGame:
    state, moves, forfeit = start, [], ""
    for word in game.moves.split():
        moves.append(state.parse_move(word))
        state = state.play(moves[-1])
    if game.forfeit and game.winner is not None:
        forfeit = f"{names[1 - game.winner]} {game.forfeit.message}"
    return MatchGame(names, tuple(moves), game.winner, forfeit, state)


@contextmanager
def _seated(
    given: Contender, start: TwoPlayerState, conditions: Conditions, isolation: Isolation | str | None
) -> Iterator[tuple[str, Player]]:
    if not isinstance(given, str | os.PathLike):
        choose = getattr(given, "choose", given)
        if isinstance(given, type) or not callable(choose):
            raise BoardmarkError(
                f"{brief(given)} can't play. Give an agent's name, a bot's file, a function choose(state, rng), "
                "or an object with such a method."
            )
        yield getattr(given, "__name__", type(given).__name__), _Own(choose)
        return
    name, spec = split_name(os.fspath(given))
    entrant = read_entrant(spec, name)
    if entrant.agent:
        load_agent(entrant.agent, start)
    elif entrant.problem:
        raise BoardmarkError(f"{spec} {entrant.problem}")
    else:
        _require_portable(spec, start, conditions)
        level = isolation or require_isolation(False, permit='pass isolation="limits-only"')
        conditions = replace(conditions, isolation=Isolation(level))
    with open_player(entrant, conditions) as player:
        yield entrant.name, player


def _require_portable(spec: str, start: TwoPlayerState, conditions: Conditions) -> None:
    """A bot in a sandbox makes its own states, from the game's name and the moves."""
    try:
        first = conditions.start()
    except BoardmarkError:
        first = None
    if type(first) is not type(start):
        raise BoardmarkError(
            f"{spec} runs in a sandbox, which can't see the class {type(start).__name__}. Save the game in a "
            f'file, and name it as "FILE.py:{type(start).__name__}".'
        )
    if first != start:
        raise BoardmarkError(f"{spec} must be given the moves that led here. Start from a game's first move.")


class _Own:
    """The caller's own code. Its exceptions pass, since their tracebacks are what its author needs."""

    def __init__(self, choose: Callable[..., Move]) -> None:
        self._choose = choose

    def begin(self, seat: int, seed: str) -> None:
        self._rng = Random(Rng(seed).below(1 << 31))

    def choose(self, state: TwoPlayerState, moves: Sequence[str]) -> Move:
        return legal_choice(state, self._choose(state, self._rng))
