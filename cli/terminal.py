"""What every command's output shares: safe text, JSON and progress."""

import json
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import reduce
from typing import Any

import click

from ..engine.text import printable

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object and nothing else.")


def option_group(*options: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """Options that several commands share, as one decorator."""
    return lambda command: reduce(lambda inner, option: option(inner), reversed(options), command)


def say(*lines: str) -> None:
    """Print lines that may hold other people's text."""
    for line in lines:
        click.echo(printable(line))


def one_line(text: str) -> str:
    """With its line breaks spelt out, so that a name can't begin a line that looks like ours."""
    return re.sub("[\n\u2028\u2029]", lambda found: ascii(found[0])[1:-1], printable(text))


def echo_json(value: object) -> None:
    import msgspec

    click.echo(json.dumps(msgspec.to_builtins(value), indent=2))


@contextmanager
def progress(total: int, label: str) -> Iterator[Callable[[int], None]]:
    """A bar on standard error, if that is a terminal. Call the result with each amount done."""
    hidden = not sys.stderr.isatty()
    with click.progressbar(length=total, label=label, file=sys.stderr, show_pos=True, hidden=hidden) as bar:
        yield bar.update
