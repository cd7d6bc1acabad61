"""Swing, AWT and applets, clicked in a real JVM with no display."""

import io
import zlib
from pathlib import Path

import pytest
from PIL import Image

from boardmark.grader.intake.single import read_submission
from boardmark.grader.loading import load_assignment
from boardmark.sandbox import Box, Cause, Isolation, Limits, best_isolation, find_program
from boardmark.sandbox.languages import java_window
from boardmark.sandbox.languages.home import USER
from boardmark.sandbox.stills import PATCH, Gesture, Shots, Take
from support.solutions import SOLUTIONS

PROGRAMS = Path(__file__).parent / "windows"
GO, CLICK = Gesture("press", "Go"), Gesture("click", x=20, y=20)
RED, WHITE = bytes([255, 0, 0]), bytes([255, 255, 255])
PLAIN = Shots()


def source(name):
    return {name: (PROGRAMS / name).read_bytes()}


def cases():
    image = io.BytesIO()
    Image.new("RGB", (30, 30), "red").save(image, "png")
    return source("Cases.java") | {"images/red.png": image.getvalue()}


@pytest.fixture(scope="module")
def box():
    with Box(find_program(cases()), Limits(), best_isolation()) as box:
        yield box


@pytest.fixture(scope="module")
def window(box):
    with box.window() as window:
        yield window


def take(case, *gestures, known=0):
    return Take((Gesture("line", case), *gestures), known)


def play(window, case, *gestures, shots=PLAIN):
    """The scenes from the case's start on. A second run must give the same."""
    first, second = (window.replay([take(case, *gestures)], shots)[0] for _ in range(2))
    assert first == second
    assert first[0].reading
    return first[1:]


def texts(still, *kinds):
    return [w.text for pane in still.panes for w in pane.widgets if w.kind in (kinds or ["label"])]


def pixel(pane, x, y):
    at = 3 * (y * pane.size[0] + x)
    return zlib.decompress(pane.picture)[at : at + 3]


@pytest.mark.parametrize(
    "case",
    [
        "swingTimer",
        "utilTimer",
        "sleepOnTheEventThread",
        "threadSubclass",
        "worker",
        "executor",
        "pollingWithSleeps",
        "pollingWithoutAPause",
        "watchingTheClock",
        "monitor",
        "queue",
        "exchanger",
        "sound",
        "missingIcon",
    ],
)
def test_a_scene_lasts_until_the_program_has_answered_the_click(window, case):
    start, clicked = play(window, case, GO)

    assert texts(start.stills[-1]) == ["ready"]
    assert texts(clicked.stills[-1]) == ["done"]
    assert (clicked.error, clicked.ending) == (None, None)


def test_a_long_pause_has_a_still_and_what_is_due_beyond_our_patience_is_not_waited_for(window):
    patient = play(window, "threadSubclass", GO)[-1]
    hasty = play(window, "threadSubclass", GO, shots=Shots(patience=3))[-1]

    assert [texts(still) for still in patient.stills] == [["thinking"], ["done"]]
    assert [texts(still) for still in hasty.stills] == [["thinking"]]


@pytest.mark.parametrize(
    "case",
    [
        "panel",
        "nested",
        "animated",
        "repaintingItself",
        "swingApplet",
        "offScreen",
        "bufferStrategy",
        "byGetGraphics",
        "onTheFrame",
    ],
)
def test_a_painting_gives_its_picture_and_only_its_current_strings(window, case):
    shots = Shots(pictures=True, patches=((10, 10, 30, 30), (70, 10, 30, 30)), patience=1)

    seen = play(window, case, CLICK, CLICK, shots=shots)[-1].stills[-1]
    unseen = play(window, case, CLICK, CLICK, shots=Shots(patience=1))[-1].stills[-1]

    (pane,) = seen.panes
    assert texts(seen, "drawn") == ["clicks: 2"]
    assert unseen.panes[0].widgets == pane.widgets
    assert (pixel(pane, 30, 5), pixel(pane, 90, 5)) == (RED, WHITE)
    assert pane.patches == RED * PATCH**2 + WHITE * PATCH**2


