"""Puts a result into plain words for a student, wherever they are shown."""

import textwrap

from msgspec.structs import replace

from .assignment import Assignment
from .results import CheckResult, CriterionResult, Result, Status, Verdict

_WIDTH = 94
_LAST_LINES = 24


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


def to_come(assignment: Assignment, result: Result) -> str:
    """Such as "7 of 7 here; 2 hidden and 1 manual to come". Empty if there is nothing more."""
    secret = {check.id for check in result.checks if check.hidden}
    unseen = [c for c in result.criteria if c.checks and secret.issuperset(c.checks)]
    here = [c for c in result.criteria if not c.manual and c not in unseen]
    later = {
        "hidden": assignment.hidden_points + sum(c.max for c in unseen),
        "manual": sum(c.max for c in result.criteria if c.manual and not c.extra),
    }
    if not any(later.values()):
        return ""
    earned, most = sum(c.earned for c in here if not c.extra), sum(c.max for c in here if not c.extra)
    extra = sum(c.earned for c in here if c.extra)
    plus = f", plus {extra:g} extra" if extra else ""
    rest = " and ".join(f"{points:g} {kind}" for kind, points in later.items() if points)
    return f"{earned:g} of {most:g} here{plus}; {rest} to come"


def verdict_text(check: CheckResult, result: Result, door: str) -> str:
    """Why a check didn't pass."""
    if check.status is Verdict.NOT_REACHED:
        return f"We can't try this until {check.blocked_by} passes."
    if check.status is Verdict.UNDECIDED:
        reason = finding_text(check, door) or "\n".join(result.notes)
        return f"Undecided: a person must look at this.\n{reason}".strip()
    return finding_text(check, door)


def finding_text(check: CheckResult, door: str) -> str:
    """What went wrong, and how to see it again. It holds the program's own text, not yet made safe."""
    if check.hidden:
        return "This script is hidden."
    last = check.frames[-1] if check.frames else None
    parts = [_wrapped(check.message)]
    if last and last.board:
        marks = str.maketrans("XO", check.marks if len(check.marks) == 2 else "XO")
        rows = [f"  {' '.join(row.translate(marks))}" for row in last.board]
        parts.append("\n".join(["The board should be:"] * (door != "api") + rows))
    parts.append("\n".join(_calls(check) if door == "api" else _steps(check, door)))
    if ending := check.ending:
        where = ending.place and f"{ending.place}: "
        parts.append(
            f"{_wrapped(where + ending.message)}\n{_wrapped(ending.source.strip(), '    ')}".rstrip()
        )
    parts.append(_wrapped(check.hint))
    return "\n\n".join(filter(None, parts))


def _calls(check: CheckResult) -> list[str]:
    lines = []
    if len(check.frames) > 1:
        lines += ["To see it, make these calls:", *(_wrapped(frame.action, "  ") for frame in check.frames)]
    printed = "".join(frame.printed for frame in check.frames)
    return lines + (_printed(printed, "printed") if printed.strip() else [])


def _steps(check: CheckResult, door: str) -> list[str]:
    lines = []
    if check.input and door == "clicks":
        lines += ["To see it, run your program and do this:", _wrapped("; ".join(check.input), "  ")]
    elif check.input:
        typed = _wrapped("  ".join(map(_typed, check.input)), "  ")
        lines += ["To see it, run your program and type each of these, then Enter:", typed]
    if check.frames and (check.frames[-1].printed.strip() or check.input):
        verb = "then " * bool(check.input) + ("showed" if door == "clicks" else "printed")
        lines += _printed(check.frames[-1].printed, verb)
    return lines


def _typed(line: str) -> str:
    """Quotes keep a line with a space in it apart from two lines."""
    return "(nothing)" if not line else f'"{line}"' if " " in line else line


def _printed(text: str, verb: str) -> list[str]:
    if not text.strip():
        return [f"Your program {verb} nothing."]
    lines = text.strip("\n").rstrip().split("\n")
    if len(lines) > _LAST_LINES:
        lines = [*lines[:3], "...", *lines[-_LAST_LINES + 4 :]]
    return [f"Your program {verb}:", *(f"  {line[:200]}".rstrip() for line in lines)]


def _wrapped(text: str, indent: str = "") -> str:
    return "\n".join(
        textwrap.fill(line, _WIDTH, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False)
        for line in text.splitlines()
    )
