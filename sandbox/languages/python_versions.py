"""Tells a mistake in a Python program from source that only another Python takes."""

import ast
import platform
import re
import subprocess
import sys
import warnings
from functools import lru_cache

from ..limits import Cause, Ending
from ..source.syntax import syntax_tree, walk
from .versions import library_names, written_for

NEWEST = 15  # the minor version that ruff, as we require it, can parse
PYTHON_2 = "Python 2"

_OLDER_NAMES = {
    **dict.fromkeys(("time.clock", "platform.dist", "platform.linux_distribution"), "Python 3.7"),
    "fractions.gcd": "Python 3.8",
    "Thread.isAlive": "Python 3.8",
    **{
        f"collections.{name}": "Python 3.9"
        for name in ("Callable", "Iterable", "Iterator", "Mapping", "MutableMapping", "Sequence", "Set")
    },
    "asyncio.coroutine": "Python 3.10",
}
_PYTHON_2_NAMES = {
    *(f"builtins.{name}" for name in ("raw_input", "xrange", "unicode", "unichr", "basestring", "long")),
    *(f"builtins.{name}" for name in ("reduce", "cmp", "reload", "execfile")),
    *(f"dict.{name}" for name in ("has_key", "iteritems", "iterkeys", "itervalues")),
    *("sys.maxint", "string.letters", "string.lowercase", "string.uppercase", "itertools.izip"),
}
_EARLIER_NUMPY = re.compile(
    r"OverflowError: Python integer -?\d+ out of bounds for u?int\d+"
    r"|AttributeError: module 'numpy' has no attribute '(int|float|complex|object|str|product|in1d|trapz)'"
    r"|AttributeError: .* was removed in the NumPy"
)
_BASE_CLASSES = {
    "PosixPath": ("Path", "PurePath"),
    "WindowsPath": ("Path", "PurePath"),
    "Path": ("PurePath",),
}
_ONLY_PYTHON_3 = (ast.JoinedStr, ast.NamedExpr, ast.AnnAssign, ast.Nonlocal, ast.Match, ast.AsyncFunctionDef)
_PYTHON_2_STATEMENTS = ("print_statement", "exec_statement")  # as tree-sitter names them
_PYTHON_2_SPELLINGS = (
    (r"(\bexcept\s+(?:[\w.]+|\([^()]*\)))\s*,\s*(\w+\s*:)", r"\1 as \2"),
    (r"(\braise\s+[\w.]+)\s*,", r"\1 or "),
    ("<>", "!="),
    (r"`([^`\n]+)`", r"(\1)"),
    (r"\b(?:0\d+|\d+[lL])\b", "1"),
    (r"(?i)\bur(['\"])", r"r\1"),
)


def blamed_on_version(ending: Ending, source: str) -> Ending:
    """`source` is the text of the file in which it ended."""
    other = ""
    if ending.cause is Cause.CRASH and _EARLIER_NUMPY.match(ending.message):
        return written_for("an earlier NumPy", "a later one", ending)
    if ending.cause is Cause.BUILD:
        other = _parsed_by(ending.file, source)
    elif ending.cause is Cause.CRASH:
        other = _has_the_name(ending, source)
    return written_for(other, f"Python {platform.python_version()}", ending)


def compiles(source: str) -> bool:
    """By our Python's own compiler, which knows syntax that tree-sitter's grammar may not."""
    return parsed(source) is not None


def is_too_new(source: str, minor: int) -> bool:
    """Whether it has syntax that Python 3.`minor` lacks, and no other error."""
    return not _parses(source, minor) and _parses(source, NEWEST)


@lru_cache(maxsize=16)
def _parsed_by(path: str, source: str) -> str:
    if _is_python_2(path, source):
        return PYTHON_2
    if not _parses(source, NEWEST) or _parses(source, sys.version_info.minor):
        return ""
    later = range(sys.version_info.minor + 1, NEWEST + 1)
    return f"Python 3.{next(minor for minor in later if _parses(source, minor))}"


