"""Searches a program's opening questions for the answers that lead to a move format we can confirm."""

import heapq
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice, takewhile
from math import inf

from ....engine import Axis
from ...assignment import StatedDialect
from ...games import Plan
from ...speech.words import tells_a_result, words
from .asides import asides_of
from .confirming import Entries, confirm, entries_from, plays_on, replies_differ
from .dialect import Dialect
from .entry import Entry, common_templates, keyed_templates, rarer_templates
from .own_size import draws_a_board, is_whole, own_size, takes_moves
from .prober import Prober, TooCostly
from .questions import (
    NAMES,
    THINGS,
    Lines,
    answers,
    asks_each_player,
    asks_for_a_level,
    asks_of_the_board,
    calls_it_wrong,
    choices,
    is_another_menu,
    last_line,
    names_a_computer,
    sets_up,
    wants_no_move,
    without_echo,
)
from .screen import drawing, without_colour

_MOST_ANSWERS = 9
_MOST_OPENINGS = 40
_MOST_GUESSES = 400
_CALLED_WRONG = 20  # the cost of an answer that it calls wrong
_SOUGHT = 12  # and of a word from its source
_ANOTHER_MODE = 9  # how much more the answers to a second mode may cost than those to the first
_HANGING_OPENINGS = 1
_RESIZED_OPENINGS = 3  # then no answer is likely to give the assignment's size
_THOROUGH_OPENINGS = 5  # how many get every template
_HEAPS = "(many|of) (piles|heaps|rows|stacks)"
_NO_HEAP = f"{_HEAPS}|max|most|limit"
_ONE_HEAP = r"((heap|pile|row|stack) ?#?\w\b|(this|next|each|first|1st) )"
_USUAL_LIMIT = 3
_LIKE_B2 = re.compile(r"\b[A-Ha-h] ?[1-8]\b|\b[1-8][A-Ha-h]\b|\b[Aa] +(\| )?[Bb] +(\| )?[Cc]\b")


def _like_the_others(text: str, earlier: str, typed: Lines) -> bool:
    """Whether it is the last question again, with one word changed for the other seat."""
    now = without_echo(text, typed).split()
    before = without_echo(earlier, typed).split()[-len(now) :]
    return len(now) == len(before) and sum(a != b for a, b in zip(now, before, strict=True)) == 1


def _has_moved(before: str, after: str) -> bool:
    first, second = (list(filter(str.strip, drawing(text))) for text in (before, after))
    return bool(first and second) and first != second and not calls_it_wrong(after)


