"""Nothing that a program does inside its own process shows a hidden script, or excuses a check."""

import pytest
from msgspec.structs import replace

from boardmark.grader import grade_submission, load_assignment
from boardmark.grader.assignment import Criterion, OwnScript
from boardmark.grader.examiner import Trial
from boardmark.grader.suites.two_player import OwnScriptSuite
from boardmark.sandbox import best_isolation
from boardmark.sandbox.supervisor import Supervisor
from support.solutions import fault, solution_files


@pytest.mark.parametrize(("name", "moves"), [("nim", "1:7 2:5 3:3"), ("connect4-lab", "1 2 1 2 1 2 1")])
def test_hidden_scripts_run_last_and_in_a_box_of_their_own(name, moves, monkeypatch):
    scripts = OwnScript(name="Secret", moves=moves, hidden=True), OwnScript(name="Open", moves=moves)
    events, starters, start, observe = [], [], Supervisor.start, Trial.observe

    def started(supervisor, *arguments):
        starters.append(supervisor)  # each box has one
        return start(supervisor, *arguments)

    def watched(trial, scripts):
        own = isinstance(trial.suite, OwnScriptSuite)
        trial.fresh |= own  # so that it starts a process, which shows the box that it is in
        played = list(observe(trial, scripts))
        box = list(dict.fromkeys(starters)).index(starters[-1])
        events.append((trial.suite.checks[0].id if own else "the rubric", box))
        return iter(played)

    monkeypatch.setattr(Supervisor, "start", started)
    monkeypatch.setattr(Trial, "observe", watched)
    isolation = best_isolation()  # its trials start processes too
    starters.clear()

    assignment = replace(load_assignment(name), scripts=scripts, every_position=False)
    result = grade_submission(assignment, solution_files(name), isolation)

    assert list(dict.fromkeys(events)) == [("the rubric", 0), ("script.open", 0), ("script.secret", 1)]
    assert {check.status for check in result.checks} == {"passed"}


@pytest.mark.slow
def test_a_program_cannot_say_that_its_search_was_too_long_to_judge():
    forging = b"""
import boardmark_calls
real = boardmark_calls.written
boardmark_calls.written = lambda name, value, marks: real(name, value, marks) if answers else ["gave-up", None]
own, answers = minimax, True
def minimax(board):
    global answers
    answers = sum(cell is not EMPTY for row in board for cell in row) > 1
    return own(board)
"""
    source = fault("tictactoe-ai", "any-reply-to-the-opening").files["tictactoe.py"]
    rubric = (Criterion(name="Search", points=1, checks=("ai.legal", "ai.optimal")),)

    result = grade_submission(
        replace(load_assignment("tictactoe-ai"), criteria=rubric), {"tictactoe.py": source + forging}
    )

    assert (result.status, result.score) == ("graded", 0)
