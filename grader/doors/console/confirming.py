"""Finds the move format and picture after an opening, and believes them only where the moves land."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import lru_cache
from itertools import chain, islice, product

from ....engine.errors import BoardmarkError, IllegalMove
from ....engine.wording import number_word
from ...actions.moves import Board, Position
from ...games import Plan
from ...games.own_rules import MAX_PEBBLES
from ...games.plan import EMPTY, MARKS, Game, swapped
from ...speech import words as known
from .dialect import Dialect
from .entry import Entry
from .grid_picture import UNSEEN, GridPicture, anchors, grid_pictures
from .heap_picture import Labelled, heap_pictures
from .picture import Picture
from .pile_picture import pile_pictures
from .prober import Prober, TooCostly
from .questions import Lines, calls_it_wrong, last_line, names_a_computer, without_echo, wording
from .screen import drawing, with_colour, without_colour, without_rules

Entries = Callable[[Plan], Iterable[Entry]]

_ENOUGH, _SOME = 0.74, 0.5
_ENOUGH_HEAPS = (
    0.55  # where no take came from the wrong heap; a grid counted from the wrong end gets this far
)
_FEWEST_CELLS = 9
_MOST_FIRST_MOVES = 16
_MOST_PICTURES = 20
_MOST_READINGS = 6  # for one format
_ROUNDS = 3


def entries_from(*sources: Callable[..., Iterable[str]]) -> Entries:
    def entries(plan: Plan) -> Iterator[Entry]:
        templates = (template for source in sources for template in source(plan.start.axes))
        for template in dict.fromkeys(templates):
            with suppress(BoardmarkError):  # a stated one may not fit the program's own heaps or board
                yield Entry(template, plan.start.axes)

    return entries


def confirm(prober: Prober, opening: Lines, entries: Entries, plan: Plan | None = None) -> Dialect | None:
    """The best dialect that begins with these answers, if any is believable. `plan` gives another board."""
    best: Dialect | None = None
    plan = plan or prober.plan
    if isinstance(plan.board(plan.start), str):
        plans = filter(None, (plan, plan.mirrored))
        dialects = chain.from_iterable(_grid_dialects(prober, each, opening, entries) for each in plans)
    else:
        dialects = chain(_heap_dialects(prober, opening, entries), _pile_dialects(prober, opening, entries))
    try:
        with prober.one_share():
            for dialect in dialects:
                if dialect.computer is not None and _ends_with_a_move(prober, opening):
                    continue
                if _believable(dialect) and (best is None or dialect.merit > best.merit):
                    best = dialect
                if best and best.beyond_doubt:
                    break
            return best
    except TooCostly:
        if best is None:
            raise
        return best
    return best if best and best.landed == 1 else None  # a format that we had no work left for may fit better


def _ends_with_a_move(prober: Prober, opening: Lines) -> bool:
    """Then what looks like the computer's move is our own."""
    before, after = prober.last(opening[:-1]), prober.last(opening)
    return (
        bool(opening)
        and before.question == after.question
        and wording(before.text) == wording(after.text) != ""
    )


def _believable(dialect: Dialect) -> bool:
    """A fault mustn't hide the dialect in which we would find it, so some first moves may fail to land."""
    labels = (label for field in dialect.entry.fields for label in field.labels)
    if any(len(label) > 1 and not label.isdigit() for label in labels):
        return dialect.landed == 1  # a word that is refused may just be the wrong word
    if isinstance(dialect.picture, GridPicture):
        # A start with marks on it has fixed the picture already, and no board is smaller than 3 by 3.
        start = str(dialect.plan.board(dialect.plan.start))
        plain = start.strip(EMPTY) or (len(start) == _FEWEST_CELLS and dialect.picture.is_regular)
        fixed = dialect.natural and not dialect.astray and plain
        return dialect.landed >= (_SOME if fixed and dialect.computer is None else _ENOUGH)
    if dialect.computer is not None:
        return dialect.landed == 1  # almost any change in the heaps fits some reply
    return dialect.landed >= (_ENOUGH if dialect.astray else _ENOUGH_HEAPS)


