"""Five in a row for two, on 15 x 15 cells with a margin round them."""

import pygame

SIZE, CELL, MARGIN = 15, 24, 40


def has_won(own):
    ways = (1, 0), (0, 1), (1, 1), (1, -1)
    return any(all((x + n * dx, y + n * dy) in own for n in range(5)) for x, y in own for dx, dy in ways)


pygame.init()
screen = pygame.display.set_mode((SIZE * CELL + 2 * MARGIN,) * 2)
screen.fill("tan")
stones, player, result = {"black": set(), "white": set()}, "black", ""
free = {(x, y) for x in range(SIZE) for y in range(SIZE)}
while True:
    pygame.display.set_caption(result or f"{player}'s turn")
    pygame.display.flip()
    event = pygame.event.wait()
    if event.type != pygame.MOUSEBUTTONDOWN or result:
        continue
    if (cell := tuple((n - MARGIN) // CELL for n in event.pos)) in free:
        free.remove(cell)
        stones[player].add(cell)
        pygame.draw.circle(screen, player, [MARGIN + (n + 0.5) * CELL for n in cell], 10)
        result = f"{player} wins" if has_won(stones[player]) else "A tie" * (not free)
        player = "white" if player == "black" else "black"
