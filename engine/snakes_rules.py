"""The placement rules of Snakes and Ladders, a generator that keeps them, and a game's expected length."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from math import inf

from .rng import Rng
from .snakes_board import MAX_JUMPS, Board, Jump

# A board that breaks no other rule can still be played.
HARMLESS_RULES = frozenset({"rows", "first-last"})


def broken_rules(board: Board) -> dict[str, str]:
    """A message for each rule that the board breaks, by the rule's id."""
    faults = {rule: list(find(board)) for rule, find in _RULES.items()}
    return {
        rule: " ".join(found[:3] + [f"There are {len(found) - 3} more."] * (len(found) > 3))
        for rule, found in faults.items()
        if found
    }


def _named(board: Board) -> list[tuple[str, int, int]]:
    kinds = (("snake", board.snakes), ("ladder", board.ladders))
    return [(kind, a, b) for kind, jumps in kinds for a, b in jumps]


def _ends(board: Board) -> Iterator[str]:
    for kind, a, b in _named(board):
        if not (1 <= a <= board.last and 1 <= b <= board.last):
            yield f"The {kind} from {a} to {b} leaves the board, whose squares are 1 to {board.last}."
        elif b >= a if kind == "snake" else b <= a:
            yield f"The {kind} from {a} to {b} must go {'down' if kind == 'snake' else 'up'}."


def _one_start(board: Board) -> Iterator[str]:
    for square, count in Counter(a for _, a, _ in _named(board)).items():
        if count > 1:
            yield f"{count} snakes or ladders start on square {square}, and only one may."


def _first_last(board: Board) -> Iterator[str]:
    for kind, a, b in _named(board):
        if a in (1, board.last):
            yield f"The {kind} from {a} to {b} starts on the {'first' if a == 1 else 'last'} square."


def _rows(board: Board) -> Iterator[str]:
    for kind, a, b in _named(board):
        if min(a, b) >= 1 and max(a, b) <= board.last and board.place(a)[0] == board.place(b)[0]:
            yield f"The {kind} from {a} to {b} has both ends in one row."


def _cycle(board: Board) -> Iterator[str]:
    for square in sorted(board.jumps):
        chain = board.chain(square)
        if chain[-1] == square == min(chain):
            yield f"A counter would go round for ever: {' to '.join(map(str, chain))}."


def _winnable(board: Board) -> Iterator[str]:
    moves = _moves(board)
    sources = defaultdict(list)
    for square, rests in moves.items():
        for rest in rests:
            sources[rest].append(square)
    winning, waiting = {board.last}, [board.last]
    while waiting:
        new = set(sources[waiting.pop()]) - winning
        winning |= new
        waiting += new
    if stuck := moves.keys() - winning:
        yield f"With a {board.sides}-sided die, a counter on square {max(stuck)} can never finish."


_RULES = {
    "ends": _ends,
    "one-start": _one_start,
    "first-last": _first_last,
    "rows": _rows,
    "cycle": _cycle,
    "winnable": _winnable,
}


def _moves(board: Board) -> dict[int, list[int]]:
    """For each square where a counter can rest, where each face of the die leaves it."""
    rest = {square: board.chain(square)[-1] for square in range(1, board.last + 1)}
    moves: dict[int, list[int]] = {}
    waiting = [board.start]
    while waiting:
        if (square := waiting.pop()) in moves or square == board.last:
            continue
        moves[square] = rests = []
        for landing in range(square + 1, square + board.sides + 1):
            if landing > board.last:
                rests.append(square if board.exact_finish else board.last)
            elif rest[landing] not in board.jumps:  # a roll into a cycle never rests
                rests.append(rest[landing])
        waiting += rests
    return moves


def expected_turns(board: Board) -> float | None:
    """The mean number of rolls that one player needs, from the Markov chain. None if it can't be played.

    A stop is the last square, the first, or one to which a counter is set back. A square's row holds the
    turns until the next stop, then the chance of each stop. The stops are then eliminated one by one.
    Nothing is ever subtracted, so a board that takes 10**30 turns is as exact as any other.
    """
    if broken_rules(board).keys() - HARMLESS_RULES:
        return None
    moves = _moves(board)
    setbacks = {rest for square, rests in moves.items() for rest in rests if rest <= square}
    stops = [board.last, board.start, *sorted(setbacks - {board.start})]
    at_stop = {stop: [0.0, *(float(stop == other) for other in stops)] for stop in stops}
    rows = {board.last: at_stop[board.last]}
    for square in sorted(moves, reverse=True):
        rolls = (rows[rest] if rest > square else at_stop[rest] for rest in moves[square])
        rows[square] = [sum(column) / board.sides for column in zip(*rolls, strict=True)]
        rows[square][0] += 1
    left = [rows[stop] for stop in stops[1:]]
    while True:
        *row, _ = left.pop()  # its last number is the chance of coming straight back to this stop
        if not (leaving := sum(row[1:])):
            return None  # too small for a float
        if not left:
            return row[0] / leaving if row[0] / leaving < inf else None
        left = [[a + b / leaving * other[-1] for a, b in zip(other, row, strict=False)] for other in left]


def generate_board(rows: int = 10, columns: int = 10, seed: int | str = 1, sides: int = 6) -> Board:
    """A legal board, the same for a seed, with a snake and a ladder for about every 13 squares."""
    board = Board(rows, columns, sides=sides)
    rng = Rng(f"snakes {seed}")
    count = min(max(1, board.last // 13), MAX_JUMPS) if rows > 1 else 0
    while True:
        used = {board.place(1), board.place(board.last)}
        snakes = _place(board, count, -1, used, rng)
        ladders = _place(board, count, 1, used, rng)
        if not broken_rules(made := replace(board, snakes=snakes, ladders=ladders)):
            return made
        count -= 1  # a small die is easily walled in, and a bare board is always legal


def _place(board: Board, count: int, way: int, used: set[tuple[int, int]], rng: Rng) -> tuple[Jump, ...]:
    """Up to `count` jumps that are short and steep, and keep off each other's squares, so as to draw clearly."""
    jumps: list[Jump] = []
    for _ in range(100 * count):
        a = 1 + rng.below(board.last)
        b = a + way * (1 + rng.below(4 * board.columns))
        if not 1 <= b <= board.last:
            continue
        (row, column), (end_row, end_column) = board.place(a), board.place(b)
        if not (rise := abs(end_row - row)) or abs(end_column - column) > rise + 1:
            continue
        crossed = {
            (row - way * step, column + ((end_column - column) * step + half) // rise)
            for step in range(rise + 1)
            for half in (0, rise - 1)
        }
        if not used & crossed:
            jumps.append((a, b))
            used |= crossed
        if len(jumps) == count:
            break
    return tuple(sorted(jumps))
