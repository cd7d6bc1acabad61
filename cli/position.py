"""The options with which `play` and `solve` set up a game, and the first state that they describe."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from ..agents.runners import RUNNERS, run_maze
from ..engine import BoardmarkError, State, game_type, new_game
from ..engine.errors import naming, suggest
from ..engine.life_files import read_pattern
from ..engine.maze_walls import read_maze
from ..engine.options import call_with_options, split_option
from ..engine.othello import Othello
from ..engine.snakes_board import Board, read_board
from ..engine.snakes_rules import broken_rules
from ..engine.text import decode_text
from ..fixtures.examples import examples
from .terminal import option_group

MAX_FILE_BYTES = 20_000_000

# The fields of `Position`, all but `game` and `seats`.
position_options = option_group(
    click.option("--moves", default="", metavar="MOVES", help='Moves already made, such as "5 1 9".'),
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
    click.option("--size", metavar="ROWSxCOLUMNS", help="Of Life's grid, or of a generated board or maze."),
    click.option("--start", metavar="ROW,COL", help="The maze's start, from 0.  [default: the centre]"),
    click.option("--runner", type=click.Choice(list(RUNNERS)), help="How the maze is run."),
    click.option("--seed", type=int, metavar="N", help="Fixes the dice, the agents and what is generated."),
)


def read_file(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    with path.open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise BoardmarkError(f"{path} is over the limit of {limit // 1_000_000} MB.")
    return data


@dataclass(frozen=True)
class Position:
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
        game_type(self.game)
        flags = _BUILDERS[self.game][1] if self.game in _BUILDERS else ()
        for flag in ("file", "size", "start", "runner"):
            if getattr(self, flag) is not None and flag not in flags:
                games = ", ".join(game for game, (_, flags) in _BUILDERS.items() if flag in flags)
                raise BoardmarkError(f"--{flag} doesn't apply to {self.game}, only to {games}.")

    def first_state(self) -> Any:
        build = _BUILDERS[self.game][0] if self.game in _BUILDERS else _plain
        return build(self, self.options())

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
        name, ours = self.file or "", examples(self.game)
        if Path(name).exists() and not (Path(name).is_dir() and name in ours):
            return read_file(Path(name)), name
        if name not in ours:
            way_out = f" Or name one of ours. {suggest(name, ours)}" if ours else ""
            raise BoardmarkError(f'There is no file "{name}". Check its path.{way_out}')
        return read_file(ours[name]), name

    def generated(self) -> dict[str, Any]:
        """The options of a board or maze that no file gives."""
        if self.file is not None and self.size is not None:
            raise BoardmarkError(f"{self.file} has a size of its own. Leave out --size or --file.")
        return self.dimensions() | {"seed": self.seed}

    def board(self) -> Board:
        """A Snakes and Ladders board, even one that can't be played."""
        options = self.options()
        if self.file is None and not options.keys() & {"snakes", "ladders"}:
            return self.first_state().board
        given = read_board(*self.read()).options() if self.file is not None else {}
        given |= self.generated() | options
        return call_with_options(
            self.game, Board, {k: v for k, v in given.items() if k not in ("seed", "players")}
        )


def _plain(position: Position, options: dict[str, Any]) -> State:
    return new_game(position.game, **options)


def _othello(position: Position, options: dict[str, Any]) -> State:
    first = new_game(position.game, **options)
    if position.file is None:
        return first
    data, name = position.read()
    with naming(name):
        return Othello.from_text(decode_text(data))


def _snakes(position: Position, options: dict[str, Any]) -> State:
    board = read_board(*position.read()).options() if position.file is not None else {}
    players = {"players": max(position.seats, 2)}
    start = new_game(position.game, **(board | position.generated() | players | options))
    for rule, message in broken_rules(start.board).items():
        click.echo(f'Warning: the board breaks the rule "{rule}". {message}', err=True)
    return start


def _life(position: Position, options: dict[str, Any]) -> State:
    if position.file is None:
        return new_game(position.game, **(position.dimensions() | options))
    if options:
        raise BoardmarkError("A pattern from --file takes no --option. --size sets the size of its grid.")
    size = position.dimensions()
    return read_pattern(*position.read(), (size["rows"], size["columns"]) if size else None)


def _maze(position: Position, options: dict[str, Any]) -> State:
    lines = read_maze(*position.read()).lines if position.file is not None else None
    given = position.generated() | {"lines": lines, "start": position.start, "route": ""} | options
    maze = new_game(position.game, **given)
    return maze if maze.route else run_maze(maze.walls, maze.start, position.runner or "backtrack")


# For each game that reads a file: what builds its first state, and the flags that it takes.
_BUILDERS = {
    "othello": (_othello, ("file",)),
    "snakes": (_snakes, ("file", "size")),
    "life": (_life, ("file", "size")),
    "maze": (_maze, ("file", "size", "start", "runner")),
}
