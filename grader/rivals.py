"""Of the programs in one submission, keeps the best, and says when a person must confirm that choice."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..engine.wording import listed
from ..sandbox.paths import is_aside
from .catalogue import SOURCE_TITLES
from .examiner import STARTS
from .results import CheckResult, Examination, Result, Status, Verdict

MUCH_SHORTER = 0.75


def best_of(scored: Sequence[tuple[Examination, Result]]) -> Result:
    """Of equals, the first."""
    chosen, best = max(scored, key=lambda pair: _points(pair[1]))
    others = [(examination, result) for examination, result in scored if examination is not chosen]
    if not others:
        return best
    likeliest = chosen is scored[0][0]
    doubted = [
        result
        for other, result in others
        if _may_be_meant(other, result, chosen, best)
        and not (_is_judged(best) and _is_beside_the_work(other, result, chosen, best, likeliest))
    ]
    if not doubted:
        note = f"We also tried {listed([result.program for _, result in others])}, which did no better."
        return replace(best, notes=[*best.notes, note])
    scores = "; ".join(f"{result.program} {_outcome(result)}" for result in (best, *doubted))
    doubt = f"Several programs could be meant, and we kept the best: {scores}."
    return replace(best, doubts=[doubt, *best.doubts])


def _may_be_meant(other: Examination, result: Result, chosen: Examination, best: Result) -> bool:
    if _points(result) == _points(best):
        return False
    if _is_flawless(best) and not _plays(result):
        return False
    # Where one is a part of the other, they are two ways into the same work.
    same_work = set(other.sources) <= set(chosen.sources) or set(chosen.sources) <= set(other.sources)
    return not (same_work and (_is_flawless(best) or sum(_points(result)) <= sum(_points(best))))


def _is_beside_the_work(
    other: Examination, result: Result, chosen: Examination, best: Result, likeliest: bool
) -> bool:
    """Whether the files themselves point to the best one, as the scores do."""
    if is_aside(other.program) and not is_aside(chosen.program):
        return True
    if other.has_window != chosen.has_window:  # the same game in two forms, unless the best is only a sketch
        return _is_judged(result) or 2 * best.earned > best.max_score
    if _is_judged(result):
        return likeliest
    own = sum(lines for path, lines in other.lines.items() if path not in chosen.lines)
    return not _plays(result) and own < MUCH_SHORTER * sum(chosen.lines.values())


def _is_judged(result: Result) -> bool:
    """As a game, and in full."""
    passes = any(check.status is Verdict.PASSED for check in _behaviour(result))
    return passes and not any(criterion.pending for criterion in result.criteria if not criterion.manual)


def _behaviour(result: Result) -> list[CheckResult]:
    return [check for check in result.checks if check.id not in (STARTS, *SOURCE_TITLES)]


def _points(result: Result) -> tuple[float, float]:
    return round(result.earned, 6), round(result.pending, 6)


def _is_flawless(result: Result) -> bool:
    return all(c.earned == c.max for c in result.criteria if not (c.extra or c.manual))


def _plays(result: Result) -> bool:
    """Whether any check of its behaviour could be judged."""
    return any(check.status in (Verdict.PASSED, Verdict.FAILED) for check in _behaviour(result))


def _outcome(result: Result) -> str:
    if result.status is Status.DID_NOT_START:
        return "doesn't start"
    unjudged = round(sum(criterion.pending for criterion in result.criteria if not criterion.manual), 2)
    return f"earns {round(result.earned, 2):g}" + f", with {unjudged:g} that we couldn't judge" * bool(
        unjudged
    )
