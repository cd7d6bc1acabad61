"""`boardmark solve`: the value of a position, the way out of a maze, the fate of a pattern, a board's length."""

import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from ..agents import Solution, solve
from ..agents.commentary import commentary_for
from ..agents.fate import GENERATIONS, follow
from ..engine import BoardmarkError, TwoPlayerState, game_type
from ..engine.life import Life
from ..engine.maze import Maze
from ..engine.maze_walls import write_maze
from ..engine.snakes import Snakes
from ..engine.snakes_board import write_board
from ..engine.snakes_rules import broken_rules, expected_turns
from ..engine.wording import counted
from ..jobs import write_atomically
from .drawing import draw
from .position import Position, position_options
from .terminal import json_option, printable, progress

Answer = tuple[dict[str, Any], list[str]]  # as JSON, and as lines of text


@click.command()
@click.argument("game")
@position_options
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
    position = Position(**given)
    answer, flag = _ANSWERS.get(game_type(position.game), (_best_moves, "budget"))
    flags = {"budget": budget, "generations": generations, "save": save}
    for name, value in flags.items():
        if value is not None and name != flag:
            raise BoardmarkError(f"--{name} doesn't apply to {position.game}. Leave it out.")
    facts, lines = answer(position, flags[flag])
    if as_json:
        click.echo(json.dumps({"format": 1, "game": position.game} | facts))  # a path is too long to indent
    else:
        click.echo("\n".join(lines))


def _best_moves(position: Position, budget: int | None) -> Answer:
    state, shown = position.first_state().after(position.moves), False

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


def _way_out(position: Position, save: Path | None) -> Answer:
    runner = position.runner or "shortest"
    maze = replace(position, runner=runner).first_state().after(position.moves).finished()
    if save:
        write_atomically(save, write_maze(maze.walls))
    path, start = maze.path(), "{},{}".format(*maze.start)
    facts = {"runner": runner, "start": maze.start, "walked": maze.steps}
    if not maze.escaped:
        return facts | {"path": None, "steps": None}, [draw(maze), "", f"There is no way out from {start}."]
    steps = len(path) - 1
    line = f"Out from {start} to {path[-1][0]},{path[-1][1]} in {counted(steps, 'step')}."
    if maze.steps > steps:
        line += f" With its dead ends, the runner walked {maze.steps:,}."
    return facts | {"path": path, "steps": steps}, [draw(maze), "", line]


def _fate(position: Position, generations: int | None) -> Answer:
    first = position.first_state().after(position.moves)
    generations = GENERATIONS if generations is None else generations
    with progress(generations, "Generations") as advance:
        fate = follow(first, generations, advance)
    last, after = fate.last, f"after {counted(fate.generations, 'generation')}"
    reason = last.ending or ("repeats" if fate.period else "limit")
    verdict = {
        "empty": f"It ends {after}: no cell is alive.",
        "still": f"It ends {after}: nothing changes any more.",
        "repeats": f"It repeats {after}, with period {fate.period}, and so never ends.",
        "limit": f"It has neither ended nor repeated {after}. A larger --generations goes further.",
    }[reason]
    lines = [draw(last), "", verdict, f"Alive: {first.population:,} at first, {last.population:,} at last."]
    if travel := fate.travel:
        lines.append(
            f"Until it meets the edge it travels, with period {travel.period}: "
            f"{travel.down:+} in rows and {travel.right:+} in columns."
        )
    facts = {"generations": fate.generations, "ended": last.game_over(), "reason": reason}
    facts |= {"population": last.population, "first_population": first.population, "period": fate.period}
    return facts | {"travel": travel and travel._asdict()}, lines


def _length(position: Position, save: Path | None) -> Answer:
    if position.moves:
        raise BoardmarkError("`solve snakes` judges the board, so it takes no --moves. `play snakes` does.")
    board = position.board()
    if save:
        write_atomically(save, write_board(board))
    broken, turns = broken_rules(board), expected_turns(board)
    lines = [draw(Snakes(board, (), ())), ""]
    lines.append(f"The board breaks {counted(len(broken), 'rule')}:" if broken else "The board is legal.")
    lines += [f"  {rule}: {message}" for rule, message in broken.items()]
    lines.append("It can't be played." if turns is None else f"Expected turns for one player: {turns:.6f}")
    facts = {"legal": not broken, "broken_rules": list(broken), "messages": broken}
    return facts | {"expected_turns": turns, "board": board.options()}, lines


# For each game without two sides: what answers it, and the flag that it takes.
_ANSWERS = {Maze: (_way_out, "save"), Life: (_fate, "generations"), Snakes: (_length, "save")}
