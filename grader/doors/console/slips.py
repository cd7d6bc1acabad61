"""Finds a beginner's slip in a program on whose board no move lands: it can't play what its own prompt asks for."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import cycle, islice, product
from string import ascii_lowercase, ascii_uppercase, digits
from typing import NamedTuple

from ...examiner import Obstacle
from ...games.plan import MARKS
from ...speech.words import tells_a_result, words
from .commands import range_asked
from .own_size import draws_a_board
from .prober import Prober, TooCostly
from .questions import (
    Lines,
    asks_each_player,
    calls_it_wrong,
    last_line,
    no_to_another_game,
    without_echo,
    yes_as_written,
)
from .screen import drawing
from .terminal import Exchange
from .unread import ACCEPTS, with_transcript

_MOST_OPENINGS = 3
_EXAMPLE = re.compile(r"(?i)\b(?:such as|like|e\.?g|example|ex)\W{1,3}(\w[ ,-]{0,2}\w)(?![\w])[^\w\n]*$")
# The number may be just one part of what it wants.
_A_FORMAT = re.compile(
    r"(?i)\b(e\.?g|ex|example|format|follow\w*|separat\w*|between them|comma|such as|letter|commands?)\b"
)
_AT_ONCE = "your program then ended the game"
_NO_BOARD = "nothing that your program printed shows the move"


class Slip(NamedTuple):
    message: str
    lines: Lines  # that show it
    check: str = ACCEPTS
    blocks: bool = False  # otherwise the rest of the game may be right, which a person can see


def slip(prober: Prober, openings: list[Lines]) -> Obstacle | None:
    prober.reset_limits()
    with suppress(TooCostly):
        for message, lines, check, blocks in _slips(prober, openings):
            return Obstacle(with_transcript(message, prober, lines)._replace(sure=True), check, blocks=blocks)
    return None


def _slips(prober: Prober, openings: list[Lines]) -> Iterator[Slip]:
    if yes := _only_offers_another_game(prober):
        yield Slip("Your program asks whether to play again, but never asks for a move.", yes, blocks=True)
    if _crashes_on_any_mark(prober):
        yield Slip(
            "We typed X, as your prompt asks, but your program crashed. So it does with O.",
            ("X",),
            blocks=True,
        )
    asked = ((each, _like_its_example(prober, each) or _in_its_range(prober, each)) for each in openings)
    for opening, moves in [pair for pair in asked if pair[1]][:_MOST_OPENINGS]:
        if _begins_wrongly(prober, opening):
            yield Slip(
                "The game begins with two discs of each colour in a square, but yours doesn't.", opening
            )
        if trouble := _trouble(prober, opening, moves):
            typed = " and then ".join(moves[0])
            message = f"We typed {typed}, as your prompt asks, but {trouble}. No other move did better."
            check = "gameover.not-early" if trouble == _AT_ONCE else ACCEPTS
            blocks = trouble != _NO_BOARD or _never_gets_anywhere(prober, opening, moves)
            yield Slip(message, opening + moves[0], check, blocks=blocks)
        if move := _unshown(prober, opening, moves):
            took = f"We typed {' and then '.join(move)}, and your program took it"
            yield Slip(f"{took}, but drew the same board as before. Other moves do show.", opening + move)
        if _never_stacks(prober, opening, moves):
            message = f"We typed {moves[0][0]} twice, but the second disc didn't land on top of the first."
            yield Slip(message, opening + 2 * moves[0])


def _never_gets_anywhere(prober: Prober, opening: Lines, moves: list[Lines]) -> bool:
    """Whether more moves than the board has room for bring no refusal, no result and no end."""
    room = len(prober.plan.start.grid.cells)
    lines = tuple(line for move in islice(cycle(moves), room + 1) for line in move)
    run = prober.run(opening + lines)[len(opening) + 1 :]
    said = [{word for word in words(exchange.text) if not word.isdigit()} for exchange in run]
    first_round = set().union(*said[: 2 * len(moves[0])])
    return len(run) == len(lines) and not run[-1].ending and all(each <= first_round for each in said)


def _begins_wrongly(prober: Prober, opening: Lines) -> bool:
    """Whether the game begins with a square of four discs, and its board has a few that plainly aren't that."""
    plan, grid = prober.plan, prober.plan.start.grid
    table = [re.findall(r"[^\s|]+", line) for line in _picture(prober.last(opening))]
    if not table or [str(plan.board(plan.start)).count(mark) for mark in MARKS] != [2, 2]:
        return False
    blank = Counter(token for row in table for token in row).most_common(1)
    rows = [row for row in table if blank and row.count(blank[0][0]) >= grid.columns - 4]
    if len(rows) != grid.rows or len(set(map(len, rows))) > 1 or rows[0].count(blank[0][0]) != grid.columns:
        return False
    places = [n for n, token in enumerate(rows[0]) if token == blank[0][0]]
    discs = {(r, n): row[n] for r, row in enumerate(rows) for n in places if row[n] != blank[0][0]}
    square = len(discs) == 4 and all(len(set(axis)) == 2 for axis in zip(*discs, strict=True))
    return 1 < len(discs) <= 4 and (not square or 3 in Counter(discs.values()).values())


