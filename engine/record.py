"""One game as JSON: enough to play it again, move for move."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Self

from .errors import BoardmarkError, IllegalMove, naming, suggest
from .games import BUILT_IN, game_names, new_game, start_of
from .state import Move, State
from .text import decode_text

FORMAT = 1


@dataclass(frozen=True, slots=True)
class Record:
    """`winner` is the game's, or the player to whom an unfinished game was given; `note` then says why."""

    game: str
    options: dict[str, Any]
    moves: tuple[str, ...]
    players: tuple[str, ...] = ()
    winner: int | None = None
    note: str = ""
    #: The game's class, which a game from a file needs. A record never names a file to run.
    rules: type[State] | None = field(default=None, compare=False)

    @classmethod
    def of(
        cls,
        start: State,
        moves: Iterable[Move],
        players: Iterable[str] = (),
        winner: int | None = None,
        note: str = "",
    ) -> Self:
        state, words = start, []
        for move in moves:
            words.append(state.format_move(move))
            state = state.play(move)
        winner = state.winner if winner is None else winner
        return cls(start.name, start.options(), tuple(words), tuple(players), winner, note, type(start))

    @classmethod
    def from_dict(cls, value: object) -> Self:
        if not isinstance(value, dict) or "game" not in value or "moves" not in value:
            raise BoardmarkError(
                "it isn't the record of a game. `boardmark play GAME --save FILE` writes one."
            )
        if value.get("format") != FORMAT:
            raise BoardmarkError(
                f"its format is {value.get('format')!r:.20}, and this version of boardmark reads {FORMAT}."
            )
        found = {"options": {}, "players": [], "winner": None, "note": ""} | value
        for key, kind, wanted in _FIELDS:
            if not isinstance(found[key], kind) or (
                kind is list and not all(isinstance(item, str) for item in found[key])
            ):
                raise BoardmarkError(f'"{key}" must be {wanted}.')
        moves, players = tuple(found["moves"]), tuple(found["players"])
        return cls(found["game"], found["options"], moves, players, found["winner"], found["note"])

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "game": self.game,
            "options": self.options,
            "players": list(self.players),
            "moves": list(self.moves),
            "winner": self.winner,
            "note": self.note,
        }

    def to_json(self) -> str:
        lines = (f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in self.to_dict().items())
        return "{\n" + ",\n".join(lines) + "\n}\n"

    def start(self) -> State:
        return start_of(self.rules, **self.options) if self.rules else new_game(self.game, **self.options)

    def steps(self) -> Iterator[tuple[State, Move, State]]:
        """Each move, between the state that it was made in and the one that it led to."""
        state = self.start()
        for number, word in enumerate(self.moves, 1):
            try:
                after = state.play(move := state.parse_move(word))
            except IllegalMove as error:
                raise type(error)(f"move {number} ({word!r:.20}): {error.written}") from None
            yield state, move, after
            state = after

    def states(self) -> list[State]:
        """The first state, then the one after each move."""
        return [self.start(), *(after for _, _, after in self.steps())]


_FIELDS = (
    ("game", str, "a game's name"),
    ("options", dict, "an object"),
    ("moves", list, "a list of strings"),
    ("players", list, "a list of strings"),
    ("winner", int | None, "a player's number, or null"),
    ("note", str, "a string"),
)


def read_record(data: bytes, name: str, rules: type[State] | None = None) -> Record:
    """A record whose every move is legal."""
    try:
        value = json.loads(decode_text(data))
    except (ValueError, RecursionError) as error:
        raise BoardmarkError(
            f"{name} isn't JSON ({error}). `boardmark play GAME --save FILE` writes the record of a game."
        ) from None
    with naming(name):
        record = replace(Record.from_dict(value), rules=rules)
        if rules and rules.name != record.game:
            raise BoardmarkError(f'it is a game of "{record.game}", and --rules gives "{rules.name}".')
        if not rules and record.game not in BUILT_IN and record.game not in game_names():
            raise BoardmarkError(
                f'There is no game "{record.game}". {suggest(record.game, game_names())} '
                "For a game in a file, add --rules FILE.py:Class."
            )
        for _ in record.steps():
            pass
    return record
