"""Reads a Python or Java file with tree-sitter, so that a word in a comment or a string proves nothing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

import tree_sitter_java
import tree_sitter_python
from tree_sitter import Language, Node, Parser

from ...engine.text import decode_text
from ...sandbox.paths import language_of

_CLASSES = {"class_definition", "class_declaration", "enum_declaration", "record_declaration"}
_FUNCTIONS = {"function_definition", "method_declaration", "constructor_declaration"}
_COMMENTS = {"comment", "line_comment", "block_comment"}
_PREAMBLE = {"import_statement", "import_from_statement", "future_import_statement"}
_PREAMBLE |= {"import_declaration", "package_declaration"}
_CONSTANTS = {"true", "false", "none", "null_literal", "ellipsis", "string", "string_literal"}
_CONSTANTS |= {"integer", "decimal_integer_literal"}
# Where a Python function that is named without brackets is handed on, to be called later.
_HANDED_ON = {"argument_list", "keyword_argument", "assignment", "list", "tuple", "pair"}


@dataclass(frozen=True)
class Function:
    name: str
    line: int
    length: int
    stub: bool  # it does nothing, or only returns a constant
    outside: bool  # something other than a call by name may run it: a constructor, an override, a decorator
    inherits: bool  # its class extends or implements something


@dataclass(frozen=True)
class Use:
    """A call of a name, or a value given to it."""

    name: str
    line: int
    inside: str  # the function around it; empty at the top of a file or class


@dataclass(frozen=True)
class Outline:
    path: str
    lines: int
    broken: bool  # it has a syntax error, so the rest may be incomplete
    header: str  # the comments before the first code, without their markers
    comments: int
    classes: tuple[str, ...]
    functions: tuple[Function, ...]
    calls: tuple[Use, ...]
    assignments: tuple[Use, ...]
    state: tuple[str, ...]  # fields, and variables at the top of the file


@lru_cache(maxsize=64)
def outline(path: str, data: bytes) -> Outline:
    text = decode_text(data)
    java = language_of(path) == "java"
    root = syntax_tree(text.encode("utf-8", "replace"), java=java)
    properties = set(re.findall(r"@property\s+def\s+(\w+)", text))
    classes, functions, calls, assignments, state = [], [], [], [], []
    comments = 0
    for node, parent, inside, inherits in _walk(root):
        if node.type in _CLASSES:
            classes.append(_text(node.child_by_field_name("name")))
        elif node.type in _FUNCTIONS:
            functions.append(_function(node, parent, inherits))
        elif node.type in _COMMENTS or _is_docstring(node):
            comments += 1
        if name := _java_call(node) if java else _python_call(node, parent, properties):
            calls.append(Use(name, _line(node), inside))
        for target in _assigned(node):
            assignments.append(Use(_last_name(target), _line(node), inside))
            if not inside or _text(target).startswith(("self.", "this.")):
                state.append(_last_name(target))
    return Outline(
        path=path,
        lines=len(text.splitlines()),
        broken=root.has_error,
        header=_header(root),
        comments=comments,
        classes=tuple(classes),
        functions=tuple(functions),
        calls=tuple(calls),
        assignments=tuple(assignments),
        state=tuple(dict.fromkeys(state)),
    )


def plain(name: str) -> str:
    """The same for `gameOver`, `GameOver` and `game_over`."""
    return name.replace("_", "").lower()


def syntax_tree(source: bytes, *, java: bool) -> Node:
    return Parser(_language(java)).parse(source).root_node


@cache
def _language(java: bool) -> Language:
    return Language(tree_sitter_java.language() if java else tree_sitter_python.language())


def _walk(root: Node) -> Iterator[tuple[Node, Node, str, bool]]:
    """Each node in order, with its parent, its function's name and whether its class inherits."""
    waiting = [(root, root, "", False)]
    while waiting:
        node, _, inside, inherits = entry = waiting.pop()
        yield entry
        if node.type in _FUNCTIONS:
            inside = _text(node.child_by_field_name("name"))
        elif node.type in _CLASSES:
            inherits = any(map(node.child_by_field_name, ("superclasses", "superclass", "interfaces")))
        elif node.type == "object_creation_expression":
            inherits = True
        waiting += ((child, node, inside, inherits) for child in reversed(node.named_children))


