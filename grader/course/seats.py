"""One student's place in the class."""

from dataclasses import dataclass

from ..intake import Student, Submission
from .roster import Member


@dataclass(frozen=True, slots=True)
class Seat:
    """The members of a team hold the same submission."""

    student: Student
    submission: Submission | None = None
    rows: tuple[Member, ...] = ()  # the student's, in the sheet and the roster
    team_rows: tuple[Member, ...] = ()  # those of all who hold the submission
    in_sheet: Member | None = None
    unlisted: tuple[str, ...] = ()  # it sent work, but isn't in these rosters or sheets
    team: str = ""
    added: tuple[str, ...] = ()  # the names of files beside the download that were taken for this student's
    reply: str = ""  # that of the submission which this student sent
    folder: str = ""  # the id as a name that every system takes

    @property
    def ids(self) -> tuple[str, ...]:
        return self.student.id, *self.student.aliases


def add_record(submission: Submission, row: Member) -> None:
    """What a list says of when the work was sent. The LMS's own time comes first."""
    times = [time for time in (row.sent, row.sent_from) if time]
    if times and not submission.sent:
        submission.sent = times.pop(0)
    submission.other_times += tuple(times)
    submission.unread_time = submission.unread_time or row.unread_time
    if row.draft:
        add_doubt(submission, f'Its status is "{row.draft}", so it may never have been handed in.')


def add_doubt(submission: Submission, doubt: str) -> None:
    if doubt and doubt not in submission.doubts:
        submission.doubts = [*submission.doubts, doubt]
