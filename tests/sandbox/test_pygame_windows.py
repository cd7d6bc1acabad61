"""pygame programs, on SDL's dummy display."""

import io
import subprocess
import sys
from textwrap import dedent, indent

import pytest
from PIL import Image

from boardmark.sandbox import Cause, Limits
from boardmark.sandbox.languages import python_window
from boardmark.sandbox.stills import Gesture, Shots, Take
from support.windows import click, last_texts, pixel, play, press, texts

START = """
import random, time, pygame
pygame.init()
screen = pygame.display.set_mode((300, 200))
font, clock = pygame.font.SysFont("Comic Sans MS", 20), pygame.time.Clock()
def write(text, x=10, y=10, on=screen):
    return on.blit(font.render(text, True, "white"), (x, y))
def show(text):
    screen.fill("black")
    write(text)
    pygame.display.flip()
"""


def program(before="", clicked="pass", frame="pass"):
    return f"""{START}{dedent(before)}
while True:
    for event in pygame.event.get():
        if event.type == pygame.MOUSEBUTTONDOWN:
{indent(dedent(clicked), " " * 12)}
{indent(dedent(frame), " " * 4)}
    pygame.display.flip()
    clock.tick(60)
"""


@pytest.mark.parametrize("way", ["best", "other-user", "portable"], indirect=True)
def test_a_click_is_drawn_and_repeats_exactly(open_box):
    source = program("pygame.display.set_caption('Game')", "screen.fill('red', (event.pos, (24, 24)))")
    source = source.replace("'Game'", "str(random.random())")

    before, after = play(open_box(source), click(50, 60), pictures=True, patches=((50, 60, 48, 24),))

    [pane] = after.stills[-1].panes
    assert (pane.size, 0 < float(pane.title) < 1) == ((300, 200), True)
    assert (pixel(before.stills[-1].panes[0], 55, 65), pixel(pane, 55, 65)) == ((0, 0, 0), (255, 0, 0))
    assert [red > 250 for red in pane.patches[:36:3]] == [True] * 6 + [False] * 6


def test_only_text_that_can_be_read_is_given(open_box):
    source = program("""
        import pygame.freetype
        font.render("never blitted", True, "white")
        pygame.draw.rect(screen, "blue", write("painted over"))
        pygame.draw.rect(screen, "black", write("X's turn", y=30))
        write("O's turn", y=30)
        write("wins", write("Red", y=55).right + 6, 55)
        write("X", 10, 80), write("O", 30, 80)
        panel = pygame.Surface((150, 30))
        write("on a panel", 0, 0, panel)
        screen.blit(panel.copy(), (10, 110))
        pygame.freetype.SysFont("Arial", 11).render_to(screen, (10, 150), "small print", "yellow")
        write("off the screen", y=300)
        veil = pygame.Surface((300, 200), pygame.SRCALPHA)
        veil.fill((0, 0, 0, 150))
        screen.blit(veil, (0, 0))
    """, "print(event.pos)")  # fmt: skip

    start, pressed = play(open_box(source), press("on a panel"))

    assert texts(start.stills[-1]) == ["O's turn", "Red wins", "X", "O", "on a panel", "small print"]
    left, top, width, height = start.stills[-1].panes[0].widgets[4].box
    assert (left, top, pressed.printed) == (10, 110, f"{(left + width // 2, top + height // 2)}\n")


LOOPS = {
    "wait": """
        while True:
            if pygame.event.wait().type == pygame.MOUSEBUTTONUP:
                show(str(pygame.mouse.get_pos()))
    """,
    "poll": """
        while True:
            while (event := pygame.event.poll()).type != pygame.NOEVENT:
                if event.type == pygame.MOUSEBUTTONDOWN:
                    show(str(event.pos))
    """,
    "get_pressed": """
        while True:
            pygame.event.pump()
            if pygame.mouse.get_pressed()[0]:
                show(str(pygame.mouse.get_pos()))
    """,
}