def _text(node: Node | None) -> str:
    return node.text.decode("utf-8", "replace") if node and node.text else ""


def _line(node: Node) -> int:
    return node.start_point[0] + 1


def _code(node: Node | None) -> list[Node]:
    return [child for child in node.named_children if child.type not in _COMMENTS] if node else []


def _last_name(node: Node) -> str:
    return _text(node.child_by_field_name("attribute") or node.child_by_field_name("field") or node)


def _is_docstring(node: Node) -> bool:
    return node.type == "expression_statement" and [child.type for child in _code(node)] == ["string"]


def _function(node: Node, parent: Node, inherits: bool) -> Function:
    name = _text(node.child_by_field_name("name"))
    decorators = {_text(child) for child in parent.named_children if child.type == "decorator"}
    modifiers = _text(next((child for child in node.named_children if child.type == "modifiers"), None))
    return Function(
        name=name,
        line=_line(node.child_by_field_name("name") or node),
        length=node.end_point[0] - node.start_point[0] + 1,
        stub=all(map(_does_nothing, _code(node.child_by_field_name("body")))),
        outside=node.type == "constructor_declaration"
        or (name.startswith("__") and name.endswith("__"))
        or "@Override" in modifiers
        or bool(decorators - {"@staticmethod", "@classmethod", "@property"}),
        inherits=inherits and "private" not in modifiers,
    )


def _does_nothing(statement: Node) -> bool:
    if statement.type in ("return_statement", "expression_statement"):
        return all(value.type in _CONSTANTS for value in _code(statement))
    return statement.type in ("pass_statement", "raise_statement", "throw_statement")


def _java_call(node: Node) -> str:
    if node.type == "method_invocation":
        return _text(node.child_by_field_name("name"))
    return _text(node.named_children[-1]) if node.type == "method_reference" else ""


def _python_call(node: Node, parent: Node, properties: set[str]) -> str:
    if node.type not in ("identifier", "attribute"):
        return ""
    name = _last_name(node)
    if parent.type == "call" or (node.type == "attribute" and name in properties):
        return name
    handed_on = parent.type in _HANDED_ON and node not in map(parent.child_by_field_name, ("left", "name"))
    return name if handed_on else ""


def _assigned(node: Node) -> list[Node]:
    if node.type in ("assignment", "augmented_assignment", "assignment_expression"):
        target = node.child_by_field_name("left")
    elif node.type == "variable_declarator":
        target = node.child_by_field_name("name")
    elif node.type == "update_expression":
        target = next(iter(_code(node)), None)
    else:
        return []
    targets = _code(target) if target and target.type in ("pattern_list", "tuple_pattern") else [target]
    return [t for t in targets if t and t.type in ("identifier", "attribute", "field_access")]


def _header(root: Node) -> str:
    """The comments and docstrings before the first code, and those that open the first class."""
    found: list[str] = []
    nodes = root.named_children[::-1]
    entered = False
    while nodes:
        node = nodes.pop()
        if node.type in _COMMENTS or _is_docstring(node):
            found.append(_text(node))
        elif node.type in _CLASSES and not entered:
            body = node.child_by_field_name("body")
            before = [child for child in node.named_children if child.type in _COMMENTS]
            nodes, entered = (before + (body.named_children if body else []))[::-1], True
        elif _text(node).startswith("__author"):
            found.append(_text(node).replace("_", "").replace("=", ":"))
        elif node.type not in _PREAMBLE:
            break
    lines = (line.strip(" \t#/*\"'") for line in "\n".join(found).splitlines())
    return "\n".join(line for line in lines if line and not line.startswith(("!", "-*-")))
