"""Examines a lab-kit program: starts it, learns its game, and hands it to that game's checks."""

import re
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from ...engine.errors import BoardmarkError
from ...fixtures.kit import ANY_GAME, LAB_GAMES
from ...sandbox import Cause, Ending, Isolation, Program
from ..assignment import Assignment
from ..catalogue import STARTS
from ..referee.checks import TITLES
from ..referee.computer import AI_CHECKS
from ..referee.door import OutOfTime
from ..results import CheckResult, Examination, Verdict
from . import life, maze, nim, two_players
from .blocked import Blocked
from .lab import find_lab
from .mazes import maze_files
from .view import View
from .window import Window, open_window


class _Game(NamedTuple):
    titles: Callable[[Assignment], dict[str, str]]
    examine: Callable[[Assignment, Window, View], Examination]
    takes_scripts: bool = True


_ANY_TWO_PLAYERS = _Game(two_players.titles, two_players.examine)
_GAMES = {
    "nim": _Game(nim.titles, nim.examine),
    "life": _Game(lambda _: life.TITLES, life.examine, takes_scripts=False),
    "maze": _Game(lambda _: maze.TITLES, maze.examine, takes_scripts=False),
}
_OTHER_NAMES = {
    "noughtsandcrosses": "tictactoe",
    "connectfour": "connect4",
    "reversi": "othello",
    "gameoflife": "life",
    "mouseinamaze": "maze",
}
_DID_NOT_START = {
    Cause.BUILD: "Your program doesn't compile.",
    Cause.CRASH: "Your program crashed as its window opened.",
    Cause.EXIT: "Your program exited as its window opened.",
    Cause.PACKAGE: "Your program needs something that isn't available here, so a person must look at it.",
}


def titles(assignment: Assignment) -> dict[str, str]:
    mixed = assignment.game == ANY_GAME
    if (mixed or not _game(assignment).takes_scripts) and (assignment.scripts or assignment.options):
        raise BoardmarkError(
            f'by clicks, the game "{assignment.game}" takes no [[scripts]] and no [options]. Remove them.'
        )
    found = {STARTS: TITLES[STARTS]}
    for one in [replace(assignment, game=name) for name in LAB_GAMES] if mixed else [assignment]:
        found = _game(one).titles(one) | found
    return found


def examine(assignment: Assignment, program: Program, isolation: Isolation) -> Examination:
    if (lab := find_lab(program.files, assignment)) is None:
        message = "No class in your program extends the lab kit's Interaction. Begin from the starter."
        return _unexamined(assignment, CheckResult(id=STARTS, status=Verdict.FAILED, message=message))
    with open_window(
        lab.with_data(maze_files(assignment.seed)), assignment.limits, isolation, assignment.seed
    ) as window:
        first = window.start()
        if first.ending:
            return _unexamined(assignment, _ended(first.ending))
        if assignment.game == ANY_GAME:
            name = re.sub(r"^(?:the|a(?=mouse))|lab$", "", re.sub(r"[^a-z0-9]", "", first.game.lower()))
            if (name := _OTHER_NAMES.get(name, name)) not in LAB_GAMES:
                return _no_game(assignment) if lab.untouched else _own_game(first)
            assignment = replace(assignment, game=name)
        found = _examined(assignment, window, first)
    return replace(found, game=assignment.game, reading=f"By clicks, as {assignment.game}, from {lab.path}")


def _game(assignment: Assignment) -> _Game:
    return _GAMES.get(assignment.game, _ANY_TWO_PLAYERS)


def _examined(assignment: Assignment, window: Window, first: View) -> Examination:
    started = CheckResult(id=STARTS, status=Verdict.PASSED)
    try:
        found = _game(assignment).examine(assignment, window, first)
    except OutOfTime:
        note = (
            f"The program used its {assignment.limits.total_seconds:g} s of CPU time before its scripts had run. "
            "To allow more, raise total_seconds under [limits]."
        )
        return replace(_unexamined(assignment, started), notes=[note])
    except Blocked as blocked:
        found = _unexamined(assignment, blocked.finding)
    known = _game(assignment).titles(assignment)
    checks = [replace(check, title=known.get(check.id, "")) for check in found.checks]
    return replace(found, checks=checks if checks[0].id == STARTS else [started, *checks])


def _ended(ending: Ending) -> CheckResult:
    return CheckResult(
        id=STARTS,
        status=Verdict.UNDECIDED if ending.cause is Cause.PACKAGE else Verdict.FAILED,
        message=_DID_NOT_START.get(ending.cause, "Your program had to be stopped before its window opened."),
        ending=ending,
    )


def _unexamined(assignment: Assignment, cause: CheckResult) -> Examination:
    """Every check of behaviour is out of reach if the program is to blame, and undecided if it isn't."""
    status, blocker = (
        (Verdict.NOT_REACHED, cause.id) if cause.status is Verdict.FAILED else (Verdict.UNDECIDED, "")
    )
    known = titles(assignment).keys() | {script.check for script in assignment.scripts}
    names = [
        name for name in assignment.checks if name in known and name not in (STARTS, cause.id, *AI_CHECKS)
    ]
    return Examination(
        checks=[cause, *(CheckResult(id=name, status=status, blocked_by=blocker) for name in names)]
    )


def _no_game(assignment: Assignment) -> Examination:
    message = "The program is still as we gave it, and plays no game. Choose one from the handout."
    found = _unexamined(
        assignment, CheckResult(id="legality.accepts", status=Verdict.FAILED, message=message)
    )
    return replace(found, checks=[CheckResult(id=STARTS, status=Verdict.PASSED), *found.checks])


def _own_game(first: View) -> Examination:
    """No check of behaviour applies, so those criteria wait for a person."""
    declared = f'declares the game "{first.game[:60]}"' if first.game else "declares no game"
    note = (
        f"The program {declared}, and we have the rules only of {', '.join(LAB_GAMES)}. "
        "A person must play it: `boardmark play PATH --web` opens its window."
    )
    return Examination(checks=[CheckResult(id=STARTS, status=Verdict.PASSED)], notes=[note])
