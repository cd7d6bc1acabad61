"""Types runs of lines into a program, within the submission's CPU budget, and answers what it asks on the side."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from typing import NamedTuple

from ....sandbox import Box, Cause, Console, Ending, Reply
from ...examiner import Budget
from .questions import Lines, only_answer, wording

_MOST_ASIDES = 4  # in a row
_FIRST_BATCH = 4
_BATCH_SECONDS = 2
_READERS_SHARE = 0.2
_HEAD, _TAIL = 80, 160  # the lines that are kept of one reply, besides blank ones


class Exchange(NamedTuple):
    typed: Lines
    text: str
    ending: Ending | None
    site: str = ""  # the read at which it then waits. Only Python and Java have sites.

    @property
    def question(self) -> str:
        """What tells this read from the program's others. Empty once it has ended."""
        return "" if self.ending else self.site or wording(self.text) or "?"

    def asks_like(self, other: "Exchange") -> bool:
        """Whether both wait at one read, or with the same words."""
        alike = wording(self.text) == wording(other.text) != ""
        return not self.ending and (self.question == other.question or alike)

    @property
    def crashed(self) -> bool:
        return self.ending is not None and self.ending.cause is Cause.CRASH

    @property
    def too_slow(self) -> bool:
        return self.ending is not None and self.ending.cause is Cause.CPU


def names_of(asked: Exchange) -> tuple[str, str, str]:
    """A question by its read; by that less its first caller, which may differ in a later game; and by its words."""
    return asked.question, asked.site.partition(">")[2], wording(asked.text)


def _abridged(text: str) -> str:
    """Without the middle of a very long reply, such as the boards that a search prints."""
    if text.count("\n") < _HEAD + _TAIL:
        return text
    lines = text.split("\n")
    filled = [number for number, line in enumerate(lines) if line.strip()]
    if len(filled) <= _HEAD + _TAIL:
        return text
    return "\n".join([*lines[: filled[_HEAD]], "...", *lines[filled[-_TAIL] :]])


