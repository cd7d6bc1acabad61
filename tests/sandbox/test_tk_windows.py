"""tkinter programs, in the real Tk. The portable way hides and paints their windows, as on Windows and macOS."""

import io
import os
import subprocess
from textwrap import dedent

import pytest
from PIL import Image

from boardmark.sandbox import Cause, Limits
from boardmark.sandbox.languages import python_window
from boardmark.sandbox.stills import Gesture, Shots, Take
from support.machines import descendants_since
from support.windows import click, pixel, play, press, texts

BOTH_WAYS = pytest.mark.parametrize("way", ["best", "portable"], indirect=True)
RED, WHITE = (255, 0, 0), (255, 255, 255)


def program(body, end="root.mainloop()"):
    start = "import time, tkinter as tk\nfrom tkinter import messagebox, simpledialog, ttk\nroot = tk.Tk()"
    return f"{start}\n{dedent(body).strip()}\n{end}\n"


COUNTER = program("""
    import random
    button = tk.Button(text=random.random(), command=lambda: button.config(text=button["state"], bg="red"))
    button.pack()
""")


@pytest.mark.parametrize(
    "way", ["bubblewrap", "landlock", "other-user", "limits-only", "portable"], indirect=True
)
def test_a_button_is_clicked_at_every_level_and_no_process_is_left(open_box):
    started, box = descendants_since(), open_box(COUNTER)

    before, after = play(box, click(9, 9), pictures=True)
    box.close()

    [pane] = after.stills[-1].panes
    assert 0 < float(texts(before.stills[-1])[0]) < 1
    assert [(w.kind, w.text, w.look, w.listens) for w in pane.widgets] == [
        ("button", "normal", "#ff0000 #000000 ", True)
    ]
    assert pixel(pane, 5, 5) == RED
    assert not started()


@BOTH_WAYS
def test_a_canvas_gives_its_visible_texts_its_picture_and_its_own_buttons(open_box):
    source = program("""
        canvas = tk.Canvas(width=200, height=100, bg="white", highlightthickness=0)
        canvas.pack()
        canvas.create_text(30, 30, text="covered")
        canvas.create_text(150, 20, text="hidden", state="hidden")
        cell = canvas.create_rectangle(0, 0, 60, 60, fill="blue")
        canvas.tag_bind(cell, "<Button-1>", lambda e: canvas.itemconfig(cell, fill="red") or print(e.x, e.y))
        canvas.create_text(100, 85, text="X to move")
        canvas.create_window(150, 50, window=tk.Button(text="Again", command=lambda: print("again")))
    """)

    scenes = play(
        open_box(source),
        click(90, 9),
        click(20, 40),
        click(150, 50),
        pictures=True,
        patches=((9, 9, 40, 40),),
    )

    [pane] = scenes[2].stills[-1].panes
    assert [(w.kind, w.text) for w in pane.widgets] == [
        ("panel", ""),
        ("drawn", "X to move"),
        ("button", "Again"),
    ]
    assert [scene.printed for scene in scenes] == ["", "", "20 40\n", "again\n"]
    assert (pixel(pane, 5, 5), pixel(pane, 90, 5), pane.patches) == (RED, WHITE, bytes(RED) * 144)


@BOTH_WAYS
def test_fields_options_menus_and_keys_work_and_a_covered_page_is_left_out(open_box):
    source = program("""
        below, page = tk.Frame(), tk.Frame()
        for frame in below, page:
            frame.grid(row=0, column=0, sticky="news")
        tk.Label(below, text="covered").pack()
        name, mark = ttk.Entry(page), tk.StringVar(value="X")
        level = ttk.Combobox(page, values=["Easy", "Very hard"])
        say = lambda *_: print(name.get(), mark.get(), level.get())
        for each in name, level, ttk.Radiobutton(page, text="O", variable=mark, value="O"):
            each.pack()
        ttk.Button(page, text="Go", command=say).pack()
        ttk.Button(page, text="Off", command=say, state="disabled").pack()
        bar, game = tk.Menu(), tk.Menu()
        bar.add_cascade(label="Game", menu=game)
        game.add_command(label="New", command=lambda: print("new"))
        root.config(menu=bar)
        name.bind("<Return>", say)
        root.bind("r", lambda event: print(event.char))
    """)
    fill, keys = Gesture("fill", "Ann", widget=0), (Gesture("key", "Return"), Gesture("key", "r"))

    scenes = play(open_box(source), fill, *map(press, ("O", "Very hard", "Go", "Off", "New")), *keys)

    said = "Ann O Very hard\n"
    assert [scene.printed for scene in scenes[4:]] == [said, "", "new\n", said, "r\n"]
    widgets = scenes[4].stills[-1].panes[0].widgets
    assert [w.text for w in widgets if w.chosen] == ["Very hard", "O"]
    assert [(w.kind, w.text) for w in widgets if not w.enabled or w.kind == "menu"] == [
        ("button", "Off"),
        ("menu", "New"),
    ]
    assert "covered" not in texts(scenes[0].stills[-1])


