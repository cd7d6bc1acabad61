"""Notices a program that plainly plays another game than the assignment's, or one that it leaves open."""

import re
from dataclasses import replace
from functools import partial
from inspect import signature
from typing import Any

from ....engine.wording import number_word
from ...actions.moves import Board
from ...assignment import Assignment
from ...games import Plan
from ...games.own_rules import HALF, Limit, own_limits, own_line
from ...games.plan import Game
from ...speech import words as known
from .confirming import shown_after
from .dialect import Dialect
from .listening import Habits
from .own_size import is_larger
from .prober import Prober
from .questions import calls_it_wrong, last_line, no_to_another_game
from .screen import without_colour
from .sparring import games_against, mistakes

_CLAIM = r"(?i)\b{0}(?:[ -]\w+){{0,3}}?[ -]in[ -]a[ -](?:row|line)\b|\bconnect[ -]?{0}\b"
# As in "I took it, so you win".
_SUBJECT = re.compile(r"\b(?:i|you|computer|other|alpha|delta|(?<=player )\d)\b")
_MOST = re.compile(r"(?i)\b(?:max\w*|at most|up to|limit)\b")
_LIMIT = re.compile(rf"{_MOST.pattern}\D{{0,30}}(\d+)|\b1(?:(?:\W{{1,3}}| \w{{1,3}} )(\d+))+")


class OtherGame(Exception):
    def __init__(self, reason: str, *options: str) -> None:
        """`reason` ends a sentence. Leaving these options to the student would allow the program's game."""
        self.reason, self.options = reason, options


def _heaps(dialect: Dialect) -> tuple[int, ...] | None:
    heaps = dialect.plan.board(dialect.plan.start)
    return heaps if isinstance(heaps, tuple) else None


def _last_loses(prober: Prober, dialect: Dialect, said: str) -> bool | None:
    """What the program itself says of taking the last pebble, if it says one thing only."""
    # Some stop with the last pebble still there, and only then give their rule.
    all_but_one = prober.run(dialect.lines(max(dialect.plan.games, key=len)[:-1]))[-1].text
    claims = set()
    for sentence in known.sentences(f"{said}\n{without_colour(all_but_one)}"):
        text = " ".join(sentence)
        outcomes = [
            (found.start(), loses)
            for loses, pattern in ((True, known.LOSE), (False, known.WIN))
            for found in pattern.finditer(text)
        ]
        if "misere" in sentence:
            claims.add(True)
        elif (last := known.LAST.search(text)) and "before" not in sentence:  # "the last before it is empty"
            # The outcome that follows "last" is the taker's; failing that, the one before it.
            outcomes.sort()
            later = [found for found in outcomes if found[0] > last.start()]
            nearest = later[:1] or outcomes[-1:]
            if {"avoid", "force", "forced", "must", "opponent"} & set(sentence):
                claims.add(True)
            elif nearest:
                taker = _SUBJECT.findall(text[: last.start()])[-1:]
                subject = _SUBJECT.findall(text[last.end() : nearest[0][0]])[-1:]
                claims.add(nearest[0][1] != bool(taker and subject and taker != subject))
    return claims.pop() if len(claims) == 1 else None


def own_options(assignment: Assignment, prober: Prober, dialect: Dialect, habits: Habits) -> dict[str, Any]:
    """The game's options as this program has them. OtherGame if the assignment doesn't allow them."""
    if (heaps := _heaps(dialect)) is None:
        return _board_options(assignment, prober, dialect)
    wanted, said = assignment.start().options(), habits.said_of_rules
    if not assignment.leaves("rows") and sorted(heaps) != sorted(wanted["rows"]):
        ours, theirs = (", ".join(map(str, sizes)) for sizes in (wanted["rows"], heaps))
        has = "its heaps are" if len(heaps) > 1 else "it has one pile of"
        raise OtherGame(f"{has} {theirs}, not {ours}", "rows")
    chosen: dict[str, Any] = {"rows": list(heaps)}
    limit = _limit(assignment, prober, dialect, said)
    if assignment.leaves("max_take"):
        chosen["max_take"] = limit
    told = _last_loses(prober, dialect, said)
    if assignment.leaves("misere"):
        told = habits.names_the_loser if told is None else told
        chosen["misere"] = _plays_to_leave_one(prober, dialect, chosen) if told is None else told
    elif told not in (None, wanted["misere"]):
        outcome = "loses" if told else "wins"
        raise OtherGame(f"it says that whoever takes the last pebble {outcome}", "misere")
    return chosen


