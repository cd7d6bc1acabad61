"""Ways of opening, playing and ending a game that need a real toolkit. Each is a few edits of a solution."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from boardmark.grader import grade_submission, load_assignment
from support.solutions import edited_solution

pytestmark = pytest.mark.slow

STATUS = """        draw(board, f"{result} Press R to restart" if result else f"{player}'s turn")\n"""
FLIP, START = "    pygame.display.flip()\n", "\nmain()\n"
SWING_MAIN = "public static void main(String[] args) {"


def graded(*edits, which="pygame-drawn", game="tictactoe", **settings):
    assignment = replace(load_assignment(game), every_position=False, **settings)
    return grade_submission(assignment, edited_solution(game, *edits, which=which))


def not_passed(result):
    return {c.id: str(c.status) for c in result.checks if c.status not in ("passed", "not-reached")}


def after_a_screen(words, until):
    """An edit: the game begins once an event meets this condition."""
    return (
        START,
        f"""
screen.fill(WHITE)
{words}
pygame.display.flip()
while not ((event := pygame.event.wait()) and {until}):
    pass
main()
""",
    )


def test_a_board_that_is_wiped_at_once_under_a_preview_has_taken_no_further_move():
    preview = """    if board[0][0] == " " and max(pygame.mouse.get_pos()) < CELL:
        pygame.draw.circle(screen, (130, 130, 130), (60, 60), 30)
"""
    wipe = "        if result:\n            print(result)\n            board, player, result = empty_board(), 'X', ''\n"

    assert not_passed(graded((FLIP, preview + FLIP), (STATUS, wipe + STATUS))) == {}


def test_a_tie_that_only_stops_the_turns_has_ended_the_game():
    silent = ("""result = "It's a draw!\"""", "continue")

    assert not_passed(graded(silent)) == {"messages.result": "failed"}


def test_a_lamp_for_each_player_beside_a_drawn_board_is_no_cell():
    lamps = """    pygame.draw.rect(screen, RED, (380 + 100 * text.startswith("O"), 80, 70, 70))\n"""
    wider = (
        ("(3 * CELL, 3 * CELL + 60)", "(3 * CELL + 240, 3 * CELL + 60)"),
        ("row < 3", "max(row, column) < 3"),
    )

    assert not_passed(graded((FLIP, lamps + FLIP), *wider)) == {}


@pytest.mark.parametrize(("width", "expected"), [(9, {}), (0, {"gameover.winner": "undecided"})])
def test_a_line_under_a_veil_tells_a_win_but_the_veil_alone_does_not(width, expected):
    veil = f"""    for a, b in (0, 2), (3, 5), (6, 8), (0, 6), (1, 7), (2, 8), (0, 8), (2, 6):
        if "".join(board[n // 3][n % 3] for n in (a, (a + b) // 2, b)) in ("XXX", "OOO"):
            pygame.draw.line(screen, BLACK, *((n % 3 * CELL + 60, n // 3 * CELL + 60) for n in (a, b)), {width})
    if "restart" in text:
        veil = pygame.Surface((3 * CELL, 3 * CELL), pygame.SRCALPHA)
        veil.fill((250, 220, 0, 60))
        screen.blit(veil, (0, 0))
"""
    assert not_passed(graded((FLIP, veil + FLIP), ('f"{player} wins!"', '"Game over."'))) == expected


def test_a_hint_of_where_to_play_next_is_no_mark():
    hint = (
        "        self.buttons[square].config(text=self.player)\n",
        """        for button, mark in zip(self.buttons, self.board):
            button.config(bg={"X": "red", "O": "blue", "": "white"}[mark], text="")
        self.buttons[square].config(text="first" if self.player == "X" else "second")
""",
    )
    cleared = ('button.config(text="")', 'button.config(text="", bg="white")')

    assert "failed" not in not_passed(graded(cleared, hint, which="tk-buttons")).values()


def test_an_icon_beside_the_word_winner_names_the_player():
    icon = """    pygame.draw.circle(screen, RED if text[0] == "X" else BLUE, (330, 3 * CELL + 30), 20)
    text = text[1:]
    screen.blit(font"""
    edits = (
        ("    screen.blit(font", icon),
        (STATUS, '        draw(board, player + (result or "To move"))\n'),
        ('f"{player} wins!"', '"Winner"'),
        ('player = "O" if player == "X" else "X"', 'player = player if result else "XO"[player == "X"]'),
    )
    # The count of moves stands beside it, so that no two endings give the same picture.
    bar = "    pygame.draw.rect(screen, BLACK, (365, 0, 30, 30 * sum(m != ' ' for row in board for m in row)))\n"
    wider = (
        ("(3 * CELL, 3 * CELL + 60)", "(3 * CELL + 60, 3 * CELL + 60)"),
        ("row < 3", "max(row, column) < 3"),
    )

    assert not_passed(graded(*edits, (FLIP, bar + FLIP), *wider)) == {}


