"""Examines a console program."""

from collections.abc import Collection
from contextlib import AbstractContextManager, suppress
from functools import cache, partial

from msgspec.structs import replace

from ...sandbox.languages.idle_imports import without_idle_imports
from ...sandbox.paths import language_of
from ...sandbox.source.roles import Role, runnable
from ..assignment import Assignment
from ..doors.console.door import ConsoleDoor
from ..doors.console.entry import Entry
from ..doors.console.learn import Reading, did_not_start, start
from ..doors.console.terminal import Terminal
from ..examiner import STARTS, Check, OutOfTime
from ..results import Verdict
from ..suites.two_player import ACCEPTS, AI_CHECKS, Setting
from .sitting import Sitting
from .two_player import (
    examine_again,
    examine_computer,
    examine_game,
    examine_hidden,
    game_checks,
    never_in_game,
    plan_of,
)

_COMPUTER_SHARE = 0.75  # of what is left of the budget


def sitting_for(assignment: Assignment) -> type[Sitting]:
    return ConsoleSitting


class ConsoleSitting(Sitting):
    @classmethod
    def role(cls, assignment: Assignment) -> Role:
        return runnable

    @classmethod
    def checks(cls, assignment: Assignment) -> list[Check]:
        for stated in (assignment.dialect, *assignment.dialects.values()):
            if stated.move:
                Entry(stated.move, plan_of(assignment).start.axes)
        return game_checks(assignment)

    @classmethod
    def never_judged(cls, assignment: Assignment) -> dict[str, str]:
        return never_in_game(assignment)

    def examine(self) -> None:
        assignment, terminal = self.assignment, self.open_terminal()
        start(terminal, self.program.files.values())
        self.examiner.settle(STARTS)
        files = self.program.files
        paths = sorted(filter(language_of, files), key=lambda path: path != self.program.path)
        reading = Reading(assignment, terminal, partial(plan_of, assignment), map(files.__getitem__, paths))
        if not self.reading:  # that of the first variant
            self.reading, self.options = str(reading), reading.options
        # A second game on other heaps can't be compared with the first.
        new_game = assignment.require.new_game and not reading.habits.other_heaps
        setting = Setting(reading.dialect.plan, reading.door, replace(assignment.require, new_game=new_game))
        if (odd := reading.oddity()) and odd.sure:
            self.examiner.settle(ACCEPTS, odd)
        self._examine_games(reading, setting)
        if odd:
            self.examiner.settle(ACCEPTS, odd)
        examine_hidden(self, setting, lambda: reading.door.through(self.open_terminal()))

    def _examine_games(self, reading: Reading, setting: Setting) -> None:
        hardest = cache(reading.computer_door)
        if setting.computer is None:
            examine_game(self, setting, reading.door)
            with self._leaving_time():
                examine_computer(self, setting, hardest)
                if self.examiner.status(AI_CHECKS[0]) is Verdict.PASSED:
                    self._examine_other_seat(reading, setting, hardest(), only=AI_CHECKS)
            return
        if door := hardest():
            examine_game(self, setting, reading.door, without=set(AI_CHECKS) - {"ai.legal"})
            examine_computer(self, setting, hardest)
        else:
            examine_game(self, setting, door := reading.door)
        with self._leaving_time():
            self._examine_other_seat(reading, setting, door, only=self.examiner.checks)

    def _leaving_time(self) -> AbstractContextManager[None]:
        """A slow computer player must leave some for the hidden scripts."""
        return self.budget.until(
            self.budget.used + _COMPUTER_SHARE * (self.budget.seconds - self.budget.used)
        )

    def _examine_other_seat(
        self, reading: Reading, setting: Setting, door: ConsoleDoor | None, only: Collection[str]
    ) -> None:
        """For the checks that have passed so far."""
        with suppress(OutOfTime):
            if other := door and reading.other_seat(door):
                passed = [id for id in only if self.examiner.status(id) is Verdict.PASSED]
                examine_again(self, Setting(setting.plan, other, setting.require), other, passed)

    def open_terminal(self) -> Terminal:
        box = self.open_box(without_idle_imports(self.program))
        if ending := box.build():
            raise did_not_start(ending)
        thinking = self.thinking_limits().move_seconds
        return self.enter_context(Terminal(box, self.assignment.seed, self.budget, thinking))