@BOTH_WAYS
def test_dialogs_block_the_board_and_each_has_its_still(open_box):
    source = program("""
        def finish():
            button["text"] = simpledialog.askstring("Name", "Who won?")
            messagebox.showinfo("Over", "X wins")
            button["text"] = "Wiped"
            if not messagebox.askyesno("Over", "Again?"):
                root.destroy()
        button = tk.Button(text="Move", command=finish)
        button.pack()
    """)
    fill = Gesture("fill", "Ann", pane=1, widget=1)

    scenes = play(open_box(source), press("Move"), press("Move"), fill, press("OK"), press("No"))

    assert scenes[1] == scenes[2]
    assert [pane.modal for pane in scenes[1].stills[-1].panes] == [False, True]
    assert list(map(texts, scenes[4].stills)) == [["Ann", "X wins", "OK"], ["Wiped", "Again?", "Yes", "No"]]
    assert (texts(scenes[5].stills[-1]), scenes[5].ending.cause) == (["Wiped"], Cause.EXIT)


def test_a_window_that_another_covers_keeps_its_picture_and_a_wait_for_a_variable_ends(open_box):
    source = program("""
        root.config(bg="red")
        top, answer = tk.Toplevel(bg="white"), tk.IntVar()
        top.geometry("300x300+0+0")
        tk.Button(top, text="Start", command=lambda: answer.set(1)).pack()
        top.grab_set()
        root.wait_variable(answer)
        top.destroy()
    """)

    before, after = play(open_box(source), press("Start"), pictures=True)

    assert [pixel(pane, 9, 99) for pane in before.stills[-1].panes] == [RED, WHITE]
    assert [pane.id for pane in after.stills[-1].panes] == [0]


@pytest.mark.parametrize("way", ["portable"], indirect=True)
def test_a_window_stays_out_of_sight_where_the_screen_may_be_the_users(open_box):
    source = program("""
        root.geometry("120x80+5+5"), root.overrideredirect(False)
        root.deiconify(), root.eval("tk::PlaceWindow . center")
        top = tk.Toplevel()
        top.state("zoomed")
        root.update()
        print({(each.overrideredirect(), each.winfo_rootx() + each.winfo_width() < 0) for each in (root, top)})
    """)

    [scene] = play(open_box(source))

    assert (scene.printed, scene.stills[-1].panes[0].size) == ("{(True, True)}\n", (120, 80))


def test_timers_run_by_our_clock_and_an_endless_one_is_idle(open_box):
    source = program("""
        def show(text):
            label["text"] = text
        def move():
            show("Thinking")
            root.after_cancel(root.after(100, show, "Cancelled"))
            root.after(900, show, "Moved")
            root.after(3000, show, "Wiped")
            root.after(60_000, show, "Too late")
        def tick():
            root.after(1, tick)
        label = tk.Button(text="Move", command=move)
        label.pack()
    """)

    [_, timed] = play(open_box(source), press("Move"))
    [_, ticking] = play(open_box(source.replace("label.pack()", "label.pack(); tick()")), press("Move"))

    assert list(map(texts, timed.stills)) == [["Thinking"], ["Moved"], ["Wiped"]]
    assert (texts(ticking.stills[-1]), ticking.ending) == (["Wiped"], None)


