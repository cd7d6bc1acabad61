"""Runs a window program in its box: gestures go in, and scenes come out."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain

from msgspec.structs import replace

from ....sandbox import Box, Ending
from ....sandbox.stills import Gesture, Scene, Shots, Take
from ...examiner import Budget

Gestures = tuple[Gesture, ...]

NO_SHOTS, PICTURES = Shots(), Shots(pictures=True)
_TAKES_A_REQUEST = 60


class Stopped(Exception):
    """While we were still learning its ways, the program hit a limit."""

    def __init__(self, gestures: Gestures, ending: Ending) -> None:
        self.gestures, self.ending = gestures, ending


def _spelt_out(gestures: Gestures) -> Gestures:
    """With each confirmation as a gesture of its own."""
    pairs = ((replace(g, confirm=""), Gesture("press", g.confirm)) if g.confirm else (g,) for g in gestures)
    return tuple(chain.from_iterable(pairs))


def _for_the_host(take: Take) -> Take:
    return Take(
        _spelt_out(take.gestures), take.known and len(_spelt_out(take.gestures[: take.known - 1])) + 1
    )


def _joined(gestures: Gestures, scenes: list[Scene]) -> list[Scene]:
    """One scene for a gesture and its confirmation, without the question between them."""
    rest = iter(scenes[1:])
    joined = scenes[:1]
    for gesture, scene in zip(gestures, rest, strict=False):
        if gesture.confirm and (then := next(rest, None)):
            stills, printed = scene.stills[:-1] + then.stills, scene.printed + then.printed
            scene = replace(then, stills=stills, printed=printed, error=scene.error or then.error)
        joined.append(scene)
    return joined


class Desk:
    def __init__(self, box: Box, seed: int, budget: Budget, seconds: float) -> None:
        self._box, self.seed, self.budget, self._seconds = box, seed, budget, seconds
        self.longest = seconds  # that a gesture may ever take
        self._window = box.window(seed, seconds)  # it ends with the box
        self._last: dict[tuple[Gestures, Shots], Scene] = {}
        self._recalled: dict[tuple[Gestures, Shots], list[Scene]] = {}

    def allow(self, seconds: float) -> None:
        """So much CPU time for each gesture from now on."""
        if seconds != self._seconds:
            self._window.close()
            self._window, self._seconds = self._box.window(self.seed, seconds), seconds

    def play(
        self, takes: Sequence[Take], shots: Shots, *, fresh: bool = False, seed: int | None = None
    ) -> Iterator[list[Scene]]:
        done, sent = 0, list(map(_for_the_host, takes))
        while done < len(takes):
            self.budget.check()
            if fresh or seed is not None:
                with self._box.window(self.seed if seed is None else seed, self._seconds) as window:
                    runs = window.replay(sent[done : done + 1], shots)
            else:
                runs = self._window.replay(sent[done : done + _TAKES_A_REQUEST], shots)
            for scenes in runs:
                yield _joined(takes[done].gestures, scenes)
                done += 1

    def recall(self, gestures: Gestures, shots: Shots) -> list[Scene]:
        """All scenes of a run. None is played twice, and one that goes on from the last is not begun again."""
        if (gestures, shots) not in self._recalled:
            self.budget.check()
            scenes = _joined(gestures, self._window.extend(_spelt_out(gestures), shots))
            for count in range(len(gestures) + 1):
                self._recalled.setdefault((gestures[:count], shots), scenes[: count + 1])
        return self._recalled[gestures, shots]

    @cached_property
    def first(self) -> Scene:
        return self.run(())[0]

    def run(self, gestures: Gestures, shots: Shots = NO_SHOTS) -> list[Scene]:
        return next(self.play([Take(gestures)], shots))

    def lasts(self, runs: Sequence[Gestures], shots: Shots = NO_SHOTS) -> list[Scene]:
        """The last scene of each run, which is played only once. Raises `Stopped` at a limit."""
        new = [run for run in dict.fromkeys(runs) if (run, shots) not in self._last]
        for run, scenes in zip(new, self.play([Take(run, len(run)) for run in new], shots), strict=True):
            if (ending := scenes[-1].ending) and ending.at_limit:
                raise Stopped(run[: len(scenes) - 1], ending)
            self._last[run, shots] = scenes[-1]
        return [self._last[run, shots] for run in runs]

    def last(self, gestures: Gestures, shots: Shots = NO_SHOTS) -> Scene:
        return self.lasts([gestures], shots)[0]
