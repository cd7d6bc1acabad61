"""The examiner's rules, on a toy suite and a fake door: a script is a word, and the program echoes each letter."""

from itertools import count
from typing import NamedTuple

import pytest

from boardmark.grader.examiner import (
    HELD,
    STARTS,
    Budget,
    Check,
    Checklist,
    Examiner,
    Fault,
    Finding,
    Obstacle,
    Report,
    Run,
    Suite,
    tally,
)
from boardmark.grader.results import Share
from boardmark.sandbox import Cause, Ending


class Echo(NamedTuple):
    typed: str
    said: str
    ending: Ending | None = None


check = Checklist()


@check("a", Echo)
def a(echo):
    """It echoes a."""
    return echo.typed == "a" and (echo.said == "a" or Fault("No a.", sure=echo.said != "?")) or None


@check("b", Echo, needs=("a",))
def b(echo):
    """It echoes b."""
    return echo.typed == "b" and (echo.said == "b" or Fault("No b.", unless=("c",))) or None


@check("c", Echo)
def c(echo):
    """It echoes c."""
    return echo.typed == "c" and (echo.said == "c" or Fault("No c.", sure=echo.said != "?")) or None


class Words(Suite):
    checks = list(check.checks.values())

    def __init__(self, *words):
        self.words = words

    def search(self, trial):
        for word in self.words:
            list(trial.play([word]))

    def judge(self, script, seen, trial):
        run = Run(script, seen)
        for length, echo in enumerate(seen, 1):
            for id, outcome in check.apply(echo):
                if outcome is HELD:
                    run.held.append((id, echo))
                else:
                    run.findings.append(Finding(id, outcome, script, length, echo, echo.ending))
                    return run
        return run

    def report(self, finding, run, trial):
        return Report(finding.fault.message, moves=run.script[: finding.length])

    def shorter(self, finding):
        return (finding.script[:n] + finding.script[n + 1 :] for n in range(finding.length - 1))

    def repeats_a_limit(self, script, trial):
        return any(finding.check in script for finding in trial.limits)


class FakeDoor:
    """Each script costs a second. `program(letter, fresh)` gives what is said, or an ending."""

    def __init__(self, program):
        self.program, self.played = program, []

    @property
    def cpu_seconds(self):
        return len(self.played)

    def play(self, scripts, *, fresh=False):
        for script in scripts:
            self.played.append((script, fresh))
            seen = []
            for letter in script:
                said = self.program(letter, fresh)
                seen.append(Echo(letter, "", said) if isinstance(said, Ending) else Echo(letter, said))
                if seen[-1].ending:
                    break
            yield seen


def saying(**wrong):
    return FakeDoor(lambda letter, fresh: wrong.get(letter, letter))


def examined(door, *words, seconds=1000):
    budget = Budget(seconds)
    budget.meters.append(door)
    examiner = Examiner([Check(STARTS, "It starts"), *Words.checks], budget)
    examiner.examine(Words(*words), door)
    return examiner


def outcome(examiner):
    """Each check's status, or what blocks it."""
    return " ".join(result.blocked_by or result.status for result in examiner.results())


@pytest.mark.parametrize(
    ("wrong", "words", "expected"),
    [
        ({}, ["abc"], "passed passed passed"),
        ({"a": "x"}, ["abc", "c"], "failed a passed"),
        ({"a": "x"}, ["abc", "bc"], "failed passed passed"),
        ({"a": "x"}, ["abc"], "failed a undecided"),
        ({"a": "?"}, ["abc", "c"], "undecided undecided passed"),
        ({"b": "x"}, ["ab", "c"], "passed failed passed"),
        ({"b": "x", "c": "x"}, ["ab", "c"], "passed undecided failed"),
        ({"b": "x", "c": "?"}, ["ab", "c"], "passed undecided undecided"),
        ({"c": Ending(Cause.CRASH)}, ["abc"], "passed passed failed"),
        ({"c": Ending(Cause.PACKAGE)}, ["abc"], "passed passed undecided"),
        ({"c": Ending(Cause.UNSUPPORTED)}, ["abc"], "passed passed undecided"),
        ({"c": Ending(Cause.CPU)}, ["ca", "acb", "b"], "c passed failed"),
    ],
    ids=[
        "right",
        "a fault blocks what needs it",
        "unless a script gets round it",
        "and nothing that doesn't need it",
        "a doubt blocks nothing",
        "a fault of its own",
        "an echo is no fault",
        "a possible echo of a doubt is a doubt",
        "a crash",
        "a missing package",
        "our own limits",
        "a hang isn't tried again",
    ],
)
def test_statuses(wrong, words, expected):
    assert outcome(examined(saying(**wrong), *words)) == expected


def test_a_finding_is_shrunk_and_then_repeated_in_new_processes():
    door = saying(c="x")

    assert examined(door, "ababc").results()[2].moves == ["c"]
    assert door.played.count(("c", True)) == 2


def test_a_finding_that_costs_a_timeout_is_repeated_just_once():
    door = saying(c=Ending(Cause.CPU))

    examined(door, "abc")

    assert door.played == [("abc", False), ("abc", True)]


