"""Finds how a lab-kit program's games for two begin, between people and against the computer."""

from collections.abc import Sequence

from ...actions.moves import action_for
from ...assignment import Assignment
from ...examiner import STARTS, Obstacle, Report
from ...results import Frame
from .clicking import Clicking
from .door import ClicksDoor, listen
from .view import View, merged, new_game_control
from .window import Group, Window

_THINKING = 10  # how many times the usual limit a computer player may use for a move


def _obstacle(check: str, message: str, view: View, board: Sequence[str] = ()) -> Obstacle:
    return Obstacle(Report(message, [Frame(action="", printed=view.shown(), board=list(board))]), check)


def other_grids(wanted: str, view: View) -> Obstacle:
    shown = " and ".join("{} × {}".format(*grid.size) for grid in view.grids) or "none"
    return _obstacle(STARTS, f"Your program should show {wanted}, but grids() gives {shown}.", view)


def openings_for_two(first: View) -> list[Group]:
    again = new_game_control(first)
    two = first.control("Two players", "two|2 player.?|human v.? human|friend")
    return list(dict.fromkeys(tuple(filter(None, acts)) for acts in ((), (again,), (two,), (two, again))))


def open_door(assignment: Assignment, window: Window, first: View, clicking: Clicking) -> ClicksDoor:
    """The door to a game for two. It may take a choice, or New Game, to get to one."""
    plan = clicking.plan
    move = plan.start.legal_moves()[0]
    chosen, views = None, []
    for opening in openings_for_two(first):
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
            raise other_grids(clicking.described(), first)
        message = "A game should begin with the board as drawn here, but your program's is different."
        raise _obstacle("legality.accepts", message, shown, clicking.drawn(plan.start, shown))
    chosen.speech = listen(chosen, clicking, window, assignment.dialect)
    return chosen


def computer_door(
    assignment: Assignment, window: Window, first: View, start: View, clicking: Clicking
) -> ClicksDoor | None:
    """`first` is what the window shows as it opens, which may be no grid, and `start` a new game for two."""
    choice = first.control("Play the computer", "computer|cpu|ai|bot|machine|one player|1 player")
    if choice is None:
        return None
    plan, seconds = clicking.plan, assignment.limits.move_seconds * _THINKING
    again = new_game_control(first)
    openings: list[Group] = [(choice,), *([(choice, again)] if again else [])]

    def door_for(opening: Group, seat: int) -> ClicksDoor:
        door = ClicksDoor(window, clicking, opening, start)
        door.computer, door.seconds = seat, seconds
        return door

    for opening, views in zip(openings, window.play(openings, seconds=seconds), strict=True):
        if (
            views[-1].ending
            or clicking.fits(views[-1])
            and clicking.board(views[-1]) != plan.board(plan.start)
        ):
            return door_for(opening, 0)
    # It hasn't moved. It may be waiting to go second.
    move = plan.start.legal_moves()[0]
    replies = [plan.start.play(move).play(reply) for reply in plan.start.play(move).legal_moves()]
    for door in (door_for(opening, 1) for opening in openings):
        last = next(door.seen([(action_for(plan.start, move),)]))[-1][1][-1]
        if clicking.board(last) in map(plan.board, replies):
            return door
    return door_for(openings[0], 0)
