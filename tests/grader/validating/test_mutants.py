"""Making mutants."""

import ast

import pytest

from boardmark.grader.validating import mutants_of
from support.solutions import solution_files

PYTHON = 'def f(x):\n    """1 < 2"""\n    if x < 3 and x not in y:  # 4 == 5\n        return True\n'
JAVA = 'class A { List<String> s; void f() { if (x >= 0 || false) g("1 < 2"); } }'


def changes(name, text):
    return sorted(
        f"{m.line} {text[m.span[0] : m.span[1]]} -> {m.text}" for m in mutants_of({name: text.encode()})
    )


def test_python_comparisons_constants_and_statements_change_and_comments_and_strings_do_not():
    assert changes("a.py", PYTHON) == [
        *("3 3 -> 2", "3 3 -> 4", "3 < -> <=", "3 < -> >=", "3 and -> or", "3 not in -> in"),
        *("4 True -> False", "4 return True -> pass"),
    ]


def test_java_generics_are_no_comparison():
    assert changes("A.java", JAVA) == [
        *(
            "1 0 -> -1",
            "1 0 -> 1",
            "1 >= -> <",
            "1 >= -> >",
            "1 false -> true",
            '1 g("1 < 2"); -> {}',
            "1 || -> &&",
        )
    ]


def test_every_mutant_of_a_solution_is_another_valid_program():
    files = solution_files("othello")

    trees = [ast.dump(ast.parse(mutant.applied_to(files)["game.py"])) for mutant in mutants_of(files)]

    assert len(set(trees) - {ast.dump(ast.parse(files["game.py"]))}) == len(trees) > 100


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_gives_the_same_mutants_however_it_was_saved(encoding):
    text = "# é\n" + PYTHON
    odd, clean = {"a.py": text.replace("\n", "\r\n").encode(encoding)}, {"a.py": text.encode()}

    assert [m.applied_to(odd) for m in mutants_of(odd)] == [m.applied_to(clean) for m in mutants_of(clean)]


def test_the_seed_orders_them_and_given_files_are_spared():
    files = {"a.py": PYTHON.encode(), "Kit.java": JAVA.encode(), "notes.txt": b"1 < 2"}

    first, second = (mutants_of(files, [JAVA.encode()], seed) for seed in (1, 2))

    assert first != second and set(first) == set(second) and {mutant.file for mutant in first} == {"a.py"}
