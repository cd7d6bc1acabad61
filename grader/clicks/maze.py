"""The checks of a mouse in a maze."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from ...engine.maze import Maze
from ...engine.maze_walls import WAYS
from ..assignment import Assignment
from ..referee.checks import RESTART
from ..results import Examination
from ..speech.words import OVER, has
from .mazes import Course, courses
from .remarks import RESULT_MESSAGE, STEP_MESSAGE, remarks
from .view import Act, Place, View, new_game_control
from .walks import NEW_GAME, Gesture, Outcome, Rules, Walk, Walker, pressing, stopped
from .window import Window

LOAD, START, STEPS, PATH = "maze.load", "maze.start", "maze.steps", "maze.path"
STOPS, SHUT, ORDER, BACKTRACKING = "maze.stops", "maze.no-way-out", "maze.order", "maze.backtracking"
TITLES = {
    LOAD: "A maze is loaded from the file that is named",
    START: "The mouse starts on the open square that is clicked",
    STEPS: "A step enters at most one new square",
    PATH: "The mouse finds a true path out",
    STOPS: "The mouse stops at the edge",
    SHUT: "A maze with no way out is reported",
    ORDER: "The mouse tries west, north, east and south, in that order",
    BACKTRACKING: "The path is marked X, and each square backed out of O",
    STEP_MESSAGE: "It prompts for a maze and a start, and reports each step",
    RESULT_MESSAGE: "The end is announced",
    RESTART: "A new game starts clean",
}
STEPS_A_CELL = 10

_OUT_WORDS = re.compile(r"\b(?:out|escap\w*|exit\w*|free\w*|solved|found|edge|win|won|succe\w*|made it)\b")
_SHUT_WORDS = re.compile(r"\b(?:no|stuck|trapped|cannot|impossible|unsolvable)\b")


def examine(assignment: Assignment, window: Window, first: View) -> Examination:
    known = {course.file: course for course in courses(assignment.seed)}
    script = _Scripts(window, first, list(known.values()))
    walks = script.walks()
    window.allow_sharing([[act for gesture in walks[0] for act in gesture.acts]])
    walker = Walker(window)
    runs = list(walker.play(walks))
    judge = _Judge(known, runs)
    rules = Rules(judge.outcomes, judge.boards)
    walker.judge(rules, runs)
    asked = [check for check in TITLES if check in assignment.checks or check not in (ORDER, BACKTRACKING)]
    checks = walker.verdicts(rules, dict.fromkeys(asked, (LOAD, START, PATH, STOPS)))
    return Examination(checks=checks, coverage={"scripts": walker.scripts, "mazes": len(known)})


def _drawn(course: Course) -> tuple[str, ...]:
    return tuple(line.replace(" ", ".") for line in course.walls.lines)


def _rows(view: View) -> tuple[str, ...]:
    return view.grids[0].rows if view.grids else ()


def _marks(view: View, symbols: str = "XO") -> frozenset[Place]:
    return view.grids[0].find(symbols) if view.grids else frozenset()


def _walls(view: View) -> tuple[str, ...]:
    return tuple(row.replace("X", ".").replace("O", ".") for row in _rows(view))


def _beside(place: Place) -> set[Place]:
    return {(place[0] + down, place[1] + right) for down, right in WAYS.values()}


def _joined(start: Place, cells: frozenset[Place]) -> set[Place]:
    reached = [start]
    for place in reached:
        reached += _beside(place).intersection(cells).difference(reached)
    return set(reached)


def _at(place: Place) -> str:
    return f"row {place[0]}, column {place[1]}"


class _Scripts:
    def __init__(self, window: Window, first: View, known: list[Course]) -> None:
        self._courses = known
        self._step = pressing("step", first, "Step", "next|move")
        self._again = Gesture(NEW_GAME, (new_game_control(first) or Act.button("New Game"),))
        (load,) = pressing("load", first, "Load", "open|file|read").acts
        # The name may be typed before the control is used, or after it, or be enough by itself.
        ways = [(Act.type(""), load), (Act.enter(""), load), (load, Act.enter(""))]
        tries = window.play([self._naming(way, known[0].file) for way in ways])
        self._way = next(
            (way for way, views in zip(ways, tries, strict=True) if _walls(views[-1]) == _drawn(known[0])),
            ways[0],
        )

    @staticmethod
    def _naming(way: tuple[Act, ...], file: str) -> tuple[Act, ...]:
        return tuple(act._replace(text=file) if act.verb in ("type", "enter") else act for act in way)

    def _load(self, file: str) -> Gesture:
        return Gesture("load", self._naming(self._way, file), f"load {file}")

    def _run(self, course: Course, steps: int | None = None, astray: Act | None = None) -> Walk:
        """Load, click, and step: by default to past the most that the handout allows."""
        refused = (
            [Gesture("astray", (astray,), "wall" if astray.verb == "click" else "outside")] if astray else []
        )
        start = Gesture("start", (Act.click(*course.start),), "{},{}".format(*course.start))
        count = STEPS_A_CELL * course.open_cells + 2 if steps is None else steps
        return (self._load(course.file), *refused, start, *[self._step] * count)

    def walks(self) -> list[Walk]:
        one, other, *_ = self._courses
        shut = next(course for course in self._courses if not _solved(course).escaped)
        walks = [self._run(course) for course in self._courses]
        walks += [self._run(one, astray=act) for act in (Act.click(1, 1), Act.outside())]
        walks.append((self._load("no-such-maze.txt"), *self._run(one)))
        for before in (
            self._run(one, 1),
            self._run(one, 3),
            self._run(shut, 3),
            self._run(self._courses[-3], 3),
        ):
            walks.append((*before, *self._run(other)))
            walks.append((*before, self._again, *self._run(other)))
        for course, steps in ((one, 1), (one, 3), (self._courses[8], 4)):
            walks.append((*self._run(course, steps), self._again, *self._run(course)[1:]))
        return walks


def _solved(course: Course) -> Maze:
    return Maze.new(lines=course.walls.lines, start=course.start).finished()


class _Run(NamedTuple):
    """The views from the click on the start to the last step, and how many gestures the first one took."""

    course: Course
    length: int
    views: list[View]
    whole: bool  # it has all the steps that the handout allows

    def out_at(self) -> int | None:
        on_edge = self.course.walls.on_edge
        return next((n for n, view in enumerate(self.views) if any(on_edge(*p) for p in _marks(view))), None)

    def last_change(self) -> int:
        return max(
            (n for n in range(1, len(self.views)) if self.views[n].grids != self.views[n - 1].grids),
            default=0,
        )


class _Judge:
    def __init__(self, known: dict[str, Course], runs: list[tuple[Walk, list[View]]]) -> None:
        self._known = known
        firsts = [
            self._run(walk, views, 2, known[walk[0].name[5:]])
            for walk, views in runs
            if walk[1].kind == "start"
        ]
        escapes = [(run.views, out) for run in firsts if (out := run.out_at())]
        self._ordinary = remarks(view for views, out in escapes for view in views[:out])
        self._out = remarks(views[out] for views, out in escapes) - self._ordinary
        self._after = remarks(view for views, out in escapes for view in views[out + 1 : out + 4])
        self._moves = any(len(_marks(view)) > 1 for run in firsts for view in run.views[:12])

    @staticmethod
    def _run(walk: Walk, views: list[View], length: int, course: Course) -> _Run:
        steps = len(list(takewhile(lambda gesture: gesture.kind == "step", walk[length:])))
        return _Run(
            course, length, views[length : length + steps + 1], steps > STEPS_A_CELL * course.open_cells
        )

    def boards(self, walk: Walk, views: list[View]) -> list[list[str]]:
        """The last maze's true walls, with the program's marks on its open squares."""
        named = [self._known[g.name[5:]] for g in walk if g.kind == "load" and g.name[5:] in self._known]
        maze = _drawn(named[-1]) if named else ()
        boards = []
        for view in views:
            marks = {place: symbol for symbol in "XO" for place in _marks(view, symbol)}
            marks = marks if list(map(len, _rows(view))) == list(map(len, maze)) else {}
            boards.append(
                [
                    "".join(cell if cell == "*" else marks.get((r, c), cell) for c, cell in enumerate(row))
                    for r, row in enumerate(maze)
                ]
            )
        return boards

    def outcomes(self, walk: Walk, views: list[View]) -> Iterator[Outcome]:
        if not views[0].message:
            yield Outcome(STEP_MESSAGE, 0, "Your program should begin by asking for a maze.")
        course, blame = None, ""
        for length, (gesture, view) in enumerate(zip(walk, views[1:], strict=False), 1):
            if gesture.kind == "load":
                # A fault in a second maze that the same maze doesn't show alone comes from the loading.
                blame = LOAD if length > 1 and walk[length - 2].kind != NEW_GAME else ""
                course = self._known.get(gesture.name[5:])
                found = _loaded(course, length, view)
            elif gesture.kind == NEW_GAME:
                found = _restarted(length, view)
            elif course is None or gesture.kind == "step" or _walls(views[length - 1]) != _drawn(course):
                continue  # the steps are judged with their start; and a new game may have cleared the maze
            elif gesture.kind == "astray":
                found, blame = _refused(length, views[length - 1], view), START
            else:
                found = self._ran(self._run(walk, views, length, course))
            for outcome in found:
                if outcome.message and blame and outcome.check not in (blame, RESTART):
                    after = "an earlier Load" if blame == LOAD else "a click that was refused"
                    message = f"{outcome.message} This happens only after {after}."
                    yield Outcome(
                        blame, outcome.length, message, (outcome.check, *outcome.unless), outcome.sure
                    )
                else:
                    yield outcome
                if outcome.message and outcome.check in (LOAD, START, PATH, STOPS, RESTART):
                    return

    def _ran(self, run: _Run) -> Iterator[Outcome]:
        course, length, view = run.course, run.length, run.views[0]
        if view.ending or _walls(view) != _drawn(course) or course.start not in _marks(view):
            did = (
                stopped(view)
                if view.ending
                else "didn't"
                if _walls(view) == _drawn(course)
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
            new = sorted(_marks(view).difference(visited))
            if fault := self._misstep(run, index, new, visited, out is not None and index > out):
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
        self, run: _Run, index: int, new: list[Place], visited: list[Place], out: bool
    ) -> Outcome | None:
        view, length = run.views[index], run.length + index
        if out and (view.ending or new):
            did = stopped(view) if view.ending else f"took it on to {_at(new[0])}"
            return Outcome(STOPS, length, f"The mouse was on the edge, and so out, but your program {did}.")
        if view.ending and not _solved(run.course).escaped:
            return Outcome(
                SHUT, length, f"This maze has no way out, but your program {stopped(view)}.", (PATH,)
            )
        if view.ending:
            return Outcome(PATH, length, f"The mouse should take a step, but your program {stopped(view)}.")
        if _walls(view) != _drawn(run.course):
            return Outcome(PATH, length, "That step changed the walls. The mouse must keep to open squares.")
        if new and (apart := set(new) - _joined(run.course.start, frozenset([*visited, *new]))):
            return Outcome(
                PATH,
                length,
                f"The mouse jumped to {_at(min(apart))}, which is next to no square that it had visited.",
            )
        return None

    def _shut_in(self, run: _Run) -> Iterator[Outcome]:
        length = run.length + min(run.last_change() + 1, len(run.views) - 1)
        if _solved(run.course).escaped:
            yield Outcome(PATH, length, "This maze has a way out, but your mouse goes no further towards it.")
        elif self._moves:
            news = remarks(run.views) - self._ordinary - self._out
            if news - self._after:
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

    def _got_out(self, run: _Run, out: int, visited: list[Place]) -> Iterator[Outcome]:
        course, views, length = run.course, run.views, run.length + out
        exits = {place for place in _marks(views[out]) if course.walls.on_edge(*place)}
        if not any(exits & _joined(course.start, _marks(view)) for view in (views[out], views[-1])):
            yield Outcome(PATH, length, "The mouse is out, but the marks don't join the start to the edge.")
            return
        if not (out or self._moves):
            return
        yield Outcome(PATH, length)
        for index in range(out + 1, len(views)):
            if exits & _marks(views[out], "X") and not exits & _marks(views[index], "X"):
                yield Outcome(
                    STOPS,
                    run.length + index,
                    "The mouse was on the edge, and so out, but your program took it back in.",
                )
                return
        yield Outcome(STOPS, length)
        later = remarks(views[out + 1 :]) - self._ordinary
        if remarks([views[out]]) - self._ordinary or any(s in self._out or has(_OUT_WORDS, s) for s in later):
            yield Outcome(RESULT_MESSAGE, length)
        else:
            vague = any(has(OVER, sentence) for sentence in later)
            yield Outcome(
                RESULT_MESSAGE, length, "The mouse is out, but your program didn't say so.", sure=not vague
            )
        yield from _method(run, length, visited, exits)


def _method(run: _Run, length: int, visited: list[Place], exits: set[Place]) -> Iterator[Outcome]:
    """The handout's own method, for an assignment that demands it."""
    course, last = run.course, run.views[-1]
    state, wanted = Maze.new(lines=course.walls.lines, start=course.start), [course.start]
    while not state.game_over():
        state = state.play("step")
        wanted += [] if state.position in wanted else [state.position]
    if astray := next(
        ((ours, theirs) for ours, theirs in zip(wanted, visited, strict=False) if ours != theirs), None
    ):
        at = next(index for index, view in enumerate(run.views) if astray[1] in _marks(view))
        message = f"West, north, east, south leads next to {_at(astray[0])}, but your mouse went to {_at(astray[1])}."
        yield Outcome(ORDER, run.length + at, message, (STEPS,))
    else:
        yield Outcome(ORDER, length)
    path = _marks(last, "X")
    ends = [
        place
        for place in path
        if len(_beside(place) & path) < 2 and place != course.start and place not in exits
    ]
    if unmarked := sorted({*ends, *(set(visited) - _marks(last))}):
        yield Outcome(
            BACKTRACKING, length, f"The mouse backed out of {_at(unmarked[0])}, which should be marked O."
        )
    elif not exits & _joined(course.start, path):
        yield Outcome(
            BACKTRACKING, length, "The path from the start to the edge should be marked X all the way."
        )
    elif _marks(last, "O"):
        yield Outcome(BACKTRACKING, length)


def _loaded(course: Course | None, length: int, view: View) -> Iterator[Outcome]:
    if view.ending:
        should = "should now show this maze" if course else "should carry on when there is no such file"
        yield Outcome(LOAD, length, f"Your program {should}, but it {stopped(view)}.")
    elif course and _rows(view) != _drawn(course):
        lack = " It has no text field." if view.text is None else ""
        yield Outcome(
            LOAD, length, f"Your program should now show this maze, with no marks, but it doesn't.{lack}"
        )
    elif course:
        yield Outcome(LOAD, length)
        if not view.message:
            yield Outcome(
                STEP_MESSAGE, length, "The maze is loaded, but your program didn't ask for a start."
            )


def _refused(length: int, earlier: View, view: View) -> Iterator[Outcome]:
    if view.ending or _rows(view) != _rows(earlier):
        did = stopped(view) if view.ending else "changed the grid"
        yield Outcome(
            START, length, f"The mouse can't start there, so nothing should change, but your program {did}."
        )


def _restarted(length: int, view: View) -> Iterator[Outcome]:
    did = stopped(view) if view.ending else "left some" if _marks(view) else ""
    yield Outcome(RESTART, length, did and f"A new game should begin with no marks, but your program {did}.")
