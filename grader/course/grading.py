"""Grades a class, from its download to the files in the output folder."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from pathlib import Path

from msgspec.structs import replace

from ...engine.wording import listed
from ...jobs import Store
from ...sandbox import Isolation
from ..assignment import Assignment
from ..intake import Download, Work, wanted_by
from ..results import Result, Status, Verdict
from ..scoring import exact_score
from ..submission import for_a_person
from .cases import Graded, keep_case, keep_class
from .examining import Examined, examine_class
from .folder import GRADEBOOK, LEDGER, STORE, ResultsFolder
from .gradebook import Gradebook
from .grades import Grade
from .ledger import About, Ledger
from .overrides import OVERRIDES, start_overrides
from .roster import Roster
from .seating import Seat, seat_class, strays_of, unlisted_notes
from .settling import Settler
from .sheets import Sheet
from .writing import Pages, Writer, stamp_of


class Course:
    """A class that is ready to grade. Making one checks every table, so a mistake costs no waiting."""

    def __init__(
        self,
        assignment: Assignment,
        download: Download,
        output: Path,
        roster: Roster | None = None,
        sheet: Sheet | None = None,
        *,
        encoding: str = "",
        home: str = "",
    ) -> None:
        """`encoding` is the code page of overrides.csv, and `home` is the assignment's own folder."""
        self._assignment, self._download, self._output, self._sheet = assignment, download, output, sheet
        self._rosters = [each for each in (sheet and sheet.roster, roster) if each]
        self.seats = seat_class(download, self._rosters, wanted_by(assignment))
        self._folder = ResultsFolder(output)
        self._had_gradebook = (output / GRADEBOOK).exists()  # asked first, since another run may write one
        self._earlier = self._folder.earlier(self.seats)
        statuses = {id: row.status for id, row in self._earlier.items()}
        self._ledger = Ledger(output / LEDGER, statuses)
        self._about = About(
            assignment.name, assignment.game, assignment.title, str(assignment.deadline.due), home
        )
        self._folder.require_same(self._about, self._ledger.about)
        sent = [seat.submission for seat in self.seats if seat.submission]
        self._timed = any(submission.sent or submission.late is not None for submission in sent)
        self._encoding = encoding
        start_overrides(output / OVERRIDES, assignment, self.seats)
        self._settler = Settler(output, assignment, self.seats, self._ledger, self._timed, encoding)

    def grade(
        self, isolation: Isolation, executor: Executor, pages: Pages, each: Callable[[Grade, Work], None]
    ) -> Gradebook:
        """Calls `each` as a student is finished, with the findings and files that the gradebook drops."""
        found = examine_class(
            self._assignment, self.teams(), isolation, Store(self._output / STORE), executor
        )
        return self.record(found, isolation, pages, each)

    def record(
        self,
        found: Iterable[tuple[list[Seat], Work, Examined]],
        isolation: Isolation,
        pages: Pages,
        each: Callable[[Grade, Work], None],
    ) -> Gradebook:
        """Settles and writes the grades from what was found of each of `teams`, here or in a tournament."""
        strays = strays_of(self._download, self.seats)
        book = Gradebook(self._assignment, self._download.layout, strays, self._notes())
        writer = Writer(self._folder, self._assignment, pages)
        cases, stamps = {}, {}
        writer.note_written({})  # until this run is whole, no page is known to match the stored class
        for team, work, examined in found:
            if examined.unequipped and examined.error not in book.problems:
                book.problems.append(examined.error)
            result = self._result(examined, isolation)
            case = keep_case(self._output, team, result, work)
            grades = self._settler.grades(case, result)
            for grade in grades:
                writer.student(grade, work)
                each(grade, work)
                book.add(grade)
            cases[case.id], stamps[case.id] = case, stamp_of(case, grades)
        book.grades.sort(key=lambda grade: grade.seat.student.id)
        graded = Graded(
            assignment=self._assignment,
            about=self._about,
            layout=book.layout,
            strays=strays,
            notes=book.notes + self._roster_notes(),
            problems=book.problems,
            timed=self._timed,
            encoding=self._encoding,
            sheet=self._sheet,
            cases=[cases[id] for id in sorted(cases)],
        )
        book.moved, book.notes = book.moves_since(self._earlier), graded.notes + self._file_notes()
        for id in writer.written().keys() & cases.keys():  # `review` wrote these meanwhile, from the last run
            writer.case(cases[id], self._settler)
        self._folder.remove_departed(self.seats)
        writer.scores(graded, book, self._ledger)
        writer.finish(graded, book, self._settler)
        keep_class(self._output, graded)
        writer.note_written(stamps)
        if self._settler.marks.refresh():
            book.notes.append(
                "Marks were given during this run. They count once `grade` or `review` runs again."
            )
        return book

    def teams(self) -> list[list[Seat]]:
        teams: dict[int, list[Seat]] = defaultdict(list)
        for seat in self.seats:
            teams[id(seat.submission or seat)].append(seat)
        return list(teams.values())

    def _result(self, examined: Examined, isolation: Isolation) -> Result:
        if examined.examination:
            return exact_score(self._assignment, examined.examination, isolation)
        result = exact_score(self._assignment, for_a_person(self._assignment, examined.error), isolation)
        if examined.error:
            return replace(result, status=Status.ERROR)
        # Only hidden checks stay, since they tell the reports whose names to keep secret.
        hidden = {c.id: replace(c, status=Verdict.NOT_REACHED) for c in result.checks if c.hidden}
        criteria = [
            replace(c, earned=0, pending=0, checks=[id for id in c.checks if id in hidden])
            for c in result.criteria
        ]
        checks = list(hidden.values())
        return replace(
            result, status=Status.MISSING, criteria=criteria, checks=checks, notes=[], isolation=""
        )

    def _notes(self) -> list[str]:
        notes = unlisted_notes(self.seats, "Graded")
        if self._assignment.deadline.has_penalty and not self._timed:
            notes.append(
                "The download doesn't say when work was sent, so nobody is counted late. Give Moodle's "
                'worksheet as --sheet, a roster with a "submitted" column, or "days late" in overrides.csv.'
            )
        ids = {id for seat in self.seats for id in seat.ids}
        if unknown := sorted(self._assignment.dialects.keys() - ids):
            notes.append(f"assignment.toml states a dialect for {listed(unknown)}, not in this class.")
        return notes

    def _roster_notes(self) -> list[str]:
        rows = (member.row for roster in self._rosters for member in roster.members[:1])
        return [row.decoding() for row in rows if row.code_page]

    def _file_notes(self) -> list[str]:
        notes = self._settler.notes()
        if unread := self._folder.unread_overrides():
            notes.append(f"Only overrides.csv is read, and not {listed(unread)}. Put any marks into it.")
        if self._ledger.rebuilt:
            notes.append(
                f"{LEDGER} was damaged or lost, and has been started again. It said which work each "
                "row of overrides.csv was written for, so those rows wait for review."
            )
        if self._had_gradebook and not self._earlier:
            notes.append(f"The last {GRADEBOOK} can't be read, so we can't say which scores have moved.")
        return notes