def replies_differ(
    prober: Prober, opening: Lines, entry: Entry, moves: list[tuple[int, ...]], *, strict: bool = True
) -> bool:
    """A quick test: different moves get different replies, and, unlike a menu, the question comes round again."""
    replies, unechoed = set(), set()
    for tried, parts in enumerate(moves):
        prober.spend(0)
        lines, following = entry.lines(parts), entry.lines(moves[tried - 1])
        if not (text := prober.shown(opening + lines)):
            if tried and not replies:
                break
            continue
        if not (strict and prober.in_a_loop) or _comes_round(prober, opening, lines, following):
            replies.add(text)
            unechoed.add(without_echo(text, lines))
        if len(replies) > 1 and len(unechoed) > 1:
            return True
    return False


def _comes_round(prober: Prober, opening: Lines, move: Lines, following: Lines) -> bool:
    """Whether it asks for a move in a loop. The first move may have a read of its own, before that."""
    asked, once = prober.last(opening), prober.last(opening + move)
    if once.asks_like(asked) or (twice := prober.last(opening + move + following)).asks_like(asked):
        return True
    has_a_grid = isinstance(prober.plan.board(prober.plan.start), str)  # heaps are often set up by numbers
    return (
        has_a_grid
        and twice.asks_like(once)
        and any(drawing(once.text))
        and drawing(twice.text) != drawing(once.text)
    )


def _drawings_differ(prober: Prober, opening: Lines, entry: Entry, moves: list[tuple[int, ...]]) -> bool:
    """Few programs have words beside their grid, or tell marks by colour alone, so those wait for the last resort."""
    texts = [prober.shown(opening + entry.lines(parts)) for parts in moves]
    return (
        not prober.in_a_loop
        or "\x1b" in texts[0]
        or len({tuple(drawing(text)) for text in texts if text}) > 1
    )


def _natural(prober: Prober, opening: Lines, entry: Entry, parts: tuple[int, ...]) -> bool:
    """Java reads two numbers from one line or two alike. It means two if it prompts for the second."""
    lines = entry.lines(parts)
    first, *rest = lines if entry.two_lines else lines[0].split(" ")
    prompt = (prober.reply((*opening, first)) or "").strip() if rest else ""
    if entry.two_lines or not prompt:
        return (bool(prompt) and not calls_it_wrong(prompt)) == entry.two_lines
    return (
        prober.reply(opening + lines)
        != f"{prober.reply((*opening, first))}{prober.reply((*opening, first, *rest))}"
    )


def _heap_dialects(prober: Prober, opening: Lines, entries: Entries) -> Iterator[Dialect]:
    screen = prober.screen(opening)
    for picture, heaps in chain(heap_pictures(screen), _heaps_after_a_take(prober, opening, entries)):
        plan = prober.plan_with(rows=heaps)
        # An emptied row may be drawn in a way of its own. A limit on a take is another game, still to be read.
        takes = [
            (row, count) for row, size in enumerate(heaps) for count in {1, min(2, size), size} if count <= 3
        ]
        moves, legal = [plan.start.move_at(take) for take in takes], plan.start.legal_moves()
        labels = picture.labels if isinstance(picture, Labelled) else []
        named = [
            Entry(f"{{row:{','.join(labels)}}}{gap}{{count}}", plan.start.axes) for gap in "\n " if labels
        ]
        # A wrong guess may hang, so letters that stand on the screen are tried first.
        letters = set(re.findall(r"\b[A-Za-z]\b", screen))
        for entry in sorted((*entries(plan), *named), key=lambda e: not letters >= set(e.fields[0].labels)):
            if replies_differ(
                prober, opening, entry, [(1, 1), (0, heaps[0]), (len(heaps) - 1, heaps[-1]), (0, 1)]
            ):
                dialect = Dialect(
                    plan, opening, entry, picture, natural=_natural(prober, opening, entry, (0, 1))
                )
                found = _moving_first(prober, dialect, [take for take in moves if take in legal])
                # Against a computer, these may be the heaps that its own first move has left.
                drawn = (*picture.read(screen)[0], heaps)[0]
                for start in (
                    (prober.plan_with(rows=drawn), prober.plan) if found.computer and min(drawn) else ()
                ):  # pyright: ignore[reportArgumentType]
                    yield _moving_second(prober, replace(dialect, plan=start))
                yield found


def _heaps_after_a_take(
    prober: Prober, opening: Lines, entries: Entries
) -> Iterator[tuple[Picture, tuple[int, ...]]]:
    """For a program that draws its heaps only after each move."""
    for entry in entries(prober.plan) if len(prober.plan.start.axes) > 1 else ():
        if replies_differ(prober, opening, entry, [(0, 1), (1, 1), (0, 2)]):
            for picture, (first, *rest) in heap_pictures(prober.shown(opening + entry.lines((0, 1)))):
                yield picture, (first + 1, *rest)