def test_a_fault_of_the_warm_process_alone_costs_nothing():
    examiner = examined(FakeDoor(lambda letter, fresh: letter * fresh), "abc")

    assert outcome(examiner) == "passed passed passed"
    assert "began again" in examiner.notes[0]


@pytest.mark.parametrize("period", [2, 3, 5])
def test_no_finding_rests_on_what_differs_from_run_to_run(period):
    runs = count()
    door = FakeDoor(lambda letter, fresh: "x" if letter == "c" and next(runs) % period else letter)

    examiner = examined(door, "abc", "abc", "abc")

    assert outcome(examiner) == "undecided undecided undecided"
    assert "from run to run" in examiner.notes[0]


def test_a_finding_survives_the_end_of_the_budget_and_nothing_else_is_decided():
    examiner = examined(saying(c="x"), "abc", *["ab"] * 99, seconds=40)

    assert outcome(examiner) == "undecided undecided failed"
    assert examiner.results()[2].moves == ["c"]
    assert examiner.budget.used <= 41 + 40 / 4 + 1
    assert "total_seconds" in examiner.notes[0]


def test_each_finding_of_a_slow_program_is_repeated_once_before_any_has_used_up_the_time():
    examiner = examined(saying(a="x", c="x"), "c", "a", *["b"] * 99, seconds=4)

    assert outcome(examiner) == "failed undecided failed"


def test_a_finding_that_there_is_no_time_to_repeat_costs_nothing():
    assert outcome(examined(saying(c="x"), "ababababc", "ab", seconds=0.5)) == "undecided undecided undecided"


@pytest.mark.parametrize(
    ("obstacle", "expected"),
    [
        (Obstacle(Report("It crashed.")), "failed runs.starts runs.starts runs.starts"),
        (Obstacle(Report("It may work at home.", sure=False)), "undecided undecided undecided undecided"),
        (Obstacle(Report("The wrong board."), "b"), "passed b failed b"),
        (Obstacle(Report("We can't read it.", sure=False), ""), "passed undecided undecided undecided"),
    ],
)
def test_an_obstacle_answers_for_every_check_that_is_still_open(obstacle, expected):
    examiner = Examiner([Check(STARTS, "It starts"), *Words.checks], Budget(1))

    with examiner.guarding(examiner.checks):
        raise obstacle

    assert outcome(examiner) == expected
    assert [result.message for result in examiner.results() if result.message] == [obstacle.report.message]


def test_a_later_suite_adds_to_a_check_and_never_clears_a_finding():
    examiner = examined(saying(a="x"), "a", "bc")

    examiner.examine(Words("ab", "c"), saying(c="x"))

    assert outcome(examiner) == "failed passed failed"


def test_a_check_needs_a_title():
    with pytest.raises(TypeError, match="docstring"):
        Checklist()("d", Echo)(lambda echo: None)


class Counted(Words):
    """The cases of b are the words."""

    def judge(self, script, seen, trial):
        run = super().judge(script, seen, trial)
        run.held = [(id, script) for id, _ in run.held]
        run.findings = [finding._replace(moment=script) for finding in run.findings]
        return run

    def tally(self, check, trial):
        return tally(self.words if check == "b" else (), trial.held[check], trial.failed[check])


def result_of_b(answers, *words, rubric="abc", seconds=1000):
    """`answers` has what is said for each word that isn't echoed."""

    class Door(FakeDoor):
        def play(self, scripts, *, fresh=False):
            for script in scripts:
                self.played.append(script)
                yield list(map(Echo, script, answers.get(script, script)))

    door, budget = Door(None), Budget(seconds)
    budget.meters.append(door)
    examiner = Examiner(Words.checks, budget, rubric)
    examiner.examine(Counted(*words), door)
    return next(result for result in examiner.results() if result.id == "b")


@pytest.mark.parametrize(
    ("answers", "rubric", "status", "share"),
    [
        ({}, "abc", "passed", None),
        ({"bb": "bx"}, "abc", "failed", Share(held=3, total=4)),
        ({"ab": "xb"}, "abc", "passed", Share(held=3, total=4)),
        ({"ab": "xb", "bb": "bx"}, "abc", "failed", Share(held=2, total=4)),
        ({"ab": "xb"}, "bc", "passed", None),
        ({"ab": "xb", "bb": "bx"}, "bc", "failed", Share(held=2, total=4, pending=1)),
    ],
)
def test_a_share_counts_the_cases_that_were_reached_and_never_wrong(answers, rubric, status, share):
    result = result_of_b(answers, "b", "ab", "bb", "cb", rubric=rubric)

    assert (result.status, result.share) == (status, share)


@pytest.mark.parametrize("seconds", [80, 120])
def test_a_share_does_not_depend_on_when_the_time_ran_out(seconds):
    result = result_of_b({"b": "x"}, *("c" * n + "b" for n in range(200)), seconds=seconds)

    assert (result.status, result.share) == ("failed", Share(held=0, total=200, pending=199))


@pytest.mark.parametrize(("rubric", "status"), [("ab", "not-reached"), ("b", "undecided")])
def test_a_check_outside_the_rubric_costs_nothing_by_blocking_one_inside(rubric, status):
    result = result_of_b({"ab": "xb"}, "ab", rubric=rubric)

    assert (result.status, result.blocked_by) == (status, "a")
