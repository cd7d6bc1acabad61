"""The layout of a Gradescope export: a folder for each submission, and a YAML file of whose it is."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from ...engine.text import decode_text
from .entries import MB, Entry, Refused
from .layouts import Sorted
from .submissions import Student, Submission
from .times import read_time

METADATA = "submission_metadata.yml"
MOST_METADATA_MB = 512


def gradescope(entries: list[Entry]) -> Sorted:
    metadata = next((entry for entry in entries if entry.path == METADATA and not entry.link), None)
    if metadata is None:
        return [], entries
    folders: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        if entry is not metadata:
            folders[entry.top].append(entry)
    sent = []
    for folder, record in _records(metadata):
        if students := tuple(filter(None, map(_student, record.get(":submitters") or []))):
            files = [entry.at(entry.below or entry.path) for entry in folders.pop(folder, [])]
            sent.append(Submission(students, files, read_time(str(record.get(":created_at", "")))))
    if not sent:
        raise Refused(f"{METADATA} names no submitters. Export the submissions from Gradescope again.")
    return sent, [entry for folder in folders.values() for entry in folder]


def _records(metadata: Entry) -> Iterator[tuple[str, dict[str, Any]]]:
    import yaml

    if metadata.size > MOST_METADATA_MB * MB:
        raise Refused(f"{METADATA} is larger than {MOST_METADATA_MB} MB, which is the limit.")
    # The base loader leaves every value as text, so an id keeps its leading zeros.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        records = yaml.load(decode_text(metadata.read()), loader)
    except (yaml.YAMLError, RecursionError):
        records = None
    if not isinstance(records, dict):
        raise Refused(f"{METADATA} is damaged. Export the submissions from Gradescope again.")
    return ((folder, record) for folder, record in records.items() if isinstance(record, dict))


def _student(submitter: object) -> Student | None:
    if not isinstance(submitter, dict):
        return None
    name, sid, email = (str(submitter.get(key, "")).strip() for key in (":name", ":sid", ":email"))
    ids = [value for value in (sid, email) if value not in ("", "~", "null")] or [name]
    return Student(ids[0], name, tuple(ids[1:])) if ids[0] else None
