"""Examines a lab-kit program: opens its window, learns which game it plays, and hands it to that game's lab."""

from msgspec.structs import replace

from ...engine import TwoPlayerState
from ...engine.errors import BoardmarkError
from ...fixtures.kit import ANY_GAME, LAB_GAMES
from ...sandbox.source.roles import Role
from ..actions.endings import how_it_stopped
from ..assignment import Assignment
from ..doors.clicks.lab import lab_game, lab_of, role
from ..doors.clicks.window import Window
from ..examiner import STARTS, Check, Obstacle, Report, not_started
from ..suites.maze import maze_files
from ..suites.two_player import ACCEPTS
from .labs import GameLab
from .sitting import Sitting
from .two_player import STARTED

_NO_CLASS = "No class in your program extends the lab kit's Interaction. Begin from the starter."
_NO_GAME = "The program is still as we gave it, and plays no game. Choose one from the handout."


def sitting_for(assignment: Assignment) -> type[Sitting]:
    return LabSitting


def _lab(assignment: Assignment) -> type[GameLab]:
    return GameLab.for_game(assignment.rules)


class LabSitting(Sitting):
    @classmethod
    def role(cls, assignment: Assignment) -> Role:
        return role(assignment)

    @classmethod
    def checks(cls, assignment: Assignment) -> list[Check]:
        """A mixed lab has those of all its games."""
        mixed = assignment.game == ANY_GAME
        if (assignment.scripts or assignment.options) and (
            mixed or not issubclass(assignment.rules, TwoPlayerState)
        ):
            raise BoardmarkError(
                f'by clicks, the game "{assignment.game}" takes no [[scripts]] and no [options]. Remove them.'
            )
        found = {STARTS: STARTED}
        for one in [replace(assignment, game=name) for name in LAB_GAMES] if mixed else [assignment]:
            found = {check.id: check for check in _lab(one).checks(one)} | found
        return list(found.values())

    @classmethod
    def never_judged(cls, assignment: Assignment) -> dict[str, str]:
        return {} if assignment.game == ANY_GAME else _lab(assignment).never_judged(assignment)

    def examine(self) -> None:
        if (lab := lab_of(self.program, self.assignment)) is None:
            raise Obstacle(Report(_NO_CLASS))
        lab = lab.with_data(maze_files(self.assignment.seed))

        def open_window() -> Window:
            return Window(lab, self.open_box(lab.program), self.assignment.seed, self.budget)

        window = open_window()
        if (first := window.start()).ending:
            raise Obstacle(not_started(first.ending, f"{how_it_stopped(first.ending)} as its window opened."))
        self.examiner.settle(STARTS)
        if self.assignment.game == ANY_GAME:
            if not (name := lab_game(first.game)):
                self._own_game(first.game, lab.untouched)
                return
            self.assignment = replace(self.assignment, game=name)
            self.examiner.checks = {check.id: check for check in self.checks(self.assignment)}
        self.game, self.reading = (
            self.assignment.game,
            f"By clicks, as {self.assignment.game}, from {lab.path}",
        )
        _lab(self.assignment)(self, window, first, open_window).examine()

    def _own_game(self, game: str, untouched: bool) -> None:
        """No check of behaviour applies, so those criteria wait for a person."""
        if untouched:
            raise Obstacle(Report(_NO_GAME), ACCEPTS)
        declared = f'declares the game "{game[:60]}"' if game else "declares no game"
        self.examiner.notes.append(
            f"The program {declared}, and we have the rules only of {', '.join(LAB_GAMES)}. "
            "A person must play it: `boardmark play PATH --web` opens its window."
        )
