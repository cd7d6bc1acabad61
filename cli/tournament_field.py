"""Reads a tournament's field: its entrants, what each is called, and whose each is."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from ..arena.entrants import Entrant, entrant_of, is_outside, read_entrant, split_name
from ..engine.text import valid_text
from ..engine.wording import listed
from ..grader.assignment import Assignment
from ..grader.course.ledger import digest
from ..grader.course.roster import Roster
from ..grader.course.seating import Seat, seat_class, strays_of, unlisted_notes, unused_folder
from ..grader.intake.single import wanted_by
from ..jobs.intake import Download, Refused, Wanted, Work, read_class
from ..sandbox import Files
from ..sandbox.bots.finding import INTERFACE
from .tournament_assignment import entrant_for


@dataclass(frozen=True, slots=True)
class Sent:
    """The work of one student or team."""

    seats: list[Seat]
    work: Work
    problem: str = ""  # why it can't be read


@dataclass(slots=True)
class Field:
    groups: list[list[Entrant]] = field(default_factory=list)  # one for each AGENT
    sent: dict[str, Sent] = field(default_factory=dict)  # by the name of each entrant from a class
    downloads: list[Download] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # for the organiser alone: they name students and files

    @property
    def entrants(self) -> list[Entrant]:
        return [entrant for group in self.groups for entrant in group]

    def page_names(self) -> dict[str, list[str]]:
        """For each outside bot, the names of its authors' pages. A student's is the id, as in `grade`."""
        uses = Counter[str]()
        names = {
            name: [unused_folder(s.student.id, uses) for s in sent.seats] for name, sent in self.sent.items()
        }
        others = (each.name for each in self.entrants if not (each.agent or each.name in names))
        return names | {name: [unused_folder(name, uses)] for name in others}


def is_class(agent: str) -> bool:
    path = Path(spec := split_name(agent)[1])
    return is_outside(spec) and (path.is_dir() or (spec.lower().endswith(".zip") and path.is_file()))


def read_field(
    agents: Sequence[str],
    rosters: list[Roster],
    reserved: Sequence[str],
    output: Path | None,
    opened: ExitStack,
    assignment: Assignment | None = None,
) -> Field:
    """The downloads stay open until `opened` ends. No student's bot gets a `reserved` name."""
    found = Field()
    singles = {agent: read_entrant(*split_name(agent)[::-1]) for agent in agents if not is_class(agent)}
    enter = partial(entrant_for, assignment) if assignment else entrant_of
    for agent, single in singles.items() if assignment else ():
        if single.program and single.program.language != "command":
            singles[agent] = enter(single.name, single.program.files)
    taken = {*reserved, *(entrant.name for entrant in singles.values())}
    known = {id for roster in rosters for id in roster.ids}
    listed_seats: dict[str, bool] = {}  # whether each student has sent anything, to any of the classes
    for agent in agents:
        if agent in singles:
            found.groups.append([singles[agent]])
            continue
        prefix, spec = split_name(agent)
        download = opened.enter_context(read_class(spec, skip=output, known=known))
        seats = seat_class(download, rosters, wanted_by(assignment) if assignment else Wanted())
        found.downloads.append(download)
        found.groups.append(_enter_class(found, seats, prefix, _uses_aliases(rosters), taken, enter))
        for seat in seats:
            listed_seats[_who([seat])] = listed_seats.get(_who([seat])) or bool(seat.submission)
        if strays := strays_of(download, seats):
            found.notes.append(f"Left out of {spec}, as not part of any bot: {listed(strays, 5)}.")
        found.notes += unlisted_notes(seats, "Entered")
    if absent := [who for who, has_sent in listed_seats.items() if not has_sent]:
        found.notes.append(f"Nothing was sent by: {listed(absent)}.")
    found.notes = list(map(valid_text, found.notes))
    return found


def _uses_aliases(rosters: list[Roster]) -> bool:
    return any(member.alias is not None for roster in rosters for member in roster.members[:1])


def _enter_class(
    found: Field,
    seats: list[Seat],
    prefix: str,
    aliases: bool,
    taken: set[str],
    enter: Callable[[str, Files], Entrant],
) -> list[Entrant]:
    teams: dict[int, list[Seat]] = defaultdict(list)
    for seat in seats:
        if seat.submission:
            teams[id(seat.submission)].append(seat)
    everything = [
        sent for sent in map(_read, teams.values()) if list(sent.work.files) != [f"{INTERFACE}.java"]
    ]
    labels = [_alias(sent) if aliases else _who(sent.seats) for sent in everything]
    uses, entrants, made_up = Counter(labels), [], []
    for label, sent in zip(labels, everything, strict=True):
        if not aliases and (uses[label] > 1 or (label in taken and not prefix)):
            label = f"{label} ({sent.seats[0].student.id})"
        name = _unused(valid_text(f"{prefix}/{label}" if prefix else label), taken)
        problem = valid_text(sent.problem)
        entrants.append(
            entrant := Entrant(name, problem=problem) if problem else enter(name, sent.work.files)
        )
        found.sent[name] = sent
        found.notes += (f"{name}: {doubt}" for doubt in [*sent.work.doubts, entrant.doubt] if doubt)
        if aliases and not any(
            row.alias == name.removeprefix(f"{prefix}/") for s in sent.seats for row in s.rows
        ):
            made_up.append(f'{_who(sent.seats)} is "{name}"')
    if made_up:
        found.notes.append(f"With no alias of their own: {listed(made_up, 200)}.")
    return entrants


def _read(team: list[Seat]) -> Sent:
    assert team[0].submission
    try:
        return Sent(team, team[0].submission.read())
    except Refused as error:
        return Sent(team, Work(), f"couldn't be read: {error}")


def _who(team: list[Seat]) -> str:
    named = next((row.team for row in team[0].rows if row.team), "") if team[1:] else ""
    return named or " & ".join(seat.student.name or seat.student.id for seat in team)


def _alias(sent: Sent) -> str:
    """One that we make up comes from the files, since a classmate could work out one that came from an id."""
    given = (row.alias for seat in sent.seats for row in seat.rows if row.alias)
    return next(given, f"Bot {digest(list(sent.work.files.values()))[:4]}")


def _unused(name: str, taken: set[str]) -> str:
    chosen, number = name, 1
    while chosen in taken:
        chosen = f"{name} ({(number := number + 1)})"
    taken.add(chosen)
    return chosen
