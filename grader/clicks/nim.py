"""Nim by clicks: a move is several clicks, and the rules of a turn are checks of their own."""

from collections.abc import Iterator, Sequence
from typing import cast

from msgspec.structs import replace

from ...engine.nim import Nim
from ..assignment import Assignment
from ..games import Board
from ..games.nim import NimPlan
from ..referee import verdicts
from ..referee.checks import RESTART
from ..referee.script import Action, Kind, Position
from ..results import Examination, Verdict
from ..speech import Claim, Speech
from . import nim_turns, two_players
from .clicking import Clicking
from .examiner import Examiner, ScriptDoor
from .view import Act, View
from .window import Window

_REFUSAL = "messages.refusal"


def titles(assignment: Assignment) -> dict[str, str]:
    return two_players.titles(assignment) | nim_turns.TITLES


def examine(assignment: Assignment, window: Window, first: View) -> Examination:
    clicking = NimClicking(_ClickedPlan(verdicts.plan_of(assignment).start, assignment.seed))
    door = two_players.open_door(assignment, window, first, clicking)
    found = two_players.refereed(assignment, window, first, clicking, door)
    assert door.speech is not None
    failed = {check.id for check in found.checks if check.status is Verdict.FAILED}
    passed = {check.id for check in found.checks if check.status is Verdict.PASSED}
    turns = nim_turns.Turns(cast(Nim, clicking.plan.start), door.shown, door.speech, passed)
    by_clicks = ScriptDoor(window, door.opening)
    runs = list(by_clicks.play(turns.scripts()))
    judged = (*nim_turns.TITLES, *passed & {RESTART, _REFUSAL})
    blockers = dict.fromkeys(judged, ("legality.accepts", nim_turns.PEBBLES, "messages.turn"))
    own = Examiner(by_clicks, turns, failed).verdicts(runs, blockers)
    # Two of the referee's checks have more to answer for here, and stand unless that shows a fault.
    kept = [check for check in own if check.id in nim_turns.TITLES or check.frames]
    redrawn = (
        replace(check, frames=[replace(f, board=f.board and turns.redrawn(f.board)) for f in check.frames])
        for check in found.checks
    )
    checks = {check.id: check for check in (*redrawn, *kept)}
    coverage = found.coverage | {"scripts": found.coverage["scripts"] + len(runs)}
    return replace(found, checks=list(checks.values()), coverage=coverage)


class _ClickedPlan(NimPlan):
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
            found.append(Action(Kind.ILLEGAL, (row, size + 1), why=why))
        return [*found, Action(Kind.ILLEGAL, (len(left), 1), why="a click below the rows")]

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

    def drawn(self, state: Position) -> list[str]:
        return [row.replace("*", "O") for row in state.grid.to_rows()]

    def offers(self, action: Action) -> bool:
        return action.kind is not Kind.JUNK and (action.kind is not Kind.ILLEGAL or action.parts[1] > 0)

    def groups(self, actions: Sequence[Action], shown: View, again: Act) -> Iterator[tuple[Act, ...]]:
        rows = shown.grids[0].rows if self.fits(shown) else ("O" * max(self._full),) * len(self._full)
        start = [[col for col, cell in enumerate(row) if cell == "O"] for row in rows]
        left = [list(row) for row in start]
        for action in actions:
            row, count = action.parts or (0, 0)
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
