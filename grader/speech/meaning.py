"""What a message means, learnt from samples of what the program says at known moments."""

import re
from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import lru_cache
from typing import NamedTuple

from ..assignment import StatedDialect
from . import words as known
from .names import Names, Text, as_names, named, phrases_in, telling, usual_names
from .words import Sentence, has, phrases, sentences, words


class Claim(StrEnum):
    """What a message says about the end of the game."""

    NOTHING = auto()
    BARE = auto()  # something that it doesn't say in mid-game, but no result
    WIN = auto()
    TIE = auto()
    BOTH = auto()  # a winner and a tie


class Said(NamedTuple):
    turn: frozenset[int] = frozenset()  # whose turn it says it is
    named: frozenset[int] = frozenset()  # whom it mentions at all
    turn_unclear: bool = False  # it tells the players apart, but we can't say which it means
    asks: bool = False  # it ends by asking for a move in its usual words
    unusual: bool = False  # it says something that an ordinary turn doesn't
    refuses: bool = False  # in the words of its refusals
    offers_again: bool = False
    claim: Claim = Claim.NOTHING
    winner: int | None = None
    sure: bool = True  # of the claim and the winner

    def swapped(self) -> "Said":
        """The same, in a game that the other player began."""
        return self._replace(
            turn=frozenset(1 - player for player in self.turn),
            named=frozenset(1 - player for player in self.named),
            winner=None if self.winner is None else 1 - self.winner,
        )


@dataclass
class Samples:
    """Messages, without their board pictures, from moments at which the board was right."""

    marks: tuple[str, str] = ("", "")  # as drawn on the board, the first mover's first
    answers: tuple[str, ...] = ()  # the names that we gave it, in order
    computer: int | None = None
    first: str = ""  # before the first move
    turns: tuple[list[str], list[str]] = field(default_factory=lambda: ([], []))  # by the player to move
    other: list[str] = field(default_factory=list)  # also ordinary: prompts in mid-move, a forced pass
    refusals: list[str] = field(default_factory=list)
    wins: tuple[list[str], list[str]] = field(default_factory=lambda: ([], []))  # by winner
    ties: list[str] = field(default_factory=list)


