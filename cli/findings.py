"""Shows a result in the terminal, in the words that a first-year student needs."""

import sys
import textwrap
from collections.abc import Sequence

import click
from tabulate import tabulate

from ..grader.assignment import Assignment
from ..grader.feedback import (
    SIGNS,
    finding_text,
    findings,
    headline,
    how_read,
    share_text,
    unjudged,
    what_ran,
    what_tried,
)
from ..grader.results import CheckResult, CriterionResult, Result, Status, Verdict
from .terminal import printable

_WIDTH = 96
_PLAIN_SIGNS = str.maketrans({"✓": "ok", "✗": "x", "–": "-"})
_COLOURS = {Verdict.PASSED: "green", Verdict.FAILED: "red"}
_STATUS = {
    Status.NEEDS_REVIEW: "A person must look at this before the score is final.",
    Status.DID_NOT_START: "The program didn't start, so it earned nothing for how it plays.",
}


def show_result(
    assignment: Assignment, result: Result, sources: Sequence[str] = (), closing: Sequence[str] = ()
) -> None:
    title = printable(assignment.title or assignment.name)
    click.secho(f"{title}: {headline(assignment, result, secrets=True)}", bold=True)
    _paragraph(_STATUS.get(result.status, ""))
    _paragraph("\n".join(result.doubts))
    _paragraph(what_ran(result, sources))
    _paragraph(how_read(result))
    _paragraph(what_tried(result))
    verdicts = {check.id: check.status for check in result.checks}
    rows = [_row(criterion, verdicts) for criterion in result.criteria]
    click.echo(
        "\n"
        + tabulate(rows, tablefmt="plain", colalign=("left", "left", "right", "left"), disable_numparse=True)
    )
    if parts := [f"{check.id}: {text}." for check in result.checks if (text := share_text(check, result))]:
        click.echo()
        _paragraph("\n".join(parts))
    for check in findings(result):
        _finding(check, assignment.door)
    for (verdict, heading), titles in unjudged(result).items():
        click.echo(f"\n{_sign(verdict)} {heading}")
        _paragraph("\n".join(titles), "    ")
    if assignment.explore:
        click.echo(
            "\nExploring found " + ("these, which cost no points:" if result.explored else "nothing more.")
        )
    for check in result.explored:
        _finding(check, assignment.door)
    for note in (*result.notes, *closing):
        click.echo()
        _paragraph(note)


def _sign(verdict: Verdict) -> str:
    sign, fancy = SIGNS[verdict], "utf" in (sys.stdout.encoding or "").lower()
    return click.style(sign if fancy else sign.translate(_PLAIN_SIGNS), fg=_COLOURS.get(verdict, "yellow"))


def _paragraph(text: str, indent: str = "") -> None:
    for line in printable(text).splitlines():
        click.echo(
            textwrap.fill(
                line, _WIDTH, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
            )
        )


def _row(criterion: CriterionResult, verdicts: dict[str, Verdict]) -> list[str]:
    own = {verdicts[check] for check in criterion.checks}
    worst = next(
        (verdict for verdict in (Verdict.FAILED, Verdict.NOT_REACHED) if verdict in own), Verdict.PASSED
    )
    remarks = ["extra credit"] * criterion.extra + ["given by a person"] * criterion.manual
    if criterion.pending and not criterion.manual:
        remarks.append(f"{criterion.pending:g} undecided")
    if worst is Verdict.PASSED and own and criterion.earned + criterion.pending < criterion.max - 0.01:
        worst = Verdict.NOT_REACHED  # in some of its cases
    sign = _sign(Verdict.UNDECIDED if criterion.pending and worst is Verdict.PASSED else worst)
    points = f"{criterion.earned:g} / {criterion.max:g}"
    return [sign if own or criterion.pending else "", printable(criterion.name), points, ", ".join(remarks)]


def _finding(check: CheckResult, door: str) -> None:
    click.echo(
        f"\n{_sign(check.status)} {click.style(printable(check.title), bold=True)}  ({printable(check.id)})"
    )
    click.echo(textwrap.indent(printable(finding_text(check, door)), "  "))