def _parses(source: str, minor: int) -> bool:
    from ruff import find_ruff_bin

    options = ["--isolated", "--no-cache", "--select=E902", f"--target-version=py3{min(minor, NEWEST)}"]
    command = [find_ruff_bin(), "check", *options, "-"]
    return not subprocess.run(command, input=source.encode(errors="replace"), capture_output=True).returncode


@lru_cache(maxsize=16)
def _is_python_2(path: str, source: str) -> bool:
    """Whether it has nothing of Python 3's, and no error once the syntax of Python 2 is replaced."""
    for old, new in _PYTHON_2_SPELLINGS:
        source = re.sub(old, new, source)
    data = source.expandtabs().encode(errors="replace")
    root = syntax_tree(path, data)
    if root.has_error:
        return False
    parts, done = [], 0
    for node in (node for node, _, _ in walk(root) if node.type in _PYTHON_2_STATEMENTS):
        operands = data[node.children[0].end_byte : node.end_byte].lstrip(b" >")
        parts += [data[done : node.start_byte], b"[" + operands + b"]"]
        done = node.end_byte
    tree = parsed(b"".join([*parts, data[done:]]).decode())
    return tree is not None and not any(_is_python_3(node, source) for node in ast.walk(tree))


def _is_python_3(node: ast.AST, source: str) -> bool:
    match node:
        case ast.Call(func=ast.Name(id="print")):
            starred = any(isinstance(argument, ast.Starred) for argument in node.args)
            return bool(node.keywords or starred) and "print_function" not in source
    return isinstance(node, _ONLY_PYTHON_3) or bool(_annotation(node))


def _annotation(node: ast.AST) -> ast.expr | None:
    return getattr(node, "annotation", None) or getattr(node, "returns", None)


@lru_cache(maxsize=16)
def parsed(source: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
            compile(tree, "", "exec", dont_inherit=True)  # which finds a `return` outside any function
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    return tree


def _has_the_name(ending: Ending, source: str) -> str:
    if re.match(r"#!.*python2", source):
        return PYTHON_2
    for name in _missing_names(ending):
        if name in _PYTHON_2_NAMES and _is_python_2(ending.file, source):
            return PYTHON_2
        if other := _OLDER_NAMES.get(name) or library_names("python").get(name):
            return other
        if name.startswith("builtins.") and _is_annotation(name.partition(".")[2], ending.line, source):
            return "Python 3.14"
    return ""


def _missing_names(ending: Ending) -> list[str]:
    """As the table spells them."""
    message = ending.message
    if found := re.match(r"NameError: name '(\w+)'", message):
        return [f"builtins.{found[1]}"]
    if found := re.match(r"ImportError: cannot import name '(\w+)' from '([\w.]+)'", message):
        return [f"{found[2]}.{found[1]}"]
    if found := re.match(r"AttributeError: [a-z ]*'([\w.]+)'(?: object)? has no attribute '(\w+)'", message):
        owners = (found[1], found[1].rpartition(".")[2], *_BASE_CLASSES.get(found[1], ()))
        return [f"{owner}.{found[2]}" for owner in owners]
    if found := re.match(r"TypeError: ([\w.]+)\(\) (?:got an unexpected|takes no) keyword", message):
        function = found[1].removesuffix(".__init__").rpartition(".")[2]
        keywords = re.findall(r"argument '(\w+)'", message) or re.findall(r"(\w+)\s*=", ending.source)
        return [f"{function}({keyword})" for keyword in keywords]
    return []


def _is_annotation(name: str, line: int, source: str) -> bool:
    """From Python 3.14 an annotation is evaluated only on request, so it may name a class that comes later."""
    tree = parsed(source) if sys.version_info < (3, 14) else None
    return any(
        isinstance(part, ast.Name) and (part.id, part.lineno) == (name, line)
        for annotation in filter(None, map(_annotation, ast.walk(tree) if tree else ()))
        for part in ast.walk(annotation)
    )
