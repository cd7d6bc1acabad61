"""pygame's event queue, mouse, keys and timers, fed by gestures and our clock.

Each look at the empty queue is a frame. A click takes three: the pointer comes, the button goes down, and it goes up.
"""

from __future__ import annotations

import time

from .clock import SECOND, START
from .stand_in import replace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .pygame_host import PygameHost
    from .window import Window

MILLISECOND = SECOND // 1000
A_FRAME = MILLISECOND  # for a program that never waits
BRISK_WAITS = 8  # a timer that keeps an idle program waiting more often is served in ever longer steps
LONG_STEP = 100 * MILLISECOND
_KEYS = {"Return": "\r", "Escape": "\x1b"}


class Keys:
    """What `key.get_pressed` gives."""

    def __init__(self, down: int | None) -> None:
        self._down = down

    def __getitem__(self, key: int) -> bool:
        return key == self._down

    def __len__(self) -> int:
        return 512

    def __iter__(self) -> Any:
        return (key == self._down for key in range(512))


class Events:
    def __init__(self, pygame: Any, server: Window, host: PygameHost) -> None:
        self._pygame, self._server, self._host = pygame, server, host
        self._event = pygame.event.Event
        self.reset()
        stand_ins = {
            pygame.event: {
                "get": self._get,
                "poll": self._poll,
                "wait": self._wait,
                "peek": self._peek,
                "pump": self._pump,
                "clear": lambda eventtype=None, pump=True: self._take(eventtype) and None,
                "post": lambda event: self._queue.append(event) or True,
                "custom_type": self._custom_type,
            },
            pygame.mouse: {
                "get_pos": lambda desktop=False: self._pointer,
                "set_pos": self._warp,
                "get_pressed": self._buttons,
                "get_just_pressed": lambda: (self._has(pygame.MOUSEBUTTONDOWN), *[False] * 4),
                "get_just_released": lambda: (self._has(pygame.MOUSEBUTTONUP), *[False] * 4),
                "get_focused": lambda: True,
            },
            pygame.key: {
                "get_pressed": lambda: Keys(self._key),
                "get_just_pressed": lambda: Keys(self._key if self._has(pygame.KEYDOWN) else None),
                "get_focused": lambda: True,
            },
            pygame.time: {
                "get_ticks": self._ticks,
                "wait": self._delay,
                "delay": self._delay,
                "set_timer": self._set_timer,
            },
        }
        for module, functions in stand_ins.items():
            for name, function in functions.items():
                replace(module, name, function)
        pygame.Clock = pygame.time.Clock = type(
            "Clock", (FrameClock,), {"_clock": server.clock, "__slots__": ()}
        )

    def reset(self) -> None:
        self._queue: list = []
        self._frames: list[list] = []  # the events of each frame to come
        self._given: list = []  # in this frame
        self._timers: dict[
            int, tuple
        ] = {}  # by type: when it is due, its period, the times left, and its event
        self._moved_to: tuple[int, int] | None = None
        self._is_down, self._key = False, None
        self._last_type = self._pygame.USEREVENT
        self._is_settled = False  # only the pointer's leaving is still to be seen
        self._in_a_batch = False
        self._waits = 0  # for a timer, in this scene

    @property
    def _rest(self) -> tuple[int, int]:
        return tuple(self._server.shots.get("rest", (0, 0)))

    @property
    def _pointer(self) -> tuple[int, int]:
        return self._moved_to or self._rest

    def _warp(self, *place: Any) -> None:
        x, y = place if place[1:] else place[0]
        self._moved_to = int(x), int(y)

    def window_opened(self) -> None:
        self._queue.append(self._event(self._pygame.ACTIVEEVENT, gain=1, state=1))

    def click(self, x: int, y: int) -> None:
        pygame, button = self._pygame, {"pos": (x, y), "button": 1, "touch": False, "clicks": 1}
        self._frames += [
            [self._motion(x, y)],
            [self._event(pygame.MOUSEBUTTONDOWN, **button)],
            [self._event(pygame.MOUSEBUTTONUP, **button)],
        ]

    def key(self, text: str) -> None:
        pygame, character = self._pygame, _KEYS.get(text, text)[:1] or " "
        key = {"key": ord(character.lower()[0]), "unicode": character, "mod": 0, "scancode": 0}
        typed = [self._event(pygame.TEXTINPUT, text=character)] * character.isprintable()
        self._frames += [[self._event(pygame.KEYDOWN, **key), *typed], [self._event(pygame.KEYUP, **key)]]

    def _motion(self, x: int, y: int) -> Any:
        moved = x - self._pointer[0], y - self._pointer[1]
        return self._event(self._pygame.MOUSEMOTION, pos=(x, y), rel=moved, buttons=(0, 0, 0), touch=False)

    def _frame(self, blocks: bool = False) -> None:
        """Add what has happened since the last frame. A program that `blocks` does nothing without an event."""
        server = self._server
        server.check()
        if not self._pygame.display.get_init():
            raise self._pygame.error("video system not initialized")
        server.clock.now += A_FRAME
        self._given = []
        is_idle = not self._frames and server.pace.is_idle(self._host.version, jumps=not self._is_settled)
        if len(self._frames) == 1:  # what the last of them changes is measured from here
            server.pace.stir()
            server.pace.notice(self._host.version)
        if not self._frames and (is_idle or blocks) and not self._wait_for_a_timer():
            self._when_idle()
        for kind, (due, period, left, event) in list(self._timers.items()):
            if due <= server.clock.now:
                self._queue.append(event)
                self._timers[kind] = server.clock.now + period, period, left - 1, event
                if left == 1:
                    del self._timers[kind]
        if self._frames:
            self._give(self._frames.pop(0))

    def _wait_for_a_timer(self) -> bool:
        due = min((timer[0] for timer in self._timers.values()), default=None)
        if due is None or due > self._server.deadline or self._is_settled:
            return False
        self._waits += 1
        least = self._server.clock.now + max(0, self._waits - BRISK_WAITS) * LONG_STEP
        self._server.pace.go_to(max(due, least))
        return True

    def _when_idle(self) -> None:
        server = self._server
        if self._pointer != self._rest:
            self._frames.append([self._motion(*self._rest)])
            self._is_settled = True
            if any(pane.widgets() for pane in self._host.panes()):
                server.take_still(in_passing=True)  # the pointer may wipe out a message
            return
        self._is_settled, self._waits = False, 0
        gesture = server.idle()
        server.pace.stir()
        server.panes.perform(gesture)

    def _give(self, events: list) -> None:
        pygame, first = self._pygame, events[0]
        self._moved_to = first.pos if first.type == pygame.MOUSEMOTION else self._moved_to
        self._is_down = first.type == pygame.MOUSEBUTTONDOWN
        self._key = first.key if first.type == pygame.KEYDOWN else None
        self._given = events
        self._queue += [event for event in events if not pygame.event.get_blocked(event.type)]

    def _has(self, kind: int) -> bool:
        return any(event.type == kind for event in self._given)

    def _buttons(self, num_buttons: int = 3, desktop: bool = False) -> tuple[bool, ...]:
        return (self._is_down, *[False] * (num_buttons - 1))

    def _take(self, kinds: Any, exclude: Any = None) -> list:
        taken = [
            event for event in self._queue if _is_of(event, kinds, True) and not _is_of(event, exclude, False)
        ]
        self._queue = [event for event in self._queue if not any(event is each for each in taken)]
        return taken

    def _pump(self) -> None:
        self._frame()
        self._in_a_batch = True

    def _get(self, eventtype: Any = None, pump: bool = True, exclude: Any = None) -> list:
        if pump and not (self._in_a_batch and self._queue):
            self._frame()
        self._in_a_batch = False
        return self._take(eventtype, exclude)

    def _peek(self, eventtype: Any = None, pump: bool = True) -> bool:
        if pump:
            self._frame()
        return any(_is_of(event, eventtype, True) for event in self._queue)

    def _poll(self) -> Any:
        """A loop that empties the queue must find it empty once in each frame."""
        if not self._queue and not self._in_a_batch:
            self._frame()
        self._in_a_batch = bool(self._queue)
        return self._queue.pop(0) if self._queue else self._event(self._pygame.NOEVENT)

    def _wait(self, timeout: int = 0) -> Any:
        while not self._queue:
            self._frame(blocks=not timeout)
            if timeout and not self._queue:
                self._delay(timeout)
                return self._event(self._pygame.NOEVENT)
        return self._queue.pop(0)

    def _custom_type(self) -> int:
        self._last_type += 1
        return self._last_type

    def _ticks(self) -> int:
        return (self._server.clock.wall() - START) // MILLISECOND - self._server.began // MILLISECOND + 100

    def _delay(self, milliseconds: int) -> int:
        self._server.check()
        time.sleep(max(milliseconds, 0) / 1000)
        return milliseconds

    def _set_timer(self, event: Any, millis: int, loops: int = 0) -> None:
        event = self._event(event) if isinstance(event, int) else event
        self._timers.pop(event.type, None)
        if millis > 0:
            self._timers[event.type] = (
                self._server.clock.now + millis * MILLISECOND,
                millis * MILLISECOND,
                loops,
                event,
            )


class FrameClock:
    """`pygame.time.Clock`, by our clock. A program that uses it hasn't read the time."""

    __slots__ = ("_ticked", "_took")  # which keeps them from passing for variables of the program
    _clock: Any

    def __init__(self) -> None:
        self._ticked, self._took = self._clock.now, 0

    def tick(self, framerate: float = 0) -> int:
        if framerate > 0 and (early := self._ticked + SECOND / framerate - self._clock.now) > 0:
            time.sleep(early / SECOND)
        self._took = max(1, round((self._clock.now - self._ticked) / MILLISECOND))
        self._ticked = self._clock.now
        return self._took

    tick_busy_loop = tick

    def get_time(self) -> int:
        return self._took

    get_rawtime = get_time

    def get_fps(self) -> float:
        return 60.0


def _is_of(event: Any, kinds: Any, default: bool) -> bool:
    return default if kinds is None else event.type in ([kinds] if isinstance(kinds, int) else kinds)
