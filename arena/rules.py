"""The game that a command or a call names: by its name, or as FILE.py:Class."""

from pathlib import Path

from ..engine import BoardmarkError, State
from ..engine.game_files import MAX_GAME_BYTES, game_file, game_from


def read_file(path: Path, limit: int) -> bytes:
    with path.open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise BoardmarkError(f"{path} is over the limit of {limit // 1_000_000} MB.")
    return data


def game_source(game: str) -> bytes:
    """The bytes of a game's file, if it has one."""
    if not (file := game_file(game)):
        return b""
    if not Path(file.path).is_file():
        raise BoardmarkError(f'There is no file "{file.path}", for the game {file.kind}. Check its path.')
    return read_file(Path(file.path), MAX_GAME_BYTES)


def rules_of(game: str) -> type[State]:
    return game_from(game, game_source(game))