def _pile_dialects(prober: Prober, opening: Lines, entries: Entries) -> Iterator[Dialect]:
    """The pile is read after a take of one, since the first screen may have other words for it, or none."""
    screen = prober.screen(opening)
    first = [pile for _, pile in pile_pictures(screen)]
    one_pile = prober.plan_with(rows=[2]).start.axes
    # One that is told to lay out one row may still ask which row is meant.
    told = bool(opening) and len(prober.plan.start.axes) == 1
    with_a_row = (
        Entry(f"{{row:{row}}}{gap}{{count}}", one_pile)
        for gap, row in product("\n ", "10A")
        if told and _is_its_only_row(prober, opening, row, gap)
    )
    for entry in chain(entries(prober.plan_with(rows=[2])), with_a_row):
        if not replies_differ(prober, opening, entry, [(1,), (2,), (3,)]):
            continue
        after, wanted = prober.shown(opening + entry.lines((1,))), prober.plan.board(prober.plan.start)
        drawn = list(heap_pictures(after))
        if len(wanted) > 1 and any(heaps == wanted for _, heaps in drawn):
            continue  # the game has only now begun, so that was the answer to some other question
        if any(len(heaps) > 2 and _takes_one(picture, screen, heaps) for picture, heaps in drawn):
            continue  # from one of several heaps
        for picture, left in pile_pictures(after):
            shown = [board[0] for board in picture.read(screen)[0]]
            if len(set(shown)) > 2:
                continue  # a list, such as of what each take would leave
            for pile in dict.fromkeys([left + 1, *shown[:1], *first[:_MOST_PICTURES]]):
                if isinstance(pile, int) and left < pile <= MAX_PEBBLES:
                    plan = prober.plan_with(rows=[pile])
                    yield from _with_pile(
                        prober, Dialect(plan, opening, entry, picture, natural=pile in shown)
                    )


def _takes_one(picture: Picture, screen: str, heaps: tuple[int, ...]) -> bool:
    before = picture.read(screen)[0][-1:] if isinstance(picture, Labelled) else ()
    return any(sum(map(int, board)) == sum(heaps) + 1 for board in before)


def _is_its_only_row(prober: Prober, opening: Lines, row: str, gap: str) -> bool:
    """Whether it takes that label, and answers a take from the next row as one from a row far beyond."""
    half = prober.last((*opening, row))
    if gap == "\n" and (half.asks_like(prober.last(opening)) or calls_it_wrong(half.text)):
        return False
    takes = [tuple(f"{chr(ord(row) + more)}{gap}1".split("\n")) for more in (1, 8)]
    return len({without_echo(prober.shown(opening + take), (take[0][0],)) for take in takes}) == 1


def _with_pile(prober: Prober, dialect: Dialect) -> Iterator[Dialect]:
    takes = list(dialect.plan.start.legal_moves()[:2])
    found, twice = _moving_first(prober, dialect, takes), takes[:1] * 2
    if found.computer is None:
        yield _moving_second(prober, dialect)
        # One of several heaps would do as well so far, if the opening has chosen its row.
        # And where its first screen has no pile, so might any number that falls.
        games = [twice] if dialect.natural else [twice, takes[:1] * 3, takes[::-1]]
        if all(_lands(prober, dialect, game) for game in games):
            constant = set.intersection(*(set(shown_after(prober, dialect, [take])) for take in takes))
            yield replace(found, natural=found.natural and not constant)  # as a number in its prompt is
        return
    if not _accounts_for_replies(prober, dialect):
        return
    # The pile may be what the computer's own first move has left.
    if prober.plan.start.axes[0].name == "count":
        yield _moving_second(prober, replace(dialect, plan=prober.plan))
    yield found


