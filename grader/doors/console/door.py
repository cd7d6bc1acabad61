"""The console door: types each script, and turns what the program prints into observations."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from ....sandbox import Cause
from ...actions.moves import ATTEMPTS, Kind, Observation, Position, Script, Trace
from ...games.plan import MARKS, swapped
from ...results import Look, Where
from ...speech import Claim, Said
from .dialect import Dialect
from .listening import Habits
from .look import look_of
from .terminal import Exchange, Terminal
from .typist import Typed, Typist

_OTHER_SEEDS = 2


class ConsoleDoor:
    def __init__(
        self, terminal: Terminal, dialect: Dialect, habits: Habits, *, x_first: bool = False
    ) -> None:
        self._terminal, self.dialect, self._habits, self._x_first = terminal, dialect, habits, x_first
        self._typist = Typist(terminal, dialect, habits)
        self.offers, self.computer = self._typist.offers, dialect.computer
        marks = dialect.picture.marks
        self.sides: tuple[str, str] = (
            marks if all(mark.isalpha() or mark == "0" for mark in marks) else dialect.plan.start.sides
        )
        self._start = dialect.plan.board(dialect.plan.start)
        self._swapped_start = swapped(self._start)
        self._read = lru_cache(maxsize=8192)(dialect.picture.read)
        self._observe = lru_cache(maxsize=32_768)(self._observation)

    def drawn(self, state: Position) -> list[str]:
        return state.grid.to_rows()

    def look(self, printed: str) -> Look:
        return look_of(self.dialect, printed)

    def through(self, terminal: Terminal) -> "ConsoleDoor":
        """The same door to another copy of the program."""
        return ConsoleDoor(terminal.like(self._terminal), self.dialect, self._habits, x_first=self._x_first)

    def play(self, scripts: Sequence[Script], *, fresh: bool = False) -> Iterator[list[Observation | None]]:
        typed = [self._typist.typed(script, careful=fresh) for script in scripts]
        # A move after the end is typed only into a program that has asked for one.
        usual = [actions[:-1] if actions and actions[-1].kind is Kind.LATE else actions for actions in typed]
        runs = self._terminal.runs([self._typist.lines(actions) for actions in usual], fresh=fresh)
        for actions, short, run in zip(typed, usual, runs, strict=False):
            seen = self._observations(short, run)
            if (
                len(seen) == len(actions) != len(short)
                and (last := seen[-1])
                and last.said.asks
                and not last.ending
            ):
                seen = self._observations(
                    actions, self._terminal.run(self._typist.lines(actions), fresh=fresh)
                )
            yield seen

    def trace(self, script: Script, length: int) -> Trace:
        """Where the program was after so many actions, and whether another seed changes what it does."""
        actions = self._typist.typed(script, careful=False)[:length]
        lines, seed = self._typist.lines(actions), self._terminal.seed
        run, last = self._terminal.last_reply(lines, seed)
        pieces = zip(last.prints, [*(at for at, _ in last.prints[1:]), len(last.text)], strict=False)
        news = (
            place
            for (at, place), end in pieces
            if self._habits.speech.read(self._read(last.text[at:end])[1]).unusual
        )
        place = next(news, "") or last.site.rpartition(">")[2].partition("#")[0]
        file, _, line = place.rpartition(":")
        boards = [self._read(exchange.text)[0] for exchange in run]
        others = (self._terminal.last_reply(lines, seed + more)[0] for more in range(1, _OTHER_SEEDS + 1))
        lucky = any([self._read(exchange.text)[0] for exchange in other] != boards for other in others)
        return Trace(Where(file, int(line)) if line.isdecimal() else None, seed if lucky else None)

    def _observations(self, actions: list[Typed], exchanged: list[Exchange]) -> list[Observation | None]:
        run = tuple(exchanged)
        at = len(self.dialect.opening) + 1
        seen: list[Observation | None] = [self._observe(run[:at], Kind.NEW_GAME, True)]
        second = None
        for kind, lines, sure in actions:
            exchanges = run[at : at + len(lines)]
            at += len(lines)
            if kind is Kind.NEW_GAME:
                if second and self._begun_by_the_other(seen[second:]):
                    break
                seen[second:] = self._seated(seen[second:]) if second else seen
                second = len(seen)
            if exchanges:
                seen.append(self._observe(exchanges, kind, sure))
            elif lines or run[min(at, len(run)) - 1].ending:
                break
            else:
                seen.append(self._begun_unasked(seen[-1]) if kind is Kind.NEW_GAME else None)
        if second is None:
            return seen
        last = seen[second:]
        return seen[:second] + self._seated(last[:1] if self._begun_by_the_other(last) else last)

    def _begun_by_the_other(self, game: list[Observation | None]) -> bool:
        """Where the start holds marks, the other player has other first moves, so ours is rightly refused."""
        if self._x_first or self._start == self._swapped_start:
            return False
        first = game[1] if len(game) > 1 else None
        return first is not None and first.ending is None and first.boards[-1:] in ((), (self._start,))

    def _observation(self, exchanges: tuple[Exchange, ...], kind: Kind, sure: bool) -> Observation:
        if len(exchanges) == 1 and kind is Kind.MOVE:  # most of a sweep, so it goes the short way
            typed, printed, ending, _ = exchanges[0]
            boards, text = self._read(printed)
            return Observation(boards, self._said(text, exchanges[0]), ending, typed, printed)
        # A prompt in mid-move is about the player who is still moving, so a move is judged by its last reply.
        read = [self._read(exchange.text) for exchange in exchanges[0 if kind in ATTEMPTS else -1 :]]
        said = self._said("\n".join(text for _, text in read), exchanges[-1])
        if kind is Kind.NEW_GAME:
            whole = self._habits.speech.read("\n".join(exchange.text for exchange in exchanges))
            said = said._replace(named=said.named | whole.named, claim=Claim.NOTHING, winner=None)
            read = read if read[-1][0] else [self._read(exchange.text) for exchange in exchanges]
        if kind is Kind.LATE and self.dialect.entry.is_a_command:
            said = said._replace(asks=False)  # its prompt is for any command, such as "new" or "quit"
        if (ending := exchanges[-1].ending) and ending.cause is Cause.EXIT:
            sure = not self._habits.commands.may_quit("".join(exchanges[-1].typed[:1]))
        printed = exchanges[0].text + "".join(f"{e.typed[0]}\n{e.text}" for e in exchanges[1:])
        return Observation(
            boards=tuple(board for boards, _ in read for board in boards),
            said=said._replace(sure=sure) if kind in ATTEMPTS else said,
            ending=ending,
            typed=tuple(line for exchange in exchanges for line in exchange.typed),
            printed=printed,
        )

    def _said(self, text: str, last: Exchange) -> Said:
        """Its words give the meaning, and the read at which it waits says what it is asking for."""
        habits = self._habits
        said = habits.speech.read(text, last.text if habits.speech.sees_styles else "")
        if last.site in habits.move_sites:
            return said if said.asks else said._replace(asks=True, closes=False)
        if last.site in habits.end_sites:
            return said._replace(asks=False, closes=True)
        return said._replace(sure=False) if last.too_slow and self._terminal.thinks else said

    def _begun_unasked(self, end: Observation | None) -> Observation | None:
        if end is None:
            return None
        anew = self.dialect.plan.begins_anew(end.boards, moved=self.computer is not None)
        boards = end.boards[-1:] if anew else (self._start,) * (self._start in end.boards)
        return Observation(boards, end.said._replace(claim=Claim.NOTHING, winner=None))

    def _seated(self, game: list[Observation | None]) -> list[Observation | None]:
        """A later game, in which the other player may begin, as if the same player had."""
        seen = [one for one in game if one]
        if self._x_first or self.computer is not None or not seen:
            return game
        unmoved = ((), (self._start,), (self._swapped_start,))
        moved = next((one for one in seen if one.boards[-1:] not in unmoved), None)
        first = str(moved.boards[-1]) if moved else ""
        marks = first.count(MARKS[1]) > first.count(MARKS[0])
        # The first words of a game may still be about the last one, so the second turn's are the surer.
        second = moved.said.turn if moved else frozenset()
        begins = frozenset(1 - player for player in second) if len(second) == 1 else seen[0].said.turn
        # Names may have been dealt anew, and only a turn in the very words of the first game tells us how.
        plain = len(begins) == 1 and any(one.said.calls for one in seen)
        words = begins == {1} or (marks and begins != {0})

        def reseated(one: Observation) -> Observation:
            boards = tuple(map(swapped, one.boards)) if marks else one.boards
            said = one.said.swapped() if words else one.said
            return one._replace(boards=boards, said=said if plain else said._replace(sure=False))

        return [one and reseated(one) for one in game]
