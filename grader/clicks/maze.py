"""Examines a mouse in a maze: loading, starting and starting again here, and each run in `maze_run`."""

from collections.abc import Iterator
from itertools import takewhile

from msgspec.structs import replace

from ..assignment import Assignment
from ..referee.checks import RESTART
from ..results import CheckResult, Examination
from .maze_run import (
    BACKTRACKING,
    LOAD,
    ORDER,
    PATH,
    SHUT,
    START,
    STEPS,
    STOPS,
    Run,
    RunJudge,
    marks_of,
    rows_of,
    walls_of,
)
from .maze_walks import STEPS_A_CELL, MazeWalks
from .mazes import Course, courses
from .remarks import RESULT_MESSAGE, STEP_MESSAGE
from .view import View
from .walks import NEW_GAME, Outcome, Rules, Walk, Walker, stopped
from .window import Window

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


def examine(assignment: Assignment, window: Window, first: View) -> Examination:
    known = {course.file: course for course in courses(assignment.seed)}
    script = MazeWalks(window, first, list(known.values()))
    walks = script.walks()
    walker = Walker(window)
    runs = list(walker.play(walks))
    judge = _Judge(known, runs)
    rules = Rules(judge.outcomes, judge.boards)
    walker.judge(rules, runs)
    asked = [check for check in TITLES if check in assignment.checks or check not in (ORDER, BACKTRACKING)]
    checks = walker.verdicts(rules, dict.fromkeys(asked, (LOAD, START, PATH, STOPS)))
    checks = [replace(check, hint=f"{check.hint} {_files(check, known)}".strip()) for check in checks]
    return Examination(checks=checks, coverage={"scripts": walker.scripts, "mazes": len(known)})


def _files(finding: CheckResult, known: dict[str, Course]) -> str:
    """Students don't have our mazes, so a finding says how to make those that it loads."""
    files = [file for file in known if f"load {file}" in finding.moves]
    lines = (", ".join(f'"{line}"' for line in known[file].walls.lines) for file in files)
    return " ".join(f"The lines of {file} are {text}." for file, text in zip(files, lines, strict=True))


class _Judge:
    def __init__(self, known: dict[str, Course], runs: list[tuple[Walk, list[View]]]) -> None:
        self._known = known
        firsts = [
            self._run(walk, views, 2, known[walk[0].name[5:]])
            for walk, views in runs
            if walk[1].kind == "start"
        ]
        self._runs = RunJudge(firsts)

    @staticmethod
    def _run(walk: Walk, views: list[View], length: int, course: Course) -> Run:
        steps = len(list(takewhile(lambda gesture: gesture.kind == "step", walk[length:])))
        return Run(
            course, length, views[length : length + steps + 1], steps > STEPS_A_CELL * course.open_cells
        )

    def boards(self, walk: Walk, views: list[View]) -> list[list[str]]:
        """The last maze's true walls, with the program's marks on its open squares."""
        named = [self._known[g.name[5:]] for g in walk if g.kind == "load" and g.name[5:] in self._known]
        maze = named[-1].drawn if named else ()
        boards, marks = [], {}
        for view in views:
            if not view.ending:
                same_size = list(map(len, rows_of(view))) == list(map(len, maze))
                marks = {place: mark for mark in "XO" for place in marks_of(view, mark) if same_size}
            rows = (
                (cell if cell == "*" else marks.get((row, col), cell) for col, cell in enumerate(line))
                for row, line in enumerate(maze)
            )
            boards.append(list(map("".join, rows)))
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
            elif course is None or gesture.kind == "step" or walls_of(views[length - 1]) != course.drawn:
                continue  # the steps are judged with their start; and a new game may have cleared the maze
            elif gesture.kind == "astray":
                found, blame = _refused(length, views[length - 1], view), START
            else:
                found = self._runs.outcomes(self._run(walk, views, length, course))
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


def _loaded(course: Course | None, length: int, view: View) -> Iterator[Outcome]:
    if view.ending:
        should = "should now show this maze" if course else "should carry on when there is no such file"
        yield Outcome(LOAD, length, f"Your program {should}, but it {stopped(view)}.")
    elif course and rows_of(view) != course.drawn:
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
    if view.ending or rows_of(view) != rows_of(earlier):
        did = stopped(view) if view.ending else "changed the grid"
        yield Outcome(
            START, length, f"The mouse can't start there, so nothing should change, but your program {did}."
        )


def _restarted(length: int, view: View) -> Iterator[Outcome]:
    did = stopped(view) if view.ending else "left some" if marks_of(view) else ""
    yield Outcome(RESTART, length, did and f"A new game should begin with no marks, but your program {did}.")
