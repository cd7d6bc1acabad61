"""The scripts that aim at known faults: endings, each kind of bad move early and late, and new games."""

from collections.abc import Iterator

from ...actions.moves import DECLINE, NEW_GAME, Action, Kind, Position, Script, action_for, script_of
from ...games.plan import Game, Plan

# No command that a program might offer begins with a z. A door leaves it out where z names a row or column.
JUNK = {"zebra": "a word", "z": "a letter", "": "an empty line"}
_OTHER_TIES = 8


def junk(state: Position, then: Action) -> list[Action]:
    axes = range(len(state.axes))
    return [Action(Kind.JUNK, then.parts, axis, text, why) for axis in axes for text, why in JUNK.items()]


def attempts(plan: Plan, state: Position, then: Action) -> list[Action]:
    """All that must be refused before the legal move `then`."""
    if then.kind is not Kind.MOVE:
        return []
    return [*plan.illegal(state, then), *plan.off_board(then), *junk(state, then)]


def one_of_each(found: list[Action]) -> list[Action]:
    return list({(action.why, action.axis): action for action in reversed(found)}.values())[::-1]


def in_pairs(found: list[Action]) -> list[tuple[Action, Action]]:
    """Each attempt after one of each kind, since the read that asks again may be another, with fewer tests."""
    firsts = {(action.kind, action.axis): action for action in reversed(found)}.values()
    return [(first, second) for first in firsts for second in found]


def finished(plan: Plan, game: Game) -> Script:
    """The game as a script, with a move after its end if it has one."""
    end = plan.end_of(game)
    return script_of(plan.start, game) + ((plan.late(end),) if end.game_over() else ())


def targeted_scripts(plan: Plan) -> list[Script]:
    """Shortest first, so that the first finding for a check is already a short one."""
    start = plan.start
    openings = [[move] for move in start.legal_moves()]
    whole = sorted((game for game in plan.games if plan.end_of(game).game_over()), key=len)
    scripts = [
        *(finished(plan, game) for game in (*openings, *_second_moves(plan), *plan.games)),
        *_early_attempts(plan),
        *_wrapping_attempts(plan),
        *_late_attempts(plan, whole),
        *_new_games(plan, whole),
    ]
    return sorted(dict.fromkeys(scripts), key=len)


def seeded_scripts(plan: Plan) -> list[Script]:
    """Random games, with an attempt before about one move in eight."""
    rng, scripts = plan.rng("seeded"), []
    for number in range(plan.seeded_games):
        game = plan.random_game(rng)
        script: list[Action] = []
        for (before, _), move in zip(plan.steps(game), game, strict=True):
            then = action_for(before, move)
            if number % 2 and not rng.below(8) and (choices := one_of_each(attempts(plan, before, then))):
                script.append(rng.choice(choices))
            script.append(then)
        scripts.append((*script, plan.late(plan.end_of(game))))
    return scripts


def other_ties(plan: Plan) -> list[Script]:
    """For a program whose fault has cut the usual ties short. These have few marks in a line."""
    if not (plan.can_tie and plan.winning_shapes):
        return []
    rng = plan.rng("other ties")
    games = (plan.placer.filled(rng, None) for _ in range(_OTHER_TIES))
    return [finished(plan, game) for game in games if game]


def _second_moves(plan: Plan) -> list[Game]:
    """Each move that the second player can have, after some first move."""
    games = {}
    for first in plan.start.legal_moves()[:9]:
        for second in plan.start.play(first).legal_moves():
            games.setdefault(second, [first, second])
    return list(games.values())


def _early_attempts(plan: Plan) -> Iterator[Script]:
    """Each sort of attempt by each player at the first chance: once, twice in a row, and after the others."""
    tried, paired = set(), set()
    games = [*_second_moves(plan), *plan.games]
    for count in range(min(max(map(len, games)), plan.early_moves)):
        for game in (game for game in games if len(game) > count):
            state, prefix = plan.end_of(game[:count]), script_of(plan.start, game[:count])
            then = action_for(state, game[count])
            found = (
                attempts(plan, state, then)
                if count < 2
                else plan.illegal(state, then)
                if count < plan.early_moves and then.parts
                else []
            )
            for attempt in one_of_each(found):
                # A full column is tried in each column, since any one may be off by one.
                sort = (
                    attempt.why,
                    attempt.axis,
                    state.turn,
                    attempt.parts if len(state.axes) == 1 and count > 1 else (),
                )
                if sort not in tried:
                    tried.add(sort)
                    after = script_of(plan.start, game[count + 1 : count + 2])
                    yield (*prefix, attempt, then, *after)
                    yield (*prefix, attempt, attempt, then)
                    if attempt.kind is Kind.ILLEGAL and attempt.why not in paired:
                        paired.add(attempt.why)
                        others = one_of_each(attempts(plan, state, then))
                        pairs = in_pairs(others) if len(paired) == 1 else ((attempt, o) for o in others)
                        yield from ((*prefix, *pair, then) for pair in pairs)


def _wrapping_attempts(plan: Plan) -> Iterator[Script]:
    """One too low, where counting from the far end, as Python's -1 does, would give a legal move."""
    scripts = [script_of(plan.start, game) for game in plan.games]
    for index, axis in enumerate(plan.start.axes):
        cuts = (
            s[: n + 1] for s in scripts for n, a in enumerate(s) if a.parts[index:][:1] == (axis.size - 1,)
        )
        if script := min(cuts, key=len, default=()):
            low = (a for a in plan.off_board(script[-1]) if a.axis == index and a.parts[index] == -1)
            yield from ((*script[:-1], attempt, script[-1]) for attempt in low)


def _late_attempts(plan: Plan, whole: list[Game]) -> Iterator[Script]:
    """An attempt near the start and near the end of the longest games, which must be no shorter for it."""
    longest = {plan.end_of(game).winner: game for game in whole}
    for game in longest.values():
        script = finished(plan, game)
        for count in {min(1, len(game) - 1), len(game) - 1}:
            found = attempts(plan, plan.end_of(game[:count]), script[count])
            for attempt in {action.kind: action for action in reversed(found)}.values():
                yield (*script[:count], attempt, *script[count:])


def _new_games(plan: Plan, whole: list[Game]) -> Iterator[Script]:
    """A second game after each ending, after half a game, a third one, and none."""
    if not whole:
        return
    shortest = {plan.end_of(game).winner: script_of(plan.start, game) for game in reversed(whole)}
    quick, long = script_of(plan.start, whole[0]), script_of(plan.start, whole[-1])
    for first in (*shortest.values(), quick[:1], quick[:2]):
        yield (*first, NEW_GAME, *quick)
    yield (*quick, NEW_GAME, *long)
    yield (*quick, NEW_GAME, *quick, NEW_GAME, *long)
    yield (*quick, DECLINE)