class Speech:
    def __init__(self, samples: Samples, stated: StatedDialect | None = None) -> None:
        stated = stated or StatedDialect()
        self._win, self._lose, self._tie = (
            re.compile("|".join([usual.pattern, *(re.escape(" ".join(words(w))) for w in extra if words(w))]))
            for usual, extra in ((known.WIN, stated.win), (known.LOSE, stated.lose), (known.TIE, stated.tie))
        )
        self._first = sentences(samples.first)
        self._turns = [[sentences(text) for text in texts] for texts in samples.turns]
        self._cues = [telling(self._turns[player], self._turns[1 - player]) for player in (0, 1)]
        self._names = self._certain_names(samples, stated)
        self._turn_unclear = False
        self._name_by_turn()
        self._masked = {name[-1] for name in self._names} | {w for a in samples.answers for w in words(a)}
        ordinary = [*self._turns[0], *self._turns[1], *map(sentences, samples.other), self._first[-1:]]
        self._ordinary = {self._shape(sentence) for text in ordinary for sentence in text}
        prompts = [*self._turns[0], *self._turns[1], self._first]
        self._prompts = {self._shape(text[-1]) if text else () for text in prompts}
        self._refusals = self._refusal_shapes(samples)
        self._learn_endings(samples)
        self.read = lru_cache(maxsize=8192)(self._read)

    def _certain_names(self, samples: Samples, stated: StatedDialect) -> Names:
        # A digit for a mark can't be told from a move or from "Player 1", save a zero for an O.
        marks = {words(m): p for p, m in enumerate(samples.marks) if len(words(m)) == 1 and not m.isdigit()}
        if "0" in samples.marks and ("x",) in marks:
            marks[("o",)] = samples.marks.index("0")
        return marks | {words(name)[-2:]: p for p, name in enumerate(stated.players or ()) if words(name)}

    def _name_by_turn(self) -> None:
        """Add the names in the last sentence that tells the turns apart, unless it is about the last mover."""
        last: list[Sentence] = []
        for cues, texts in zip(self._cues, self._turns, strict=True):
            cued = Counter(
                next((s for s in reversed(text) if phrases(s) & cues), ()) for text in texts if cues
            )
            last.append(cued.most_common(1)[0][0] if cued else ())
        if all(named(self._names, [last[player]]) == {1 - player} for player in (0, 1)):
            # "X's turn" while O moves is a fault, but "X took cell 5" may be the program's way to say it.
            self._turn_unclear = not all(has(known.TURN, sentence) for sentence in last)
            self._cues.reverse()
            return
        found = [as_names(phrases(last[player]) & self._cues[player]) for player in (0, 1)]
        if found[0] & phrases_in(self._first) and found[1]:
            self._names = {name: player for player in (0, 1) for name in found[player]} | self._names

    def _shape(self, sentence: Sentence) -> Sentence:
        """The sentence without its names, numbers and coordinates."""
        kept = tuple(w for w in sentence if len(w) > 1 and not w.isdigit() and w not in self._masked)
        return kept or tuple(w for w in sentence if not w.isascii() and w not in self._masked)[:1]

    def _unusual(self, text: Text) -> list[Sentence]:
        return [s for s in text if (shape := self._shape(s)) and shape not in self._ordinary]

    def _refusal_shapes(self, samples: Samples) -> set[Sentence]:
        heard = {sentence for text in samples.refusals for sentence in sentences(text)}
        turns = [{self._shape(sentence) for sentence in text} for texts in self._turns for text in texts]
        # Words such as "invalid" in the instructions of every turn are no refusal.
        always = set.intersection(*turns) if turns else set()
        return {self._shape(sentence) for sentence in heard if has(known.REFUSAL, sentence)} - always

    def _learn_endings(self, samples: Samples) -> None:
        wins = [[u for text in texts if (u := self._unusual(sentences(text)))] for texts in samples.wins]
        ties = [u for text in samples.ties if (u := self._unusual(sentences(text)))]
        heard = phrases_in([*self._first, *(s for text in wins[0] + wins[1] for s in text)])
        from_zero = any(p[1:] == ("0",) and has(known.PLAYER, p[:1]) for p in heard)
        self._guesses = usual_names(heard, first_number=0 if from_zero else 1)
        self._guesses |= {words(name): player for player, name in enumerate(samples.answers[:2])}
        if (computer := samples.computer) is not None:
            self._guesses = {p: computer for p in heard if len(p) == 1 and has(known.COMPUTER, p)}
            self._guesses |= {("i",): computer, ("you",): 1 - computer, ("human",): 1 - computer}
        self._marks_of_win = [telling(wins[player], wins[1 - player]) for player in (0, 1)]
        self._both_won = bool(wins[0] and wins[1])
        self._solo = samples.computer is not None
        after_win = [{sentence for text in texts for sentence in text} for texts in wins]
        after_tie = {sentence for text in ties for sentence in text}
        self._win_shapes = {self._shape(sentence) for sentence in after_win[0] | after_win[1]}
        self._tie_shapes = {self._shape(sentence) for sentence in after_tie} - self._win_shapes
        # A scoreboard or "play again?" follows every ending, whatever words it holds.
        endings = [{self._frame(s) for s in said} for said in (*after_win, after_tie) if said]
        self._every_ending = set.intersection(*endings) if len(endings) > 1 else set()

    def _frame(self, sentence: Sentence) -> tuple[Sentence, frozenset[int]]:
        return self._shape(sentence), named(self._guesses | self._names, [sentence])

    def _read(self, message: str) -> Said:
        text = sentences(message)
        heard = phrases_in(text)
        unusual = self._unusual(text)
        claim, winner, sure = self._claim(unusual)
        return Said(
            turn=frozenset(player for player in (0, 1) if self._cues[player] & heard),
            named=named(self._guesses | self._names, text),
            turn_unclear=self._turn_unclear or self._solo,
            asks=(self._shape(text[-1]) if text else ()) in self._prompts,
            unusual=bool(unusual),
            refuses=any(self._shape(sentence) in self._refusals for sentence in text),
            offers_again=any(has(known.AGAIN, s) and not has(known.REFUSAL, s) for s in unusual[-2:]),
            claim=claim,
            winner=winner,
            sure=sure,
        )

    def _claim(self, unusual: list[Sentence]) -> tuple[Claim, int | None, bool]:
        said = [s for s in unusual if not has(known.AGAIN, s) or self._has_result_word(s)]
        if not said:
            return Claim.NOTHING, None, True
        # What follows every ending says nothing of this one, unless it is all there is: "X wins", always.
        news = [s for s in said if self._frame(s) not in self._every_ending or self._names_one_winner(s)]
        tied = [s for s in news if self._says_tie(s)]
        winner, sure = self._winner([sentence for sentence in news if sentence not in tied])
        if winner is not None:
            return (Claim.BOTH if tied else Claim.WIN), winner, sure
        if tied:
            return Claim.TIE, None, True
        own = [s for s in news if self._shape(s) in self._tie_shapes]
        if any(has(known.FULL, s) or not has(known.OVER, s) for s in own):
            return Claim.TIE, None, True
        # "You win" names nobody, but may be plain enough to the person who has just moved.
        vague = any(has(known.YOU, s) and self._has_result_word(s) for s in news)
        return Claim.BARE, None, sure and not vague and not self._solo

    def _has_result_word(self, sentence: Sentence) -> bool:
        return any(has(pattern, sentence) for pattern in (self._win, self._lose, self._tie, known.BEAT))

    def _names_one_winner(self, sentence: Sentence) -> bool:
        counts = any(word.isdigit() for word in sentence[-1:]) and not has(known.PLAYER, sentence[-2:-1])
        return has(self._win, sentence) and len(self._frame(sentence)[1]) == 1 and not counts

    def _says_tie(self, sentence: Sentence) -> bool:
        """Not "Ties: 0" in a score, nor "neither can move" before a winner is named."""
        match = self._tie.search(" ".join(sentence))
        if match is None or (match[0] in ("ties", "draws") and any(word.isdigit() for word in sentence)):
            return False
        plainly = re.match(r"tie|draw|empat|unentsch", match[0]) or has(self._win, sentence)
        return bool(plainly) or self._shape(sentence) not in self._win_shapes

    def _winner(self, news: list[Sentence]) -> tuple[int | None, bool]:
        """Whom the sentences call the winner, and whether we are sure."""
        heard = phrases_in(news)
        usual = [player for player in (0, 1) if self._marks_of_win[player] & heard]
        by_difference = usual[0] if len(usual) == 1 else None
        for names in (self._names, self._guesses):
            votes = {vote for sentence in news if (vote := self._vote(sentence, names)) is not None}
            if len(votes) == 1:
                # Against a consistent difference, only a name that we have seen at work is proof.
                winner = votes.pop()
                agreed = by_difference in (None, winner) and self._both_won
                return winner, names is self._names or agreed
        if by_difference is not None:
            # In words that we don't know, the one player named may be the winner or the loser.
            mentioned = named(
                self._guesses | self._names,
                [s for s in news if phrases(s) & self._marks_of_win[by_difference]],
            )
            if mentioned == {1 - by_difference} and not any(map(self._has_result_word, news)):
                return 1 - by_difference, False
            return by_difference, True
        mentioned = named(self._names, news)
        if len(mentioned) == 1 and any(self._shape(sentence) in self._win_shapes for sentence in news):
            return min(mentioned), self._both_won
        return None, self._both_won or not any(map(self._has_result_word, news))

    def _vote(self, sentence: Sentence, names: Names) -> int | None:
        """The winner by one sentence that names one player, and says either "wins" or "loses"."""
        players = named(names, [sentence])
        won, lost = has(self._win, sentence), has(self._lose, sentence)
        if len(players) != 1 or won == lost:
            return None
        if sentence[-1].isdigit() and sentence[-2:] not in names:
            return None  # a score, such as "X wins: 2"
        return min(players) if won else 1 - min(players)
