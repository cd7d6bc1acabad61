"""The checks of one run of the mouse, from the click on its start to its last step."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...engine.maze import Maze
from ...engine.maze_walls import WAYS
from ..speech.words import OVER, has
from .mazes import Course
from .remarks import RESULT_MESSAGE, STEP_MESSAGE, Wording, remarks
from .view import Place, View
from .walks import Outcome, stopped

LOAD, START, STEPS, PATH = "maze.load", "maze.start", "maze.steps", "maze.path"
STOPS, SHUT, ORDER, BACKTRACKING = "maze.stops", "maze.no-way-out", "maze.order", "maze.backtracking"

_OUT_WORDS = re.compile(r"\b(?:out|escap\w*|exit\w*|free\w*|solved|found|edge|win|won|succe\w*|made it)\b")
_SHUT_WORDS = re.compile(r"\b(?:no|stuck|trapped|cannot|impossible|unsolvable)\b")
_ESCAPED = Wording(
    r"(?:is|am|are|s|m|got|made it) (?:out|free)(?: of the maze)?$|escape[ds](?: the maze)?$"
    r"|(?:found|reached) (?:the|an?) (?:way out|exit)$",
    r"stuck|trap\w*|dead|fail\w*|un\w+|impossible|nobody|nothing|none|los\w+|sorry|give\w*|gave",
)
_TRAPPED = Wording(
    r"no (?:way out|exit|escape|solution)|(?:is|am|are|s|m) trapped|(?:cannot|can t) (?:get out|escape)|unsolvable",
    _OUT_WORDS.pattern,
)


def rows_of(view: View) -> tuple[str, ...]:
    return view.grids[0].rows if view.grids else ()


def marks_of(view: View, symbols: str = "XO") -> frozenset[Place]:
    return view.grids[0].find(symbols) if view.grids else frozenset()


def walls_of(view: View) -> tuple[str, ...]:
    return tuple(row.replace("X", ".").replace("O", ".") for row in rows_of(view))


def _beside(place: Place) -> set[Place]:
    return {(place[0] + down, place[1] + right) for down, right in WAYS.values()}


def _joined(start: Place, cells: frozenset[Place]) -> set[Place]:
    reached = [start]
    for place in reached:
        reached += _beside(place).intersection(cells).difference(reached)
    return set(reached)


def _at(place: Place) -> str:
    return f"row {place[0]}, column {place[1]}"


class Run(NamedTuple):
    """The views from the click on the start to the last step, and how many gestures the first one took."""

    course: Course
    length: int
    views: list[View]
    whole: bool  # it has all the steps that the handout allows

    def out_at(self) -> int | None:
        on_edge = self.course.walls.on_edge
        return next(
            (n for n, view in enumerate(self.views) if any(on_edge(*p) for p in marks_of(view))), None
        )

    def last_change(self) -> int:
        return max(
            (n for n in range(1, len(self.views)) if self.views[n].grids != self.views[n - 1].grids),
            default=0,
        )


class RunJudge:
    def __init__(self, firsts: list[Run]) -> None:
        """Learns the program's words from its runs of a first maze."""
        escapes = [(run.views, out) for run in firsts if (out := run.out_at())]
        self._ordinary = remarks(view for views, out in escapes for view in views[:out])
        self._out = remarks(views[out] for views, out in escapes) - self._ordinary
        self._after = remarks(view for views, out in escapes for view in views[out + 1 : out + 4])
        self._when_shut = remarks(view for run in firsts if run.out_at() is None for view in run.views)
        self._moves = any(len(marks_of(view)) > 1 for run in firsts for view in run.views[:12])

    def outcomes(self, run: Run) -> Iterator[Outcome]:
        course, length, view = run.course, run.length, run.views[0]
        if view.ending or walls_of(view) != course.drawn or course.start not in marks_of(view):
            did = (
                stopped(view)
                if view.ending
                else "didn't"
                if walls_of(view) == course.drawn
                else "changed the walls"
            )
            yield Outcome(
                START,
                length,
                f"That click should mark {_at(course.start)} as the start, but your program {did}.",
            )
            return
        yield Outcome(START, length)
        out = run.out_at()
        visited = [course.start]
        for index, view in enumerate(run.views):
            new = sorted(marks_of(view).difference(visited))
            if fault := self._misstep(run, index, new, visited, out is not None and index > out):
                if fault.check == STOPS and out is not None:  # what it did right up to the edge still counts
                    so_far = self._got_out(run._replace(views=run.views[: out + 1]), out, visited)
                    yield from (held for held in so_far if not held.message and held.check != STOPS)
                yield fault
                return
            if len(new) > 1 or (new and not index):
                what = "step" if index else "click"
                yield Outcome(STEPS, length + index, f"That {what} entered {len(new)} new squares at once.")
            elif new:
                yield Outcome(STEPS, length + index)
            if index and view.grids != run.views[index - 1].grids and (out is None or index < out):
                silent = "The mouse took a step, but your program said nothing."
                last = out is None and index == run.last_change()  # that silence is about the ending
                yield Outcome(STEP_MESSAGE, length + index, "" if view.message or last else silent)
            visited += new
        if run.whole:
            yield from self._shut_in(run) if out is None else self._got_out(run, out, visited)

    def _misstep(
        self, run: Run, index: int, new: list[Place], visited: list[Place], out: bool
    ) -> Outcome | None:
        view, length = run.views[index], run.length + index
        if out and (view.ending or new):
            did = stopped(view) if view.ending else f"took it on to {_at(new[0])}"
            return Outcome(STOPS, length, f"The mouse was on the edge, and so out, but your program {did}.")
        if view.ending and not run.course.has_a_way_out:
            return Outcome(
                SHUT, length, f"This maze has no way out, but your program {stopped(view)}.", (PATH,)
            )
        if view.ending:
            return Outcome(PATH, length, f"The mouse should take a step, but your program {stopped(view)}.")
        if walls_of(view) != run.course.drawn:
            return Outcome(PATH, length, "That step changed the walls. The mouse must keep to open squares.")
        if new and (apart := set(new) - _joined(run.course.start, frozenset([*visited, *new]))):
            return Outcome(
                PATH,
                length,
                f"The mouse jumped to {_at(min(apart))}, which is next to no square that it had visited.",
            )
        return None

    def _shut_in(self, run: Run) -> Iterator[Outcome]:
        length = run.length + min(run.last_change() + 1, len(run.views) - 1)
        if run.course.has_a_way_out:
            yield Outcome(PATH, length, "This maze has a way out, but your mouse goes no further towards it.")
        elif self._moves:
            news = remarks(run.views) - self._ordinary - self._out
            if _ESCAPED.is_said(run.views, self._ordinary):
                message = "This maze has no way out, but your program said that the mouse is out."
                yield Outcome(SHUT, length, message, (PATH,))
            elif news - self._after or _TRAPPED.is_said(run.views, self._ordinary):
                yield Outcome(SHUT, length)
            else:
                vague = any(has(_SHUT_WORDS, sentence) for sentence in news)
                yield Outcome(
                    SHUT,
                    length,
                    "This maze has no way out, but your program never said so.",
                    (PATH,),
                    not vague,
                )

    def _got_out(self, run: Run, out: int, visited: list[Place]) -> Iterator[Outcome]:
        course, views, length = run.course, run.views, run.length + out
        exits = {place for place in marks_of(views[out]) if course.walls.on_edge(*place)}
        if not any(exits & _joined(course.start, marks_of(view)) for view in (views[out], views[-1])):
            yield Outcome(PATH, length, "The mouse is out, but the marks don't join the start to the edge.")
            return
        if not (out or self._moves):
            return
        yield Outcome(PATH, length)
        for index in range(out + 1, len(views)):
            if exits & marks_of(views[out], "X") and not exits & marks_of(views[index], "X"):
                yield Outcome(
                    STOPS,
                    run.length + index,
                    "The mouse was on the edge, and so out, but your program took it back in.",
                )
                return
        yield Outcome(STOPS, length)
        later = remarks(views[out + 1 :]) - self._ordinary
        if _TRAPPED.is_said(views[out : out + 2], self._ordinary):
            message = "The mouse is out, but your program said that there is no way out."
            yield Outcome(RESULT_MESSAGE, length + (not _TRAPPED.is_said([views[out]], ())), message)
        elif remarks([views[out]]) - self._ordinary or any(
            s in self._out or has(_OUT_WORDS, s) for s in later
        ):
            yield Outcome(RESULT_MESSAGE, length)
        else:
            # What is said only after an escape may announce it in words that we don't know.
            vague = bool(later - self._when_shut) or any(has(OVER, sentence) for sentence in later)
            yield Outcome(
                RESULT_MESSAGE, length, "The mouse is out, but your program didn't say so.", sure=not vague
            )
        yield from _method(run, length, visited, exits)


