"""The options with which `play` and `solve` set up a game, and the first state that they describe."""

import re
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

import click

from ..agents.maze import RUNNERS
from ..arena.rules import read_file, rules_of
from ..engine import BoardmarkError, State, game_type
from ..engine.errors import suggest
from ..engine.extras import Extra
from ..engine.games import BUILT_IN, start_of
from ..engine.options import split_option
from ..fixtures.examples import examples
from .terminal import option_group

if TYPE_CHECKING:
    from ..web.play.table import Table

MakeTable = Callable[[], "Table"]

MAX_FILE_BYTES = 20_000_000

# The fields of `Setup`, all but `game` and `seats`.
setup_options = option_group(
    click.option(
        "--moves",
        default="",
        show_default=False,
        metavar="MOVES",
        help='Moves already made, such as "5 1 9".',
    ),
    click.option(
        "--file",
        metavar="FILE",
        help="A board, pattern, maze or Othello position, or the name of one that `boardmark list` shows.",
    ),
    click.option(
        "--option",
        "settings",
        multiple=True,
        metavar="NAME=VALUE",
        help="An option of the game, such as rows=3,4,5 or players=Ann,Bob. Repeat it for more.",
    ),
    click.option("--size", metavar="ROWSxCOLUMNS", help="Of the board, the grid or the maze."),
    click.option("--start", metavar="ROW,COL", help="The maze's start, from 0.  [default: the centre]"),
    click.option("--runner", type=click.Choice(list(RUNNERS)), help="How the maze is run."),
    click.option("--seed", type=int, metavar="N", help="Fixes the dice, the agents and what is generated."),
)


@dataclass(frozen=True)
class Setup(Extra):
    #: Which of --file, --size, --start and --runner apply to the game.
    flags: ClassVar[tuple[str, ...]] = ()

    game: str
    moves: str = ""
    file: str | None = None
    settings: tuple[str, ...] = ()
    size: str | None = None
    start: str | None = None
    runner: str | None = None
    seed: int | None = None
    seats: int = 0  # how many players the command names

    def __post_init__(self) -> None:
        for flag in ("file", "size", "start", "runner"):
            if getattr(self, flag) is not None and flag not in self.flags:
                games = ", ".join(game for game in BUILT_IN if flag in Setup.for_game(game_type(game)).flags)
                raise BoardmarkError(f"--{flag} doesn't apply to {self.game}, only to {games}.")

    @property
    def rules(self) -> type[State]:
        return rules_of(self.game)

    def first_state(self) -> Any:
        return start_of(self.rules, **self.options())

    @classmethod
    def classes_table(
        cls, files: Mapping[str, bytes], path: Path, assignment: str | None, given: dict[str, Any]
    ) -> MakeTable | None:
        """Opens a student's classes for this game on the page, if the files hold any."""
        return None

    def luck(self) -> int:
        """Without --seed, each run and each tab has its own."""
        return secrets.randbelow(1_000_000) if self.seed is None else self.seed

    def options(self) -> dict[str, Any]:
        return dict(map(split_option, self.settings))

    def dimensions(self) -> dict[str, int]:
        if self.size is None:
            return {}
        if not (found := re.fullmatch(r"\s*(\d{1,18})\s*(?:[xX×,]\s*(\d{1,18})\s*)?", self.size)):
            raise BoardmarkError(f'Write --size as ROWSxCOLUMNS, such as 20x30, not "{self.size}".')
        return {"rows": int(found[1]), "columns": int(found[2] or found[1])}

    def read(self) -> tuple[bytes, str]:
        """The bytes and the name of --file."""
        name, ours = self.file or "", examples(self.rules)
        if Path(name).exists() and not (Path(name).is_dir() and name in ours):
            return read_file(Path(name), MAX_FILE_BYTES), name
        if name not in ours:
            way_out = f" Or name one of ours. {suggest(name, ours)}" if ours else ""
            raise BoardmarkError(f'There is no file "{name}". Check its path.{way_out}')
        return read_file(ours[name], MAX_FILE_BYTES), name

    def generated(self) -> dict[str, Any]:
        """The options of a board or maze that no file gives."""
        if self.file is not None and self.size is not None:
            raise BoardmarkError(f"{self.file} has a size of its own. Leave out --size or --file.")
        return self.dimensions() | {"seed": self.seed}
