"""Finds the gestures for all but a move: a pass, closing a refusal, a click off the board and a new game."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, product

from msgspec.structs import replace as replace_field

from ....sandbox import Cause
from ....sandbox.stills import Gesture, Scene
from ...actions.moves import NEW_GAME, Action, Kind, Script, action_for, script_of
from ...games.plan import EMPTY, Game, Plan
from .choices import press, ways_again
from .desk import PICTURES, Gestures, Stopped
from .following import Glance
from .running import Runner, Ways
from .showing import Pixels, at_rest, middle, pane_of, pixels

_LEAST_MARGIN = 12  # pixels
_BLANK = 16  # of 255: how far the colours of an empty margin may differ


def first_ways(runner: Runner) -> Ways:
    """Those that a game needs."""
    return Ways(passing=_passing(runner), dismiss=_dismissal(runner), outside=_outside(runner))


def _shows(runner: Runner, glance: Glance | None) -> bool:
    state = glance and glance.place.state
    return bool(glance and state and runner.board.plan.board(state) in glance.boards)


def _passing(runner: Runner) -> Gestures:
    plan = runner.board.plan
    games = sorted((game for game in plan.games if not all(map(plan.start.parts, game[:-1]))), key=len)
    if not games or runner.board.computer is not None:
        return ()
    script = script_of(plan.start, games[0])
    count = next(count for count, action in enumerate(script) if not action.parts)
    if not (glance := runner.last(script[:count])):
        return ()
    labels = [text for text in sorted(glance.place.sight.controls) if re.search(r"(?i)pass|skip|^ok", text)]
    ways = ((), *map(press, labels))
    return next(
        (w for w in ways if _shows(runner, runner.with_ways(Ways(passing=w)).last(script[: count + 2]))), ()
    )


def _dismissal(runner: Runner) -> Gestures:
    plan, state = runner.board.plan, runner.board.first
    script = (action_for(state, state.legal_moves()[0]),)
    if runner.board.computer is None and (refusal := plan.first_refusal()):
        script = (*script_of(plan.start, refusal[0]), refusal[1])
    elif len(state.axes) == 2:
        script = (*script, Action(Kind.ILLEGAL, script[0].parts))
    if not ((glance := runner.last(script)) and glance.place.sight.blocked):
        return ()
    return next(map(press, sorted(glance.place.sight.controls)), ())


def _outside(runner: Runner) -> dict[tuple[int, ...], Gesture]:
    """Clicks on the blank margins of a drawn board, on each side that has no use of its own."""
    board, found = runner.board, {}
    layout, axes = board.layout, board.plan.start.axes
    picture = pixels(pane_of(at_rest(runner.desk.last(board.opening, PICTURES)), layout.pane))
    if layout.widgets or picture is None or layout.clicks[0].widget >= 0:
        return {}
    for axis, beyond in product(range(len(axes)), (False, True)):
        ranges = [range(each.size) for each in axes]
        ranges[axis] = range(edge := axes[axis].size if beyond else -1, edge + 1)
        side = {parts: click for parts in product(*ranges) if (click := _margin(runner, picture, parts))}
        if not any(_has_a_use(runner.with_ways(Ways(outside=side)), parts) for parts in side):
            found |= side
    return found


def _nearest(runner: Runner, parts: tuple[int, ...]) -> tuple[int, ...]:
    axes = runner.board.plan.start.axes
    return tuple(min(max(part, 0), axis.size - 1) for part, axis in zip(parts, axes, strict=True))


def _has_a_use(runner: Runner, parts: tuple[int, ...]) -> bool:
    """Whether a click there counts as the nearest cell, or works a control that we can't see."""
    state, nearest = runner.board.first, _nearest(runner, parts)
    first = next(a for move in state.legal_moves() if (a := action_for(state, move)).parts != nearest)
    before, glance = runner.last((first,)), runner.last((first, Action(Kind.RANGE, parts)))
    if before is None or glance is None or glance.wiped or glance.place.sight.blocked or not glance.boards:
        return not (glance and glance.ending and glance.ending.cause is not Cause.EXIT)
    if glance.ending or glance.place.board == before.place.board:
        return glance.ending is not None and glance.ending.cause is Cause.EXIT
    meant = runner.last((first, Action(Kind.MOVE, nearest)))
    return meant is not None and meant.place.board == glance.place.board