@pytest.mark.parametrize("loop", LOOPS)
def test_every_way_of_waiting_takes_clicks(open_box, loop):
    scenes = play(open_box(START + dedent(LOOPS[loop])), click(20, 50), click(30, 50))

    assert last_texts(scenes) == [[], ["(20, 50)"], ["(30, 50)"]]


@pytest.mark.parametrize(
    ("before", "clicked", "frame"),
    [
        ("", "time.sleep(2); show('Moved')", "pass"),
        ("", "pygame.time.wait(500); show('Moved')", "pass"),
        (
            "due = 0",
            "due = pygame.time.get_ticks() + 2000",
            "if 0 < due < pygame.time.get_ticks(): show('Moved')",
        ),
        ("left = 0", "left = 200", "if left == 1: show('Moved')\nleft = max(0, left - 1)"),
        (
            "",
            "pygame.time.set_timer(pygame.USEREVENT, 900, 1)",
            "if event.type == pygame.USEREVENT: show('Moved')",
        ),
    ],
    ids=["sleep", "wait", "deadline", "countdown", "timer"],
)
def test_a_reply_that_comes_later_is_waited_for(open_box, before, clicked, frame):
    _, scene = play(open_box(program(before, f"show('Thinking'); {clicked}", frame)), click(9, 9))

    assert texts(scene.stills[-1]) == ["Moved"]
    assert texts(scene.stills[0]) == ["Thinking"]


def test_a_still_program_gets_few_frames_and_an_endless_animation_is_idle(open_box):
    counting = program(frame="print(end='.')")
    animated = program("n = 0", frame="n += 1; show(str(n)); print(end='.')")

    for source, first in (counting, 0), (animated, 1):
        scenes = play(open_box(source), click(9, 9), click(9, 9))[first:]
        assert {(0 < len(scene.printed) <= 6, scene.ending) for scene in scenes} == {(True, None)}


def test_a_disc_falls_all_the_way_while_something_else_moves_by_the_clock(open_box):
    before = "class Game: falling = None\ngame = Game()"
    frame = """
        now = pygame.time.get_ticks()
        screen.fill("black")
        pygame.draw.circle(screen, "red", (now // 9 % 300, 150), 9)
        if game.falling and game.falling[0]["y"] < 100:
            game.falling[0]["y"] += 2
        write(str(game.falling))
    """

    _, scene = play(open_box(program(before, "game.falling = [{'y': 0}]", frame)), click(9, 9))

    assert texts(scene.stills[-1]) == ["[{'y': 100}]"]


def test_a_pygame_program_may_ask_in_a_dialog_of_tks(open_box):
    source = program("from tkinter import messagebox", "show(str(messagebox.askyesno('Over', 'Again?')))")

    scenes = play(open_box(source), click(9, 9), click(9, 9), press("Yes"))

    assert last_texts(scenes) == [[], *[["Again?", "Yes", "No"]] * 2, ["True"]]


def test_a_message_that_the_pointer_wipes_out_is_kept_and_keys_arrive(open_box):
    source = START + dedent("""
        while True:
            event = pygame.event.wait()
            if event.type == pygame.KEYDOWN:
                print(event.key == pygame.K_r, pygame.key.get_pressed()[pygame.K_r], event.unicode)
            elif event.type != pygame.MOUSEBUTTONUP:
                show("Red wins" if event.type == pygame.MOUSEBUTTONDOWN else "")
    """)

    _, clicked, typed = play(open_box(source), click(9, 9), Gesture("key", "r"))

    assert (list(map(texts, clicked.stills)), typed.printed) == ([["Red wins"], []], "True True r\n")


