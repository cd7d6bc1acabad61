"""Puts a result into plain words for a student, wherever they are shown."""

import textwrap
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from ..engine.wording import listed
from ..sandbox import Ending
from .assignment import Assignment
from .results import CheckResult, CriterionResult, Look, Result, Status, Verdict

SIGNS = {Verdict.PASSED: "✓", Verdict.FAILED: "✗", Verdict.NOT_REACHED: "–", Verdict.UNDECIDED: "?"}

_CALLED = ("api", "bot")  # the doors whose findings show calls
_CLICKED = ("clicks", "window")
_WIDTH = 94
_LAST_LINES = 24
_MOST_LISTED = 3  # checks that couldn't be tried for one reason; more are only counted


class Part(NamedTuple):
    """A piece of a finding: a sentence, and what it leads into. It holds the program's text, not yet made safe."""

    kind: Literal["message", "board", "typed", "clicks", "calls", "output", "ending", "where", "hint"]
    words: str
    lines: Sequence[str] = ()

    @property
    def block(self) -> str:
        """The lines, for a medium that has only text."""
        if self.kind == "typed":  # each on a line of its own, if a space would make one look like two
            gap = "\n" if any(" " in line for line in self.lines) else "  "
            return gap.join(line or "(nothing)" for line in self.lines)
        return ("; " if self.kind == "clicks" else "\n").join(self.lines)


def without_secrets(result: Result) -> Result:
    """Of a hidden script only the verdict is left: even its name can give it away."""
    hidden = [check for check in result.checks if check.hidden]
    masks = {
        check.id: CheckResult(
            id=f"script.hidden-{number}",
            status=check.status,
            title=f"Hidden script {number}",
            blocked_by=check.blocked_by,
            hidden=True,
        )
        for number, check in enumerate(hidden, 1)
    }

    def masked(criterion: CriterionResult) -> CriterionResult:
        secret = criterion.checks and all(id in masks for id in criterion.checks)
        return replace(
            criterion,
            name=masks[criterion.checks[0]].title if secret else criterion.name,
            checks=[masks[id].id if id in masks else id for id in criterion.checks],
            evidence=[],
        )

    checks = [masks.get(check.id, check) for check in result.checks]
    return replace(result, checks=checks, criteria=[masked(criterion) for criterion in result.criteria])


def extra_checks(result: Result) -> set[str]:
    """The checks that count only towards extra credit."""
    extra = {id for criterion in result.criteria if criterion.extra for id in criterion.checks}
    return extra - {id for criterion in result.criteria if not criterion.extra for id in criterion.checks}


def is_right(result: Result) -> bool:
    """Whether every check passed, extra credit aside. Manual points may still be to come."""
    extra = extra_checks(result)
    passed = all(check.status is Verdict.PASSED or check.id in extra for check in result.checks)
    return passed and result.status in (Status.GRADED, Status.PENDING)


def headline(assignment: Assignment, result: Result, *, secrets: bool = False) -> str:
    """Such as "7 / 10, with 2 for hidden scripts and 1 waiting for a person".

    What hidden scripts earned is left out, unless the reader may know `secrets`.
    """
    secret = {check.id for check in result.checks if check.hidden and not secrets}
    unseen = [c for c in result.criteria if c.checks and secret.issuperset(c.checks)]
    open_extra = min(result.pending, sum(c.pending for c in result.criteria if c.extra))
    later = {
        "for hidden scripts": assignment.hidden_points + sum(c.max for c in unseen),
        "waiting for a person": result.pending - open_extra - sum(c.pending for c in unseen),
        "of extra credit still open": open_extra,
    }
    rest = " and ".join(f"{round(points, 2):g} {kind}" for kind, points in later.items() if round(points, 2))
    earned = round(result.earned - sum(c.earned for c in unseen), 2)
    extra = extra_in(earned, result)
    shown = f"{round(earned - extra, 2):g} / {result.max_score:g}"
    return shown + f" + {extra:g} extra credit" * bool(extra) + f", with {rest}" * bool(rest)


def extra_in(score: float, result: Result) -> float:
    """The part of a score that is extra credit, and so is not out of the maximum."""
    return round(min(score, sum(criterion.earned for criterion in result.criteria if criterion.extra)), 2)


def share_text(check: CheckResult, result: Result) -> str:
    """Why the check earned only a part of its points, where it did."""
    share = check.share
    if not (share and any(c.partial and check.id in c.checks for c in result.criteria)):
        return ""
    if check.status is Verdict.PASSED:
        return f"Another fault let us try only {share.held} of its {share.total} cases"
    unknown = f", and we couldn't try {share.pending}" * bool(share.pending)
    return f"It holds in {share.held} of its {share.total} cases{unknown}"


