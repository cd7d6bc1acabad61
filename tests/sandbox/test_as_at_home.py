"""What works on a student's own computer works here or goes to a person. A real bug is still a crash."""

import pytest

from boardmark.sandbox import Cause, Ending
from support.snippets import opened_for_each_language

DATA = {"art/Trophy.txt": b"cup", "cheer.txt": "Félicitations à vous".encode("cp1252")}
EXIT, CRASH, PERSON = Cause.EXIT, Cause.CRASH, Cause.UNSUPPORTED

# Each prints the second item, when "a" is typed.
PYTHON_WORKS = {
    "user": ("import getpass, os; print(getpass.getuser(), os.getlogin())", "student student\n"),
    "startfile": ("import os; os.startfile('win.mp3', operation='open'); print(1)", "1\n"),
    "clear_output": ("from IPython.display import clear_output; clear_output(wait=True); print(1)", "1\n"),
    "descriptors": ("print(open(0).readline(), end='', file=open(1, 'w'))", "a\n"),
    "os.read": ("import os; print(os.read(0, 9), os.isatty(0))", "b'a\\n' True\n"),
    "paths": (
        "import os, pathlib\nprint(open('ART\\\\trophy.TXT').read(), pathlib.Path('art\\\\Trophy.txt').read_text(),"
        " os.path.exists('Art/TROPHY.txt'), os.listdir('.\\\\Art'), os.path.exists('art\\\\none'))",
        "cup cup True ['Trophy.txt'] False\n",
    ),
    "writing by a Windows path": ("open('art\\\\new', 'w').close(); print(open('art/new').read())", "\n"),
    "folders by Windows paths": (
        "import glob, os; os.makedirs('a\\\\b'); print(os.listdir('a'), glob.glob('ART\\\\*'))",
        "['b'] ['art/Trophy.txt']\n",
    ),
    "copying a link": (
        "import os, shutil; os.symlink('art', 'a'); print(shutil.copy2('a', 'b', follow_symlinks=False))",
        "b\n",
    ),
    "code page": (
        "import pathlib; print(open('cheer.txt').read(), pathlib.Path('cheer.txt').read_text()[1])",
        "Félicitations à vous é\n",
    ),
    "a child's output and status": (
        "import multiprocessing as m, sys\np = m.Process(target=lambda: print('hi') or sys.exit(3))\n"
        "p.start(); p.join(); print(p.exitcode)",
        "hi\n3\n",
    ),
    "a pool of processes": (
        "import multiprocessing as m\nwith m.Pool() as p: print(p.map(abs, [-1]))",
        "[1]\n",
    ),
    "an idle pool of threads": (
        "from concurrent.futures import *\npool = ThreadPoolExecutor(); print(pool.submit(abs, -1).result(5))",
        "1\n",
    ),
    "a child with a timeout": (
        "import subprocess; print(subprocess.run(['true'], timeout=9).returncode)",
        "0\n",
    ),
    "the terminal's size": ("import os; print(os.popen('stty size').read().split())", "['24', '80']\n"),
    "logging": (
        "import logging\nlog = logging.getLogger('game'); log.addHandler(logging.StreamHandler()); log.error('x')",
        "x\n",
    ),
    "environment": ("import os; print(os.getenv('SEEN')); os.environ['SEEN'] = '1'", "None\n"),
    "a locale": ("import locale; locale.setlocale(locale.LC_ALL, 'Dutch_Netherlands'); print(1)", "1\n"),
    "an optional sound": ("input()\ntry: import winsound\nexcept ImportError: print('beep')", "beep\n"),
}
JAVA_WORKS = {
    "user": (
        'say(System.getProperty("user.name"), new File(System.getProperty("user.home"), "x").createNewFile());',
        "student true\n",
    ),
    "paths": (
        r"""say(new Scanner(new File("ART\\trophy.TXT")).next(), Files.readString(Paths.get("art\\Trophy.txt")),
            (char) new FileReader("art/TROPHY.txt").read(), new File("art\\none").exists());""",
        "cup cup c false\n",
    ),
    "writing by a Windows path": (
        r"""new FileWriter("art\\a").close(); new PrintWriter("ART/b").close();
            say((Object[]) new File("art").list());""",
        "Trophy.txt a b\n",
    ),
    "code page": ('say(new Scanner(new File("cheer.txt")).nextLine());', "Félicitations à vous\n"),
    "preferences": (
        'var p = java.util.prefs.Preferences.userRoot().node("a/b"); say(p.getInt("n", 0)); p.putInt("n", 1);'
        'p.flush(); say(p.getInt("n", 0));',
        "0\n1\n",
    ),
    "a shutdown hook": ('Runtime.getRuntime().addShutdownHook(new Thread(() -> say("bye")));', "bye\n"),
    "a window that isn't opened": (
        "if (line().isEmpty()) { java.awt.Component c = new javax.swing.JFrame(); c.repaint(); } say(1);",
        "1\n",
    ),
    "handlers of every shape": (
        """class Shapes { Shapes(long a, int[][] b, String[] c, double d, float e) {
            try { long x = a; try { b[0][0]++; } catch (NullPointerException | Error n) { say(x); throw n; }
                  finally { say(d); } } catch (Exception outer) { say(e); } } }
        new Shapes(1, null, null, 2, 3);
        try (var r = new StringReader("")) { synchronized (r) { r.read(); } }""",
        "1\n2.0\n3.0\n",
    ),
}
# Each ends with this cause, and these words in its message.
PYTHON_ENDS = {
    "system path": ("open('/usr/share/none/words')", PERSON, "own folder"),
    "drive": ("open('C:\\\\Users\\\\sample\\\\board.txt')", PERSON, "own folder"),
    "desktop": ("import os; open(os.path.expanduser('~/Desktop/s.txt'), 'w')", PERSON, "own folder"),
    "sound file": ("import wave; wave.open('win.wav')", PERSON, "left out"),
    "another folder": ("open('Trophy.txt')", PERSON, "another folder"),
    "empty folder": ("open('saves/a.txt', 'w')", PERSON, "left out"),
    "library": ("import ctypes; ctypes.CDLL('kernel32.dll')", PERSON, "kernel32"),
    "command": ("import subprocess; subprocess.run(['no-such-player', 'a'])", PERSON, "command"),
    "network": ("import socket; socket.socket(-9)", PERSON, "network"),
    "dead child": ("import multiprocessing as m; a, b = m.Pipe(); b.close(); a.recv()", PERSON, "process"),
    "more of IPython": ("from IPython.display import HTML", Cause.PACKAGE, "IPython"),
    "empty pickle": ("import pickle; pickle.loads(b'')", CRASH, "EOFError"),
    "terminal": ("import termios; termios.tcgetattr(0)", PERSON, "terminal"),
    "variable": ("import os; os.environ['HOMEDRIVE']", PERSON, "setting"),
    "database": ("import sqlite3; sqlite3.connect('/usr/share/none/a.db')", PERSON, "own folder"),
    "wrapped": ("try: open('/none/a')\nexcept OSError: raise RuntimeError('no')", PERSON, "own folder"),
    "caught and shown": (
        "try: input(); open('/none/a')\nexcept Exception as e: print(e)",
        PERSON,
        "own folder",
    ),
    "caught, then exit": ("input()\ntry: open('/none/a')\nexcept OSError: exit(1)", PERSON, "own folder"),
    "caught, then missed": ("try: f = open('/none/a')\nexcept OSError: pass\nf.read()", PERSON, "own folder"),
    "missed later": (
        "try: f = open('/none/a')\nexcept OSError: pass\ninput(); f.read()",
        PERSON,
        "own folder",
    ),
    "caught, then a bug": ("try: open('/none/a')\nexcept OSError: pass\n[][1]", CRASH, "IndexError"),
    "file never sent": ("open('scores.txt')", CRASH, "FileNotFoundError"),
    "wrong encoding": ("open('cheer.txt', encoding='utf-8').read()", CRASH, "UnicodeDecodeError"),
    "wrong mode": ("open('cheer.txt').write('x')", CRASH, "not writable"),
    "raised by hand": ("raise OSError('mine')", CRASH, "mine"),
    "misused input": ("input('Player', 1)", CRASH, "input expected at most 1 argument, got 2"),
    "misused sleep": ("import time; time.sleep('1')", CRASH, "TypeError"),
    "misspelt method": ("import sys; sys.stdout.writeln(1)", CRASH, "AttributeError"),
    "missing key": ("{}['HOME']", CRASH, "KeyError"),
}
JAVA_ENDS = {
    "system path": ('new FileReader("/usr/share/none/words");', PERSON, "own folder"),
    "drive": (r'Files.readString(Path.of("C:\\Users\\sample\\board.txt"));', PERSON, "own folder"),
    "sound file": ('new FileInputStream("win.wav");', PERSON, "left out"),
    "sound device": (
        "javax.sound.sampled.AudioSystem.getLine(new javax.sound.sampled.Line.Info(Set.class));",
        PERSON,
        "sound",
    ),
    "empty folder": ('new FileWriter("saves/a.txt");', PERSON, "left out"),
    "command": ('new ProcessBuilder("no-such-player").start();', PERSON, "command"),
    "library": ('System.loadLibrary("none");', PERSON, "library"),
    "later window": ("javax.swing.SwingUtilities.invokeLater(() -> {});", Cause.PACKAGE, "window"),
    "caught and shown": (
        'try { line(); new FileReader("/none/a"); } catch (Exception e) { e.printStackTrace(); }',
        PERSON,
        "own folder",
    ),
    "caught, then missed": (
        'Reader r = null; try { r = new FileReader("/none/a"); } catch (IOException e) { } r.read();',
        PERSON,
        "own folder",
    ),
    "missed later": (
        'Reader r = null; try { r = new FileReader("/none/a"); } catch (IOException e) { } line(); r.read();',
        PERSON,
        "own folder",
    ),
    "caught, then a bug": (
        'try { new FileReader("/none/a"); } catch (IOException e) { } "".charAt(1);',
        CRASH,
        "StringIndex",
    ),
    "file never sent": ('new Scanner(new File("scores.txt"));', CRASH, "FileNotFoundException"),
    "raised by hand": ('throw new IOException("mine");', CRASH, "mine"),
    "misused sleep": ("Thread.sleep(-1);", CRASH, "negative"),
    "misused stand-in": ("ThreadLocalRandom.current().nextInt(0);", CRASH, "bound"),
}


