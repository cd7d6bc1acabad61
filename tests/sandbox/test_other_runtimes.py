"""Source that only another Python or JDK takes goes to a person. A plain mistake stays the student's."""

import sys

import pytest

from boardmark.sandbox import Cause, Ending, runtime_of
from boardmark.sandbox.languages import java_versions
from boardmark.sandbox.languages.jdk import Jdk, find_jdk
from support.snippets import Snippets

# Each with the first version that runs it: 2 is Python 2, and None is none.
PYTHON = {
    "print 'hi',\nif 1 <> 2: print >>f, `010L`": 2,
    "try: pass\nexcept ValueError, e: raise IOError, 'x'": 2,
    "print(raw_input())": 2,
    "print({}.has_key(1))": 2,
    'print(f"{"a"}")': 12,
    "type Board = list[str]": 12,
    "import itertools; itertools.batched": 12,
    "from typing import override": 12,
    "import pathlib; pathlib.Path().walk": 12,
    "'a'.replace('a', 'b', count=1)": 13,
    "x = t'{1}'": 14,
    "class Board:\n  def copy(self) -> Board: pass": 14,
    "lazy import json": 15,
    "print 'hi'\nif x\n  pass": None,
    "print 'hi'\n  print 'indented'": None,
    "print(f'{1}')\nprint 'hi'": None,
    "print('a', end='')\nprint(raw_input())": None,
    'print(f"{"a"}")\nx = (': None,
    "return 1": None,
    "if 1 = 1: pass": None,
    "import random; random.randInt(1, 2)": None,
    "from math import squareroot": None,
    "print(Board)": None,
    "'a'.split(by=',')": None,
}
METHOD = "import java.util.*;\nclass A {{ record P(int x) {{ }} A() {{ }}\n{}\n}}"
JAVA = {
    "void main() { IO.println(1); }": 25,
    "import module java.base;\nclass A { }": 25,
    METHOD.format("Object f(List<String> l) { return l.getFirst(); }"): 21,
    METHOD.format("void f() throws Exception { Thread.sleep(java.time.Duration.ZERO); }"): 21,
    METHOD.format("int f() { return \"a\".indexOf('a', 0, 1); }"): 21,
    METHOD.format("boolean f(Object o) { return o instanceof P(int x); }"): 21,
    METHOD.format("void f(Object o) { switch (o) { case P p -> { } default -> { } } }"): 21,
    METHOD.format("void f(int[] all) { for (int _ : all) { } }"): 22,
    METHOD.format("A(int x) { x++; this(); }"): 25,
    METHOD.format("Object f(String s) { return s.getFirst(); }"): None,
    METHOD.format("void f() throws Exception { Thread.sleep(0.5); }"): None,
    METHOD.format("}\npublic static void main(String[] a) { }"): None,
    METHOD.format("int f() { return 1 }"): None,
}
JAVA_IN_CI = (0, 2, 9)


@pytest.fixture(scope="module")
def python():
    others = ["import ctypes; ctypes.windll", "import time; time.clock()"]
    snippets = Snippets("python", {source: source for source in [*PYTHON, *others]})
    with snippets.box:
        yield snippets


@pytest.mark.parametrize(("source", "version"), PYTHON.items())
def test_python(python, source, version):
    _, ending = python.run(source)
    if version is None:
        assert ending.cause in (Cause.BUILD, Cause.CRASH)
    elif version == 2 or version > sys.version_info.minor:
        other = "Python 2" if version == 2 else f"Python 3.{version}"
        assert ending.cause == Cause.UNSUPPORTED
        assert f"written for {other}, and programs run on {runtime_of('python')} here" in ending.message
    else:
        assert ending == Ending(Cause.EXIT)


def test_a_name_of_another_system_or_an_older_python_is_no_crash(python):
    assert "Python on Windows" in python.run("import ctypes; ctypes.windll")[1].message
    assert "Python 3.7" in python.run("import time; time.clock()")[1].message


@pytest.mark.parametrize(
    ("source", "version"),
    [
        pytest.param(*row, marks=() if n in JAVA_IN_CI else pytest.mark.slow)
        for n, row in enumerate(JAVA.items())
    ],
)
def test_java(open_box, source, version):
    ending = open_box({"A.java": source}).build()
    if version is None:
        assert ending.cause == Cause.BUILD
    elif version > find_jdk().version:
        assert ending.cause == Cause.UNSUPPORTED
        assert f"written for JDK {version}, and programs run on {runtime_of('java')} here" in ending.message
    else:
        assert ending is None


def test_newer_syntax_excuses_nothing_on_a_jdk_that_has_it(tmp_path):
    error = Ending(Cause.BUILD, "cannot find symbol", "A.java", 1)
    assert java_versions.blamed_on_version(error, "", "void main() { y++; }", Jdk(tmp_path, 25)) == error


@pytest.mark.parametrize("code", ["numpy.int", "numpy.NaN", "2**40 << numpy.int8(1)", "numpy.product"])
def test_what_only_an_earlier_numpy_allows_is_no_crash(open_box, code):
    with open_box({"a.py": f"import numpy\n{code}"}, packages=("numpy",)).console() as console:
        ending = console.start().ending
    assert (ending.cause, "an earlier NumPy" in ending.message) == (Cause.UNSUPPORTED, True)