class Terminal(ExitStack):
    def __init__(self, box: Box, seed: int, budget: Budget, thinking_seconds: float) -> None:
        super().__init__()
        self._box, self.seed, self._budget, self._thinking_seconds = box, seed, budget, thinking_seconds
        self.warm = True
        self.asides: dict[str, str] = {}  # the answers to its questions between moves
        self.stepwise = False  # a run is kept waiting, since the next may be one line longer
        self.may_think = False  # the next step that is too slow gets `thinking_seconds`
        self.is_nearly_over: Callable[[list[Exchange]], bool] = lambda _: False  # then no search is slow
        self.thinks = False  # one has needed that, so all get it
        self._consoles: dict[tuple[bool, bool], Console] = {}
        self._pauses = False
        self._batch = _FIRST_BATCH
        self._waiting: tuple[Console, Lines, list[Exchange]] | None = None
        self._endless: dict[Lines, list[Exchange]] = {}

    @property
    def is_pressed(self) -> bool:
        """Whether the program has been so slow that the rest of its time is needed for the scripts."""
        return self._budget.used > _READERS_SHARE * self._budget.seconds

    def like(self, other: "Terminal") -> "Terminal":
        """This terminal, with what the other has learnt of the same program."""
        self.warm, self.asides, self.thinks = other.warm, other.asides, other.thinks
        return self

    def run(self, lines: Sequence[str], *, fresh: bool = False) -> list[Exchange]:
        """The start, then one exchange for each line, cut short where the program ends."""
        return next(self.runs([lines], fresh=fresh))

    def runs(self, runs: Sequence[Sequence[str]], *, fresh: bool = False) -> Iterator[list[Exchange]]:
        for lines, run in zip(runs, self._runs(runs, self.warm and not fresh), strict=False):
            yield self._with_more_time(tuple(lines), run, fresh) if run[-1].too_slow else run

    def last_reply(self, lines: Sequence[str], seed: int) -> tuple[list[Exchange], Reply]:
        """A run with any seed, and its last reply, which says what line printed each part."""
        self._budget.check()
        with self._box.console(seed, False, self._thinking_seconds if self.thinks else None) as console:
            run, reply = self._by_hand(console, tuple(lines), traced=True)
        self._waiting = None
        return run, reply

    def _with_more_time(self, lines: Lines, stopped: list[Exchange], fresh: bool) -> list[Exchange]:
        if self.thinks or not self.may_think or self.is_nearly_over(stopped):
            return self._endless.get(lines[: len(stopped) - 1], stopped)
        self.may_think, self.thinks = False, True
        if (run := self.run(lines, fresh=fresh))[-1].too_slow and len(run) <= len(stopped):
            self.thinks, self._endless[lines[: len(run) - 1]] = False, run
        return run

    def _console(self, warm: bool) -> Console:
        if (key := (warm, self.thinks)) not in self._consoles:
            seconds = self._thinking_seconds if self.thinks else None
            self._consoles[key] = self.enter_context(self._box.console(self.seed, warm, seconds))
        return self._consoles[key]

    def _runs(self, runs: Sequence[Sequence[str]], warm: bool) -> Iterator[list[Exchange]]:
        done = 0
        while done < len(runs):
            self._budget.check()
            console, used = self._console(warm), self._box.cpu_seconds
            if self._pauses or self.asides or (self.stepwise and warm and len(runs) == 1):
                yield self._by_hand(console, tuple(runs[done]))[0]
                done += 1
                continue
            batch = [list(lines) for lines in runs[done : done + (self._batch if warm else 1)]]
            self._waiting, answers = None, console.replay(batch)
            # A slow program gets small batches, so that it can't run far past its budget.
            quick = self._box.cpu_seconds - used < _BATCH_SECONDS
            self._batch = max(min(2 * len(batch), 500), self._batch) if quick else max(len(batch) // 2, 1)
            for lines, replies in zip(batch, answers, strict=False):
                if any(only_answer(r.text) is not None for r in replies if not r.ending):
                    self._pauses = True
                    break
                done += 1
                typed = [(), *((line,) for line in lines)]
                yield [
                    Exchange(line, _abridged(r.text), r.ending, r.site)
                    for line, r in zip(typed, replies, strict=False)
                ]

    def _by_hand(
        self, console: Console, lines: Lines, *, traced: bool = False
    ) -> tuple[list[Exchange], Reply]:
        waiting, self._waiting, reply = self._waiting, None, Reply("")
        if waiting and waiting[0] is console and waiting[1] == lines[: len(waiting[1])] != lines:
            run = list(waiting[2])
        else:
            first, reply = self._past_asides(console, (), console.start(traced))
            run = [first]
        for line in lines[len(run) - 1 :]:
            if run[-1].ending:
                break
            exchange, reply = self._past_asides(console, (line,), console.type(line))
            run.append(exchange)
        self._waiting = None if run[-1].ending else (console, lines, run)
        return run, reply

    def _answer_to(self, reply: Reply) -> str | None:
        if reply.ending:
            return None
        for name in names_of(Exchange((), reply.text, None, reply.site)) if self.asides else ():
            if name in self.asides:
                return self.asides[name]
        return only_answer(reply.text)

    def _past_asides(self, console: Console, typed: Lines, reply: Reply) -> tuple[Exchange, Reply]:
        text = reply.text
        for _ in range(_MOST_ASIDES):
            if (answer := self._answer_to(reply)) is None:
                break
            # Such a question may be about the player who has moved, and says nothing of what follows.
            asked = answer and reply.text.strip()
            typed, reply = (*typed, answer), console.type(answer)
            text = (text.rstrip().rpartition("\n")[0] if asked else text) + "\n" + reply.text
        return Exchange(typed, _abridged(text), reply.ending, reply.site), reply