def plays_on(prober: Prober, dialect: Dialect) -> bool:
    """Whether it takes a second move straight after the first, as far as we can tell."""
    plan = dialect.plan
    if dialect.computer is None:
        return any(_lands(prober, dialect, game[:2]) for game in plan.games[:: max(len(plan.games) // 4, 1)])
    asked, runs = (
        prober.last(dialect.opening),
        (dialect.lines([move]) for move in plan.start.legal_moves()[:3]),
    )
    return any(prober.last(lines).asks_like(asked) for lines in runs)


def _lands(prober: Prober, dialect: Dialect, game: Game) -> bool:
    with suppress(IllegalMove):
        return dialect.plan.board(dialect.plan.end_of(game)) in shown_after(prober, dialect, game)
    return False


def _accounts_for_replies(prober: Prober, dialect: Dialect) -> bool:
    """Any number that falls fits some reply. It is the pile if our take's result or the computer's take is printed."""
    accounted, at_first = [], shown_after(prober, dialect, [])[-1:]
    for count in (1, 2):
        pile, lines = int(dialect.plan.board(dialect.plan.start)[0]), dialect.opening
        for _ in range(_ROUNDS):
            lines += dialect.entry.lines((count,))
            boards, text = dialect.picture.read(prober.reply(lines) or "")
            if len(set(boards)) > 1 and boards[-1] == (pile,):
                return False  # a number of its prompt
            if boards[-1:] == at_first != ((pile,),) and at_first:
                return False  # or one that was there before any take
            if not boards or (faced := pile - count) < 2 or boards[-1] == (pile,):
                break
            pile = int(boards[-1][0])
            told = pile < faced and {str(faced - pile), number_word(faced - pile)} & set(known.words(text))
            accounted.append((faced,) in boards or bool(told))
    return len(accounted) > 1 and all(accounted)


def _grid_dialects(prober: Prober, plan: Plan, opening: Lines, entries: Entries) -> Iterator[Dialect]:
    start = plan.start
    firsts = list(start.legal_moves())
    if len(firsts) > _MOST_FIRST_MOVES:  # a sample, with some in each row and each column
        shuffled = plan.rng("firsts").shuffled(firsts)
        spread = {place: move for move in shuffled for place in enumerate(start.parts(move))}
        firsts = list(dict.fromkeys([*shuffled[:_MOST_FIRST_MOVES], *spread.values()]))
    quick = [start.parts(firsts[n]) for n in (len(firsts) // 2, 1, -1)]
    at_first = list(_drawn_at_first(prober, plan, opening))
    if begun := [after for after, _ in at_first if after != start]:
        quick = list(dict.fromkeys(start.parts(reply) for after in begun for reply in after.legal_moves()))
    for entry in entries(plan):
        if replies_differ(prober, opening, entry, quick) and _drawings_differ(prober, opening, entry, quick):
            natural = _natural(prober, opening, entry, quick[0])
            pictures = chain(
                ((copy(picture), False) for _, picture in at_first),
                _grid_pictures(prober, plan, opening, entry),
            )
            dialects = (
                (Dialect(plan, opening, entry, picture, natural=natural and picture.layout.upright), alone)
                for picture, alone in pictures
            )
            readings = (
                each for dialect, alone in dialects for each in _seated(prober, dialect, firsts, alone)
            )
            # A format that is one off fits many pictures, and mustn't use up the work of the right one.
            yield from islice(filter(_believable, readings), _MOST_READINGS)


def _seated(prober: Prober, dialect: Dialect, firsts: Game, alone: bool) -> Iterator[Dialect]:
    """With us to move first, and to move second where the picture allows that."""
    yield _moving_first(prober, dialect, firsts)
    if alone and isinstance(dialect.picture, GridPicture):  # it was learnt with our mark as the first
        yield _moving_second(prober, replace(dialect, picture=dialect.picture.swapped()))
    elif dialect.plan.is_set_out:  # or from the start, before anyone moved
        yield _moving_second(prober, dialect)


def _grid_pictures(
    prober: Prober, plan: Plan, opening: Lines, entry: Entry
) -> Iterator[tuple[GridPicture, bool]]:
    """With us on both seats; alone against the program; for one that never changes players; and unruled."""
    start = plan.start
    # Our marks stand on lines that weren't there before, and so not in a banner.
    before = "" if plan.is_set_out else prober.screen(opening)
    for alone, marks, views in (
        (False, MARKS, (without_colour, with_colour)),
        (True, MARKS, (without_colour, with_colour)),
        (False, MARKS[0] * 2, (without_colour,)),
        (False, MARKS, (without_rules,)),
    ):
        found = 0
        for game, board in [*_stacks(plan), *_sketches(plan)[:12]] if alone else _spread_sketches(plan):
            lines = (
                line for move in (game[::2] if alone else game) for line in entry.lines(start.parts(move))
            )
            text = prober.shown((*opening, *lines))
            drawn = board.translate(str.maketrans(MARKS, marks))
            prober.spend(3 * min(len(text), 8000))
            for view in views if "\x1b" in text else views[:1]:
                for picture in grid_pictures(
                    view, text, drawn, start.grid.columns, alone=alone, before=before
                ):
                    found += 1
                    prober.spend(5 * len(text))
                    yield picture, alone
            if found > _MOST_PICTURES:
                break
    yield from ((picture, False) for picture in _of_first_moves(prober, start, opening, entry))


def _drawn_at_first(prober: Prober, plan: Plan, opening: Lines) -> Iterator[tuple[Position, GridPicture]]:
    """Where the start has marks, its first picture has enough. The computer may have moved before that."""
    start, text = plan.start, prober.shown(opening)
    states = [start, *map(start.play, start.legal_moves())] if plan.is_set_out else []
    for state, view in product(states, (without_colour, with_colour)[: 1 + ("\x1b" in text)]):
        prober.spend(3 * min(len(text), 8000))
        found = grid_pictures(view, text, str(plan.board(state)), start.grid.columns, alone=False)
        yield from ((state, picture) for picture in found if picture.layout.upright)


def _of_first_moves(prober: Prober, start: Position, opening: Lines, entry: Entry) -> Iterator[GridPicture]:
    """For a program whose games end at once, or at the second move: two first moves' pictures, laid over each other."""
    moves = start.legal_moves()
    if len(moves) < start.grid.rows * start.grid.columns:
        return
    runs = [opening + entry.lines(start.parts(moves[cell])) for cell in (0, -1, 1)]
    first, last, other = texts = [without_colour(prober.shown(lines)) for lines in runs]
    prompt = last_line(prober.shown(opening))
    then = entry.lines(start.parts(moves[2]))
    ended = all(
        prober.reply(lines) is None
        or (prober.reply(lines + then) is None if last_line(text) == prompt else known.tells_a_result(text))
        for lines, text in zip(runs, texts, strict=True)
    )
    if ended and len(first) == len(last) == len(other):
        both = "".join(b if a == c else a for a, b, c in zip(first, last, other, strict=True))
        board = MARKS[0] + EMPTY * (len(moves) - 2) + MARKS[0]
        yield from grid_pictures(without_colour, both, board, start.grid.columns, alone=False)


def shown_after(prober: Prober, dialect: Dialect, game: Game) -> tuple[Board, ...]:
    return dialect.picture.read(prober.shown(dialect.lines(game)))[0]


def _replied(plan: Plan, after: Position, boards: tuple[Board, ...]) -> bool:
    return bool(plan.reply_in(after, boards[-1:]))


def _first_games(prober: Prober, dialect: Dialect, moves: Game) -> list[tuple[Game, tuple[Board, ...]]]:
    """These first moves and a few short games, as far as it answers them, each with the boards that it then shows."""
    games = [
        *([move] for move in moves),
        *(game[:n] for game, _ in _sketches(dialect.plan)[:3] for n in (2, 3)),
    ]
    return [(game, shown_after(prober, dialect, game)) for game in games if prober.shown(dialect.lines(game))]


def _adds_marks(prober: Prober, dialect: Dialect, moves: Game) -> bool:
    free = str(dialect.plan.board(dialect.plan.start)).count(EMPTY)
    return any(
        str(board).count(EMPTY) < free - len(game) and MARKS[1] in board
        for game, boards in _first_games(prober, dialect, moves)
        for board in boards[-1:]
    )


def _moving_first(prober: Prober, dialect: Dialect, moves: Game) -> Dialect:
    plan, picture = dialect.plan, dialect.picture
    picture.decoys = frozenset()
    tried = [(plan.start.play(move), shown_after(prober, dialect, [move])) for move in moves]
    # A computer that draws over our mark mustn't make its own pass for ours.
    if isinstance(picture, GridPicture) and all(swapped(plan.board(a)) in boards for a, boards in tried):
        return replace(dialect, landed=0)
    landed = [set(boards) for after, boards in tried if plan.board(after) in boards]
    if len(landed) > 2:
        picture.decoys = frozenset(set.intersection(*landed) - {plan.board(plan.start)})
    # A program that always answers with a move of its own plays the other seat.
    if (replies := sum(_replied(plan, *pair) for pair in tried)) >= _ENOUGH * len(moves):
        return replace(dialect, computer=1, landed=replies / len(moves))
    # So does one that ever shows more marks than we typed, though its replies may be faulty.
    if (
        isinstance(picture, GridPicture)
        and 2 * (len(landed) + replies) > len(moves)
        and _adds_marks(prober, dialect, moves)
    ):
        fitting = sum(plan.board(after) in boards or _replied(plan, after, boards) for after, boards in tried)
        return replace(dialect, computer=1, landed=fitting / len(moves), natural=False)
    if (
        replies
        and not isinstance(picture, GridPicture)
        and any(plan.board(a) in b[:-1] and _replied(plan, a, b) for a, b in tried)
    ):
        fitting = sum(_replied(plan, after, boards) or plan.board(after) in boards for after, boards in tried)
        return replace(dialect, computer=1, landed=fitting / len(moves))
    if UNSEEN in picture.marks:
        counts = {
            len(boards)
            for game, boards in _first_games(prober, dialect, moves)
            if boards or (game[1:] and not prober.last(dialect.lines(game)).crashed)
        }
        if len(counts) > 1:
            return replace(dialect, landed=0)  # some of its boards have a mark that we don't know
        if names_a_computer(prober.shown(dialect.opening)):  # which never moves
            return replace(dialect, computer=1, landed=len(landed) / len(moves))
    heaps = {
        plan.start.parts(m)[0]
        for m, (after, boards) in zip(moves, tried, strict=True)
        if plan.board(after) in boards
    }
    if len(heaps) < 2 and not isinstance(picture, GridPicture):
        return replace(dialect, landed=0)  # the other "heaps" may be any numbers at all
    others = [
        (a, boards)
        for a, boards in tried
        if boards and not {plan.board(a), plan.board(plan.start)} & set(boards)
    ]
    # The mark may be in its cell, with the wrong discs flipped.
    near = sum(_filled(plan.board(after)) == _filled(boards[-1]) for after, boards in others)
    ended = isinstance(picture, GridPicture) and any(prober.last(dialect.lines([m])).ending for m in moves)
    return replace(dialect, landed=(len(landed) + near / 2) / len(moves), astray=ended or near < len(others))


def _filled(board: Board) -> object:
    return [cell != EMPTY for cell in board] if isinstance(board, str) else board


def _moving_second(prober: Prober, dialect: Dialect) -> Dialect:
    plan, opened = dialect.plan, shown_after(prober, dialect, [])[-1:]
    for state in map(plan.start.play, plan.start.legal_moves()):
        if plan.board(state) in opened:
            ours = state.legal_moves()[:_MOST_FIRST_MOVES]
            replies = sum(
                _replied(plan, state.play(move), shown_after(prober, dialect, [move])) for move in ours
            )
            return replace(dialect, computer=0, landed=replies / max(len(ours), 1))
    return replace(dialect, landed=0)


@lru_cache(maxsize=4)
def _sketches(plan: Plan) -> list[tuple[Game, str]]:
    """Short openings, each ending on the first player's move with marks that fix a picture's layout."""
    rng, sketches = plan.rng("sketches"), {}
    for _ in range(100):
        game = plan.random_game(rng)[:7]
        for count, (_, state) in enumerate(plan.steps(game), 1):
            board = str(plan.board(state))
            ours = [cell for cell, mark in enumerate(board) if mark == MARKS[0]]
            if count % 2 and anchors(ours, state.grid.columns) and MARKS[1] in board and EMPTY in board:
                sketches |= {} if state.game_over() else {board: game[:count]}
                break
    return sorted(((game, board) for board, game in sketches.items()), key=lambda sketch: len(sketch[0]))


@lru_cache(maxsize=4)
def _spread_sketches(plan: Plan) -> list[tuple[Game, str]]:
    """The first few, and one that keeps off each edge, where a wrong bound may refuse every move."""
    start, sketches = plan.start, _sketches(plan)
    edges = [(n, end) for n, axis in enumerate(start.axes) for end in (0, axis.size - 1)]
    off = (
        next(
            (each for each in sketches if all(start.parts(move)[n : n + 1] != (end,) for move in each[0])),
            sketches[0],
        )
        for n, end in edges * bool(sketches)
    )
    return list({board: (game, board) for game, board in (*sketches[:5], *off)}.values())


def _stacks(plan: Plan) -> Iterator[tuple[Game, str]]:
    """Where marks fall: two of ours in one column, with or without the computer's between, and one in another."""
    last = plan.start.grid.columns - 1
    for a, b in ((0, last), (last, 0), (1, last - 1)) if len(plan.start.axes) == 1 and last > 3 else ():
        for between in (last // 2, a):
            game = [plan.start.move_at((column,)) for column in (a, between, a, last // 2, b)]
            with suppress(IllegalMove):
                yield game, str(plan.board(plan.end_of(game)))