OWN_LOOP = """
    canvas, clicks = tk.Canvas(), []
    canvas.pack()
    canvas.bind("<Button-1>", lambda event: clicks.append(event.x))
    disc = canvas.create_oval(0, 0, 9, 9)
    while True:
        while canvas.coords(disc)[1] < 40:
            canvas.move(disc, 0, 1)
            root.update()
        clicks.clear()
        while not clicks:
            root.update()
            time.sleep(0.1)
        canvas.moveto(disc, 0, 0)
        print(*clicks)
"""
THREAD = """
    import threading
    def reply(x):
        time.sleep(2)
        root.title("O")
        print(x)
    root.bind("<Button-1>", lambda event: threading.Thread(target=reply, args=[event.x]).start())
"""
PRINTS = 'root.bind("<Button-1>", lambda event: print(event.x))'
TURTLE = """
import turtle
turtle.setup(500, 400)
turtle.onscreenclick(lambda x, y: turtle.circle(9) or print(20 if x < -225 else 30))
turtle.done()
"""


@pytest.mark.parametrize(
    "source",
    [
        program(OWN_LOOP),
        program(THREAD),
        program(PRINTS, end=""),
        program(PRINTS.replace("event.x", "root.winfo_pointerx() - root.winfo_rootx()"), end="input()"),
        TURTLE,
    ],
    ids=["own-loop", "thread", "no-mainloop", "held-by-input", "turtle"],
)
def test_every_way_of_waiting_takes_clicks(open_box, source):
    scenes = play(open_box(source), click(20, 50), click(30, 50))

    assert [(scene.printed, scene.ending) for scene in scenes] == [("", None), ("20\n", None), ("30\n", None)]


def test_the_console_is_read_and_an_exception_in_a_callback_is_placed(open_box):
    source = program('tk.Button(text=input("Name? "), command=lambda: [][0]).pack()')

    asked, shown, failed, after = play(open_box(source), Gesture("line", "Ann"), press("Ann"), click(-1, -1))

    assert (asked.printed, asked.reading, shown.reading) == ("Name? ", True, False)
    error = failed.error
    assert (error.message, error.place) == ("IndexError: list index out of range", "game.py, line 4")
    assert (failed.ending, after.error, texts(after.stills[-1])) == (None, None, ["Ann"])


def test_each_run_starts_clean_and_known_scenes_are_empty(open_box):
    source = program("""
        print(root.option_get("x", "X"), ttk.Style().theme_use(), tk.StringVar(), root.bind_all("x"))
        root.option_add("*x", "left")
        ttk.Style().theme_use("clam")
        root.bind_all("x", print)
        tk.Button(text="Add", command=lambda: tk.Label(text="new").pack(side="left")).pack()
    """)
    gestures = press("Add"), press("Add")

    with open_box(source).window() as window:
        whole, again, known = window.replay([Take(gestures)] * 2 + [Take(gestures, known=2)], Shots(True))

    assert whole == again
    assert [len(scene.stills) for scene in known] == [0, 0, 1]
    assert known[2] == whole[2]


def test_what_works_only_on_windows_works(open_box):
    image = io.BytesIO()
    Image.new("RGB", (30, 30), RED).save(image, "png")
    source = program(r"""
        import winsound
        from PIL import Image, ImageTk
        winsound.PlaySound("win.wav", winsound.SND_ASYNC)
        root.iconbitmap(r"C:\Users\sample\icon.ico")
        root.eval("tk::PlaceWindow . center")
        root.state("zoomed")
        root.attributes("-toolwindow", True)
        ttk.Style().theme_use("vista")
        images = tk.PhotoImage(file=r"Art\X.PNG"), ImageTk.PhotoImage(Image.open("art/X.png").rotate(45))
        for image in images:
            tk.Button(image=image, bg="SystemButtonFace", cursor="size_ns").pack()
    """)

    [scene] = play(open_box({"game.py": source, "art/x.png": image.getvalue()}))

    [pane] = scene.stills[-1].panes
    looks = [widget.look.split() for widget in pane.widgets]
    assert (pane.size[0], [look[0] for look in looks]) == (1920, ["#f0f0f0"] * 2)
    assert looks[0][2] != looks[1][2]


@pytest.mark.parametrize(
    ("action", "cause", "words"),
    [
        ("while True: pass", Cause.CPU, "endless loop"),
        ("while True: messagebox.showinfo('Over')", Cause.WINDOWS, "more than 30 windows"),
        ("tk.Toplevel(); root.after(10, act)", Cause.WINDOWS, "more than 30 windows"),
        pytest.param("while True: time.sleep(1)", Cause.CPU, "endless loop", marks=pytest.mark.slow),
        ("raise SystemExit", Cause.EXIT, ""),
        ("tk.PhotoImage(file='C:/Users/sample/x.png')", Cause.UNSUPPORTED, "x.png"),
        ("import ctypes; ctypes.windll.user32", Cause.UNSUPPORTED, "Windows"),
        ("import customtkinter", Cause.PACKAGE, "customtkinter"),
    ],
)
def test_a_run_ends_with_its_true_cause(open_box, action, cause, words):
    source = program(f"def act():\n    {action}\ntk.Button(text='Go', command=act).pack()")

    _, scene = play(open_box(source, Limits(move_seconds=0.5)), press("Go"), press("Go"))

    assert (scene.ending.cause, words in scene.ending.message) == (cause, True), scene.ending


