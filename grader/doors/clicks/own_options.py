"""Finds the size and the rules of a lab-kit program's game, where the assignment leaves them open."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ....engine.errors import BoardmarkError
from ...actions.moves import script_of
from ...assignment import Assignment
from ...examiner import Obstacle, Report
from ...games import Plan
from ...games.own_rules import own_limits, own_line
from ...games.plan import Game
from ...results import Frame
from ...speech.words import tells_a_result
from .clicking import Clicking
from .door import ClicksDoor
from .opening import open_door, openings_for_two
from .view import View, merged
from .window import Window


def own_options(
    assignment: Assignment, window: Window, first: View, clicking_with: Callable[..., Clicking]
) -> dict[str, Any]:
    """Those that the program may choose. A program that has chosen others goes to a person."""
    clicking = clicking_with()
    plan, start = clicking.plan, clicking.plan.start
    heaps = isinstance(plan.board(start), tuple)
    if not any(map(assignment.leaves, assignment.options)) and (heaps or clicking.fits(first)):
        return {}
    views = [merged(views) for views in window.play(openings_for_two(first))]
    if not (views := [view for view in views if view.grids]):
        return {}
    if heaps:
        rows = max(([n for row in view.grids[0].rows if (n := row.count("O"))] for view in views), key=sum)
        own: dict[str, Any] = {"rows": rows} if assignment.leaves("rows") else {}
    else:
        shown = next(filter(clicking.fits, views), views[0])
        own = plan.resized(*shown.grids[0].size)
    try:
        clicking = clicking_with(**own)
    except BoardmarkError:
        return {}  # that is no board of this game, as its door will report
    if not heaps:
        wanted = plan.resized(start.grid.rows, start.grid.columns)
        fixed = [name for name in own if own[name] != wanted[name] and not assignment.leaves(name)]
        if fixed and clicking.fits(views[0]):
            size, asked = (
                "{} × {}".format(*views[0].grids[0].size),
                f"{start.grid.rows} × {start.grid.columns}",
            )
            raise _other_game(f"its board is {size}, not {asked}", views[0])
    own = {name: value for name, value in own.items() if assignment.leaves(name)}
    door_with = partial(_door, assignment, window, first, clicking_with)
    if assignment.leaves("line"):
        longest, is_over = max(views[0].grids[0].size), partial(_is_over, door_with(own))
        own["line"] = own_line(lambda n: clicking_with(**own | {"line": n}).plan, longest, is_over) or longest
    if assignment.leaves("max_take"):
        # A take of one is allowed under any limit, so the door's words are learnt in games that go right.
        door = door_with(own | {"max_take": 1})
        if not (limits := own_limits(clicking.plan, None, partial(_is_taken, door, clicking))):
            raise _other_game("it limits a take in a way that we have no rules for", views[0])
        own["max_take"] = limits[0]
    if assignment.leaves("misere"):
        own["misere"] = _names_the_loser(door_with(own), clicking_with(**own).plan)
    return own


def _other_game(reason: str, view: View) -> Obstacle:
    message = (
        f"The program seems to play another game than the assignment's: {reason}. A person must grade it."
    )
    return Obstacle(Report(message, [Frame(action="", printed=view.shown())], sure=False), "")


def _door(
    assignment: Assignment,
    window: Window,
    first: View,
    clicking_with: Callable[..., Clicking],
    options: dict[str, Any],
) -> ClicksDoor:
    return open_door(assignment, window, first, clicking_with(**options))


def _last_view(door: ClicksDoor, plan: Plan, game: Game) -> View:
    return merged(next(door.seen([script_of(plan.start, game)]))[-1][1])


def _is_over(door: ClicksDoor, plan: Plan, game: Game) -> bool:
    """Whether it says so, or takes no further move."""
    last, more = _last_view(door, plan, game), plan.end_of(game).legal_moves()[:1]
    if last.ending or tells_a_result(last.message):
        return True
    return bool(more) and _last_view(door, plan, [*game, *more]).grids == last.grids


def _is_taken(door: ClicksDoor, clicking: Clicking, plan: Plan, game: Game) -> bool:
    return clicking.board(_last_view(door, plan, game)) == plan.board(plan.end_of(game))


def _names_the_loser(door: ClicksDoor, plan: Plan) -> bool:
    """Whether each win that it announces goes to the player who didn't take the last pebble."""
    ends = zip(plan.games, door.play([script_of(plan.start, game) for game in plan.games]), strict=True)
    named = [(plan.end_of(game).winner, seen[-1].said.winner) for game, seen in ends if seen[-1]]
    return {winner != said for winner, said in named if said is not None} == {True}
