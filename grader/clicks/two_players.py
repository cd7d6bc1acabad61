"""Examines a two-player program: finds how its games begin, and hands its doors to the referee."""

from msgspec.structs import replace

from ..assignment import Assignment
from ..referee import verdicts
from ..referee.computer import AI_CHECKS
from ..referee.script import action_for
from ..results import Examination
from .blocked import Blocked
from .clicking import Clicking
from .door import ClicksDoor, Group, listen
from .view import View, merged, new_game_control
from .window import Window

_THINKING = 10  # how many times the usual limit a computer player may use for a move


def titles(assignment: Assignment) -> dict[str, str]:
    known = verdicts.titles(assignment)
    return {check: title for check, title in known.items() if check != "legality.junk"}


def examine(assignment: Assignment, window: Window, first: View) -> Examination:
    clicking = Clicking(verdicts.plan_of(assignment))
    return refereed(assignment, window, first, clicking, open_door(assignment, window, first, clicking))


def open_door(assignment: Assignment, window: Window, first: View, clicking: Clicking) -> ClicksDoor:
    """The door to a game for two. It may take a choice, or New Game, to get to one."""
    plan = clicking.plan
    again, two = (
        new_game_control(first),
        first.control("Two players", "two|2 player.?|human v.? human|friend"),
    )
    openings = dict.fromkeys(tuple(filter(None, acts)) for acts in ((), (again,), (two,), (two, again)))
    move = plan.start.legal_moves()[0]
    chosen, views = None, []
    for opening in openings:
        views.append(shown := merged(next(window.play([opening]))))
        if clicking.board(shown) == plan.board(plan.start):
            door = ClicksDoor(window, clicking, opening, shown)
            chosen = chosen or door
            last = next(door.seen([(action_for(plan.start, move),)]))[-1][1][-1]
            if clicking.board(last) == plan.board(plan.start.play(move)):
                chosen = door
                break
            if last.ending:
                break
    if chosen is None:
        if (shown := next(filter(clicking.fits, views), None)) is None:
            raise Blocked.by_grids(clicking.described(), first)
        message = "A game should begin with the board as drawn here, but your program's is different."
        raise Blocked.at_start("legality.accepts", message, shown, clicking.drawn(plan.start))
    chosen.speech = listen(chosen, clicking, window, assignment.dialect)
    return chosen


def refereed(
    assignment: Assignment, window: Window, first: View, clicking: Clicking, door: ClicksDoor
) -> Examination:
    plan = clicking.plan
    assignment = replace(assignment, require=replace(assignment.require, new_game=True))
    computer = (
        _computer_door(assignment, window, first, clicking)
        if AI_CHECKS.keys() & set(assignment.checks)
        else None
    )
    found = verdicts.referee(assignment, plan, door, computer)
    # Where no move is left once a game is over, a program has nothing to refuse.
    ends = (plan.end_of(game) for game in plan.games)
    if not any(end.game_over() and clicking.playable(end) for end in ends):
        found = replace(found, checks=[check for check in found.checks if check.id != "gameover.stops"])
    return found


def _computer_door(
    assignment: Assignment, window: Window, first: View, clicking: Clicking
) -> ClicksDoor | None:
    choice = first.control("Play the computer", "computer|cpu|ai|bot|machine|one player|1 player")
    if choice is None:
        return None
    plan, seconds = clicking.plan, assignment.limits.move_seconds * _THINKING
    again = new_game_control(first)
    openings: list[Group] = [(choice,), *([(choice, again)] if again else [])]

    def door_for(opening: Group, seat: int) -> ClicksDoor:
        door = ClicksDoor(window, clicking, opening, first)
        door.computer, door.seconds = seat, seconds
        return door

    for opening, views in zip(openings, window.play(openings, seconds=seconds), strict=True):
        if clicking.board(views[-1]) != plan.board(plan.start):
            return door_for(opening, 0)
    # It hasn't moved. It may be waiting to go second.
    move = plan.start.legal_moves()[0]
    replies = [plan.start.play(move).play(reply) for reply in plan.start.play(move).legal_moves()]
    for door in (door_for(opening, 1) for opening in openings):
        last = next(door.seen([(action_for(plan.start, move),)]))[-1][1][-1]
        if clicking.board(last) in map(plan.board, replies):
            return door
    return door_for(openings[0], 0)