def what_ran(result: Result, sources: Sequence[str] = ()) -> str:
    """`sources` are all the files of that program."""
    used = [path for path in sources if path != result.program]
    beside = f" with {listed(used, 30)}" * bool(used)
    runtime = result.runtime and f", on {result.runtime}"
    return result.program and f"What we ran: {result.program}{beside}{runtime}."


def how_read(result: Result) -> str:
    return result.reading and f"How we read it: {result.reading.rstrip('.')}."


def what_tried(result: Result) -> str:
    scripts, seen, whole = map(result.coverage.get, ("scripts", "positions", "all_positions"))
    if not (scripts and seen):
        return ""
    positions = f"all {seen:,}" if seen == whole else f"{seen:,} of the {whole:,}" if whole else f"{seen:,}"
    return f"What we tried: {scripts:,} scripts, which reached {positions} positions."


def findings(result: Result) -> list[CheckResult]:
    """The checks that are told in full. Of those that are undecided for one reason, only the first is."""
    told: dict[object, CheckResult] = {}
    for check in result.checks:
        if check.status is Verdict.FAILED:
            told[check.id] = check
        elif check.status is Verdict.UNDECIDED and (check.message or check.frames):
            told.setdefault((check.message, repr(check.frames)), check)
    return list(told.values())


def unjudged(result: Result) -> dict[tuple[Verdict, str], list[str]]:
    """The titles of the other checks that didn't pass, by their verdict and a heading. Many get only the heading."""
    groups, told = defaultdict(list), findings(result)
    for check in result.checks:
        if check.status in (Verdict.NOT_REACHED, Verdict.UNDECIDED) and check not in told:
            groups[check.status, check.blocked_by * (check.status is Verdict.NOT_REACHED)].append(check.title)
    listed = {}
    for (verdict, blocker), titles in groups.items():
        if len(titles) > _MOST_LISTED:
            listed[verdict, _heading(verdict, blocker, f"{len(titles)} other checks") + "."] = []
        else:
            listed[verdict, _heading(verdict, blocker, "these") + ":"] = titles
    return listed


def folded(criterion: CriterionResult, result: Result) -> tuple[list[CheckResult], list[tuple[Verdict, str]]]:
    """The criterion's checks that are listed one by one, and a line for each long list of those that weren't tried."""
    found = {check.id: check for check in result.checks}
    own = [found[id] for id in criterion.checks if id in found]
    told = findings(result)
    reasons = {
        check.id: (check.status, check.blocked_by)
        for check in own
        if check.status in (Verdict.NOT_REACHED, Verdict.UNDECIDED) and check not in told
    }
    long = {reason: count for reason, count in Counter(reasons.values()).items() if count > _MOST_LISTED}
    lines = [
        (verdict, f"{count} checks were left to your instructor.")
        if verdict is Verdict.UNDECIDED and not (criterion.pending and result.pending)
        else (verdict, _heading(verdict, blocker, f"{count} checks") + ".")
        for (verdict, blocker), count in long.items()
    ]
    return [check for check in own if reasons.get(check.id) not in long], lines


def settled_checks(result: Result) -> set[str]:
    """The undecided checks on which no point waits any longer."""
    waiting = {id for criterion in result.criteria if criterion.pending for id in criterion.checks}
    undecided = {check.id for check in result.checks if check.status is Verdict.UNDECIDED}
    return undecided - waiting if result.pending else undecided


def _heading(verdict: Verdict, blocker: str, which: str) -> str:
    if verdict is Verdict.NOT_REACHED:
        return f"We can't try {which} until {blocker} passes"
    return f"{which.capitalize()} wait for a person"


def verdict_text(check: CheckResult, result: Result, door: str) -> str:
    """Why a check didn't pass."""
    if check.status is Verdict.NOT_REACHED:
        return f"We can't try this until {check.blocked_by} passes."
    if check.status is Verdict.UNDECIDED:
        reason = finding_text(check, door) or "\n".join(result.notes)
        return f"Undecided: a person must look at this.\n{reason}".strip()
    return finding_text(check, door)


def finding_parts(check: CheckResult, door: str) -> list[Part]:
    """What went wrong, and how to see it again. Every medium shows these words, in this order."""
    if check.hidden:
        return [Part("message", "This script is hidden.")]
    door = "window" if check.look and check.look.window else door
    parts = [
        Part("message", check.message),
        _board(check, door),
        _chance(check, door),
        _script(check, door),
        _output(check, door),
        check.ending and ending_part(check.ending),
        _where(check),
        Part("hint", check.hint),
    ]
    return [part for part in parts if part and (part.words or part.lines)]


