"""Plays against a program that has a seat of its own. Each script is one move longer than one that went well."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from ...actions.moves import NEW_GAME, Action, Position, Script, action_for
from ...games import Plan
from ...games.styles import Style, choose
from .judge import GameRun
from .targeted import attempts, in_pairs, one_of_each

_FURTHER_GAMES = {Style.EARNEST: 7, Style.CARELESS: 3, Style.RANDOM: 8}  # in a game too large to try whole
_STUBBORN_GAMES = 5  # at most, until one has allowed a move against the rules
_DETOURS = 3  # other moves that a game may try, where ours meets a fault
_REFUSALS = 4  # of each sort of move against the rules


class Duel:
    def __init__(
        self, plan: Plan, play: Callable[[list[Script]], Iterable[GameRun]], *, basics: bool
    ) -> None:
        """`basics` adds the scripts for the checks of any game: bad moves, moves after the end, new games."""
        self._plan, self._play, self._basics = plan, play, basics
        self._reached: dict[Script, Position | None] = {}
        self._refused: Counter[str] = Counter()
        self._hangs = False  # then a detour may cost another timeout
        self.is_called = False  # the player answers calls, and keeps no game of its own
        self._postponed: list[list[Script]] = []  # in batches, since what one finds may spare the next
        self._ended: set[int | None] = set()

    def first_games(self) -> None:
        """Those that put each check to the test."""
        self._reach([()])
        if self._basics and (start := self._reached[()]):
            self._reach([opening := (action_for(start, choose(self._plan, start, Style.CARELESS, 0)),)])
            alone = [script for prefix in ((), opening) for script in self._early_attempts(prefix, zip)]
            firsts = {script[-2].why: script for script in reversed(alone)}.values()
            self._run(script for script in alone if script in firsts)
            self._postponed.append([script for script in alone if script not in firsts])
            self._postponed.append(
                [s for prefix in ((), opening) for s in self._early_attempts(prefix, in_pairs)]
            )
        for style in (Style.CARELESS, Style.EARNEST)[: 1 + self._basics]:
            self._game(style, 0)

    def further_attempts(self) -> None:
        """Each costs a slow player a search, which is why they wait for the first games."""
        for number in range(_STUBBORN_GAMES):
            self._game(Style.STUBBORN, number)
            if self._refused or not self._basics:
                break
        self._run_postponed()

    def _run_postponed(self) -> None:
        while self._postponed:
            self._run(self._postponed.pop(0))

    def further_games(self, most: int = max(_FURTHER_GAMES.values()), *, every_line: bool = True) -> None:
        """`most` is for each style, in a game too large to try whole."""
        if self._plan.small and every_line:
            self._every_line()
        else:
            for style, count in _FURTHER_GAMES.items():
                for number in range(min(count, most)):
                    self._game(style, number)
            if start := self._reached[()]:
                self._reach([(action_for(start, move),) for move in start.legal_moves()])
        self._run_postponed()

    def _every_line(self) -> None:
        met: set[Position | None] = {None}
        scripts: list[Script] = [()]
        while scripts:
            self._reach(scripts)
            shortest = {self._reached[script]: script for script in reversed(scripts)}
            scripts = []
            for state, script in reversed(shortest.items()):
                if state is not None and state not in met:
                    met.add(state)
                    scripts += [(*script, action_for(state, move)) for move in state.legal_moves()]
                    self._after_the_end(script, state)

    def _game(self, style: Style, number: int, script: Script = ()) -> None:
        """Play on from `script` to the end of its game, round a fault if we can."""
        detours, state, first = _DETOURS, self._reached[script], not script
        while state is not None and not state.game_over():
            move = choose(self._plan, state, style, number)
            for tried in dict.fromkeys([move, *self._plan.rng("detour").shuffled(state.legal_moves())]):
                self._reach([longer := (*script, action_for(state, tried))])
                if self._reached[longer] is not None or not detours or self._hangs:
                    break
                detours -= 1
            if first and self._basics:
                self._run(self._late_attempts(script, state))
            script, state = longer, self._reached[longer]  # pyright: ignore[reportPossiblyUnboundVariable]
        if state is not None and first:
            self._after_the_end(script, state)

    def _after_the_end(self, script: Script, end: Position) -> None:
        if not (self._basics and end.game_over()) or end.winner in self._ended:
            return
        self._ended.add(end.winner)
        self._run([(*script, self._plan.late(end))])
        if script[1:] and (second := self._reached.get(script[:1])):  # a refusal must leave the game as long
            kinds = {action.kind: action for action in reversed(attempts(self._plan, second, script[1]))}
            self._postponed.append([(script[0], attempt, *script[1:]) for attempt in kinds.values()])
        self._reach([again := (*script, NEW_GAME)])
        for style in (Style.CARELESS, Style.EARNEST)[: 1 + self._plan.small]:  # a short game, and a long one
            self._game(style, 0, again)

    def _early_attempts(
        self, script: Script, runs: Callable[[list[Action]], Iterable[Script]]
    ) -> Iterator[Script]:
        if (state := self._reached[script]) and (moves := state.legal_moves()):
            then = action_for(state, moves[-1])
            found = one_of_each(attempts(self._plan, state, then))
            yield from ((*script, *some, then) for some in runs(found))

    def _late_attempts(self, script: Script, state: Position) -> Iterator[Script]:
        """Some moves become illegal only late in a game."""
        then = action_for(state, state.legal_moves()[0])
        for attempt in one_of_each(self._plan.illegal(state, then)) if then.parts else ():
            if self._refused[attempt.why] < _REFUSALS:
                self._refused[attempt.why] += 1
                unseen = attempt._replace(shows=False)  # its reply may be all that shows
                yield from ((*script, *[unseen] * times, then) for times in (1, 2))

    def _run(self, scripts: Iterable[Script]) -> None:
        list(self._play(list(scripts)))

    def _reach(self, scripts: list[Script]) -> None:
        """Note where each script leaves us to move, or ends the game. None where it can't be followed."""
        new = [script for script in scripts if script not in self._reached]
        self._reached |= dict.fromkeys(new)
        for run in self._play(new):
            self._hangs |= any(finding.at_limit for finding in run.findings)
            if not run.derailed and len(run.states) == len(run.script) + 1 and run.steps:
                last, state = run.steps[-1], run.states[-1]
                self.is_called |= last.step.seen.by_call
                # Only a program that is called is sure to wait for our pass.
                waits = state.forced_pass() is None or last.step.seen.by_call
                self._reached[run.script] = state if waits and not last.last else None
