"""The door to a two-player program that has a window of its own."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from msgspec.structs import replace

from ....sandbox.stills import Gesture
from ...actions.moves import NEW_GAME, Action, Kind, Observation, Position, Script, Trace, action_for
from ...games.plan import swapped
from ...results import Look
from ...speech import Claim, Said
from ...speech.words import tells_a_result
from .desk import Desk, Gestures
from .following import Glance
from .layout import Layout
from .meaning import Meaning
from .pictures import png
from .running import Done, Runner
from .scoreboard import Score, Scoreboard

_OTHER_SEEDS = 2


class WindowDoor:
    def __init__(self, runner: Runner, meaning: Meaning, *, x_first: bool = False) -> None:
        self._runner, self._meaning, self._board = runner, meaning, runner.board
        self._plan, self.computer = runner.board.plan, runner.board.computer
        self._observation = lru_cache(maxsize=32_768)(self._observe)
        self._harmless: set[tuple[str, ...]] = set()  # news after which it has been seen to play on
        self._asked: set[Script] = set()
        names = self._board.names
        self._swaps = x_first and names[1].upper() == "X" and self.computer is None
        self._names = (names[1], names[0]) if self._swaps else names
        self.sides: tuple[str, str] = self._names if all(names) else ("Player 1", "Player 2")

    def through(self, desk: Desk) -> "WindowDoor":
        """The same door to another copy of the program."""
        runner = Runner(desk, self._board, self._runner.ways, self._runner.shots)
        return WindowDoor(runner, self._meaning, x_first=self._swaps)

    def offers(self, action: Action) -> bool:
        if action.kind is Kind.NEW_GAME:
            return self._runner.ways.again is not None
        if action.kind is Kind.RANGE:
            return action.parts in self._runner.ways.outside
        return action.kind not in (Kind.JUNK, Kind.DECLINE)

    def drawn(self, state: Position) -> list[str]:
        return state.grid.to_rows()

    def look(self, printed: str) -> Look:
        layout, names = self._board.layout, self._names
        rows, columns = ([str(n + 1) for n in range(count)] for count in (layout.rows, layout.columns))
        look = Look(rows=rows * (len(self._plan.start.axes) > 1), columns=columns, window=True)
        if not all(names):
            return look
        if max(map(len, names)) == 1:
            return replace(look, symbols=list(names))
        initials = [name[0] for name in names] if names[0][0] != names[1][0] else ["X", "O"]
        return replace(look, symbols=initials, colours=[name.lower() for name in names])

    def play(self, scripts: Sequence[Script], *, fresh: bool = False) -> Iterator[list[Observation | None]]:
        again = not self._asked.isdisjoint(scripts)  # to see whether a finding repeats
        for script, done in zip(scripts, self._runner.play(scripts, fresh=fresh, again=again), strict=True):
            self._asked.add(script)
            kinds = (Kind.NEW_GAME, *(action.kind for action in script), None)
            seen = [
                glance and self._observation(kind, gestures, glance)
                for kind, (gestures, glance) in zip(kinds, done, strict=False)
            ]
            for index, (one, (_, glance)) in enumerate(zip(seen, done, strict=True)):
                if one and glance and (said := self._by_score(script[:index], one.said, glance)):
                    seen[index] = one._replace(said=said)
                elif one and glance and self._goes_on(script[:index], kinds[index + 1], one, glance):
                    seen[index] = one._replace(said=one.said._replace(asks=True))
                elif one and glance and index and self._sounds_over(script[:index], one, glance):
                    plays = self._plays_on(script[:index], glance)
                    asks = plays and (one.said.asks or not glance.place.sight.blocked)
                    seen[index] = one._replace(said=one.said._replace(asks=asks, closes=not plays))
            yield seen

    def _observe(self, kind: Kind, gestures: Gestures, glance: Glance) -> Observation:
        said, state, ending = self._meaning.read(kind, glance), glance.place.state, glance.ending
        boards = tuple(map(swapped, glance.boards)) if self._swaps else glance.boards
        right = state is not None and self._plan.board(state) in glance.boards
        over = state is not None and state.game_over()
        if glance.error and not ending:  # the program runs on, so it counts only where something is missing
            ours = kind is Kind.MOVE and state is not None
            unsaid = ours and over and said.claim is Claim.NOTHING
            unanswered = state is not None and not state.game_over() and state.turn == self.computer
            missing = unsaid or unanswered or (not right and (ours or kind is Kind.NEW_GAME))
            ending = glance.error if missing or glance.error.needs_a_person else None
        shown = "".join(f"{text}\n" for text in self._meaning.telling(glance))
        typed = tuple(worded(gesture, self._board.layout) for gesture in gestures)
        return Observation(boards, said, ending, typed, shown, in_window=True)

    def _by_score(self, script: Script, said: Said, glance: Glance) -> Said | None:
        """The result, where the words leave it open and the right score goes up."""
        state = glance.place.state
        if said.claim is not Claim.BARE or not (state and state.game_over() and script[-1].kind is Kind.MOVE):
            return None
        credited = self._scoreboard.credits(self._scored(script, glance))
        # In a later game the players may have changed marks.
        if credited != {state.winner} and not (glance.place.later and len(credited) == 1):
            return None
        claim = Claim.TIE if state.winner is None else Claim.WIN
        return said._replace(claim=claim, winner=state.winner, final=True, sure=True)

    @cached_property
    def _scoreboard(self) -> Scoreboard:
        endings = [
            (state.winner, self._scored(script, glance))
            for script, glance in self._meaning.ended.items()
            if (state := glance.place.state)
        ]
        return Scoreboard(endings, self._board.names)

    def _scored(self, script: Script, glance: Glance) -> frozenset[Score]:
        """A game may be counted only once its dialog is answered."""
        sight = glance.place.sight
        waits = sight.blocked and not glance.scored and any(map(str.isdigit, "".join(sight.words)))
        after = self._runner.last((*script, NEW_GAME)) if waits else None
        return (after or glance).scored

    def _goes_on(self, script: Script, then: Kind | None, seen: Observation, glance: Glance) -> bool:
        """Whether a game that should be over shows no sign of it, and doesn't refuse a further move."""
        state = glance.place.state
        if not (script and script[-1].kind is Kind.MOVE and state and state.game_over()):
            return False
        if seen.said.claim is not Claim.NOTHING or seen.ending or glance.wiped or glance.place.sight.blocked:
            return False
        if not self._plan.line:
            return True
        if not (late := self._plan.late(state)).shows:
            return not (seen.said.offers_again or self._keeps_the_turn(script, seen))
        after = None if then is Kind.LATE else self._runner.last((*script, late))
        return bool(after) and any(
            self._plan.went_on(self._plan.board(state), board) for board in after.boards
        )

    def _keeps_the_turn(self, script: Script, seen: Observation) -> bool:
        """Whether it still calls the player who has just moved, as it does only once a game is over."""
        before = self._runner.last(script[:-1]) if seen.said.turn and self.computer is None else None
        return before is not None and self._meaning.read(Kind.MOVE, before).turn == seen.said.turn

    def _sounds_over(self, script: Script, seen: Observation, glance: Glance) -> bool:
        """Whether it speaks of a result in mid-game, though not as it does at an end. That may be a taunt."""
        state, said = glance.place.state, seen.said
        if said.claim is Claim.NOTHING or said.final or seen.ending or glance.wiped:
            return False
        if not tells_a_result("\n".join(glance.news)):
            return False
        if script[-1].kind is not Kind.MOVE or state is None or state.turn == self.computer or said.refuses:
            return False
        return (
            not state.game_over() and state.forced_pass() is None and self._plan.board(state) in seen.boards
        )

    def _plays_on(self, script: Script, glance: Glance) -> bool:
        assert (state := glance.place.state) is not None
        if glance.news not in self._harmless:
            afters = (
                self._runner.last((*script, action_for(state, move))) for move in state.legal_moves()[:2]
            )
            if all(after and after.place.board == glance.place.board for after in afters):
                return False
            self._harmless.add(glance.news)
        return True

    def trace(self, script: Script, length: int) -> Trace:
        """A picture for each step, and whether another seed changes its boards."""
        runner, script = self._runner, script[:length]
        camera = Runner(runner.desk, self._board, runner.ways, replace(runner.shots, pictures=True))
        done, pictures = next(camera.play([script])), []
        for gestures, glance in done:
            pictures.append(png(glance.still, next(iter(gestures * bool(pictures)), None)) if glance else b"")
        seed = runner.desk.seed
        others = (next(runner.play([script], seed=seed + more)) for more in range(1, _OTHER_SEEDS + 1))
        lucky = self.computer is not None and any(_boards(other) != _boards(done) for other in others)
        return Trace(seed=seed if lucky else None, pictures=tuple(pictures))


def _boards(done: list[Done]) -> list[object]:
    return [glance and glance.boards for _, glance in done]


def worded(gesture: Gesture, layout: Layout | None = None) -> str:
    """As we ask a person to do it."""
    if gesture.verb != "click":
        key = {" ": "Space", "Return": "Enter"}.get(gesture.text, gesture.text.upper())
        return {
            "press": f'press "{" ".join(gesture.text.split())}"',
            "fill": f'type "{gesture.text}" in the box',
            "key": f"press the {key} key",
            "line": f'enter "{gesture.text}" at the console',
        }[gesture.verb]
    if gesture.text:
        return f'choose "{gesture.text}"'
    if layout is None or gesture not in layout.clicks:
        return f"click {gesture.x} pixels from the left and {gesture.y} from the top"
    row, column = divmod(layout.clicks.index(gesture), layout.columns)
    cell = f"row {row + 1}, " * (len(layout.clicks) > layout.columns) + f"column {column + 1}"
    return f"click {cell}" + f' and press "{gesture.confirm}"' * bool(gesture.confirm)
