"""Joins a download to its lists: whose work each submission is, who shares it, and who sent nothing."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace

from ...engine.wording import listed
from ...jobs.intake.attempts import latest_of
from ...jobs.intake.layouts import owner_of
from ..intake import Download, Student, Submission, Wanted
from .matching import id_key, lists_own_ids, match
from .roster import Member, Roster
from .seats import Seat, add_doubt, add_record
from .teams import Teams, team_key, with_groups_found
from .unclaimed import with_unclaimed

__all__ = ["Seat", "id_key", "seat_class", "strays_of", "told_apart", "unlisted_notes", "unused_folder"]

_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def seat_class(download: Download, rosters: Iterable[Roster], wanted: Wanted) -> list[Seat]:
    seats, rosters = _senders(download, wanted), list(rosters)
    for roster in rosters:
        seats = _join(seats, roster, download.layout, wanted)
    known = any(lists_own_ids(roster, download.layout) for roster in rosters)
    seats = with_unclaimed(seats, download, senders_are_known=known)
    rows: dict[int, list[Member]] = defaultdict(list)
    for seat in seats:
        rows[id(seat.submission or seat)] += seat.rows
    shared = {holder: tuple(each) for holder, each in rows.items()}
    return told_apart([replace(seat, team_rows=shared[id(seat.submission or seat)]) for seat in seats])


def strays_of(download: Download, seats: list[Seat]) -> list[str]:
    """The download's strays, less the work that was added by hand and has found its student."""
    found = {name for seat in seats for name in seat.added}
    return [path for path in download.strays if owner_of(path) not in found]


def unlisted_notes(seats: Iterable[Seat], done: str) -> list[str]:
    """Who sent work but isn't in a list. `done` says what became of it all the same."""
    missing: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for seat in seats:
        missing[seat.unlisted].append(seat.student.label)
    return [
        f"{done}, but matched to no row of {' or '.join(lists)}: {listed(who)}."
        for lists, who in missing.items()
        if lists
    ]


def _senders(download: Download, wanted: Wanted) -> list[Seat]:
    """With copies of the submissions, to which the lists add what they know."""
    sent: dict[Student, list[Submission]] = defaultdict(list)
    for submission in map(replace, download.submissions):
        for student in dict.fromkeys(submission.students):
            sent[student].append(submission)
    latest = {student: latest_of(each, wanted) for student, each in sent.items()}
    seats = [Seat(student, submission, reply=submission.reply) for student, submission in latest.items()]
    for seat in seats:
        if seat.submission and len(sent[seat.student]) > 1:
            add_doubt(seat.submission, "This student is named on several teams' work. The latest was graded.")
    return seats


def _join(seats: list[Seat], roster: Roster, layout: str, wanted: Wanted) -> list[Seat]:
    in_moodle = layout == roster.lms == "Moodle"
    if in_moodle:
        roster = with_groups_found(roster, (seat.student.name for seat in seats))
    teams = Teams(roster)
    persons = {at: s.student for at, s in enumerate(seats) if not (in_moodle and teams.named(s.student.name))}
    matches = match(persons, roster, layout)
    found = {each.member: seats[at] for at, each in matches.items()}
    seated = {member: _seat(found.get(member), member, roster) for member in roster.members}
    sent_by_team: dict[str, list[Submission]] = defaultdict(list)
    unlisted = []
    for at, seat in enumerate(seats):
        sender, submission = seat.student, seat.submission
        team = "" if seat.rows else teams.named(sender.name or sender.id)
        if at not in matches and not (team and submission):
            unlisted.append(replace(seat, unlisted=(*seat.unlisted, roster.path.name) if submission else ()))
        elif submission and at in matches:
            member, doubt = matches[at]
            if team and not sender.name and team != team_key(member.team):
                doubt = f'"{sender.id}" is this student\'s id, but also the name of another team.'
            add_doubt(submission, doubt)
            add_record(submission, member)
        elif submission:
            if layout == "Moodle" and sender.id == sender.name and len(teams.members[team]) > 1:
                add_doubt(submission, f'"{sender.name}" is shared by all who are in no group in Moodle.')
            sent_by_team[team].append(submission)
    for team, members in teams.members.items():
        own = {id(work): work for member in members if (work := seated[member].submission)}
        if attempts := sent_by_team[team] + list(own.values()):
            for attempt in attempts:
                for member in members:
                    if not seated[member].submission:  # the time may be in any member's row
                        add_record(attempt, member)
            shared = latest_of(attempts, wanted)
            add_doubt(shared, teams.doubt(team))
            seated |= {member: replace(seated[member], submission=shared) for member in members}
    return [*seated.values(), *unlisted]


def _seat(seat: Seat | None, member: Member, roster: Roster) -> Seat:
    seat = seat or Seat(Student(member.id))
    # A roster names the students as the instructor knows them. A grade sheet adds only other ids.
    ids = (*seat.ids, *member.ids) if roster.lms else (member.id, *seat.ids, *member.ids)
    first, *aliases = dict.fromkeys(filter(None, ids))
    return replace(
        seat,
        student=Student(first, member.name or seat.student.name, tuple(aliases)),
        rows=(*seat.rows, member),
        in_sheet=(member.as_read or member) if roster.lms else seat.in_sheet,
        team=f"{roster.path}: {team_key(member.team)}" if member.team else seat.team,
    )


def told_apart(seats: list[Seat]) -> list[Seat]:
    """Sorted by id, each with an id and a folder of its own, even where letter case doesn't count."""
    ids, folders = Counter[str](), Counter[str]()
    apart = []
    for seat in sorted(seats, key=lambda seat: (seat.student.id, seat.unlisted, seat.student.name)):
        student = replace(seat.student, id=_unused(seat.student.id, ids, str))
        apart.append(replace(seat, student=student, folder=unused_folder(student.id, folders)))
    return apart


def unused_folder(text: str, uses: Counter[str]) -> str:
    """A file name that every system takes, and that isn't yet among `uses`."""
    name = re.sub(r"[^\w@.+-]|^[.-]|\.$", "_", text[:60]) or "_"
    return _unused("_" * bool(_WINDOWS_DEVICE.match(name)) + name, uses, str.casefold)


def _unused(name: str, uses: Counter[str], same: Callable[[str], str]) -> str:
    chosen = name
    while uses[same(chosen)]:
        uses[same(name)] += 1
        chosen = f"{name}~{uses[same(name)]}"
    uses[same(chosen)] = 1
    return chosen
