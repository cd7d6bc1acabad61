"""The check that a game-over method is defined, and called by code that runs."""

import re
from collections import defaultdict
from collections.abc import Sequence

from ...sandbox.source.outline import Outline, plain
from ..results import CheckResult, Verdict

CHECK = "source.gameover"

_NAME = "gameover"
_OTHER_NAMES = re.compile(r"over$|finish|ended|(game|check|is|has)end|endof|won|win|terminal|done|stopped")


def check_game_over(sources: Sequence[Outline], hooks: frozenset[str], compiles: bool) -> CheckResult:
    """`hooks` are the methods that supplied code calls, by their plain names. `compiles` is known by running it."""
    defined = [(source, f) for source in sources for f in source.functions]
    named = [(source, f) for source, f in defined if _NAME in plain(f.name)]
    written = [(source, f) for source, f in named if not f.stub]
    entries = {f.name for _, f in defined if f.outside or plain(f.name) in hooks | {"main"}}
    surely = _called_from(entries, sources)
    if any(f.name in surely for _, f in written):
        return CheckResult(id=CHECK, status=Verdict.PASSED)

    strangers = {f.name for _, f in defined if f.inherits} if not hooks else set()
    perhaps = _called_from(entries | strangers, sources)
    for source, f in defined:
        if f.name in perhaps and not f.stub and _NAME in plain(f.name):
            return _unsure(f"{f.name} ({source.path}, line {f.line}) is called, but we can't tell from what.")
        if f.name in perhaps and not f.stub and not named and _OTHER_NAMES.search(plain(f.name)):
            return _unsure(
                f"No method is called gameOver. Does {f.name} ({source.path}, line {f.line}) do its job?"
            )
    names = {f.name for _, f in defined}
    for source in (source for source in sources if source.broken):
        if not compiles:
            return _unsure(
                f"We couldn't parse all of {source.path}, so we may have missed the method or its call."
            )
        unseen = source.unparsed | (source.words - names)
        if (named and not names.isdisjoint(source.unparsed)) or any(_NAME in plain(word) for word in unseen):
            return _unsure(
                f"{source.path} has syntax too new for us, so we may have missed the method or its call."
            )
    if not named:
        return _failed(
            "We found no method called gameOver or game_over. Write one, and call it after each move."
        )
    source, f = (written or named)[0]
    where = f"{f.name} ({source.path}, line {f.line})"
    if not written:
        return _failed(f"{where} doesn't look at the game yet. Make it say whether the game is over.")
    callers = sorted({call.inside for s in sources for call in s.calls if call.name == f.name} - {f.name})
    if callers:
        return _failed(
            f"{where} is only called from {callers[0]}, which never runs. Call it after each move."
        )
    return _failed(f"{where} is never called. Call it after each move, with its brackets: {f.name}().")


def _called_from(entries: set[str], sources: Sequence[Outline]) -> set[str]:
    """The names that are called from the top of a file or from an entry, directly or not."""
    calls = defaultdict(set)
    for source in sources:
        for call in source.calls:
            if call.name != call.inside:
                calls[call.inside].add(call.name)
    called: set[str] = set()
    waiting = ["", *entries]
    while waiting:
        new = calls[waiting.pop()] - called
        called |= new
        waiting += new
    return called


def _failed(message: str) -> CheckResult:
    return CheckResult(id=CHECK, status=Verdict.FAILED, message=message)


def _unsure(message: str) -> CheckResult:
    return CheckResult(id=CHECK, status=Verdict.UNDECIDED, message=message)
