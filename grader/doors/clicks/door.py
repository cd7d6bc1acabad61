"""The door to a two-player program that is clicked."""

import re
from collections.abc import Iterator, Sequence
from copy import copy
from functools import lru_cache
from typing import Self

from msgspec.structs import replace

from ...actions.moves import Action, Kind, Observation, Position, Script, script_of
from ...assignment import StatedDialect
from ...results import Look
from ...speech import Said, Samples, Speech
from ...speech.words import TIE, has, words
from .clicking import Clicking
from .view import Act, View, merged, new_game_control
from .window import Group, Transcript, Window

_NUMBERED = ("Player 1", "Player 2")


class ClicksDoor:
    def __init__(self, window: Window, clicking: Clicking, opening: Group, shown: View) -> None:
        self._window, self._clicking, self.opening, self.shown = window, clicking, opening, shown
        self._again = new_game_control(shown)
        self._observation = lru_cache(maxsize=65_536)(self._observe)
        self._after = lru_cache(maxsize=4096)(self._look)
        self.sides = clicking.plan.start.sides
        self.computer: int | None = None
        self.seconds: float | None = None  # for one act, in place of the assignment's limit
        self.speech: Speech | None = None  # without it, no message means anything
        self.colours = {"X": "", "O": ""}  # in which the program has been seen to draw them

    def offers(self, action: Action) -> bool:
        if action.kind is Kind.NEW_GAME:
            return self._again is not None
        return action.kind is not Kind.DECLINE and self._clicking.offers(action)

    def drawn(self, state: Position) -> list[str]:
        return self._clicking.drawn(state, self.shown)

    def look(self, printed: str) -> Look:
        look, marks = Look.from_zero(self.drawn(self._clicking.plan.start)), self._clicking.marks
        if not all(marks):
            return look
        colours = [self.colours[mark] or "black" for mark in marks]  # the kit names only other colours
        return replace(look, symbols=list(marks), colours=colours * (set(colours) != {"black"}))

    def through(self, window: Window) -> Self:
        """The same door to another copy of the program."""
        other = copy(self)
        other._window = window
        return other

    def play(self, scripts: Sequence[Script], *, fresh: bool = False) -> Iterator[list[Observation | None]]:
        for script, seen in zip(scripts, self.seen(scripts, fresh=fresh), strict=True):
            kinds = (Kind.NEW_GAME, *(action.kind for action in script))
            yield [
                self._observation(k, *pair) if pair[1] else None for k, pair in zip(kinds, seen, strict=False)
            ]

    def acts(self, script: Script) -> list[Act]:
        return [*self.opening, *(act for group in self._groups(script, self.shown) for act in group)]

    def seen(self, scripts: Sequence[Script], *, fresh: bool = False) -> Iterator[Transcript]:
        looking = self.computer is not None and self._clicking.looks_first
        grouped = [
            self._by_looking(script) if looking else self._groups(script, self.shown) for script in scripts
        ]
        return self._window.transcripts(self.opening, grouped, fresh, self.seconds)

    def _groups(self, actions: Sequence[Action], shown: View) -> list[Group]:
        return list(self._clicking.groups(actions, shown, self._again or Act.button("New Game")))

    def _by_looking(self, script: Script) -> list[Group]:
        """Each action's acts, worked out from the window as the actions before it leave it."""
        groups: list[Group] = []
        for action in script:
            groups += self._groups([action], self._after(tuple(act for group in groups for act in group)))
        return groups

    def _look(self, acts: Group) -> View:
        return next(self._window.play([(*self.opening, *acts)], seconds=self.seconds))[-1]

    def _observe(self, kind: Kind, acts: Group, views: tuple[View, ...]) -> Observation:
        last = views[-1]
        said = self.speech.read(self._clicking.message(views, self.speech)) if self.speech else Said()
        if kind is Kind.RANGE:
            said = said._replace(unusual=True)  # a click outside the grid may pass in silence
        boards = () if last.ending else (self._clicking.board(last),)
        return Observation(boards, said, last.ending, tuple(map(str, acts)), merged(views).shown())


def listen(door: ClicksDoor, clicking: Clicking, window: Window, stated: StatedDialect) -> Speech:
    """Plays a few games, to learn the program's words from what it says while its board is right."""
    plan = clicking.plan
    games = plan.sample_games
    scripts = [script_of(plan.start, game) for game in games]
    window.allow_sharing([door.acts(script) for script in (scripts[0], scripts[-1], scripts[0][:1])])
    samples = Samples(marks=clicking.marks)
    for game, seen in zip(games, door.seen(scripts), strict=True):
        samples.first = seen[0][1][0].message
        states = [after for _, after in plan.steps(game)]
        heard = [(state, views) for state, (_, views) in zip(states, seen[1:], strict=False) if views]
        right = [clicking.board(views[-1]) == plan.board(state) for state, views in heard]
        for index, (state, views) in enumerate(heard):
            if not right[index]:
                break
            for grid in views[-1].grids[:1]:
                door.colours |= {grid.rows[row][column]: colour for row, column, colour in grid.colours}
            if state.game_over():
                endings = samples.ties if state.winner is None else samples.wins[state.winner]
                endings.append(clicking.message(views, None))
            elif any(right[index + 1 : index + 2]):  # only then do we know that the game went on
                samples.other += [view.message for view in views[:-1] if view.message]
                passes = state.forced_pass() is not None
                (samples.other if passes else samples.turns[state.turn]).append(views[-1].message)
            elif right[index + 1 :] and clicking.board(heard[index + 1][1][-1]) == plan.board(state):
                # It took no further move, so this is how it words a tie, even if it never reaches a true one.
                samples.ties += [view.message for view in views[-1:] if has(TIE, words(view.message))]
        if heard and (ending := heard[-1][1][-1].ending) and ending.at_limit:
            break  # the scripts will show what hangs
    if refusal := plan.first_refusal():
        script = (*script_of(plan.start, refusal[0]), refusal[1])
        samples.refusals += [
            seen[-1][1][-1].message for seen in door.seen([script]) if len(seen) > len(script)
        ]
    from_zero = re.search(r"(?i)player\W*0", " ".join([samples.first, *samples.turns[0]]))
    return Speech(samples, stated if stated.players or from_zero else replace(stated, players=_NUMBERED))
