"""Reads a result from a message, by what follows each kind of ending and not the others."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import pairwise, takewhile

from ..assignment import StatedDialect
from . import words as known
from .names import Names, named, phrases_in, telling
from .said import Claim, Said, Samples
from .words import Sentence, has, sentences, words


def _with(usual: re.Pattern[str], stated: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join([usual.pattern, *(re.escape(" ".join(words(w))) for w in stated if words(w))]))


def _has_counts(sentence: Sentence) -> bool:
    """As a scoreboard has."""
    return sum(word.isdigit() and not has(known.PLAYER, (a,)) for a, word in pairwise(("", *sentence))) > 1


class Endings:
    def __init__(
        self,
        samples: Samples,
        stated: StatedDialect,
        names: Names,
        guesses: Names,
        shape: Callable[[Sentence], Sentence],
        unusual: Callable[[str], list[Sentence]],
    ) -> None:
        self._names, self._guesses, self._shape = names, guesses, shape
        self._win, self._lose = _with(known.WIN, stated.win), _with(known.LOSE, stated.lose)
        self._tie = _with(known.TIE, stated.tie)
        self._computer, self._alone = samples.computer, samples.computer is not None
        in_play = {word for texts in samples.turns for text in texts for word in words(text)}
        # A player may be called Cat or Tie.
        self._no_ties = (in_play & {"cat", "cats"}) | {name[0] for name in names if has(self._tie, name[:1])}
        self._at_first = set(sentences(samples.introduction))  # such as a menu, which is no result
        refusals = {shape(sentence) for text in samples.refusals for sentence in unusual(text)}

        def heard(texts: list[str]) -> list[list[Sentence]]:
            """A last move that was refused is no sample of an ending."""
            news = ([s for s in unusual(text) if s not in self._at_first] for text in texts)
            taken = (said for said in news if said and not self._calls_it_wrong(said))
            return [said for said in taken if refusals.isdisjoint(map(shape, said))]

        wins, ties = [heard(texts) for texts in samples.wins], heard(samples.ties)
        # Nor is a win that was also called a tie, where other wins were not.
        tie_words = {
            shape(s)
            for text in ties
            for s in text
            if (has(self._tie, s) or has(known.FULL, s)) and not _has_counts(s)
        }
        wins = [
            [text for text in texts if tie_words.isdisjoint(map(shape, text)) and text not in ties] or texts
            for texts in wins
        ]
        self._both_won = all(wins)
        # Where the turns and the wins go by different names, the turns' names prove nothing.
        self._names_fit = all(any(named(names, text) for text in texts) for texts in wins if texts)
        self._signs = [telling(wins[player], wins[1 - player]) for player in (0, 1)]
        # Wins may also differ by chance, in how they came about. A difference in names is the one to trust.
        name_words = {name[-1] for name in guesses | names}
        by_name = [{sign for sign in signs if name_words.intersection(sign)} for signs in self._signs]
        self._signs = by_name if all(by_name) else self._signs
        # What stands alike in both players' wins names neither, as the article of "O vencedor" doesn't.
        every_win = [phrases_in(text) for text in wins[0] + wins[1]]
        self._alike = set.intersection(*every_win) if all(self._signs) else set()
        after_win = [{sentence for text in texts for sentence in text} for texts in wins]
        self._after_our_wins = after_win[not samples.computer]
        after_tie = {sentence for text in ties for sentence in text}
        self._win_shapes = set(map(shape, after_win[0] | after_win[1]))
        # Where its wins have no word that we know, any of their sentences may be the one that names the winner.
        worded = any(map(self._has_result_word, self._win_shapes))
        self._wordless_wins = set() if worded else self._win_shapes
        # A win that it misses may end as a tie, so a tie's sentence may follow a few wins too.
        counts = Counter(each for text in wins[0] + wins[1] for each in set(map(shape, text)))
        self._tie_shapes = {s for s in map(shape, after_tie) if 3 * counts[s] <= len(wins[0] + wins[1])}
        # A scoreboard or a farewell follows every ending, whatever words it holds.
        endings = [set(map(self._frame, said)) for said in (*after_win, after_tie) if said]
        self._every_ending = set.intersection(*endings) if len(endings) > 1 else set()

    def read(self, unusual: list[Sentence], *, ends_in_a_question: bool) -> Said:
        """The claim that these sentences make. None of them is said in an ordinary turn."""
        offers = [s for s in unusual if has(known.AGAIN, s) or (ends_in_a_question and s is unusual[-1])]
        if offers and unusual[-2:-1] == offers[-1:] and has(known.HOW_TO_ANSWER, unusual[-1]):
            offers.append(unusual[-1])  # as "Type yes or no" after "Play again?"
        menu = [s for s in unusual if s[0].isdigit()]
        offers += menu if [s[0] for s in menu[:2]] == ["1", "2"] else []
        fresh = (s for s in unusual if s not in self._at_first)
        said = [s for s in fresh if s not in offers or self._has_result_word(s) or self._mentions([s])]
        if not said:
            return Said()
        news = [s for s in said if self._frame(s) not in self._every_ending or self._tells_a_winner(s)]
        tied = [s for s in news if self._says_tie(s)]
        own = [s for s in news if self._shape(s) in self._tie_shapes and self._is_not_bare(s)]
        rest = [s for s in news if s not in tied and s not in own]
        if tied or own:  # beside a tie's words, only a plain win counts
            rest = list(filter(self._names_one_winner, rest))
        winner, sure = self._winner(rest)
        if self._alone and not all(self._mentions([s]) for s in said if self._has_result_word(s)):
            sure = False  # it has a name that we don't know, whom "you" may mean
        own_words = self._tie_shapes | self._wordless_wins
        final = any(
            self._is_final(s) and (self._has_result_word(s) or self._shape(s) in own_words) for s in news
        )
        if winner is not None:
            return Said(claim=Claim.BOTH if tied else Claim.WIN, winner=winner, final=final, sure=sure)
        if not tied and any(map(self._names_one_winner, own)):  # "O vencedor" may be nobody, after a "no"
            return Said(claim=Claim.WIN, winner=self._winner(own)[0], sure=False)
        if tied or own:
            return Said(claim=Claim.TIE, final=final)
        plain = [s for s in said if s in news or not _has_counts(s)]
        if (winner := self._usual(plain)) is not None:  # it names nobody whom we know, but it does differ
            return Said(claim=Claim.WIN, winner=winner)
        if any(self._says_tie(s) and not has(self._win, s) for s in plain):  # as it may after every ending
            return Said(claim=Claim.TIE)
        # "You win" names nobody, but may be plain enough to the person who has just moved.
        vague = any(has(known.YOU, s) and self._has_result_word(s) for s in said)
        # Only what follows every kind of ending proves that it doesn't tell them apart.
        sure &= all(self._shape(s) in self._win_shapes or has(known.OVER, s) for s in news)
        you_won = any(has(known.YOU, s) and has(self._win, s) and not has(self._lose, s) for s in said)
        # Against the computer, "game over" may be its way to say that we lost, unless it follows every ending.
        return Said(claim=Claim.BARE, you_won=you_won, sure=sure and not vague and not (self._alone and news))

    def _calls_it_wrong(self, said: list[Sentence]) -> bool:
        return any(has(known.WRONG, s) for s in said) and not any(map(self._has_result_word, said))

    def _frame(self, sentence: Sentence) -> tuple[Sentence, frozenset[int]]:
        return self._shape(sentence), named(self._guesses | self._names, [sentence])

    def _is_final(self, sentence: Sentence) -> bool:
        return self._shape(sentence) in self._win_shapes or self._shape(sentence) in self._tie_shapes

    def _is_not_bare(self, sentence: Sentence) -> bool:
        return has(known.FULL, sentence) or not has(known.OVER, sentence)

    def _has_result_word(self, sentence: Sentence) -> bool:
        return any(has(pattern, sentence) for pattern in (self._win, self._lose, self._tie, known.BEAT))

    def _mentions(self, text: list[Sentence], names: Names | None = None) -> frozenset[int]:
        def particular(sentence: Sentence) -> Sentence:
            trios = zip(("", *sentence), sentence, (*sentence[1:], ""), strict=False)
            return tuple("" if {(a, word), (word, b)} <= self._alike else word for a, word, b in trios)

        names = self._guesses | self._names if names is None else names
        return frozenset(
            player
            for sentence in text
            for name, player in names.items()
            for at, word in enumerate(particular(sentence))
            if word == name[-1] and sentence[: at + 1][-len(name) :] == name
        )

    def _tells_a_winner(self, sentence: Sentence) -> bool:
        """Of a sentence that follows every ending."""
        if _has_counts(sentence):
            return self._clauses(sentence) != [sentence]
        differs = self._has_result_word(sentence) and self._usual([sentence]) is not None
        return self._names_one_winner(sentence) or (differs and sum(map(str.isdigit, sentence)) < 2)

    def _usual(self, text: list[Sentence]) -> int | None:
        """The player after whose wins the program says such things."""
        first, second = (len(signs & phrases_in(text)) for signs in self._signs)
        return None if first == second or self._calls_it_wrong(text) else int(second > first)

    def _names_one_winner(self, sentence: Sentence) -> bool:
        names = self._guesses | self._names
        return any(self._vote(clause, names) is not None for clause in self._clauses(sentence))

    def _says_tie(self, sentence: Sentence) -> bool:
        """Not "Ties: 0" in a score, nor "neither can move" before a winner is named."""
        if all(has(pattern, sentence) for pattern in (self._win, self._lose, known.PLAIN_TIE)):
            return False  # the heading of a table
        if has(known.NO_WINNER, sentence) and not (self._mentions([sentence]) or has(known.YOU, sentence)):
            return True
        own_words = self._shape(sentence) in self._tie_shapes
        rest = tuple(word for word in sentence if own_words or word not in self._no_ties)
        plainly = has(known.PLAIN_TIE, rest) or has(self._win, sentence) or has(known.CATS_GAME, sentence)
        return has(self._tie, rest) and (own_words or (plainly and not any(map(str.isdigit, sentence))))

    def _winner(self, news: list[Sentence]) -> tuple[int | None, bool]:
        """Whom the sentences call the winner, and whether we are sure."""
        usual = self._usual(news)
        for names in (self._names, self._guesses):
            cast = (self._vote(clause, names) for s in news for clause in self._clauses(s))
            votes = {vote for vote in cast if vote is not None}
            if len(votes) == 1:
                # Against a consistent difference, only a name that we have seen at work is proof.
                winner = votes.pop()
                unread = [s for s in news if not self._names_one_winner(s) and not _has_counts(s)]
                if any(1 - winner in self._mentions([s]) for s in unread):
                    return winner, False  # the real result may be there, in words that we don't know
                if self._alone:
                    return winner, True
                proven = names is self._names and self._names_fit
                return winner, proven or (
                    usual in (None, winner) and self._both_won and names is self._guesses
                )
        worded = any(map(self._has_result_word, news))
        mentioned = self._mentions(news)
        if usual is not None:
            # In words that we don't know, the one player named may be the winner or the loser.
            return (
                (1 - usual, False) if mentioned == {1 - usual} and not worded else (usual, len(mentioned) < 2)
            )
        outcomes = {has(self._lose, s) for s in news if has(self._win, s) != has(self._lose, s)}
        if self._computer is not None and not mentioned and len(outcomes) == 1:
            # It speaks to the person, unless it has a name for itself that we haven't learnt.
            praises = any(has(known.PRAISE, s) for s in news)
            own_name = not praises and any(len(s) > 1 and s not in self._after_our_wins for s in news)
            return self._computer if outcomes.pop() or own_name else 1 - self._computer, False
        if self._computer is not None and any(has(known.SYMPATHY, s) for s in news):
            return self._computer, False
        if len(mentioned) == 1 and any(map(self._is_final, news)):
            return min(mentioned), False
        return None, not mentioned and (self._both_won or not worded)

    def _clauses(self, sentence: Sentence) -> list[Sentence]:
        """The two halves of "O loses, so X wins"; the end of "X 13, O 0, X won"; any other sentence whole."""
        if _has_counts(sentence):
            end = tuple(takewhile(lambda word: not word.isdigit(), reversed(sentence)))[::-1]
            if self._has_result_word(end) and len(self._mentions([end])) == 1:
                return [end]
        outcomes = [
            n for n, word in enumerate(sentence) if has(self._win, (word,)) or has(self._lose, (word,))
        ]
        if len(outcomes) == 2 and has(self._win, sentence) and has(self._lose, sentence):
            halves = [sentence[: outcomes[0] + 1], sentence[outcomes[0] + 1 :]]
            if all(len(self._mentions([half])) == 1 for half in halves):
                return halves
        return [sentence]

    def _without_opponent(self, sentence: Sentence) -> Sentence:
        """As far as the "to" of "O lost to X", or the "against" of "X wins against O"."""
        for at, word in enumerate(sentence):
            for outcome, link in ((self._lose, known.LOST_TO), (self._win, known.WON_OVER)):
                if has(link, (word,)) and has(outcome, sentence[max(at - 3, 0) : at]):
                    rest_is_plain = not self._has_result_word(sentence[at:])
                    return sentence[:at] if rest_is_plain else sentence
        return sentence

    def _vote(self, sentence: Sentence, names: Names) -> int | None:
        """The winner by one sentence: "X wins", "O loses" or "X beats O"."""
        sentence = self._without_opponent(sentence)
        players = self._mentions([sentence], names)
        if (
            len(players) == 2
            and (beats := known.BEAT.search(text := " ".join(sentence)))
            and "by" not in sentence
        ):
            players = self._mentions([tuple(text[: beats.start()].split())], names)
            return min(players) if len(players) == 1 else None
        won, lost = has(self._win, sentence), has(self._lose, sentence)
        if len(players) != 1 or won == lost or has(known.UNWON, sentence):
            return None
        if (
            sentence[-1].isdigit()
            and has(self._win, sentence[-2:-1])
            and not sentence[-2].startswith("winner")
        ):
            return None  # a score, such as "X wins: 2"
        trios = zip(sentence, sentence[1:], sentence[2:], strict=False)
        if any(
            b.isdigit() and has(self._win, (c,)) and (a, b) not in names and (b,) not in names
            for a, b, c in trios
        ):
            return None  # or "X has 2 wins"
        return min(players) if won else 1 - min(players)
