"""An assignment's checks as pytest tests. The program is graded once, when the first of them runs."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from ..engine.errors import BoardmarkError, suggest
from ..engine.text import plain_text
from ..sandbox import best_isolation
from .assignment import Assignment
from .examiner import STARTS
from .feedback import extra_checks, headline, verdict_text
from .intake import read_submission
from .loading import load_assignment
from .pytest_plugin import HEADLINE
from .results import Result, Verdict
from .submission import grade_submission


def checks_of(session: pytest.Session, name: str | Path, path: Path, picked: list[str]) -> pytest.Collector:
    """All of them, unless some are `picked` by name."""
    try:
        assignment = load_assignment(name)
        files = read_submission(path, assignment)
    except BoardmarkError as error:
        raise pytest.UsageError(plain_text(str(error))) from None
    label = plain_text(assignment.name)
    checks = Checks.from_parent(session, name=label, nodeid=label, assignment=assignment, files=files)
    if unknown := [each for each in picked if each not in checks.tests]:
        raise pytest.UsageError(f'{label} has no check "{unknown[0]}". {suggest(unknown[0], checks.tests)}')
    checks.tests = {each: checks.tests[each] for each in picked or checks.tests}
    return checks


class Checks(pytest.Collector):
    def __init__(self, *, assignment: Assignment, files: dict[str, bytes], **others: Any) -> None:
        super().__init__(**others)
        self.assignment, self.files = assignment, files
        self.ids = list(dict.fromkeys([STARTS, *assignment.checks]))
        hidden = [script.check for script in assignment.scripts if script.hidden]
        self.tests = {
            f"script.hidden-{hidden.index(id) + 1}" if id in hidden else plain_text(id): id for id in self.ids
        }

    def collect(self) -> Iterator[pytest.Item]:
        for name, id in self.tests.items():
            yield CheckItem.from_parent(self, name=name, checks=self, id=id)

    @cached_property
    def result(self) -> Result:
        try:
            result = grade_submission(self.assignment, self.files, best_isolation())
        except BoardmarkError as error:  # such as a missing JDK, which is no fault of the program
            pytest.exit(plain_text(str(error)), pytest.ExitCode.USAGE_ERROR)
        title = plain_text(self.assignment.title or self.assignment.name)
        self.config.stash[HEADLINE] = f"{title}: {headline(self.assignment, result)}"
        return result


class CheckItem(pytest.Item):
    def __init__(self, *, checks: Checks, id: str, **others: Any) -> None:
        super().__init__(**others)
        self._checks, self._check_id = checks, id

    def runtest(self) -> None:
        result, door = self._checks.result, self._checks.assignment.door
        found = {check.id: check for check in result.checks}
        if (check := found.get(self._check_id)) is None:
            pytest.skip("It doesn't apply to this program.")
        if check.status is Verdict.PASSED:
            return
        text = verdict_text(check, result, door)
        if check.id in extra_checks(result):
            pytest.xfail(plain_text(f"Extra credit. {text}"))
        if check.status is Verdict.NOT_REACHED and check.blocked_by in self._checks.tests.values():
            pytest.skip(plain_text(text))
        if blocker := found.get(check.blocked_by):  # it has no test of its own to say why
            text += f"\n{verdict_text(blocker, result, door)}"
        pytest.fail(plain_text(text if check.hidden else f"{check.title}\n\n{text}"), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"check {self.name}"  # pytest would show a bare name's dot as ::
