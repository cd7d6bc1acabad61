"""What the examiner promises holds through every door, with a real program in the real sandbox."""

from typing import NamedTuple

import pytest

from boardmark.grader import grade_submission, load_assignment
from boardmark.grader.examiner import Budget, Trial
from support.solutions import fault


class Case(NamedTuple):
    assignment: str
    fault: str
    moves: int  # in the shortest script
    blocked: set[str]
    scripts: int  # enough to meet the fault, and too few to finish
    language: str = "python"


DOORS = {
    "console": Case(
        "nim", "end-never-noticed", 3, {"gameover.stops", "gameover.winner", "messages.result"}, 120
    ),
    "clicks, a game for two": Case("connect4-lab", "loser-is-named", 7, set(), 150),
    "clicks, step by step": Case("life-lab", "silent-generations", 4, set(), 20),
    "window": pytest.param(
        Case("tictactoe", "missed-right-column", 6, set(), 110, "tk"), marks=pytest.mark.slow
    ),
    "api, classes": Case("snakes", "ignores-ladders", 1, {"player.chain"}, 62),
    "api, functions": Case("tictactoe-ai", "tie-not-over", 9, {"ai.stops"}, 13),
    "api, through an adapter": Case("connect4-class", "minus-one-wraps-round", 1, set(), 120),
}


@pytest.fixture(params=DOORS.values(), ids=DOORS)
def case(request):
    return request.param


def graded(case):
    faulty = fault(case.assignment, case.fault, case.language)
    result = grade_submission(load_assignment(case.assignment), faulty.files)
    (finding,) = (check for check in result.checks if check.status == "failed")
    assert (finding.id, len(finding.moves)) == (faulty.check, case.moves)
    return result, finding


@pytest.fixture
def repeated(monkeypatch):
    """The checks that failed in a run of a new process."""
    checks, judged = [], Trial.judged

    def watched(trial, scripts):
        for run in judged(trial, scripts):
            checks.extend(finding.check for finding in run.findings if trial.fresh)
            yield run

    monkeypatch.setattr(Trial, "judged", watched)
    return checks


def test_a_finding_is_shrunk_and_confirmed_and_blocks_only_what_needs_it(case, repeated):
    result, finding = graded(case)

    assert finding.id in repeated
    others = {
        check.id: check.blocked_by for check in result.checks if check.status not in ("passed", "failed")
    }
    assert others == dict.fromkeys(case.blocked, finding.id)


def test_a_finding_survives_the_end_of_the_budget(case, repeated, monkeypatch):
    played, observe = [], Trial.observe

    def counted(trial, scripts):
        for pair in observe(trial, scripts):
            played.append(pair)
            yield pair

    monkeypatch.setattr(Trial, "observe", counted)
    spent = property(lambda budget: (budget.seconds + 0.001) * (len(played) >= case.scripts))
    monkeypatch.setattr(Budget, "used", spent)

    result, finding = graded(case)

    assert finding.id in repeated
    # Once the targeted scripts have run, what was judged stands.
    assert result.status == ("graded" if "is judged on those" in result.notes[0] else "needs-review")
    assert "total_seconds" in result.notes[0]
