"""Turns scripts into gestures, plays them, and gives a glance after each action."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from ....sandbox.stills import Gesture, Scene, Shots, Take
from ...actions.moves import Action, Kind, Script
from ...games.plan import EMPTY, swapped
from .board import Board
from .desk import Desk, Gestures
from .following import Follower, Glance, Place


@dataclass(frozen=True)
class Ways:
    """The gestures for all but a move."""

    passing: Gestures = ()  # none if it passes unasked
    dismiss: Gestures = ()  # closes the window in which it refuses a move
    again: Gestures | None = None  # begins a new game after one has ended; none if it does so unasked
    midway: Gestures | None = None  # and before that
    outside: Mapping[tuple[int, ...], Gesture] = field(
        default_factory=dict
    )  # by the parts of a move off the board


class Done(NamedTuple):
    gestures: Gestures
    glance: Glance | None  # None for a pass that it makes unasked


class Runner:
    def __init__(self, desk: Desk, board: Board, ways: Ways, shots: Shots) -> None:
        self.desk, self.board, self.ways, self.shots = desk, board, ways, shots
        self._follower = Follower(board)
        by_cells = len(board.first.axes) == 1 and len(board.layout.clicks) > board.layout.columns
        self._must_look = by_cells and board.computer is not None  # to know where our disc will land
        self._last = cache(self.last)

    def with_ways(self, ways: Ways) -> "Runner":
        return Runner(self.desk, self.board, ways, self.shots)

    def last(self, script: Script) -> Glance | None:
        """None if the run didn't get that far."""
        done = next(self.play([script]))
        return done[-1].glance if len(done) > len(script) else None

    def play(
        self, scripts: Sequence[Script], *, fresh: bool = False, again: bool = False, seed: int | None = None
    ) -> Iterator[list[Done]]:
        """Each run begins with the opening. What an earlier script has shown isn't looked at again.

        Against the computer, what it has played before is recalled, unless it is wanted `again`.
        """
        grouped, takes, shared, planned = [self._groups(script) for script in scripts], [], [], set[Script]()
        for script, groups in zip(scripts, grouped, strict=True):
            count = next((n for n in range(len(groups) - 2, -1, -1) if script[:n] in planned), -1)
            known = sum(map(len, groups[: count + 1])) + 1 if count >= 0 else len(groups[0])
            takes.append(Take(tuple(gesture for group in groups for gesture in group), known))
            shared.append(count + 1)
            planned.update(() if fresh else (script[:n] for n in range(len(groups))))
        seen: dict[Script, Done] = {}
        if self.board.computer is None or fresh or again or seed is not None:
            runs = self.desk.play(takes, self.shots, fresh=fresh, seed=seed)
        else:
            runs = (self.desk.recall(take.gestures, self.shots) for take in takes)
        for script, groups, count, scenes in zip(scripts, grouped, shared, runs, strict=True):
            done = [seen[script[:n]] for n in range(count) if script[:n] in seen]
            if len(done) == count:
                self._follow(script, groups, scenes, done)
            seen |= {script[:n]: done[n] for n in range(count, len(done))}
            yield done

    def _groups(self, script: Script) -> list[Gestures]:
        """The opening, then each action's gestures, up to one that can't be given."""
        groups, ways, layout, state = (
            [self.board.opening],
            self.ways,
            self.board.layout,
            self.board.plan.start,
        )
        midway = self.board.computer is None and any(action.kind is Kind.NEW_GAME for action in script)
        played = Counter[tuple[int, ...]]()
        for count, action in enumerate(script):
            if action.kind is Kind.NEW_GAME:
                group = ways.midway if midway and not state.game_over() else ways.again
                state = self.board.plan.start
                played.clear()
            elif action.kind is Kind.RANGE:
                group = (ways.outside[action.parts], *ways.dismiss) if action.parts in ways.outside else None
            else:
                height = (
                    self._discs(script[:count], action.parts) if self._must_look else played[action.parts]
                )
                group = (layout.click(action.parts, height),) if action.parts else ways.passing
                played[action.parts] += action.kind is Kind.MOVE
                group += ways.dismiss * (action.kind is Kind.ILLEGAL)
            if group is None:
                break
            if midway and action.kind in (Kind.MOVE, Kind.PASS):
                state = state.play(state.move_at(action.parts))
            groups.append(group)
        return groups

    def _discs(self, script: Script, column: tuple[int, ...]) -> int:
        """How many a column shows after this script."""
        shown = glance.place.board if (glance := self._last(script)) else ""
        return sum(mark != EMPTY for mark in shown[column[0] :: self.board.layout.columns])

    def _follow(self, script: Script, groups: list[Gestures], scenes: list[Scene], done: list[Done]) -> None:
        if not done:
            done.append(Done(groups[0], self._follower.opened(tuple(scenes[: len(groups[0]) + 1]))))
        at = sum(map(len, groups[: len(done)])) + 1
        last = next(glance for _, glance in reversed(done) if glance)
        place = last.place
        if done[-1].glance is None and place.state:
            place = place._replace(state=place.state.play(place.state.forced_pass()))
        for action, group in zip(script[len(done) - 1 :], groups[len(done) :], strict=False):
            own = tuple(scenes[at : at + len(group)])
            at += len(group)
            if last.ending or (group and not own) or not _can_be_given(action, group, last):
                return
            glance = self._follower.after(place, action, own)
            if action.kind is Kind.PASS and not group:
                if glance.place.state is None:
                    return
                done.append(Done((), None))
                place = glance.place
                continue
            if place.later and action.kind is Kind.MOVE and self._is_the_others(place, glance):
                return
            if action.kind is Kind.NEW_GAME and not _is_pressed(group) and not self._is_new(glance):
                return  # this way doesn't follow every ending
            done.append(Done(group[: len(own)], last := glance))
            place = glance.place

    def _is_the_others(self, place: Place, glance: Glance) -> bool:
        """Where the start holds marks, a game that the other player begins has other first moves than ours."""
        start = self.board.plan.board(self.board.plan.start)
        return swapped(start) != start == place.board == glance.place.board and glance.ending is None

    def _is_new(self, glance: Glance) -> bool:
        return glance.ending is not None or self.board.plan.is_new(glance.place.board)


def _is_pressed(group: Gestures) -> bool:
    return bool(group) and group[0].verb == "press"


def _can_be_given(action: Action, group: Gestures, last: Glance) -> bool:
    sight = last.place.sight
    if action.kind is Kind.NEW_GAME:
        return not _is_pressed(group) or group[0].text in sight.controls
    return action.kind is Kind.PASS or not sight.blocked