def test_a_name_is_typed_where_a_drawn_text_asks_for_one():
    asks = """name = ""
screen.blit(font.render("Player 1, what is your name?", True, BLACK), (10, 10))"""
    typed = "event.type == pygame.KEYDOWN and (name := name + event.unicode).strip() and name[-1] == '\\r'"

    result = graded(after_a_screen(asks, typed))

    assert "press the K key; press the Enter key" in result.reading
    assert not_passed(result) == {}


def test_a_small_picture_between_the_coarse_clicks_is_pressed():
    button = "button = pygame.draw.rect(screen, RED, (150, 172, 20, 20))"
    clicked = "event.type == pygame.MOUSEBUTTONDOWN and button.collidepoint(event.pos)"

    assert not_passed(graded(after_a_screen(button, clicked))) == {}


def test_a_drawn_board_of_15_by_15_is_found():
    assignment = load_assignment("tictactoe")
    options = dict.fromkeys(("rows", "columns", "line"), "any")
    limits = replace(assignment.limits, total_seconds=30)
    files = {"game.py": Path(__file__).with_name("gomoku.py").read_bytes()}

    result = grade_submission(replace(assignment, options=options, limits=limits), files)

    assert result.options == {"rows": 15, "columns": 15, "line": 5}
    assert "failed" not in not_passed(result).values()


def test_a_menu_that_leads_nowhere_leaves_room_for_the_next_way():
    menu = """def page(number):
    for widget in window.winfo_children():
        widget.destroy()
    if number is None:
        return Game(window)
    ways = {f"Next: {n}": n for n in (2 * number, 2 * number + 1)} if number else {"Next": 1, "Play": None}
    tk.Label(text=f"Page {number}").pack()
    for text, to in ways.items():
        tk.Button(text=text, command=lambda to=to: page(to)).pack()
page(0)
window.mainloop()"""

    result = graded(("Game(window)\nwindow.mainloop()", menu), which="tk-buttons")

    assert 'after: press "Play".' in result.reading


def test_a_label_that_our_fonts_push_out_of_the_window_still_tells_the_turn():
    edits = (
        ("self.status.grid(row=0,", "self.status.grid(row=4,"),
        (
            "        self.new_game()\n\n    def new_game",
            """        root.update()
        root.geometry(f"{root.winfo_width()}x{self.status.winfo_y()}")
        self.new_game()\n\n    def new_game""",
        ),
    )
    assert not_passed(graded(*edits, which="tk-buttons")) == {}


def test_a_computer_that_begins_on_numbered_cells_has_made_a_move():
    edits = (
        ('button.config(text="")', "button.config(text=self.buttons.index(button) + 1)"),
        ("""text="Player X's turn")""", """text="Player X's turn")\n        self.click(0)"""),
        (
            """{self.player}'s turn")""",
            """{self.player}'s turn")\n        if self.player == "X":\n            self.click(self.board.index(""))""",
        ),
    )
    assert not_passed(graded(*edits, which="tk-buttons")) == {"ai.optimal": "failed"}


def test_a_disc_is_put_where_it_will_land_against_the_computer():
    def on_its_cell(column):
        return f"lowest_free_row(board, {column}) == event.pos[1] // CELL - 1"

    reply = "column if board[0][column] is None else board[0].index(None)"
    edits = (
        ("def wait_for_column()", "def wait_for_column(board)"),
        ("pygame.MOUSEBUTTONDOWN:", f"pygame.MOUSEBUTTONDOWN and {on_its_cell('event.pos[0] // CELL')}:"),
        ("column = wait_for_column()", f'column = wait_for_column(board) if player == "Red" else ({reply})'),
    )

    result = graded(*edits, game="connect4")

    assert "against the computer" in result.reading and not_passed(result) == {}


def test_a_window_with_no_main_method_is_opened_by_its_constructor():
    edits = (SWING_MAIN, "{"), ("new TicTacToe().setVisible", "setVisible")

    result = graded(*edits, which="swing-buttons")

    assert (result.status, not_passed(result)) == ("graded", {})
    assert any("new TicTacToe()" in note for note in result.notes)


@pytest.mark.parametrize(
    "edits",
    [
        [(SWING_MAIN, "void open() {")],
        [(SWING_MAIN, "{"), ("new TicTacToe().setVisible", "setVisible"), (", {2, 4, 6}", "")],
    ],
    ids=["the constructor shows nothing", "it seems to have a fault"],
)
def test_a_window_that_may_need_more_than_its_constructor_goes_to_a_person(edits):
    assert graded(*edits, which="swing-buttons").status == "needs-review"