def test_a_dialog_that_only_tells_is_closed_and_one_that_asks_stays_open(window):
    ok = Gesture("press", "OK")
    asked = play(window, "dialogs", GO)[-1]
    name = asked.stills[-1].panes[-1]
    field = next(w.id for w in name.widgets if w.kind == "field")
    named = [GO, GO, Gesture("fill", "Ann", name.id, field), Gesture("key", "Return")]
    mark = play(window, "dialogs", *named)[-1].stills[-1].panes[-1]
    field = next(w.id for w in mark.widgets if w.kind == "field")
    rest = [Gesture("fill", "X", mark.id, field), ok, Gesture("press", "Hard"), ok, Gesture("press", "Never")]

    *_, own, last = play(window, "dialogs", *named, *rest, Gesture("press", "Close"), shots=Shots(True))

    assert [texts(still) for still in asked.stills] == [["ready", "Hello there"], ["ready", "Name?"]]
    assert [(p.title, p.modal, bool(p.picture)) for p in own.stills[-1].panes] == [
        ("Case", False, True),
        ("Own", True, True),
    ]
    assert last.printed == "Ann X Hard 1\n"


def test_a_menu_item_is_pressed_and_a_key_reaches_the_component_that_asked_for_the_focus(window):
    start, pressed, keyed = play(window, "menuAndKeys", Gesture("press", "New"), Gesture("key", "r"))

    assert texts(start.stills[-1], "menu") == ["Game", "New"]
    assert (texts(pressed.stills[-1]), texts(keyed.stills[-1])) == (["done"], ["key true"])


def test_a_run_finds_nothing_that_an_earlier_one_left(window):
    start, asked = play(window, "clean", GO)
    after = play(window, "swingTimer", GO)

    assert start.printed.startswith("0 Metal null 0 ")
    assert asked.printed.count("thread") == 1
    assert asked.stills[-1].panes[-1].modal
    assert [scene.printed for scene in after] == ["", ""]


def test_known_scenes_come_back_empty_and_change_no_later_one(window):
    whole, rest = window.replay([take("dialogs", GO, GO), take("dialogs", GO, GO, known=3)], PLAIN)

    assert [bool(scene.stills) for scene in rest] == [False, False, False, True]
    assert rest[-1] == whole[-1]


def test_a_frame_that_was_never_given_a_size_is_enlarged(window):
    assert texts(play(window, "neverSized")[0].stills[-1]) == ["ready"]


def test_an_image_is_found_as_at_home(window):
    (pane,) = play(window, "images", shots=Shots(pictures=True))[0].stills[-1].panes

    assert [pixel(pane, x, 45) for x in (20, 60, 100)] == [RED] * 3
    assert len({w.look for w in pane.widgets}) == 2


@pytest.mark.parametrize("case", ["exit", "closing", "dispose"])
def test_the_last_still_shows_the_window_as_the_program_left_it(window, case):
    last = play(window, case, GO, GO)[-1]

    assert last.ending.cause is Cause.EXIT
    assert [texts(still) for still in last.stills] == [["done"]]


def test_an_exception_on_the_event_thread_has_its_line_and_the_program_runs_on(window):
    _, failed, after = play(window, "exception", GO, GO)

    assert (failed.error.message, failed.error.file) == ("ArithmeticException: / by zero", "Cases.java")
    assert "6 / count++" in failed.error.source
    assert (failed.ending, after.error, texts(after.stills[-1])) == (None, None, ["6"])


@pytest.mark.parametrize(
    ("case", "words"), [("missingResource", "gone.png"), ("fileDialog", "doesn't work here")]
)
def test_what_may_work_at_home_is_for_a_person(window, case, words):
    ending = play(window, case, GO)[-1].ending

    assert ending.cause is Cause.UNSUPPORTED
    assert words in ending.message


def test_an_exception_that_leaves_no_window_is_a_crash(window):
    (start,) = play(window, "crashBeforeAWindow")

    assert start.ending.cause is Cause.CRASH
    assert "7 / count" in start.ending.source


