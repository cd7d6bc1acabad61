"""Plays a few games against a program's own player while we learn, and finds its hardest level and its other seat."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from ...actions.moves import Position
from ...games.plan import Game
from ...games.styles import Style, choose, solved
from .confirming import confirm, entries_from
from .dialect import Dialect
from .prober import Prober, TooCostly
from .questions import choices, other_seats

_MOST_ANSWERS = 6


def games_against(prober: Prober, dialect: Dialect) -> Iterator[Game]:
    """Each has the program's replies as its boards show them, and stops where they don't."""
    for number in range(3 if dialect.plan.small else 1):
        yield from (_game(prober, dialect, style, number) for style in Style)


def _game(prober: Prober, dialect: Dialect, style: Style, number: int) -> Game:
    plan, state, lines, game = dialect.plan, dialect.plan.start, dialect.opening, []
    asked: set[str] = set()  # the reads for our moves
    while not state.game_over():
        if state.turn == dialect.computer:
            boards = dialect.picture.read(prober.last(lines).text)[0]
            unshown = set(boards) <= {plan.board(state)} and prober.last(lines).question not in asked
            if not (path := plan.reply_in(state, boards) or (_last_move(state) if unshown else [])):
                break
        elif state.forced_pass() is not None:
            break
        else:
            move = choose(plan, state, style, number)
            asked.add(prober.last(lines).question)
            path, lines = [state.play(move)], lines + dialect.entry.lines(state.parts(move))
        for after in path:
            game.append(next(move for move in state.legal_moves() if state.play(move) == after))
            state = after
    return game


def _last_move(state: Position) -> list[Position]:
    """Where a move that ends the game leads, or else one that leaves only the last move."""
    after = list(map(state.play, state.legal_moves()))
    forced = (s for s in after if len(moves := s.legal_moves()) == 1 and s.play(moves[0]).game_over())
    return [*(s for s in after if s.game_over()), *forced][:1]


def hardest(prober: Prober, dialect: Dialect) -> Dialect:
    """Of the openings that differ from this one in one choice, the first whose player makes the fewest mistakes."""
    best = dialect
    with suppress(TooCostly):
        fewest = mistakes(prober, dialect) if dialect.plan.small else 0
        for other in _other_levels(prober, dialect) if fewest else ():
            if (count := mistakes(prober, other)) < fewest:
                best, fewest = other, count
            if not fewest:
                break
    return best


def in_the_other_seat(prober: Prober, dialect: Dialect) -> Dialect | None:
    """Where one answer settles whether the computer begins."""
    with suppress(TooCostly):
        found = _with_one_answer_changed(prober, dialect, other_seats)
        return next((other for other in found if other.computer not in (None, dialect.computer)), None)
    return None


def _other_levels(prober: Prober, dialect: Dialect) -> Iterator[Dialect]:
    found = _with_one_answer_changed(prober, dialect, choices)
    return (other for other in found if other.computer == dialect.computer)


def _with_one_answer_changed(
    prober: Prober, dialect: Dialect, answers_to: Callable[[str], list[str]]
) -> Iterator[Dialect]:
    opening, plan = dialect.opening, dialect.plan
    for index in reversed(range(len(opening))):
        for answer in answers_to(prober.last(opening[:index]).text)[:_MOST_ANSWERS]:
            other = (*opening[:index], answer, *opening[index + 1 :])
            if other != opening and prober.reply(other) is not None:
                found = confirm(prober, other, entries_from(lambda _: [dialect.entry.template]), plan)
                if found and found.beyond_doubt and found.plan.start.grid == plan.start.grid:
                    yield replace(found, plan=plan)


def mistakes(prober: Prober, dialect: Dialect) -> int:
    return sum(
        before.turn == dialect.computer and move not in solved(before)[1]
        for game in games_against(prober, dialect)
        for move, (before, _) in zip(game, dialect.plan.steps(game), strict=True)
    )