class DialectSearch:
    def __init__(self, prober: Prober, stated: StatedDialect, *, computer: bool = False) -> None:
        """`computer` asks for the way to a game against the program, and not between two people."""
        self._prober, self._stated, self._computer = prober, stated, computer
        prober.in_a_loop = True
        self._free = False  # the assignment leaves the size to the program
        self._wrong_asides: list[dict[str, str]] = []
        self.tried: list[Lines] = []
        self._set_aside: list[Lines] = []
        self._has_a_grid = isinstance(prober.plan.board(prober.plan.start), str)
        self._size = prober.plan.start.grid.rows, prober.plan.start.grid.columns
        self._resized: dict[Lines, Dialect] = {}  # the openings that lead to a board of another size

    def dialect(self) -> Dialect | None:
        best: Dialect | None = None
        with suppress(TooCostly):
            for found in self._found():
                if (found.computer is not None) == self._computer:
                    best = found
                    break
                best = best or (None if self._computer else found)
        self._prober.reset_limits()
        with suppress(TooCostly):
            return best and self._trimmed(best)
        return best

    def on_its_own_board(self, *, free: bool) -> Dialect | None:
        """At the assignment's size if that is plainly the program's, or else at one that its screen suggests."""
        self._free = free
        prober, found = self._prober, self.dialect()
        if not self._has_a_grid:
            return found
        # We can't try the sides of a board on which the computer plays.
        if found and is_whole(prober, found) and not (free and found.computer is not None):
            return found
        prober.reset_limits()
        with suppress(TooCostly):
            drawn = (opening for opening in self.tried if draws_a_board(prober, opening))
            for opening in [found.opening] if found else [*self._resized, *islice(drawn, _THOROUGH_OPENINGS)]:
                if other := self._resized.get(opening) or self._at_its_own_size(opening, found):
                    if found is None:
                        return other
                    ours, its = found.plan.start.grid, other.plan.start.grid
                    # Against the computer, a part of the board plays as well as the whole.
                    part = (
                        found.computer is not None and found.landed == 1 and len(its.cells) < len(ours.cells)
                    )
                    # A last bar may look like one more column, in which no move lands.
                    no_more = found.landed == 1 > other.landed and other.landed * len(its.cells) <= len(
                        ours.cells
                    )
                    return (
                        found
                        if ours == its or part or (no_more and len(its.cells) > len(ours.cells))
                        else other
                    )
        return found

    def _at_its_own_size(self, opening: Lines, known: Dialect | None = None) -> Dialect | None:
        hinted = _LIKE_B2.search(self._prober.reply(opening) or "")
        entries = self._templates(rare=bool(hinted), first=known.entry.template if known else "")

        def alike(plan: Plan) -> Iterator[Entry]:
            """A format that fits a part of the board may count from elsewhere, but is typed in the same way."""
            return (e for e in entries(plan) if not known or known.landed < 1 or e.is_typed_as(known.entry))

        return own_size(self._prober, opening, partial(confirm, self._prober, opening, alike))

    def _templates(self, *, rare: bool, first: str = "") -> Entries:
        given = [template for template in (self._stated.move, first) if template]
        return entries_from(lambda _: given, common_templates, self._commands, *[rarer_templates] * rare)

    def _found(self) -> Iterator[Dialect]:
        usual, every = self._templates(rare=False), self._templates(rare=True)
        games: list[Lines] = []
        known: Dialect | None = None
        hanging = 0
        for opening in self._set_up_last(self._openings(games), games):
            try:
                found = self._in_another_mode(opening, known) if known else self._after(opening, usual, every)
            except TooCostly:
                # A menu may hang on a choice that it doesn't offer, and our moves are such choices.
                if (hanging := hanging + 1) > _HANGING_OPENINGS:
                    raise
                self._prober.reset_limits()
                continue
            games += [opening] * bool(
                found or opening in self._resized or self._asks_for_a_move(opening, known)
            )
            if found:
                known = known or (found if found.beyond_doubt else None)
                yield found
            elif len(self._resized) == _RESIZED_OPENINGS:
                return
        for self._prober.in_a_loop in () if games else (True, False):
            for opening in self._likeliest_prompts():
                if found := self._playing_on(confirm(self._prober, opening, every), opening, every):
                    yield found

    def _set_up_last(self, openings: Iterator[Lines], games: list[Lines]) -> Iterator[Lines]:
        """A move typed at a menu starts some other game, so we try that only if no answer leads to a game."""
        for opening in openings:
            if opening != self._stated.opening and self._is_set_up(opening):
                self._set_aside.append(opening)
            else:
                self.tried.append(opening)
                yield opening
        for opening in takewhile(lambda _: not games, self._set_aside):
            self.tried.append(opening)
            yield opening

    def _is_set_up(self, opening: Lines) -> bool:
        prober = self._prober
        return self._has_a_grid and sets_up(prober.shown(opening)) and not draws_a_board(prober, opening)

    def _asks_for_a_move(self, opening: Lines, known: Dialect | None) -> bool:
        prober = self._prober
        alike = known and prober.last(opening).asks_like(prober.last(known.opening))
        return bool(alike) and draws_a_board(prober, opening)

    def _in_another_mode(self, opening: Lines, known: Dialect) -> Dialect | None:
        """Its moves are typed as in the mode that we know, or in a common way."""
        entries = self._templates(rare=False, first=known.entry.template)
        found = confirm(self._prober, opening, entries)
        return found and self._playing_on(found, opening, entries)

    def _after(self, opening: Lines, usual: Entries, every: Entries) -> Dialect | None:
        """The dialect that follows these answers. One at another size is kept apart."""
        prober, found, every = self._prober, None, self._likeliest_first(opening, every)
        with prober.one_share():
            found = confirm(prober, opening, usual)
            hinted = _LIKE_B2.search(prober.reply(opening) or "")
            if (found and not found.beyond_doubt) or (hinted and not found):
                found = confirm(prober, opening, every) or found
            if not found:
                screen = without_colour(prober.screen(opening))
                found = confirm(prober, opening, entries_from(partial(keyed_templates, screen)))
            found = self._playing_on(found, opening, every if hinted else usual)
            elsewhere = not found and self._has_a_grid and takes_moves(prober, opening)
            if elsewhere and (other := self._at_its_own_size(opening)):
                self._resized[opening] = other
        return found

    def _commands(self, axes: tuple[Axis, ...]) -> Iterator[str]:
        """Such as "play 5", with a word that its source looks for and that it shows."""
        told = words(self._prober.screen((*self.tried[-1], "1"))) if self._prober.words else ()
        one_line = [template for template in common_templates(axes) if "\n" not in template][:4]
        one_line += ["{column:a}{row:1}"] * ([axis.name for axis in axes] == ["row", "column"])
        return (f"{w} {template}" for w in self._prober.words if w.lower() in told for template in one_line)

    def _likeliest_first(self, opening: Lines, entries: Entries) -> Entries:
        """Formats of two lines, if a number alone brings a question of its own."""
        half = self._prober.last((*opening, "1"))
        two_lines = not (
            half.ending or half.asks_like(self._prober.last(opening)) or calls_it_wrong(half.text)
        )
        return lambda plan: sorted(entries(plan), key=lambda entry: two_lines and not entry.two_lines)

    def _returns_to_the_opening(self, found: Dialect) -> bool:
        """Whether a first move is followed by a question that we took for one of its opening, and no result."""
        after = self._prober.last(found.lines([found.plan.start.legal_moves()[0]]))
        earlier = self._prober.run(found.opening)[:-1]
        return any(map(after.asks_like, earlier)) and not tells_a_result(after.text)

    def _playing_on(self, found: Dialect | None, opening: Lines, entries: Entries) -> Dialect | None:
        """This dialect if one move can follow another in it, or else one with questions between its moves."""
        if found and plays_on(self._prober, found):
            return found
        kept = None if found is None or self._returns_to_the_opening(found) else found
        with self._prober.one_share():
            return (self._prober.in_a_loop and self._with_asides(opening, entries)) or kept
        return kept

    def _with_asides(self, opening: Lines, entries: Entries) -> Dialect | None:
        prober, start = self._prober, self._prober.plan.start
        moves = [start.parts(move) for move in start.legal_moves()[:3]]
        for entry in () if self._computer or prober.has_asides else entries(prober.plan):
            with_enter = Entry(f"{entry.template}\n", start.axes)
            if not any(
                replies_differ(prober, opening, each, moves, strict=False) for each in (entry, with_enter)
            ):
                continue
            shorter, asides = asides_of(prober, opening, entry)
            if asides and asides not in self._wrong_asides:
                prober.answer_asides(asides)
                found = None
                try:
                    found = confirm(prober, shorter, entries)
                    found = found if found and plays_on(prober, found) else None
                finally:
                    if not found:
                        prober.answer_asides({})
                if found:
                    return found
                self._wrong_asides.append(asides)
        return None

    def _trimmed(self, found: Dialect) -> Dialect:
        """Without the answers that it does as well without, which were refused moves or even real ones."""
        opening, entry = found.opening, entries_from(lambda _: [found.entry.template])

        def refused(answers: Lines) -> bool:
            return any(calls_it_wrong(exchange.text) for exchange in self._prober.run(answers)[1:])

        for count in range(len(opening)) if opening != self._stated.opening else ():
            for fewer in dict.fromkeys([opening[:count], opening[:count] + opening[count + 1 :]]):
                waits = self._prober.reply(fewer) is not None and not self._is_set_up(fewer)
                shorter = waits and confirm(self._prober, fewer, entry)
                if (
                    shorter
                    and refused(fewer) <= refused(opening)
                    and shorter.computer == found.computer
                    and shorter.landed >= found.landed
                ):
                    return self._trimmed(shorter)
        return found

    def _likeliest_prompts(self) -> list[Lines]:
        """A prompt for a move in a rare format often refuses all our answers, and is then a dead end."""
        passed = {opening[:-1] for opening in self.tried if opening}
        dead_ends = [opening for opening in self.tried if opening not in passed]
        return list(dict.fromkeys([*dead_ends[:1], *self.tried[:_THOROUGH_OPENINGS], *dead_ends[1:3]]))

    def _openings(self, games: list[Lines]) -> Iterator[Lines]:
        """Answers after which the program waits at a new prompt, the likeliest first. None goes past a game."""
        if (stated := self._stated.opening) is not None and self._prober.reply(stated) is not None:
            yield stated
        queue: list[tuple[int, int, Lines]] = [(0, 0, ())]
        alike: dict[tuple[Lines, str], Lines] = {}
        dearest = inf
        for guess in range(_MOST_GUESSES):
            if not queue or len(self.tried + self._set_aside) >= _MOST_OPENINGS or self._prober.is_half_spent:
                return
            cost, _, opening = heapq.heappop(queue)
            if cost > dearest:
                return
            if any(self._same_mode(opening, game) for game in games if game not in self._resized):
                continue
            text = self._prober.reply(opening)
            if text is None or self._asked_again(opening, text) or self._wrong_size(opening, text):
                continue
            if opening and cost < _CALLED_WRONG and calls_it_wrong(text):  # it may go on, but half set up
                heapq.heappush(queue, (cost + _CALLED_WRONG, -guess, opening))
                continue
            if opening and not names_a_computer(opening[-1]):
                # Any word will do for a name. Choices that lead to the same question may still differ later.
                twin = alike.setdefault((opening[:-1], last_line(text).replace(opening[-1], "")), opening)
                if twin != opening and twin not in games and (twin[-1] in NAMES or not opening[-1]):
                    continue
            yield opening
            dearest = min(dearest, cost + _ANOTHER_MODE) if opening in games else dearest
            if opening not in games and len(opening) < _MOST_ANSWERS:
                guesses = answers(text, opening, self._sizes(opening), computer=self._computer)
                guesses += [
                    (_SOUGHT, word) for word in self._prober.words if word not in {a for _, a in guesses}
                ]
                if self._has_a_grid and opening[-2:] == tuple(map(str, self._size)):
                    guesses.append((1, str(self._prober.plan.line)))  # the next number is often its line
                for more, answer in guesses:
                    heapq.heappush(queue, (cost + more, -guess, (*opening, answer)))

    def _same_mode(self, opening: Lines, game: Lines) -> bool:
        """Whether it parts from a known way to a game at a question of a size or a level."""
        same = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(opening, game, strict=False))))
        text = self._prober.shown(game[:same])
        return (self._has_a_grid and asks_of_the_board(text)) or (
            asks_for_a_level(text) and not self._computer
        )

    def _asked_again(self, opening: Lines, text: str) -> bool:
        """Whether the last answer was refused. Two players may be asked for their names in the same words."""
        if not opening:
            return False
        if not (opening[-1] or text.strip()) and self._prober.last(opening).asks_like(
            self._prober.last(opening[:-1])
        ):
            return True  # it reads past blank lines
        earlier = [self._prober.reply(opening[:count]) or "" for count in range(len(opening))]
        question = last_line(text)
        if not (times := [last_line(reply) for reply in earlier].count(question)):
            return False
        just_asked = last_line(earlier[-1]) == question
        if text not in earlier and not calls_it_wrong(text) and _like_the_others(text, earlier[-1], opening):
            return False
        begun = (
            opening[-1] in choices(earlier[-1]) and not choices(text) and draws_a_board(self._prober, opening)
        )
        if not calls_it_wrong(text) and (begun or is_another_menu(text, earlier)):
            return False
        if times == 1 and opening[-1] in ("", "n") and wants_no_move(text) and _has_moved(earlier[-1], text):
            return False  # it is asked before each turn, and the computer has had the first
        if self._computer and times == 1 and not just_asked and names_a_computer(earlier[-1]):
            return False  # back from a menu of settings
        return (
            times > 1
            or not asks_each_player(question)
            or (just_asked and not opening[-1].startswith((NAMES[0], "X")))
        )

    def _wrong_size(self, opening: Lines, text: str) -> bool:
        """Whether the last answer has set the height of a grid, to some other than the game's."""
        start = self._prober.plan.start
        if not (opening and opening[-1].isdecimal() and self._has_a_grid):
            return False
        if (size := int(opening[-1])) in (start.grid.rows, start.grid.columns) or size < 3:
            return False
        taller = [self._prober.reply((*opening[:-1], str(size + more))) or "" for more in (1, 2)]
        first, second, third = (reply.count("\n") for reply in (text, *taller))
        return second - first == third - second > 0

    def _sizes(self, given: Lines) -> dict[str, str]:
        plan, start = self._prober.plan, self._prober.plan.start
        heaps = plan.board(start)
        if isinstance(heaps, str):
            rows, columns = str(start.grid.rows), str(start.grid.columns)
            return {
                "(to|a) win|winning|in a row|in a line|connect": str(plan.line or rows),
                "row|he?ig[ht]|tall|fila": rows,
                "col|wid[te]|leng[ht]": columns,
                "size|dimension|tama|how (large|big)": rows,
                "size|dimension": f"{rows} {columns}",
                **({"size|dimensions": f"{rows}x{columns}"} if rows != columns else {}),
            }
        asked = (last_line(exchange.text).lower() for exchange in self._prober.run(given)[:-1])
        numbers = [
            text for text in asked if re.search(f"{THINGS}|size", text) and not re.search(_NO_HEAP, text)
        ]
        following = str(heaps[len(numbers) % len(heaps)])
        limit = start.options().get("max_take") or _USUAL_LIMIT
        return {
            **({"max|most|limit": str(limit)} if isinstance(limit, int) else {}),
            _HEAPS: str(len(heaps)),
            **(
                {}
                if numbers or not self._free
                else {rf"^(?!.*{_ONE_HEAP}).*({THINGS}|size)": str(sum(heaps))}
            ),
            f"{THINGS}|size": following,
            "sizes": " ".join(map(str, heaps)),
        }
