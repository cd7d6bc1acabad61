"""Nim by clicks: a move is several clicks."""

from collections.abc import Iterator, Sequence
from typing import cast

from ....engine.nim import Nim
from ...actions.moves import Action, Board, Kind, Position
from ...actions.nim import Layout
from ...games.nim import NimPlan
from ...speech import Claim, Speech
from .clicking import Clicking
from .view import Act, View


class ClickedPlan(NimPlan):
    """No number is typed, so the only bad move that fits a script is a click on a cell with no pebble."""

    def illegal(self, state: Position, then: Action) -> list[Action]:
        left, full = cast(Nim, state).rows, cast(Nim, self.start).rows
        found = []
        for row, size in enumerate(left):
            why = (
                "a click on a pebble that has been taken"
                if size < full[row]
                else "a click where no pebble ever was"
            )
            found.append(Action(Kind.ILLEGAL, self._parts(row, size + 1), why=why))
        below = [Action(Kind.ILLEGAL, (len(left), 1), why="a click below the rows")] if left[1:] else []
        return [*found, *below]

    def off_board(self, then: Action) -> list[Action]:
        return []  # a click outside the grid ends a turn


class NimClicking(Clicking):
    """Takes a row's pebbles from its right-hand end, then clicks outside."""

    marks = ("", "")
    looks_first = True

    @property
    def _full(self) -> tuple[int, ...]:
        return cast(Nim, self.plan.start).rows

    def fits(self, view: View) -> bool:
        return (
            bool(view.grids)
            and view.grids[0].size[0] >= len(self._full)
            and view.grids[0].size[1] >= max(self._full)
        )

    def described(self) -> str:
        return f"a grid with room for {len(self._full)} rows of up to {max(self._full)} pebbles"

    def board(self, view: View) -> Board:
        counts = [row.count("O") for row in view.grids[0].rows] if self.fits(view) else []
        marks = sum(row.count("X") for grid in view.grids[:1] for row in grid.rows) + sum(counts)
        # A mark where no pebble ever was makes it a board of another shape.
        stray = (marks,) if marks > sum(self._full) or any(counts[len(self._full) :]) else ()
        return (*counts[: len(self._full)], *stray)

    def layout(self, shown: View) -> Layout:
        return Layout(cast(Nim, self.plan.start), shown.grids[0])

    def drawn(self, state: Position, shown: View) -> list[str]:
        layout = self.layout(shown)
        return layout.drawn(
            [p for row, count in zip(layout.rows, cast(Nim, state).rows, strict=True) for p in row[:count]]
        )

    def offers(self, action: Action) -> bool:
        return action.kind is not Kind.JUNK and (action.kind is not Kind.ILLEGAL or action.parts[-1] > 0)

    def groups(self, actions: Sequence[Action], shown: View, again: Act) -> Iterator[tuple[Act, ...]]:
        rows = shown.grids[0].rows if self.fits(shown) else ("O" * max(self._full),) * len(self._full)
        start = [[col for col, cell in enumerate(row) if cell == "O"] for row in rows]
        left = [list(row) for row in start]
        for action in actions:
            row, count = self.plan.start.move_at(action.parts) if action.parts else (0, 0)
            if action.kind is Kind.NEW_GAME:
                left = [list(row) for row in start]
                yield (again,)
            elif action.kind is Kind.MOVE:
                taken = [left[row].pop() if left[row] else 0 for _ in range(count)]
                yield (*(Act.click(row, col) for col in taken), Act.outside())
            else:
                cells = [
                    (r, col)
                    for r in (*range(row, len(rows)), *range(len(rows)))
                    for col in range(len(rows[0]))
                ]
                bare = next(((r, col) for r, col in cells if col not in left[r]), None)
                yield (Act.click(*bare),) if bare else (Act.outside(),)

    def message(self, views: Sequence[View], speech: Speech | None) -> str:
        """What ends the turn speaks for it, unless a pebble has already ended the game."""
        if speech is None:
            return "\n".join(view.message for view in views[-2:])
        early = [view.message for view in views[:-1] if speech.read(view.message).claim is not Claim.NOTHING]
        won = [message for message in early if speech.read(message).claim is Claim.WIN]
        return won[0] if won else "\n".join([*early, views[-1].message])
