"""Follows a run from scene to scene: the boards that it shows, and what is new around them.

A cell in doubt is read as the rules would have it, so pixels in doubt never cost a point.
"""

import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from ....sandbox import Ending
from ....sandbox.stills import Scene, Still
from ...actions.moves import Action, Kind, Position
from ...games.plan import EMPTY, swapped
from ...speech.words import tells_a_result
from .board import Board
from .marks import BOTH, UNSURE
from .scoreboard import Score, risen
from .showing import at_rest
from .sight import Eye, Sight

_NO_SIGHT = Sight((), (), (), frozenset(), (), frozenset(), False, frozenset())
_WORDS = re.compile(r"[^\W\d_]{2}")


class Place(NamedTuple):
    """Where a run stands."""

    state: Position | None  # the game as the rules have it. None once the program has left it.
    board: str  # what it shows
    sight: Sight
    later: bool = False  # this isn't its first game
    swapped: bool = False  # and the other mark has begun it
    guessed: bool = False  # `board` has marks that no longer show


class Glance(NamedTuple):
    """What followed one action, before its words are given a meaning."""

    place: Place
    boards: tuple[str, ...] = ()
    news: tuple[str, ...] = ()  # the texts that weren't there before
    standing: tuple[str, ...] = ()  # those that are there now, and any that a dialog or a log gave
    dressed: frozenset[int] = frozenset()  # the cells that look different, though they hold the same
    sights: tuple[Sight, ...] = ()
    still: Still = Still()  # the one that best shows what the action did
    wiped: bool = False  # a new game's board has taken the place of this game's
    covered: bool = False  # no board could be read
    ending: Ending | None = None
    error: Ending | None = None
    scored: frozenset[Score] = frozenset()  # the numbers that have gone up
    wordless_lines: int = 0  # that it printed


class Follower:
    def __init__(self, board: Board) -> None:
        self._board, self._plan, self._eye = board, board.plan, Eye(board.layout)
        self.after = lru_cache(maxsize=32_768)(self._after)
        self._start = str(self._plan.board(self._plan.start))

    def opened(self, scenes: tuple[Scene, ...]) -> Glance:
        """The board at the end of the opening is the one by which its marks were learnt."""
        first, sights = self._board.first, self._sights(scenes[-1:])
        place = Place(first, str(self._plan.board(first)), sights[-1] if sights else _NO_SIGHT)
        news, standing = _told(_NO_SIGHT, sights, scenes[-1:])
        return Glance(
            place,
            (place.board,),
            news,
            standing,
            frozenset(),
            sights,
            at_rest(scenes[-1]),
            ending=scenes[-1].ending,
        )

    def _sights(self, scenes: tuple[Scene, ...]) -> tuple[Sight, ...]:
        return tuple(self._eye.see(still) for scene in scenes for still in scene.stills)

    def _after(self, place: Place, action: Action, scenes: tuple[Scene, ...]) -> Glance:
        sights, state, restarts = self._sights(scenes), place.state, action.kind is Kind.NEW_GAME
        moves = action.kind in (Kind.MOVE, Kind.PASS) and state is not None
        if restarts:
            state, place = self._plan.start, place._replace(later=True, swapped=False)
        elif moves and state is not None:
            move = state.move_at(action.parts)
            state = state.play(move) if move in state.legal_moves() else None
        hoped = self._hoped(state)
        boards, dressed, wiped, now = [], set(), False, place
        stills, before = (
            [still for scene in scenes for still in scene.stills],
            self._start if restarts else place.board,
        )
        erases = action.kind is Kind.ILLEGAL and before.count(EMPTY) == len(before) - 1  # just the one mark
        best, may_wipe = 0, not (restarts or erases)
        for index, sight in enumerate(sights):
            raw = self._raw(now, sight, anew=restarts or now.guessed)
            if raw and place.later and not restarts and place.board == self._start and not now.swapped:
                other = not _fitting(raw, hoped) and bool(_fitting(str(swapped(raw)), hoped))
                if other and self._board.computer is None:
                    raw, now = str(swapped(raw)), now._replace(swapped=True)
            board = self._settled(raw, hoped, before, last=index == len(sights) - 1)
            wiped = wiped or (may_wipe and self._is_wiped(place, board, hoped, boards))
            if board and not wiped:
                boards.append(board)
                dressed |= _dressed(place, sight, board)
            if sight.blocked or not (wiped or (sights[best].blocked and not restarts)):
                best = index
            if raw:
                ends = moves and state is not None and state.game_over()
                guess = next(iter(hoped)) if ends else self._guess(raw, hoped, now.board)
                guessed = not board and _vanished(guess, raw) > 0
                now = now._replace(board=board or guess, sight=sight, guessed=guessed)
        if not sights:
            boards = [place.board]
        if len(boards) > 1:  # a still may have been taken before the change was drawn
            boards = [board for board in boards[:-1] if board != place.board] + boards[-1:]
        if moves and wiped:
            boards = [board for board in boards if board != place.board]
        state = next((hoped[board] for board in reversed(boards) if board in hoped), state)
        news, standing = _told(place.sight, sights, scenes)
        ending = next((scene.ending for scene in scenes if scene.ending), None)
        error = next((scene.error for scene in scenes if scene.error), None)
        covered = not (boards or wiped)
        if moves and hoped.keys().isdisjoint(boards) and (ending or _has_ended(hoped, news, error)):
            boards = []  # it has stopped before it drew the move, or has written over the board
        sight = sights[-1]._replace(cells=now.sight.cells) if sights else place.sight
        if scenes and scenes[-1].reading:
            sight = sight._replace(blocked=True)
        return Glance(
            now._replace(state=state, sight=sight),
            tuple(dict.fromkeys(boards[::-1]))[::-1],
            news,
            standing,
            frozenset(dressed),
            sights,
            stills[best] if stills else Still(),
            wiped,
            covered,
            ending,
            error,
            risen(place.sight.words, sight.words),
            sum(not _WORDS.search(line) for line in _printed(scenes)),
        )

    def _hoped(self, state: Position | None) -> dict[str, Position]:
        """The boards that a right program may now show, each with its position."""
        if state is None:
            return {}
        found = {str(self._plan.board(state)): state}
        if state.turn == self._board.computer and not state.game_over():
            found |= {str(board): way[-1] for board, way in self._plan.replies(state, True).items()}
        return found

    def _raw(self, place: Place, sight: Sight, *, anew: bool) -> str:
        """Only the cells that have changed are read again, unless the board is being cleared."""
        if not (sight.cells and place.sight.cells):
            return ""
        marks, raw = self._board.marks, list(place.board)
        for number, (old, new) in enumerate(zip(place.sight.cells, sight.cells, strict=True)):
            if anew or (old != new and marks.aspect(old) != marks.aspect(new)):
                mark = marks.read(number, new)
                if mark == EMPTY != raw[number] and not anew:
                    return self._raw(place, sight, anew=True)
                if mark == BOTH:
                    raw[number] = UNSURE if raw[number] == EMPTY else str(swapped(raw[number]))
                else:
                    raw[number] = str(swapped(mark)) if place.swapped else mark
        return "".join(raw)

    def _settled(self, raw: str, hoped: dict[str, Position], before: str, *, last: bool) -> str:
        """The board that it stands for. Empty where that is in doubt."""
        if not raw:
            return ""
        fitting = _fitting(raw, hoped)
        if len(hoped) > 1 and len(fitting) > 1:  # the computer has moved, or may have
            replies = [board for board in fitting if board != next(iter(hoped))]
            return replies[0] if last and len(replies) == 1 else ""
        if fitting:
            return fitting[0]
        if self._plan.is_new(raw) or raw == before:
            return raw
        ends = any(state.game_over() for state in hoped.values()) and before not in hoped
        if ends and self._is_start_with_a_preview(raw):
            return self._start
        # A board may be covered, or painted over, as a game ends, and an animation may pass through anything.
        covered = raw.count(UNSURE) > len(raw) // 3 or _vanished(before, raw) > 1
        if ends or covered or not last or (len(hoped) > 1 and UNSURE in raw):
            return ""
        return self._guess(raw, hoped, before)

    def _is_start_with_a_preview(self, raw: str) -> bool:
        others = (n for n, mark in enumerate(raw) if mark != self._start[n])
        return all(raw[n] == UNSURE and n in self._board.pointed_at for n in others)

    def _guess(self, raw: str, hoped: dict[str, Position], before: str) -> str:
        return "".join(b if a == UNSURE else a for a, b in zip(raw, next(iter(hoped), before), strict=True))

    def _is_wiped(self, place: Place, board: str, hoped: dict[str, Position], boards: list[str]) -> bool:
        if not board or board in hoped or board == place.board:
            return False
        fuller = max([place.board, *boards], key=lambda each: -each.count(EMPTY))
        alone = self._board.computer is not None
        return board.count(EMPTY) > fuller.count(EMPTY) and (
            self._plan.is_new(board) if alone else board == self._start
        )


