from boardmark.engine import game_type


class Straight(game_type("tictactoe")):
    """Tic-tac-toe in which a diagonal wins nothing."""

    name = "straight"
    directions = ("across", "down")