@pytest.mark.slow
def test_missing_fonts_are_ours_to_report(open_box, monkeypatch):
    monkeypatch.setitem(USER, "FONTCONFIG_FILE", "./none.conf")
    monkeypatch.setitem(USER, "FONTCONFIG_PATH", ".")

    with open_box(source("Old.java") | {"none.conf": "<fontconfig/>"}).window() as window:
        ending = window.replay([Take()], PLAIN)[0][-1].ending

    assert ending.cause is Cause.UNSUPPORTED
    assert "apt install fontconfig" in ending.message


def test_the_program_has_a_screen_of_its_own_and_cannot_reach_a_display(box, monkeypatch):
    monkeypatch.setenv("DISPLAY", ":77")
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-77")
    with box.window() as window:
        start, captured = play(window, "screen", GO)

    assert start.printed == "1920 null null\n"
    assert captured.ending.cause is Cause.UNSUPPORTED


@pytest.mark.parametrize(
    ("case", "cause", "words", "line"),
    [
        ("hang", Cause.CPU, "endless loop", "while (count == 0)"),
        pytest.param("deadlock", Cause.WALL, "20 s", "CyclicBarrier", marks=pytest.mark.slow),
        pytest.param("frozen", Cause.WALL, "20 s", "while (!clicked)", marks=pytest.mark.slow),
        ("endlessDialogs", Cause.WINDOWS, "more than 30 windows", '"Again"'),
        ("endlessWindows", Cause.WINDOWS, "more than 30 windows", "new JFrame()"),
        ("neverIdle", Cause.UNSUPPORTED, "without a pause", "count += i"),
    ],
)
def test_a_program_that_never_rests_is_stopped_and_leaves_no_process(box, case, cause, words, line):
    before = jvms(box)
    with box.window(seconds=0.8) as window:
        ending = window.replay([take(case, GO)], PLAIN)[0][-1].ending
        assert jvms(box) - before

    assert ending.cause is cause
    assert words in ending.message
    assert line in ending.source
    assert jvms(box) == before


def jvms(box):
    """By the folder that each runs in, which is the box's."""
    work, found = str(box._supervisor.scratch.work), set()
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if (
                str((process / "cwd").readlink()).startswith(work)
                and b"Host" in (process / "cmdline").read_bytes()
            ):
                found.add(process.name)
        except OSError:
            continue
    return found


@pytest.mark.parametrize(
    "way",
    ["best", *(pytest.param(way, marks=pytest.mark.slow) for way in (*Isolation, "portable"))],
    indirect=True,
)
def test_an_applet_has_the_size_of_its_tag_and_the_events_of_java_1_0(open_box):
    gestures = (Gesture("press", "New"), Gesture("press", "Hard"), Gesture("click", x=5, y=150))
    box = open_box(source("Old.java"))

    with box.window() as window:
        still = window.replay([Take(gestures)], Shots(pictures=True))[0][-1].stills[-1]
    with box.console() as console:
        ending = console.replay([[]])[0][-1].ending

    assert still.panes[0].size == (300, 200)
    assert texts(still, "area", "drawn") == ["Ann 300 started New Hard", "at 5 150"]
    assert ending.cause is Cause.PACKAGE


@pytest.mark.parametrize(
    ("page", "size"),
    [
        (b"", (800, 600)),
        (
            b"<APPLET CODE='Other' WIDTH=1 HEIGHT=1></APPLET><applet code=a.Game width='90px' height=70>",
            (90, 70),
        ),
        (b'<applet code="Game.class" width="100%" height="0">', (800, 600)),
    ],
)
def test_an_applets_size_comes_from_the_tag_that_names_it(page, size):
    found = java_window._page({"index.html": page}, "a.Game")

    assert (found["width"], found["height"]) == size


def test_an_applets_page_is_collected_with_it():
    assert "TicTacToe.html" in read_submission(
        SOLUTIONS / "tictactoe" / "applet", load_assignment("tictactoe")
    )


