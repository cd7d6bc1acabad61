"""`boardmark tournament`: ranks bots by playing them against each other."""

from concurrent.futures import Executor
from contextlib import ExitStack
from pathlib import Path
from typing import NoReturn

import click
from msgspec.structs import replace

from ..arena.entrants import Entrant, split_name
from ..arena.levels import LEVELS, against_levels
from ..arena.records import Finished
from ..arena.rules import game_source
from ..arena.standings import summarize
from ..arena.tournament import Schedule, Tournament
from ..arena.tryout import Tryout, try_bot, try_field
from ..engine.errors import BoardmarkError
from ..engine.options import split_option
from ..grader.course import Course, ResultsFolder, read_roster, read_sheet
from ..grader.course.folder import STATE
from ..jobs import Store, isolation_on, open_executor
from ..sandbox import best_isolation, require_runtime
from ..sandbox.bots.conditions import MOVE_SECONDS, START_SECONDS, Conditions, bot_limits
from .grade import summary_of
from .lists import list_options
from .terminal import echo_json, json_option, progress, say
from .tournament_assignment import assignment_named
from .tournament_field import is_class, read_field
from .tournament_files import write_files, write_starters
from .tournament_marks import MARKS, assignment_for, record_marks
from .tournament_text import marks_text, summary_text, tryout_text, tryouts_text
from .workers import worker_options

_SECONDS = click.FloatRange(0.1, 3600)


def _starters(context: click.Context, _: click.Parameter, folder: Path | None) -> None:
    if folder:
        say(f"Wrote {', '.join(write_starters(folder))} in {folder}.")
        context.exit()


@click.command("tournament")
@click.argument("game")
@click.argument("agents", metavar="AGENT...", nargs=-1, required=True)
@click.option("--games", type=click.IntRange(1, 10**8), default=20, metavar="N", help="For each pairing.")
@click.option("--seed", default=1, metavar="N", help="The same seed gives the same games.")
@click.option(
    "--schedule",
    type=click.Choice([each.value for each in Schedule]),
    default=Schedule.ROUND_ROBIN.value,
    help="In a gauntlet, the first AGENT plays all the others. Swiss is for large fields.",
)
@click.option(
    "--option", "options", multiple=True, metavar="NAME=VALUE", help="Of the game, as in rows=3,4,5."
)
@click.option("--no-openings", is_flag=True, help="Start every game from the first position.")
@click.option(
    "--move-seconds", type=_SECONDS, default=MOVE_SECONDS, metavar="S", help="A bot's CPU time for a move."
)
@click.option(
    "--start-seconds", type=_SECONDS, default=START_SECONDS, metavar="S", help="A bot's CPU time to start."
)
@click.option("--memory", type=click.IntRange(64, 10**6), default=512, metavar="MB", help="A bot's memory.")
@click.option("--package", "packages", multiple=True, metavar="NAME", help="One that Python bots may import.")
@click.option(
    "--try", "trying", is_flag=True, help="Hold no tournament: test each bot, and say what is wrong."
)
@click.option(
    "--starters",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    callback=_starters,
    is_eager=True,
    expose_value=False,
    help="Write a starter bot in Python, Java and C there, and stop.",
)
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write the results, every game and a web page there. A rerun plays only what is missing.",
)
@list_options
@worker_options
@json_option
def command(
    *,
    game: str,
    agents: tuple[str, ...],
    games: int,
    seed: int,
    schedule: str,
    options: tuple[str, ...],
    no_openings: bool,
    move_seconds: float,
    start_seconds: float,
    memory: int,
    packages: tuple[str, ...],
    trying: bool,
    output: Path | None,
    roster: Path | None,
    sheet: Path | None,
    column: str,
    encoding: str,
    jobs: int | None,
    cluster: str | None,
    no_tls: bool,
    no_isolation: bool,
    as_json: bool,
) -> None:
    """Rank bots by playing them against each other.

    GAME is a game's name, FILE.py:Class, or an assignment with door = "bot", whose rules and limits then hold.

    \b
    An AGENT is one of these, and NAME=AGENT gives it another name:
      hard, mcts:simulations=2000   built in; see `boardmark list`
      bot.py, Bot.java              a bot of your own
      "cmd:./bot --fast"            any program that speaks the line protocol
      bots/, submissions.zip        a folder or an LMS download of bots

    A roster's column "alias" names the bots. --sheet marks each student's bot by its games against easy,
    medium and hard: each level counts a third, and half of the points against it earn that in full.
    """
    if set_as := assignment_named(game):
        conditions = replace(set_as.conditions(), start_seconds=start_seconds)
        game = str(Path(game, set_as.game)) if conditions.source else set_as.game
    else:
        conditions = Conditions(
            game,
            dict(map(split_option, options)),
            bot_limits(move_seconds, start_seconds, memory),
            start_seconds,
            tuple(sorted(set(packages))),
            source=game_source(game),
        )
    conditions.start()
    classes = [Path(split_name(agent)[1]) for agent in agents if is_class(agent)]
    _check_use(classes, output, roster, sheet, column, trying)
    assignment = assignment_for(conditions)
    members = read_roster(roster, encoding) if roster else None
    to_fill = read_sheet(sheet, assignment, column, encoding) if sheet else None
    rosters = [each for each in (to_fill and to_fill.roster, members) if each]
    with ExitStack() as opened:
        field = read_field(agents, rosters, LEVELS if sheet else (), output, opened, set_as)
        entrants = field.entrants
        if trying and len(entrants) == 1:
            _try_own(entrants[0], replace(conditions, isolation=best_isolation()), games, seed, as_json)
        programs = [entrant.program for entrant in entrants if entrant.program]
        for language in () if cluster else {program.language for program in programs}:
            require_runtime(language, conditions.packages)
        executor = opened.enter_context(open_executor(jobs, cluster, no_tls))
        if programs:
            places = filter(None, [output, roster, sheet, *(Path(split_name(agent)[1]) for agent in agents)])
            conditions = replace(conditions, isolation=isolation_on(executor, no_isolation, places))
        if trying:
            _try_all(entrants, field.notes, conditions, games, seed, executor, as_json)
        challengers = frozenset(entrant.name for entrant in field.groups[0])
        tournament = Tournament(
            conditions, entrants, games, seed, Schedule(schedule), challengers, not no_openings
        )
        course = None
        if output and to_fill:
            course = Course(
                assignment, field.downloads[0], output / MARKS, members, to_fill, encoding=encoding
            )
        store = output and Store(output / ".store")
        contest, levels, book = _play(tournament, executor, store, "Playing"), None, None
        notes = [
            f"{name} is left out, since it can't be played here. {reason}"
            for name, reason in sorted(tournament.unplayable.items())
        ]
        if course:
            bots = [entrant for entrant in entrants if entrant.name in field.sent]
            levels = _play(against_levels(tournament, bots), executor, store, "Marking")
            book = record_marks(course, field, levels)
        elif notes and not contest.summary.games:
            raise BoardmarkError(" ".join([*notes, "That leaves no game to play."]))
    summary = replace(contest.summary, notes=[*notes, *field.notes, *contest.summary.notes])
    if output:
        write_files(output, contest, summary, levels, field.page_names())
        if not book and (output / MARKS).exists():
            summary.notes.append(f"{output / MARKS} is from an earlier run. Give --sheet to mark again.")
    if as_json:
        echo_json(replace(summary, notes=summary.notes + (book.notes if book else [])))
        return
    click.echo(summary_text(summary, output, game, has_own_pages=bool(field.page_names())))
    if output and book and levels:
        say("", marks_text(levels.summary), "", summary_of(book, output / MARKS, filled=True))


