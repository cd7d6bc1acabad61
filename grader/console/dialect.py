"""A dialect, and the probes that confirm one: we believe it only where the moves land as expected."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from ...sandbox import Cause
from ..games import Board, Plan
from ..games.plan import EMPTY, MARKS, Game
from .entry import Entry
from .grid_picture import GridPicture, anchors, grid_pictures
from .heap_picture import heap_pictures
from .picture import Picture
from .screen import with_colour, without_colour
from .terminal import Exchange, Lines, Terminal

# One move in four may go astray, since a fault mustn't hide the dialect in which we would find it.
ENOUGH = 0.74
_MOST_TIMEOUTS = 3
_MOST_FLOODS = 40


@dataclass(frozen=True)
class Dialect:
    plan: Plan  # with the program's own heaps, where it has heaps
    opening: Lines
    entry: Entry
    picture: Picture
    computer: int | None = None
    landed: float = 0  # the share of first moves that showed where they should
    natural: bool = True  # drawn the right way up, and typed as the prompts ask

    @property
    def merit(self) -> tuple[bool, float, bool]:
        return self.computer is None, self.landed, self.natural

    def lines(self, game: Game) -> Lines:
        """What to type for these moves from the start. A pass is left out."""
        parts = map(self.plan.start.parts, game)
        return (*self.opening, *(line for move in parts if move for line in self.entry.lines(move)))


class TooCostly(Exception):
    """Wrong guesses keep running into limits."""


class Prober:
    """Runs guesses, each at most once. A probe's crash means a wrong guess, and is never a finding."""

    def __init__(self, terminal: Terminal, plan_with: Callable[..., Plan]) -> None:
        self._terminal, self._plan_with = terminal, plan_with
        self.plan = plan_with()
        self._runs: dict[Lines, list[Exchange]] = {}
        self._cost = 0.0

    def run(self, lines: Lines) -> list[Exchange]:
        if lines not in self._runs:
            if self._cost >= 1:
                raise TooCostly
            run = self._runs[lines] = self._terminal.run(lines)
            if (ending := run[-1].ending) and ending.cause not in (Cause.EXIT, Cause.CRASH):
                self._cost += 1 / (_MOST_FLOODS if ending.cause is Cause.OUTPUT else _MOST_TIMEOUTS)
        return self._runs[lines]

    def reply(self, lines: Lines) -> str | None:
        """What it prints after the last line, if it is then still waiting."""
        run = self.run(lines)
        return run[-1].text if len(run) > len(lines) and run[-1].ending is None else None

    def forgive(self) -> None:
        self._cost = 0

    def confirm(self, opening: Lines, entries: Callable[[Plan], Iterable[Entry]]) -> Dialect | None:
        """The best dialect that begins with these answers, if any is believable."""
        best: Dialect | None = None
        heaps = self.plan.start.axes[-1].name == "count"
        try:
            for dialect in (self._heap_dialects if heaps else self._grid_dialects)(opening, entries):
                if dialect.landed >= ENOUGH and (best is None or dialect.merit > best.merit):
                    best = dialect
                if best and best.merit[1:] == (1, True):
                    break
        except TooCostly:
            if best is None:
                raise
        return best

    def _stirs(self, opening: Lines, entry: Entry, moves: list[tuple[int, ...]]) -> bool:
        """A quick test: different moves get different replies."""
        replies = set()
        for tried, parts in enumerate(moves):
            replies.add(self.reply(opening + entry.lines(parts)))
            if len(replies - {None}) > 1:
                return True
            if tried and replies == {None}:
                break
        return False

    def _natural(self, opening: Lines, entry: Entry, parts: tuple[int, ...]) -> bool:
        """Java reads two numbers from one line or two alike. It means two if it prompts for the second."""
        return not entry.two_lines or bool((self.reply(opening + entry.lines(parts)[:1]) or "").strip())

    def _heap_dialects(self, opening: Lines, entries: Callable[[Plan], Iterable[Entry]]) -> Iterator[Dialect]:
        screen = "\n".join(exchange.text for exchange in self.run(opening))
        for picture, heaps in heap_pictures(screen):
            plan = self._plan_with(rows=heaps)
            takes = [
                (row, count) for row, size in enumerate(heaps) for count in sorted({1, min(2, size), size})
            ]
            for entry in entries(plan):
                if self._stirs(opening, entry, [(1, 1), (0, 1), (len(heaps) - 1, heaps[-1])]):
                    dialect = Dialect(
                        plan, opening, entry, picture, natural=self._natural(opening, entry, (0, 1))
                    )
                    # An empty row may be drawn in a way of its own, so those takes count too; but a limit on
                    # a take is another game, which we still want to recognise.
                    yield self._tried(dialect, [plan.start.move_at(t) for t in takes if t[1] <= 3])

    def _grid_dialects(self, opening: Lines, entries: Callable[[Plan], Iterable[Entry]]) -> Iterator[Dialect]:
        plan, start = self.plan, self.plan.start
        firsts = list(start.legal_moves())
        firsts = firsts if len(firsts) <= 16 else plan.rng("firsts").shuffled(firsts)[:16]
        quick = [start.parts(firsts[n]) for n in (len(firsts) // 2, 1, -1)]
        for entry in entries(plan):
            if self._stirs(opening, entry, quick):
                natural = self._natural(opening, entry, quick[0])
                for picture, alone in self._grid_pictures(opening, entry):
                    dialect = Dialect(
                        plan, opening, entry, picture, natural=natural and picture.layout.upright
                    )
                    yield self._tried_alone(dialect, firsts) if alone else self._tried(dialect, firsts)

    def _grid_pictures(self, opening: Lines, entry: Entry) -> Iterator[tuple[GridPicture, bool]]:
        start, found = self.plan.start, 0
        for alone in (False, True):
            for game, board in _sketches(self.plan):
                lines = (
                    line for move in (game[::2] if alone else game) for line in entry.lines(start.parts(move))
                )
                text = self.reply((*opening, *lines)) or ""
                for view in (without_colour, with_colour) if "\x1b" in text else (without_colour,):
                    for picture in grid_pictures(view, text, board, start.grid.columns, alone=alone):
                        found += 1
                        yield picture, alone
                if found > 20:
                    return

    def _shown(self, dialect: Dialect, moves: Game) -> list[tuple[Board, ...]]:
        return [dialect.picture.read(self.reply(dialect.lines([move])) or "")[0] for move in moves]

    def _tried(self, dialect: Dialect, moves: Game) -> Dialect:
        plan, picture = dialect.plan, dialect.picture
        picture.decoys = frozenset()
        shown = self._shown(dialect, moves)
        afters = [plan.start.play(move) for move in moves]
        landed = [plan.board(after) in boards for after, boards in zip(afters, shown, strict=True)]
        if sum(landed) > 2:
            decoys = frozenset.intersection(
                *(frozenset(boards) for boards, ok in zip(shown, landed, strict=True) if ok)
            )
            picture.decoys = (
                decoys - {plan.board(plan.start)} if isinstance(plan.board(plan.start), tuple) else decoys
            )
        # A program that always answers with a move of its own plays the other seat.
        replied = [
            not after.game_over()
            and any(plan.board(after.play(reply)) in boards[-1:] for reply in after.legal_moves())
            for after, boards in zip(afters, shown, strict=True)
        ]
        if sum(replied) >= ENOUGH * len(moves):
            return replace(dialect, computer=1, landed=sum(replied) / len(moves))
        return replace(dialect, landed=sum(landed) / len(moves))

    def _tried_alone(self, dialect: Dialect, moves: Game) -> Dialect:
        """For a program that may play a seat. The picture was learnt with our own mark as the first."""
        if (second := self._tried(dialect, moves)).computer is not None:
            return second
        picture, plan = dialect.picture, dialect.plan
        assert isinstance(picture, GridPicture)
        dialect = replace(
            dialect, picture=picture.with_marks((picture.marks[1], picture.marks[0])), computer=0
        )
        opened = dialect.picture.read(self.reply(dialect.opening) or "")[0][-1:]
        for state in (plan.start.play(move) for move in plan.start.legal_moves()):
            if plan.board(state) in opened:
                ours = list(state.legal_moves())[:16]
                landed = [
                    any(plan.board(after.play(reply)) in boards for reply in after.legal_moves())
                    for after, boards in zip(map(state.play, ours), self._shown(dialect, ours), strict=True)
                ]
                return replace(dialect, landed=sum(landed) / len(ours))
        return dialect

    def takes_all(self, dialect: Dialect) -> bool:
        """Whether a player may take the whole of the largest heap."""
        start = dialect.plan.start
        move = max(start.legal_moves(), key=lambda move: start.parts(move)[-1])
        return (
            dialect.computer is not None
            or dialect.plan.board(start.play(move)) in self._shown(dialect, [move])[0]
        )

    def larger_board(self, dialect: Dialect) -> bool:
        """Whether the program's grid goes on past the one that we have confirmed."""
        picture, start = dialect.picture, dialect.plan.start
        if not isinstance(picture, GridPicture) or dialect.computer is not None:
            return False
        first = self.reply(dialect.lines([start.legal_moves()[0]])) or ""
        if picture.has_another_row(first):
            return True
        middle = start.parts(start.legal_moves()[len(start.legal_moves()) // 2])
        for column in (start.axes[-1].size, -1):
            text = self.reply(dialect.opening + dialect.entry.lines((*middle[:-1], column))) or ""
            unchanged = picture.read(text)[0][-1:] == (dialect.plan.board(start),)
            if unchanged and picture.marks_drawn(text) >= picture.marks_drawn(first) > 0:
                return True
        return False


@lru_cache(maxsize=4)
def _sketches(plan: Plan) -> list[tuple[Game, str]]:
    """A few short openings, each ending on the first player's move with marks that fix a picture's layout."""
    rng, sketches = plan.rng("sketches"), {}
    for _ in range(200):
        game: list[Any] = []
        state = plan.start
        while not state.game_over() and len(game) < 7:
            game.append(rng.choice(state.legal_moves()))
            state = state.play(game[-1])
            board = str(plan.board(state))
            ours = [cell for cell, mark in enumerate(board) if mark == MARKS[0]]
            if len(game) % 2 and anchors(ours, state.grid.columns) and MARKS[1] in board and EMPTY in board:
                if not state.game_over():
                    sketches[board] = game
                break
    return sorted(((game, board) for board, game in sketches.items()), key=lambda sketch: len(sketch[0]))[:5]
