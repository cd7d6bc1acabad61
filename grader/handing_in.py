"""What the self-check tells a student before they hand in: which files, by when, and on which runtime."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from posixpath import basename

from ..engine.wording import counted, listed
from ..sandbox import Files
from ..sandbox.languages.class_path import libraries
from ..sandbox.languages.python_versions import is_too_new
from ..sandbox.paths import is_clutter, language_of
from ..sandbox.source.text import source_text
from .assignment import Assignment
from .deadline import Deadline
from .given import is_kit
from .intake import Wanted, wanted_by
from .provided import provided_among

_SOON = timedelta(days=2)  # within which the time left is given in hours


def files_to_hand_in(assignment: Assignment, files: Files, sources: Sequence[str]) -> list[str]:
    """The student's own part of the program that ran, what that reads, and the documents that are asked for."""
    wanted, ours = wanted_by(assignment), provided_among(assignment, files)
    own = [path for path in files if not (path in ours or is_kit(path) or is_clutter(path))]
    if not sources:  # a command's files aren't traced
        return sorted(own)
    code = [path for path in sources if path in own]
    text = "\n".join(source_text(path, files[path]) for path in code).lower()
    jars = libraries(files) if any(language_of(path) == "java" for path in code) else []

    def is_needed(path: str) -> bool:
        is_named = basename(path).lower() in text
        return wanted.names(path) or files[path] in jars or (is_named and not language_of(path))

    return code + sorted(path for path in own if path not in code and is_needed(path))


def missing_documents(assignment: Assignment, files: Files) -> list[str]:
    """The patterns under `keep` that no file matches."""
    return [each for each in assignment.program.keep if not any(map(Wanted((each,)).names, files))]


def deadline_text(deadline: Deadline, now: datetime) -> str:
    if deadline.due is None:
        return ""
    due = deadline.local(deadline.due)
    text = f"Due: {due:%A} {due.day} {due:%B %Y at %H:%M}, {deadline.timezone or due.tzname()} time. "
    left = timedelta(seconds=due.timestamp() - now.timestamp())
    if left > timedelta(minutes=-1):  # 23:59:40 meets a deadline of 23:59
        text += f"By this computer's clock, that is in {_span(left)}."
    else:
        text += (
            f"By this computer's clock, that was {_span(-left)} ago. An extension of yours isn't shown here."
        )
    if deadline.percent_per_day:
        text += f" Each late day that has begun costs {deadline.percent_per_day:g}% of the maximum."
    if deadline.max_days is not None:
        late = f"more than {counted(deadline.max_days, 'day')} late" if deadline.max_days else "late"
        text += f" Work that is {late} earns nothing."
    return text


def _span(time: timedelta) -> str:
    """Rounded down, so that nobody is promised time that they don't have."""
    if time >= _SOON:
        return counted(time.days, "day")
    hours, minutes = divmod(max(int(time.total_seconds()), 0) // 60, 60)
    parts = [counted(hours, "hour")] * bool(hours) + [counted(minutes, "minute")] * bool(minutes)
    return " and ".join(parts) or "less than a minute"


def runtime_warning(assignment: Assignment, runtime: str, files: Files, sources: Sequence[str]) -> str:
    """If `runtime`, such as "JDK 25.0.1", is newer than the one that the assignment is graded with."""
    settings = assignment.program
    name, _, release = runtime.partition(" ")
    stated = {"Python": settings.python, "JDK": str(settings.jdk or "")}.get(name, "")
    if not stated or _numbers(release)[: len(_numbers(stated))] <= _numbers(stated):
        return ""
    text = f"Warning: this check ran on {runtime}, but the assignment is set for {name} {stated}."
    python = [path for path in sources if path in files and name == "Python"]
    if new := [path for path in python if is_too_new(source_text(path, files[path]), _numbers(stated)[1])]:
        return f"{text} That can't run the newer syntax in {listed(new, 3)}. Rewrite it before you hand in."
    test = f"compile with `javac --release {stated}`" if name == "JDK" else f"run it on Python {stated}"
    return f"{text} Anything newer that your program uses won't run there. To be sure, {test}."


def _numbers(version: str) -> list[int]:
    return list(map(int, re.findall(r"\d+", version)))
