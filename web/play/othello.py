"""The table of Othello, which counts each side's discs."""

from .two_players import TwoPlayerTable


class OthelloTable(TwoPlayerTable):
    def detail(self, player: int) -> str:
        return f"{super().detail(player)}: {self.session.state.discs[player]}"


TABLE = OthelloTable
