"""The checks of the Game of Life on two grids."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ...engine import Rng
from ...engine.life import Life
from ...engine.wording import counted
from ..assignment import Assignment
from ..referee.checks import RESTART
from ..results import Examination
from ..speech.words import Sentence, has
from .blocked import Blocked
from .examiner import Examiner, ScriptDoor
from .life_scripts import AROUND, life_scripts
from .remarks import RESULT_MESSAGE, STEP_MESSAGE, Wording, remarks
from .script import NEW_GAME, Judgement, Run, Script, stopped
from .view import Act, Place, View, new_game_control
from .window import Window

SEED, STEP, EDGES, ALTERNATES = "life.seed", "life.step", "life.edges", "life.alternates"
GOES_ON, STOP = "life.goes-on", "life.stop"
ENDINGS = {"empty": "life.ends-empty", "still": "life.ends-still"}
TITLES = {
    SEED: "A click brings a cell of the left grid to life, and no other",
    STEP: "Each generation follows from the last by the four rules",
    EDGES: "The rules hold on the edges and in the corners",
    ALTERNATES: "Generations appear in the right and left grids in turn",
    ENDINGS["empty"]: "It ends when every cell has died",
    ENDINGS["still"]: "It ends when a generation is the same as the last",
    STOP: "It ends when the user stops it",
    GOES_ON: "Nothing else ends it",
    STEP_MESSAGE: "It prompts at the start, and reports each generation",
    RESULT_MESSAGE: "The end is announced",
    RESTART: "A new game starts clean",
}
SMALLEST = 7

_SIDES = ("left", "right")
_WHY = {"empty": "has no living cell", "still": "is the same as the one before it"}
_END_WORDS = re.compile(r"\b(?:over|end\w*|finish\w*|stop\w*|done|same|still|stable|identical|unchanged)\b")
_DIED = Wording(
    r"(?:all|every\w*)(?: the| of them)?(?: cells?)?(?: is| are| has| have)? (?:died|dead)(?: out| off)?$|extinct\w*"
    r"|(?:grid|board) is empty$|no (?:living|live) cells?(?: left| remains?)?$",
    r"same|still|stab\w+|stead\w+|static|identical|\w*chang\w+|repeat\w*|stay\w*",
)
_SAME = Wording(
    r"same as(?: the)? (?:last|previous|one before|before)|generations are (?:the same|identical)"
    r"|nothing (?:has )?changed|still life",
    r"die\w*|dea\w+|extinct\w*|empty|gone|left",
)
_UNTRUE = {"empty": (_SAME, "nothing had changed"), "still": (_DIED, "every cell had died")}


def titles(assignment: Assignment) -> dict[str, str]:
    return TITLES


def examine(assignment: Assignment, window: Window, first: View) -> Examination:
    opening: tuple[Act, ...] = ()
    if not first.grids and (new_game := new_game_control(first)):
        opening, first = (new_game,), next(window.play([(new_game,)]))[-1]
    sizes = [grid.size for grid in first.grids]
    if len(sizes) != 2 or sizes[0] != sizes[1] or min(sizes[0]) < SMALLEST:
        raise Blocked.by_grids(f"two grids of the same size, at least {SMALLEST} × {SMALLEST}", first)
    door = ScriptDoor(window, opening)
    runs = list(door.play(life_scripts(first, Rng(f"{assignment.seed} life"))))
    blockers = dict.fromkeys(TITLES, (SEED, STEP, GOES_ON, RESULT_MESSAGE))
    checks = Examiner(door, _Judge(sizes[0], runs)).verdicts(runs, blockers)
    return Examination(checks=checks, coverage={"scripts": len(runs)})


def _living(view: View) -> list[frozenset[Place]]:
    return [grid.find("*XO") for grid in view.grids]


class _Moment(NamedTuple):
    length: int
    kind: str
    before: Life
    after: Life
    earlier: View
    view: View
    then: View | None  # after a further step, if that is what follows
    own: Life  # `after`, unless the program drew another generation in its place


class _Judge:
    shrinks = True

    def __init__(self, size: Place, runs: list[Run]) -> None:
        self._size = size
        steps = [m for script, views in runs for m in self._moments(script, views) if m.kind == "step"]
        going = [m for m in steps if not m.own.game_over() and m.then and m.then.grids != m.view.grids]
        self._ordinary = remarks(moment.view for moment in going if not moment.view.ending)
        self._final = remarks(moment.view for moment in steps if moment.own.game_over()) - self._ordinary
        # Only a program that can show a generation at all earns anything for ending.
        self._steps = any(m.after.cells and frozenset(m.after.alive()) in _living(m.view)[1:] for m in steps)
        self._steps |= bool(going)

    def _moments(self, script: Script, views: list[View]) -> Iterator[_Moment]:
        """The actions whose effect the handout settles, beside the engine's generations."""
        state = empty = Life.new(*self._size, alive=[])
        over = False
        for length, (action, view) in enumerate(zip(script, views[1:], strict=False), 1):
            before, kind, own = state, action.kind, None
            if kind == NEW_GAME:
                state, over = empty, False
            elif over:
                continue
            elif kind in ("seed", "astray"):
                if state.generation > 1 or (kind == "seed" and action.acts[0].place in state.alive()):
                    return
                state = state.toggled(*action.acts[0].place) if kind == "seed" else state
            elif not state.cells:
                return
            else:
                state = state.play("step") if kind == "step" else state
                own = self._drawn(before, state, views[length - 1], view) if kind == "step" else state
                over = kind == "stop" or own.game_over()
            more = length + 1 < len(views) and script[length].kind == "step"
            then = views[length + 1] if more else None
            yield _Moment(length, kind, before, state, views[length - 1], view, then, own or state)
            state = own or state

    def _drawn(self, before: Life, after: Life, earlier: View, view: View) -> Life:
        """A wrong generation in the right grid is played on from, so that it blocks no other check."""
        side, shown, was = 1 - after.generation % 2, _living(view), _living(earlier)
        sized = [grid.size for grid in view.grids] == [self._size] * 2
        if not sized or len(was) != 2 or shown[side] == was[side] or shown[1 - side] != was[1 - side]:
            return after
        drawn = Life.new(*self._size, alive=sorted(shown[side]))
        return replace(drawn, still=drawn.cells == before.cells, generation=after.generation)

    def boards(self, script: Script, views: list[View]) -> list[list[str]]:
        states = {moment.length: moment.after for moment in self._moments(script, views)}
        state = Life.new(*self._size, alive=[])
        return [(state := states.get(length, state)).grid.to_rows() for length in range(len(views))]

    def judgements(self, script: Script, views: list[View]) -> Iterator[Judgement]:
        if not views[0].message:
            yield Judgement(STEP_MESSAGE, 0, "Your program should begin by asking for the first generation.")
        for moment in self._moments(script, views):
            judge = {"step": self._step, "stop": self._stop, NEW_GAME: _restart}.get(moment.kind, _seed)
            for judgement in judge(moment):
                yield judgement
                lost = judgement.check in (STEP, EDGES) and moment.own == moment.after
                if judgement.message and (lost or judgement.check in (SEED, GOES_ON, RESTART)):
                    return

    def _news(self, view: View) -> set[Sentence]:
        return remarks([view]) - self._ordinary

    def _step(self, moment: _Moment) -> Iterator[Judgement]:
        length, _, before, after, earlier, view, _, own = moment
        number, wanted = after.generation, frozenset(after.alive())
        side, shown, was = 1 - number % 2, _living(view), _living(earlier)
        at_edge = any(self._on_edge(place) for place in (*before.alive(), *wanted))
        if len(shown) != 2:
            what = stopped(view) if view.ending else "no longer shows two grids"
            check, unless = (EDGES, (STEP,)) if at_edge else (STEP, ())
            yield Judgement(
                check, length, f"Generation {number} should appear now, but your program {what}.", unless
            )
            return
        elsewhere = shown[1 - side] == wanted != was[1 - side] and bool(wanted or shown[side] != wanted)
        unshown = shown == was and after.game_over() and bool(self._news(view))  # it may end without drawing
        if not (shown[side] == wanted or elsewhere or unshown):
            yield self._wrong(moment, side)
        elif wanted and shown != was:
            yield Judgement(EDGES if at_edge else STEP, length)
        if elsewhere:
            where = f"only in the {_SIDES[side]} grid, but it appeared in the {_SIDES[1 - side]} one"
            yield Judgement(ALTERNATES, length, f"Generation {number} should appear {where}.")
        elif number > 2 and shown != was:
            yield Judgement(ALTERNATES, length)
        if own.ending:
            yield from self._ending(moment, own.ending)
        elif any(has(_END_WORDS, sentence) for sentence in self._news(view) & self._final):
            yield Judgement(
                GOES_ON, length, f"Generation {number} is no ending, but your program called it one."
            )
        else:
            silent = f"Your program showed generation {number}, but said nothing."
            yield Judgement(STEP_MESSAGE, length, "" if view.message else silent)
            if number > 2:
                yield Judgement(GOES_ON, length)

    def _on_edge(self, place: Place) -> bool:
        return place[0] in (0, self._size[0] - 1) or place[1] in (0, self._size[1] - 1)

    def _wrong(self, moment: _Moment, side: int) -> Judgement:
        length, _, before, after, earlier, view, *_ = moment
        shown, was, alive = _living(view), _living(earlier), frozenset(before.alive())
        if (
            shown == was
            and after.generation > 2
            and (self._news(view) or (self._ordinary and not view.message))
        ):
            message = f"Generation {after.generation} should appear now, but your program has stopped."
            return Judgement(GOES_ON, length, message, (STEP,))
        drawn = (
            shown[1 - side]
            if shown[side] == was[side] and shown[1 - side] not in (was[1 - side], frozenset())
            else shown[side]
        )
        wrong = sorted(drawn ^ frozenset(after.alive()))
        near = {
            (row, col): {(row + down, col + right) for down, right in AROUND} & alive for row, col in wrong
        }
        inner = [place for place in wrong if not any(map(self._on_edge, (place, *near[place])))]
        place = (inner or wrong)[0]
        count, lives = len(near[place]), place not in drawn
        if place in alive:
            fate = "survive" if lives else "die of loneliness" if count < 2 else "die of overcrowding"
        else:
            fate = "be born" if lives else "stay dead"
        message = (
            f"In generation {before.generation}, the {'living' if place in alive else 'dead'} cell at row {place[0]}, "
            f"column {place[1]} has {counted(count, 'living neighbour')}, so it should {fate}. "
            f"In your generation {after.generation} it is {'dead' if lives else 'alive'}."
        )
        return Judgement(STEP, length, message) if inner else Judgement(EDGES, length, message, (STEP,))

    def _ending(self, moment: _Moment, ending: str) -> Iterator[Judgement]:
        length, _, _, after, _, view, then, _ = moment
        if then is None or not self._steps:
            return
        why = f"Generation {after.generation} {_WHY[ending]}, so the simulation is over"
        announced = bool(self._news(view))
        if then.ending:
            yield Judgement(
                ENDINGS[ending], length + 1, f"{why}. At the next press your program {stopped(then)}."
            )
        elif _living(then) != _living(view) or (not announced and remarks([then]) & self._ordinary):
            yield Judgement(ENDINGS[ending], length + 1, f"{why}, but your program went on to another.")
        else:
            wording, meaning = _UNTRUE[ending]
            fault = "" if announced else "didn't say so"
            if wording.is_said([view], self._ordinary):
                fault = f"said that {meaning}"
            yield Judgement(RESULT_MESSAGE, length, fault and f"{why}, but your program {fault}.")
            if announced or self._ordinary or self._news(then) or (ending == "empty" and any(_living(view))):
                yield Judgement(ENDINGS[ending], length)

    def _stop(self, moment: _Moment) -> Iterator[Judgement]:
        length, _, _, after, _, view, then, _ = moment
        if after.generation == 1:
            return  # there is nothing to stop yet
        if view.ending or (then and then.ending):
            last = then if then and then.ending else view
            yield Judgement(
                STOP,
                length + (last is then),
                f"Stop should end the simulation, but your program {stopped(last)}.",
            )
        elif then and _living(then) != _living(view):
            yield Judgement(
                STOP, length + 1, "Stop should end the simulation, but Next then showed another generation."
            )
        elif then:
            yield Judgement(STOP, length)
            silent = "Stop ended the simulation, but your program didn't say so."
            yield Judgement(RESULT_MESSAGE, length, "" if view.message else silent, (STOP, GOES_ON))


def _seed(moment: _Moment) -> Iterator[Judgement]:
    view, astray = moment.view, moment.kind == "astray"
    should = (
        "That click should change no cell"
        if astray
        else "That click should bring its cell to life, and no other"
    )
    if view.ending:
        yield Judgement(SEED, moment.length, f"{should}, but your program {stopped(view)}.")
    elif _living(view) != [frozenset(moment.after.alive()), frozenset()]:
        did = "changed nothing" if view.grids == moment.earlier.grids else "shows other cells alive"
        yield Judgement(SEED, moment.length, f"{should}, but your program {did}.")
    elif not astray:
        yield Judgement(SEED, moment.length)


def _restart(moment: _Moment) -> Iterator[Judgement]:
    view, should = moment.view, "A new game should begin with two empty grids"
    if view.ending:
        yield Judgement(RESTART, moment.length, f"{should}, but your program {stopped(view)}.")
    elif _living(view) != [frozenset(), frozenset()]:
        yield Judgement(RESTART, moment.length, f"{should}, but your program's are not.")
    elif any(_living(moment.earlier)):
        yield Judgement(RESTART, moment.length)
