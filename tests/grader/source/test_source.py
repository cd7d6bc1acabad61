"""The source checks and facts, on small programs in both languages."""

import pytest

from boardmark.grader.assignment import Assignment, Criterion, ProgramSettings
from boardmark.grader.source import source_checks, source_facts
from boardmark.sandbox import Program
from boardmark.sandbox.source.outline import MOST_FILE_BYTES

STARTER = b"# Nim\n# Team: YOUR NAMES HERE, and what each of you did\n# Good luck, Second Years\nx = 1\n"
RUBRIC = (Criterion(name="Source", points=2, checks=("source.gameover", "source.header")),)
LAB = Assignment(game="nim", door="clicks", criteria=RUBRIC, files={"starter/python/nim.py": STARTER})
CONSOLE = Assignment(game="nim", criteria=RUBRIC)

PY_OVER = "    def game_over(self):\n        return self.left == 0\n"
JAVA_OVER = "boolean GameOver() { return left == 0; }"


def result_of(check, files, assignment=LAB):
    files = {path: text if isinstance(text, bytes) else text.encode() for path, text in files.items()}
    results = source_checks(assignment, Program(files=files, language="python"))
    return next(result for result in results if result.id == check)


def python(handler, rest=PY_OVER):
    return {
        "nim.py": f"class Nim(Interaction):\n    def mouse_clicked(self, x, y):\n        {handler}\n{rest}"
    }


def java(handler, rest=JAVA_OVER):
    return {"Nim.java": f"class Nim extends Interaction {{ void mouseClicked() {{ {handler}\n }} {rest} }}"}


@pytest.mark.parametrize(
    ("files", "verdict", "words"),
    [
        (python("if self.game_over(): pass"), "passed", ""),
        (python("self.step()", PY_OVER + "    def step(self): self.game_over()"), "passed", ""),
        (python("if self.game_over: pass", "    @property\n" + PY_OVER), "passed", ""),
        (python("self.later(self.game_over)"), "passed", ""),
        (python("self.isGameOver()", PY_OVER.replace("game_over", "isGameOver")), "passed", ""),
        (python("if self.game_over: pass"), "failed", "never called"),
        (python("pass  # self.game_over()"), "failed", "never called"),
        (python("print('self.game_over()')"), "failed", "never called"),
        (python("pass", PY_OVER + "    def step(self): self.game_over()"), "failed", "only called from step"),
        (python("pass", "    def game_over(self): return self.game_over()"), "failed", "never called"),
        (python("self.game_over()", "    def game_over(self):\n        return False"), "failed", "yet"),
        (python("self.game_over = True", ""), "failed", "no method"),
        (python("self.is_over()", PY_OVER.replace("game_over", "is_over")), "undecided", "is_over"),
        (python("if (:"), "undecided", "couldn't parse"),
        (java("if (GameOver()) {}"), "passed", ""),
        (java("later(this::GameOver);"), "passed", ""),
        (java("later(() -> this.GameOver());"), "passed", ""),
        (java("// GameOver();"), "failed", "never called"),
        (java('say("GameOver()");'), "failed", "never called"),
        (java("say(GameOver);"), "failed", "never called"),
        (java("", JAVA_OVER + " void step() { GameOver(); }"), "failed", "only called from step"),
        (java("gameOver();", "boolean gameOver() { /* TODO */ return false; }"), "failed", "yet"),
    ],
)
def test_a_game_over_method_counts_only_when_running_code_calls_it(files, verdict, words):
    result = result_of("source.gameover", files)

    assert result.status == verdict
    assert words in result.message


@pytest.mark.parametrize(
    ("files", "verdict"),
    [
        ({"a.py": "def game_over(b): return b == 0\ndef main(): game_over(1)\nmain()"}, "passed"),
        ({"a.py": "def game_over(b): return b == 0", "b.py": "import a\na.game_over(1)"}, "passed"),
        ({"A.java": f"class A {{ {JAVA_OVER} static void main() {{ new A().GameOver(); }} }}"}, "passed"),
        (java("GameOver();"), "undecided"),
        ({"a.c": "int game_over() { return 1; }"}, "undecided"),
        ({"a.py": "#" * (MOST_FILE_BYTES + 1)}, "undecided"),
        ({"a.py": "x = " + "[" * 5000 + "]" * 5000}, "failed"),
    ],
)
def test_a_console_program_is_followed_from_its_main(files, verdict):
    assert result_of("source.gameover", files, CONSOLE).status == verdict


