"""The checks of what happens within one turn of Nim, click by click."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from ...engine.nim import Nim
from ..referee.checks import RESTART
from ..speech import Speech
from .script import NEW_GAME, Action, Judgement, Script, stopped
from .view import Act, Place, View, new_game_control

PEBBLES, ONE_ROW, EMPTY_TURN = "nim.pebbles", "nim.one-row", "nim.empty-turn"
TITLES = {
    PEBBLES: "Any pebble that is clicked becomes an X",
    ONE_ROW: "A second row in one turn is refused",
    EMPTY_TURN: "A turn with no pebble taken is refused",
}

_ECHOES = ("legality.accepts", "gameover.not-early")
_END = Action("end", (Act.outside(),), "outside")
_RULE = {ONE_ROW: "A turn may take from one row only", EMPTY_TURN: "A turn must take at least one pebble"}


class _Pebbles(NamedTuple):
    left: frozenset[Place]
    turn: int = 0
    row: int | None = None  # the one that this turn takes from


def _click(place: Place) -> Action:
    return Action("pebble", (Act.click(*place),), "{},{}".format(*place))


class Turns:
    shrinks = False

    def __init__(self, start: Nim, shown: View, speech: Speech, passed: Collection[str]) -> None:
        """`passed` holds the referee's checks that did, and so says which messages can be believed."""
        self._misere, self._speech, self._passed = start.misere, speech, passed
        self._size, self._again = shown.grids[0].size, new_game_control(shown)
        drawn = shown.grids[0].find("O")
        rows = [sorted(place for place in drawn if place[0] == row) for row in range(len(start.rows))]
        if list(map(len, rows)) != list(start.rows):
            rows = [[(row, col) for col in range(size)] for row, size in enumerate(start.rows)]
        self._rows = rows
        self._start = _Pebbles(frozenset(place for row in rows for place in row))

    def scripts(self) -> list[Script]:
        rows = [row for row in self._rows if row]
        begun: list[Script] = [(_click(place),) for row in rows for place in row]
        begun += [tuple(map(_click, row[1::2] + row[::2])) for row in rows]
        first = (_click(rows[0][0]), _END)
        for row in rows:
            for other in (other for other in rows if other is not row):
                stray = _click(other[-1])
                begun += [
                    (_click(row[-1]), stray),
                    (_click(row[-1]), stray, stray),
                    (*map(_click, row), stray),
                ]
                begun.append((*first, _click(row[-1]), stray))
        begun += [(_END,), (*first, _END), (*first, _click(rows[-1][-1]), _END, _END)]
        if self._again:
            again = Action(NEW_GAME, (self._again,))
            begun += [(_click(rows[0][0]), again, then) for then in (_click(rows[-1][-1]), _END)]
        return [self._finished(script) for script in begun]

    def _finished(self, script: Script) -> Script:
        """The script, played on to the end a row a turn, so that a lost turn shows in the winner."""
        pebbles = self._stages(script)[-1]
        for row in sorted(filter(None, self._rows), key=lambda row: row[0][0] != pebbles.row):
            clicks = [_click(place) for place in row if place in pebbles.left]
            script += (*clicks, _END) if clicks or row[0][0] == pebbles.row else ()
        return script

    def _stages(self, script: Script) -> list[_Pebbles]:
        stages = [self._start]
        for action in script:
            pebbles, place = stages[-1], action.acts[0].place
            if action.kind == NEW_GAME:
                pebbles = self._start
            elif action.kind == "end":
                pebbles = pebbles if pebbles.row is None else _Pebbles(pebbles.left, 1 - pebbles.turn)
            elif pebbles.row in (None, place[0]):
                pebbles = _Pebbles(pebbles.left - {place}, pebbles.turn, place[0])
            stages.append(pebbles)
        return stages

    def _drawn(self, pebbles: _Pebbles) -> list[str]:
        def cell(place: Place) -> str:
            return "O" if place in pebbles.left else "X" if place in self._start.left else "."

        return ["".join(cell((row, col)) for col in range(self._size[1])) for row in range(self._size[0])]

    def redrawn(self, board: list[str]) -> list[str]:
        """The engine's picture of the heaps, as the window shows them."""
        counts = (line.count("*") for line in board)
        left = (place for row, count in zip(self._rows, counts, strict=True) for place in row[:count])
        return self._drawn(_Pebbles(frozenset(left)))

    def boards(self, script: Script, views: list[View]) -> list[list[str]]:
        return [self._drawn(pebbles) for pebbles in self._stages(script)]

    def judgements(self, script: Script, views: list[View]) -> Iterator[Judgement]:
        stages, refused = self._stages(script), ""
        for length, (action, view) in enumerate(zip(script, views[1:], strict=False), 1):
            before, pebbles = stages[length - 1], stages[length]
            attempt = (ONE_ROW if action.kind == "pebble" else EMPTY_TURN) if pebbles is before else ""
            attempt = "" if action.kind == NEW_GAME else attempt
            refused = attempt or refused
            if view.ending and not pebbles.left:
                return  # how the game ends is the referee's business
            if view.ending or not view.grids or view.grids[0].find("O") != pebbles.left:
                yield _other_pebbles(length, views[length - 1], view, attempt, refused)
                return
            if action.kind == "pebble" and not refused:
                right = view.grids[0].find("X") == self._start.left - pebbles.left
                yield Judgement(
                    PEBBLES, length, "" if right else "A pebble that is taken should become an X."
                )
            mover = self._mover(view, pebbles, action.kind == "end") if refused else None
            if mover is False:
                cost = (
                    "your program took that click as one"
                    if attempt == EMPTY_TURN
                    else "trying it cost a turn"
                )
                yield Judgement(refused, length, f"{_RULE[refused]}, but {cost}.")
                return
            if (mover and not attempt) or (refused == ONE_ROW and not attempt and action.kind == "pebble"):
                yield Judgement(refused, length)
            if attempt and not self._speech.read(view.message).unusual:
                yield Judgement(
                    "messages.refusal", length, f"{_RULE[attempt]}. Your program didn't say so.", (attempt,)
                )
            if action.kind == NEW_GAME:
                yield Judgement(RESTART, length)

    def _mover(self, view: View, pebbles: _Pebbles, outside: bool) -> bool | None:
        """Whether the message agrees with the pebbles on whose turn it is, or on who won. None if it doesn't say."""
        said = self._speech.read(view.message)
        if not pebbles.left:
            took_last = pebbles.turn if pebbles.row is not None else 1 - pebbles.turn
            if said.winner is None or "gameover.winner" not in self._passed:
                return None
            return said.winner == (1 - took_last if self._misere else took_last)
        if outside and said.asks and len(said.turn) == 1 and "messages.turn" in self._passed:
            return said.turn == {pebbles.turn}
        return None


def _change(earlier: View, view: View) -> str:
    was, now = (seen.grids[0].find("O") if seen.grids else frozenset() for seen in (earlier, view))
    if not was ^ now:
        return "shows other pebbles"
    row, col = min(was - now or now - was)
    return f"{'took' if was - now else 'put back'} the pebble at row {row}, column {col}"


def _other_pebbles(length: int, earlier: View, view: View, attempt: str, refused: str) -> Judgement:
    """The pebbles are wrong after a click. The last refusal answers for that, if there was one."""
    if attempt:
        did = stopped(view) if view.ending else _change(earlier, view)
        return Judgement(
            attempt, length, f"{_RULE[attempt]}, but your program {did}.", _ECHOES if view.ending else ()
        )
    did = "took no pebble" if view.grids == earlier.grids else "shows other pebbles"
    message = (
        f"The pebbles should now be as drawn here, but your program {stopped(view) if view.ending else did}."
    )
    if refused:
        return Judgement(
            refused, length, f"{message} This happens only after a refusal.", (*_ECHOES, PEBBLES)
        )
    return Judgement(PEBBLES, length, message, _ECHOES)