def _check_use(
    classes: list[Path],
    output: Path | None,
    roster: Path | None,
    sheet: Path | None,
    column: str,
    trying: bool,
) -> None:
    if column and not sheet:
        raise BoardmarkError("--column names a column of the grade sheet. Give --sheet too.")
    if (roster or sheet) and not classes:
        raise BoardmarkError("--roster and --sheet are for a class. Name its folder or zip as an AGENT.")
    if output and (output / STATE).exists():
        raise BoardmarkError(
            f"{output} holds the results of `grade`. Give -o a folder of the tournament's own."
        )
    if sheet and not trying:
        if len(classes) > 1:
            raise BoardmarkError("--sheet marks one folder or zip. Name any other bots by their files.")
        if not output:
            raise BoardmarkError("--sheet needs a folder for the marks. Give -o DIR too.")
        ResultsFolder(output / MARKS).require_apart(classes[0], sheet)


def _play(tournament: Tournament, executor: Executor, store: Store | None, label: str) -> Finished:
    try:
        with progress(sum(not entrant.agent for entrant in tournament.entrants), "Trying") as advance:
            tournament.admit(executor, store, advance)
        with progress(tournament.total_games, label) as advance:
            tally = tournament.run(executor, store, advance)
    except KeyboardInterrupt:
        if store:
            click.echo("\nWhat is finished is kept. Run the same command again to play the rest.", err=True)
        raise
    return Finished(tournament, tally.matches, summarize(tournament, tally), store)


def _try_own(entrant: Entrant, conditions: Conditions, games: int, seed: int, as_json: bool) -> NoReturn:
    tryout = try_bot(entrant, conditions, games, seed)
    if as_json:
        echo_json(tryout)
    else:
        click.echo(tryout_text(tryout, conditions.start()))
    click.get_current_context().exit(1 if tryout.forfeit else 0)


def _try_all(
    entrants: list[Entrant],
    notes: list[str],
    conditions: Conditions,
    games: int,
    seed: int,
    executor: Executor,
    as_json: bool,
) -> NoReturn:
    done: dict[int, Tryout] = {}
    with progress(len(entrants), "Trying") as advance:
        for place, tryout in try_field(entrants, conditions, games, seed, executor):
            done[place] = tryout
            advance(1)
    tryouts = [done[place] for place in sorted(done)]
    if as_json:
        echo_json({"format": 1, "bots": tryouts, "notes": notes})
    else:
        click.echo(tryouts_text(tryouts, conditions.start(), notes))
    click.get_current_context().exit(int(any(each.forfeit or each.unplayable for each in tryouts)))
