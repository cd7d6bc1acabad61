"""Starts a window program, and works out the doors to its game for two and to its game against the computer."""

import re
from collections.abc import Callable, Collection
from itertools import pairwise
from typing import Any

from msgspec.structs import replace as replace_field

from ....sandbox import Cause, Ending
from ....sandbox.stills import Gesture, Scene
from ...actions.moves import script_of
from ...assignment import ANY, Assignment
from ...examiner import ACCEPTS, Obstacle, OutOfTime, Report
from ...games import Plan
from ...games.plan import EMPTY, MARKS
from ...results import Frame, Look, clipped
from ..starting import ended_early
from .board import Board
from .choices import NEW_GAME
from .desk import PICTURES, Desk, Gestures, Stopped
from .door import WindowDoor, worded
from .habits import NewGames, first_ways, pointer_shows_turn
from .line import own_line_of
from .marks import by_picture
from .meaning import Meaning, sample_scripts
from .opening import Search
from .pictures import png
from .running import Runner, Ways
from .showing import at_rest, controls, texts, ticks
from .sight import Eye

_KEYS = re.compile(rb"KEYDOWN|key\.get_pressed|KeyListener|KeyAdapter|<Key|<Left>")
_RIGHT_CLICK = re.compile(
    rb"Button-[23]|BUTTON[23]|RightMouse|isMetaDown|button\s*==\s*3|BUTTON_RIGHT|\(\)\[2\]"
)
_CURSORS = re.compile(rb"createCustomCursor|mouse\.set_cursor")  # which no picture holds
_TROUBLES = {
    Cause.EXIT: "ended without waiting for a click. Is its main function called, and its window shown?",
    Cause.CRASH: "crashed before its window was ready.",
}
_DRAWING = 2  # times `move_seconds`, since its toolkit draws too
_BRIEF = 1  # second of waiting after a click
_OFFBEAT, _WAITS = 5.309, 6  # so many waits of so many seconds fall in step with no usual blinking
_A_PERSON = "A person must grade it."


def shown(
    desk: Desk, message: str, gestures: Gestures, *, sure: bool = False, ending: Ending | None = None
) -> Report:
    """A report with pictures of the window after each of these gestures. The last is left out if it meets a limit."""
    scenes = desk.run(gestures[: -1 if ending and ending.at_limit else None], PICTURES)
    frames = []
    for gesture, scene in zip((None, *gestures), [*scenes, Scene()], strict=False):
        done, still = [worded(gesture)] if gesture else [], at_rest(scene)
        printed = clipped("\n".join([scene.printed, *texts(still)]).strip())
        frames.append(Frame(action="".join(done), input=done, printed=printed, picture=png(still, gesture)))
    return Report(message, frames, ending=ending, sure=sure, look=Look(window=True))


def start(desk: Desk, sources: Collection[bytes] = ()) -> Scene:
    """Raises an `Obstacle` unless the program comes to wait for a person."""
    scene = desk.first
    if ending := scene.ending or (scene.error if not at_rest(scene).panes else None):
        report = ended_early(ending, _TROUBLES, "its window was ready", scene.printed, sources)
        drawn_once = scene.stills and ending.cause is Cause.EXIT  # such a window stays up in some editors
        raise Obstacle(report._replace(sure=False) if drawn_once else report)
    return scene


def _has_other_controls(scene: Scene) -> bool:
    """Whether a player may have to begin a game, choose a mark or end a turn by some control."""
    offered = (each for each in controls(at_rest(scene)) if each.kind in ("button", "option", "menu"))
    return any(
        len(each.text.strip()) > 1 and not NEW_GAME.match(each.text) or each.text in "XOxo"
        for each in offered
    )


def _first_move(board: Board) -> Gestures:
    return *board.opening, board.layout.click(board.first.parts(board.first.legal_moves()[0]))


