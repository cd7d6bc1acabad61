"""Words a finding for a person: its script, a frame for each action, and what its cases have in common."""

from collections import defaultdict
from collections.abc import Iterable

from ...sandbox import Cause
from ..results import CheckResult, Frame, Verdict
from .checks import Attempt, Setting, Step
from .judge import Finding, Run
from .script import ATTEMPTS, Kind

Moment = Step | Attempt

_SHOWN = 3000  # characters of one action's output
_SWAPPED = str.maketrans("XO", "OX")


def clipped(text: str) -> str:
    """Long output keeps its start and its end, which is where a fault usually shows."""
    if len(text) <= _SHOWN:
        return text
    left_out = len(text) - _SHOWN
    return f"{text[: _SHOWN // 3]}\n[... {left_out:,} characters left out ...]\n{text[-2 * _SHOWN // 3 :]}"


def told(finding: Finding, run: Run, setting: Setting, hint: str = "") -> CheckResult:
    names = ["", *(setting.plan.notation(action) for action in run.script)]
    frames, ending = [], None
    for index, seen in enumerate(run.seen[: finding.length + 1]):
        rows = run.states[min(index, len(run.states) - 1)].grid.to_rows()
        if tuple(side.upper() for side in setting.sides) == ("O", "X"):
            rows = [row.translate(_SWAPPED) for row in rows]
        typed, printed, ending = (list(seen.typed), seen.printed, seen.ending) if seen else ([], "", None)
        refused = index > 0 and run.script[index - 1].kind in (*ATTEMPTS, Kind.LATE)
        frames.append(
            Frame(action=names[index], input=typed, printed=clipped(printed), board=rows, refused=refused)
        )
    return CheckResult(
        id=finding.check,
        status=Verdict.FAILED if finding.fault.sure else Verdict.UNDECIDED,
        message=finding.fault.message,
        moves=names[1 : finding.length + 1],
        input=[line for frame in frames for line in frame.input],
        frames=frames,
        ending=ending if ending and ending.cause is not Cause.EXIT else None,
        hint=hint,
        marks=_marks(setting),
    )


def _marks(setting: Setting) -> str:
    """The program's own letters for the frames' X and O."""
    marks = "".join(setting.sides)
    return marks if len(marks) == 2 and set(marks.upper()) != set("XO") else ""


def in_common(setting: Setting, failed: Iterable[Moment], held: Iterable[Moment]) -> str:
    """A sentence on what sets the failing cases apart from those that pass, if one thing does."""
    failing, passing = _facets(setting, failed), _facets(setting, held)
    apart = [
        (values, passing[facet])
        for facet, values in failing.items()
        if passing[facet] and not values & passing[facet]
    ]
    if not apart:
        return ""
    values, others = min(apart, key=lambda pair: len(pair[0]))
    if len(values) > 2 + (len(others) > 4):
        return ""
    rest = f"\nIt gets the other {len(others)} right." if len(others) > 2 else ""
    return f"It goes wrong only when {' or '.join(sorted(values))}.{rest}"


def _facets(setting: Setting, moments: Iterable[Moment]) -> dict[str, set[str]]:
    found: dict[str, set[str]] = defaultdict(set)
    for moment in moments:
        if isinstance(moment, Attempt):
            facets = {
                "sort": f"the input is {moment.action.why}",
                "player": f"{setting.sides[moment.state.turn]} is to move",
            }
        elif moment.move is not None:
            facets = setting.plan.facets(moment.before, moment.move, moment.after)
            facets["player"] = f"{setting.sides[moment.before.turn]} makes the move"
        else:
            facets = {}
        for facet, value in facets.items():
            found[facet].add(value)
    return found
