"""Words for how a run ended."""

from ...sandbox import Cause, Ending


def how_it_stopped(ending: Ending | None, by_itself: str = "exited") -> str:
    if ending is None or ending.cause is Cause.EXIT:
        return by_itself
    if ending.needs_a_person:
        return "couldn't be followed any further"
    return "had to be stopped" if ending.at_limit else "crashed"
