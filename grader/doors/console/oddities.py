"""Notices where a program's picture or prompt misleads, though we can still follow its game."""

import re

from ...examiner import Report
from .commands import other_range
from .dialect import Dialect
from .grid_picture import GridPicture
from .heap_picture import Labelled
from .prober import Prober
from .unread import doubt, with_transcript


def oddity(prober: Prober, dialect: Dialect) -> Report | None:
    picture = dialect.picture
    if asked := other_range(prober.shown(dialect.opening), dialect.entry):
        return _lands_elsewhere(prober, dialect, asked)
    if isinstance(picture, Labelled | GridPicture) and (odd := _other_row_numbers(dialect, picture.labels)):
        return doubt(odd, prober, dialect)
    if dialect.computer is None and has_a_cell_too_many(prober, dialect):
        return doubt("Your program's board seems to have a cell too many in a row.", prober, dialect)
    return None


def _other_row_numbers(dialect: Dialect, labels: list[str]) -> str:
    drawn, axes = [re.sub(r"\D", "", label) for label in labels], dialect.plan.start.axes
    rows = (field.labels for field in dialect.entry.fields if field.axis == 0 and axes[0].name == "row")
    typed = next(rows, ())
    if (
        len(set(drawn)) == len(typed) > 1
        and all(map(str.isdecimal, (*drawn, *typed)))
        and set(map(int, drawn)) != set(map(int, typed))
    ):
        return f"Your program draws rows {', '.join(drawn)}, but takes moves in rows {', '.join(typed)}."
    return ""


def has_a_cell_too_many(prober: Prober, dialect: Dialect) -> bool:
    start, picture = dialect.plan.start, dialect.picture
    if start.grid.columns < 2 or not isinstance(picture, GridPicture):
        return False
    beyond = [picture.beyond(prober.shown(dialect.lines([move]))) for move in start.legal_moves()[:9]]
    follows_moves = len({picture.marks[0] in tokens for tokens in beyond}) == 2
    blank = all(tokens and all(map(picture.is_blank, tokens)) for tokens in beyond)
    return follows_moves or blank


def _lands_elsewhere(prober: Prober, dialect: Dialect, asked: range) -> Report:
    field, start = dialect.entry.fields[0], dialect.plan.start
    shift = asked[0] - min(map(int, field.labels))
    moves = (move for move in start.legal_moves() if int(dialect.entry.words(start.parts(move))[0]) in asked)
    move = next(moves, start.legal_moves()[0])
    typed = int(dialect.entry.words(start.parts(move))[0])
    place = "square" if field.axis is None else start.axes[field.axis].name
    message = (
        f"Your program asks for {asked[0]} to {asked[-1]}, but counts from {asked[0] - shift}: "
        f"we typed {typed}, and the move landed on {place} {typed + shift}."
    )
    return with_transcript(message, prober, dialect.lines([move]))._replace(sure=True)
