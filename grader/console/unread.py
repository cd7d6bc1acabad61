"""Says how a console program was read, or why it goes to a person and how they can settle it."""

import json

from msgspec.structs import replace

from ...engine.wording import counted
from ...sandbox import Cause
from ..assignment import Assignment
from ..catalogue import STARTS
from ..referee.checks import ACCEPTS
from ..referee.computer import AI_CHECKS
from ..referee.telling import clipped
from ..referee.verdicts import not_started
from ..results import CheckResult, Examination, Frame, Verdict
from .dialect import Dialect
from .entry import Entry, common_templates
from .listening import Habits
from .prober import Prober, TooCostly
from .screen import without_colour
from .terminal import Exchange, Lines


def _quoted(lines: Lines) -> str:
    return ", ".join(json.dumps(line, ensure_ascii=False) for line in lines)


def reading(dialect: Dialect, habits: Habits) -> str:
    first, second = dialect.picture.marks
    heaps = dialect.plan.board(dialect.plan.start)
    parts = [f"it opens with the answers {_quoted(dialect.opening)}"] if dialect.opening else []
    parts.append(f"a move is {dialect.entry}")
    if isinstance(heaps, tuple):
        parts.append(f"the heaps are {', '.join(map(str, heaps))}")
    elif (first + second).isprintable():
        parts.append(f"{first} moves before {second}")
    if dialect.computer is not None:
        parts.append(f"the computer moves {'second' if dialect.computer else 'first'}")
    if habits.again:
        parts.append(f"{_quoted(habits.again)} starts a new game")
    return "; ".join(parts)


def _with_transcript(check: CheckResult, message: str, run: list[Exchange]) -> CheckResult:
    frames = [
        Frame(action=" ".join(e.typed), input=list(e.typed), printed=clipped(without_colour(e.text)))
        for e in run
    ]
    ending = run[-1].ending if run and run[-1].ending and run[-1].ending.cause is not Cause.EXIT else None
    typed = [line for frame in frames for line in frame.input]
    return replace(
        check, status=Verdict.UNDECIDED, message=message, frames=frames, input=typed, ending=ending
    )


def _for_review(assignment: Assignment, message: str, run: list[Exchange], notes: list[str]) -> Examination:
    """It has started, and the rest is undecided. The transcript stands with the first such check."""
    started, *rest = not_started(assignment, CheckResult(id=STARTS, status=Verdict.UNDECIDED)).checks
    told = [_with_transcript(check, message, run) for check in rest[:1]]
    return Examination(checks=[replace(started, status=Verdict.PASSED), *told, *rest[1:]], notes=notes)


def too_slow(assignment: Assignment) -> Examination:
    seconds = assignment.limits.total_seconds
    message = f"The program used its {seconds:g} s of CPU time before we had worked out how it talks."
    return _for_review(assignment, message, [], ["To allow more, raise total_seconds under [limits]."])


def slow_computer(found: Examination) -> Examination:
    note = "The computer player was too slow to try. To allow more time, raise total_seconds under [limits]."
    undecided = [CheckResult(id=name, status=Verdict.UNDECIDED) for name in AI_CHECKS]
    return replace(found, checks=found.checks + undecided, notes=[*found.notes, note])


def _transcript(prober: Prober, lines: Lines) -> list[Exchange]:
    prober.forgive()
    try:
        return prober.run(lines)
    except TooCostly:
        return []


def doubtful_board(found: Examination, prober: Prober, dialect: Dialect, oddity: str) -> Examination:
    """The game could be followed, so only whether the board is right is left to a person."""
    run = _transcript(prober, dialect.lines(dialect.plan.games[0][:2]))
    checks = [
        _with_transcript(check, oddity, run)
        if (check.id, check.status) == (ACCEPTS, Verdict.PASSED)
        else check
        for check in found.checks
    ]
    return replace(found, checks=checks)


def other_game(assignment: Assignment, prober: Prober, dialect: Dialect, reason: str) -> Examination:
    message = (
        f"The program seems to play another game than the assignment's: {reason}. A person must grade it."
    )
    return _for_review(assignment, message, _transcript(prober, dialect.lines(dialect.plan.games[0][:2])), [])


def no_dialect(assignment: Assignment, prober: Prober, tried: list[Lines]) -> Examination:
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
    return _for_review(assignment, message, _transcript(prober, prober.stopped_at or lines), notes)
