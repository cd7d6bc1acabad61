"""Twenty games of tic-tac-toe for check50, in the words of our Python or Java reference solution."""

import os

import check50

JAVA = os.environ.get("BENCHMARK_LANGUAGE") == "java"
WON_BY_X = "14253 41526 71829 12457 21548 31649 12539 31527 123456879"
WON_BY_O = "415273 142576 172849 215437 124598 132649 213549 132547"
TIED = "123546879 519374682 152368749"
GAMES = [
    (game, mark) for games, mark in ((WON_BY_X, "X"), (WON_BY_O, "O"), (TIED, "")) for game in games.split()
]


@check50.check()
def compiles() -> None:
    """it compiles"""
    check50.run("javac TicTacToe.java" if JAVA else "python3 -m py_compile game.py").exit(0, timeout=60)


def add_game(cells: str, winner: str) -> None:
    def play() -> None:
        program = check50.run("java TicTacToe" if JAVA else "python3 game.py")
        for cell in map(int, cells):
            row, column = divmod(cell - 1, 3)
            program.stdin(f"{row + 1} {column + 1}" if JAVA else str(cell))
        result = f"Player {'XO'.index(winner) + 1} has won" if JAVA else f"Player {winner} wins"
        program.stdout(result if winner else "draw|tie")

    play.__name__ = play.__qualname__ = f"game_{cells}"
    play.__doc__ = f"the game {cells} ends as it should"
    globals()[play.__name__] = check50.check(compiles)(play)


for cells, winner in GAMES:
    add_game(cells, winner)
