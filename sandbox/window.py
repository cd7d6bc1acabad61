"""Works a program's own window, in a host that stands between it and its toolkit."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Self

from msgspec.structs import replace

from .channel import Channel, Hosted
from .endings import MOST_WINDOWS
from .limits import Cause, Ending
from .stills import Gesture, Scene, Shots, Take
from .supervisor import Supervisor

_SILENT_HOST = Ending(Cause.UNSUPPORTED, "The program broke off its run without an answer.")


class _Run(NamedTuple):
    gestures: tuple[Gesture, ...]
    shots: Shots
    scenes: list[Scene]

    def leads_to(self, gestures: tuple[Gesture, ...]) -> bool:
        return gestures[: len(self.gestures)] == self.gestures != gestures


class HostedWindow:
    """A request is `{"takes": [...], "shots": {...}}`. The host answers with one item for each scene.

    With `"stay": true` it may leave the program running. `{"more": [...]}` then gives that run further gestures,
    and ends it if there are none. The answer is empty if no run was left.
    """

    def __init__(
        self,
        supervisor: Supervisor,
        build: Callable[[], Ending | None],
        language: Hosted,
        seed: int,
        seconds: float,
    ) -> None:
        self._supervisor, self._build, self._language = supervisor, build, language
        self._seed, self._seconds = seed, seconds
        self._channel: Channel[Scene] | None = None
        self._left: _Run | None = None  # the run that the host may have left running

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._channel:
            self._channel.close()
        self._channel = self._left = None

    def extend(self, gestures: tuple[Gesture, ...], shots: Shots) -> list[Scene]:
        """All scenes of one run, which is left running. If it goes on from the last, only the rest is played."""
        left, channel, scenes = self._left, self._channel, []
        if left and channel and channel.open and left.shots == shots and left.leads_to(gestures):
            more = gestures[len(left.gestures) :]
            response = channel.ask({"more": more}, len(more))
            answers, _ = _by_take([Take(more[1:])], response.items)
            scenes = [*left.scenes, *self._finished(answers)[0]] if answers else []
        scenes = scenes or self.replay([Take(gestures)], shots, stay=True)[0]
        self._left = None if scenes[-1].ending else _Run(gestures, shots, scenes)
        return scenes

    def replay(self, takes: Sequence[Take], shots: Shots, *, stay: bool = False) -> list[list[Scene]]:
        """The scenes of each take: its start, and one for each gesture up to any ending.

        There are fewer answers than takes, but at least one, after a run that met a limit or retired its
        process, once `total_seconds` is spent, and once the answers fill some tens of megabytes.
        """
        if failure := self._build():
            return [[Scene(ending=failure)] for _ in takes]
        if self._left and self._channel and self._channel.open:
            self._channel.ask({"more": []})
        self._left = None
        if self._channel is None or self._channel.retired:
            self.close()
            self._channel = Channel(
                self._supervisor,
                self._language,
                Scene,
                serves="window",
                seed=self._seed,
                seconds=self._seconds,
                most_windows=MOST_WINDOWS,
            )
        steps = sum(len(take.gestures) + 1 for take in takes)
        response = self._channel.ask({"takes": takes, "shots": shots, "stay": stay}, steps)
        answers, unfinished = _by_take(takes, response.items)
        if not answers:
            if len(takes) > 1 or (response.cut_short and not response.ending):
                self.close()  # alone, it shows whether the take is to blame
                if len(takes) > 1:
                    return self.replay(takes[:1], shots)
            answers = [[*unfinished, Scene(printed=response.stray, ending=response.ending or _SILENT_HOST)]]
        return self._finished(answers)

    def _finished(self, answers: list[list[Scene]]) -> list[list[Scene]]:
        """With each ending explained, and any limit that the program's children or files have passed."""
        cause, last = self._channel and self._channel.overrun(), answers[-1][-1]
        if cause and not (last.ending and last.ending.at_limit):
            answers[-1][-1] = replace(last, ending=Ending(cause))
        return [[self._explained(scene) for scene in scenes] for scenes in answers]

    def _explained(self, scene: Scene) -> Scene:
        if not (scene.ending or scene.error):
            return scene
        ending, error = (
            e and self._supervisor.explained(e, self._seconds) for e in (scene.ending, scene.error)
        )
        return replace(scene, ending=ending, error=error)


def _by_take(takes: Sequence[Take], scenes: list[Scene]) -> tuple[list[list[Scene]], list[Scene]]:
    """The takes that were played out, and what there is of the next."""
    answers: list[list[Scene]] = []
    run: list[Scene] = []
    for scene in scenes:
        if len(answers) == len(takes):
            break
        run.append(scene)
        if scene.ending or len(run) > len(takes[len(answers)].gestures):
            answers.append(run)
            run = []
    return answers, run