LAST = (
    (
        "board[row][column] = player\n",
        "board[row][column] = player\n                    moves.append((row, column))\n",
    ),
    ("clock = pygame.time.Clock()", "clock, moves = pygame.time.Clock(), []"),
)
EACH_CELL = """            if board[row][column] == "X":\n"""
IS_LAST = 'moves[-1:] == [(row, column)] and board[row][column] != " "'
MISSED_DIAGONAL = ("return board[0][2] == board[1][1] == board[2][0] == mark", "return False")


def in_each_cell(condition, statement):
    return EACH_CELL, f"            if {condition}:\n                {statement}\n{EACH_CELL}"


LOOKS = {
    "the last move is highlighted": (
        *LAST,
        in_each_cell(IS_LAST, "screen.fill((0, 250, 250), (x - 58, y - 58, 116, 116))"),
    ),
    "the ground shows the turn": (
        ("screen.fill(WHITE)", 'screen.fill((250, 200, 200) if "O\'s" in text else (200, 250, 200))'),
    ),
    "a preview is as strong as a mark": (
        (
            STATUS,
            """        x, y = (n // CELL for n in pygame.mouse.get_pos())
        shown = [row.copy() for row in board]
        if y < 3 and board[y][x] == " " and not result:
            shown[y][x] = player
"""
            + STATUS.replace("board", "shown"),
        ),
    ),
}


@pytest.mark.parametrize("look", LOOKS)
def test_a_drawn_board_is_read_where(look):
    result = graded(*LOOKS[look])

    assert "X and O are read" in result.reading and not_passed(result) == {}


@pytest.mark.parametrize("look", LOOKS)
def test_a_missed_win_is_found_where(look):
    assert not_passed(graded(*LOOKS[look], MISSED_DIAGONAL)) == {"gameover.win": "failed"}


def test_a_mark_that_blinks_goes_to_a_person():
    result = graded(*LAST, in_each_cell(f"{IS_LAST} and pygame.time.get_ticks() % 1000 > 600", "continue"))

    assert set(not_passed(result).values()) == {"undecided"}
    assert "comes and goes" in result.checks[1].message


def test_a_hint_that_looks_like_a_mark_is_no_computer_player():
    suggested = 'row == column == 2 and board[2][2] == " " and "O\'s" in text'

    result = graded(in_each_cell(suggested, "pygame.draw.circle(screen, BLUE, (x, y), 40, 8)"))

    assert "failed" not in not_passed(result).values()


def saying(remark):
    """Edits: after each move, this expression gives a text below the status."""
    return (
        ("import sys", "import random\nimport sys"),
        ("clock = pygame.time.Clock()", "clock, remarks = pygame.time.Clock(), ['']"),
        (
            "board[row][column] = player\n",
            f"board[row][column] = player\n{' ' * 20}remarks.append({remark})\n",
        ),
        (FLIP, "    screen.blit(font.render(remarks[-1], True, BLACK), (10, 3 * CELL + 60))\n" + FLIP),
        ("3 * CELL + 60))\npygame", "3 * CELL + 100))\npygame"),
    )


def test_a_taunt_that_is_chosen_by_chance_is_no_result():
    subjects, verbs = ("This", "That", "Your game", "The match"), ("smells of", "may be", "looks like")
    taunts = [f"{subject} {verb} a draw" for subject in subjects for verb in verbs]

    assert not_passed(graded(*saying(f"random.choice({taunts})"))) == {}


def test_a_taunt_after_which_it_plays_on_has_not_ended_the_game():
    in_a_later_game = "len(remarks) > 5 and sum(row.count(' ') for row in board) == 7"

    assert not_passed(graded(*saying(f"'X is going to win' * ({in_a_later_game})"))) == {}


def test_a_win_that_is_told_too_early_is_not_learnt_as_ordinary():
    bent = "board[2][0] == board[1][2] == board[2][2] == mark or board[1][0] == board[1][1] == board[0][1] == mark"
    plays_on = "MOUSEBUTTONDOWN and not result", "MOUSEBUTTONDOWN"

    found = not_passed(graded(plays_on, ("return board[0][2]", f"return {bent} or board[0][2]")))

    assert found["gameover.not-early"] == "failed" and "undecided" not in found.values()


def test_a_menu_is_never_left_open_over_the_board():
    menu = """JMenu menu = new JMenu("Start");
        menu.add("About");
        frame.setJMenuBar(new JMenuBar());
        frame.getJMenuBar().add(menu);
        frame.pack();"""

    result = graded(("frame.pack();", menu), which="swing-drawn")

    assert "after:" not in result.reading and not_passed(result) == {}
