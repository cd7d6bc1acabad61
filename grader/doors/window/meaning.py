"""What the words and styles in a program's window mean, learnt from a few games."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from hashlib import blake2b
from itertools import takewhile
from math import ceil, floor
from typing import NamedTuple

import numpy as np

from ....sandbox.stills import PATCH, Rectangle
from ...actions.moves import Kind, Script, action_for, script_of
from ...assignment import StatedDialect
from ...games.plan import EMPTY
from ...games.styles import Style, choose
from ...speech import RESULTS, Claim, Said, Samples, Speech
from ...speech.names import mostly_in
from ...speech.words import PLAYER, TIE, TURN, WIN, has, sentences, words
from ..console.questions import NAMES
from .following import Glance, Place
from .marks import array
from .running import Runner
from .showing import Pixels
from .sight import Cell, Sight

Sample = tuple[Script, list[Glance]]

_SPARRING = (
    (Style.CARELESS, 0),
    (Style.EARNEST, 0),
    (Style.CARELESS, 1),
    (Style.RANDOM, 0),
    (Style.RANDOM, 1),
)
_SPARRING_SHARE = 1 / 3  # of the time, after which we begin no further sample game
_PLAIN_TEXTS = 4  # in mid-game: whose turn it is and who has moved, for each player
_REMARK_SEEDS = 8
_LETTERS = str.maketrans("0123456789", "ghijklmnop")  # since `Speech` takes a number for no style


class CellLook(NamedTuple):
    number: int
    mark: str
    cell: Cell


def _masked(text: str) -> str:
    return re.sub(r"\d+", "0", text)


def _signs(sight: Sight, hidden: Sequence[Pixels] = ()) -> set[str]:
    """All that shows around the board, each as a short name. `hidden` has the pixels of each side to leave out."""
    sides = [(array(side) * (1 - mask)).tobytes() for side, mask in zip(sight.sides, hidden, strict=False)]
    shown = (
        *map(str.encode, sight.looks),
        *(bytes([n]) + side for n, side in enumerate(sides or sight.sides)),
    )
    return {blake2b(sign, digest_size=6).hexdigest().translate(_LETTERS) for sign in shown}


def _on_the_board(glance: Glance) -> set[object]:
    """How each cell has looked, and all of them together."""
    return {look for sight in glance.sights if sight.cells for look in (sight.cells, *enumerate(sight.cells))}


def _under(boxes: Iterable[Rectangle], side: Rectangle) -> Pixels:
    """1 for each pixel of the side's patch that one of the boxes touches."""
    mask = np.zeros((PATCH, PATCH, 1), np.int16)
    for box in boxes:
        across, down = (
            slice(
                *(
                    max(rounded((box[n] - side[n] + reach) * PATCH / side[n + 2]), 0)
                    for rounded, reach in ((floor, -2), (ceil, box[n + 2] + 2))
                )
            )
            for n in (0, 1)
        )
        mask[down, across] = 1
    return mask


def sample_scripts(runner: Runner) -> Iterator[Script]:
    plan = runner.board.plan
    if runner.board.computer is None:
        return (script_of(plan.start, game) for game in plan.sample_games)
    budget, games = runner.desk.budget, _SPARRING[: None if plan.small else 3]
    in_time = (game for game in games if game == games[0] or budget.used < budget.seconds * _SPARRING_SHARE)
    return (_sparred(runner, *game) for game in in_time)


def _played(runner: Runner, scripts: Iterable[Script]) -> Iterator[Sample]:
    """Each with a glance for its start and for each move, for as long as the program keeps to the rules."""
    for script in scripts:
        done = next(runner.play([script]))
        glances = [glance for _, glance in done if glance]
        kept = next((n for n, glance in enumerate(glances) if not _is_right(runner, glance)), len(glances))
        yield script, glances[:kept]
        if glances[-1].ending and glances[-1].ending.at_limit:
            return  # the scripts will show what hangs


