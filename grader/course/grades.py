"""Settles one student's grade from the result, the lateness and what a person has said."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from textwrap import shorten

from msgspec.structs import replace

from ...engine.wording import counted, points
from ...jobs.intake.unpack import LEFT_OUT
from ..deadline import Deadline
from ..feedback import without_secrets
from ..intake import Student
from ..results import Result, Status, Verdict
from ..scoring import rounded
from .lateness import Lateness, lateness_of
from .overrides import Override
from .reasons import Need, Reason
from .seating import Seat

DID_NOT_START = "It didn't start."


@dataclass(frozen=True, slots=True)
class Grade:
    seat: Seat
    result: Result
    lateness: Lateness = Lateness()
    penalty: float = 0
    override: Override = field(default_factory=Override)
    needs: tuple[Reason, ...] = ()
    exact: float | None = None  # the final score before it is rounded, for a sheet to scale
    markers: tuple[str, ...] = ()  # who gave marks on the review page
    found: Status | None = None  # the grader's status, before anyone settled it
    so_far: float = 0  # the score, if no pending point is given
    to_gain: float = 0  # what all the pending points would add to it, extra credit aside
    extra_to_gain: float = 0
    members: tuple[Student, ...] = ()  # all who hold the work

    @property
    def reasons(self) -> tuple[str, ...]:
        """Why a person must look, and what settles it."""
        return tuple(map(str, self.needs))

    @property
    def remarks(self) -> list[str]:
        """The comment on each criterion, in their order, since a student may not see a hidden one's name."""
        return [self.override.remarks.get(criterion.name, "") for criterion in self.result.criteria]

    @property
    def final(self) -> float | None:
        """The score, once nothing about it is open."""
        return self.result.score if self.result.status is Status.GRADED else None

    def changes(self) -> list[tuple[str, str]]:
        """What lies between the points earned and the score."""
        lines, set_by_hand = [], self.override.score is not None
        if set_by_hand:
            lines.append(("Score set by the instructor", points(self.override.score)))
        elif self.lateness.late:
            days = self.lateness.days
            label = f"{counted(days, 'day')} late" if days else "Late"
            lines.append((label, points(-self.penalty) if self.penalty else ""))
        if (adjustment := self.override.adjustment) and (self.override.adjusts_score or not set_by_hand):
            lines.append(("Adjustment", "+" * (adjustment > 0) + points(adjustment)))
        return lines

    def feedback(self) -> str:
        criteria = without_secrets(self.result).criteria
        lines = [
            f"{c.name}: {points(c.earned)} / {points(c.max)}" + f". {remark}" * bool(remark)
            for c, remark in zip(criteria, self.remarks, strict=True)
        ]
        lines += [f"{label}: {amount}" if amount else label for label, amount in self.changes()]
        return "\n".join(filter(None, [self.override.comment, *lines]))


def settle(
    seat: Seat,
    result: Result,
    override: Override,
    deadline: Deadline,
    *,
    doubts: list[str],
    concerns: Sequence[Reason] = (),
    timed: bool = True,
    markers: tuple[str, ...] = (),
    members: tuple[Student, ...] = (),
) -> Grade:
    """`result` is not yet rounded. `concerns` are about the override, so not even its score settles them.

    `timed` says that the class's download records when work was sent.
    """
    criteria = [
        replace(c, earned=override.points[c.name], pending=0) if c.name in override.points else c
        for c in result.criteria
    ]
    earned = sum(criterion.earned for criterion in criteria)
    pending = sum(criterion.pending for criterion in criteria)
    lateness = lateness_of(seat, override, deadline, timed=timed)
    penalty = deadline.penalty(lateness.days or 0, earned, result.max_score)
    score, with_usual, with_all = (
        max(0.0, total - deadline.penalty(lateness.days or 0, total, result.max_score) + override.adjustment)
        for total in (earned, earned + sum(c.pending for c in criteria if not c.extra), earned + pending)
    )
    gains, found = (with_usual - score, with_all - with_usual), result.status

    unconfirmed = [] if override.checked else doubts
    reasons = [Reason(Need.DOUBT, doubt, 'If that is right, write under "checked".') for doubt in unconfirmed]
    if lateness.question:
        reasons.append(Reason(Need.LATE, lateness.question, 'Give the number under "days late".'))
    if override.score is not None:
        score = max(0.0, override.score + override.adjustment * override.adjusts_score)
        pending, penalty, reasons, gains = 0, 0, [], (0, 0)
    reasons += concerns
    result = replace(result, criteria=criteria, earned=earned, pending=pending)
    status = _status(result, override, bool(reasons))
    exact = score if status is Status.GRADED else None
    result = replace(result, status=status, score=exact)
    if status is Status.HELD:
        reasons = [
            Reason(
                Need.HELD, "It is held back.", 'Take "hold" from under "score", or release it in `review`.'
            )
        ]
    else:
        reasons = [] if status is Status.EXCUSED else [*_open_points(result), *reasons]
    return Grade(
        seat,
        rounded(result),
        lateness,
        round(penalty, 2),
        override,
        tuple(reasons),
        exact,
        markers,
        found=found,
        so_far=round(score, 2),
        to_gain=round(gains[0], 2),
        extra_to_gain=round(gains[1], 2),
        members=members,
    )


