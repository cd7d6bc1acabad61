"""The README and the pages under docs/, their code blocks, and the commands that they describe."""

import re
from pathlib import Path
from textwrap import dedent

import click

ROOT = Path(__file__).parents[2]
PAGES = ["README.md", *sorted(f"docs/{path.name}" for path in ROOT.glob("docs/*.md"))]
_BLOCK = re.compile(r"^```(\w*)\n((?s:.*?))^```$|(?<=\n\n)((?: {4}.*\n+)+)", re.MULTILINE)


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def blocks(name, *languages):
    """In order. An indented block's language is ""."""
    found = _BLOCK.findall(page(name))
    return [fenced or dedent(indented) for language, fenced, indented in found if language in languages]


def prose(name):
    return _BLOCK.sub("", page(name))


def commands_of(group, above=""):
    """Each command that can be run, by the words that name it."""
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if isinstance(command, click.Group):
            yield from commands_of(command, f"{name} ")
        else:
            yield above + name, command
