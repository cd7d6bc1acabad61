"""The command group: loads a command only when it is used, and turns errors into messages."""

import io
import sys
from importlib import import_module
from os.path import basename, isfile
from typing import Any

import click

from ..engine.errors import BoardmarkError
from ..engine.game_files import blaming_game_files
from .terminal import printable

# Each is the `command` of the module of that name. The summaries stand here so that --help loads none.
COMMANDS = {
    "check": "Grade one submission: a file, folder or zip.",
    "grade": "Grade a class: a folder or an LMS download.",
    "review": "Mark a graded class, on a local page.",
    "new": "Make an editable copy of a built-in assignment.",
    "validate": "Prove an assignment on a solution and its mutants.",
    "export": "Pack an assignment for students or for Gradescope.",
    "play": "Play a game, or run a lab-kit program.",
    "solve": "Work out the value of a position, a maze, a pattern or a board.",
    "tournament": "Rank bots by playing them against each other.",
    "replay": "Show a saved game.",
    "list": "List the games, agents and assignments.",
    "doctor": "Say what this machine can run and isolate.",
}


class CannotDo(click.ClickException):
    """We couldn't do the job."""

    exit_code = 2

    def __init__(self, message: str) -> None:
        # Indented, so that a line break in a file's name starts no line that looks like ours.
        super().__init__("\n  ".join(printable(message).splitlines()))


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f".{cmd_name}", __package__).command if cmd_name in COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with blaming_game_files():
                return super().invoke(ctx)
        except BoardmarkError as error:
            raise CannotDo(str(error)) from None
        except BrokenPipeError:
            raise  # click ends quietly when the reader has gone, as after `| head`
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            raise CannotDo(f"{where}{error.strerror or error}.{_if_held_open(error)}") from None


def _if_held_open(error: OSError) -> str:
    """Windows refuses to write or remove a file that a program such as Excel has open."""
    if sys.platform != "win32" or not isinstance(error, PermissionError) or not isfile(error.filename or ""):
        return ""
    return f" Close {basename(error.filename)}, if another program has it open, and run this again."


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(package_name="boardmark")
def main() -> None:
    """Board games for first programming courses: an engine, AI opponents and a grader."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a terminal that isn't UTF-8 must not end the command
