"""One criterion as a block of text, for the services that show a test for each."""

from ...engine.text import plain_text
from ..feedback import verdict_text
from ..results import CriterionResult, Result, Verdict

_MOST_CHARACTERS = 3000  # of one finding


def criterion_text(criterion: CriterionResult, result: Result, door: str) -> str:
    lines = ["A person gives these points."] if criterion.manual else []
    for check in result.checks:
        if check.id in criterion.checks:
            lines.append(f"[{check.status}] {check.title} ({check.id})")
            if check.status is not Verdict.PASSED:
                text = verdict_text(check, result, door)[:_MOST_CHARACTERS]
                lines += [*(f"    {line}".rstrip() for line in text.split("\n")), ""]
    return plain_text("\n".join(lines).rstrip() or "None of its checks applies to this program.")
