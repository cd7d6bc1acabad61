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


class Action(NamedTuple):
    """One action of a script, and the acts that give it to this program."""

    kind: str
    acts: tuple[Act, ...]
    name: str = ""  # in a finding's `moves`, if not the kind


Script = tuple[Action, ...]


class Judgement(NamedTuple):
    """A check held, or with a message it didn't, once `length` actions had been made."""

    check: str
    length: int
    message: str = ""
    unless: tuple[str, ...] = ()  # it is only an echo if one of these fails too
    sure: bool = True


class Rules(NamedTuple):
    """A game's part. Both functions get the view at the start and after each action."""

    judge: Callable[[Script, list[View]], Iterator[Judgement]]
    boards: Callable[[Script, list[View]], list[list[str]]]
    shrinks: bool = False  # a script less any one action is still a script


class _Finding(NamedTuple):
    judgement: Judgement
    script: Script
    hit_a_limit: bool


def stopped(view: View) -> str:
    """How a program that is no longer running came to stop."""
    if view.ending is None or view.ending.cause is Cause.EXIT:
        return "exited"
    return "had to be stopped" if view.ending.at_limit else "crashed"


def pressing(kind: str, view: View, label: str, like: str) -> Action:
    """A missing control is pressed all the same, to no effect, and the finding says that it is missing."""
    return Action(kind, (view.control(label, like) or Act.button(label),))


class Examiner:
    def __init__(self, window: Window, opening: tuple[Act, ...] = (), failed: Collection[str] = ()) -> None:
        self._window, self._opening, self._failed = window, opening, set(failed)
        window.sharing = False  # scripts are few, so each can have its classes loaded afresh
        self._held: set[str] = set()
        self._findings: dict[str, list[_Finding]] = defaultdict(list)
        self._limits: list[str] = []  # the kind of action at which each was hit
        self.scripts = 0

    def play(self, scripts: Iterable[Script], *, fresh: bool = False) -> Iterator[tuple[Script, list[View]]]:
        """Each script with its views. After a few limits, those that would hit the same again are left out."""
        for script in scripts:
            if fresh or all(self._limits.count(action.kind) < _MOST_LIMITS for action in script):
                acts = [*self._opening, *(act for action in script for act in action.acts)]
                seen = next(self._window.play([acts], fresh=fresh))
                views, at = [], 0
                for size in (len(self._opening) + 1, *(len(action.acts) for action in script)):
                    views += [merged(seen[at : at + size])] if at < len(seen) else []
                    at += size
                if len(views) > 1 and _at_limit(views[-1]):
                    self._limits.append(script[len(views) - 2].kind)
                yield script, views

    def judge(self, rules: Rules, runs: Sequence[tuple[Script, list[View]]]) -> None:
        """First games are judged first, so that a second game answers only for what is new in it."""
        for second in (False, True):
            for script, views in runs:
                if second == (_restart_at(script) < len(script)):
                    self.scripts += 1
                    for judgement in self._judgements(rules, script, views):
                        if judgement.message:
                            limit = _at_limit(views[min(judgement.length, len(views) - 1)])
                            self._findings[judgement.check].append(_Finding(judgement, script, limit))
                        else:
                            self._held.add(judgement.check)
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

    def _judgements(self, rules: Rules, script: Script, views: list[View]) -> Iterator[Judgement]:
        restart = _restart_at(script)
        for judgement in rules.judge(script, views):
            if judgement.check == RESTART or judgement.length <= restart:
                yield judgement
            elif judgement.message and not self._failed & {judgement.check, *judgement.unless}:
                yield judgement._replace(
                    check=RESTART, message=f"{judgement.message} This happens only after New Game."
                )

    def _own(self, check: str) -> _Finding | None:
        """The check's shortest finding that echoes no other."""
        plain = {c for c, found in self._findings.items() if any(not f.judgement.unless for f in found)}
        own = [
            f for f in self._findings.get(check, ()) if not (self._failed | plain) & set(f.judgement.unless)
        ]
        return min(
            own, key=lambda finding: (not finding.judgement.sure, finding.judgement.length), default=None
        )

    def _again(self, rules: Rules, like: Judgement, script: Script, views: list[View]) -> Judgement | None:
        same = (j for j in self._judgements(rules, script, views) if j.message and j.check == like.check)
        return next((j for j in same if (j.unless, j.sure) == (like.unless, like.sure)), None)

    def _shrunk(self, rules: Rules, finding: _Finding) -> _Finding:
        def retry(best: _Finding, scripts: Iterator[Script]) -> _Finding | None:
            for script, views in self.play(scripts):
                again = self._again(rules, best.judgement, script, views)
                if again and again.length < best.judgement.length and not _at_limit(views[-1]):
                    return _Finding(again, script, False)
            return None

        return shrunk(finding, _shorter, retry) if rules.shrinks and not finding.hit_a_limit else finding

    def _confirmed(self, rules: Rules, finding: _Finding) -> CheckResult:
        """A finding counts only once it has happened again, alone, in a fresh process."""
        judgement, script, _ = self._shrunk(rules, finding)
        _, views = next(self.play([script], fresh=True))
        unsure = f"{judgement.message} That didn't happen again when we repeated the script."
        judgement = self._again(rules, judgement, script, views) or judgement._replace(
            message=unsure, sure=False
        )
        script, views = script[: judgement.length], views[: judgement.length + 1]
        if (ending := views[-1].ending) and ending.cause is Cause.PACKAGE:
            judgement = judgement._replace(sure=False)  # it may well work on the student's own machine
        actions = (Action("", self._opening), *script)
        frames = [
            Frame(
                action=action.name or action.kind,
                input=list(map(str, action.acts)),
                printed=clipped(view.shown()),
                board=board,
            )
            for action, view, board in zip(actions, views, rules.boards(script, views), strict=False)
        ]
        buttons = {act.text for action in script for act in action.acts if act.verb == "button"}
        missing = sorted(buttons - {label for view in views for label in view.buttons})
        return CheckResult(
            id=judgement.check,
            status=Verdict.FAILED if judgement.sure else Verdict.UNDECIDED,
            message=judgement.message,
            moves=[frame.action for frame in frames[1:]],
            input=[line for frame in frames for line in frame.input],
            frames=frames,
            ending=ending,
            hint=f'Your program has no button or choice called "{missing[0]}".' if missing else "",
        )


def _shorter(finding: _Finding) -> Iterator[Script]:
    for width in (4, 2, 1):
        for first in range(finding.judgement.length - width + 1):
            yield finding.script[:first] + finding.script[first + width :]


def _restart_at(script: Script) -> int:
    return next((index for index, action in enumerate(script) if action.kind == NEW_GAME), len(script))


def _at_limit(view: View) -> bool:
    return view.ending is not None and view.ending.at_limit
