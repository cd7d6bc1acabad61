"""Runs, shrinks and confirms the scripts that only clicks have, and gives their checks a verdict."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ...sandbox import Cause
from ..referee.checks import RESTART
from ..referee.telling import clipped
from ..results import CheckResult, Frame, Verdict
from ..shrinking import shrunk
from .view import Act, View, merged
from .window import Window

NEW_GAME = "new game"

_MOST_LIMITS = 3  # each costs a timeout


class Gesture(NamedTuple):
    """One action of a script, and the acts that give it to this program."""

    kind: str
    acts: tuple[Act, ...]
    name: str = ""  # in a finding's `moves`, if not the kind


Walk = tuple[Gesture, ...]


class Outcome(NamedTuple):
    """A check held, or with a message it didn't, once `length` gestures had been made."""

    check: str
    length: int
    message: str = ""
    unless: tuple[str, ...] = ()  # it is only an echo if one of these fails too
    sure: bool = True


class Rules(NamedTuple):
    """A game's part. Both functions get the view at the start and after each gesture."""

    judge: Callable[[Walk, list[View]], Iterator[Outcome]]
    boards: Callable[[Walk, list[View]], list[list[str]]]
    shrinks: bool = False  # a walk less any one gesture is still a walk


class _Finding(NamedTuple):
    outcome: Outcome
    walk: Walk
    hit_a_limit: bool


def stopped(view: View) -> str:
    """How a program that is no longer running came to stop."""
    if view.ending is None or view.ending.cause is Cause.EXIT:
        return "exited"
    return "had to be stopped" if view.ending.at_limit else "crashed"


def pressing(kind: str, view: View, label: str, like: str) -> Gesture:
    """A missing control is pressed all the same, to no effect, and the finding says that it is missing."""
    return Gesture(kind, (view.control(label, like) or Act.button(label),))