def _never_stacks(prober: Prober, opening: Lines, moves: list[Lines]) -> bool:
    """Where discs fall: two in different columns change one line of its picture, and two in one column no other."""
    start, empty = prober.plan.start, _picture(prober.last(opening))
    if [axis.name for axis in start.axes] != ["column"] or len(empty) < start.grid.rows:
        return False

    def changed(lines: Lines) -> dict[int, str]:
        picture = _picture(prober.last(opening + lines))[::-1]
        return {n: new for n, (old, new) in enumerate(zip(empty[::-1], picture, strict=False)) if old != new}

    once, apart = changed(moves[0]), changed(moves[0] + moves[1])
    if len(once) != 1 or once.keys() != apart.keys() or once == apart:
        return False
    # That line must be a row of the board, and so one of several alike.
    is_a_row = empty.count(empty[::-1][min(once)]) >= start.grid.rows
    return is_a_row and changed(2 * moves[0]).keys() <= once.keys()


def _crashes_on_any_mark(prober: Prober) -> bool:
    """Where its first question is which of the two a player wants."""
    if not re.search(r"\bX\W{1,3}or\W{1,3}O\W*$", last_line(prober.shown(()))):
        return False
    replies = [prober.last((answer,)) for answer in ("X", "O", "x", "o", "1")]
    return (
        replies[0].crashed
        and replies[1].crashed
        and all(r.crashed or r.asks_like(prober.last(())) for r in replies)
    )


def _only_offers_another_game(prober: Prober) -> Lines:
    """The yes to that question, if it is the first one and a yes only brings it back."""
    first = prober.last(())
    yes = yes_as_written(first.text) if no_to_another_game(first.text) else ()
    return yes if yes and last_line(prober.reply(yes) or "") == last_line(first.text) else ()


def _unshown(prober: Prober, opening: Lines, moves: list[Lines]) -> Lines:
    """A move that passes the turn on in the same words as the others, and leaves the picture as it was."""
    before = prober.last(opening)
    taken = {
        move: reply
        for move in moves
        if (reply := prober.last(opening + move)).asks_like(before) and not calls_it_wrong(reply.text)
    }
    old = set(before.text.split("\n"))
    news = {move: set(reply.text.split("\n")) - old for move, reply in taken.items()}
    shown = [lines for move, lines in news.items() if not _ends_with(before, _picture(taken[move]))]
    if len(set(map(frozenset, shown))) < 2 or not (turn := set.intersection(*shown)):
        return ()
    unshown = (move for move in taken if news[move] == turn and _ends_with(before, _picture(taken[move])))
    # A move that is refused in silence gets the same reply each time.
    return next((move for move in unshown if prober.shown(opening + 2 * move) != taken[move].text), ())


def _ends_with(exchange: Exchange, picture: list[str]) -> bool:
    return _picture(exchange)[-len(picture) :] == picture


def _like_its_example(prober: Prober, opening: Lines) -> list[Lines]:
    """The move that its prompt gives as an example, and all others of that shape."""
    if len(prober.plan.start.axes) != 2 or not (found := _EXAMPLE.search(last_line(prober.shown(opening)))):
        return []
    first, gap, last = found[1][0], found[1][1:-1], found[1][-1]
    kinds = [
        next((k[:9] for k in (digits, ascii_lowercase, ascii_uppercase) if c in k), c) for c in (first, last)
    ]
    return [(found[1],), *((a + gap + b,) for a, b in product(*kinds))] if digits[:9] in kinds else []