def _board(check: CheckResult, door: str) -> Part | None:
    if not (check.frames and check.frames[-1].board):
        return None
    words = check.caption or ("" if door == "api" and not check.input else "The board should be:")
    return Part("board", words, _drawn(check.frames[-1].board, look_of(check, door)))


def look_of(check: CheckResult, door: str) -> Look:
    """How to draw a finding's boards. Only a console program has a numbering of its own."""
    board = check.frames[-1].board if check.frames else []
    look = check.look or (Look() if door in ("console", "bot") else Look.from_zero(board))
    height, width = len(board), len(board[0]) if board else 0
    return replace(
        look,
        rows=look.rows * (len(look.rows) == height),
        columns=look.columns * (len(look.columns) == width),
        cells=look.cells * (len(look.cells) == height * width),
        symbols=look.symbols or list(check.marks) * (len(check.marks) == 2),
    )


def _drawn(board: Sequence[str], look: Look) -> list[str]:
    """The rows as text, with their labels. An empty cell shows its own name, if that can't be taken for a mark."""
    told_apart = len(set(look.symbols)) == 2 and all(look.symbols)
    symbols = dict(zip("XO", look.symbols if told_apart else "XO", strict=True))
    names = look.cells * set(symbols.values()).isdisjoint(look.cells)
    rows = [
        [
            names[top * len(row) + left] if names and cell == "." else symbols.get(cell, cell)
            for left, cell in enumerate(row)
        ]
        for top, row in enumerate(board)
    ]
    rows = [look.columns, *rows] if look.columns else rows
    width = max(len(cell) for row in rows for cell in row or [""])
    lines = [" ".join(cell.rjust(width) for cell in row) for row in rows]
    if not look.rows:
        return lines
    labels = [""] * bool(look.columns) + look.rows
    margin = max(map(len, labels))
    return [f"{label:>{margin}}  {line}" for label, line in zip(labels, lines, strict=True)]


def _where(check: CheckResult) -> Part | None:
    where, ending = check.where, check.ending
    if where is None or (ending and (ending.file, ending.line) == (where.file, where.line)):
        return None
    return Part("where", f"The fault showed at {where.file}, line {where.line}. Its cause may lie elsewhere.")


def _script(check: CheckResult, door: str) -> Part | None:
    if door in _CALLED and check.input:
        return Part("calls", "To see it, make these calls:", check.input)
    if door == "api":
        calls = [frame.action for frame in check.frames]
        return Part("calls", "To see it, make these calls:", calls) if len(calls) > 1 else None
    if not check.input:
        return None
    if door in _CLICKED:
        return Part("clicks", "To see it, run your program and do this:", check.input)
    run = "run your program and " * (check.seed is None)
    return Part("typed", f"To see it, {run}type these, with Enter after each:", check.input)


def _chance(check: CheckResult, door: str) -> Part | None:
    if door == "window" and check.seed is not None:
        return Part(
            "hint", "This rests on your program's random choices, so it may take several tries to see it."
        )
    words = "This rests on your program's random choices. To get the ones that we got, start it from its folder with:"
    return None if check.seed is None else Part("calls", words, [f"boardmark play . --seed {check.seed}"])


def _output(check: CheckResult, door: str) -> Part | None:
    """What followed the last input; with no input, all of it."""
    answered = check.input and check.frames
    text = check.frames[-1].printed if answered else "".join(frame.printed for frame in check.frames)
    verb = "then " * bool(answered) + ("showed" if door in _CLICKED else "printed")
    verb = "then gave" if answered and door in _CALLED else verb
    if not text.strip():
        nothing = "no words" if door == "window" else "nothing"
        return Part("output", f"Your program {verb} {nothing}.") if answered and door not in _CALLED else None
    lines = text.strip("\n").rstrip().split("\n")
    if len(lines) > _LAST_LINES:
        lines = [*lines[:3], "...", *lines[-_LAST_LINES + 4 :]]
    return Part("output", f"Your program {verb}:", [line[:200].rstrip() for line in lines])


def ending_part(ending: Ending) -> Part:
    where = ending.place and f"{ending.place}: "
    return Part("ending", where + ending.message, ending.source.strip().splitlines())


def finding_text(check: CheckResult, door: str) -> str:
    paragraphs = []
    for part in finding_parts(check, door):
        as_drawn = part.kind in ("board", "output")
        block = textwrap.indent(part.block, "  ") if as_drawn else _wrapped(part.block, "  ")
        paragraphs.append("\n".join(filter(None, [_wrapped(part.words), block])))
    return "\n\n".join(paragraphs)


def _wrapped(text: str, indent: str = "") -> str:
    return "\n".join(
        textwrap.fill(line, _WIDTH, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False)
        for line in text.splitlines()
    )
