"""What goes into reading a program's messages, and what comes out."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple


@dataclass
class Samples:
    """Messages, without their board pictures, from moments at which the board was right."""

    marks: tuple[str, str] = ("", "")  # as drawn on the board, the first mover's first
    answers: tuple[str, ...] = ()  # the names that we gave it, in order
    computer: int | None = None
    introduction: str = ""  # its opening questions, each with our answer
    first: str = ""  # just before the first move
    turns: tuple[list[str], list[str]] = field(default_factory=lambda: ([], []))  # by the player to move
    screens: tuple[list[str], list[str]] = field(default_factory=lambda: ([], []))  # the same, as printed
    other: list[str] = field(default_factory=list)  # also ordinary: prompts in mid-move, a forced pass
    refusals: list[str] = field(default_factory=list)  # after a move against the rules
    unmoved: str = ""  # one of those, if it showed no change in the board
    wins: tuple[list[str], list[str]] = field(default_factory=lambda: ([], []))  # by winner
    ties: list[str] = field(default_factory=list)


class Claim(StrEnum):
    """What a message says about the end of the game."""

    NOTHING = auto()
    BARE = auto()  # something that it doesn't say in mid-game, but no result
    WIN = auto()
    TIE = auto()
    BOTH = auto()  # a winner and a tie


RESULTS = (Claim.WIN, Claim.TIE, Claim.BOTH)


class Said(NamedTuple):
    turn: frozenset[int] = frozenset()  # whose turn it says it is
    named: frozenset[int] = frozenset()  # whom it mentions at all
    turn_unclear: bool = False  # it tells the players apart, but we can't say which it means
    calls: frozenset[int] = frozenset()  # whom it calls to move in the very words of a turn
    speaks: bool = True  # it prints something besides the board
    asks: bool = False  # it ends by asking for a move in its usual words
    unusual: bool = False  # it says something that an ordinary turn doesn't
    remarks: bool = False  # or that only some do, as where its computer player is refused in the same words
    refuses: bool = False  # in the words of its refusals
    as_if_refused: bool = False  # all that is unusual in it is what follows a refusal, in any language
    takes: bool = False  # it answers outright that it took the move
    offers_again: bool = False
    closes: bool = False  # it ends with the question that follows its games
    claim: Claim = Claim.NOTHING
    winner: int | None = None
    you_won: bool = False  # it names nobody, but tells whoever has just moved that they won
    final: bool = False  # the claim is in the very words with which it ends its games
    sure: bool = True  # of the claim and the winner

    def swapped(self) -> "Said":
        """The same, in a game that the other player began."""
        return self._replace(
            turn=frozenset(1 - player for player in self.turn),
            calls=frozenset(1 - player for player in self.calls),
            named=frozenset(1 - player for player in self.named),
            winner=None if self.winner is None else 1 - self.winner,
        )
