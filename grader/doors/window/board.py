"""Proves that a layout is a board, by playing its first moves, and so learns its marks and who plays them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ....sandbox.stills import Gesture
from ...actions.moves import Position
from ...games import Plan
from ...games.plan import EMPTY, MARKS
from .desk import Desk, Gestures
from .layout import Layout
from .marks import (
    WIDGET_ASPECTS,
    Aspect,
    Example,
    Marks,
    Pictures,
    Symbols,
    array,
    by_picture,
    by_text,
    names,
)
from .showing import at_rest
from .sight import Cell, Eye

Cells = tuple[Cell, ...]
Examples = list[list[Example]]  # of each player's mark

_MOST_PROBES = 9
_NOISE = 0.4  # of 255, on average over a patch
_ENOUGH = 2 / 3  # of the first moves must show. A fault may spoil the others.


@dataclass(frozen=True)
class Board:
    """How to reach one game of a program, and how to read it."""

    opening: Gestures
    layout: Layout
    plan: Plan
    marks: Marks
    names: tuple[str, str]  # of the first player's mark and the other's, where they have any
    computer: int | None
    first: Position  # at which we first move
    one_mark: bool = False  # no click gives the second player's

    @property
    def pointed_at(self) -> range:
        """The cells in which the resting pointer may leave a preview: the first, or all of its column."""
        cells = len(self.layout.boxes)
        return range(0, cells, self.layout.columns if len(self.first.axes) == 1 else cells)

    def under(self, plan: Plan) -> "Board":
        """The same, with another length of line."""
        starts = plan.start, *map(plan.start.play, plan.start.legal_moves())
        first = next(state for state in starts if plan.board(state) == self.plan.board(self.first))
        return replace(self, plan=plan, first=first)


class Prover:
    def __init__(self, desk: Desk, opening: Gestures, layout: Layout) -> None:
        self._desk, self._opening, self._layout, self._eye = desk, opening, layout, Eye(layout)
        self.hindrance = ""  # why we can't play on a board that we did find

    def board(self, plan: Plan) -> Board | None:
        if not (start := self._after([[]])[0]):
            return None
        aspects = [*WIDGET_ASPECTS * bool(self._layout.widgets), by_picture]
        trials = [(aspect, False) for aspect in aspects] + [(by_text, True)] * bool(self._layout.widgets)
        for aspect, one_mark in trials:
            for own, first in self._beginnings(plan, aspect, start[-1]):
                if found := self._tried(own, first, aspect, start[-1], one_mark):
                    return found if len(first.axes) > 1 else self._stacking(found)
        return None

    def _stacking(self, board: Board) -> Board | None:
        """A program may take a disc only in the cell where it will land. None if we can't click for it."""

        def discs(*clicks: Gesture) -> int:
            still = at_rest(self._desk.last((*self._opening, *clicks), self._layout.shots))
            return sum(board.marks.read(*cell) in MARKS for cell in enumerate(self._eye.see(still).cells))

        first, by_cells = self._layout.clicks[0], self._layout.by_cells()
        if discs(first, first) > discs(first):
            return board
        if not any(discs(first, by_cells.click((0,), height)) > discs(first) for height in (1, 2)):
            return board  # no click stacks a disc, which is its fault
        if discs(by_cells.clicks[0]) > discs():  # it floats
            self.hindrance = "Your program takes a disc by its cell, and we can't follow that here."
            return None
        return replace(board, layout=by_cells)

    def _after(self, games: Sequence[Sequence[tuple[int, ...]]]) -> list[list[Cells]]:
        """The cells in each still after each game's last move."""
        runs = [(*self._opening, *map(self._layout.click, game)) for game in games]
        scenes = self._desk.lasts(runs, self._layout.shots)
        return [
            [cells for still in scene.stills if (cells := self._eye.see(still).cells)] for scene in scenes
        ]

    def _beginnings(self, plan: Plan, aspect: Aspect, start: Cells) -> Iterator[tuple[Plan, Position]]:
        """The positions that it may be showing: one after a move of its own, or the game's start."""
        plans = [plan, *filter(None, [plan.mirrored])]
        oddness = _oddness(aspect, start)
        for own in plans:
            for state in map(own.start.play, own.start.legal_moves()):
                filled = [oddness[n] for n, mark in enumerate(own.board(state)) if mark != EMPTY]
                if min(filled) > max(oddness) / 4 and (
                    len(filled) > 1 or sorted(oddness)[-2] < filled[0] / 2
                ):
                    yield own, state
        yield from ((own, own.start) for own in plans)

    def _tried(
        self, plan: Plan, first: Position, aspect: Aspect, start: Cells, one_mark: bool
    ) -> Board | None:
        """`one_mark` allows for a program that never lets the second player's mark be seen."""
        board, moves, us = plan.board(first), first.legal_moves(), first.turn
        moves = moves[:: -(-len(moves) // _MOST_PROBES)]
        bare = [cell for cell, mark in zip(start, board, strict=True) if mark == EMPTY]
        empty = [cell if mark == EMPTY else bare[0] for cell, mark in zip(start, board, strict=True)]
        examples = [[(n, start[n]) for n, mark in enumerate(board) if mark == own] for own in MARKS]
        shown = self._after([[first.parts(move)] for move in moves])
        replies: list[Example] = []
        for move, stills in zip(moves, shown, strict=True):
            target = _target(plan, first, move)
            changed = [cells for cells in stills if aspect(cells[target]) != aspect(start[target])]
            # A mark may grow into its cell, but in a game that is set out, a reply may turn it over.
            examples[us] += [
                (target, cells[target]) for cells in (changed[:1] if plan.is_set_out else changed[-1:])
            ]
            for cells in changed[-1:]:
                replies += _most_changed(aspect, start, cells, but=target)
        if len(examples[us]) < len(moves) / 3:
            return None
        for computer in [0] if us else [None, 1]:
            theirs = examples[1 - us] or replies
            if computer is None and not examples[1]:
                theirs = self._second_marks(plan, moves, aspect, start)
            both = [examples[us], theirs][:: -1 if us else 1]
            if not theirs and not one_mark:
                continue
            repainted = _repainted(start, shown) if computer is None and not plan.is_set_out else []
            marks = (
                Pictures(empty, both, repainted=repainted)
                if aspect is by_picture
                else Symbols(aspect, empty, both)
            )
            seen = [_read(marks, board, start, stills) for stills in shown]
            fits = [_fits(plan, first, m, each, computer) for m, each in zip(moves, seen, strict=True)]
            apart = [_mostly([marks.read(*e) == MARKS[p] for e in both[p]]) for p in (0, 1)]
            if (
                one_mark and computer is None
            ):  # the same picture too, or they may differ in a way unknown to us
                apart[1] = not theirs or _same_pictures(*both)
            if not (_mostly(fits) and all(apart)):
                continue
            older: Examples | None = [[], []]
            if computer is not None:
                older = self._after_two_replies(plan, first, marks, dict(zip(moves, seen, strict=True)))
            elif not (one_mark or plan.is_set_out):
                older = self._after_further_moves(plan, moves, marks, empty)
            if older is None:
                continue
            if aspect is by_picture and any(older := _unlike(marks, older, empty)):
                marks = Pictures(empty, both, older, repainted)
            plain = [_plainest(looks, empty) for looks in zip(both, older, strict=True) if theirs]
            called = names(plain, empty) if theirs else ("", "")
            return Board(self._opening, self._layout, plan, marks, called, computer, first, one_mark)
        return None

    def _in_turn(self, plan: Plan, moves: Sequence[Any], count: int) -> Iterator[tuple[list[int], Cells]]:
        """Plays `count` moves on from each in the list. Gives their cells, and all that then shows."""
        games = [[moves[(at + n) % len(moves)] for n in range(count)] for at in range(len(moves))]
        shown = self._after([[plan.start.parts(move) for move in game] for game in games])
        for game, stills in zip(games, shown, strict=True):
            if stills:
                yield [_target(plan, plan.start, move) for move in game], stills[-1]

    def _second_marks(self, plan: Plan, moves: Sequence[Any], aspect: Aspect, start: Cells) -> list[Example]:
        found = ((n, cells[n]) for (_, n), cells in self._in_turn(plan, moves, 2))
        return [(n, cell) for n, cell in found if aspect(cell) != aspect(start[n])]

    def _after_further_moves(
        self, plan: Plan, moves: Sequence[Any], marks: Marks, empty: Sequence[Cell]
    ) -> Examples | None:
        """Each player's marks, one move on. None unless they outlast it, as a hint of where to play doesn't."""
        ours = [(n, cells[n]) for (n, _), cells in self._in_turn(plan, moves, 2)]
        read = [marks.read(*example) for example in ours]
        if marks.aspect is by_picture and not _mostly([mark == MARKS[0] for mark in read]):
            theirs = [(n, cells[n]) for (_, n, _), cells in self._in_turn(plan, moves, 3)]
            alone = Pictures(empty, [ours, theirs])
            if all(
                _mostly([alone.read(*e) == MARKS[p] for e in own]) for p, own in enumerate((ours, theirs))
            ):
                return [ours, theirs]
        return [[], []] if _mostly([mark not in (EMPTY, MARKS[1]) for mark in read]) else None

    def _after_two_replies(
        self, plan: Plan, first: Position, marks: Marks, seen: dict[Any, str]
    ) -> Examples | None:
        """Our first mark and the computer's, one round on. `seen` has the board after each first move.

        None if it never marks a second cell. What we took for its move is then a preview, or the like.
        """
        older: Examples = [[], []]
        for move, board in seen.items():
            after = first.play(move)
            for reply in (r for r in after.legal_moves() if _shows(board, plan.board(after.play(r)))):
                state = after.play(reply)
                # In a game that drops, the lowest cell is the one that any way of clicking reaches.
                then = max(state.legal_moves(), key=lambda m: _target(plan, state, m), default=None)
                if then is None or not state.parts(then):
                    return older
                clicks = map(self._layout.click, (first.parts(move), state.parts(then)))
                scene = self._desk.last((*self._opening, *clicks), self._layout.shots)
                cells, free = self._eye.see(at_rest(scene)).cells, plan.board(state.play(then))
                if scene.error or not cells or marks.read(n := _target(plan, state, then), cells[n]) == EMPTY:
                    return older  # which the checks will show
                if any(free[n] == EMPTY != marks.read(n, cell) for n, cell in enumerate(cells)):
                    for before, own in ((first, move), (after, reply)) * (not plan.is_set_out):
                        older[before.turn].append((n := _target(plan, before, own), cells[n]))
                    return older
        self.hindrance = "We can't tell a preview under the pointer, or some other change, from a move."
        return None


def _repainted(start: Cells, shown: list[list[Cells]]) -> list[Cell]:
    """What most first moves leave in each cell, if that is a new ground."""
    lasts = [stills[-1] for stills in shown if stills]
    usual = [Counter(cells).most_common(1)[0][0] for cells in zip(*lasts, strict=True)]
    return usual * _mostly([old.patch != new.patch for old, new in zip(start, usual, strict=False)])


def _plainest(looks: Sequence[list[Example]], empty: Sequence[Cell]) -> Example:
    """One example of a mark, with no highlight."""
    middles = (own[len(own) // 2] for own in looks if own)
    return min(middles, key=lambda example: _distance(by_picture, example[1], empty[example[0]]))


def _unlike(marks: Marks, older: Examples, empty: Sequence[Cell]) -> Examples:
    """Those that aren't yet read as the mark that they are, though they are neither gone nor the other's."""

    def is_new(number: int, cell: Cell) -> bool:
        return marks.read(number, cell) not in MARKS and _distance(by_picture, cell, empty[number]) > _NOISE

    return [[example for example in own if is_new(*example)] for own in older]


def _mostly(outcomes: list[bool]) -> bool:
    return sum(outcomes) >= _ENOUGH * len(outcomes) > 0


def _same_pictures(ours: list[Example], theirs: list[Example]) -> bool:
    known = dict(ours)
    return _mostly([known[n] == cell for n, cell in theirs if n in known] or [theirs[0][1] == ours[0][1]])


def _target(plan: Plan, state: Position, move: Any) -> int:
    pairs = zip(plan.board(state), plan.board(state.play(move)), strict=True)
    return next(number for number, (old, new) in enumerate(pairs) if old == EMPTY != new)


def _distance(aspect: Aspect, one: Cell, other: Cell) -> float:
    if aspect is by_picture:
        return float(np.abs(array(one.patch) - array(other.patch)).mean())
    return float(aspect(one) != aspect(other))


def _oddness(aspect: Aspect, cells: Cells) -> list[float]:
    """How far each cell is from what most of them show."""
    if aspect is by_picture:
        patches = np.stack([array(cell.patch) for cell in cells])
        return [float(far) for far in np.abs(patches - np.median(patches, axis=0)).mean(axis=(1, 2, 3))]
    shown = list(map(aspect, cells))
    if len(set(shown)) == len(shown):  # each free cell has its number
        shown = [cell.text.isdigit() for cell in cells]
    usual = Counter(shown).most_common(1)[0][0]
    return [float(each != usual) for each in shown]


def _most_changed(aspect: Aspect, before: Cells, after: Cells, but: int) -> list[Example]:
    far, number = max((_distance(aspect, before[n], after[n]), n) for n in range(len(after)) if n != but)
    return [(number, after[number])] * (far > _NOISE)


def _read(marks: Marks, board: Any, start: Cells, stills: list[Cells]) -> str:
    return "".join(
        old if marks.aspect(cell) == marks.aspect(start[n]) else marks.read(n, cell)
        for n, (old, cell) in enumerate(zip(board, stills[-1] if stills else start, strict=True))
    )


def _fits(plan: Plan, state: Position, move: Any, seen: str, computer: int | None) -> bool:
    """Whether the board shows the move, and any reply, beyond doubt. Its empty cells may hold hints."""
    after = state.play(move)
    if computer is not None:
        boards = [plan.board(after.play(reply)) for reply in after.legal_moves()]
    elif len(state.axes) == 2 and set(plan.board(state)) == {EMPTY}:  # a mark in the wrong cell is a fault
        boards = [plan.board(state.play(other)) for other in state.legal_moves()]
    else:
        boards = [plan.board(after)]
    return any(_shows(seen, board) for board in boards)


def _shows(seen: str, board: Any) -> bool:
    return all(
        new == mark or (mark == EMPTY and new not in MARKS) for new, mark in zip(seen, board, strict=True)
    )