def _in_its_range(prober: Prober, opening: Lines) -> list[Lines]:
    """The game's first moves, from the middle, if its prompts give ranges of numbers that fit the game's board."""
    start, run = prober.plan.start, prober.run(opening)
    first, question = range_asked(run[-1].text), last_line(run[-1].text)
    if not first or any(_A_FORMAT.search(exchange.text) for exchange in run) or " and a " in question:
        return []
    if any(re.search(rf"(?i)\b{word}\W*{first[0]}", question) for word in prober.words):
        return []  # the range belongs to a command
    sizes, moves = [axis.size for axis in start.axes], [start.parts(move) for move in start.legal_moves()]
    moves = moves[len(moves) // 2 :] + moves[: len(moves) // 2]
    if [axis.name for axis in start.axes] == ["row", "column"]:
        cells = [row * sizes[1] + column for row, column in moves]
        if len(first) == len(start.grid.cells):
            return [(str(first[cell]),) for cell in cells]
        if first == range(len(start.grid.cells) + 1):  # "0-9" has one too many, at one end or the other
            return [(str(cell),) for cell in cells if cell]
    if len(first) != sizes[0]:
        return []
    half = prober.last((*opening, str(first[1])))
    if len(sizes) == 1 or half.ending or half.asks_like(run[-1]):
        # It may want both parts at once, unless it names just one.
        parts = re.findall(r"(?i)\b(?:row|col|heap|pile|many|and\b)", question)
        return [(str(first[part]),) for part, *_ in moves] if len(sizes) == 1 or len(parts) == 1 else []
    second = range(sizes[1] + 1) if start.axes[1].name == "count" else range_asked(half.text)
    return [(str(first[a]), str(second[b])) for a, b in moves] if len(second) >= sizes[1] else []


def _trouble(prober: Prober, opening: Lines, moves: list[Lines]) -> str:
    """What it does with the first of these moves, as the end of a sentence. Empty if any may have been played."""
    before, replies = prober.last(opening), [prober.last(opening + move) for move in moves]
    # An earlier question may be the first part of a move, and our answer to it may have been wrong.
    earlier = prober.run(opening)[:-1]
    if any(reply.asks_like(each) for reply in replies for each in earlier):
        return ""
    if replies[0].ending and not all(asks_each_player(last_line(each.text)) for each in earlier):
        return ""
    crashed = [reply.crashed for reply in replies]
    refused = [reply for reply in replies if not reply.ending and calls_it_wrong(reply.text)]
    if sum(crashed) + len(refused) == len(moves):
        moved = len({tuple(_picture(reply)) for reply in refused}) > 1  # those words may stand in every turn
        return "" if moved else "your program crashed" if crashed[0] else "your program refused it"
    if all(
        tells_a_result(reply.text) and (reply.ending or no_to_another_game(reply.text)) for reply in replies
    ):
        return (
            _AT_ONCE if len({reply.text for reply in replies}) > 1 and draws_a_board(prober, opening) else ""
        )
    # What it takes must all look alike, and still so after one more move, since a board may be one behind.
    kept = [
        m for m, reply in zip(moves, replies, strict=True) if not (reply.ending or calls_it_wrong(reply.text))
    ]
    if len(kept) < 3:
        return ""
    once, twice = ([(m + more, prober.last(opening + m + more)) for m in kept[1:]] for more in ((), kept[0]))
    twice = [(typed, reply) for typed, reply in twice if not calls_it_wrong(reply.text)] or twice
    if not (_alike(once) and _alike(twice) and any(each[0][1].asks_like(before) for each in (once, twice))):
        return ""
    redrawn = set(filter(str.strip, once[0][1].text.split("\n")[:-1])) & set(before.text.split("\n"))
    if len(redrawn) > 2 or _picture(once[0][1])[1:]:
        return "your program's board didn't change"
    return "" if _may_be_refused(prober, opening, kept[0]) else _NO_BOARD


def _may_be_refused(prober: Prober, opening: Lines, move: Lines) -> bool:
    """In words that we don't know: it says something new before its prompt, and the same of a word."""
    reply, old = prober.shown(opening + move), prober.screen(opening).split("\n")
    says_more = any(line not in old for line in filter(str.strip, reply.rstrip().split("\n")[:-1]))
    return says_more and reply == prober.shown(opening + ("zebra",) * len(move))


def _picture(exchange: Exchange) -> list[str]:
    return [line for line in drawing(exchange.text) if line.strip()]


def _alike(replies: list[tuple[Lines, Exchange]]) -> bool:
    """But for an echo. A numbered board would lose a cell to the search for one, so both ways count."""
    plain = {without_echo(reply.text, typed) for typed, reply in replies}
    return len(plain) == 1 or len({reply.text for _, reply in replies}) == 1