class Walker:
    def __init__(self, window: Window, opening: tuple[Act, ...] = (), failed: Collection[str] = ()) -> None:
        self._window, self._opening, self._failed = window, opening, set(failed)
        window.sharing = False  # walks are few, so each can have its classes loaded afresh
        self._held: set[str] = set()
        self._findings: dict[str, list[_Finding]] = defaultdict(list)
        self._limits: list[str] = []  # the kind of gesture at which each was hit
        self.scripts = 0

    def play(self, walks: Iterable[Walk], *, fresh: bool = False) -> Iterator[tuple[Walk, list[View]]]:
        """Each walk with its views. After a few limits, those that would hit the same again are left out."""
        for walk in walks:
            if fresh or all(self._limits.count(gesture.kind) < _MOST_LIMITS for gesture in walk):
                acts = [*self._opening, *(act for gesture in walk for act in gesture.acts)]
                seen = next(self._window.play([acts], fresh=fresh))
                views, at = [], 0
                for size in (len(self._opening) + 1, *(len(gesture.acts) for gesture in walk)):
                    views += [merged(seen[at : at + size])] if at < len(seen) else []
                    at += size
                if len(views) > 1 and _at_limit(views[-1]):
                    self._limits.append(walk[len(views) - 2].kind)
                yield walk, views

    def judge(self, rules: Rules, runs: Sequence[tuple[Walk, list[View]]]) -> None:
        """First games are judged first, so that a second game answers only for what is new in it."""
        for second in (False, True):
            for walk, views in runs:
                if second == (_restart_at(walk) < len(walk)):
                    self.scripts += 1
                    for outcome in self._outcomes(rules, walk, views):
                        if outcome.message:
                            limit = _at_limit(views[min(outcome.length, len(views) - 1)])
                            self._findings[outcome.check].append(_Finding(outcome, walk, limit))
                        else:
                            self._held.add(outcome.check)
            self._failed |= {check for check in self._findings if self._own(check) and check != RESTART}

    def verdicts(self, rules: Rules, blockers: Mapping[str, Sequence[str]]) -> list[CheckResult]:
        """`blockers` has each check, with those that can keep it from being reached, the nearest first."""
        found = {check: self._confirmed(rules, own) for check in blockers if (own := self._own(check))}
        failed = {check for check, result in found.items() if result.status is Verdict.FAILED}
        failed |= self._failed - found.keys()
        results = []
        for check, causes in blockers.items():
            blocker = next((cause for cause in (*causes, *sorted(failed)) if cause in failed), "")
            if check in found:
                results.append(found[check])
            elif check in self._held:
                results.append(CheckResult(id=check, status=Verdict.PASSED))
            elif blocker:
                results.append(CheckResult(id=check, status=Verdict.NOT_REACHED, blocked_by=blocker))
            else:
                message = "No script could put this to the test."
                results.append(CheckResult(id=check, status=Verdict.UNDECIDED, message=message))
        return results

    def _outcomes(self, rules: Rules, walk: Walk, views: list[View]) -> Iterator[Outcome]:
        restart = _restart_at(walk)
        for outcome in rules.judge(walk, views):
            if outcome.check == RESTART or outcome.length <= restart:
                yield outcome
            elif outcome.message and not self._failed & {outcome.check, *outcome.unless}:
                yield outcome._replace(
                    check=RESTART, message=f"{outcome.message} This happens only after New Game."
                )

    def _own(self, check: str) -> _Finding | None:
        """The check's shortest finding that echoes no other."""
        plain = {c for c, found in self._findings.items() if any(not f.outcome.unless for f in found)}
        own = [f for f in self._findings.get(check, ()) if not (self._failed | plain) & set(f.outcome.unless)]
        return min(own, key=lambda finding: (not finding.outcome.sure, finding.outcome.length), default=None)

    def _again(self, rules: Rules, like: Outcome, walk: Walk, views: list[View]) -> Outcome | None:
        same = (o for o in self._outcomes(rules, walk, views) if o.message and o.check == like.check)
        return next((o for o in same if (o.unless, o.sure) == (like.unless, like.sure)), None)

    def _shrunk(self, rules: Rules, finding: _Finding) -> _Finding:
        def retry(best: _Finding, walks: Iterator[Walk]) -> _Finding | None:
            for walk, views in self.play(walks):
                again = self._again(rules, best.outcome, walk, views)
                if again and again.length < best.outcome.length and not _at_limit(views[-1]):
                    return _Finding(again, walk, False)
            return None

        return shrunk(finding, _shorter, retry) if rules.shrinks and not finding.hit_a_limit else finding

    def _confirmed(self, rules: Rules, finding: _Finding) -> CheckResult:
        """A finding counts only once it has happened again, alone, in a fresh process."""
        outcome, walk, _ = self._shrunk(rules, finding)
        _, views = next(self.play([walk], fresh=True))
        unsure = f"{outcome.message} That didn't happen again when we repeated the script."
        outcome = self._again(rules, outcome, walk, views) or outcome._replace(message=unsure, sure=False)
        walk, views = walk[: outcome.length], views[: outcome.length + 1]
        if (ending := views[-1].ending) and ending.cause is Cause.PACKAGE:
            outcome = outcome._replace(sure=False)  # it may well work on the student's own machine
        gestures = (Gesture("", self._opening), *walk)
        frames = [
            Frame(
                action=g.name or g.kind,
                input=list(map(str, g.acts)),
                printed=clipped(view.shown()),
                board=board,
            )
            for g, view, board in zip(gestures, views, rules.boards(walk, views), strict=False)
        ]
        buttons = {act.text for gesture in walk for act in gesture.acts if act.verb == "button"}
        missing = sorted(buttons - {label for view in views for label in view.buttons})
        return CheckResult(
            id=outcome.check,
            status=Verdict.FAILED if outcome.sure else Verdict.UNDECIDED,
            message=outcome.message,
            moves=[frame.action for frame in frames[1:]],
            input=[line for frame in frames for line in frame.input],
            frames=frames,
            ending=ending,
            hint=f'Your program has no button or choice called "{missing[0]}".' if missing else "",
        )


def _shorter(finding: _Finding) -> Iterator[Walk]:
    for width in (4, 2, 1):
        for first in range(finding.outcome.length - width + 1):
            yield finding.walk[:first] + finding.walk[first + width :]


def _restart_at(walk: Walk) -> int:
    return next((index for index, gesture in enumerate(walk) if gesture.kind == NEW_GAME), len(walk))


def _at_limit(view: View) -> bool:
    return view.ending is not None and view.ending.at_limit
