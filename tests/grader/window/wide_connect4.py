"""Five in a row on 6 x 13 cells, against a computer that plays the last free column."""

import pygame

ROWS, COLUMNS, LINE, CELL = 6, 13, 5, 30
COLOURS = "red", "yellow"


def has_won(player):
    own = {(x, y) for x, discs in enumerate(board) for y, disc in enumerate(discs) if disc == player}
    ways = (1, 0), (0, 1), (1, 1), (1, -1)
    return any(all((x + n * dx, y + n * dy) in own for n in range(LINE)) for x, y in own for dx, dy in ways)


def drop(column, player):
    """Gives the result, if there is one."""
    board[column].append(player)
    if has_won(player):
        return f"{COLOURS[player]} wins"
    return "A tie" * all(len(discs) == ROWS for discs in board)


pygame.init()
screen = pygame.display.set_mode((COLUMNS * CELL, ROWS * CELL))
board, result = [[] for _ in range(COLUMNS)], ""
while True:
    screen.fill("blue")
    for x, discs in enumerate(board):
        for y in range(ROWS):
            colour = COLOURS[discs[y]] if y < len(discs) else "black"
            pygame.draw.circle(screen, colour, ((x + 0.5) * CELL, (ROWS - y - 0.5) * CELL), 12)
    pygame.display.set_caption(result or "Your move")
    pygame.display.flip()
    event = pygame.event.wait()
    if event.type == pygame.MOUSEBUTTONDOWN and not result and len(board[event.pos[0] // CELL]) < ROWS:
        result = drop(event.pos[0] // CELL, 0)
        result = result or drop(max(x for x in range(COLUMNS) if len(board[x]) < ROWS), 1)
