"""What is said of a program that ends before its first move, whichever door it came through."""

import re
from collections.abc import Iterable, Mapping

from ...sandbox import Cause, Ending
from ..examiner import Report, not_started
from ..results import Frame, clipped

_ARGUMENTS = re.compile(rb"\b(?:sys\.argv|argparse|optparse|docopt|args\[\d|args\.length)")
_OWN_FOLDER = re.compile(rb"getcwd\(|\bcwd\(|user\.dir|[aA]bsolutePath\(|CanonicalPath\(")


def ended_early(
    ending: Ending,
    troubles: Mapping[Cause, str],
    ready: str,
    printed: str = "",
    sources: Iterable[bytes] = (),
) -> Report:
    """`troubles` words an exit and a crash, and `ready` what should have come first, as in "it asked for a move"."""
    report = not_started(ending, troubles.get(ending.cause, f"had to be stopped before {ready}."))
    source = b"\n".join(sources) if ending.cause in troubles else b""
    for pattern, need in ((_OWN_FOLDER, "the folder that it was written in"), (_ARGUMENTS, "arguments")):
        if pattern.search(source):
            needs = f"Your program ended before {ready}. It may need {need}, so a person must start it."
            report = report._replace(message=needs, sure=False)
    frames = [Frame(action="", printed=clipped(printed))] if printed else []
    return report._replace(frames=frames, ending=None if ending.cause is Cause.EXIT else ending)
