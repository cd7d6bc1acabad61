"""Tries one bot in a few games, for its author to see whether it is fit for a tournament."""

from msgspec import Struct

from ..agents import load_agent
from .batches import play_game
from .entrants import Entrant
from .forfeits import Forfeit
from .openings import Book
from .players import open_player
from .rules import Rules


class Trial(Struct, kw_only=True):
    format: int = 1
    agent: str
    wins: int = 0
    draws: int = 0
    losses: int = 0
    forfeit: Forfeit | None = None  # the first, which ends the trial
    moves: list[str] = []  # that led to it


def try_bot(entrant: Entrant, rules: Rules, games: int, seed: int) -> Trial:
    """Against `random`, in both seats: first from the empty board, then from openings."""
    start, trial = rules.start(), Trial(agent=entrant.name)
    if entrant.agent:
        load_agent(entrant.agent, start)
    openings, opening = Book(start, seed, None).openings(str(seed)), ""
    with open_player(entrant, rules) as bot, open_player(Entrant("", "random"), rules) as opponent:
        for number in range(games):
            seat = number % 2
            opening = next(openings) if number and not seat else opening
            game = play_game(start, opening, (opponent, bot) if seat else (bot, opponent), f"{seed}/{number}")
            trial.wins += game.winner == seat
            trial.draws += game.winner is None
            trial.losses += game.winner == 1 - seat
            if game.forfeit:
                trial.forfeit, trial.moves = game.forfeit, game.moves.split()
                break
    return trial
