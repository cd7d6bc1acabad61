"""Words a finding for a person: its script, a frame for each action, and what its cases have in common."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from ....sandbox import Cause
from ...actions.moves import ATTEMPTS, Kind
from ...examiner import Finding, Report
from ...results import Frame, clipped
from .judge import GameRun
from .moments import Attempt, Setting, Step

Moment = Step | Attempt

_SWAPPED = str.maketrans("XO", "OX")


def told(finding: Finding, run: GameRun, setting: Setting) -> Report:
    names = ["", *(setting.plan.notation(action) for action in run.script)]
    o_first = tuple(side.upper().replace("0", "O") for side in setting.sides) == ("O", "X")
    frames, ending, step = [], None, finding.moment
    # A reply that the program didn't draw isn't drawn by us either.
    unseen = {}
    if isinstance(step, Step) and step.faced and not step.board_is_right:
        unseen = dict.fromkeys(range(len(run.states) - 1, len(run.seen)), step.faced)
    for index, seen in enumerate(run.seen[: finding.length + 1]):
        rows = setting.conventions.drawn(unseen.get(index) or run.states[min(index, len(run.states) - 1)])
        if o_first:
            rows = [row.translate(_SWAPPED) for row in rows]
        typed, printed, ending = (list(seen.typed), seen.printed, seen.ending) if seen else ([], "", None)
        refused = index > 0 and run.script[index - 1].kind in (*ATTEMPTS, Kind.LATE)
        frames.append(
            Frame(action=names[index], input=typed, printed=clipped(printed), board=rows, refused=refused)
        )
    ending = ending if ending and ending.cause is not Cause.EXIT else None
    output = "".join(seen.printed for seen in run.seen if seen)
    look = setting.conventions.look(output)
    return Report(
        _pass(finding, run, setting.players(output)) + finding.fault.message,
        frames,
        names[1 : finding.length + 1],
        ending,
        marks=_marks(setting),
        look=replace(look, symbols=look.symbols[::-1], colours=look.colours[::-1]) if o_first else look,
        caption=_caption(finding),
    )


def _pass(finding: Finding, run: GameRun, players: tuple[str, str]) -> str:
    """A sentence on the pass that is due after the last move, or that came just before it."""
    moves = 0
    for index in range(min(finding.length, len(run.states) - 1), 0, -1):
        state = run.states[index]
        if state.forced_pass() is not None:
            stuck, other = players[state.turn], players[1 - state.turn]
            if moves:
                return f"{stuck} had no legal move and had to pass, so {other} made the last two moves. "
            return f"{stuck} has no legal move and must pass, so {other} moves again. "
        moves += run.script[index - 1].kind is Kind.MOVE
        if moves > 1 or run.script[index - 1].kind is Kind.NEW_GAME:
            break
    return ""


def _caption(finding: Finding) -> str:
    """Where the computer's play is at fault, the board holds its own moves, and is no model."""
    step = finding.moment
    if not finding.check.startswith("ai."):
        return ""
    if not isinstance(step, Step) or step.faced is None:
        return "The board was then:"
    return "The computer had to move here:" if step.reply is None else "The computer's move gave this board:"


def _marks(setting: Setting) -> str:
    """The program's own letters for the frames' X and O."""
    marks = "".join(setting.sides)
    return marks if len(marks) == 2 and set(marks.upper()) != set("XO") else ""


def in_common(setting: Setting, failed: Iterable[Moment], held: Iterable[Moment]) -> str:
    """A sentence on what sets the failing cases apart from those that pass, if one thing does."""
    failed = list(failed)
    if len({type(moment) for moment in failed}) > 1 or any(getattr(m, "move", 0) is None for m in failed):
        return ""  # it also goes wrong at a moment of another sort
    held = [moment for moment in held if type(moment) is type(failed[0])]
    players = setting.players("".join(moment.seen.printed for moment in failed[-5:] + held[-5:]))
    failing, passing = _facets(setting, failed, players), _facets(setting, held, players)
    apart = [
        (set(values), set(passing[facet]))
        for facet, values in failing.items()
        # A facet that most of the failing cases lack says nothing of them.
        if passing[facet] and 2 * values.total() > len(failed) and values.keys().isdisjoint(passing[facet])
    ]
    if not apart:
        return ""
    values, others = min(apart, key=lambda pair: len(pair[0]))
    if len(values) > 2 + (len(others) > 4):
        return ""
    rest = f"\nIt gets the other {len(others)} cases right." if len(others) > 2 else ""
    return f"It goes wrong only when {' or '.join(sorted(values))}.{rest}"


def _in_own_numbers(setting: Setting, step: Step, facets: dict[str, str]) -> dict[str, str]:
    """Those of a move's facets that name a place, as the program names it."""
    own = {"move": f"the move is {setting.named(step.move)}"} if "move" in facets else {}
    if "row" in facets and (rows := setting.conventions.look("").rows):
        own["row"] = f"the pebbles come from row {rows[step.before.parts(step.move)[0]]}"
    return own


def _facets(setting: Setting, moments: Iterable[Moment], players: tuple[str, str]) -> dict[str, Counter[str]]:
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for moment in moments:
        if isinstance(moment, Attempt):
            facets = {
                "sort": f"the input is {moment.action.why}",
                "player": f"{players[moment.state.turn]} is to move",
                "try": f"it is the {'second' if moment.follows else 'first'} try at a move",
            }
        elif moment.move is not None:
            facets = setting.plan.facets(moment.before, moment.move, moment.after)
            facets |= _in_own_numbers(setting, moment, facets)
            facets["player"] = f"{players[moment.before.turn]} makes the move"
        else:
            facets = {}
        for facet, value in facets.items():
            found[facet][value] += 1
    return found