def _margin(runner: Runner, picture: Pixels, parts: tuple[int, ...]) -> Gesture | None:
    layout, nearest = runner.board.layout, _nearest(runner, parts)
    (_, _, width, height), near = layout.boxes[0], layout.click(nearest)
    down, across = (0, *(part - other for part, other in zip(parts, nearest, strict=True)))[-2:]
    x, y = near.x + across * width, near.y + down * height
    left, top = max(x - width * 2 // 5, 0), max(y - height * 2 // 5, 0)
    area = picture[top : max(y + height * 2 // 5, 0), left : max(x + width * 2 // 5, 0)]
    if min(area.shape[:2]) < _LEAST_MARGIN or (area.max(axis=(0, 1)) - area.min(axis=(0, 1))).max() > _BLANK:
        return None
    x, y = middle((left, top, area.shape[1], area.shape[0]))
    return Gesture("click", pane=layout.pane, x=x, y=y)


def _open_to_both(plan: Plan) -> Iterator[tuple[Game, tuple[int, ...]]]:
    """Moves that a game begins with, and a move that is legal both before and after the last of them."""
    for count, game in product(range(2, 8), plan.games):
        before, after = plan.end_of(game[: count - 1]), plan.end_of(game[:count])
        for move in after.legal_moves() if len(game) > count else ():
            if move in before.legal_moves() and move not in game[:count]:
                yield game[:count], after.parts(move)


def pointer_shows_turn(runner: Runner) -> bool:
    """Whether a free cell under the pointer, or its column, looks different for the two players."""
    board, layout, start = runner.board, runner.board.layout, runner.board.plan.start
    if (found := next(_open_to_both(board.plan), None)) is None:
        return False
    game, click = found[0], layout.click(found[1])
    pointed = Runner(runner.desk, board, runner.ways, replace_field(layout.shots, rest=(click.x, click.y)))
    first, second = (pointed.last(script_of(start, moves)) for moves in (game[:-1], game))
    if not (first and second):
        return False
    at, ours, theirs = layout.clicks.index(click), first.place.sight, second.place.sight
    under = slice(at, None, len(layout.clicks))  # the cell, or all of the column
    beside = ours.words == theirs.words and (ours.looks, ours.sides) != (theirs.looks, theirs.sides)
    return ours.cells[under] != theirs.cells[under] or beside


def _widgets(scene: Scene) -> list[object]:
    return [pane.widgets for still in scene.stills for pane in still.panes]


class NewGames:
    """`unfound` says that something offers a new game, but we couldn't follow it."""

    def __init__(self, runner: Runner, ended: list[Script]) -> None:
        self._runner, self.unfound = runner, False
        self.ways = runner.ways
        by_length = sorted(ended, key=len)
        for script in dict.fromkeys(by_length[:1] + by_length[-1:]):
            if (way := self._way(script)) is not None:
                self.ways, self.unfound = replace(self.ways, again=way), False
                if way and runner.board.computer is None and self._begins(script[:1], way):
                    self.ways = replace(self.ways, midway=way)
                return

    def _way(self, script: Script) -> Gestures | None:
        runner, board = self._runner, self._runner.board
        done = next(runner.play([script]))
        if (end := done[-1].glance) is None or end.ending:
            return None
        played = tuple(gesture for gestures, _ in done for gesture in gestures)
        plain, others = ways_again(self._scene(played))
        unasked = board.plan.is_new(end.place.board) and not end.place.sight.blocked
        firsts = []
        for first in chain([()] * unasked, self._live(played, [*plain, *others, (board.layout.clicks[0],)])):
            if self._begins(script, first):
                return first
            firsts.append(first)
        rests = [board.opening[skip:] for skip in reversed(range(len(board.opening)))]
        for first in firsts:
            then = self._scene(played + first)
            if not first or _widgets(then) != _widgets(self._scene(played)):
                for rest in (*rests, *ways_again(then).plain[:2], press("Yes")):
                    if self._begins(script, first + rest):
                        return first + rest
        # No way gives a clean game. One that plainly should, and leads to no other screen, shows the fault.
        self.unfound |= bool(plain) or unasked
        return next(
            (way for way in [*[()] * unasked, *plain] if self._stays(script, way, done[0].glance, end)), None
        )

    def _scene(self, gestures: Gestures) -> Scene:
        """The last. Raises `Stopped` at a limit."""
        scene = self._runner.desk.recall(gestures, self._runner.shots)[-1]
        if scene.ending and scene.ending.at_limit:
            raise Stopped(gestures, scene.ending)
        return scene

    def _live(self, played: Gestures, ways: list[Gestures]) -> Iterator[Gestures]:
        """Those that do anything. After one that doesn't, the next is tried in the same run."""
        end, tried = self._scene(played), played
        for way in ways:
            scene = self._scene(tried := tried + way)
            if scene.ending or end.reading or set(scene.stills) != {at_rest(end)}:
                tried = played
                yield way

    def _after(self, script: Script, way: Gestures) -> Glance | None:
        return self._runner.with_ways(replace(self.ways, again=way, midway=way)).last(script)

    def _begins(self, script: Script, way: Gestures) -> bool:
        """Whether a first move now shows on a fresh board."""
        runner, start = self._runner, self._after((*script, NEW_GAME), way)
        if not (start and start.boards and runner.board.plan.is_new(start.boards[-1])) or start.ending:
            return False
        if not ((state := start.place.state) and _shows(runner, start)):
            return runner.board.computer is not None  # which has taken the other seat
        moved = self._after((*script, NEW_GAME, action_for(state, state.legal_moves()[0])), way)
        alone = runner.board.computer is not None
        return _shows(runner, moved) or bool(
            alone and moved and moved.place.board.count(EMPTY) < start.place.board.count(EMPTY)
        )

    def _stays(self, script: Script, way: Gestures, *before: Glance | None) -> bool:
        glance = self._after((*script, NEW_GAME), way)
        if glance is None or (glance.ending and glance.ending.cause is Cause.EXIT):
            return False
        known = {re.sub(r"\d", "", text) for each in before if each for text in each.place.sight.controls}
        sight = glance.place.sight
        same = all(re.sub(r"\d", "", text) in known for text in sight.controls)
        return bool(glance.ending or glance.error) or (same and bool(glance.boards) and not sight.blocked)
