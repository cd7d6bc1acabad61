"""Turns a script into the lines to type, following a program that refuses halfway through a move."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

from ...actions.moves import ATTEMPTS, Action, Board, Kind, Script, following
from ...speech import Said
from .dialect import Dialect
from .listening import Habits
from .questions import Lines, asks_for_an_answer, last_line, wants_no_move, without_echo, yes_to
from .terminal import Exchange, Terminal


class Way(NamedTuple):
    """How an attempt goes in a program that may refuse halfway through a move."""

    lines: Lines
    resume: int | None = None  # the one field that it then asks for again; None for the whole move
    sure: bool = True  # the move that follows then lands
    pause: Lines = ()  # for a program that waits for Enter after its refusal, or for a yes to "Try again?"


class Typed(NamedTuple):
    """An action's lines."""

    kind: Kind
    lines: Lines
    sure: bool = True


def _same_question(one: Exchange, other: Exchange) -> bool:
    """Whether both end with one prompt apart from any echo of what was typed."""
    echo = (*one.typed[:1], *other.typed[:1])
    first, second = (without_echo(last_line(each.text), echo).strip() for each in (one, other))
    return first == second != ""


class Typist:
    def __init__(self, terminal: Terminal, dialect: Dialect, habits: Habits) -> None:
        self._terminal, self._dialect, self._habits = terminal, dialect, habits
        self._chosen: dict[tuple[object, ...], tuple[int, bool, Lines]] = {}
        self._move = lru_cache(maxsize=None)(lambda parts: Typed(Kind.MOVE, dialect.entry.lines(parts)))
        self._ways = lru_cache(maxsize=4096)(self._possible_ways)
        self.offers = lru_cache(maxsize=4096)(self._offers)

    def _offers(self, action: Action) -> bool:
        entry = self._dialect.entry
        if action.kind is Kind.NEW_GAME:
            return self._habits.offers_again
        if action.kind is Kind.DECLINE:
            return bool(self._habits.decline)
        if action.kind is Kind.JUNK:
            first = action.axis == (entry.fields[0].axis or 0)
            a_label = any(action.text[:1] in map(str.lower, field.labels) for field in entry.fields)
            return (
                (first or entry.two_lines) and not a_label and not self._habits.commands.include(action.text)
            )
        if action.kind in ATTEMPTS:
            words = entry.words(action.parts)
            odd = [
                word
                for field, word in zip(entry.fields, words, strict=True)
                if field.axis in (None, action.axis)
            ]
            return all(words) and (action.axis is None or not any(map(self._habits.commands.include, odd)))
        return True

    def lines(self, actions: list[Typed]) -> list[str]:
        return [*self._dialect.opening, *(line for action in actions for line in action.lines)]

    def typed(self, script: Script, *, careful: bool) -> list[Typed]:
        """Cut short where we don't know how to go on."""
        entry = self._dialect.entry
        actions: list[Typed] = []
        resume, moves, settled = None, 0, 0
        for index, action in enumerate(script):
            if action.kind is Kind.MOVE:
                only = None if resume is None else (entry.words(action.parts)[resume],)
                actions.append(self._move(action.parts) if only is None else Typed(Kind.MOVE, only))
                resume, moves, settled = None, moves + 1, index + 1
            elif action.kind in ATTEMPTS:
                if actions and not actions[-1].sure:
                    break  # a second attempt might be the answer to some other question
                # The read that asks again may take its lines in a way of its own.
                earlier = script[settled:index][-1:] if resume is None else ()
                sort = (moves % 2, *((each.why, each.axis) for each in (*earlier, action)))
                before = actions if earlier else actions[:settled]
                way = self._way(before, action, following(script, index), sort, careful)
                if resume is not None and way.resume != resume:
                    break
                lines = (
                    way.lines if resume is None else (self._words(action, following(script, index))[resume],)
                )
                actions.append(Typed(action.kind, lines + way.pause, way.sure))
                resume = way.resume
            elif action.kind is Kind.NEW_GAME:
                if self._habits.again is None or not self._ends_a_game(script[:index]):
                    break
                actions.append(Typed(action.kind, self._habits.again))
                moves, settled = 0, index + 1
            elif action.kind is Kind.DECLINE:
                actions.append(Typed(action.kind, self._habits.decline))
            else:
                lines = self._habits.passing if action.kind is Kind.PASS else entry.lines(action.parts)
                actions.append(Typed(action.kind, lines))
                moves, settled = moves + 1, index + 1
        return actions

    def _ends_a_game(self, script: Script) -> bool:
        state = start = self._dialect.plan.start
        for action in script if self._dialect.computer is None else ():
            if action.kind is Kind.NEW_GAME:
                state = start
            elif action.kind in (Kind.MOVE, Kind.PASS):
                state = state.play(state.move_at(action.parts))
        return state.game_over() or self._dialect.computer is not None

    def _words(self, action: Action, then: Action) -> list[str]:
        entry = self._dialect.entry
        words, bad = entry.words(action.parts), self._bad_field(action)
        if action.kind is Kind.JUNK:
            words[bad or 0] = action.text
        if bad == 1 and action.axis == 0:  # the good part is typed first, and may not be asked for again
            words[0] = entry.words(then.parts)[0]
        return words

    def _bad_field(self, action: Action) -> int | None:
        fields = self._dialect.entry.fields
        return next((n for n, field in enumerate(fields) if field.axis == action.axis is not None), None)

    def _possible_ways(self, action: Action, then: Action) -> list[Way]:
        entry, words, bad = self._dialect.entry, self._words(action, then), self._bad_field(action)
        whole, junk = entry.join(words), action.kind is Kind.JUNK
        # A letter in a number's place gets past a test of the move's length.
        bare = junk and not (len(action.text) == 1 and entry.fields[bad or 0].labels[0].isdigit())
        if len(words) == 1:
            lines = (*whole[: entry.lead], action.text if bare else whole[entry.lead])
            return [*[Way(lines, 0)] * entry.lead, Way(lines)]
        ways = [*(Way(whole, resume) for resume in (0, 1) if resume == bad), Way(whole)]
        if bad == 0:  # it may be refused before the second part is asked for
            ways.insert(0 if bare or (junk and entry.two_lines) else len(ways), Way((words[0],)))
        return ways

    def _way(
        self, before: list[Typed], action: Action, then: Action, sort: tuple[object, ...], careful: bool
    ) -> Way:
        """The way in which this sort of attempt leaves the program ready for the move that follows."""
        ways = self._ways(action, then)
        if careful or sort not in self._chosen:
            self._chosen[sort] = self._try_ways(tuple(self.lines(before)), ways, then)
        index, sure, pause = self._chosen[sort]
        return ways[index]._replace(sure=sure, pause=pause)

    def _try_ways(self, before: Lines, ways: list[Way], then: Action) -> tuple[int, bool, Lines]:
        entry, read, run = self._dialect.entry, self._dialect.picture.read, self._terminal.run
        alone = run(before + entry.lines(then.parts))
        board, order = read(alone[: len(before) + 1][-1].text)[0][-1:], list(range(len(ways)))
        if entry.two_lines and len(alone) > len(before) + 1 and any(len(way.lines) == 1 for way in ways):
            # Follow the prompts first: the second part is typed if it is asked for in the usual words.
            half = run(before + ways[0].lines[:1])[-1]
            if half.ending:
                return next(n for n in order if len(ways[n].lines) == 1), True, ()
            first, second = alone[len(before) : len(before) + 2]
            asked = _same_question(half, second) and not (half.site == first.site != second.site)
            order.sort(key=lambda n: (len(ways[n].lines) == 2) != asked)
        elif not entry.two_lines and len(ways[0].lines[0]) and len(ways) > 1:
            half = run(before + ways[0].lines)[-1]
            if not (half.text.strip() or half.ending) and half.site != alone[: len(before) + 1][-1].site:
                order.append(order.pop(0))  # it waits in silence for the rest of the move
        for index in order:
            way = ways[index]
            move = entry.lines(then.parts) if way.resume is None else (entry.words(then.parts)[way.resume],)
            tried = run(before + way.lines + move)
            whole = len(tried) == len(before) + len(way.lines) + len(move) + 1
            same = read(tried[-1].text)[0][-1:] == read(alone[-1].text)[0][-1:]
            after = tried[len(before) + len(way.lines) :][:1]
            taken = bool(board) and any(self._shows_another(one, board) for one in after)
            lands = not board or self._shows_another(alone[-1], board) or not read(alone[-1].text)[0]
            same = same and (way.resume is None or (lands and not taken))  # a part alone must be seen to work
            if whole and same and (read(alone[-1].text)[0] or tried[-1][1:3] == alone[-1][1:3]):
                return index, True, ()
            if index == order[0] and taken:
                break  # it took the attempt, which a shorter way of typing it would only hide
            if (ending := tried[-1].ending) and (
                ending.at_limit
                or not whole
                and index == order[0]
                and len(tried) <= len(before) + len(way.lines) + 1
            ):
                break  # the attempt itself ended the program
        plain = next(index for index in order if ways[index].resume is None)
        if pause := self._pause(before + ways[plain].lines, then):
            return plain, True, pause
        return plain, not self._may_go_on(before, ways[plain], then), ()

    def _pause(self, lines: Lines, then: Action) -> Lines:
        """The line that it waits for before it asks for a move again: a yes, or whatever we type."""
        move, run = self._dialect.entry.lines(then.parts), self._terminal.run
        blank, other = (run((*lines, line)) for line in ("", move[0]))
        if len(blank) < len(lines) + 2 or (refusal := self._said(blank[-2])).asks or refusal.closes:
            return ()
        if yes := yes_to(blank[-2].text):
            after = run(lines + yes)[-1]
        elif (after := blank[-1]).text != other[-1].text or asks_for_an_answer(blank[-2].text):
            return ()
        said = self._said(after)
        return (yes or ("",)) if said.asks and not (said.refuses or after.ending) else ()

    def _said(self, exchange: Exchange) -> Said:
        return self._habits.speech.read(self._dialect.picture.read(exchange.text)[1])

    def _shows_another(self, exchange: Exchange, board: tuple[Board, ...]) -> bool:
        return self._dialect.picture.read(exchange.text)[0][-1:] not in ((), board)

    def _may_go_on(self, before: Lines, way: Way, then: Action) -> bool:
        """Whether play may go on after the attempt in some manner that we don't follow, and that is no fault."""
        entry, read, run = self._dialect.entry, self._dialect.picture.read, self._terminal.run
        refusal = run(before + way.lines)[-1]
        if refusal.ending or self._said(refusal).asks:
            return False
        if wants_no_move(refusal.text):
            return True
        words, board = entry.words(then.parts), read(run(before)[-1].text)[0][-1:]
        if entry.two_lines:  # it is stuck only if the move's parts, in any order, never change the board
            parts = [*words, " ".join(words)]
            sequels = [lines for count in (1, 2, 3) for lines in product(parts, repeat=count)]
        else:  # or if a move that did nothing does nothing after any answer
            move = entry.lines(then.parts)
            last = run(before + way.lines + move)[-1]
            if last.ending or self._shows_another(last, board):
                return False
            sequels = [(answer, *move) for answer in ("", "y", "1")]
        lasts = (run(before + way.lines + lines)[-1] for lines in sequels)
        return any(self._shows_another(one, board) or (one.ending and one.ending.at_limit) for one in lasts)
