"""Othello on a canvas, behind a form that offers a small board first."""

import tkinter as tk

CELL, MARGIN = 30, 35
WAYS = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1) if down or across]
OTHER = {"Black": "White", "White": "Black"}


class Game:
    def __init__(self, rows, columns):
        self.cells = [(row, column) for row in range(rows) for column in range(columns)]
        row, column = rows // 2, columns // 2
        self.discs = dict.fromkeys([(row - 1, column - 1), (row, column)], "White")
        self.discs |= dict.fromkeys([(row - 1, column), (row, column - 1)], "Black")
        self.player = "Black"
        self.status = tk.Label(root, text="Black's turn")
        self.status.pack()
        size = {"width": columns * CELL + 2 * MARGIN, "height": rows * CELL + 2 * MARGIN}
        self.canvas = tk.Canvas(root, background="green", highlightthickness=0, **size)
        self.canvas.pack()
        self.canvas.bind("<Button-1>", self.click)
        self.draw()

    def flips(self, cell, player):
        found = []
        for down, across in WAYS * (cell in self.cells and cell not in self.discs):
            line = [(cell[0] + down, cell[1] + across)]
            while self.discs.get(line[-1]) == OTHER[player]:
                line.append((line[-1][0] + down, line[-1][1] + across))
            found += line[:-1] * (self.discs.get(line[-1]) == player)
        return found

    def click(self, event):
        cell = (event.y - MARGIN) // CELL, (event.x - MARGIN) // CELL
        if not (flips := self.flips(cell, self.player)):
            return
        self.discs |= dict.fromkeys([cell, *flips], self.player)
        able = [p for p in (OTHER[self.player], self.player) if any(self.flips(c, p) for c in self.cells)]
        lead = 2 * list(self.discs.values()).count("Black") - len(self.discs)
        if able:
            self.player = able[0]
            self.status["text"] = f"{self.player}'s turn"
        else:
            self.status["text"] = "Black wins!" if lead > 0 else "White wins!" if lead else "It's a tie."
        self.draw()

    def draw(self):
        self.canvas.delete("all")
        for row, column in self.cells:
            x, y = MARGIN + column * CELL, MARGIN + row * CELL
            self.canvas.create_rectangle(x, y, x + CELL, y + CELL)
            if colour := self.discs.get((row, column)):
                self.canvas.create_oval(x, y, x + CELL, y + CELL, fill=colour)


def begin():
    form.destroy()
    Game(*(size.get() for size in sizes))


root = tk.Tk()
form = tk.Frame(root)
form.pack()
sizes = tk.IntVar(value=4), tk.IntVar(value=4)
for line, name in enumerate(("Rows", "Columns")):
    tk.Label(form, text=name).grid(row=line, column=0)
    tk.OptionMenu(form, sizes[line], 4, 6, 8).grid(row=line, column=1)
tk.Button(form, text="Start", command=begin).grid(row=2, column=0)
root.mainloop()
