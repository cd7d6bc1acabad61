"""Examines a program that opens a window of its own."""

from contextlib import suppress
from functools import cached_property, partial

from msgspec.structs import replace

from ...engine import TwoPlayerState
from ...engine.errors import BoardmarkError
from ...fixtures.kit import ANY_GAME, LAB_GAMES
from ...sandbox import Isolation, Program
from ...sandbox.source.roles import Role, runnable
from ..actions.moves import ATTEMPTS, Kind
from ..assignment import Assignment
from ..doors.window.desk import Desk
from ..doors.window.learn import Reading, shown, start
from ..doors.window.pictures import NO_PICTURES, can_draw
from ..examiner import RESTART, STARTS, Check, Obstacle, OutOfTime, Report, not_started
from ..results import Examination, Verdict
from ..suites.two_player import Effort, Setting
from .sitting import Sitting
from .two_player import (
    STARTED,
    examine_computer,
    examine_game,
    examine_hidden,
    game_checks,
    never_in_game,
    plan_of,
)

_UNFOUND = "Your program seems to offer a new game, but we couldn't begin one. A person must try it."


def sitting_for(assignment: Assignment) -> type[Sitting]:
    return WindowSitting


def examine_opened(assignment: Assignment, program: Program, isolation: Isolation) -> Examination:
    """For a program with no main method. What seems a fault may come of a method that we didn't call."""
    with WindowSitting(assignment, program, isolation) as sitting:
        found = sitting.examination()
    how = f"No class has a main method, so we began with new {program.class_name}()."
    if any(check.status is Verdict.FAILED for check in found.checks):
        return replace(
            found, doubts=[*found.doubts, f"{how} A person must see whether it needs more than that."]
        )
    return replace(found, notes=[*found.notes, how])


def _is_clicked(assignment: Assignment) -> bool:
    """Whether it is a game for two whose move is a cell or a column."""
    if assignment.game == ANY_GAME or not issubclass(assignment.rules, TwoPlayerState):
        return False
    return [axis.name for axis in plan_of(assignment).start.axes] in (["row", "column"], ["column"])


class WindowSitting(Sitting):
    """It also serves a console or a lab assignment, for a program that turns out to open a window."""

    @classmethod
    def role(cls, assignment: Assignment) -> Role:
        return runnable

    @classmethod
    def checks(cls, assignment: Assignment) -> list[Check]:
        if _is_clicked(assignment):
            return [
                check
                for check in game_checks(assignment)
                if check.id != ATTEMPTS[Kind.JUNK] or assignment.door == "window"
            ]
        if assignment.door == "window":
            raise BoardmarkError(
                f'the window door clicks a cell or a column, and "{assignment.game}" has other moves.'
            )
        return [
            STARTED,
            *(Check(id, "") for id in assignment.checks if id != STARTS and not id.startswith("source.")),
        ]

    @classmethod
    def never_judged(cls, assignment: Assignment) -> dict[str, str]:
        return never_in_game(assignment) | {ATTEMPTS[Kind.JUNK]: "nothing is typed in a window"}

    @cached_property
    def _desk(self) -> Desk:
        return self.open_desk()

    def asks_at_the_console(self) -> bool:
        """Whether it waits for a line before it has opened any window."""
        with suppress(Obstacle, OutOfTime):
            scene = start(self._desk)
            return scene.reading and not any(still.panes for still in scene.stills)
        return False

    def open_desk(self) -> Desk:
        box = self.open_box(self.program, self.thinking_limits())
        if ending := box.build():
            raise Obstacle(not_started(ending, "can't be built."))
        return Desk(box, self.assignment.seed, self.budget, self.thinking_limits().move_seconds)

    def examine(self) -> None:
        start(desk := self._desk, self.program.files.values())
        self.examiner.settle(STARTS)
        self.examiner.notes += [NO_PICTURES] * (not can_draw() and NO_PICTURES not in self.examiner.notes)
        reading = self._read(desk)
        assignment, alone = self.assignment, reading.board.computer is not None
        self.reading, self.options = self.reading or str(reading), self.options or reading.options
        door = reading.door()
        setting = Setting(reading.board.plan, door, assignment.require)
        quick = reading.by_widgets and self.program.language == "java"
        if reading.new_game_unfound:
            self.examiner.settle(RESTART, Report(_UNFOUND, sure=False))
        examine_game(self, setting, door, effort=Effort.POSITIONS if quick else Effort.SAMPLE)
        if not alone:
            examine_computer(self, setting, reading.computer_door, effort=Effort.SAMPLE)
        examine_hidden(self, setting, lambda: door.through(self.open_desk()))

    def _read(self, desk: Desk) -> Reading:
        """In a lab of several games, the first whose board it has."""
        games = LAB_GAMES if self.assignment.game == ANY_GAME else [self.assignment.game]
        fitting = list(filter(_is_clicked, (replace(self.assignment, game=game) for game in games)))
        for assignment in fitting:
            with suppress(*[Obstacle] * (len(games) > 1)):
                reading = Reading(assignment, desk, partial(plan_of, assignment), self.program.files.values())
                self._settle_on(assignment)
                return reading
        message = "In a window of its own, we can play only a game for two whose move is a cell or a column"
        raise Obstacle(
            shown(desk, f"{message}{', and we found none' * bool(fitting)}. A person must grade it.", ()), ""
        )

    def _settle_on(self, assignment: Assignment) -> None:
        if assignment.door == "clicks":
            from .labs import GameLab

            assignment = replace(assignment, require=GameLab.for_game(assignment.rules).required(assignment))
            self.game = assignment.game
        self.assignment = assignment
        self.examiner.checks = {check.id: check for check in self.checks(assignment)}