@pytest.mark.parametrize(
    ("missing", "nothing", "advice"), [("_xvfb", "", "apt install xvfb"), ("window_packages", {}, "[gui]")]
)
def test_what_is_missing_is_ours_to_report(open_box, monkeypatch, missing, nothing, advice):
    monkeypatch.setattr(python_window, missing, lambda: nothing)

    [scene] = play(open_box(COUNTER))

    assert (scene.ending.cause, advice in scene.ending.message) == (Cause.PACKAGE, True)


@pytest.fixture(scope="module")
def users_display():
    """An Xvfb of the test's own, which stands for the user's."""
    ready, writer = os.pipe()
    with subprocess.Popen(
        ["Xvfb", "-displayfd", str(writer), "-ac", "-noreset"], pass_fds=[writer]
    ) as server:
        os.close(writer)
        with open(ready, encoding="ascii") as number:
            yield number.readline().strip()
        server.terminate()


@pytest.mark.parametrize("way", ["bubblewrap", "landlock", "other-user", "limits-only"], indirect=True)
def test_the_users_display_is_out_of_reach(open_box, way, users_display, monkeypatch):
    monkeypatch.setenv("DISPLAY", f":{users_display}")
    source = f"""
        import os, socket, tkinter
        def reached(address):
            try:
                with socket.socket(socket.AF_UNIX) as line:
                    line.connect(address)
                    return True
            except OSError:
                return False
        def look():
            print([reached(start + "/tmp/.X11-unix/X{users_display}") for start in ("", "\\0")])
        look()
        print(os.environ.get("DISPLAY"), tkinter.Tk(":{users_display}").winfo_screenwidth())
        look()
    """

    with open_box(source).window() as window:
        [[scene]] = window.replay([Take()], Shots())

    before = [way == "limits-only"] * 2  # which shows that the probe works
    assert scene.printed == f"{before}\nNone 1920\n[False, False]\n"


def test_a_menu_bar_hides_no_label(open_box):
    source = program("""
        tk.Label(text="X to move", font=("Courier", 6), pady=0).pack()
        bar = tk.Menu()
        bar.add_command(label="New")
        root.config(menu=bar)
    """)

    assert "X to move" in texts(play(open_box(source))[0].stills[-1])


@pytest.mark.slow
@pytest.mark.parametrize("manager", ["pack", "grid"])
def test_what_a_fixed_size_leaves_no_room_for_can_still_be_read_and_pressed(open_box, manager):
    game = program(f"""
        root.geometry("300x300")
        tk.Canvas(width=300, height=300).{manager}()
        (bar := tk.Frame()).{manager}()
        (label := tk.Label(bar, text="ready")).pack()
        tk.Button(bar, text="Go", command=lambda: label.config(text="done")).pack()
        tk.Label(bar, text="never placed")
    """)

    scenes = play(open_box(game), press("Go"))

    assert [texts(scene.stills[-1]) for scene in scenes] == [["ready", "Go"], ["done", "Go"]]


@pytest.mark.parametrize("update", ["update", "update_idletasks"])
def test_a_disc_that_falls_unpainted_shows_where_it_lands(open_box, update):
    source = program(f"""
        canvas = tk.Canvas(width=100, height=100, bg="white")
        canvas.pack()
        disc = canvas.create_rectangle(10, 10, 20, 20, fill="red")
        def fall(event):
            for _ in range(30):
                canvas.move(disc, 0, 2); root.{update}(); time.sleep(0.01)
            messagebox.showinfo(message="Landed")
        canvas.bind("<Button-1>", fall)
    """)

    board, _ = play(open_box(source), click(50, 50), pictures=True)[-1].stills[-2].panes

    assert (pixel(board, 15, 15), pixel(board, 15, 75)) == (WHITE, RED)
