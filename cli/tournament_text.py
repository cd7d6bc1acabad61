"""A tournament, or the tryout of one bot, as text for the terminal."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from textwrap import fill, indent

import click
from tabulate import tabulate

from ..arena.levels import LEVELS, MARKS_A_LEVEL, RULE, level_scores
from ..arena.standings import Summary
from ..arena.tryout import Tryout
from ..engine import TwoPlayerState
from ..engine.game_files import game_file
from ..engine.wording import points, shell_word
from .drawing import draw
from .terminal import one_line, printable
from .tournament_files import SEND


def summary_text(summary: Summary, folder: Path | None, game: str, *, has_own_pages: bool) -> str:
    rules = f" --rules {shell_word(game)}" if game_file(game) else ""
    heading = (
        f"{summary.game}, {summary.schedule}, seed {summary.seed}: "
        f"{summary.games:,} games, {summary.distinct_games:,} distinct"
    )
    tables = [_standings(summary), _cross_table(summary)] if summary.games else []
    parts = [*tables, *_remarks(summary), *map(one_line, summary.notes)]
    if folder:
        parts.append(
            f"Open {folder / 'index.html'} for the ratings and the games,\n"
            f"or see one with: boardmark replay {shell_word(folder / 'games.jsonl')} --game 1{rules}"
            + f"\nEach bot's own page is in {folder / SEND}."
            * has_own_pages
        )
    return "\n\n".join([click.style(heading, bold=True), *(printable(part) for part in parts if part)])


def marks_text(levels: Summary) -> str:
    rows = [
        [
            points(sum(score.marks for score in scores)),
            _line(name),
            *(f"{score.wins}-{score.draws}-{score.losses}" for score in scores),
        ]
        for name, scores in sorted(level_scores(levels).items())
    ]
    headings = [f"of {MARKS_A_LEVEL * len(LEVELS)}", "won-tied-lost against", *LEVELS]
    return "\n".join([fill(f"Marks. {RULE}", 100), *([_table(rows, headings)] if rows else [])])


def tryouts_text(tryouts: list[Tryout], start: TwoPlayerState, notes: list[str]) -> str:
    ready = [each for each in tryouts if not (each.forfeit or each.unplayable)]
    rows = [[_line(each.agent), each.wins, each.draws, each.losses] for each in ready]
    table = (
        tabulate(rows, ["ready, against random", "won", "tied", "lost"], disable_numparse=[0]) if rows else ""
    )
    faults = [tryout_text(each, start) for each in tryouts if each.forfeit or each.unplayable]
    total = click.style(f"{len(ready)} of {len(tryouts)} bots are ready for a tournament.", bold=True)
    return "\n\n".join([*faults, *filter(None, [table]), *map(one_line, notes), total])


def tryout_text(tryout: Tryout, start: TwoPlayerState) -> str:
    games, name = tryout.wins + tryout.draws + tryout.losses, one_line(tryout.agent)
    if tryout.unplayable:
        heading = click.style(f"{name} would be left out, since it can't be played here.", fg="yellow")
        return f"{heading}\n{printable(tryout.unplayable)}"
    if not tryout.forfeit:
        return (
            f"{click.style(f'{name} is ready for a tournament.', fg='green')}\nIn {games} games against "
            f"random it won {tryout.wins}, tied {tryout.draws} and lost {tryout.losses}, with no forfeit."
        )
    parts = [click.style(f"{name} would forfeit ({tryout.forfeit.offence}).", fg="red")]
    parts.append(printable(f"In game {games} it {tryout.forfeit.message}"))
    if tryout.forfeit.offence != "no-start":
        moves = " ".join(tryout.moves)
        board = draw(start.after(moves))
        parts.append(
            f"\nThe position, {f'after {moves}' if moves else 'at the start'}:\n{indent(board, '    ')}"
        )
    if tryout.forfeit.output:
        parts.append(
            f"\nThe last that it printed:\n{indent(printable(tryout.forfeit.output).rstrip(), '    ')}"
        )
    return "\n".join(parts)


def _table(rows: list[list[str]], headings: list[str]) -> str:
    align = ["right", "left", *["right"] * (len(headings) - 2)]
    return tabulate(rows, headings, disable_numparse=True, colalign=align)


def _line(name: str) -> str:
    return " ".join(printable(name).split())


def _standings(summary: Summary) -> str:
    judged = any(row.value_kept is not None for row in summary.standings)
    headings = ["#", "agent", "Elo", "95%", "won", "tied", "lost", "forfeits", *["value kept"] * judged]
    rows = [
        [
            f"{'~ ' if row.clear_of_next is False else ''}{row.rank}",
            _line(row.agent),
            f"{round(row.elo):+}",
            f"±{row.elo_error:.0f}",
            *(f"{count:,}" for count in (row.wins, row.draws, row.losses, row.forfeits)),
            *[row.kept_percent] * judged,
        ]
        for row in summary.standings
    ]
    unsure = any(row.clear_of_next is False for row in summary.standings)
    return (
        _table(rows, headings)
        + unsure * "\n~ can't be told apart from the next by these games; try more --games."
    )


def _cross_table(summary: Summary) -> str:
    if len(summary.matches) == 1:
        return one_line(summary.matches[0].verdict)
    points, names = summary.cross_table(), [row.agent for row in summary.standings]
    room = shutil.get_terminal_size((120, 24)).columns
    if 3 * len(names) < room:
        rows = [
            [
                str(place),
                _line(name),
                *(f"{points[name, other][0]:.10g}" if (name, other) in points else "" for other in names),
            ]
            for place, name in enumerate(names, 1)
        ]
        table = _table(rows, ["", "points against", *map(str, range(1, len(names) + 1))])
        if len(table.split("\n")[1]) <= room:
            return table
    return "The cross table is too wide for this terminal. With -o DIR, it is in matches.csv."


def _remarks(summary: Summary) -> Iterator[str]:
    blunders = [
        f"  {_line(row.agent)} {row.shortest_blunder} (game {row.shortest_blunder.game})"
        for row in summary.standings
        if row.shortest_blunder
    ]
    forfeits = [
        f"  {_line(row.agent)}, {reason.times} × {reason.offence}: in game {reason.game} it {_line(reason.message)}"
        for row in summary.standings
        for reason in row.reasons
    ]
    absent = [f"  {_line(each.agent)} {_line(each.message)}" for each in summary.not_started]
    for title, lines in (
        ("Shortest blunders", blunders),
        ("Forfeits", forfeits),
        ("Never started, and so not ranked", absent),
    ):
        if lines:
            yield "\n".join([title, *lines])
