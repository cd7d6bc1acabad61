"""A console game that talks in the dialect, and has the faults, that talk.json asks for."""

import json
import os
import random
import sys
import time

with open("talk.json", encoding="utf-8") as file:
    TALK = json.load(file)
GAME, FAULT = TALK["game"], TALK.get("fault")
ROWS, COLUMNS = {"tictactoe": (3, 3), "connect4": (6, 7), "othello": (8, 8), "nim": (3, 0)}[GAME]
if GAME == "nim":
    ROWS = len(TALK.get("heaps", [7, 5, 3]))
COMPUTER = 1 if TALK.get("computer") else None
DIRECTIONS = [(0, 1), (1, 0), (1, 1), (1, -1)]
WORDS = {
    "english": ["{}'s turn", "That is not allowed.", "{} wins!", "It's a draw.", "Play again? (y/n)", "y"],
    "polite": [
        "Go ahead, {}",
        "Please choose another",
        "Sorry {1}, you lose. {0} wins",
        "No winner",
        "More? ",
        "yes",
    ],
    "spanish": ["Turno de {}", "Casilla no válida", "¡Ha ganado {}!", "Empate", "¿Otra partida? (s/n)", "s"],
    "german": ["{} ist am Zug", "Das geht nicht", "{} hat gewonnen", "Unentschieden", "Nochmal? (j/n)", "j"],
    "finnish": ["Vuorossa {}", "Ei käy", "{} voitti pelin", "Tasapeli", "1) Uusi peli\n2) Lopeta", "1"],
}[TALK.get("words", "english")]
TURN, REFUSAL, WIN, TIE, AGAIN, YES = WORDS
LETTERS = "ABCDEFGH"
SIDES = (["top", "middle", "bottom"], ["left", "center", "right"])


class Refused(Exception):
    pass


def number(text, first):
    if FAULT == "legality.junk":
        return int(text) - first
    try:
        return int(text) - first
    except ValueError:
        raise Refused from None


def label(text, labels):
    if text not in labels:
        raise Refused
    return labels.index(text)


def pair(text, gap):
    parts = text.split(gap)
    if len(parts) != 2:
        number(text + "?", 0)
    return parts


def within(value, size):
    if FAULT == "legality.range" and value == -1:
        return size - 1
    if not 0 <= value < size:
        raise Refused
    return value


def part(prompt, first, size):
    """One number of a move, asked for until it is good where the dialect asks again for just that part."""
    while True:
        try:
            return within(number(input(prompt), first), size)
        except Refused:
            if TALK.get("move") != "each-part":
                raise
            refuse()


def read_move():
    style, first = TALK.get("move", "number"), TALK.get("first", 1)
    if GAME == "connect4":
        return 0, within(number(input("Column: "), first), COLUMNS)
    if GAME == "nim":
        if style in ("space", "comma"):
            row, count = pair(input("Heap and count: "), " " if style == "space" else ",")
            return within(number(row, first), ROWS), number(count, 0)
        return part("Heap: ", first, ROWS), number(input("How many: "), 0)
    if style in ("number", "keypad") and GAME == "tictactoe":
        row, column = divmod(within(number(input(f"Cell ({first}-{first + 8}): "), first), 9), 3)
        return (2 - row if style == "keypad" else row), column
    if style == "command" and GAME == "tictactoe":
        if not (text := input("Type put and a cell: ")).startswith("put "):
            raise Refused
        return divmod(within(number(text[4:], first), 9), 3)
    if style in ("space", "comma"):
        row, column = pair(input("Row and column: "), " " if style == "space" else ",")
        return within(number(row, first), ROWS), within(number(column, first), COLUMNS)
    if style == "named" and GAME == "tictactoe":
        return label(input("Which row? "), SIDES[0]), label(input("Which column? "), SIDES[1])
    if style == "late":
        row, column = input("Row: "), input("Column: ")
        return within(number(row, first), ROWS), within(number(column, first), COLUMNS)
    if style in ("two-prompts", "each-part"):
        return part("Row: ", first, ROWS), part("Column: ", first, COLUMNS)
    text = input("Square, such as B2: ").upper()
    return within(number(text[1:], 1), ROWS), label(text[:1], list(LETTERS[:COLUMNS]))


