"""Which file or class is a submission's main one."""

import pytest

from boardmark.engine.errors import BoardmarkError
from boardmark.sandbox import find_program

PLAYS = "print(input())\n"
LIBRARY = "def ask():\n    return input()\n"


def java(name, body="new Scanner(System.in);", head=""):
    return f"{head}public class {name} {{ public static void main(String[] a) {{ {body} }} }}"


@pytest.mark.parametrize(
    ("files", "settings", "main"),
    [
        ({"a/b/anything.py": PLAYS}, {}, "a/b/anything.py"),
        (
            {"tictactoe.py": LIBRARY, "z.py": "import tictactoe\ntictactoe.ask()"},
            {"hint": "tictactoe"},
            "z.py",
        ),
        ({"nim.py": PLAYS, "Tic_Tac_Toe.py": PLAYS}, {"hint": "tictactoe"}, "Tic_Tac_Toe.py"),
        ({"game.py": PLAYS, "test_game.py": "import game\nprint(input())"}, {}, "game.py"),
        ({"game - Copy.py": PLAYS * 2, "ttt.py": PLAYS}, {}, "ttt.py"),
        ({"game.py": PLAYS, "work/mine.py": PLAYS}, {"main": "mine.py"}, "work/mine.py"),
        ({"renamed.py": PLAYS}, {"main": "game.py"}, "renamed.py"),
        ({"__MACOSX/._a.py": PLAYS * 2, "b.py": PLAYS}, {}, "b.py"),
        ({"Game-2.java": java("Game")}, {}, "Game"),
        ({"src/Game.java": java("Game", head="package edu.cs;\n")}, {}, "edu.cs.Game"),
        ({"A.java": java("A", ""), "B.java": java("B"), "notes.py": "x = 1"}, {}, "B"),
        ({"A.java": java("A"), "B.java": java("B", head="package p;")}, {"main": "B"}, "p.B"),
        ({"A.java": "class Board {}\n" + java("A", 'String s = "class X {";')}, {}, "A"),
        ({"A.java": "class A { /* void main(String[] a) {} */ }"}, {}, ""),
        ({"A.java": "class A { static class B { public static void main(String... a) {} } }"}, {}, "A$B"),
        ({"A.java": java("A"), "a.py": PLAYS}, {"language": "python"}, "a.py"),
    ],
)
def test_the_main_file_or_class_is_found(files, settings, main):
    assert find_program({path: text.encode() for path, text in files.items()}, **settings).main == main


def test_files_without_source_hold_no_program():
    assert find_program({"report.pdf": b"%PDF", "Game.class": b"\xca\xfe"}) is None


def test_a_misspelt_language_gets_a_suggestion():
    with pytest.raises(BoardmarkError, match='Did you mean "python"'):
        find_program({}, language="pyton")
