"""Says how a console program was read, or why it goes to a person and how they can settle it."""

import json

from ....engine.wording import counted
from ....sandbox import Cause
from ...assignment import ANY, Assignment
from ...examiner import ACCEPTS, Obstacle, Report
from ...results import Frame, clipped
from .dialect import Dialect
from .entry import Entry, common_templates
from .listening import Habits
from .prober import Prober
from .questions import Lines
from .screen import without_colour


def _quoted(lines: Lines) -> str:
    return ", ".join(json.dumps(line, ensure_ascii=False) for line in lines)


def reading(dialect: Dialect, habits: Habits) -> str:
    first, second = dialect.picture.marks[:: -1 if dialect.plan.start.turn else 1]
    heaps = dialect.plan.board(dialect.plan.start)
    parts = [f"it opens with the answers {_quoted(dialect.opening)}"] if dialect.opening else []
    parts.append(f"a move is {dialect.entry}")
    if isinstance(heaps, tuple):
        parts.append(f"the {'heaps are' if heaps[1:] else 'pile is'} {', '.join(map(str, heaps))}")
    elif (first + second).isprintable():
        parts.append(f"{first} moves before {second}")
    if dialect.computer is not None:
        parts.append(f"the computer moves {'second' if dialect.computer else 'first'}")
    if habits.again:
        parts.append(f"{_quoted(habits.again)} starts a new game")
    return "; ".join(parts)


def with_transcript(message: str, prober: Prober, lines: Lines) -> Report:
    prober.reset_limits()
    run = prober.run(lines)
    frames = [
        Frame(action=" ".join(e.typed), input=list(e.typed), printed=clipped(without_colour(e.text)))
        for e in run
    ]
    ending = run[-1].ending if run[-1].ending and run[-1].ending.cause is not Cause.EXIT else None
    return Report(message, frames, ending=ending, sure=False)


def doubt(message: str, prober: Prober, dialect: Dialect) -> Report:
    """For a person, with the first two moves of a game."""
    return with_transcript(message, prober, dialect.lines(dialect.plan.games[0][:2]))


def no_game_for_two(prober: Prober, dialect: Dialect) -> Obstacle:
    """Proved only where it asks nothing before its game, since a question may hide another mode."""
    message = "The assignment asks for a game between two people, but we found only one against the computer."
    return Obstacle(doubt(message, prober, dialect)._replace(sure=not dialect.opening), ACCEPTS)


def other_game(prober: Prober, dialect: Dialect, reason: str, options: tuple[str, ...]) -> Obstacle:
    if settings := " and ".join(f'{option} = "{ANY}"' for option in options):
        reason += f" ({settings} under [options] allows that)"
    message = (
        f"The program seems to play another game than the assignment's: {reason}. A person must grade it."
    )
    return Obstacle(doubt(message, prober, dialect), "")


def no_dialect(assignment: Assignment, prober: Prober, tried: list[Lines]) -> Obstacle:
    start, stated = prober.plan.start, assignment.dialect
    template = stated.move or common_templates(start.axes)[0]
    entry, moves = Entry(template, start.axes), start.legal_moves()
    opening = stated.opening or ()
    lines = (
        *opening,
        *(line for move in (moves[len(moves) // 2], moves[0]) for line in entry.lines(start.parts(move))),
    )
    shape = (
        f"{start.grid.rows} by {start.grid.columns} board"
        if isinstance(prober.plan.board(start), str)
        else "heaps"
        if len(start.axes) > 1
        else "pile"
    )
    plainest = Entry(common_templates(start.axes)[0], start.axes)
    notes = [
        f"We tried {counted(len(tried), 'way')} through its opening questions, with moves as "
        "numbers, letters and words, counted from 0 and 1, on one line and two. With none did we see the "
        f"moves land on the {shape}.",
        f"Student: make sure that a legal move works when you type it, and print the {shape} after every "
        f"move, a row a line. We can always read the starter's way of talking, and a move typed as {plainest}.",
        "Instructor: if the program plays when you run it, say how in assignment.toml, under [dialect] for "
        'the class or [dialects."STUDENT"] for this submission, with your own answers and move:\n'
        f"    opening = [{_quoted(opening)}]\n    move = {_quoted((template,))}",
    ]
    message = (
        "We couldn't work out how your program takes a move or shows its board, so a person must grade it."
    )
    if prober.stopped_at is not None:
        message += " Some of our guesses had to be stopped, as here."
    return Obstacle(with_transcript(message, prober, prober.stopped_at or lines), "", notes)
