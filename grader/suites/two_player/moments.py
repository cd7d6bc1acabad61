"""The moments of a two-player game that checks look at: a legal move, and a move that must be refused."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from ....sandbox import Cause
from ...actions.endings import how_it_stopped
from ...actions.moves import Action, Board, Conventions, Observation, Position
from ...assignment import Requirements
from ...examiner import ACCEPTS, HELD, Checklist, Fault, Outcome
from ...games import Plan
from ...games.plan import swapped
from ...speech import Claim

check = Checklist()

KEEPS_TURN, NOT_EARLY, REFUSAL = "legality.keeps-turn", "gameover.not-early", "messages.refusal"
# What most checks need, and what those of the end of a game need.
PLAY = (ACCEPTS, NOT_EARLY, "ai.legal")
ENDINGS = ("gameover.win", "gameover.tie", *PLAY)


@dataclass(frozen=True, slots=True)
class Setting:
    plan: Plan
    conventions: Conventions
    require: Requirements

    @property
    def sides(self) -> tuple[str, str]:
        return self.conventions.sides

    @property
    def computer(self) -> int | None:
        return self.conventions.computer

    def players(self, printed: str) -> tuple[str, str]:
        """What a sentence calls them, so that it agrees with the board in what the program `printed`."""
        look, usual = self.conventions.look(printed), self.sides
        if not look.symbols or (look.symbols == ["X", "O"] and not look.colours):
            return usual
        colours = [colour.capitalize() for colour in look.colours]
        choices = [look.symbols, colours] if len(usual[0]) == 1 else [colours, look.symbols]
        first, second = next((c for c in choices if len(set(c) - {""}) == 2), ("Player 1", "Player 2"))
        return first, second

    def named(self, move: Any) -> str:
        """A move in the program's own numbering."""
        start, look = self.plan.start, self.conventions.look("")
        parts = dict(zip((axis.name for axis in start.axes), start.parts(move), strict=False))
        match parts:
            case {"row": row, "count": count} if look.rows:
                return f"{count} from row {look.rows[row]}"
            case {"row": row, "column": column} if look.cells:
                return look.cells[row * start.grid.columns + column]
            case {"row": row, "column": column} if look.rows and look.columns:
                return f"row {look.rows[row]}, column {look.columns[column]}"
            case {"column": column} if look.columns:
                return f"column {look.columns[column]}"
        return start.format_move(move)


class Step(NamedTuple):
    """One legal move, with the program's own reply where it plays a seat. At the start there is no move."""

    setting: Setting
    before: Position
    move: Any
    after: Position
    seen: Observation
    late: Observation | None = None  # what it did with a move after the end
    faced: Position | None = None  # where the program had to reply
    reply: Any = None  # None if no legal reply fits what it showed

    @property
    def board_is_right(self) -> bool:
        return self.setting.plan.board(self.after) in self.seen.boards

    @property
    def followed(self) -> bool:
        """Whether we saw the board that we expected, where one is due."""
        return self.board_is_right or self.move is None or self.after.game_over() or self.must_pass

    @property
    def still_before(self) -> bool:
        """Whether it waits with the move not taken."""
        same = set(self.seen.boards) <= {self.setting.plan.board(self.before)}
        return same and self.seen.ending is None and self.seen.said.claim not in (Claim.WIN, Claim.TIE)

    @property
    def our_move_went_wrong(self) -> bool:
        """Against the computer, whose reply may stand on the same board."""
        plan, boards, faced = self.setting.plan, self.seen.boards, self.faced
        if self.move is None or faced is None or self.reply is not None or plan.board(faced) in boards:
            return False
        if self.seen.by_call:  # then we keep the game ourselves
            return False
        return plan.mistakes(self.before, faced, boards) if boards else self.seen.said.refuses

    @property
    def seats_changed(self) -> bool:
        """Whether, in a later game, the computer has the other seat or the other mark."""
        plan, board = self.setting.plan, self.seen.boards[-1:]
        if self.setting.computer is None or board in ((), (plan.board(self.after),)):
            return False
        if self.move is None:
            return plan.is_new(board[0])
        other = swapped(board[0])
        return other != board[0] and bool(self.faced and plan.reply_in(self.faced, [other]))

    @property
    def crashed(self) -> bool:
        return self.seen.ending is not None and self.seen.ending.cause is not Cause.EXIT

    @property
    def hung(self) -> bool:
        return self.seen.ending is not None and self.seen.ending.at_limit

    @property
    def goes_on(self) -> bool:
        """Whether it asks for another move of the same game."""
        anew = any(map(self.is_of_another_game, self.seen.boards[-1:]))
        return self.seen.ending is None and self.seen.said.asks and not anew

    def is_of_another_game(self, board: Board) -> bool:
        """One that follows unasked may be dealt anew, and the computer may begin it."""
        plan, ended = self.setting.plan, self.seen.said.claim is not Claim.NOTHING
        if ended and plan.is_refilled(self.before, board):
            return True
        return plan.begins_anew([board], moved=ended and self.setting.computer is not None)

    @property
    def must_pass(self) -> bool:
        return self.after.forced_pass() is not None

    @property
    def ending(self) -> str:
        return self.setting.plan.ending(self.after, self.setting.players(self.seen.printed))


class Attempt(NamedTuple):
    """A move that must be refused, and the legal move that followed, if the program got that far."""

    setting: Setting
    state: Position
    action: Action
    seen: Observation
    changed: list[Board]  # what it then drew, unless that includes the board as it was
    early: bool = False  # a program that counts its tries as moves has some left
    follows: bool = False  # it comes straight after another
    then: Step | None = None
    spoils: bool = False  # that move then went wrong, as it doesn't without the attempt


class Restart(NamedTuple):
    """What the program showed when the players asked for another game, or said no to one."""

    step: Step
    wanted: bool


def how_it_ended(seen: Observation) -> str:
    return how_it_stopped(seen.ending, by_itself="ended")


def exact_words(wording: str, setting: Setting, seen: Observation, player: int | None = None) -> Outcome:
    if player is not None:
        wording = wording.replace("{player}", str(player + 1)).replace("{mark}", setting.sides[player])
    if " ".join(wording.split()) in " ".join(seen.printed.split()):
        return HELD
    return Fault(f'The assignment asks for the exact words "{wording}" here.', derails=False)