def _method(run: Run, length: int, visited: list[Place], exits: set[Place]) -> Iterator[Outcome]:
    """The handout's own method, for an assignment that demands it."""
    course, last = run.course, run.views[-1]
    state, wanted = Maze.new(lines=course.walls.lines, start=course.start), [course.start]
    while not state.game_over():
        state = state.play("step")
        wanted += [] if state.position in wanted else [state.position]
    if astray := next(
        ((ours, theirs) for ours, theirs in zip(wanted, visited, strict=False) if ours != theirs), None
    ):
        at = next(index for index, view in enumerate(run.views) if astray[1] in marks_of(view))
        message = f"West, north, east, south leads next to {_at(astray[0])}, but your mouse went to {_at(astray[1])}."
        yield Outcome(ORDER, run.length + at, message, (STEPS,))
    else:
        yield Outcome(ORDER, length)
    path = marks_of(last, "X")
    ends = [
        place
        for place in path
        if len(_beside(place) & path) < 2 and place != course.start and place not in exits
    ]
    if unmarked := sorted({*ends, *(set(visited) - marks_of(last))}):
        yield Outcome(
            BACKTRACKING, length, f"The mouse backed out of {_at(unmarked[0])}, which should be marked O."
        )
    elif not exits & _joined(course.start, path):
        yield Outcome(
            BACKTRACKING, length, "The path from the start to the edge should be marked X all the way."
        )
    elif marks_of(last, "O"):
        yield Outcome(BACKTRACKING, length)
