"""What a message means, learnt from samples of what the program says at known moments."""

import re
from collections import Counter
from functools import lru_cache

from ..assignment import StatedDialect
from . import words as known
from .endings import Endings
from .names import (
    MOSTLY,
    Names,
    Text,
    as_names,
    certain_names,
    likely_names,
    mostly_in,
    named,
    phrases_in,
    telling,
)
from .said import Claim, Said, Samples
from .words import Sentence, has, phrases, sentences, words

_LONGEST_TAIL = 8


def _wordless(message: str) -> set[str]:
    return {
        line.strip() for line in message.split("\n") if line.strip() and not re.search(r"[^\W_]{2}", line)
    }


def _styled_lines(printed: str) -> set[str]:
    return {re.sub(r"(?<![\d;\[])\d+", "0", line) for line in printed.split("\n")}


class Speech:
    def __init__(self, samples: Samples, stated: StatedDialect | None = None) -> None:
        stated = stated or StatedDialect()
        self._first = sentences(samples.first)
        self._turns = [[sentences(text) for text in texts] for texts in samples.turns]
        # Where both players stand in the same phrases, what matters is who is named last.
        self._tail = next((count for count in range(_LONGEST_TAIL) if any(self._cues_in(count))), 0)
        self._cues = self._cues_in(self._tail)
        self._names = certain_names(samples.marks, stated.players)
        # Turns may also differ in a way that makes no words, such as a bar or a block for a mark.
        letters = [[[(letter,) for letter in set(text)] for text in texts] for texts in samples.turns]
        wordless = not any(self._cues) and (
            telling(letters[0], letters[1]) or telling(letters[1], letters[0])
        )
        # An arrow, bold type or a capital letter shows the turn as well as a name does.
        styles = [[_styled_lines(screen) for screen in screens] for screens in samples.screens]
        self._styles = [set() if any(self._cues) else mostly_in(styles[p], styles[1 - p]) for p in (0, 1)]
        self.sees_styles = any(self._styles)
        self._turn_unclear = bool(wordless) and not all(self._styles)
        self._calls: list[Sentence] = [(), ()]
        self._name_by_turn(likely_names(samples, self._names))
        self._masked = {name[-1] for name in self._names} | {w for a in samples.answers for w in words(a)}
        prompts = [*self._turns[0], *self._turns[1], self._first]
        self._prompts = {self._prompt(text) for text in prompts}
        ordinary = [*self._turns[0], *self._turns[1], *map(sentences, samples.other)]
        self._heard = {sentence for text in ordinary for sentence in text}
        self._ordinary = set(map(self._shape, self._heard)) | self._prompts
        shapes = [[set(map(self._shape, text)) for text in texts] for texts in self._turns]
        steady = {shape for each in shapes for shape in mostly_in(each, [set()])}
        self._in_every_turn = mostly_in([*shapes[0], *shapes[1]], [set()])
        self._seldom = set().union(*shapes[0], *shapes[1]) - steady - self._prompts - {()}
        ends = map(sentences, (*samples.wins[0], *samples.wins[1], *samples.ties))
        offers = {self._prompt(text) for text in ends if any(has(known.AGAIN, s) for s in text[-2:])}
        self._offers = offers - self._ordinary - {self._prompt(sentences(text)) for text in samples.refusals}
        self._drawn = {line for texts in samples.turns for text in texts for line in _wordless(text)}
        self._refusals = self._refusal_shapes(samples)
        self._whole_refusal = set(map(self._shape, self._unusual(samples.unmoved)))
        guesses = self._renumbered(likely_names(samples, self._names))
        self._any_name = guesses | self._names
        calls = [p in self._named_in_passing(text) for p in (0, 1) for text in self._turns[p]]
        varied = {s for texts in self._turns for text in texts for s in text if self._named_in_passing([s])}
        # More than one for each player, so they are chosen at random or by the state of the game.
        self._phrases_vary = len(set(map(self._shape, varied))) > 2 and sum(calls) >= MOSTLY * len(calls)
        self._endings = Endings(samples, stated, self._names, guesses, self._shape, self._unusual)
        first, second = ([sentences(text) for text in texts] for texts in samples.wins)
        self._after_one_side = telling(first, second) | telling(second, first)
        self.read = lru_cache(maxsize=8192)(self._read)

    def _cues_in(self, count: int) -> list[set[Sentence]]:
        """What tells each player's turns in their last `count` sentences, or in all for 0."""
        last = [[text[-count:] for text in texts] for texts in self._turns]
        return [telling(last[player], last[1 - player]) for player in (0, 1)]

    def _name_by_turn(self, guesses: Names) -> None:
        """Add the names in the last sentence that tells the turns apart, unless it is about the last mover."""
        last: list[Sentence] = []
        for cues, texts in zip(self._cues, self._turns, strict=True):
            cued = Counter(s for text in texts for s in [s for s in text if phrases(s) & cues][-1:])
            last.append(cued.most_common(1)[0][0] if cued else ())
        # What is said before the first move too is about the player to move, whatever names we expected.
        at_first = not set(last).isdisjoint(self._first)
        names = self._names if at_first or any(named(self._names, [s]) for s in last) else guesses
        if all(named(names, [last[player]]) == {1 - player} for player in (0, 1)):
            # "X's turn" while O moves is a fault, but "X took cell 5" may be the program's way to say it.
            # Words that stand before the first move too can't be about the last one.
            of_turns = last[1] in self._first or all(has(known.TURN, sentence) for sentence in last)
            self._turn_unclear |= not of_turns
            self._cues.reverse()
            return
        self._calls = last
        found = [as_names(phrases(last[player]) & self._cues[player]) for player in (0, 1)]
        if found[0] & phrases_in(self._first) and found[1]:
            self._names = {name: player for player in (0, 1) for name in found[player]} | self._names

    def _renumbered(self, guesses: Names) -> Names:
        """A player's number is the one by which their turns are told from the other's."""
        numbers = [{word for cue in cues for word in cue if word.isdigit()} for cues in self._cues]
        owners = {min(own): player for player, own in enumerate(numbers) if len(own) == 1}
        if len(owners) < 2 or not self._cues[0] & phrases_in(self._first):
            return guesses
        return {name: owners.get(name[-1], player) for name, player in guesses.items()}

    def _shape(self, sentence: Sentence) -> Sentence:
        """The sentence without its names, numbers and coordinates."""
        kept = tuple(w for w in sentence if len(w) > 1 and not w.isdigit() and w not in self._masked)
        return kept or tuple(dict.fromkeys(w for w in sentence if not w.isascii() and w not in self._masked))

    def _prompt(self, text: Text) -> Sentence:
        return next(filter(None, map(self._shape, reversed(text))), ())

    def _unusual(self, message: str) -> list[Sentence]:
        found: list[Sentence] = []
        open_ended = False
        for sentence in sentences(message):
            shape = self._shape(sentence)
            if open_ended and not shape and len(sentence) == 1 and not found[-1][-1].isdigit():
                found[-1] += sentence  # "The winner is...", and a name on the next line
            if open_ended := bool(shape) and shape not in self._ordinary:
                found.append(sentence)
        return found

    def _refusal_shapes(self, samples: Samples) -> set[Sentence]:
        heard = {sentence for text in samples.refusals for sentence in sentences(text)}
        turns = [{self._shape(sentence) for sentence in text} for texts in self._turns for text in texts]
        # Words such as "invalid" in the instructions of every turn are no refusal.
        always = set.intersection(*turns) if turns else set()
        return {self._shape(sentence) for sentence in heard if has(known.REFUSAL, sentence)} - always

    def _named_in_passing(self, text: Text) -> frozenset[int]:
        """Outside the sentences that every turn has, such as a score."""
        return named(self._any_name, [s for s in text if self._shape(s) not in self._in_every_turn])

    def _shows_turn(self, player: int, printed: str) -> bool:
        """A style that only one player's turns have shows the other's by its absence."""
        ours, theirs = (cues & _styled_lines(printed) for cues in self._styles[:: -1 if player else 1])
        return bool(ours) if self._styles[player] else self.sees_styles and not theirs

    def _read(self, message: str, printed: str = "") -> Said:
        """`printed` has the message with its board and its styles, where `sees_styles`."""
        text, unusual = sentences(message), self._unusual(message)
        heard = phrases_in(text[-self._tail :])
        question = message.rstrip().endswith("?") and unusual[-1:] == list(text[-1:])
        reading = self._endings.read(unusual, ends_in_a_question=question)
        # The result may stand in a banner of symbols, or beside a name on a line that every turn has.
        banner = reading.claim in (Claim.NOTHING, Claim.BARE) and len(_wordless(message) - self._drawn) > 3
        name_alone = reading.claim is Claim.NOTHING and any(
            named(self._any_name, [s])
            and not (self._shape(s) or s in self._heard or any(map(str.isdigit, s)) or has(known.AGAIN, s))
            for s in text
        )
        name_apart = reading.claim is Claim.BARE and (
            len(named(self._any_name, text)) == 1 or not self._after_one_side.isdisjoint(phrases_in(text))
        )
        calls = frozenset(p for p in (0, 1) if self._calls[p] in text[-self._tail :])
        shown = frozenset(p for p in (0, 1) if self._cues[p] & heard or self._shows_turn(p, printed))
        if self._phrases_vary and self._named_in_passing(text):
            shown = frozenset({0, 1})  # its phrases name the mover, and some may name the other too
        return reading._replace(
            sure=reading.sure and not (banner or name_alone or name_apart),
            turn=calls or shown,
            calls=calls,
            speaks=bool(text),
            named=named(self._any_name, text),
            turn_unclear=self._turn_unclear,
            asks=self._prompt(text) in self._prompts,
            closes=self._prompt(text) in self._offers,
            unusual=bool(unusual),
            remarks=not self._seldom.isdisjoint(map(self._shape, text))
            or any(not re.search(r"\w", line) for line in _wordless(message) - self._drawn),
            refuses=any(self._shape(sentence) in self._refusals for sentence in text),
            as_if_refused=set(map(self._shape, unusual)) == self._whole_refusal != set(),
            offers_again=any(has(known.AGAIN, s) and not has(known.REFUSAL, s) for s in unusual),
        )
