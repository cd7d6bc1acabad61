"""Starts a console program, and works out the doors to its game for two and to its game against the computer."""

from collections.abc import Callable, Iterable
from dataclasses import replace as changed
from typing import Any

from msgspec.structs import replace

from ....sandbox import Cause, Ending
from ...assignment import ANY, Assignment, StatedDialect
from ...examiner import Obstacle, Report
from ...games import Plan
from ..starting import ended_early
from . import unread
from .commands import words_sought
from .dialect import Dialect
from .door import ConsoleDoor
from .grid_picture import GridPicture
from .listening import Habits, Listener
from .oddities import oddity
from .other_rules import OtherGame, own_options
from .prober import Prober
from .questions import offers_modes
from .search import DialectSearch
from .slips import slip
from .sparring import hardest, in_the_other_seat
from .terminal import Terminal

_TROUBLES = {
    Cause.EXIT: "ended without asking for a move. Is its main function called?",
    Cause.CRASH: "crashed before asking for a move.",
}


def did_not_start(ending: Ending, printed: str = "", sources: Iterable[bytes] = ()) -> Obstacle:
    return Obstacle(ended_early(ending, _TROUBLES, "it asked for a move", printed, sources))


def start(terminal: Terminal, sources: Iterable[bytes]) -> None:
    """Runs share a process only if two of them begin alike. Otherwise something outlives a run."""
    terminal.may_think = True
    first = terminal.run(())[0]
    terminal.may_think = False
    if first.ending and (alone := terminal.run((), fresh=True)[0]).ending:
        raise did_not_start(alone.ending, alone.text, sources)
    terminal.warm = not first.ending and terminal.run(())[0] == first


class Reading:
    """How one program talks. Making one probes it, and raises an `Obstacle` if a person must grade it."""

    def __init__(
        self,
        assignment: Assignment,
        terminal: Terminal,
        plan_with: Callable[..., Plan],
        sources: Iterable[bytes],
    ) -> None:
        self._assignment, self._terminal = assignment, terminal
        self._prober = prober = Prober(terminal, plan_with, words_sought(sources))
        dialect = self._dialect()
        if assignment.require.two_players and dialect.computer is not None:
            raise unread.no_game_for_two(prober, dialect)
        if assignment.require.x_first:
            dialect = _x_first(dialect)
        habits = self._habits(dialect, assignment.dialect)
        chosen: dict[str, Any] = {}
        for _ in range(2):  # its results can be heard only in games that keep to its limit on a take
            chosen = self._own_options(dialect, habits)
            if not chosen or (plan := plan_with(**chosen)).start.options() == dialect.plan.start.options():
                break
            dialect = changed(dialect, plan=plan)
            habits = self._habits(dialect, assignment.dialect)
            if "misere" not in chosen or chosen["misere"]:
                break
        self.dialect, self.habits = dialect, habits
        self.door = ConsoleDoor(terminal, dialect, habits, x_first=assignment.require.x_first)
        self.options = {
            key: value for key, value in chosen.items() if value != assignment.options.get(key, ANY)
        }

    def _dialect(self) -> Dialect:
        assignment, prober = self._assignment, self._prober
        while True:
            search = DialectSearch(prober, assignment.dialect)
            found = search.on_its_own_board(free=ANY in assignment.options.values())
            if (found and found.beyond_doubt) or not prober.finds_it_thinking():
                break
        if found is None:
            raise slip(prober, search.tried) or unread.no_dialect(assignment, prober, search.tried)
        return found

    def _own_options(self, dialect: Dialect, habits: Habits) -> dict[str, Any]:
        self._prober.reset_limits()
        try:
            return own_options(self._assignment, self._prober, dialect, habits)
        except OtherGame as other:
            options = () if self._assignment.variants else other.options
            raise unread.other_game(self._prober, dialect, other.reason, options) from None

    def _habits(self, dialect: Dialect, stated: StatedDialect) -> Habits:
        self._terminal.stepwise = self._terminal.may_think = dialect.computer is not None
        self._terminal.is_nearly_over = dialect.is_nearly_over
        return Listener(self._prober, dialect, stated).habits()

    def __str__(self) -> str:
        return unread.reading(self.dialect, self.habits)

    def oddity(self) -> Report | None:
        """Where the game can be followed, though the program's board or prompt misleads."""
        return oddity(self._prober, self.dialect)

    def computer_door(self) -> ConsoleDoor | None:
        """To the hardest level of its own player, unless that is the game which `door` leads to."""
        prober, dialect, stated = self._prober, self.dialect, self._assignment.dialect
        if stated.computer is None and not any(
            offers_modes(e.text) for e in prober.run(dialect.opening)[:-1]
        ):
            return None
        prober.reset_limits()
        prober.plan = dialect.plan
        stated = replace(stated, opening=stated.computer, move=dialect.entry.template)
        found = DialectSearch(prober, stated, computer=True).dialect()
        if not (found and found.beyond_doubt) and prober.finds_it_thinking():
            found = DialectSearch(prober, stated, computer=True).dialect()
        if found is None or found.plan.start.grid != dialect.plan.start.grid:
            return None
        found = changed(found, plan=dialect.plan)
        self._terminal.stepwise = self._terminal.may_think = True
        found = found if found.opening == stated.opening else hardest(prober, found)
        if found.opening == dialect.opening:
            return None
        return ConsoleDoor(self._terminal, found, self._habits(found, stated))

    def other_seat(self, door: ConsoleDoor) -> ConsoleDoor | None:
        """To the same game against the computer, begun by the other player."""
        self._prober.reset_limits()
        self._prober.plan = door.dialect.plan
        found = in_the_other_seat(self._prober, door.dialect)
        return found and ConsoleDoor(self._terminal, found, self._habits(found, self._assignment.dialect))


def _x_first(dialect: Dialect) -> Dialect:
    """Where X must begin, an O on the board is the second player's, whoever put it there."""
    picture = dialect.picture
    if isinstance(picture, GridPicture) and picture.marks[1].upper() == "X":
        return changed(dialect, picture=picture.swapped())
    return dialect
