"""`boardmark solve`: the value of a position, the way out of a maze, the life of a pattern, a board's length."""

import json
import sys
from inspect import signature
from pathlib import Path
from typing import Any

import click

from ..agents import Solution, solve
from ..agents.commentary import commentary_for
from ..agents.life import GENERATIONS
from ..engine import BoardmarkError, TwoPlayerState
from .drawing import draw
from .game_setup import Setup, setup_options
from .games import Solved, special
from .terminal import json_option, printable


@click.command()
@click.argument("game")
@setup_options
@click.option(
    "--budget", type=click.IntRange(1), metavar="NODES", help="How far to search a two-player game."
)
@click.option(
    "--generations",
    type=click.IntRange(0, 1_000_000),
    metavar="N",
    help=f"How far to follow Life.  [default: {GENERATIONS}]",
)
@click.option(
    "--save",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Write the board or the maze to a file.",
)
@json_option
def command(
    as_json: bool, budget: int | None, generations: int | None, save: Path | None, **given: Any
) -> None:
    """Work out the value of a position, a maze, a pattern or a board.

    \b
    boardmark solve tictactoe --moves "5 2"
    boardmark solve maze --file maze.txt --start 3,11
    boardmark solve life --file glider.rle
    boardmark solve snakes --file board.toml
    """
    setup = Setup(**given)
    answer = special(setup.game, "answer", _best_moves)
    flags = {"budget": budget, "generations": generations, "save": save}
    flags = {name: value for name, value in flags.items() if value is not None}
    for name in flags:
        if name not in signature(answer).parameters:
            raise BoardmarkError(f"--{name} doesn't apply to {setup.game}. Leave it out.")
    facts, lines = answer(setup, **flags)
    if as_json:
        click.echo(json.dumps({"format": 1, "game": setup.game} | facts))  # a path is too long to indent
    else:
        click.echo("\n".join(lines))


def _best_moves(setup: Setup, budget: int | None = None) -> Solved:
    state, shown = setup.first_state().after(setup.moves), False

    def show(nodes: int, budget: int) -> None:
        nonlocal shown
        line = f"Searching: {nodes:,} of {budget:,} nodes"
        if sys.stderr.isatty():
            click.echo(f"\r{line}", err=True, nl=False)
            shown = True
        elif (tenth := nodes * 10 // budget) not in tenths:
            tenths.add(tenth)
            click.echo(line, err=True)

    tenths = {0}
    solution = solve(state, budget, show)
    if shown:
        click.echo(err=True)
    moves = [state.format_move(move) for move in solution.best_moves]
    facts = {"turn": state.turn, "value": solution.value, "best_moves": moves, "score": solution.score}
    facts |= {"proved": solution.proved, "nodes": solution.nodes}
    return facts, [draw(state), "", *map(printable, _verdict(state, solution, moves))]


def _verdict(state: TwoPlayerState, solution: Solution, moves: list[str]) -> list[str]:
    if state.game_over():
        return [commentary_for(state).status(state)]
    line = f"{state.sides[state.turn]} is to move"
    if solution.value is not None:
        line += f", and {('loses', 'ties', 'wins')[solution.value + 1]} with best play"
    if solution.score is not None:
        line += f". Score: {solution.score:{'+' if solution.score else ''}}"
    if solution.proved:
        return [f"{line}.", f"Best move{'s' * (len(moves) > 1)}: {' '.join(moves)}"]
    return [
        f"{line}.",
        f"Best move found: {moves[0]}. This is unproved: the search stopped after {solution.nodes:,} nodes.",
        "A larger --budget searches further.",
    ]
