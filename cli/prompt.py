"""Plays a session in the terminal, a typed line at a time."""

import io
import re
import sys
from collections.abc import Callable
from pathlib import Path

import click

from ..agents.session import Session
from ..engine import BoardmarkError, TwoPlayerState
from ..engine.extras import Extra
from ..engine.game_files import game_file
from ..engine.stepped import STEP
from ..engine.wording import shell_word
from .drawing import draw
from .game_setup import Setup
from .terminal import printable, say


class Prompt(Extra):
    """Takes moves in the game's notation, and the words in `commands`."""

    def __init__(self, session: Session, save: Path | None, setup: Setup) -> None:
        self.session, self.path, self.setup = session, save, setup
        self.commands: dict[str, Callable[[str], object]] = {
            "hint": self.hint,
            "undo": lambda _: session.undo(),
            "new": self.new,
            "save": self.save,
            "help": lambda _: say(self.instructions()),
        }

    def instructions(self) -> str:
        session = self.session
        example = "".join(f", such as {session.wording(move)}" for move in session.state.legal_moves()[:1])
        return f"Type a move{example}. Or type hint, undo, new, save FILE or quit."

    def run(self) -> None:
        """Until the user quits or the input ends; with no person playing, until the game is over."""
        session, shown = self.session, None
        watching = all(seat.agent for seat in session.seats)
        say(*([] if watching else [self.instructions()]), *session.log)
        self.keep()
        while True:
            if shown != (now := (session.games, len(session.moves))) and self.worth_drawing():
                shown = now
                click.echo(f"\n{draw(session.state, session.before)}\n")
                say(session.status)
            if session.agent:
                say(*session.play(session.thought()()))
            elif watching or not self.obey(self.read()):
                return
            if session.moves:
                self.keep()

    def worth_drawing(self) -> bool:
        return True

    def read(self) -> str:
        state = self.session.state
        side = state.sides[state.turn] if isinstance(state, TwoPlayerState) else ""
        click.echo("new, undo or quit> " if state.game_over() else f"{side}> ", nl=False)
        line = sys.stdin.readline()
        if not (line and sys.stdin.isatty()):
            say(line.strip())  # nothing echoed it
        return line.strip().lstrip("\ufeff") if line else "quit"

    def obey(self, line: str) -> bool:
        """Whether to go on."""
        word, _, rest = line.partition(" ")
        if word.lower() in ("quit", "q", "exit", "stop"):
            return False
        try:
            if command := self.commands.get(word.lower()):
                command(rest.strip())
            else:
                self.enter(line)
        except (BoardmarkError, OSError) as error:
            click.secho(printable(f"Refused: {str(error).rstrip('.')}."), fg="red")
        return True

    def enter(self, line: str) -> None:
        say(*self.session.play(self.session.state.parse_move(line)))

    def hint(self, _: str) -> None:
        say(f"Hint: {self.session.wording(self.session.thought()())}.")

    def new(self, _: str) -> None:
        self.session.new_game()
        say("New game.", *self.session.log)

    def save(self, name: str) -> None:
        if not (path := Path(name.strip("\"'")).expanduser() if name else self.path):
            raise BoardmarkError("say where, as in: save game.json")
        self.session.require_recordable()
        self._write(path)
        rules = f" --rules {shell_word(self.setup.game)}" if game_file(self.setup.game) else ""
        say(f"Saved. To see it again: boardmark replay {shell_word(path)}{rules}")

    def keep(self) -> None:
        """With --save, the record is written after every move, so that no way of leaving loses it."""
        if self.path:
            self._write(self.path)

    def _write(self, path: Path) -> None:
        from ..jobs import write_atomically  # slow to import

        write_atomically(path, self.session.record().to_json())


class SteppedPrompt(Prompt):
    """Enter steps, and a cell's row and column do what a click would."""

    cell_does = ""

    def instructions(self) -> str:
        return (
            f"Press Enter to step, or type run, run N, or ROW,COL to {self.cell_does}. "
            "Or type undo, new, save FILE or quit."
        )

    def enter(self, line: str) -> None:
        if cell := re.fullmatch(r"(\d{1,9})[ ,]+(\d{1,9})", line):
            self.click(int(cell[1]), int(cell[2]))
        elif run := re.fullmatch(r"run\s*(\d{1,6})?", line.lower()):
            self.run_on(int(run[1]) if run[1] else None)
        elif line.lower() in ("", STEP):
            self.session.play(STEP)
        else:
            raise BoardmarkError(f"that isn't a command. {self.instructions()}")

    def click(self, row: int, column: int) -> None:
        raise NotImplementedError

    def run_on(self, steps: int | None) -> None:
        while steps != 0 and not self.session.state.game_over():
            self.session.play(STEP)
            steps = steps and steps - 1


def play_in_terminal(session: Session, save: Path | None, setup: Setup) -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")  # a stray byte is a move that can't be read, like any other
    Prompt.for_game(type(session.start))(session, save, setup).run()