def test_files_in_another_case_missing_fonts_and_sounds_do_no_harm(open_box):
    image = io.BytesIO()
    Image.new("RGB", (30, 30), "red").save(image, "png")
    source = program(r"""
        pygame.mixer.init()
        pygame.mixer.music.load("tune.mp3")
        pygame.mixer.Sound("click.wav").play()
        screen.blit(pygame.image.load(r"Art\X.PNG").convert_alpha(), (0, 0))
        font = pygame.font.Font("C:/Windows/Fonts/arial.ttf", 30)
        write("Ready", y=99)
    """)

    [scene] = play(open_box({"game.py": source, "art/x.png": image.getvalue()}), pictures=True)

    assert (texts(scene.stills[-1]), pixel(scene.stills[-1].panes[0], 5, 5)) == (["Ready"], (255, 0, 0))


@pytest.mark.parametrize(
    ("clicked", "cause", "shown"),
    [
        pytest.param("while True: pygame.display.flip()", Cause.CPU, [], marks=pytest.mark.slow),
        ("[][0]", Cause.CRASH, [["Over"]]),
        ("pygame.quit()", Cause.EXIT, [["Over"]]),  # though it goes on to flip a display that is gone
        ("pygame.image.load('C:/Users/sample/x.png')", Cause.UNSUPPORTED, []),
    ],
)
def test_a_run_ends_with_its_true_cause(open_box, clicked, cause, shown):
    source = program(clicked=f"show('Over')\n{clicked}")

    _, scene = play(open_box(source, Limits(move_seconds=1)), click(9, 9), click(9, 9))

    assert (scene.ending.cause, list(map(texts, scene.stills))) == (cause, shown)


def test_a_missing_pygame_is_ours_to_report(open_box, monkeypatch):
    monkeypatch.setattr(python_window, "window_packages", dict)

    [scene] = play(open_box(program()))

    assert (scene.ending.cause, "boardmark[gui]" in scene.ending.message) == (Cause.PACKAGE, True)


def test_the_console_opens_no_window_even_if_pygame_is_allowed(open_box):
    with open_box(program(), packages=("pygame-ce",)).console() as console:
        [[reply]] = console.replay([[]])

    assert (reply.ending.cause, reply.ending.line) == (Cause.PACKAGE, 2)


def test_running_a_program_loads_no_toolkit_into_the_grader():
    check = """
import sys
from boardmark.sandbox import Box, Limits, best_isolation, find_program
with Box(find_program({"game.py": b"import pygame"}), Limits(), best_isolation()) as box:
    box.console().replay([[]])
print({"PIL", "pygame", "tkinter"} & set(sys.modules))
"""

    assert subprocess.run([sys.executable, "-c", check], capture_output=True, text=True).stdout == "set()\n"


def test_words_that_stand_for_a_count_of_frames_are_seen(open_box):
    source = program("left = 0", "left = 60", "left = max(left - 1, 0)\nshow('X wins' if left else 'Go')")

    stills = play(open_box(source), click(5, 5))[1].stills

    assert [texts(still) for still in stills] == [["X wins"], ["Go"]]


def test_a_run_is_extended_and_not_begun_again(open_box):
    before = "import os\nos.runs = getattr(os, 'runs', 0) + 1\nclicks = 0"
    box, one = open_box(program(before, "clicks += 1", "show(f'{os.runs} {clicks}')")), (click(5, 5),)

    with box.window() as window:
        runs = [window.extend(one * count, Shots()) for count in (1, 3, 3)]
        runs += window.replay([Take(one)], Shots())

    assert [last_texts(run)[-1] for run in runs] == [["1 1"], ["1 3"], ["2 3"], ["3 1"]]
    assert len(runs[1]) == 4


@pytest.mark.parametrize("place", ["1, 2", "(1, 2)"])
def test_a_program_may_move_the_pointer_before_the_button_comes_up(open_box, place):
    loop = f"""
        while True:
            for event in pygame.event.get():
                if event.type == pygame.MOUSEBUTTONDOWN:
                    pygame.mouse.set_pos({place})
                if event.type == pygame.MOUSEBUTTONUP:
                    show(str(pygame.mouse.get_pos()))
    """

    assert last_texts(play(open_box(START + dedent(loop)), click(20, 50)))[-1] == ["(1, 2)"]