def _plays_to_leave_one(prober: Prober, dialect: Dialect, chosen: dict[str, Any]) -> bool:
    """Whether its computer makes fewer mistakes if the last pebble loses."""
    if dialect.computer is None:
        return False
    plans = (prober.plan_with(**chosen, misere=misere) for misere in (False, True))
    usual, misere = (mistakes(prober, replace(dialect, plan=plan)) if plan.small else 0 for plan in plans)
    return misere < usual


def _introduction(prober: Prober, dialect: Dialect) -> str:
    """All that comes before the first move, less its boards."""
    texts = (f"{' '.join(e.typed)} {dialect.picture.read(e.text)[1]}" for e in prober.run(dialect.opening))
    return " ".join(texts)


def _board_options(assignment: Assignment, prober: Prober, dialect: Dialect) -> dict[str, Any]:
    grid, asked = dialect.plan.start.grid, prober.plan.start.grid
    if is_larger(prober, dialect):
        raise OtherGame(f"its board is larger than {grid.rows} by {grid.columns}")
    own, wanted = (prober.plan.resized(each.rows, each.columns) for each in (grid, asked))
    if fixed := [name for name in own if own[name] != wanted[name] and not assignment.leaves(name)]:
        raise OtherGame(
            f"its board is {grid.rows} × {grid.columns}, not {asked.rows} × {asked.columns}", *fixed
        )
    if "line" in own:
        own["line"] = _line(assignment, prober, dialect, own)
    return {name: value for name, value in own.items() if assignment.leaves(name)}


def _line(assignment: Assignment, prober: Prober, dialect: Dialect, own: dict[str, int]) -> int:
    """Another line than a fixed one is a fault, unless the program also says that it plays by it."""
    grid, said = dialect.plan.start.grid, _introduction(prober, dialect)
    longest = max(grid.rows, grid.columns)
    claimed = [
        length
        for length in range(2, longest + 1)
        if re.search(_CLAIM.format(f"(?:{length}|{number_word(length)})"), said)
    ]
    if not assignment.leaves("line") and set(claimed) <= {own["line"]}:
        return own["line"]
    if dialect.computer is not None:
        usual = [own["line"]] * (grid == prober.plan.start.grid)
        lines = [*claimed * (len(claimed) == 1), *usual] or (
            line
            for line in range(3, longest + 1)
            if _wins_end(prober, dialect, prober.plan_with(**own | {"line": line}))
        )
        line = next(iter(lines), None)
    else:
        plan_with = partial(prober.plan_with, **own)
        # Chatter may have the words of a result, so they count only if its game never stops.
        tests = (partial(test, prober, dialect) for test in (_has_stopped, _takes_no_more, _tells_a_result))
        lines = (own_line(lambda line: plan_with(line=line), longest, test) for test in tests)
        # Where no line ends its game, the usual one must, or on another board the longest.
        line = next(filter(None, lines), own["line"] if grid == prober.plan.start.grid else longest)
    if assignment.leaves("line"):
        if line is None:
            raise OtherGame("we can't tell how many in a row win against its computer")
        return line
    if line in claimed and line != own["line"]:
        words = number_word(line), number_word(own["line"])
        raise OtherGame(f"{words[0]} in a row win, not {words[1]}", "line")
    return own["line"]


def _wins_end(prober: Prober, dialect: Dialect, plan: Plan) -> bool:
    """Whether its games against us stop at the wins of this plan."""
    won = [
        game
        for game in games_against(prober, replace(dialect, plan=plan))
        if plan.end_of(game).winner is not None
    ]
    ours = [
        [
            move
            for move, (state, _) in zip(game, plan.steps(game), strict=True)
            if state.turn != dialect.computer
        ]
        for game in won
    ]
    over = (
        any(test(prober, dialect, plan, game) for test in (_has_stopped, _tells_a_result)) for game in ours
    )
    return 2 * sum(over) > len(won) > 0


def _has_stopped(prober: Prober, dialect: Dialect, plan: Plan, game: Game) -> bool:
    """Whether it no longer asks for a move of this game."""
    last = prober.last(dialect.lines(game))
    if last.ending or no_to_another_game(last.text):
        return True
    prompts = (prober.last(dialect.lines(game[:count])) for count in range(min(len(game), 3)))
    anew = plan.begins_anew(dialect.picture.read(last.text)[0], moved=False)
    return anew or not (any(map(last.asks_like, prompts)) or calls_it_wrong(last.text))


