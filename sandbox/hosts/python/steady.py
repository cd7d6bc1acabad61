"""Makes runs repeatable and quick: seeded randomness, skipped sleeps, no clearing of the screen."""

from __future__ import annotations

import _random
import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType
    from typing import Any

SCREEN_COMMANDS = {"", "clear", "cls", "pause", "color", "title", "mode", "chcp", "tput", "reset", "sleep"}
_Generator = _random.Random
_now = time.time
uptime = time.monotonic
sleep = time.sleep


def is_for_the_screen(command: object) -> bool:
    text = " ".join(map(str, command)) if isinstance(command, list | tuple) else str(command)
    for part in text.lower().replace("||", ";").replace("&", ";").split(";"):
        words = part.replace(">", " >").split()
        while words and words[0] in ("cmd", "cmd.exe", "/c", "sh", "bash", "-c"):
            del words[0]
        if words and os.path.basename(words[0]) not in SCREEN_COMMANDS:
            return False
    return True


def _is_the_time(seed: object) -> bool:
    if isinstance(seed, int | float):
        day = 86_400
        return any(abs(seed - _now() * unit) < day * unit for unit in (1, 1e3, 1e6, 1e9)) or (
            abs(seed - uptime() * 1e9) < 60e9 < seed
        )
    return seed is None


class Steady:
    def __init__(self, seed: int, on_child: Callable[[], None]) -> None:
        self.seed = seed
        self._on_child = on_child
        self._seeds = self._bytes = 0
        self._slept = 0.0
        self._libraries: list[Callable[[], None]] = []
        self.after_import = {
            "random": self._seed_random,
            "numpy.random": self._seed_numpy,
            "subprocess": self._quieten_subprocess,
            "getpass": lambda module: vars(module).update(getpass=lambda prompt="Password: ": input(prompt)),
        }
        self._replace_clocks()
        self._replace_commands()
        os.urandom = self._urandom

    def reset(self) -> None:
        self._seeds = self._bytes = 0
        self._slept = 0.0
        for reseed in self._libraries:
            reseed()

    def _urandom(self, size: int, /) -> bytes:
        self._bytes += 1
        return _Generator(hash((self.seed, self._bytes, 0))).getrandbits(8 * size).to_bytes(size)

    def _seed_random(self, random: Any) -> None:
        original = random.Random.seed

        def seed(generator: object, a: object = None, version: int = 2) -> None:
            if _is_the_time(a):
                self._seeds += 1
                a = hash((self.seed, self._seeds))
            original(generator, a, version)

        random.Random.seed = seed
        random.seed = random._inst.seed
        self._libraries.append(lambda: original(random._inst, self.seed))
        self._libraries[-1]()

    def _seed_numpy(self, random: Any) -> None:
        self._bytes = 0  # the import drew some, and happens in the first run only
        self._libraries.append(lambda: random.seed(self.seed % 2**32))
        self._libraries[-1]()

    def _replace_clocks(self) -> None:
        def skip(seconds: float, /) -> None:
            if not seconds > 0:
                sleep(seconds)  # for its errors
            self._slept += seconds

        def shifted(clock: Callable[[], float], unit: int) -> Callable[[], float]:
            return lambda: clock() + (self._slept if unit == 1 else int(self._slept * unit))

        time.sleep = skip
        for name in ("time", "monotonic", "perf_counter"):
            setattr(time, name, shifted(getattr(time, name), 1))
            setattr(time, f"{name}_ns", shifted(getattr(time, f"{name}_ns"), 10**9))

    def _replace_commands(self) -> None:
        real_system = os.system

        def system(command: str) -> int:
            if command in ("clear", "cls") or is_for_the_screen(command):
                return 0
            self._on_child()
            return real_system(command)

        os.system = system
        os.get_terminal_size = lambda fd=1, /: os.terminal_size((80, 24))
        if sys.platform != "win32":
            os.register_at_fork(before=self._on_child)

    def _quieten_subprocess(self, subprocess: ModuleType) -> None:
        start, run, call = subprocess.Popen.__init__, subprocess.run, subprocess.call

        def start_noted(process: object, *args: Any, **options: Any) -> None:
            self._on_child()
            start(process, *args, **options)

        def run_quietly(args: object, *more: Any, **options: Any) -> object:
            if is_for_the_screen(args):
                return subprocess.CompletedProcess(args, 0)
            return run(args, *more, **options)

        def call_quietly(args: object, *more: Any, **options: Any) -> int:
            return 0 if is_for_the_screen(args) else call(args, *more, **options)

        subprocess.Popen.__init__ = start_noted
        vars(subprocess).update(run=run_quietly, call=call_quietly)
