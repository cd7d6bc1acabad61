"""`boardmark play`: a game in the terminal or on a local page, or a student's program on that page."""

from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..agents import agent_names, load_agent
from ..agents.session import HUMAN, Seat, Session
from ..arena.rules import game_source
from ..engine import BoardmarkError, State, game_names, game_type
from ..engine.errors import suggest
from ..engine.game_files import game_file
from ..engine.games import BUILT_IN
from ..engine.stepped import SteppedState
from .game_setup import MakeTable, Setup, setup_options
from .games import setup_for
from .prompt import play_in_terminal

if TYPE_CHECKING:
    from ..web.play.table import Table

PORT = 8750


@click.command()
@click.argument("target", metavar="GAME|PATH")
@click.option("--vs", metavar="AGENT", help="Play first, against this agent.")
@click.option(
    "--seat",
    "seats",
    multiple=True,
    metavar="AGENT",
    help='Who takes the next seat: "human" or an agent. Repeat it for each.',
)
@setup_options
@click.option(
    "--save",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Keep the game's record in this file, for `boardmark replay`.",
)
@click.option("--web", is_flag=True, help="Play on a local page in the browser.")
@click.option("--port", type=click.IntRange(0, 65535), default=PORT, metavar="N", help="The page's port.")
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
@click.option("--assignment", metavar="ASSIGNMENT", help="Whose checks the page runs on a program.")
def command(
    target: str,
    vs: str | None,
    seats: tuple[str, ...],
    save: Path | None,
    web: bool,
    port: int,
    no_browser: bool,
    assignment: str | None,
    **given: Any,
) -> None:
    """Play a game, or the student's program at PATH.

    \b
    boardmark play connect4 --vs medium
    boardmark play othello --seat hard --seat human --web
    boardmark play pente.py:Pente --vs hard
    boardmark play life --file glider --web
    boardmark play my_tictactoe.py --web
    boardmark play my_console_game.py --seed 1
    """
    if vs and seats:
        raise BoardmarkError("--vs and --seat both say who plays. Use one of them.")
    seats = (HUMAN.name, vs) if vs else seats
    if target not in game_names() and not game_file(target):
        if not Path(target).exists():
            raise BoardmarkError(f'There is no game or file "{target}". {suggest(target, game_names())}')
        if seats or save:
            raise BoardmarkError(
                "A program runs its own game, so --vs, --seat and --save don't apply to it. "
                "Name a game's own file as FILE.py:Class."
            )
        if table := _program_table(Path(target), assignment, given):
            return _serve(Path(target).resolve().name, table, port, not no_browser)
        if web:
            raise BoardmarkError(
                f"{target} has no class that extends Interaction, and none of the classes of Snakes and Ladders. "
                "A console program needs no window: leave out --web. Name a game's own file as FILE.py:Class."
            )
        return _play_console(Path(target), assignment, given)
    if assignment:
        raise BoardmarkError(f"--assignment is for a program's PATH, and {target} is a game.")
    if web and save:
        raise BoardmarkError("--save is for the terminal. On the page, press Save.")

    setup = setup_for(target, **given)
    seed = setup.luck()
    start = _first_state(replace(setup, seed=seed, seats=len(seats)))
    moves = start.parse_moves(setup.moves)
    if save:
        Session(start).require_recordable()
    with ExitStack() as bots:
        seated = [_seat(spec, target, start, moves, bots) for spec in seats]
        if not web:
            click.echo(f"{start.name}, with --seed {seed}.")
            return play_in_terminal(Session(start, seated, seed, moves), save, setup)
        from ..web.pictures import Picture
        from ..web.play.tables import table_for

        def make_table() -> "Table":
            return table_for(Session(start, seated, setup.luck(), moves))

        make_table()  # refuses now a game that the page can't show
        picture = Picture.for_game(type(start))
        title = picture.title if picture.made_for is type(start) else ""
        return _serve(title or start.name.capitalize(), make_table, port, not no_browser)


def _first_state(setup: Setup) -> Any:
    start, seats = setup.first_state(), setup.seats
    if seats and isinstance(start, SteppedState):
        raise BoardmarkError(f"{start.name} has no players to seat. Leave out --vs and --seat.")
    if seats > (room := len(Session(start).seats)):
        raise BoardmarkError(f"This game has {room} seats, and --seat is given {seats} times.")
    return start


def _seat(spec: str, game: str, start: State, moves: tuple[Any, ...], bots: ExitStack) -> Seat:
    if spec == HUMAN.name:
        return HUMAN
    if spec.partition(":")[0].strip() in agent_names():
        return Seat(spec, load_agent(spec, start))
    from ..arena.outside_agent import open_agent

    return Seat(spec, bots.enter_context(open_agent(spec, start, moves, game, game_source(game))))


def _program_table(path: Path, assignment: str | None, given: dict[str, Any]) -> MakeTable | None:
    from ..grader.intake import read_submission
    from ..grader.loading import load_assignment
    from ..grader.playing import find_lab
    from ..web.play.lab import ANY_LAB, LabTable

    wanted = load_assignment(assignment or ANY_LAB)
    files = read_submission(path, wanted)
    if find_lab(files, wanted) is None:
        for game in map(game_type, BUILT_IN):
            if make_table := Setup.for_game(game).classes_table(files, path, assignment, given):
                return make_table
        return None
    if any(value not in (None, "", ()) for value in given.values()):
        raise BoardmarkError(
            "A lab-kit program sets up its own game. Give only its PATH and the page's options."
        )
    return partial(LabTable, path, assignment)


def _play_console(path: Path, assignment: str | None, given: dict[str, Any]) -> None:
    from msgspec import structs

    from ..grader.intake import read_submission
    from ..grader.loading import load_assignment
    from .console_program import type_at

    if any(value not in (None, "", ()) for name, value in given.items() if name != "seed"):
        raise BoardmarkError("A console program sets up its own game. Give only its PATH and --seed.")
    wanted = load_assignment(assignment or next(iter(BUILT_IN)))  # any will do, since nothing is graded
    seed = wanted.seed if given["seed"] is None else given["seed"]
    type_at(structs.replace(wanted, door="console", seed=seed), read_submission(path, wanted))


def _serve(title: str, make_table: MakeTable, port: int, browser: bool) -> None:
    from ..web.play.server import open_server
    from .serving import serve

    with open_server(title, make_table, port) as server:
        serve(server, title, port, browser)
