"""Finds the size of a program's board, where that may not be the assignment's."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from itertools import groupby, product
from operator import itemgetter

from ....engine.errors import BoardmarkError
from ...games import Plan
from ...games.plan import EMPTY
from .confirming import shown_after
from .dialect import Dialect
from .entry import Entry, common_templates
from .grid_picture import GridPicture, bars_in, field_counts
from .oddities import has_a_cell_too_many
from .prober import Prober
from .questions import Lines
from .screen import drawing

_MOST_SIZES = 30


def is_whole(prober: Prober, dialect: Dialect) -> bool:
    """Whether the picture is plainly the program's whole board, and nothing more."""
    picture = dialect.picture
    return isinstance(picture, GridPicture) and picture.is_regular and not is_larger(prober, dialect)


def own_size(prober: Prober, opening: Lines, confirm: Callable[[Plan], Dialect | None]) -> Dialect | None:
    """The dialect at a size that the screen suggests. A regular picture counts for most, then exact play."""
    best, merit = None, (False, False)
    for found in filter(None, map(confirm, _plans(prober, opening))):
        if found.computer is not None and found.landed < 1:
            continue  # a board with a column too many would do as well
        if (own := (is_whole(prober, found), _plays_exactly(prober, found))) > merit:
            best, merit = found, own
        if merit[0]:
            break
    return best


def draws_a_board(prober: Prober, opening: Lines) -> bool:
    return any(_sizes_drawn(prober.shown(opening)))


def takes_moves(prober: Prober, opening: Lines) -> bool:
    """Whether two moves in some usual format give different pictures of one size."""
    start = prober.plan.start
    for entry in (Entry(template, start.axes) for template in common_templates(start.axes)):
        one, other = (prober.shown(opening + entry.lines(start.parts(m))) for m in start.legal_moves()[:2])
        if drawing(one) != drawing(other) and set(_sizes_drawn(one)) == set(_sizes_drawn(other)) != set():
            return True
    return False


def _plans(prober: Prober, opening: Lines) -> list[Plan]:
    """Those of lines that a move changes first, then the largest, since a part of a board plays like a small one."""
    start = prober.plan.start
    move = start.parts(start.legal_moves()[0])
    typed = ((), *(Entry(template, start.axes).lines(move) for template in common_templates(start.axes)))
    texts, old = {prober.shown(opening + lines) for lines in typed}, set(drawing(prober.shown(opening)))
    sizes, changing = ({size for text in texts for size in _sizes_drawn(text, each)} for each in ((), old))
    plans = []
    for rows, columns in sorted(sizes, key=lambda size: (size not in changing, -size[0] * size[1], size)):
        with suppress(BoardmarkError):  # the game has no such size
            plan = prober.plan_with(**prober.plan.resized(rows, columns))
            plans += [plan] if (plan.start.grid.rows, plan.start.grid.columns) == (rows, columns) else []
    return plans[:_MOST_SIZES]


def _sizes_drawn(text: str, old: Collection[str] = ()) -> Iterator[tuple[int, int]]:
    """From lines with equally many fields, less any that are labels or a frame. Not all of them may be `old`."""
    lines = drawing(text)
    for counts, stride in product(field_counts(lines), range(1, 5)):
        counted = list(zip(counts, lines[-len(counts) :], strict=True))
        for first in range(stride):
            for fields, run in groupby(counted[first::stride], key=itemgetter(0)):
                is_new = [line not in old for _, line in run]
                height = len(is_new) * any(is_new)
                yield from product(
                    range(max(height - 2, 3), height + 1), range(max(fields - 4, 3), fields + 1)
                )


def _plays_exactly(prober: Prober, dialect: Dialect) -> bool:
    """Whether each first move lands, and play reaches the top row, and no further."""
    plan, state, game = dialect.plan, dialect.plan.start, []
    if dialect.landed < 1 or dialect.computer is not None:
        return False
    while set(plan.board(state)[: state.grid.columns]) == {EMPTY} and not state.game_over():
        game.append(state.legal_moves()[0])
        state = state.play(game[-1])
    lands = plan.board(state) in shown_after(prober, dialect, game)
    return lands and not is_larger(prober, dialect) and not has_a_cell_too_many(prober, dialect)


def is_larger(prober: Prober, dialect: Dialect) -> bool:
    """Whether the program's grid goes on past the one that we have confirmed."""
    picture, start = dialect.picture, dialect.plan.start
    if not isinstance(picture, GridPicture):
        return False
    moves = start.legal_moves()
    first = prober.reply(dialect.lines([moves[0]])) or ""
    if (higher := picture.has_another_row(first)) or dialect.computer is not None:
        return higher
    middle = start.parts(moves[len(moves) // 2])
    for column in (start.axes[-1].size, -1):
        text = prober.reply(dialect.opening + dialect.entry.lines((*middle[:-1], column))) or ""
        unchanged = picture.read(text)[0][-1:] == (dialect.plan.board(start),)
        if bars_in(drawing(text)) == bars_in(drawing(first)) - 1:
            continue  # the mark stands in the place of a piece of its frame
        if unchanged and picture.marks_drawn(text) >= picture.marks_drawn(first) > 0:
            return True
        # A mark that touches the side of our picture may spoil it.
        spoilt = picture.read(first)[0] and not picture.read(text)[0]
        if spoilt and sorted(picture.view(text)) == sorted(picture.view(first)):
            return True
    return False