def sources(*tables):
    return {(number, title): row[0] for number, table in enumerate(tables) for title, row in table.items()}


def cases(**tables):
    rows = [(language, title, row[1:]) for language, table in tables.items() for title, row in table.items()]
    return pytest.mark.parametrize(
        ("language", "title", "expected"), rows, ids=[" ".join(r[:2]) for r in rows]
    )


@pytest.fixture(scope="module")
def snippets():
    yield from opened_for_each_language(
        sources(PYTHON_WORKS, PYTHON_ENDS), sources(JAVA_WORKS, JAVA_ENDS), data=DATA
    )


@cases(python=PYTHON_WORKS, java=JAVA_WORKS)
def test_it_works_in_every_run(snippets, language, title, expected):
    assert [snippets(language).run((0, title), "a") for _ in range(2)] == [(*expected, Ending(EXIT))] * 2


@cases(python=PYTHON_ENDS, java=JAVA_ENDS)
def test_only_an_error_that_would_happen_at_home_is_a_crash(snippets, language, title, expected):
    _, ending = snippets(language).run((1, title), "a")
    cause, words = expected
    assert ending.cause == cause
    assert words in ending.message
    assert ending.file.startswith("Part")


@pytest.mark.parametrize(
    "files",
    [
        {"game.py": "try: open('/none/a')\nexcept OSError: print('Sorry')"},
        {
            "A.java": 'class A { void main() { try { new java.io.FileReader("/none/a"); } catch (Exception e) { } } }'
        },
    ],
    ids=["python", "java"],
)
def test_giving_up_before_the_first_question_is_put_down_to_the_refusal(open_box, files):
    assert open_box(files).console().start().ending.cause == PERSON


@pytest.mark.parametrize(
    "files",
    [
        {"src/game.py": "print(open('conf/a').read(), open('./B').read(), sep='')"},
        {
            "src/A.java": "import java.nio.file.*; class A { void main() throws Exception {"
            ' System.out.println(Files.readString(Path.of("conf/a")) + Files.readString(Path.of("./B"))); } }'
        },
    ],
    ids=["python", "java"],
)
def test_a_path_may_start_from_the_projects_folder_or_the_main_files(open_box, files):
    assert open_box(files | {"src/conf/a": "1", "b": "2"}).console().start().text == "12\n"


def test_a_host_that_dies_is_no_exit_of_the_programs(open_box):
    ending = open_box("import posix; posix._exit(1)").console().start().ending
    assert ending == Ending(PERSON, "Our host failed (exit status 1).")
