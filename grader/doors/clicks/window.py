"""Runs a lab-kit program in the sandbox: acts go in, and views come out."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import chain, islice
from math import inf

import msgspec
from msgspec.structs import replace

from ....fixtures.kit import DRIVERS
from ....sandbox import Box, Cause, Ending, Isolation, Limits
from ....sandbox.objects import Answer, Call, Objects
from ....sandbox.source.text import source_text
from ...examiner import Budget
from ...given import is_kit
from .lab import Lab
from .view import Act, View, merged, new_game_control

Acts = Sequence[Act]
Group = tuple[Act, ...]  # the acts of one action
Transcript = list[tuple[Group, tuple[View, ...]]]  # the opening's, then each action's

_ACTS_A_CALL = 1500
_GARBLED = View(
    ending=Ending(Cause.CRASH, "The program's window can't be read. Has it changed the kit's own data?")
)
_CELLS = re.compile(r"[XO*.]+")


class _Crash(msgspec.Struct):
    message: str
    calls: list[tuple[str, int]]  # each file's name and line, the latest first


class _Crashed(msgspec.Struct):
    crash: _Crash


@contextmanager
def open_window(lab: Lab, limits: Limits, isolation: Isolation, seed: int = 1) -> Iterator["Window"]:
    """For a person to play in, for as long as they like."""
    with Box(lab.program, limits, isolation) as box:
        yield Window(lab, box, seed, Budget(inf))


class Window:
    def __init__(self, lab: Lab, box: Box, seed: int, budget: Budget) -> None:
        self._lab, self._box, self._seed, self._budget = lab, box, seed, budget
        self._objects = box.objects(seed=seed)  # it ends with the box
        self._start = "\t".join(("start", *lab.start))
        self._view = lru_cache(maxsize=32_768)(self._decode)
        # Only these and what they use, so that a broken file left in the folder costs nothing.
        drivers = [path for path in lab.program.files if posixpath.basename(path) in DRIVERS.values()]
        self._unbuilt = box.build(only=[lab.path, *drivers])
        self._last = View()
        self._thinking: tuple[list[str], list[View]] = (
            [],
            [],
        )  # the lines of the run that is open, and their views
        # Whether a new object of the student's class is as good as a new run. See `allow_sharing`.
        self.sharing = False
        self._act_by_act = False  # once it has hit a limit or exited, since only that way says where

    def start(self) -> View:
        """Begin a fresh run. A compile error is its ending."""
        self._last = View(ending=self._unbuilt) if self._unbuilt else self._alone((), self._objects)[0]
        return self._last

    def act(self, act: Act) -> View:
        """Do one thing to the run that `start` began."""
        if self._last.ending is None:
            self._last = self._answered(self._objects.call(self._lab.driver, "run", _line(act)))
        return self._last

    def allow_sharing(self, probes: Sequence[Acts]) -> None:
        """Let scripts share the loaded classes, which is far quicker, if these show that nothing carries over."""
        apart = list(self.play(probes))
        if not self._act_by_act:
            self._objects.reset()
            self.sharing = self._together([*probes, *probes]) == apart * 2

    def play(
        self, scripts: Sequence[Acts], *, fresh: bool = False, seconds: float | None = None
    ) -> Iterator[list[View]]:
        """For each script, the view at the start and after each act, up to any ending."""
        done = 0
        while done < len(scripts):
            self._budget.check()
            if fresh:
                with self._box.objects(seed=self._seed) as objects:
                    runs = [self._alone(scripts[done], objects, seconds)]
            elif self._act_by_act or seconds:
                runs = [self._alone(scripts[done], self._objects, seconds)]
            else:
                if not self.sharing:
                    self._objects.reset()
                runs = self._together(islice(scripts, done, None) if self.sharing else [scripts[done]])
                self._act_by_act = not runs
            done += len(runs)
            yield from runs

    def transcripts(
        self, opening: Group, scripts: Sequence[Sequence[Group]], fresh: bool, seconds: float | None = None
    ) -> Iterator[Transcript]:
        """As `play`, for scripts whose actions are each a group of acts."""
        flat = [[*opening, *chain.from_iterable(groups)] for groups in scripts]
        for groups, views in zip(scripts, self.play(flat, fresh=fresh, seconds=seconds), strict=True):
            at = len(opening) + 1
            seen: Transcript = [(opening, (merged(views[:at]),))]
            for group in groups:
                if at >= len(views) and (group or views[-1].ending):
                    break
                if at < len(views) and _starts_again(views[at - 1], group):
                    break
                seen.append((group[: len(views) - at], tuple(views[at : at + len(group)])))
                at += len(group)
            yield seen

    def _alone(self, script: Acts, objects: Objects, seconds: float | None = None) -> list[View]:
        """A program that thinks goes on from its last script, if this one is the same and then more."""
        lines, (done, views) = [self._start, *map(_line, script)], self._thinking
        self._thinking, goes_on = ([], []), bool(seconds) and objects is self._objects
        if not (goes_on and 0 < len(done) < len(lines) and lines[: len(done)] == done):
            objects.reset()
            views = []
        while len(views) < len(lines):
            calls = [Call(self._lab.driver, "run", (line,), seconds=seconds) for line in lines[len(views) :]]
            for answer in objects.batch(calls):
                views.append(self._answered(answer))
                if views[-1].ending:
                    return views if answer.ending else [*views[:-1], self._excused(views[-1], objects)]
        if goes_on:
            self._thinking = lines, list(views)
        return views

    def _excused(self, crashed: View, objects: Objects) -> View:
        """The driver catches a crash, but only the host can tell that it wouldn't have happened at home."""
        answer = objects.call(self._lab.driver, "rethrow")
        return self._answered(answer) if answer.ending and answer.ending.needs_a_person else crashed

    def _together(self, scripts: Iterable[Acts]) -> list[list[View]]:
        """Runs the first few scripts, many acts a call. None of them, if the driver was cut off."""
        lines: list[list[str]] = []
        size, self._thinking = 0, ([], [])
        for script in scripts:
            lines.append([self._start, *map(_line, script)])
            if (size := size + len(script) + 1) > _ACTS_A_CALL:
                break
        flat, views = list(chain.from_iterable(lines)), []
        while len(views) < len(flat):
            self._budget.check()
            answer = self._objects.call(self._lab.driver, "run", "\n".join(flat[len(views) :]))
            if not isinstance(answer.value, str):
                return []
            views += map(self._view, answer.value.split("\n"))
        rest = iter(views)
        return [_up_to_ending(list(islice(rest, len(script)))) for script in lines]

    def _answered(self, answer: Answer) -> View:
        if answer.ending:
            ours = is_kit(answer.ending.file)
            ending = replace(answer.ending, file="", line=0, source="") if ours else answer.ending
            return View(ending=ending, printed=answer.printed)
        view = self._view(answer.value) if isinstance(answer.value, str) else _GARBLED
        return replace(view, printed=answer.printed) if answer.printed else view

    def _decode(self, line: str) -> View:
        line = re.sub(
            r"\\u[dD][89abAB]..(?!\\u[dD][c-fC-F])|(?<!\\u[dD][89abAB]..)\\u[dD][c-fC-F]..", "?", line
        )
        try:
            if line.startswith('{"crash"'):
                return View(ending=self._located(msgspec.json.decode(line, type=_Crashed).crash))
            view = msgspec.json.decode(line, type=View)
        except msgspec.DecodeError:
            return _GARBLED
        even = all(len({len(row) for row in grid.rows}) == 1 for grid in view.grids)
        return view if even and all(_CELLS.fullmatch("".join(grid.rows)) for grid in view.grids) else _GARBLED

    def _located(self, crash: _Crash) -> Ending:
        """The crash, at the latest call that is in the student's own source."""
        files = self._lab.program.files
        own = {posixpath.basename(path): path for path in (*files, self._lab.path)}
        for name, line in crash.calls:
            if name in own and not is_kit(name):
                lines = source_text(name, files[own[name]]).split("\n")
                source = lines[line - 1].strip() if 0 < line <= len(lines) else ""
                return Ending(Cause.CRASH, crash.message[:1000], own[name], line, source)
        return Ending(Cause.CRASH, crash.message[:1000])


@lru_cache(maxsize=4096)
def _line(act: Act) -> str:
    if act.verb == "click":
        return f"click\t{act.grid}\t{act.place[0]}\t{act.place[1]}"
    return act.verb + "\t" + act.text.replace("\t", " ").replace("\n", " ")


def _starts_again(view: View, group: Group) -> bool:
    """Whether these acts ask a program that has exited for a new game or file. A person would run it again."""
    return view.exited and any(
        act == new_game_control(view) or act.verb in ("type", "enter") for act in group
    )


def _up_to_ending(views: list[View]) -> list[View]:
    if views[-1].ending is None:
        return views
    return views[: next(index for index, view in enumerate(views) if view.ending) + 1]
