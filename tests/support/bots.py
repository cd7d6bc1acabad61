"""Bots for the tests, and a way to run `boardmark tournament` on them."""

import json
from pathlib import Path
from textwrap import dedent, indent

from click.testing import CliRunner

from boardmark import fixtures
from boardmark.cli.main import main

STARTERS = Path(fixtures.__file__).with_name("bots")

PROTOCOL = """
import sys
{top}
for line in sys.stdin:
    word, *rest = line.split()
    if word == "new":
        print("ready", flush=True)
    elif word == "legal":
        {answer}
"""


def python_bot(move="pass", top=""):
    """It does `move` on each turn, and then plays at random."""
    body = indent(dedent(move), "    ")
    return f"{dedent(top)}\ndef choose(state, rng):\n{body}\n    return rng.choice(state.legal_moves())\n"


def java_bot(name, move="", members=""):
    text = (STARTERS / "JavaStarter.java").read_text(encoding="utf-8").replace("JavaStarter", name)
    return text.replace("@Override", members).replace("List<String> moves", f"{move} List<String> moves")


def protocol_bot(answer="print(rest[0], flush=True)", top=""):
    return PROTOCOL.format(answer=answer, top=top)


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def tournament(*arguments):
    return CliRunner().invoke(main, ["tournament", *map(str, arguments)], catch_exceptions=False)


def summary_of(*arguments):
    result = tournament(*arguments, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def standings(summary):
    return {row["agent"]: row for row in summary["standings"]}


def games_in(folder):
    return [json.loads(line) for line in (folder / "games.jsonl").read_bytes().splitlines()]
