"""How each game is examined in a lab-kit program's window."""

from collections.abc import Callable
from typing import cast

from msgspec.structs import replace

from ...engine import TwoPlayerState
from ...engine.extras import Extra
from ...engine.life import Life
from ...engine.maze import Maze
from ...engine.nim import Nim
from ...engine.tictactoe import TicTacToe
from ..actions.moves import ATTEMPTS, Kind
from ..actions.solo import Verb
from ..assignment import Assignment, Requirements
from ..doors.clicks.clicking import Clicking
from ..doors.clicks.door import ClicksDoor
from ..doors.clicks.nim import ClickedPlan, NimClicking
from ..doors.clicks.opening import computer_door, open_door, other_grids
from ..doors.clicks.own_options import own_options
from ..doors.clicks.solo import SoloDoor
from ..doors.clicks.view import View, new_game_control
from ..doors.clicks.window import Window
from ..examiner import Check
from ..games import Plan
from ..results import Verdict
from ..suites import nim_turns
from ..suites.life import GLIDER, SMALLEST, LifeSuite
from ..suites.maze import MazeSuite, puzzles
from ..suites.solo import SoloSuite
from ..suites.two_player import Setting
from .sitting import Sitting
from .two_player import examine_computer, examine_game, examine_hidden, game_checks, never_in_game, plan_of

_STOPS = "gameover.stops"


def _has_a_late_move(plan: Plan) -> bool:
    """Where no move is left once a game is over, a program has nothing to refuse."""
    return any(end.winning_cells() and plan.late(end).shows for end in map(plan.end_of, plan.games))


class GameLab(Extra):
    """The default serves any game for two whose move is a cell or a column."""

    needs_new_game = False  # in any other game, it is judged if the program offers it or the assignment asks

    def __init__(
        self, sitting: Sitting, window: Window, first: View, open_window: Callable[[], Window]
    ) -> None:
        self.sitting, self.assignment, self.examiner = sitting, sitting.assignment, sitting.examiner
        self.window, self.first, self.open_window = window, first, open_window

    @classmethod
    def required(cls, assignment: Assignment) -> Requirements:
        return replace(assignment.require, new_game=assignment.require.new_game or cls.needs_new_game)

    @classmethod
    def checks(cls, assignment: Assignment) -> list[Check]:
        found = game_checks(replace(assignment, require=cls.required(assignment)))
        return [check for check in found if check.id != ATTEMPTS[Kind.JUNK]]

    @classmethod
    def never_judged(cls, assignment: Assignment) -> dict[str, str]:
        if not issubclass(assignment.rules, TwoPlayerState):
            return {}
        stops = (
            {} if _has_a_late_move(plan_of(assignment)) else {_STOPS: "no click is left to refuse at its end"}
        )
        return never_in_game(assignment) | stops

    def clicking(self, **chosen: object) -> Clicking:
        return Clicking(plan_of(self.assignment, **chosen))

    def examine(self) -> None:
        sitting = self.sitting
        sitting.options = own_options(self.assignment, self.window, self.first, self.clicking)
        self.assignment = replace(self.assignment, options=self.assignment.options | sitting.options)
        assignment, clicking = self.assignment, self.clicking()
        door, plan = open_door(assignment, self.window, self.first, clicking), clicking.plan
        setting = Setting(plan, door, self.required(assignment))
        examine_game(sitting, setting, door, without=() if _has_a_late_move(plan) else (_STOPS,))
        self.examine_turns(door)
        examine_computer(
            sitting, setting, lambda: computer_door(assignment, self.window, self.first, door.shown, clicking)
        )
        examine_hidden(sitting, setting, lambda: door.through(self.open_window()))

    def examine_turns(self, door: ClicksDoor) -> None:
        """For a game whose turn is several clicks."""

    def examine_alone(self, suite: SoloSuite, door: SoloDoor, first: View) -> None:
        judged = self.required(self.assignment).new_game or new_game_control(first)
        self.examiner.examine(suite if judged else suite.without_new_game(), door)


class TicTacToeLab(GameLab, game=TicTacToe):
    needs_new_game = True


class NimLab(GameLab, game=Nim):
    needs_new_game = True

    @classmethod
    def checks(cls, assignment: Assignment) -> list[Check]:
        own = (check for id, check in nim_turns.check.checks.items() if id not in nim_turns.SHARED)
        return [*super().checks(assignment), *own]

    @classmethod
    def never_judged(cls, assignment: Assignment) -> dict[str, str]:
        found = super().never_judged(assignment) | {
            ATTEMPTS[Kind.RANGE]: "a click outside the grid ends a turn"
        }
        if not assignment.leaves("rows") and len(cast(Nim, assignment.start()).rows) == 1:
            found[nim_turns.ONE_ROW] = "it has only one row"
        return found

    def clicking(self, **chosen: object) -> NimClicking:
        return NimClicking(ClickedPlan(plan_of(self.assignment, **chosen).start, self.assignment.seed))

    def examine_turns(self, door: ClicksDoor) -> None:
        assert door.speech is not None
        clicking = self.clicking()
        passed = {result.id for result in self.examiner.results() if result.status is Verdict.PASSED}
        suite = nim_turns.TurnSuite(
            cast(Nim, clicking.plan.start), clicking.layout(door.shown), door.speech, passed
        )
        self.examiner.examine(suite, SoloDoor(self.window, door.shown, {}, door.opening))


class LifeLab(GameLab, game=Life, exact=True):
    @classmethod
    def checks(cls, assignment: Assignment) -> list[Check]:
        return list(LifeSuite.checklist.checks.values())

    def examine(self) -> None:
        first, opening = self.first, ()
        if not first.grids and (new_game := new_game_control(first)):
            opening, first = (new_game,), next(self.window.play([(new_game,)]))[-1]
        sizes = [grid.size for grid in first.grids]
        if len(sizes) != 2 or sizes[0] != sizes[1] or min(sizes[0]) < SMALLEST:
            raise other_grids(f"two grids of the same size, at least {SMALLEST} × {SMALLEST}", first)
        labels = {Verb.STEP: ("Next", "step|generation"), Verb.STOP: ("Stop", "end|halt|quit")}
        door = SoloDoor(self.window, first, labels, opening)
        door.learn_to_step(GLIDER)
        self.examine_alone(LifeSuite(sizes[0], self.assignment.seed), door, first)


class MazeLab(GameLab, game=Maze, exact=True):
    @classmethod
    def checks(cls, assignment: Assignment) -> list[Check]:
        return list(MazeSuite.checklist.checks.values())

    def examine(self) -> None:
        labels = {Verb.STEP: ("Step", "next|move|run|solve|go"), Verb.LOAD: ("Load", "open|file|read")}
        door, sample = SoloDoor(self.window, self.first, labels), puzzles(self.assignment.seed)[0]
        door.learn_to_load(sample.file, sample.drawn)
        self.examine_alone(MazeSuite(self.assignment.seed, self.assignment.checks), door, self.first)
