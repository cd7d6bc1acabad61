"""The checks of one journey of the mouse, from the click on its start to its last step."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...engine.maze import Maze
from ...engine.maze_walls import WAYS
from ..speech.words import OVER, has
from .mazes import Puzzle
from .remarks import RESULT_MESSAGE, STEP_MESSAGE, Wording, remarks
from .script import Judgement, stopped
from .view import Place, View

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


class Journey(NamedTuple):
    """The views from the click on the start to the last step, and how many actions the first one took."""

    puzzle: Puzzle
    length: int
    views: list[View]
    whole: bool  # it has all the steps that the handout allows

    def out_at(self) -> int | None:
        on_edge = self.puzzle.walls.on_edge
        return next(
            (n for n, view in enumerate(self.views) if any(on_edge(*p) for p in marks_of(view))), None
        )

    def last_change(self) -> int:
        return max(
            (n for n in range(1, len(self.views)) if self.views[n].grids != self.views[n - 1].grids),
            default=0,
        )


class JourneyJudge:
    def __init__(self, firsts: list[Journey]) -> None:
        """Learns the program's words from its journeys of a first maze."""
        escapes = [(journey.views, out) for journey in firsts if (out := journey.out_at())]
        self._ordinary = remarks(view for views, out in escapes for view in views[:out])
        self._out = remarks(views[out] for views, out in escapes) - self._ordinary
        self._after = remarks(view for views, out in escapes for view in views[out + 1 : out + 4])
        self._when_shut = remarks(
            view for journey in firsts if journey.out_at() is None for view in journey.views
        )
        self._moves = any(len(marks_of(view)) > 1 for journey in firsts for view in journey.views[:12])

    def judgements(self, journey: Journey) -> Iterator[Judgement]:
        puzzle, length, view = journey.puzzle, journey.length, journey.views[0]
        if view.ending or walls_of(view) != puzzle.drawn or puzzle.start not in marks_of(view):
            did = (
                stopped(view)
                if view.ending
                else "didn't"
                if walls_of(view) == puzzle.drawn
                else "changed the walls"
            )
            yield Judgement(
                START,
                length,
                f"That click should mark {_at(puzzle.start)} as the start, but your program {did}.",
            )
            return
        yield Judgement(START, length)
        out = journey.out_at()
        visited = [puzzle.start]
        for index, view in enumerate(journey.views):
            new = sorted(marks_of(view).difference(visited))
            if fault := self._misstep(journey, index, new, visited, out is not None and index > out):
                if fault.check == STOPS and out is not None:  # what it did right up to the edge still counts
                    so_far = self._got_out(journey._replace(views=journey.views[: out + 1]), out, visited)
                    yield from (held for held in so_far if not held.message and held.check != STOPS)
                yield fault
                return
            if len(new) > 1 or (new and not index):
                what = "step" if index else "click"
                yield Judgement(STEPS, length + index, f"That {what} entered {len(new)} new squares at once.")
            elif new:
                yield Judgement(STEPS, length + index)
            if index and view.grids != journey.views[index - 1].grids and (out is None or index < out):
                silent = "The mouse took a step, but your program said nothing."
                last = out is None and index == journey.last_change()  # that silence is about the ending
                yield Judgement(STEP_MESSAGE, length + index, "" if view.message or last else silent)
            visited += new
        if journey.whole:
            yield from self._shut_in(journey) if out is None else self._got_out(journey, out, visited)

    def _misstep(
        self, journey: Journey, index: int, new: list[Place], visited: list[Place], out: bool
    ) -> Judgement | None:
        view, length = journey.views[index], journey.length + index
        if out and (view.ending or new):
            did = stopped(view) if view.ending else f"took it on to {_at(new[0])}"
            return Judgement(STOPS, length, f"The mouse was on the edge, and so out, but your program {did}.")
        if view.ending and not journey.puzzle.has_a_way_out:
            return Judgement(
                SHUT, length, f"This maze has no way out, but your program {stopped(view)}.", (PATH,)
            )
        if view.ending:
            return Judgement(PATH, length, f"The mouse should take a step, but your program {stopped(view)}.")
        if walls_of(view) != journey.puzzle.drawn:
            return Judgement(
                PATH, length, "That step changed the walls. The mouse must keep to open squares."
            )
        if new and (apart := set(new) - _joined(journey.puzzle.start, frozenset([*visited, *new]))):
            return Judgement(
                PATH,
                length,
                f"The mouse jumped to {_at(min(apart))}, which is next to no square that it had visited.",
            )
        return None

    def _shut_in(self, journey: Journey) -> Iterator[Judgement]:
        length = journey.length + min(journey.last_change() + 1, len(journey.views) - 1)
        if journey.puzzle.has_a_way_out:
            yield Judgement(
                PATH, length, "This maze has a way out, but your mouse goes no further towards it."
            )
        elif self._moves:
            news = remarks(journey.views) - self._ordinary - self._out
            if _ESCAPED.is_said(journey.views, self._ordinary):
                message = "This maze has no way out, but your program said that the mouse is out."
                yield Judgement(SHUT, length, message, (PATH,))
            elif news - self._after or _TRAPPED.is_said(journey.views, self._ordinary):
                yield Judgement(SHUT, length)
            else:
                vague = any(has(_SHUT_WORDS, sentence) for sentence in news)
                yield Judgement(
                    SHUT,
                    length,
                    "This maze has no way out, but your program never said so.",
                    (PATH,),
                    not vague,
                )

    def _got_out(self, journey: Journey, out: int, visited: list[Place]) -> Iterator[Judgement]:
        puzzle, views, length = journey.puzzle, journey.views, journey.length + out
        exits = {place for place in marks_of(views[out]) if puzzle.walls.on_edge(*place)}
        if not any(exits & _joined(puzzle.start, marks_of(view)) for view in (views[out], views[-1])):
            yield Judgement(PATH, length, "The mouse is out, but the marks don't join the start to the edge.")
            return
        if not (out or self._moves):
            return
        yield Judgement(PATH, length)
        for index in range(out + 1, len(views)):
            if exits & marks_of(views[out], "X") and not exits & marks_of(views[index], "X"):
                yield Judgement(
                    STOPS,
                    journey.length + index,
                    "The mouse was on the edge, and so out, but your program took it back in.",
                )
                return
        yield Judgement(STOPS, length)
        later = remarks(views[out + 1 :]) - self._ordinary
        if _TRAPPED.is_said(views[out : out + 2], self._ordinary):
            message = "The mouse is out, but your program said that there is no way out."
            yield Judgement(RESULT_MESSAGE, length + (not _TRAPPED.is_said([views[out]], ())), message)
        elif remarks([views[out]]) - self._ordinary or any(
            s in self._out or has(_OUT_WORDS, s) for s in later
        ):
            yield Judgement(RESULT_MESSAGE, length)
        else:
            # What is said only after an escape may announce it in words that we don't know.
            vague = bool(later - self._when_shut) or any(has(OVER, sentence) for sentence in later)
            yield Judgement(
                RESULT_MESSAGE, length, "The mouse is out, but your program didn't say so.", sure=not vague
            )
        yield from _method(journey, length, visited, exits)