def _up_to_a_false_win(games: list[Sample]) -> list[Sample]:
    """Cuts a game short where it says what mostly ends one player's wins, or we would learn that as ordinary."""
    wins: tuple[list[set[str]], list[set[str]]] = [], []
    early = Counter[str]()
    for _, glances in games:
        going_on = [g for g in glances if g.place.state and not g.place.state.game_over()]
        early.update({text for glance in going_on for text in glance.news})
        if glances and (state := glances[-1].place.state) and state.winner is not None:
            wins[state.winner].append({text for text in glances[-1].news if has(WIN, words(text))})
    counts = [Counter(text for news in own for text in news) for own in wins]
    results = [
        {text for text, count in own.items() if count > max(len(wins[p]) / 2, early[text])} - {*counts[1 - p]}
        for p, own in enumerate(counts)
    ]

    def is_true(glance: Glance) -> bool:
        over = glance.place.state is not None and glance.place.state.game_over()
        return over or not all(results) or (results[0] | results[1]).isdisjoint(glance.news)

    return [(script, list(takewhile(is_true, glances))) for script, glances in games]


def _remarks(runner: Runner, games: list[Sample]) -> list[str]:
    """What it says in mid-game under other seeds. A taunt chosen by chance must not pass for a result."""

    def said(glances: Sequence[Glance]) -> list[str]:
        return [text for glance in glances[1:-1] for text in glance.news]

    if len({_masked(text) for _, glances in games for text in said(glances)}) <= _PLAIN_TEXTS:
        return []
    (script, usual), budget, found = max(games, key=lambda game: len(game[1])), runner.desk.budget, []
    for more in range(1, _REMARK_SEEDS + 1):
        if budget.used > budget.seconds * _SPARRING_SHARE:
            break
        done = next(runner.play([script[: len(usual) - 1]], seed=runner.desk.seed + more))
        glances = (glance for _, glance in done if glance)
        if (heard := said(list(takewhile(partial(_is_right, runner), glances)))) == said(usual):
            break
        found += heard
    return found


def _is_right(runner: Runner, glance: Glance) -> bool:
    state = glance.place.state
    if state is None or (glance.ending and glance.ending.at_limit):
        return False
    unseen = state.game_over() and (glance.wiped or glance.covered)
    return unseen or runner.board.plan.board(state) in glance.boards


def _sparred(runner: Runner, style: Style, number: int) -> Script:
    script, state = (), runner.board.first
    while state and not state.game_over() and state.turn != runner.board.computer:
        script = (*script, action_for(state, choose(runner.board.plan, state, style, number)))
        glance = runner.last(script)
        state = glance.place.state if glance and not glance.ending and _is_right(runner, glance) else None
    return script