def questions_of(result: Result, override: Override, doubts: list[str]) -> dict[str, bool]:
    """What a person must confirm, each with whether this override would confirm it."""
    open_to_doubt = override.score is None
    questions = dict.fromkeys(doubts, open_to_doubt and bool(override.checked))
    if result.status is Status.DID_NOT_START:
        questions[DID_NOT_START] = open_to_doubt and _looked_at(result, override)
    return questions


def _looked_at(result: Result, override: Override) -> bool:
    return bool(override.checked) or any(c.name in override.points for c in result.criteria if not c.manual)


def _status(result: Result, override: Override, doubted: bool) -> Status:
    if override.no_score:
        return override.no_score
    automatic = [criterion for criterion in result.criteria if not criterion.manual]
    if override.score is None:
        if result.status in (Status.MISSING, Status.ERROR) and len(override.points) < len(result.criteria):
            return result.status
        if result.status is Status.DID_NOT_START and not _looked_at(result, override):
            return result.status
        if any(criterion.pending for criterion in automatic):
            return Status.NEEDS_REVIEW
    if doubted:
        return Status.NEEDS_REVIEW
    return Status.PENDING if result.pending else Status.GRADED


def _open_points(result: Result) -> list[Reason]:
    if result.status is Status.ERROR:
        return [
            Reason(Need.ERROR, " ".join(result.notes), 'Run `grade` again, or give the score under "score".')
        ]
    if result.status is Status.MISSING:
        return [Reason(Need.MISSING, "Nothing was sent.", 'To give a 0, write it under "score".')]
    reasons = []
    causes = [check.ending.message.strip() for check in result.checks if check.ending]
    if result.status is not Status.DID_NOT_START:
        causes += [c.message for c in result.checks if c.status is Verdict.UNDECIDED and not c.hidden]
    cause = next((f" ({shorten(text.splitlines()[0], 200).rstrip('.')})" for text in causes if text), "")
    if result.status is Status.DID_NOT_START:
        advice = 'Give points, or accept it by writing under "checked".'
        reasons.append(Reason(Need.START, f"It didn't start{cause}.", advice))
    waiting = [criterion for criterion in result.criteria if criterion.pending and result.pending]
    if not all(criterion.manual for criterion in waiting):
        unread = result.notes and all(check.status is Verdict.UNDECIDED for check in result.checks)
        fact = result.notes[0].partition("\n")[0] if unread else f"The grader couldn't judge it all{cause}."
        advice = 'To read a document here, name it under "keep" in assignment.toml.' * fact.startswith(
            LEFT_OUT
        )
        reasons.append(Reason(Need.UNJUDGED, fact, advice))
    if len(waiting) == len(result.criteria) > 1:
        reasons.append(Reason(Need.POINTS, 'Give every criterion\'s points, or a "score".'))
    elif waiting:
        reasons.append(Reason(Need.POINTS, f"Give points for: {', '.join(c.name for c in waiting)}."))
    return reasons
