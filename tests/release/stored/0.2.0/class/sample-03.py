rows, player = [3, 2, 1], 1
while sum(rows):
    print("Heaps:", *rows)
    row, count = map(int, input(f"Player {player}, a row (1-3) and a count: ").split())
    if 1 <= row <= 3 and 1 <= count <= rows[row - 1]:
        rows[row - 1] -= count
        player = 3 - player
    else:
        print("Invalid move.")
print(f"Player {3 - player} wins.")