class Reading:
    """How one program is played. Making one probes it, and raises an `Obstacle` if a person must grade it."""

    def __init__(
        self, assignment: Assignment, desk: Desk, plan_with: Callable[..., Plan], sources: Collection[bytes]
    ) -> None:
        self._assignment, self._desk, self._plan_with = assignment, desk, plan_with
        self._has_cursors = any(map(_CURSORS.search, sources))
        self._search = Search(desk, plan_with)
        try:
            if (board := self._search.board()) is None:
                raise self._unread(sources)
        except Stopped as stop:
            message = f"Your program had to be stopped before we had found its board. {_A_PERSON}"
            raise Obstacle(shown(desk, message, stop.gestures, ending=stop.ending), "") from None
        if board.one_mark and (
            any(map(_RIGHT_CLICK.search, sources)) or _has_other_controls(desk.last(board.opening))
        ):
            message = (
                f"No click gives the second player's mark. It may be played in some other way. {_A_PERSON}"
            )
            raise Obstacle(shown(desk, message, (*board.opening, *board.layout.clicks[:2])), "")
        if board.computer is None and self._is_against_the_clock(board):
            message = f"A turn seems to pass when its time is up, which isn't in the rules. {_A_PERSON}"
            raise Obstacle(shown(desk, message, (*board.opening, *board.layout.clicks[:2])), "")
        if self._has_a_mark_that_blinks(board):
            message = f"A mark comes and goes with time, so we can't tell what the board holds. {_A_PERSON}"
            raise Obstacle(shown(desk, message, _first_move(board)), "")
        if assignment.require.two_players and board.computer is not None:
            message = (
                "The assignment asks for a game for two players, but we found only one against the computer."
            )
            raise Obstacle(shown(desk, message, (*board.opening, board.layout.clicks[0])), ACCEPTS)
        self.options = self._own_options(board)
        if self.options.get("line", board.plan.line) != board.plan.line:
            board = board.under(plan_with(**self.options))
        self.board, self.new_game_unfound, self.by_widgets = board, False, False

    def _has_a_clock(self, board: Board) -> bool:
        return ticks(self._desk.last(_first_move(board), board.layout.shots))

    def _has_a_mark_that_blinks(self, board: Board) -> bool:
        """Whether a cell is emptied and marked again, or the reverse, while we only wait."""
        idle, eye = Gesture("click", pane=-1), Eye(board.layout)
        shots = replace_field(board.layout.shots, patience=_OFFBEAT)
        scenes = self._desk.run((*_first_move(board), *[idle] * _WAITS), shots)[len(board.opening) + 1 :]
        sights = [cells for scene in scenes if (cells := eye.see(at_rest(scene)).cells)]
        for number, looks in enumerate(zip(*sights, strict=True)):
            read = (board.marks.read(number, cell) for cell in looks)
            if sum(old != new for old, new in pairwise(m for m in read if m in (EMPTY, *MARKS))) > 1:
                return True
        return False

    def _is_against_the_clock(self, board: Board) -> bool:
        """Whether the first moves give other marks if we wait less between them."""
        if not self._has_a_clock(board):
            return False
        plan, shots = board.plan, board.layout.shots
        hurried = replace_field(shots, patience=_BRIEF)
        script = script_of(plan.start, plan.sample_games[0][:3])
        slow, quick = (Runner(self._desk, board, Ways(), each).last(script) for each in (shots, hurried))
        return bool(slow and quick and (board.one_mark or slow.place.board != quick.place.board))

    def _unread(self, sources: Collection[bytes]) -> Obstacle:
        search, desk, grid = self._search, self._desk, self._plan_with().start.grid
        if (
            search.crash
            and (ending := search.crash[1].error or search.crash[1].ending)
            and ending.cause is not Cause.EXIT
        ):
            # With nothing else to press, we can't have missed a step.
            bare = not _has_other_controls(desk.first)
            sure = bare and len(search.crash[0]) == 1 and not ending.needs_a_person
            report = shown(
                desk, "Your program crashed at the first click.", search.crash[0], sure=sure, ending=ending
            )
            return Obstacle(report, ACCEPTS)
        first = desk.last(search.furthest)
        if search.failure and not search.answered:
            message = f"Your program stopped before we had found its board. {_A_PERSON}"
            return Obstacle(shown(desk, message, search.failure[0], ending=search.failure[1]), "")
        if first.error:
            reason = "Your program crashed as its window opened, and we found no board."
        elif not at_rest(first).panes:
            reason = "Your program asks at the console, and we saw no window."
        elif search.hindrance:
            reason = search.hindrance
        elif not search.met_a_window:
            reason = "We couldn't get past your program's questions."
        elif search.answered or not search.clicked:
            reason = (
                f"We found no board of {grid.rows} × {grid.columns} cells on which a click shows the move."
            )
        elif any(map(_KEYS.search, sources)):
            reason = (
                "No click changes your program's window. It seems to be played with keys, and we only click."
            )
        else:
            reason = "No click on what seems to be its board changes your program's window."
        return Obstacle(shown(desk, f"{reason} {_A_PERSON}", search.furthest, ending=first.error), "")

    def _own_options(self, board: Board) -> dict[str, Any]:
        """Those that the assignment leaves open. A program that has chosen others goes to a person."""
        assignment, plan, layout = self._assignment, self._plan_with(), board.layout
        grid = plan.start.grid
        own, wanted = plan.resized(layout.rows, layout.columns), plan.resized(grid.rows, grid.columns)
        if fixed := [name for name in own if own[name] != wanted[name] and not assignment.leaves(name)]:
            settings = " and ".join(f'{option} = "{ANY}"' for option in fixed)
            raise self._other_game(
                board,
                f"its board is {layout.rows} × {layout.columns}, not {grid.rows} × {grid.columns} "
                f"({settings} under [options] allows that)",
            )
        own = {name: value for name, value in own.items() if assignment.leaves(name)}
        if "line" in own and board.plan.start.grid != grid:
            line = own_line_of(self._desk, board, lambda n: self._plan_with(**own | {"line": n}))
            if line is None:
                raise self._other_game(board, "we can't tell how many in a row win against its computer")
            own["line"] = line
        return own

    def _other_game(self, board: Board, reason: str) -> Obstacle:
        message = f"The program seems to play another game than the assignment's: {reason}. {_A_PERSON}"
        return Obstacle(shown(self._desk, message, (*board.opening, board.layout.clicks[0])), "")

    def door(self) -> WindowDoor:
        return self._door(self.board)

    def computer_door(self) -> WindowDoor | None:
        """For a program that has a game for two as well."""
        self._desk.allow(self._desk.longest)
        try:
            board = self._search.against_the_computer() if self._search.has_modes() else None
        except Stopped:
            return None
        return self._door(board) if board and board.plan.start == self.board.plan.start else None

    def _door(self, board: Board) -> WindowDoor:
        """Pictures cost time, so they are taken only if the sample games read differently without them."""
        thinks = self._thinks(board)
        self._desk.allow(self._desk.longest if thinks else _DRAWING * self._assignment.limits.move_seconds)
        runner = Runner(self._desk, board, Ways(), board.layout.shots)
        runner = runner.with_ways(first_ways(runner))
        meaning = Meaning(runner, sample_scripts(runner), self._assignment.dialect)
        # A clock may limit a turn, and so we wait no longer than we must.
        savings = [{"patches": ()}] * (board.marks.aspect is not by_picture and not thinks)
        savings += [{"patience": _BRIEF}] * self._has_a_clock(board)
        for saving in savings:
            cheaper = Runner(self._desk, board, runner.ways, replace_field(runner.shots, **saving))
            scripts = (script for script, _ in meaning.games)
            plain = Meaning(cheaper, scripts, self._assignment.dialect, meaning.remarks)
            if plain.outline() == meaning.outline():
                runner, meaning = cheaper, plain
        if board.computer is None and not meaning.tells_turns:
            meaning.pointer_shows_turn = self._has_cursors or pointer_shows_turn(runner)
        budget = self._desk.budget
        try:
            with budget.until(min(budget.limit, (budget.used + budget.seconds) / 2)):
                new_games = NewGames(runner, list(meaning.ended))
            runner, unfound = runner.with_ways(new_games.ways), new_games.unfound
        except Stopped:
            unfound = True
        except OutOfTime:  # the rest is kept for the checks of any game
            unfound = self._assignment.require.new_game
        if board is self.board:
            self.new_game_unfound, self.by_widgets = unfound, not runner.shots.patches
        return WindowDoor(runner, meaning, x_first=self._assignment.require.x_first)

    def _thinks(self, board: Board) -> bool:
        """Whether its computer may need the longest limit. In a small game, its first move is its slowest."""
        if board.computer is None or not board.plan.small:
            return board.computer is not None
        self._desk.allow(self._assignment.limits.move_seconds)
        ending = self._desk.run(_first_move(board))[-1].ending
        return ending is not None and ending.at_limit

    def __str__(self) -> str:
        board, layout = self.board, self.board.layout
        steps = "; ".join(map(worded, board.opening))
        marks = " and ".join(board.names) if all(board.names) else "the marks"
        return (
            f"In its own window{f', after: {steps}' * bool(steps)}. The board is {layout.rows} × {layout.columns}, "
            f"and {marks} are read from {'pictures' if board.marks.aspect is by_picture else 'its widgets'}"
            + ". It plays against the computer"
            * (board.computer is not None)
        )