class Meaning:
    def __init__(
        self,
        runner: Runner,
        scripts: Iterable[Script],
        stated: StatedDialect,
        remarks: list[str] | None = None,
    ) -> None:
        """`remarks` are those of another `Meaning` of the same program, which spares their games."""
        board = runner.board
        self.pointer_shows_turn = False
        self._line = board.plan.line
        self.games = list(_played(runner, scripts))
        if board.computer is None:
            self.games = _up_to_a_false_win(self.games)
        self._turns: tuple[list[Glance], list[Glance]] = [], []
        self._ends: dict[int | None, list[Glance]] = {0: [], 1: [], None: []}
        self.ended: dict[Script, Glance] = {}  # the games that it played to their end
        passes = []
        for script, glances in self.games:
            for index, glance in enumerate(glances[1:], 1):
                assert (state := glance.place.state) is not None
                if state.game_over():
                    self._ends[state.winner].append(glance)
                    self.ended[script] = glance
                elif index + 1 < len(glances):  # only then do we know that the game went on
                    (self._turns[state.turn] if state.forced_pass() is None else passes).append(glance)
        first = next((glances[0] for _, glances in self.games if glances), None) or runner.last(())
        assert first is not None
        middle = [*self._turns[0], *self._turns[1], *passes]
        always = set.intersection(*(set(glance.place.sight.words) for glance in middle or [first]))
        self._static = set(map(_masked, always))  # such as a title, or a score that only an ending changes
        worded = {
            box for _, glances in self.games for g in glances for sight in g.sights for box in sight.worded
        }
        self._under_words = [
            _under(worded, side) for side in board.layout.shots.patches[len(board.layout.boxes) :]
        ]
        self._usual_signs = set().union(*map(self._pictured, (first, *middle)))
        self._usual_dress = max((len(glance.dressed) for glance in middle), default=0)
        self._usual_lines = max((glance.wordless_lines for glance in middle), default=0)
        self._beside_lines = _beside_lines([*self._ends[0], *self._ends[1]], self._line)
        names = tuple(gesture.text for gesture in board.opening if gesture.text in NAMES)
        endings = [set(glance.news) for glance in self.ended.values()]
        frame = set.intersection(*endings or [set()])  # such as a dialog's title, which a refusal may share
        self.remarks = _remarks(runner, self.games) if remarks is None else remarks
        samples = Samples(
            marks=board.names,
            answers=names * (board.computer is None or len(names) < 2),  # or either may be the computer's
            computer=board.computer,
            introduction="\n".join(sorted(always)),
            first=self._text(first.standing),
            other=[*(self._text(g.news) for g in (first, *middle)), *self.remarks],
            refusals=[self._text(t for t in glance.news if t not in frame) for glance in _refusals(runner)],
            ties=[self._text(self._of_a_tie(glance.news)) for glance in self._ends[None]],
        )
        for player in (0, 1):
            samples.turns[player].extend(self._text(glance.standing) for glance in self._turns[player])
            samples.screens[player].extend(_styled(glance.place.sight) for glance in self._turns[player])
            samples.wins[player].extend(self._text(glance.news) for glance in self._ends[player])
        self._speech = Speech(samples, stated)
        ours, theirs = (list(map(self._pictured, self._ends[player])) for player in (0, 1))
        self._pictures_winner = bool((mostly_in(ours, theirs) | mostly_in(theirs, ours)) - self._usual_signs)
        pictured = {winner: list(map(self._shown, ends)) for winner, ends in self._ends.items()}
        usual = set().union(self._usual_signs, *map(_on_the_board, (first, *middle)))
        self._result_signs = {  # what shows after one kind of ending, and at no other time
            winner: mostly_in(
                own, [signs for other in pictured.keys() - {winner} for signs in pictured[other]]
            )
            - usual
            for winner, own in pictured.items()
        }
        ours, theirs = (list(map(self._pictured, turns)) for turns in self._turns)
        self._turn_signs = mostly_in(ours, theirs), mostly_in(theirs, ours)
        self._turn_unclear = not self._speech.sees_styles and _may_picture_turns(first, self._turns)

    @property
    def tells_turns(self) -> bool:
        return any(self.read(Kind.MOVE, glance).turn for turns in self._turns for glance in turns)

    def outline(self) -> list[object]:
        """What it makes of the sample games. A cheaper way to watch them will do if it gives the same."""
        said = (self.read(Kind.MOVE, glance) for _, glances in self.games for glance in glances[1:])
        shown = [(glance.place.board, glance.wiped) for _, glances in self.games for glance in glances]
        return [
            *shown,
            *((each.turn, each.turn_unclear, each.claim, each.winner, each.sure) for each in said),
        ]

    def _pictured(self, glance: Glance) -> set[str]:
        """What shows around the board, besides words."""
        return {sign for sight in glance.sights if sight.cells for sign in _signs(sight, self._under_words)}

    def _of_a_tie(self, news: tuple[str, ...]) -> Sequence[str]:
        """With no win to compare, a title or a button of every ending would be taken to tell a tie."""
        plain = [text for text in news if has(TIE, words(text))]
        return plain if plain and not (self._ends[0] or self._ends[1]) else news

    def _shown(self, glance: Glance) -> set[object]:
        """What shows around the board, and on it if that is more than its marks."""
        is_painted = glance.covered or len(glance.dressed) > self._usual_dress
        return {*self._pictured(glance), *(_on_the_board(glance) if is_painted else ())}

    def _text(self, texts: Iterable[str]) -> str:
        return "\n".join(text for text in texts if _masked(text) not in self._static)

    def telling(self, glance: Glance) -> list[str]:
        """What is worth quoting: the words that don't always stand there, or failing those all."""
        shown = list(dict.fromkeys((*glance.news, *glance.standing)))
        return [text for text in shown if _masked(text) not in self._static] or shown

    def read(self, kind: Kind, glance: Glance) -> Said:
        """`asks` is left for the door, where a game has ended in silence."""
        place, speech = glance.place, self._speech
        over = kind in (Kind.MOVE, Kind.PASS) and place.state is not None and place.state.game_over()
        standing = speech.read(self._text(glance.standing), _styled(place.sight) * speech.sees_styles)
        said = Said() if kind is Kind.NEW_GAME else speech.read(self._text(glance.news))
        if over and place.later and said.claim is Claim.NOTHING:
            said = standing  # the last game's result may never have gone
        if over and said.claim not in RESULTS:
            said = self._wordless(said, glance)
        ended = over or said.claim in RESULTS or glance.wiped
        said = said._replace(
            turn=standing.turn,
            calls=standing.calls,
            named=standing.named,
            turn_unclear=standing.turn_unclear or (self._turn_unclear and not standing.turn),
            speaks=True,
            asks=not (ended or (place.sight.blocked and said.offers_again)),
            closes=glance.wiped,
            sure=said.sure and not place.later,  # the players may have changed marks
        )
        # A title may stand there until the first move.
        if (kind is Kind.NEW_GAME or self.pointer_shows_turn) and not said.turn and place.state:
            said = said._replace(turn=frozenset({place.state.turn}), turn_unclear=False)
        return said.swapped() if place.swapped else said

    def _wordless(self, said: Said, glance: Glance) -> Said:
        """A line through the winning cells, or their colour, tells a result too. So does a picture for each
        winner, as words do that we don't know. Any other change may.
        """
        assert (state := glance.place.state) is not None
        dressed, usual = glance.dressed, self._usual_dress
        if self._shows_the_line(glance):
            return said._replace(claim=Claim.WIN, winner=state.winner, final=True, sure=True)
        if state.winner is None and len(dressed) >= len(state.grid.cells) - 1 and not self._dresses_wins():
            return said._replace(claim=Claim.TIE, final=True, sure=True)
        pictured = [winner for winner, signs in self._result_signs.items() if signs & self._shown(glance)]
        if pictured == [state.winner] and self._result_signs[0] and self._result_signs[1]:
            claim = Claim.TIE if state.winner is None else Claim.WIN
            return said._replace(claim=claim, winner=state.winner, final=True, sure=True)
        if state.winner is not None and (self._named_apart(glance) or self._named_alone(glance)) == {
            state.winner
        }:
            return said._replace(claim=Claim.WIN, winner=state.winner, final=True, sure=True)
        echoed = [text for text in glance.news if _masked(text) in self._static]
        scored = any(glance.scored or self._speech.read(text).named for text in echoed)
        named = scored or self._named_alone(glance)
        may_tell = named or len(dressed) > usual or glance.wordless_lines > self._usual_lines
        if said.claim is Claim.BARE:
            return said._replace(sure=said.sure and not (may_tell or self._pictures_winner))
        new = not self._pictured(glance) <= self._usual_signs
        return said._replace(claim=Claim.BARE, sure=False) if may_tell or new or glance.covered else said

    def _shows_the_line(self, glance: Glance) -> bool:
        """Whether the winning cells stand out. Where all cells change, it is from how other wins leave them."""
        line, dressed, enough = _winning_cells(glance), glance.dressed, max(self._line - 1, 2)
        if len(dressed & line) < enough:
            return False
        if len(dressed - line) <= self._usual_dress + 2 and 2 * self._usual_dress < len(glance.place.board):
            return True
        return bool(self._beside_lines) and len(_looks(glance, line) - self._beside_lines) >= enough

    def _named_apart(self, glance: Glance) -> set[int]:
        """Whom a name or a picture of its own stands for, where a text says "Winner". One of the two must be new."""

        def is_a_heading(text: str) -> bool:
            return has(WIN, words(text)) and not self._speech.read(text).named

        def named(texts: Iterable[str]) -> set[int]:
            names = (text for text in texts if len(words(text)) <= 2 and not has(TURN, words(text)))
            return {player for name in names for player in self._speech.read(name).named}

        if not any(map(is_a_heading, glance.news)):
            return named(glance.news) if any(map(is_a_heading, glance.standing)) else set()
        standing = (text for text in glance.standing if _masked(text) not in self._static)
        pictured = {player for player in (0, 1) if self._turn_signs[player] & self._pictured(glance)}
        return named((*glance.news, *standing)) or pictured

    def _named_alone(self, glance: Glance) -> set[int]:
        """Whom a new sentence stands for that is only a name, in a program that has none such in mid-game."""

        def named(glance: Glance) -> set[int]:
            said = (s for text in glance.news for s in sentences(text))
            names = (" ".join(s) for s in said if len(s) == 1 + has(PLAYER, s[:1]))
            return {player for name in names for player in self._speech.read(name).named}

        found = named(glance)
        return set() if found and any(named(each) for turns in self._turns for each in turns) else found

    def _dresses_wins(self) -> bool:
        """Whether a win too changes the look of every cell."""
        wins = (*self._ends[0], *self._ends[1])
        return any(len(glance.dressed) >= len(glance.place.board) - 1 for glance in wins)