def _has_ended(hoped: dict[str, Position], news: tuple[str, ...], error: Ending | None) -> bool:
    """Whether it seems to have ended the game. Where the rules allow an end, any new words may tell it."""
    may_end = any(state.game_over() for state in hoped.values())
    return bool(may_end and (news or error)) or tells_a_result("\n".join(news))


def _vanished(before: str, raw: str) -> int:
    return sum(old != EMPTY == new for old, new in zip(before, raw, strict=True))


def _fitting(raw: str, hoped: dict[str, Position]) -> list[str]:
    if UNSURE not in raw:
        return [raw] * (raw in hoped)
    return [board for board in hoped if all(a in (b, UNSURE) for a, b in zip(raw, board, strict=True))]


def _dressed(place: Place, sight: Sight, board: str) -> set[int]:
    cells = zip(place.sight.cells, sight.cells, place.board, board, strict=True)
    return {
        number for number, (old, new, was, now) in enumerate(cells) if was == now and not old.looks_like(new)
    }


def _printed(scenes: tuple[Scene, ...]) -> list[str]:
    return [line for scene in scenes for line in scene.printed.split("\n") if line.strip()]


def _told(
    before: Sight, sights: tuple[Sight, ...], scenes: tuple[Scene, ...]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The news, and what stands. A printed line with no word in it is taken for a picture of the board."""
    news: list[str] = []
    passing = list(filter(_WORDS.search, _printed(scenes)))
    for sight in sights:
        new = list(Counter(sight.words) - Counter(before.words))
        logs = dict(before.areas)
        passing += filter(None, (text.removeprefix(logs.get(id, "")).strip() for id, text in sight.areas))
        passing += new * sight.blocked
        news += new
        before = sight
    return tuple(dict.fromkeys([*news, *passing])), tuple(dict.fromkeys([*passing, *before.words]))
