"""Puts a game for two through its suites, whatever the door."""

from collections.abc import Callable, Collection
from typing import Protocol

from ...engine import TwoPlayerState
from ...engine.errors import BoardmarkError
from ..actions.moves import ATTEMPTS, Conventions, Kind, Observation, Script, action_for
from ..assignment import Assignment
from ..examiner import STARTS, Check, Door, Examiner
from ..games import Plan, plan_for
from ..suites.skill import Seated
from ..suites.two_player import (
    AI_CHECKS,
    Effort,
    Exploration,
    OwnScriptSuite,
    Setting,
    TwoPlayerSuite,
    all_checks,
    own_script,
)
from .sitting import Sitting
from .skill import SKILL_CHECKS, SUBJECT, examine_skill, skill_checks
from .variants import each_variant

STARTED = Check(STARTS, "It compiles and reaches its first move")
_ALONE = "The program plays only against the computer, so it is judged on what can happen in such games."


class GameDoor(Door[Script, Observation | None], Conventions, Protocol): ...


def plan_of(assignment: Assignment, **chosen: object) -> Plan:
    start = assignment.start(**chosen)
    if not isinstance(start, TwoPlayerState):
        raise BoardmarkError(
            f'the {assignment.door} door needs a game with two sides, and "{start.name}" has not.'
        )
    if not start.grid.cells:
        raise BoardmarkError(
            f'programs are graded by the board that they show, and "{start.name}" has no `grid`. '
            "Without one, it works in play, solve and tournament."
        )
    return plan_for(start, assignment.seed)


def game_checks(assignment: Assignment) -> list[Check]:
    """The instructor's own scripts are proved on the way."""
    plan = plan_of(assignment)
    for script in assignment.scripts:
        own_script(plan, script)
    own = [
        Check(script.check, f'It plays the game "{script.name}" correctly') for script in assignment.scripts
    ]
    skill = (check._replace(optional=True) for check in skill_checks(assignment))
    return [STARTED, *all_checks(assignment.require), *skill, *own]


def never_in_game(assignment: Assignment) -> dict[str, str]:
    """The checks that the game's rules leave nothing to judge by, each with the reason."""
    plans, found = [plan_of(variant) for _, variant in each_variant(assignment)], {}
    if not any(plan.can_tie for plan in plans):
        found["gameover.tie"] = "none of its games ends in a tie"
    if not any(plan.off_board(action_for(plan.start, plan.start.legal_moves()[0])) for plan in plans):
        found[ATTEMPTS[Kind.RANGE]] = "a move is just a count, and a bad count is for legality.refuses"
    return found


def examine_game(
    sitting: Sitting,
    setting: Setting,
    door: GameDoor,
    without: Collection[str] = (),
    effort: Effort = Effort.MOVES,
) -> None:
    """The game that the program plays by default, with all checks that apply to it but those in `without`."""
    assignment, examiner = sitting.assignment, sitting.examiner
    if not assignment.every_position and effort is not Effort.SAMPLE:
        effort = Effort.SEEDED
    suite = TwoPlayerSuite(setting, effort=effort)
    suite.checks = [check for check in suite.checks if check.id not in without]
    trial = examiner.examine(suite, door)
    if setting.computer is not None:
        examiner.notes += [_ALONE] * (_ALONE not in examiner.notes)
    _own_scripts(sitting, setting, door, hidden=False)
    if setting.computer is not None and "ai.optimal" not in without:
        examine_skill(sitting, Seated(setting, door), small=setting.plan.small)
    if assignment.explore and setting.computer is None and not trial.limits:
        apart = Examiner((), sitting.budget)  # exploring never changes a score
        apart.examine(Exploration(setting, trial.findings()), door)
        sitting.explored += [result for result in apart.results() if result.frames]


def examine_computer(
    sitting: Sitting,
    setting: Setting,
    find_door: Callable[[], GameDoor | None],
    *,
    skill: bool = True,
    effort: Effort = Effort.SEEDED,
) -> None:
    """The program's own player, if the assignment has its checks. Without `skill`, the caller judges that."""
    listed = [id for id in (*AI_CHECKS, *SKILL_CHECKS) if id in sitting.assignment.checks]
    if not listed:
        return
    with sitting.examiner.guarding(dict.fromkeys([AI_CHECKS[0], *listed]), SUBJECT):
        if door := find_door():
            own = Setting(setting.plan, door, setting.require)
            sitting.examiner.examine(TwoPlayerSuite(own, effort=effort, only_ai=True), door, SUBJECT)
            if skill:
                examine_skill(sitting, Seated(own, door), small=own.plan.small)


def examine_again(sitting: Sitting, setting: Setting, door: GameDoor, ids: Collection[str]) -> None:
    """Another game against the computer, for checks that have had their test. They stand if time runs out."""
    suite = TwoPlayerSuite(setting, only_ai=set(ids) <= set(AI_CHECKS), again=True)
    suite.checks = [check for check in suite.checks if check.id in ids]
    sitting.examiner.examine(suite, door)


def examine_hidden(sitting: Sitting, setting: Setting, open_door: Callable[[], GameDoor]) -> None:
    """Last of all, and in a box of their own, so that no other check's finding can show anything of them."""
    if any(script.hidden for script in sitting.assignment.scripts):
        _own_scripts(sitting, setting, open_door(), hidden=True)


def _own_scripts(sitting: Sitting, setting: Setting, door: GameDoor, *, hidden: bool) -> None:
    assignment, examiner = sitting.assignment, sitting.examiner
    for script in (script for script in assignment.scripts if script.hidden == hidden):
        examiner.examine(
            OwnScriptSuite(setting, script, examiner.checks[script.check], assignment.checks), door
        )