def _winning_cells(glance: Glance) -> set[int]:
    assert (state := glance.place.state) is not None
    return {row * state.grid.columns + column for row, column in state.winning_cells()}


def _looks(glance: Glance, numbers: Iterable[int]) -> set[CellLook]:
    cells = glance.place.sight.cells
    return {CellLook(n, glance.place.board[n], cells[n]) for n in numbers if cells}


def _beside_lines(wins: Sequence[Glance], length: int) -> set[CellLook]:
    """How cells look after a win that they are no part of. Empty unless they always look so, and never in one."""
    inside: set[CellLook] = set()
    beside: list[CellLook] = []
    for glance in wins:
        line = _winning_cells(glance)
        if len(line) == length:  # of two lines, it may draw only one
            inside |= _looks(glance, line)
        beside += _looks(glance, set(range(len(glance.place.board))) - line)
    held = {(look.number, look.mark) for look in beside}
    is_steady = len(held) == len(set(beside)) < len(beside)
    compared = any((look.number, look.mark) in held for look in inside)
    return set(beside) if is_steady and compared and inside.isdisjoint(beside) else set()


def _may_picture_turns(first: Glance, turns: tuple[list[Glance], list[Glance]]) -> bool:
    """Whether pixels that we can't read may show the turn. What looks the same in both players' turns doesn't."""
    places = [glance.place for own in turns for glance in own]
    if len({place.sight.words for place in places}) != 1:
        return False

    def hints(place: Place) -> bool:
        cells = zip(first.place.sight.cells, place.sight.cells, place.board, strict=False)
        return any(mark == EMPTY and not old.looks_like(new) for old, new, mark in cells)

    ours, theirs = ({glance.place.sight.sides for glance in own} for own in turns)
    shared = sum(place.sight.sides in ours & theirs for place in places)
    return (len(ours | theirs) > 1 and 2 * shared <= len(places)) or all(map(hints, places))


def _styled(sight: Sight) -> str:
    return "\n".join(sorted(_signs(sight)))


def _refusals(runner: Runner) -> list[Glance]:
    plan = runner.board.plan
    if runner.board.computer is not None or not (refusal := plan.first_refusal()):
        return []
    glance = runner.last((*script_of(plan.start, refusal[0]), refusal[1]))
    return [glance] if glance and _is_right(runner, glance) else []