def refuse():
    if FAULT != "messages.refusal":
        print(REFUSAL)


def draw(board, marks):
    style = TALK.get("board", "bars")
    if TALK.get("clear"):
        os.system("cls" if os.name == "nt" else "clear")
    if GAME == "nim":
        if style in ("list", "spaces"):
            print("Heaps:", board)
        for row, size in enumerate([] if style in ("list", "spaces") else board):
            pebbles = str(size) if style in ("bars", "numbers") else "* " * size
            print(f"Heap {row + TALK.get('first', 1)}: {pebbles}")
        return
    if style == "colour":
        marks = ["\x1b[31m●\x1b[0m", "\x1b[33m●\x1b[0m"]
    blank = {"spaces": ".", "list": "", "colour": "○", "underscores": "_"}.get(style, " ")
    like_b2 = (
        TALK.get("move", "number") in ("b2", "number", "keypad", "named", "command") and GAME != "connect4"
    )
    first = 1 if like_b2 else TALK.get("first", 1)
    if style == "box":
        print("   " + "   ".join(str(first + n) for n in range(COLUMNS)))
    for row in range(ROWS):
        cells = [blank if cell is None else marks[cell] for cell in board[row]]
        if style == "numbers" and GAME == "tictactoe":
            cells = [cell.strip() or str(3 * row + n + 1) for n, cell in enumerate(cells)]
        padding = [" | ".join(" " * COLUMNS)] * (style == "padded")
        line = {
            "spaces": " ".join(cells),
            "colour": " ".join(cells),
            "list": str(cells),
            "underscores": "_" + "_|_".join(cells) + "_",
            "box": f"{first + row}│ " + " │ ".join(cells) + " │",
        }.get(style, " | ".join(cells))
        print(*padding, line, *padding, sep="\n")
        if style in ("bars", "padded", "numbers", "box") and row < ROWS - 1:
            print(("─" if style == "box" else "-") * (4 * COLUMNS - 2))


def run_from(board, row, column, down, right, player):
    cells = []
    while 0 <= (row := row + down) < ROWS and 0 <= (column := column + right) < COLUMNS:
        if board[row][column] != player:
            return cells, board[row][column]
        cells.append((row, column))
    return cells, None


def flips(board, row, column, player):
    runs = [run_from(board, row, column, s * d, s * r, 1 - player) for d, r in DIRECTIONS for s in (1, -1)]
    return [cell for cells, end in runs if end == player for cell in cells]


def can_move(board, player):
    return any(
        board[r][c] is None and flips(board, r, c, player) for r in range(ROWS) for c in range(COLUMNS)
    )


def computer_move(board, player):
    if GAME == "nim":
        return random.choice([(row, count + 1) for row in range(ROWS) for count in range(board[row])])
    cells = [
        (r, c)
        for r in range(1 if GAME == "connect4" else ROWS)
        for c in range(COLUMNS)
        if board[r][c] is None
    ]
    return random.choice([cell for cell in cells if GAME != "othello" or flips(board, *cell, player)])