@pytest.mark.slow
def test_a_window_from_an_intellij_form_is_for_a_person(open_box):
    game = """
        import javax.swing.*;
        class Game {
            private JPanel panel;
            public static void main(String[] a) { new JFrame().setContentPane(new Game().panel); }
        }"""

    with open_box({"Game.java": game}).window() as window:
        ending = window.replay([Take()], PLAIN)[0][-1].ending

    assert ending.cause is Cause.UNSUPPORTED
    assert "IntelliJ form" in ending.message


@pytest.mark.slow
def test_javafx_is_for_a_person(open_box):
    game = "import javafx.application.Application;\nclass Game { public static void main(String[] a) {} }"

    with open_box({"Game.java": game}).window() as window:
        ending = window.replay([Take()], PLAIN)[0][-1].ending

    assert (ending.cause, ending.message) == (Cause.PACKAGE, "The program uses JavaFX, which can't run here.")


@pytest.mark.slow
def test_a_main_loop_that_keeps_its_state_in_a_variable_waits_for_a_click(open_box):
    game = """class Game {
        static volatile boolean clicked;
        public static void main(String[] args) {
            var frame = new javax.swing.JFrame();
            var button = new javax.swing.JButton("Go");
            button.addActionListener(event -> clicked = true);
            frame.add(button);
            frame.setSize(90, 90);
            frame.setVisible(true);
            for (int state = 0; state == 0; ) {
                button.setBackground(java.awt.Color.RED);
                if (clicked) { state = 1; }
            }
            button.setText("done");
        }
    }"""

    with open_box({"Game.java": game}).window() as window:
        scenes = window.replay([Take((GO,))], PLAIN)[0]

    assert [texts(scene.stills[-1], "button") for scene in scenes] == [["Go"], ["done"]]


@pytest.mark.slow
def test_a_dialog_that_the_main_thread_leaves_open_costs_no_new_process(open_box):
    game = """class Game {
        public static void main(String[] args) {
            javax.swing.JOptionPane.showConfirmDialog(null, "Again?");
        }
    }"""

    with open_box({"Game.java": game}).window() as window:
        first, *others = window.replay([Take()] * 3, PLAIN)

    assert others == [first, first]


def test_a_window_with_no_main_method_and_no_class_to_open_is_for_a_person(open_box):
    game = "class Game extends javax.swing.JFrame { Game() { setVisible(true); } }"

    with open_box({"Game.java": game}).window() as window:
        ending = window.replay([Take()], PLAIN)[0][-1].ending

    assert ending.needs_a_person and "BlueJ" in ending.message


def test_an_extended_run_goes_as_a_whole_one_does(window):
    gestures = take("swingTimer", GO, GO).gestures

    extended = [window.extend(gestures[:count], PLAIN) for count in (1, 2, 3)][-1]

    assert extended == window.replay([Take(gestures)], PLAIN)[0]


@pytest.mark.parametrize(("clears", "trail"), [("super.paintComponent(g);", WHITE), ("", RED)])
def test_frames_are_skipped_only_where_each_is_painted_from_scratch(open_box, clears, trail):
    source = f"""
        import java.awt.*; import javax.swing.*;
        class Game extends JPanel {{
            int x;
            public void paintComponent(Graphics g) {{ {clears} g.setColor(Color.RED); g.fillRect(x, 0, 10, 10); }}
            public static void main(String[] args) {{
                Game game = new Game(); game.setBackground(Color.WHITE);
                JFrame frame = new JFrame(); frame.add(game); frame.setSize(200, 200); frame.setVisible(true);
                new Timer(10, e -> {{
                    if ((game.x += 10) == 150) ((Timer) e.getSource()).stop();
                    game.repaint();
                }}).start();
            }}
        }}"""

    with open_box({"Game.java": source}).window() as window:
        (pane,) = window.replay([Take()], Shots(pictures=True))[0][0].stills[-1].panes

    assert (pixel(pane, 105, 5), pixel(pane, 155, 5)) == (trail, RED)
