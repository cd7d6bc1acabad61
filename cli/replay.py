"""`boardmark replay`: shows a saved game, move by move."""

import json
import re
from contextlib import suppress
from pathlib import Path

import click

from ..agents.commentary import commentary_for
from ..arena.rules import read_file, rules_of
from ..engine import BoardmarkError, TwoPlayerState
from ..engine.record import Record, read_record
from ..engine.state import board_rows
from ..engine.text import decode_text
from .drawing import draw
from .game_setup import MAX_FILE_BYTES
from .terminal import echo_json, json_option, say

_NUMBER = re.compile(rb'"number"\s*:\s*(\d{1,10})')


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--game",
    "number",
    type=click.IntRange(1, 10**9),
    metavar="N",
    help="Which game of a tournament's games.jsonl, from 1.",
)
@click.option("--step", is_flag=True, help="Draw every move, and wait for a key after each.")
@click.option("--rules", metavar="FILE.py:Class", help="The game, if it is in a file of its own.")
@json_option
def command(file: Path, number: int | None, step: bool, rules: str | None, as_json: bool) -> None:
    """Show a saved game: one from `play --save`, or from a tournament."""
    data, name, more = _find(file, number)
    record = read_record(data, name, rules_of(rules) if rules else None)
    if as_json:
        state = record.start()
        for _, _, after in record.steps():
            state = after
        echo_json(record.to_dict() | {"game_over": state.game_over(), "board": board_rows(state)})
        return
    _show(record, step, given=json.loads(decode_text(data)).get("opening"))
    if more and number is None:
        say(f"This was the first game in {file}. --game 2 shows the next.")


def _find(path: Path, wanted: int | None) -> tuple[bytes, str, bool]:
    """A record's text and name, and whether the file has others. A file of many has one a line.

    A tournament's games go by the numbers that they carry, so a lost or damaged line costs no other game.
    """
    count, holds_many, numbered, at_place, found = 0, False, False, b"", set[bytes]()
    with path.open("rb") as file:
        for count, line in enumerate(
            filter(bytes.strip, iter(lambda: file.readline(MAX_FILE_BYTES), b"")), 1
        ):
            at_place = line if count == (wanted or 1) else at_place
            is_whole = line.startswith(b"{") and b'"moves"' in line and line.rstrip().endswith(b"}")
            holds_many |= is_whole and count > 1
            numbered = numbered or (bool(_NUMBER.search(line)) and _number_of(line) is not None)
            if holds_many and not wanted:
                break
            if wanted in [*map(int, _NUMBER.findall(line))] and _number_of(line) == wanted and len(found) < 2:
                found.add(line.strip())
    if not (holds_many or numbered or found):
        if wanted not in (None, 1):
            raise BoardmarkError(f"{path} holds one game. Leave out --game.")
        return read_file(path, MAX_FILE_BYTES), str(path), False
    if len(found) > 1:
        raise BoardmarkError(
            f"{path} has several games numbered {wanted:,}. Give one tournament's games.jsonl."
        )
    if line := found.pop() if found else b"" if wanted and numbered else at_place:
        return line, f"{path}, game {wanted or 1}", count > 1
    if not numbered:
        raise BoardmarkError(f"{path} has fewer than {wanted:,} games. Give a lower --game.")
    raise BoardmarkError(
        f"{path} has no game {wanted:,} among its {count:,} lines. If a line is lost or damaged, run the "
        "tournament again to rewrite the file."
    )


def _number_of(line: bytes) -> object:
    with suppress(ValueError, RecursionError, AttributeError):
        return json.loads(line).get("number")
    return None


def _show(record: Record, step: bool, given: object) -> None:
    """`given` is how many of the moves a tournament made for the players."""
    state = record.start()
    commentary, two_sided = commentary_for(state), isinstance(state, TwoPlayerState)
    players = commentary.players(state)
    seats = ", ".join(f"{player} is {who}" for player, who in zip(players, record.players, strict=False))
    say(f"{record.game}: {seats}." if seats and len(players) > 1 else record.game, *commentary.opening(state))
    if step or not record.moves:
        click.echo(f"\n{draw(state)}\n")
    for number, (before, move, state) in enumerate(record.steps(), 1):
        if isinstance(given, int) and number <= given:
            say(f"Given opening: {before.format_move(move)}.")
        else:
            say(*commentary.move(before, move))
        if step or two_sided or number == len(record.moves):
            click.echo(f"\n{draw(state, before)}\n")
        if step and number < len(record.moves):
            click.pause("Press a key for the next move.")
    if state.game_over():
        say(commentary.status(state))
    elif record.winner is not None and 0 <= record.winner < len(players):
        say(f"The game was given to {players[record.winner]}.")
    else:
        say(f"The record stops here. {commentary.status(state)}")
    if record.note:
        say(record.note)