def _method(journey: Journey, length: int, visited: list[Place], exits: set[Place]) -> Iterator[Judgement]:
    """The handout's own method, for an assignment that demands it."""
    puzzle, last = journey.puzzle, journey.views[-1]
    state, wanted = Maze.new(lines=puzzle.walls.lines, start=puzzle.start), [puzzle.start]
    while not state.game_over():
        state = state.play("step")
        wanted += [] if state.position in wanted else [state.position]
    if astray := next(
        ((ours, theirs) for ours, theirs in zip(wanted, visited, strict=False) if ours != theirs), None
    ):
        at = next(index for index, view in enumerate(journey.views) if astray[1] in marks_of(view))
        message = f"West, north, east, south leads next to {_at(astray[0])}, but your mouse went to {_at(astray[1])}."
        yield Judgement(ORDER, journey.length + at, message, (STEPS,))
    else:
        yield Judgement(ORDER, length)
    path = marks_of(last, "X")
    ends = [
        place
        for place in path
        if len(_beside(place) & path) < 2 and place != puzzle.start and place not in exits
    ]
    if unmarked := sorted({*ends, *(set(visited) - marks_of(last))}):
        yield Judgement(
            BACKTRACKING, length, f"The mouse backed out of {_at(unmarked[0])}, which should be marked O."
        )
    elif not exits & _joined(puzzle.start, path):
        yield Judgement(
            BACKTRACKING, length, "The path from the start to the edge should be marked X all the way."
        )
    elif marks_of(last, "O"):
        yield Judgement(BACKTRACKING, length)
