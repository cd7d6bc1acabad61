"""The api door: it calls a student's classes and functions, and judges what they return.

What there is to call depends on the game, and is in the subpackage named after it. That subpackage has
`titles()` and an `examine` like the one here.
"""

from types import ModuleType

from ...engine.errors import BoardmarkError
from ...engine.games import game_module, game_names
from ...sandbox import Isolation, Program
from ..assignment import Assignment
from ..results import Examination

__all__ = ["examine", "titles"]


def titles(assignment: Assignment) -> dict[str, str]:
    return _suite(assignment).titles()


def examine(assignment: Assignment, program: Program, isolation: Isolation) -> Examination:
    return _suite(assignment).examine(assignment, program, isolation)


def _suite(assignment: Assignment) -> ModuleType:
    if (suite := game_module(__package__, assignment.game)) is None:
        games = sorted(game for game in game_names() if game_module(__package__, game))
        raise BoardmarkError(
            f'the api door has no checks for the game "{assignment.game}". '
            f"Choose another door, or one of: {', '.join(games)}."
        )
    if assignment.scripts or assignment.options:
        table = "[[scripts]]" if assignment.scripts else "[options]"
        raise BoardmarkError(f"the api door chooses its own boards and calls. Remove {table}.")
    return suite
