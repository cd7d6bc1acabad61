"""Reads the instructor's own scripts, and refuses one that is itself wrong."""

from ...engine.errors import BoardmarkError, IllegalMove
from ..assignment import OwnScript
from ..games import Plan
from .script import Action, Kind, Script, script_of


def own_script(plan: Plan, written: OwnScript) -> Script:
    text = written.moves if isinstance(written.moves, str) else " ".join(map(str, written.moves))
    try:
        return _read(plan, text.replace(",", " ").split())
    except IllegalMove as error:
        raise BoardmarkError(f'script "{written.name}": {error}') from None


def _read(plan: Plan, words: list[str]) -> Script:
    if not words or words[-1].startswith("!"):
        raise IllegalMove("it must end with a legal move, which shows that play goes on.")
    legal = [word for word in words if not word.startswith("!")]
    moves = list(plan.start.parse_moves(" ".join(legal)))
    actions = list(script_of(plan.start, moves))
    for place, word in reversed(list(enumerate(words))):
        if word.startswith("!"):
            before = plan.start.parse_moves(" ".join(w for w in words[:place] if not w.startswith("!")))
            count = len(before)
            count += actions[count].kind is Kind.PASS
            state = plan.end_of(moves[:count])
            move = state.parse_move(word[1:])
            if move in state.legal_moves():
                raise IllegalMove(
                    f'move {place + 1}, "{word}", is marked to be refused, but it is legal. Drop the "!".'
                )
            parts, then = state.parts(move), script_of(state, moves[count : count + 1])[0]
            known = next((action for action in plan.illegal(state, then) if action.parts == parts), None)
            actions.insert(count, known or Action(Kind.ILLEGAL, parts, why="a move against the rules"))
    end = plan.end_of(moves)
    return (*actions, *([plan.late(end)] if end.game_over() else []))
