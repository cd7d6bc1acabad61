"""Grades a class, from its download to the files in the output folder."""

import json
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from ...engine.wording import listed
from ...jobs import Store, write_atomically
from ...sandbox import Isolation
from ..assignment import Assignment
from ..intake import Download, Work, wanted_by
from ..results import Result, Status, Verdict
from ..scoring import score
from ..submission import for_a_person
from .examining import Examined, examine_class
from .gradebook import Gradebook
from .grades import Grade, settle
from .ledger import Ledger
from .overrides import Override, read_overrides, shared_with_team, start_overrides
from .roster import Roster
from .seating import Seat, seat_class, strays_of
from .sheets import Sheet
from .upload import UPLOAD, upload_of

STATE = ".boardmark"
STUDENT_FILES = ("result.json", "report.html", "review.html")


class Course:
    """A class that is ready to grade. Making one checks every table, so a mistake costs no waiting."""

    def __init__(
        self,
        assignment: Assignment,
        download: Download,
        output: Path,
        roster: Roster | None = None,
        sheet: Sheet | None = None,
    ) -> None:
        self._assignment, self._download, self._output, self._sheet = assignment, download, output, sheet
        self._rosters = [each for each in (sheet and sheet.roster, roster) if each]
        self.seats = seat_class(download, self._rosters, wanted_by(assignment))
        start_overrides(output / "overrides.csv", assignment, self.seats)
        self._overrides = read_overrides(output / "overrides.csv", assignment, self.seats)
        sent = [seat.submission for seat in self.seats if seat.submission]
        self._timed = any(submission.sent or submission.late is not None for submission in sent)

    def grade(
        self, isolation: Isolation, executor: Executor, each: Callable[[Grade, Work], None]
    ) -> Gradebook:
        """Calls `each` as a student is finished, with the findings and files that the gradebook drops."""
        strays = strays_of(self._download, self.seats)
        book = Gradebook(self._assignment, self._download.layout, strays, self._notes())
        ledger, store = Ledger(self._output / STATE / "ledger.json"), Store(self._output / STATE / "examined")
        for team, work, examined in examine_class(
            self._assignment, self._teams(), isolation, store, executor
        ):
            if examined.unequipped and examined.error not in book.problems:
                book.problems.append(examined.error)
            result = self._result(examined, isolation)
            said = [self._overrides.get(seat.student.id, Override()) for seat in team]
            for seat, own in zip(team, said, strict=True):
                override = shared_with_team(own, said)
                outdated = ledger.is_outdated(seat, override, work.files)
                deadline = self._assignment.deadline
                grade = settle(
                    seat, result, override, deadline, doubts=work.doubts, outdated=outdated, timed=self._timed
                )
                text = json.dumps(msgspec.to_builtins(grade.result), indent=2) + "\n"
                refresh(self._output / "students" / seat.folder / "result.json", text)
                each(grade, work)
                book.add(grade)
        book.grades.sort(key=lambda grade: grade.seat.student.id)
        ledger.save()
        refresh(self._output / "gradebook.csv", book.to_csv())
        self._fill_sheet(book)
        self._remove_departed()
        return book

    def _teams(self) -> list[list[Seat]]:
        teams: dict[int, list[Seat]] = defaultdict(list)
        for seat in self.seats:
            teams[id(seat.submission or seat)].append(seat)
        return list(teams.values())

    def _result(self, examined: Examined, isolation: Isolation) -> Result:
        if examined.examination:
            return score(self._assignment, examined.examination, isolation)
        result = score(self._assignment, for_a_person(self._assignment, examined.error), isolation)
        if examined.error:
            return replace(result, status=Status.ERROR)
        # Only hidden checks stay, since they tell the reports whose names to keep secret.
        hidden = {c.id: replace(c, status=Verdict.NOT_REACHED) for c in result.checks if c.hidden}
        criteria = [
            replace(c, pending=0, checks=[id for id in c.checks if id in hidden]) for c in result.criteria
        ]
        checks = list(hidden.values())
        return replace(
            result, status=Status.MISSING, criteria=criteria, checks=checks, notes=[], isolation=""
        )

    def _notes(self) -> list[str]:
        notes = []
        if unlisted := [seat.student for seat in self.seats if seat.unlisted]:
            who = [f"{student.id} ({student.name})" if student.name else student.id for student in unlisted]
            lists = " or ".join(roster.path.name for roster in self._rosters)
            notes.append(f"Graded, but matched to no row of {lists}: {listed(who)}.")
        if self._assignment.deadline.has_penalty and not self._timed:
            notes.append(
                "The download doesn't say when work was sent, so nobody is counted late. Give Moodle's "
                'worksheet as --sheet, a roster with a "submitted" column, or "days late" in overrides.csv.'
            )
        ids = {id for seat in self.seats for id in seat.ids}
        if unknown := sorted(self._assignment.dialects.keys() - ids):
            notes.append(f"assignment.toml states a dialect for {listed(unknown)}, not in this class.")
        return notes

    def _fill_sheet(self, book: Gradebook) -> None:
        if self._sheet:
            data, notes = upload_of(self._sheet, book.grades)
            refresh(self._output / UPLOAD, data)
            book.notes += notes
        elif (self._output / UPLOAD).exists():
            book.notes.append(f"{UPLOAD} is from an earlier run. Give --sheet to fill it in again.")

    def _remove_departed(self) -> None:
        """An earlier run's pages for a student who is no longer in the class must not be sent."""
        current = {seat.folder.casefold() for seat in self.seats}
        for folder in (self._output / "students").iterdir():
            if folder.name.casefold() not in current and (folder / STUDENT_FILES[0]).is_file():
                for name in STUDENT_FILES:
                    (folder / name).unlink(missing_ok=True)
                with suppress(OSError):  # it holds a file of the instructor's
                    folder.rmdir()


def refresh(path: Path, data: bytes | str) -> None:
    """Write a file atomically, unless it says that already."""
    data = data.encode(errors="replace") if isinstance(data, str) else data
    with suppress(OSError):
        if path.read_bytes() == data:
            return
    write_atomically(path, data)
