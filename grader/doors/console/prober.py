"""Runs guesses, each at most once. A probe's crash means a wrong guess, and is never a finding."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from math import inf

from ....sandbox import Cause
from ...examiner import OutOfTime
from ...games import Plan
from .questions import Lines
from .terminal import Exchange, Terminal

_MOST_TIMEOUTS = 3
_MOST_FLOODS = 40
_WORK = 15_000_000  # for all of one program's searches, in characters looked at
_SHARES = 6
_WORK_OF_A_RUN = 600


class TooCostly(OutOfTime):
    """Wrong guesses keep running into limits, or there have been too many."""


class _ShareSpent(Exception):
    pass


class Prober:
    def __init__(self, terminal: Terminal, plan_with: Callable[..., Plan], words: Lines = ()) -> None:
        """`words` are those that its source looks for."""
        self._terminal, self.plan_with, self.words = terminal, plan_with, words
        self.plan = plan_with()
        self._runs: dict[Lines, list[Exchange]] = {}
        self._cost, self._work, self._share_ends = 0.0, 0, inf
        self.in_a_loop = True  # we expect it to ask for its moves in a loop, as all but a few do
        self.stopped_at: Lines | None = None  # the first run that we had to stop

    def run(self, lines: Lines) -> list[Exchange]:
        if lines not in self._runs:
            if lines[:-1] in self._runs and (ended := self._runs[lines[:-1]])[-1].ending:
                return ended
            if self._cost >= 1:
                raise TooCostly
            run = self._runs[lines] = self._terminal.run(lines)
            self._work += _WORK_OF_A_RUN + sum(len(exchange.text) for exchange in run) // 20
            for count in range(min(len(run), len(lines))):
                self._runs.setdefault(lines[:count], run[: count + 1])
            if (ending := run[-1].ending) and ending.at_limit:
                self.stopped_at = self.stopped_at or lines
                self._cost += 1 / (_MOST_FLOODS if ending.cause is Cause.OUTPUT else _MOST_TIMEOUTS)
        return self._runs[lines]

    def last(self, lines: Lines) -> Exchange:
        return self.run(lines)[-1]

    def screen(self, lines: Lines) -> str:
        """All that it prints from its start."""
        return "\n".join(exchange.text for exchange in self.run(lines))

    def spend(self, work: int) -> None:
        """A search calls this before each guess."""
        self._work += work
        if self._work > _WORK:
            raise TooCostly
        if self._work > self._share_ends:
            raise _ShareSpent

    @contextmanager
    def one_share(self) -> Iterator[None]:
        """The work inside is cut short after its share, so that one wrong opening can't use up all."""
        outer = self._share_ends
        self._share_ends = min(outer, self._work + _WORK // _SHARES)
        try:
            with suppress(_ShareSpent):
                yield
        finally:
            self._share_ends = outer

    @property
    def is_half_spent(self) -> bool:
        return self._work > _WORK / 2

    @property
    def is_pressed(self) -> bool:
        return self._terminal.is_pressed

    @property
    def has_asides(self) -> bool:
        return bool(self._terminal.asides)

    def answer_asides(self, asides: dict[str, str]) -> None:
        self._terminal.asides, self._runs = asides, {}

    def finds_it_thinking(self) -> bool:
        """Whether a run that was too slow gets to its end in the time that a search may take."""
        slow = next((lines for lines, run in self._runs.items() if run[-1].too_slow), None)
        if slow is None or self._terminal.thinks:
            return False
        self._terminal.may_think = True
        self._terminal.run(slow)
        self._terminal.may_think = False
        if self._terminal.thinks:
            self._runs, self._cost, self.stopped_at = {}, 0, None
        return self._terminal.thinks

    def reply(self, lines: Lines) -> str | None:
        """What it prints after the last line, if it is then still waiting."""
        run = self.run(lines)
        return run[-1].text if len(run) > len(lines) and run[-1].ending is None else None

    def shown(self, lines: Lines) -> str:
        """What it prints after the last line, even if it then ends by itself."""
        run = self.run(lines)
        return (
            run[-1].text if len(run) > len(lines) and not (run[-1].ending and run[-1].ending.at_limit) else ""
        )

    def reset_limits(self) -> None:
        """Start the count of limits afresh, for another line of enquiry."""
        self._cost = 0
