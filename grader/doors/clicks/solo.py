"""The door to a lab-kit program whose game is played cell by cell and step by step."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from ...actions.solo import Action, Observation, Place, Script, ShownGrid, Verb
from .view import Act, View, merged, new_game_control
from .window import Group, Window

Labels = Mapping[
    Verb, tuple[str, str]
]  # each control's label in the handout, and words that may stand for it

_MOST_SPARE = 6  # controls that are tried for a purpose that their labels don't give


class SoloDoor:
    def __init__(self, window: Window, first: View, labels: Labels, opening: Group = ()) -> None:
        self._window, self._opening = window, opening
        window.sharing = False  # scripts are few, so each can have its classes loaded afresh
        # A missing control is pressed all the same, to no effect, and the finding says that it is missing.
        self._controls = {verb: first.control(*pair) or Act.button(pair[0]) for verb, pair in labels.items()}
        self._controls[Verb.NEW_GAME] = new_game_control(first) or Act.button("New Game")
        self._loading: Group = ()
        self._spare = [act for act in first.controls if act not in self._controls.values()]
        self._first_step: Group = ()  # where the step that follows a click takes more than its control
        self._observation = lru_cache(maxsize=8192)(_observation)

    def learn_to_load(self, file: str, rows: tuple[str, ...]) -> None:
        """The name may be typed before the control is used, or after it, or be enough by itself."""
        load = self._controls[Verb.LOAD]
        ways = [(Act.type(file), load), (Act.enter(file), load), (load, Act.enter(file))]
        shown = (views[-1].grids[:1] for views in self._window.play(ways))
        walls = (grids and grids[0].find("*") for grids in shown)
        wanted = ShownGrid(rows).find("*")
        self._loading = next(
            (way for way, found in zip(ways, walls, strict=True) if found == wanted), ways[0]
        )

    def learn_to_step(self, cells: Sequence[Place]) -> None:
        """On two grids, from these cells. A click outside, or another control, may have to end the clicking in."""
        seed = (*self._opening, *(Act.click(*place) for place in cells))
        acts = [self._controls[Verb.STEP], *self._spare[:_MOST_SPARE], Act.outside()]
        best = 0
        for step in acts:
            for first in (
                (step,),
                *(way for act in acts[::-1] if act != step for way in ((act,), (act, step))),
            ):
                views = next(self._window.play([(*seed, *first, step)]))
                if views[-1].ending and views[-1].ending.at_limit:
                    return
                if (shown := _generations(views[len(seed) + len(first) :])) > best:
                    best, self._controls[Verb.STEP], self._first_step = shown, step, first
                if best == 2:
                    return

    def _acts(self, earlier: Action | None, action: Action) -> Group:
        match action.verb:
            case Verb.STEP if self._first_step and earlier and earlier.verb in (Verb.CELL, Verb.OUTSIDE):
                return self._first_step
            case Verb.CELL:
                return (Act.click(*action.place, action.grid),)
            case Verb.OUTSIDE:
                return (Act.outside(),)
            case Verb.LOAD:
                return tuple(
                    a._replace(text=action.file) if a.verb in ("type", "enter") else a for a in self._loading
                )
            case _:
                return (self._controls[action.verb],)

    def play(self, scripts: Sequence[Script], *, fresh: bool = False) -> Iterator[list[Observation]]:
        grouped = [list(map(self._acts, (None, *script), script)) for script in scripts]
        for transcript in self._window.transcripts(self._opening, grouped, fresh):
            buttons = frozenset(label for _, views in transcript for label in views[-1].buttons)
            spare = any(act not in (*self._controls.values(), *self._first_step) for act in self._spare)
            yield [self._observation(acts, merged(views), buttons, spare) for acts, views in transcript]


def _generations(views: Sequence[View]) -> int:
    """How many of these two views show a new generation, the first in the right grid."""
    if not (views and len(views[0].grids) == 2 and views[0].grids[1].find("*XO")):
        return 0
    return 1 + (not views[-1].ending and views[-1].grids != views[0].grids)


def _observation(acts: Group, view: View, buttons: frozenset[str], spare: bool) -> Observation:
    """`spare` says that the program has a control that we don't know the use of."""
    missing = [act.text for act in acts if act.verb == "button" and act.text not in buttons]
    lacking = f'Your program has no button or choice called "{missing[0]}".' if missing else ""
    if any(act.verb in ("type", "enter") for act in acts) and view.text is None and not view.ending:
        lacking = "Your program has no text field."
    return Observation(
        view.grids,
        view.message,
        view.ending,
        tuple(map(str, acts)),
        view.shown(),
        lacking,
        spare and bool(missing),
    )
