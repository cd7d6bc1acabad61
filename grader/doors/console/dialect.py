"""A dialect: how one program opens, takes a move and draws its board."""

from dataclasses import dataclass

from ...games import Plan
from ...games.plan import EMPTY, Game
from .entry import Entry
from .picture import Picture
from .questions import Lines
from .terminal import Exchange

_FEW_MOVES = 5


@dataclass(frozen=True)
class Dialect:
    plan: Plan  # with the program's own heaps, where it has heaps
    opening: Lines
    entry: Entry
    picture: Picture
    computer: int | None = None
    landed: float = 0  # the share of first moves that showed where they should
    astray: bool = False  # one showed somewhere else
    natural: bool = True  # drawn the right way up, and typed as the prompts ask

    @property
    def merit(self) -> tuple[float, bool, bool]:
        return self.landed, self.computer is None, self.natural

    @property
    def beyond_doubt(self) -> bool:
        return self.landed == 1 and self.natural

    def is_nearly_over(self, run: list[Exchange]) -> bool:
        """Whether the last board of this run leaves so few moves that any search of them is quick."""
        boards = [board for exchange in run[-2:] for board in self.picture.read(exchange.text)[0]]
        left = (board.count(EMPTY) if isinstance(board, str) else sum(board) for board in boards[-1:])
        return any(count <= _FEW_MOVES for count in left)

    def lines(self, game: Game) -> Lines:
        """What to type for these moves from the start. A pass is left out."""
        parts = map(self.plan.start.parts, game)
        return (*self.opening, *(line for move in parts if move for line in self.entry.lines(move)))
