"""Plays a few games in a confirmed dialect, to learn a program's words, its pass and its "play again?"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from ...actions.moves import Position
from ...assignment import StatedDialect
from ...games.plan import Game, forced_winners, swapped
from ...speech import Claim, Samples, Speech
from ...speech import words as known
from .commands import Commands, commands_in, other_range
from .dialect import Dialect
from .heap_picture import heap_pictures
from .prober import Prober, TooCostly
from .questions import NAMES, Lines, answers, last_line, no_to_another_game, wording, yes_as_written
from .screen import without_colour
from .sparring import games_against
from .terminal import Exchange, names_of

_LONGEST_PROBE = 130
_FEWEST_GAMES = 2  # against a slow computer: one that we let it win, and one in earnest


@dataclass(frozen=True)
class Habits:
    speech: Speech
    passing: Lines = ()  # what to type for a forced pass; nothing if the program makes it unasked
    offers_again: bool = False
    again: Lines | None = None  # the answers that begin a second game, if we found them
    decline: Lines = ()  # the "no" that its question of another game plainly offers
    commands: Commands = Commands()
    said_of_rules: str = ""  # its opening and closing words
    names_the_loser: bool | None = None  # after every win; None if we heard no winner named
    other_heaps: bool = False  # in a second game
    move_sites: frozenset[str] = frozenset()  # the reads for a move, unless it asks other things there too
    end_sites: frozenset[str] = frozenset()  # those at which it waits only after a game


def _has_only_lost_heaps(start: tuple[int, ...], heaps: tuple[int, ...]) -> bool:
    return len(heaps) == len(start) and all(
        size in (0, usual) for size, usual in zip(heaps, start, strict=True)
    )


class Listener:
    def __init__(self, prober: Prober, dialect: Dialect, stated: StatedDialect) -> None:
        self._prober, self._dialect, self._stated = prober, dialect, stated
        self._plan, self._read = dialect.plan, dialect.picture.read
        self._ends: list[tuple[Lines, Exchange]] = []
        self._early_wins: list[tuple[int, str]] = []
        self._passing: Lines = ()
        opening = prober.run(dialect.opening)
        self._prompts = [opening[-1]]  # those after which it took a move
        self._introduction = "\n".join(self._read(exchange.text)[1] for exchange in opening)
        self._samples = Samples(
            marks=dialect.picture.marks,
            answers=tuple(answer for answer in " ".join(dialect.opening).split() if answer in NAMES),
            computer=dialect.computer,
            introduction="".join(
                f"{' '.join(e.typed)}\n{self._read(e.text)[1].rstrip('?.! ')} " for e in opening
            ),
            first=self._read(opening[-1].text)[1],
        )

    def habits(self) -> Habits:
        self._prober.reset_limits()
        try:
            self._passing = self._way_to_pass()
            self._hear_a_refusal()
            for game in self._games():
                self._hear(game)
        except TooCostly:
            pass  # the scripts will show what hangs
        speech = Speech(self._samples, self._stated)
        self._prober.reset_limits()
        move_sites, end_sites = self._sites(speech)
        offers, again = self._again(speech, move_sites)
        other_heaps = self._other_heaps(again)
        offers = offers and not other_heaps
        closing = "\n".join(self._read(end.text)[1] for _, end in self._ends)
        # A computer's last move may be unseen, and then only a game that stopped early tells its rule.
        wins = self._early_wins or [(p, text) for p, texts in enumerate(self._samples.wins) for text in texts]
        winners = ((player, speech.read(text).winner) for player, text in wins)
        named = {winner != player for player, winner in winners if winner is not None}
        said = "\n".join([self._introduction, *self._samples.other[:1], *self._samples.refusals, closing])
        decline = self._decline()
        commands = commands_in([self._introduction, *self._samples.turns[0][:1], *self._samples.other[:1]])
        # A number that its own prompt asks for is no move off the board.
        asked = map(str, other_range(self._prompts[0].text, self._dialect.entry))
        return Habits(
            speech,
            self._passing,
            offers,
            again,
            decline,
            commands._replace(inputs=commands.inputs.union(asked)),
            said,
            named == {True} if named else None,
            other_heaps,
            move_sites,
            end_sites,
        )

    def _games(self) -> Iterator[Game]:
        if self._dialect.computer is None:
            yield from self._plan.sample_games
            return
        for count, game in enumerate(games_against(self._prober, self._dialect), 1):
            yield game
            if count >= _FEWEST_GAMES and self._prober.is_pressed and not self._plan.small:
                return

    def _sites(self, speech: Speech) -> tuple[frozenset[str], frozenset[str]]:
        moves = frozenset(prompt.site for prompt in self._prompts) - {""}
        ends = [end for _, end in self._ends if end.site]
        if any(end.site in moves and not speech.read(self._read(end.text)[1]).asks for end in ends):
            return frozenset(), frozenset()
        return moves, frozenset(end.site for end in ends) - moves

    def _typed(self, game: Game) -> tuple[Lines, list[tuple[int, int, Position]]]:
        """The lines for a game, and for each of our moves its first and last line and where it leaves us."""
        lines, moments = self._dialect.opening, []
        for move, (before, after) in zip(game, self._plan.steps(game), strict=True):
            ours = before.turn != self._dialect.computer
            typed = (
                (self._dialect.entry.lines(parts) if (parts := before.parts(move)) else self._passing)
                if ours
                else ()
            )
            if typed:
                moments.append((len(lines) + 1, len(lines) + len(typed), after))
                lines += typed
            elif moments and not ours:
                moments[-1] = (*moments[-1][:2], after)
        return lines, moments

    def _hear(self, game: Game) -> None:
        lines, moments = self._typed(game)
        run, samples, asked = self._prober.run(lines), self._samples, self._prompts[0]
        heard = [
            (self._read(run[last].text), run[first:last], run[last], state)
            for first, last, state in moments
            if last < len(run)
        ]
        heard = [
            (read, prompts, reply, state if reply.asks_like(asked) else self._plan.played_out(state, read[0]))
            for read, prompts, reply, state in heard
        ]
        right = [self._plan.board(state) in boards for (boards, _), _, _, state in heard]
        for index, ((boards, text), prompts, exchange, state) in enumerate(heard):
            if exchange.ending and exchange.ending.at_limit:
                return
            went_on = any(right[index + 1 : index + 2])
            # It may fairly stop once the result is certain.
            results = forced_winners(state)
            before = run[moments[index][0] - 1]
            news = set(known.sentences(text)) - set(known.sentences(self._read(before.text)[1]))
            told = exchange.ending or any(known.has(known.WIN, sentence) for sentence in news)
            over = state.game_over() or (len(results) == 1 and "open" not in results and told and not went_on)
            asked_again = not exchange.ending and last_line(exchange.text) == last_line(before.text)
            asked_again &= not self._plan.begins_anew(boards, moved=True)
            if not right[index] and not (over and right[index - 1] and not asked_again):
                return
            samples.other += [self._read(prompt.text)[1] for prompt in prompts]
            passes = known.has(known.PASS, known.words(text)) and not known.tells_a_result(text)
            if over and passes and not exchange.ending and wording(exchange.text) == wording(before.text):
                samples.other.append(text)  # it hasn't noticed the end, and skips a turn
                return
            if over:
                winner = results.pop()
                (samples.wins[winner] if isinstance(winner, int) else samples.ties).append(text)
                if isinstance(winner, int) and not state.game_over():
                    self._early_wins.append((winner, text))
                self._ends.append((lines[: moments[index][1]], exchange))
                return
            if went_on and state.forced_pass() is not None:
                samples.other.append(text)
            elif went_on:
                samples.turns[state.turn].append(text)
                samples.screens[state.turn].append(exchange.text)
                self._prompts.append(exchange)

    def _hear_a_refusal(self) -> None:
        if self._dialect.computer is None and (refusal := self._plan.first_refusal()):
            lines = self._typed(refusal[0])[0] + self._dialect.entry.lines(refusal[1].parts)
            boards, text = self._read(self._prober.reply(lines) or "")
            self._samples.refusals.append(text)
            if set(boards) <= {self._plan.board(self._plan.end_of(refusal[0]))}:
                self._samples.unmoved = text

    def _way_to_pass(self) -> Lines:
        plan = self._plan
        games = sorted((game for game in plan.games if not all(map(plan.start.parts, game[:-1]))), key=len)
        if not games or self._dialect.computer is not None:
            return ()
        game = games[0]
        count = next(count for count, move in enumerate(game) if not plan.start.parts(move))
        before, then = (
            self._dialect.lines(game[:count]),
            self._dialect.entry.lines(plan.start.parts(game[count + 1])),
        )
        said = f"{self._introduction}\n{self._prober.reply(before) or ''}"
        offered = [
            word
            for line in said.split("\n")
            if re.search("(?i)pass|skip", line)
            for word in re.findall(r"-?\w+", line)
        ]
        words = dict.fromkeys(["pass", "", "p", "skip", *offered[:40]])
        for way in (
            (),
            *((word,) for word in words),
            then,
            *((word, word) for word in words if word[-1:].isdigit()),
        ):
            if (
                plan.board(plan.end_of(game[: count + 2]))
                in self._read(self._prober.run(before + way + then)[-1].text)[0]
            ):
                return way
        return ()

    def _again(self, speech: Speech, move_sites: frozenset[str]) -> tuple[bool, Lines | None]:
        """Whether a second game is on offer, and the answers that take it."""
        waiting = [(lines, end) for lines, end in self._ends if end.ending is None]
        for lines, end in waiting[:1]:
            boards, text = self._read(end.text)
            said = speech.read(text)
            if said.asks or end.site in move_sites:
                unasked = said.claim is not Claim.NOTHING and self._begins(lines)
                return unasked, () if unasked else None
            staying = [] if no_to_another_game(end.text) else [("n",), ("no",)]  # as to "Quit?"
            try:
                ways = chain(self._ways_again(lines, end), (self._set_up(lines, no) for no in staying))
                if way := next((way for way in ways if way and self._begins(lines + way)), None):
                    return True, way
                if said.offers_again:
                    return True, self._faulty_restart(lines, end, speech)
                if (menu := self._set_up(lines, ())) and self._prober.last(lines + menu).site in move_sites:
                    return True, menu
            except TooCostly:
                pass
            return said.offers_again, None
        return False, None

    def _ways_again(self, lines: Lines, end: Exchange) -> Iterator[Lines]:
        """The answers that may begin another game, the likeliest first."""
        yield self._stated.again or ()
        guesses = [*yes_as_written(end.text), "y", "yes", *(a for _, a in answers(end.text, (), {}))]
        yeses = ((answer,) for answer in dict.fromkeys(guesses) if answer.lower() not in ("n", "no"))
        for first in ((), *yeses, ("n", "y"), ("y", "y")):  # another question may come first
            if len(first) < 2 or not self._set_up(lines, first[:1])[1:]:
                yield self._set_up(lines, first)

    def _set_up(self, lines: Lines, way: Lines) -> Lines:
        """This way, and then the same answer as before to each question of its opening that comes again."""
        opening = self._dialect.opening
        for asked, answer in zip(self._prober.run(opening), opening, strict=False):
            now = self._prober.last(lines + way)
            if now.asks_like(asked) or (not now.ending and names_of(now)[1] == names_of(asked)[1] != ""):
                way += (answer,)
        return way

    def _decline(self) -> Lines:
        for lines, end in [(lines, end) for lines, end in self._ends if end.ending is None][:1]:
            if no := no_to_another_game(end.text):
                # A file that calls its main function twice takes each no, and then starts over just once.
                twice = self._prober.run(2 * (lines + no))
                return () if len(twice) > 2 * len(lines + no) and twice[-1].ending else no
        return ()

    def _other_heaps(self, again: Lines | None) -> bool:
        """Whether a second game is dealt heaps of its own."""
        start = self._plan.board(self._plan.start)
        waiting = [lines for lines, end in self._ends if end.ending is None]
        if isinstance(start, str) or not waiting or again is None:
            return False
        self._prober.reset_limits()
        text = self._prober.reply(waiting[0] + again) or ""
        # Our picture may not fit another number of heaps. Heaps that were never refilled hold one at most.
        dealt = self._read(text)[0] or [heaps for _, heaps in heap_pictures(text)]
        fresh = (
            h for h in dealt if isinstance(h, tuple) and sum(h) > 1 and not _has_only_lost_heaps(start, h)
        )
        return start not in dealt and any(fresh)

    def _faulty_restart(self, lines: Lines, end: Exchange, speech: Speech) -> Lines | None:
        """No answer gives a clean game. One that gives a board or a turn at all shows the fault."""
        for way in filter(None, self._ways_again(lines, end)):
            boards, text = self._read(self._prober.reply(lines + way) or "")
            if (text and speech.read(text).asks) or (boards and self._read(end.text)[0]):
                return way
        # So does a crash on the very "y" that it asks for.
        yes = re.search(r"(?i)\b(y|yes)\b", without_colour(end.text)[-200:])
        return (yes[0],) if yes and self._prober.last((*lines, yes[0])).crashed else None

    def _begins(self, lines: Lines) -> bool:
        """Whether a first move now shows on an otherwise fresh board, with either mark."""
        plan, start = self._plan, self._plan.start
        if (reply := self._prober.reply(lines)) is None or len(lines) > _LONGEST_PROBE:
            return False
        if self._dialect.computer is not None:
            asks = wording(reply) == wording(self._prober.last(self._dialect.opening).text)
            return asks and plan.begins_anew(self._read(reply)[0], moved=True)
        move = start.legal_moves()[0]
        boards = self._read(self._prober.reply(lines + self._dialect.entry.lines(start.parts(move))) or "")[0]
        expected = plan.board(start.play(move))
        return expected in boards or swapped(expected) in boards