def _takes_no_more(prober: Prober, dialect: Dialect, plan: Plan, game: Game) -> bool:
    """Whether it shows the last move of this game, but not one after that."""
    end = plan.end_of(game)
    if not (late := plan.late(end)).shows or plan.board(end) not in shown_after(prober, dialect, game):
        return False
    after = dialect.picture.read(prober.shown(dialect.lines(game) + dialect.entry.lines(late.parts)))[0]
    return set(after) <= {plan.board(end)}


def _tells_a_result(prober: Prober, dialect: Dialect, plan: Plan, game: Game) -> bool:
    early = "\n".join(prober.shown(dialect.lines(game[:count])) for count in (1, 2)[: len(game) - 1])
    text, usual = (dialect.picture.read(each)[1] for each in (prober.shown(dialect.lines(game)), early))
    return known.tells_a_result("\n".join(line for line in text.split("\n") if line not in usual.split("\n")))


def _limit(assignment: Assignment, prober: Prober, dialect: Dialect, said: str) -> Limit:
    """Another limit than a fixed one is a fault, unless the program also says that it plays by it."""
    heaps, wanted = _heaps(dialect) or (), assignment.start().options().get("max_take")
    alone, free = dialect.computer is not None, assignment.leaves("max_take")
    if "max_take" not in signature(dialect.plan.start.new).parameters:
        return wanted
    if alone and not (free or wanted or len(heaps) == 1):
        return wanted
    plan = prober.plan_with(rows=heaps, max_take=None)
    if len(plan.start.legal_moves()) < sum(heaps):
        return wanted  # a subclass has a limit of its own, which the scripts will try
    heaps_after = partial(_heaps_after, prober, dialect) if alone else None
    limits = own_limits(plan, wanted, partial(_is_taken, prober, dialect), heaps_after)
    told = _introduction(prober, dialect)
    if (
        free and len(heaps) == 1 and None in limits
    ):  # the first player would take all, so it fails to enforce one
        limits = _limits_told(prober, dialect)
    elif wanted in limits:
        return wanted
    limit = HALF if HALF in limits and HALF in told.lower() else next(iter(limits), None)
    # With one pile and no limit the first player takes all, so a limit is then no slip.
    meant = len(heaps) == 1 and wanted is None
    if not limits and (free or meant):
        raise OtherGame("it limits a take in a way that we have no rules for")
    if free:
        return limit
    # What it says of a take that it should have refused is no statement of its rules.
    told = re.sub(rf"(?i)player\W*\d|(?:row|heap|pile)\W*1\W+{len(heaps)}", "", told if wanted else said)
    if limit and (meant or re.search(rf"(?i)(?<![\d.])\b{limit}\b", told)):
        raise OtherGame(f"it lets a player take at most {limit}", "max_take")
    return wanted


def _limits_told(prober: Prober, dialect: Dialect) -> list[Limit]:
    """By our answer to its question, or else by its words. With none of either, it has no limit."""
    run = prober.run(dialect.opening)
    asked = [
        answer for e, answer in zip(run, dialect.opening, strict=False) if _MOST.search(last_line(e.text))
    ]
    said = [found[1] or found[2] for e in run[::-1] for found in _LIMIT.finditer(without_colour(e.text))]
    pile = sum(_heaps(dialect) or ())
    numbers = (int(number) for number in (*asked, *said) if number.isdecimal())
    return [next((number for number in numbers if 1 < number < pile), None)]


def _heaps_after(prober: Prober, dialect: Dialect, game: Game) -> Board | None:
    """Where these moves of ours, and the computer's replies, leave us to move."""
    waits = prober.reply(dialect.lines(game)) is not None
    return next(iter(shown_after(prober, dialect, game)[-1:] * waits), None if game else _heaps(dialect))


def _is_taken(prober: Prober, dialect: Dialect, plan: Plan, game: Game) -> bool:
    boards = shown_after(prober, dialect, game)
    if dialect.computer is None:
        return plan.board(plan.end_of(game)) in boards
    last = prober.last(dialect.lines(game))
    changed = boards[-1:] not in ((), (_heaps_after(prober, dialect, game[:-1]),))
    return changed or (not last.asks_like(prober.last(dialect.opening)) and known.tells_a_result(last.text))
