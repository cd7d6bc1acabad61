"""Decides when a program that polls for events is idle, in as few of its frames as will show that.

It is at work while its picture or a plain variable of its own changes, as in an animation or a countdown. What was
still changing when the last scene ended doesn't count. Once it is quiet, a program that reads the clock is shown a
few later moments.
"""

from __future__ import annotations

import _thread
from time import process_time, sleep

from .clock import POLL, SECOND
from .threads import come_to_rest
from .variables import variables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .window import Window

MOST_FRAMES, MOST_FRAMES_AT_THE_START = 600, 90
LONGEST_ANIMATION, LONGEST_FRAME = 5, 0.1  # seconds. Any more between two frames is a pause.
FEW_FRAMES = 3  # any more after one event are an animation
FIRST_JUMP = 3 * SECOND // 10  # each is three times the last


class Pace:
    def __init__(self, server: Window) -> None:
        self._server = server
        self.reset()

    def reset(self) -> None:
        self._values: dict = {}
        self._picture: object = None
        self._restless: set = set()
        self._readings = self._server.clock.readings
        self._looked = self._valued = (
            self._server.clock.now
        )  # when we last looked, and last read its variables
        self.stir()
        self._most, self._quiet = MOST_FRAMES_AT_THE_START, -1  # it may look for events before it first draws

    def stir(self) -> None:
        """The program has been given an event."""
        self._frames = self._quiet = self._played = 0
        self._jump, self._most, self._has_read = FIRST_JUMP, MOST_FRAMES, False

    def notice(self, picture: object, briefly: bool = False) -> set:
        """What has changed since the last look, other than by keeping step with a clock that was read.

        `briefly` spares the reading of its variables, where a new picture shows that it is at work.
        """
        clock = self._server.clock
        reads, self._readings = clock.readings != self._readings, clock.readings
        self._has_read |= reads
        self._played += min((clock.now - self._looked) / SECOND, LONGEST_FRAME)
        is_new, self._picture, self._looked = picture != self._picture, picture, clock.now
        if briefly and is_new and "picture" not in self._restless:
            return {"picture"}
        passed, self._valued = (clock.now - self._valued) / SECOND, clock.now
        before, self._values = self._values, variables(self._server.loader) | {"picture": str(picture)}
        return {
            name
            for name, value in self._values.items()
            if (old := before.get(name, value)) != value and not (reads and _differ_by(old, value, passed))
        }

    def is_idle(self, picture: object = None, frames: int = 1, jumps: bool = True) -> bool:
        """Call it at each frame. `frames` is how many must be quiet."""
        server, clock = self._server, self._server.clock
        clock.rest()
        server.pause(0)
        self._frames += 1
        has_time = (
            self._frames < self._most and self._played < LONGEST_ANIMATION and not self._is_short_of_time()
        )
        changed = self.notice(picture, briefly=has_time and self._frames > FEW_FRAMES)
        self._quiet = 0 if changed - self._restless else self._quiet + 1
        if self._quiet < frames:
            if has_time:
                return False
            self._restless |= changed
        self._restless &= changed
        if self.wake_a_thread():
            return False
        if jumps and self._has_read and clock.now < server.deadline:
            self.go_to(min(clock.now + self._jump, server.deadline))
            self._jump *= 3
            return False
        return True

    def go_to(self, moment: int) -> None:
        clock = self._server.clock
        self._server.pause(moment - clock.now)
        clock.now = max(clock.now, moment)

    def wake_a_thread(self, before: float = float("inf"), serve: object = None) -> bool:
        """Let the program's other threads work, or end the next of their sleeps. Says if any did anything."""
        if _thread._count() <= 1:  # one is the watchdog
            return False
        server, clock = self._server, self._server.clock
        clock.held = True
        try:
            version = server.panes.version()
            come_to_rest(server, server.watchdog.step_began() + server.seconds / 2)
            while callable(serve) and serve():
                come_to_rest(server, server.watchdog.step_began() + server.seconds / 2)
            if _thread._count() <= 1 or version != server.panes.version():
                return True
            at, thread = min(((at, who) for who, at in clock.wakings.copy().items()), default=(0, 0))
            if not thread or at > min(before, server.deadline) or self._is_short_of_time():
                return False
            self.go_to(at)
            while clock.wakings.get(thread) == at and server.live:
                sleep(POLL)
            self._quiet = -1
            return True
        finally:
            clock.held = False

    def _is_short_of_time(self) -> bool:
        """Costly frames that we chose to run must not be taken for an endless loop."""
        server = self._server
        return self._frames > 20 and process_time() - server.watchdog.step_began() > server.seconds / 2


def _differ_by(old: object, new: object, seconds: float) -> bool:
    if not isinstance(old, int | float) or not isinstance(new, int | float):
        return False
    return abs(abs(new - old) - seconds) < seconds / 10 or abs(abs(new - old) - 1000 * seconds) < 1.5
