"""Examines a mouse in a maze: loading, starting and starting again here, and each journey in `maze_journey`."""

from collections.abc import Iterator
from itertools import takewhile

from msgspec.structs import replace

from ..assignment import Assignment
from ..referee.checks import RESTART
from ..results import CheckResult, Examination
from .examiner import Examiner, ScriptDoor
from .maze_journey import (
    BACKTRACKING,
    LOAD,
    ORDER,
    PATH,
    SHUT,
    START,
    STEPS,
    STOPS,
    Journey,
    JourneyJudge,
    marks_of,
    rows_of,
    walls_of,
)
from .maze_scripts import STEPS_A_CELL, MazeScripts
from .mazes import Puzzle, puzzles
from .remarks import RESULT_MESSAGE, STEP_MESSAGE
from .script import NEW_GAME, Judgement, Run, Script, stopped
from .view import View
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


def titles(assignment: Assignment) -> dict[str, str]:
    return TITLES


def examine(assignment: Assignment, window: Window, first: View) -> Examination:
    known = {puzzle.file: puzzle for puzzle in puzzles(assignment.seed)}
    scripts = MazeScripts(window, first, list(known.values())).scripts()
    door = ScriptDoor(window)
    runs = list(door.play(scripts))
    asked = [check for check in TITLES if check in assignment.checks or check not in (ORDER, BACKTRACKING)]
    checks = Examiner(door, _Judge(known, runs)).verdicts(
        runs, dict.fromkeys(asked, (LOAD, START, PATH, STOPS))
    )
    checks = [replace(check, hint=f"{check.hint} {_files(check, known)}".strip()) for check in checks]
    return Examination(checks=checks, coverage={"scripts": len(runs), "mazes": len(known)})


def _files(finding: CheckResult, known: dict[str, Puzzle]) -> str:
    """Students don't have our mazes, so a finding says how to make those that it loads."""
    files = [file for file in known if f"load {file}" in finding.moves]
    lines = (", ".join(f'"{line}"' for line in known[file].walls.lines) for file in files)
    return " ".join(f"The lines of {file} are {text}." for file, text in zip(files, lines, strict=True))


class _Judge:
    shrinks = False

    def __init__(self, known: dict[str, Puzzle], runs: list[Run]) -> None:
        self._known = known
        firsts = [
            self._journey(script, views, 2, known[script[0].name[5:]])
            for script, views in runs
            if script[1].kind == "start"
        ]
        self._journeys = JourneyJudge(firsts)

    @staticmethod
    def _journey(script: Script, views: list[View], length: int, puzzle: Puzzle) -> Journey:
        steps = len(list(takewhile(lambda action: action.kind == "step", script[length:])))
        return Journey(
            puzzle, length, views[length : length + steps + 1], steps > STEPS_A_CELL * puzzle.open_cells
        )

    def boards(self, script: Script, views: list[View]) -> list[list[str]]:
        """The last maze's true walls, with the program's marks on its open squares."""
        named = [
            self._known[action.name[5:]]
            for action in script
            if action.kind == "load" and action.name[5:] in self._known
        ]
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

    def judgements(self, script: Script, views: list[View]) -> Iterator[Judgement]:
        if not views[0].message:
            yield Judgement(STEP_MESSAGE, 0, "Your program should begin by asking for a maze.")
        puzzle, blame = None, ""
        for length, (action, view) in enumerate(zip(script, views[1:], strict=False), 1):
            if action.kind == "load":
                # A fault in a second maze that the same maze doesn't show alone comes from the loading.
                blame = LOAD if length > 1 and script[length - 2].kind != NEW_GAME else ""
                puzzle = self._known.get(action.name[5:])
                found = _loaded(puzzle, length, view)
            elif action.kind == NEW_GAME:
                found = _restarted(length, view)
            elif puzzle is None or action.kind == "step" or walls_of(views[length - 1]) != puzzle.drawn:
                continue  # the steps are judged with their start; and a new game may have cleared the maze
            elif action.kind == "astray":
                found, blame = _refused(length, views[length - 1], view), START
            else:
                found = self._journeys.judgements(self._journey(script, views, length, puzzle))
            for judgement in found:
                if judgement.message and blame and judgement.check not in (blame, RESTART):
                    after = "an earlier Load" if blame == LOAD else "a click that was refused"
                    message = f"{judgement.message} This happens only after {after}."
                    yield Judgement(
                        blame, judgement.length, message, (judgement.check, *judgement.unless), judgement.sure
                    )
                else:
                    yield judgement
                if judgement.message and judgement.check in (LOAD, START, PATH, STOPS, RESTART):
                    return


def _loaded(puzzle: Puzzle | None, length: int, view: View) -> Iterator[Judgement]:
    if view.ending:
        should = "should now show this maze" if puzzle else "should carry on when there is no such file"
        yield Judgement(LOAD, length, f"Your program {should}, but it {stopped(view)}.")
    elif puzzle and rows_of(view) != puzzle.drawn:
        lack = " It has no text field." if view.text is None else ""
        yield Judgement(
            LOAD, length, f"Your program should now show this maze, with no marks, but it doesn't.{lack}"
        )
    elif puzzle:
        yield Judgement(LOAD, length)
        if not view.message:
            yield Judgement(
                STEP_MESSAGE, length, "The maze is loaded, but your program didn't ask for a start."
            )


def _refused(length: int, earlier: View, view: View) -> Iterator[Judgement]:
    if view.ending or rows_of(view) != rows_of(earlier):
        did = stopped(view) if view.ending else "changed the grid"
        yield Judgement(
            START, length, f"The mouse can't start there, so nothing should change, but your program {did}."
        )


def _restarted(length: int, view: View) -> Iterator[Judgement]:
    did = stopped(view) if view.ending else "left some" if marks_of(view) else ""
    yield Judgement(
        RESTART, length, did and f"A new game should begin with no marks, but your program {did}."
    )
