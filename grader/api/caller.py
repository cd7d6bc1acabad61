"""Gives each script a clean start: the same process with its variables as new, or a process of its own."""

from collections.abc import Sequence

from ...sandbox import Answer, Box, Call, Cause, Ending

# As when the total budget runs out in the middle of a script.
BROKE_OFF = Ending(Cause.CRASH, "We got no answer that we could read.")


class Caller:
    def __init__(self, box: Box, seed: int) -> None:
        self._box = box
        self._seed = seed
        self._warm = box.objects(seed)  # it ends with the box

    def run(self, calls: Sequence[Call], *, fresh: bool = False) -> list[Answer]:
        """An answer for each call, or fewer if the last of them has an ending."""
        if fresh:
            with self._box.objects(self._seed) as objects:
                return _whole(objects.batch(calls), len(calls))
        self._warm.reset()
        return _whole(self._warm.batch(calls), len(calls))


def _whole(answers: list[Answer], wanted: int) -> list[Answer]:
    if len(answers) < wanted and not any(answer.ending for answer in answers):
        return [*answers, Answer(ending=BROKE_OFF)]
    return answers
