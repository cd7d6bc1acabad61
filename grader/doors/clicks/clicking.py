"""How a two-player game's actions become clicks, and its grid a board."""

from collections.abc import Iterator, Sequence

from ...actions.moves import Action, Board, Kind, Position
from ...games import Plan
from ...speech import Speech
from .view import Act, View


class Clicking:
    """For a game whose move is a cell, or a column, which is clicked at its top."""

    marks = ("X", "O")
    looks_first = False  # whether the clicks for a move depend on what the computer did to the grid

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self._size = plan.start.grid.rows, plan.start.grid.columns

    def fits(self, view: View) -> bool:
        return bool(view.grids) and view.grids[0].size == self._size

    def described(self) -> str:
        return "a grid of {} rows and {} columns".format(*self._size)

    def board(self, view: View) -> Board:
        """A cell that is ON counts as empty, since a program may use it for a hint."""
        return "".join(view.grids[0].rows).replace("*", ".") if self.fits(view) else ""

    def drawn(self, state: Position, shown: View) -> list[str]:
        return state.grid.to_rows()

    def offers(self, action: Action) -> bool:
        if action.kind is Kind.RANGE:
            return all(
                -1 <= part <= axis.size for part, axis in zip(action.parts, self.plan.start.axes, strict=True)
            )
        return action.kind is not Kind.JUNK

    def groups(self, actions: Sequence[Action], shown: View, again: Act) -> Iterator[tuple[Act, ...]]:
        """The acts for each action in turn, from a window that shows this."""
        for action in actions:
            if action.kind is Kind.NEW_GAME:
                yield (again,)
            else:
                yield (Act.click(*(0, *action.parts)[-2:]),) if action.parts else ()

    def message(self, views: Sequence[View], speech: Speech | None) -> str:
        """What was said of one action, given the view after each of its acts."""
        return views[-1].message
