"""Lets Hypothesis hunt for faults that depend on history: refusals, then restarts, then wins."""

from collections.abc import Collection

from .judge import Finding, Judge
from .script import ATTEMPTS, NEW_GAME, Action, Kind, Script, action_for
from .targeted import attempts, one_of_each

_EXAMPLES = 600
_MOST_FINDINGS = 3


def explore(judge: Judge, known: Collection[str]) -> list[Finding]:
    """A shrunk finding for checks that the scored scripts passed."""
    from hypothesis import HealthCheck, find, settings
    from hypothesis import strategies as st
    from hypothesis.errors import Flaky, NoSuchExample

    choices = st.lists(st.tuples(st.integers(0, 9), st.integers(0, 63)), min_size=1, max_size=120)
    long_choices = st.lists(choices, min_size=1, max_size=6).map(lambda lists: sum(lists, []))
    config = settings(
        max_examples=_EXAMPLES, database=None, derandomize=True, suppress_health_check=[HealthCheck.too_slow]
    )
    found: dict[str, Finding] = {}

    def first_new(drawn: list[tuple[int, int]]) -> Finding | None:
        findings = judge.run(_script(judge, drawn, known)).findings
        new = (f for f in findings if f.fault.sure and not f.fault.unless and f.check not in (*known, *found))
        return next(new, None)

    while len(found) < _MOST_FINDINGS:
        try:
            finding = first_new(find(long_choices, lambda drawn: bool(first_new(drawn)), settings=config))
        except (NoSuchExample, Flaky):
            break
        if finding is None:
            break
        found[finding.check] = finding
    return list(found.values())


def _script(judge: Judge, drawn: list[tuple[int, int]], known: Collection[str]) -> Script:
    """Any list of numbers is some script, so Hypothesis can shrink it freely."""
    plan, door = judge.setting.plan, judge.door
    state = plan.start
    script: list[Action] = []
    for what, which in drawn:
        if state.game_over():
            if not door.offers(NEW_GAME):
                break
            script.append(NEW_GAME)
            state = plan.start
        move = state.legal_moves()[which % len(state.legal_moves())]
        then = action_for(state, move)
        bad = [
            a
            for a in one_of_each(attempts(plan, state, then))
            if door.offers(a) and ATTEMPTS[a.kind] not in known
        ]
        if what >= 6 and bad and then.kind is Kind.MOVE:
            script += [bad[(which + n) % len(bad)] for n in range(what - 5)]
        script.append(then)
        state = state.play(move)
    return tuple(script)
