"""An instructor's own copy of an assignment, with examples of what else it may say."""

import json
import re
import tomllib
from inspect import signature

from ...engine import TwoPlayerState
from ...engine.text import decode_text
from ..assignment import ANY, Assignment
from ..catalogue import titles
from ..catalogue.adapter import adapters_of
from ..loading import FILE
from .archive import template

_HEADER = """\
## Edit this, then run `boardmark validate` on its folder. It lists the checks that you can use.
## To turn on an example at the end, take the "# " off its lines.
"""


def editable_files(assignment: Assignment) -> dict[str, bytes]:
    text = decode_text(assignment.files[FILE])
    if text.startswith(_HEADER):  # a copy of a copy
        return assignment.files
    stated = {key.lower() for key in tomllib.loads(text)} - {"criteria"}  # of which there may be more
    examples = [example for table, example in _examples(assignment).items() if table not in stated]
    commented = [re.sub(r"(?m)^(?!##)(?=.)", "# ", example) for example in examples]
    commented += _adapter_example(assignment)
    return assignment.files | {FILE: "\n\n".join([_HEADER + text.strip(), *commented]).encode() + b"\n"}


def _adapter_example(assignment: Assignment) -> list[str]:
    """For a console game, which a course may as well set as a class or a function."""
    return [template("adapter.txt").decode().strip()] * (assignment.door == "console")


def _examples(assignment: Assignment) -> dict[str, str]:
    """By table: those that mean something for this game and door."""
    by_moves = assignment.door != "api" or adapters_of(assignment)
    start = assignment.start() if by_moves and assignment.game != ANY else None
    tables, values = ["criteria", "program", "limits", "deadline"], {}
    if isinstance(start, TwoPlayerState):
        usual = {
            name: p.default for name, p in signature(start.new).parameters.items() if type(p.default) is int
        }
        options = "\n".join(
            f"{key} = {json.dumps(value, ensure_ascii=False)}"
            for key, value in (start.options() or usual).items()
        )
        move = " ".join(f"{{{axis.name}}}" for axis in start.axes)
        values = {"OPTIONS": options, "MOVES": _example_script(start), "MOVE": move}
        is_played = assignment.door in ("console", "window", "clicks")
        tables += [
            *["require"] * is_played,
            *["scripts"] * (is_played or "legality.accepts" in assignment.checks),
            *["ai"] * ("ai.legal" in titles(assignment)),
            *["options"] * bool(options),
            *["dialect"] * (assignment.door == "console"),
        ]
    examples = {}
    for block in template("examples.txt").decode().strip().split("\n\n"):
        table = re.findall(r"(?m)^\[+(\w+)", block)[0]
        if table in tables:
            examples[table] = re.sub(r"\$(\w+)", lambda found: values[found[1]], block)
    return examples


def _example_script(start: TwoPlayerState) -> str:
    """One move, until it has to be refused, and then another."""
    state, words = start, []
    move = start.legal_moves()[len(start.legal_moves()) // 2]
    while move in state.legal_moves():
        words.append(state.format_move(move))
        state = state.play(move)
    if not state.game_over():
        words += [f"!{state.format_move(move)}", state.format_move(state.legal_moves()[0])]
    return " ".join(words)
