"""What every command's output shares: safe text, JSON and progress."""

import json
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

_ESCAPES = re.compile(r"\x1b\[[0-9;?]*[ -/]*[@-~]")
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object and nothing else.")


def printable(text: str) -> str:
    """Other people's text, with nothing left in it that a terminal would obey."""
    return _CONTROLS.sub(lambda control: ascii(control[0])[1:-1], _ESCAPES.sub("", text))


def echo_json(value: object) -> None:
    import msgspec

    click.echo(json.dumps(msgspec.to_builtins(value), indent=2))


@contextmanager
def progress(total: int, label: str) -> Iterator[Callable[[int], None]]:
    """A bar on standard error, if that is a terminal. Call the result with each amount done."""
    hidden = not sys.stderr.isatty()
    with click.progressbar(length=total, label=label, file=sys.stderr, show_pos=True, hidden=hidden) as bar:
        yield bar.update
