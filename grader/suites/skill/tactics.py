"""Whether a computer player sees what lies a few moves ahead, or in a small game all that lies ahead."""

from typing import Any

from ....agents import solve
from ...actions.moves import Position
from ...actions.questions import Answer, Player, Question
from ...examiner import HELD, Check, Fault, Run, Tally, Trial, tally
from .asking import AskingSuite
from .foresight import Blunder, Theme, blunder_in, sees_it, theme_of
from .posing import seeded_positions, testing_move

TACTICS = Check("ai.tactics", "The computer player sees a win or a loss that is near", ("ai.legal",))
OPTIMAL = Check("ai.optimal", "The computer player never gives away a win or a tie", ("ai.legal",))

_GAMES = 12  # against a player that can't be given a position


class TacticsSuite(AskingSuite):
    def __init__(self, checks: list[Check], player: Player, seed: int, excuse: str, depth: int) -> None:
        near = f"that we can prove, looking {depth} move{'s' * (depth > 1)} ahead"
        titled = [c._replace(title=f"{c.title} {near}") if c.id == OPTIMAL.id else c for c in checks]
        super().__init__(titled, player, seed, excuse)
        self._depth = depth

    def ask_all(self, trial: Trial) -> None:
        player, depth, failed = self.player, self._depth, trial.failed[self.checks[0].id]
        if player.takes_openings:
            for moves, state in seeded_positions(player.start, self.seed, depth):
                if theme_of(state, depth) not in failed:
                    self.ask(Question(state.turn, moves), trial)
            return
        for number in range(_GAMES):
            known = len(failed)
            for _ in self.game(Question(player.seats[0]), _Steering(self, number, depth).choose, trial):
                if len(failed) > known:
                    return

    def judge(self, script: Question, seen: list[Answer], trial: Trial) -> Run:
        (answer,) = seen
        state, move, depth = answer.faced, answer.move, self._depth
        if state is None or move is None or not (theme := theme_of(state, depth)):
            return self.judged(script, answer, None)
        if blunder := blunder_in(state, move, depth):
            return self.judged(script, answer, Fault(self._worded(blunder, state, move)), theme)
        return self.judged(script, answer, sees_it(state, move, depth), theme)

    def _worded(self, blunder: Blunder, state: Position, move: Any) -> str:
        player = self.player
        it, other = player.noun.capitalize(), player.sides[1 - state.turn]
        played, better = player.named(move), player.named(blunder.better)
        soon = f"in {blunder.moves} move{'s' * (blunder.moves > 1)}"
        match blunder.theme:
            case Theme.WIN:
                return f"{it} could win at once by playing {better}, but it played {played}."
            case Theme.FORCE:
                return (
                    f"{it} could force a win {soon} by playing {better}. "
                    f"It played {played}, and can no longer force one."
                )
            case Theme.BLOCK:
                loss = f"lets {other} win at once" if blunder.moves else "loses at once"
                return f"{it} played {played}, which {loss}. Playing {better} is better."
            case Theme.AVOID:
                return (
                    f"{it} played {played}, which lets {other} force a win {soon}. "
                    f"Playing {better} keeps at least a draw."
                )

    def tally(self, check: str, trial: Trial) -> Tally:
        """A case is a theme. Where the player chooses which positions come up, nothing is counted."""
        if not self.player.takes_openings:
            return Tally()
        positions = seeded_positions(self.player.start, self.seed, self._depth)
        return tally(
            (theme_of(state, self._depth) for _, state in positions), trial.held[check], trial.failed[check]
        )


class _Steering:
    """Our side of one game. The later the game, the longer we wait before we offer it a win."""

    def __init__(self, suite: AskingSuite, number: int, depth: int) -> None:
        self._rng, self._depth = suite.rng(f"steering {number}"), depth
        self._gift, self._wait, self._made = (Theme.WIN, Theme.FORCE)[number % 2], number, 0

    def choose(self, state: Position) -> Any:
        self._made += 1
        if self._made == 1:
            return self._rng.choice(state.legal_moves())
        return testing_move(state, self._rng, self._depth, self._gift if self._made > self._wait else None)


class PerfectPlaySuite(AskingSuite):
    """For a small game, and a player that can be given any position: each that its own moves can lead to."""

    def ask_all(self, trial: Trial) -> None:
        for seat in self.player.seats:
            waiting, met = [((), self.player.start)], set()
            for moves, state in waiting:
                if state in met or state.game_over() or trial.findings():
                    continue
                met.add(state)
                onward = state.legal_moves()
                if state.turn == seat:
                    answer = self.ask(Question(seat, moves), trial)
                    onward = [answer.move] if answer.faced == state and not answer.fault else onward
                waiting += [((*moves, move), state.play(move)) for move in onward]

    def judge(self, script: Question, seen: list[Answer], trial: Trial) -> Run:
        (answer,) = seen
        if (state := answer.faced) is None or answer.move is None:
            return self.judged(script, answer, None)
        best, after = solve(state), state.play(answer.move)
        left = (solve(after).value or 0) * (1 if after.turn == state.turn else -1)
        if best.value is None or left >= best.value:
            return self.judged(script, answer, HELD)
        could, now = ("win", "draw" if left == 0 else "lose") if best.value == 1 else ("draw", "lose")
        played, better = map(self.player.named, (answer.move, best.best_moves[0]))
        message = f"{self.player.noun.capitalize()} could {could}, but played {played}, and can now be made to {now}."
        return self.judged(script, answer, Fault(f"{message} Playing {better} is better."))