def make_move(board, player):
    """Plays one move, and gives the winner, "tie", or None while the game goes on."""
    row, column = computer_move(board, player) if player == COMPUTER else read_move()
    if GAME == "nim":
        if column < 1 or (column > board[row] and FAULT != "legality.refuses"):
            raise Refused
        board[row] -= column
        return None if any(board) else player
    if GAME == "connect4":
        row = max((r for r in range(ROWS) if board[r][column] is None), default=0)
    taken = board[row][column] is not None and FAULT != "legality.refuses"
    if taken or (GAME == "othello" and not flips(board, row, column, player)):
        raise Refused
    board[row][column] = player
    if GAME == "othello":
        for r, c in flips(board, row, column, player):
            board[r][c] = player
        if can_move(board, 0) or can_move(board, 1):
            return None
        lead = sum(line.count(player) - line.count(1 - player) for line in board)
        return "tie" if not lead else player if lead > 0 else 1 - player
    for down, right in DIRECTIONS[: 3 if FAULT == "gameover.win" else 4]:
        length = 1 + sum(len(run_from(board, row, column, s * down, s * right, player)[0]) for s in (1, -1))
        if length >= (3 if GAME == "tictactoe" else 4):
            return player
    full = all(cell is not None for line in board for cell in line)
    return "tie" if full and FAULT != "gameover.tie" else None


def new_board(player):
    if GAME == "nim":
        return list(TALK.get("heaps", [7, 5, 3]))
    board = [[None] * COLUMNS for _ in range(ROWS)]
    if GAME == "othello":
        board[3][4] = board[4][3] = player
        board[3][3] = board[4][4] = 1 - player
    return board


def opening():
    questions = TALK.get("opening", [])
    marks = list(TALK.get("marks", "XO"))
    if "rules" in questions:
        print("Get the most in a row to win. X wins ties? No: a full board is a draw, and nobody wins.")
        time.sleep(3)
    if "key" in questions and GAME == "tictactoe":
        print("1 | 2 | 3\n---------\n4 | 5 | 6\n---------\n7 | 8 | 9\n")
    if "menu" in questions and input("1) Quit\n2) Play a friend\nChoice: ") != "2":
        sys.exit()
    while "word" in questions and input("Valikko: ") != "pelaa":
        print("Mitä?")
    if "pause" in questions:
        input("Press Enter to start")
    if "marks" in questions:
        while (chosen := input("First player, X or O? ").upper()) not in ("X", "O"):
            print("Just X or O.")
        marks = ["X", "O"] if chosen == "X" else ["O", "X"]
    names = {"mark": marks, "number": ["Player 1", "Player 2"]}.get(TALK.get("names", "mark"))
    if names is None:
        names = [input("Your name: "), input("Your name: ")]
    return marks, ["Player 1", "Player 2"] if names is marks and GAME == "nim" else names


def show_turn(names, player):
    style = TALK.get("turn", "words")
    if style == "words":
        print(TURN.format(names[player]))
    elif style == "arrow":
        print(names[0], "-->" if player else "<--", names[1])
    else:
        print(
            *(f"\x1b[1m{name}\x1b[0m" if seat == player else name for seat, name in enumerate(names)),
            sep=" / ",
        )


def play(marks, names):
    player = {"first": 0, "second": 1, "random": random.randrange(2)}[TALK.get("starter", "first")]
    board, result = new_board(player), None
    while result is None:
        draw(board, marks)
        if TALK.get("debug"):
            print("DEBUG turn counter", random.random())
        if GAME == "othello" and not can_move(board, player):
            if TALK.get("passing") and COMPUTER is None:
                while input(f"{names[player]} has no move, and must type pass: ") != "pass":
                    pass
            player = 1 - player
        if TALK.get("between") == "question" and input("Undo a move? (y/n) ") == "y":
            sys.exit()
        if FAULT != "messages.turn":
            show_turn(names, player)
        while True:
            try:
                result = make_move(board, player)
                break
            except Refused:
                refuse()
                if FAULT == "legality.keeps-turn":
                    break
        player = 1 - player
        if TALK.get("between") == "enter" and result is None:
            input()
    if TALK.get("last_board", True):
        draw(board, marks)
    if result != "tie" and FAULT == "gameover.winner":
        result = 1 - result
    if FAULT != "messages.result":
        print(TIE if result == "tie" else WIN.format(names[result], names[1 - result]))


seats = opening()
play(*seats)
while TALK.get("again") and input(AGAIN) == YES:
    play(*opening() if TALK["again"] == "from the start" else seats)