@pytest.mark.parametrize(
    ("path", "text", "verdict"),
    [
        ("a.py", "# Team: sample-01 (moves), sample-02 (messages)\nx = 1", "passed"),
        ("a.py", '#!/usr/bin/env python\n"""Nim, written by sample-01."""', "passed"),
        ("a.py", "# Team:\n#   sample-01 did it all\nx = 1", "passed"),
        ("a.py", "import random\n# Sample Person\nx = 1", "passed"),
        ("a.py", '__author__ = "sample-01"', "passed"),
        ("a.py", "# Author: Échantillon\r\nx = 1".encode("cp1252"), "passed"),
        ("a.py", "# Name: 样本\nx = 1".encode("utf-16"), "passed"),
        ("A.java", "package p;\nimport a.B;\n/**\n * @author sample-01\n */\npublic class A {}", "passed"),
        ("A.java", "public class A {\n  // By sample-01\n  int x;\n}", "passed"),
        ("a.py", "# sample-01 did the moves\nx = 1", "undecided"),
        ("a.py", "# Student: 20261234\nx = 1", "undecided"),
        ("a.py", "x = 1\n# Author: sample-01", "failed"),
        ("a.py", "print('Author: sample-01')", "failed"),
        ("a.py", "# Tic Tac Toe Game\nx = 1", "failed"),
        ("a.py", "# Author: your name here\nx = 1", "failed"),
        ("a.py", "# Team:\nx = 1", "failed"),
        ("a.py", STARTER + b"y = 2", "failed"),
        ("a.py", STARTER.replace(b"\n", b"\r\n"), "failed"),
        ("labkit.py", "# Author: sample-01", "failed"),
    ],
)
def test_the_opening_comment_must_name_someone(path, text, verdict):
    assert result_of("source.header", {path: text}).status == verdict


def test_only_the_listed_checks_are_made():
    rubric = (Criterion(name="Team", points=1, checks=("source.header",)),)
    program = Program(files={"a.py": b"x = 1"}, language="python")

    assert [c.id for c in source_checks(Assignment(game="nim", criteria=rubric), program)] == [
        "source.header"
    ]


def test_the_facts_say_where_the_turn_changes_and_what_the_state_is():
    text = b"class A {\n int whoseTurn, left;\n void click() { int i = 0; whoseTurn = 1 - whoseTurn; }\n}"

    assert source_facts(LAB, {"A.java": text}) == [
        "The variable whoseTurn (A.java, line 2) is set in click.",
        "A.java: 4 lines, 0 comments, 1 method; the longest is click, with 1 line.",
        "A.java keeps its state in whoseTurn, left.",
    ]


def test_a_turn_variable_in_a_comment_is_no_variable():
    facts = source_facts(LAB, {"a.py": b"# whose_turn = 1\nprint('whose_turn = 1')"})

    assert facts[0] == "There is no variable called whoseTurn, or anything like it."


def test_a_kept_document_is_quoted_and_its_absence_is_told():
    assignment = Assignment(game="snakes", door="api", program=ProgramSettings(keep=("*challenge*",)))
    files = {"a.py": b"", "sheetC/Challenge/rules.txt": "No\r\nloops – ever".encode("cp1252")}

    assert source_facts(assignment, files)[0] == 'sheetC/Challenge/rules.txt, 4 words: "No loops – ever"'
    assert source_facts(assignment, {"a.py": b""})[0] == "No document matches *challenge*."


@pytest.mark.parametrize(
    ("body", "verdict"),
    [
        ("void main() { int winner; }", "failed"),
        (f"void main() {{ }} {JAVA_OVER}", "failed"),
        (f"void main() {{ GameOver(); }} {JAVA_OVER}", "passed"),
        (f"A() {{ int x = 1; super(GameOver()); }} {JAVA_OVER}", "passed undecided"),
    ],
)
def test_java_that_compiles_has_no_syntax_error_whatever_the_grammar_says(body, verdict):
    program = Program({"A.java": f"import module java.base; class A {{ {body} }}".encode()}, "java")

    result = source_checks(CONSOLE, program, compiles=True)[0]

    assert result.status in verdict.split()
    assert "syntax error" not in result.message


def test_a_drafts_game_over_method_earns_the_program_nothing():
    files = {"a.py": b"print(input())", "old.py": b"def game_over(b): return b == 0\ngame_over(1)"}

    assert source_checks(CONSOLE, Program(files, "python"), ["a.py"])[0].status == "failed"
