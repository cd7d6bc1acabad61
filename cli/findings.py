"""Shows a result in the terminal, in the words that a first-year student needs."""

import sys
import textwrap
from collections import defaultdict

import click
from tabulate import tabulate

from ..grader.assignment import Assignment
from ..grader.feedback import finding_text
from ..grader.results import CheckResult, CriterionResult, Result, Status, Verdict
from .terminal import printable

_WIDTH = 96
_SIGNS = {
    Verdict.PASSED: ("✓", "ok", "green"),
    Verdict.FAILED: ("✗", "x", "red"),
    Verdict.NOT_REACHED: ("–", "-", "yellow"),
    Verdict.UNDECIDED: ("?", "?", "yellow"),
}
_STATUS = {
    Status.NEEDS_REVIEW: "A person must look at this before the score is final.",
    Status.DID_NOT_START: "The program didn't start, so it earned nothing for how it plays.",
}


def show_result(assignment: Assignment, result: Result) -> None:
    waiting = f", with {result.pending:g} more waiting for a person" if result.pending else ""
    title = printable(assignment.title or assignment.name)
    click.secho(f"{title}: {result.earned:g} / {result.max_score:g}{waiting}", bold=True)
    _paragraph(_STATUS.get(result.status, ""))
    _paragraph(result.reading and f"How we read it: {result.reading}.")
    _paragraph(_coverage(result.coverage))
    verdicts = {check.id: check.status for check in result.checks}
    rows = [_row(criterion, verdicts) for criterion in result.criteria]
    click.echo(
        "\n"
        + tabulate(rows, tablefmt="plain", colalign=("left", "left", "right", "left"), disable_numparse=True)
    )
    for check in result.checks:
        if check.status in (Verdict.FAILED, Verdict.UNDECIDED) and (check.message or check.hidden):
            _finding(check, assignment.door)
    _unjudged(result.checks)
    if assignment.explore:
        click.echo(
            "\nExploring found " + ("these, which cost no points:" if result.explored else "nothing more.")
        )
    for check in result.explored:
        _finding(check, assignment.door)
    for note in result.notes:
        click.echo()
        _paragraph(note)


def _sign(verdict: Verdict) -> str:
    fancy, plain, colour = _SIGNS[verdict]
    return click.style(fancy if "utf" in (sys.stdout.encoding or "").lower() else plain, fg=colour)


def _paragraph(text: str, indent: str = "") -> None:
    for line in printable(text).splitlines():
        click.echo(
            textwrap.fill(
                line, _WIDTH, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
            )
        )


def _coverage(coverage: dict[str, int]) -> str:
    if not coverage.get("scripts") or "positions" not in coverage:
        return ""
    seen, whole = coverage["positions"], coverage.get("all_positions")
    positions = f"all {seen:,}" if seen == whole else f"{seen:,} of the {whole:,}" if whole else f"{seen:,}"
    return f"What we tried: {coverage['scripts']:,} scripts, which reached {positions} positions."


def _row(criterion: CriterionResult, verdicts: dict[str, Verdict]) -> list[str]:
    own = {verdicts[check] for check in criterion.checks}
    worst = next(
        (verdict for verdict in (Verdict.FAILED, Verdict.NOT_REACHED) if verdict in own), Verdict.PASSED
    )
    remarks = ["extra credit"] * criterion.extra + ["given by a person"] * criterion.manual
    if criterion.pending and not criterion.manual:
        remarks.append(f"{criterion.pending:g} undecided")
    sign = _sign(Verdict.UNDECIDED if criterion.pending and worst is Verdict.PASSED else worst)
    points = f"{criterion.earned:g} / {criterion.max:g}"
    return [sign if own or criterion.pending else "", printable(criterion.name), points, ", ".join(remarks)]


def _finding(check: CheckResult, door: str) -> None:
    click.echo(
        f"\n{_sign(check.status)} {click.style(printable(check.title), bold=True)}  ({printable(check.id)})"
    )
    click.echo(textwrap.indent(printable(finding_text(check, door)), "  "))


def _unjudged(checks: list[CheckResult]) -> None:
    groups = defaultdict(list)
    for check in checks:
        if check.status is Verdict.NOT_REACHED:
            groups[check.status, f"We can't try these until {check.blocked_by} passes:"].append(check)
        elif check.status is Verdict.UNDECIDED and not check.message:
            groups[check.status, "These wait for a person:"].append(check)
    for (verdict, heading), group in groups.items():
        click.echo(f"\n{_sign(verdict)} {heading}")
        for check in group:
            _paragraph(check.title, "    ")
