"""The errors that a user can cause, each with a message written for that user."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches


class BoardmarkError(Exception):
    """We can't do the job. The message names the input, the cause and the way out."""


class IllegalMove(BoardmarkError, ValueError):
    """A move that the rules don't allow here. Its message counts as Python does."""

    def __init__(self, message: str = "", written: str = "") -> None:
        super().__init__(message)
        #: The same for a person who wrote the move in the game's notation, or clicked it.
        self.written = written or message


class UnreadableMove(IllegalMove):
    """Text that isn't a move in the game's notation."""


@contextmanager
def naming(source: object) -> Iterator[None]:
    """Puts the name of a file before the message of any error in the block."""
    try:
        yield
    except BoardmarkError as error:
        raise BoardmarkError(f"{source}: {error}") from None


def suggest(word: str, choices: Iterable[str]) -> str:
    """The way out of a misspelt name: the nearest choice, or else all of them."""
    known = sorted(choices)
    if near := get_close_matches(word.lower(), known, n=1):
        return f'Did you mean "{near[0]}"?'
    return f"Choose from: {', '.join(known)}."
