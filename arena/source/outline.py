"""What a Python file defines and imports, found without running it."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from arena.host.answerers import ANSWERING_NAMES
from arena.source.parsing import Unreadable, in_parser

_DEFINES = re.compile(
    rb"^[ \t]*(?:async\s+)?def\s+(%b)\b" % "|".join(ANSWERING_NAMES).encode(), re.MULTILINE
)
LONGEST_PATH = 260
_MOST_STRINGS = 20_000


class Outline(NamedTuple):
    answers: bool
    """Whether the file answers a decision."""
    imports: frozenset[str]
    """The names that it imports: `from a import b` gives a and a.b. Leading dots are dropped."""
    summary: str = ""
    """The first line of its docstring."""
    builds_on: frozenset[str] = frozenset()
    """The modules that it takes `*` or a base class from: if they answer, so does it."""
    functions: frozenset[str] = frozenset()
    unreadable: str = ""
    """Why the file could not be parsed within the limits, or ""."""
    strings: frozenset[str] = frozenset()
    """Its strings that are short enough to be paths."""


def outline(source: bytes) -> Outline:
    """Outline a file's source, even one with a syntax error."""
    try:
        return in_parser(_outline, source)
    except Unreadable as cause:
        return Outline(bool(_DEFINES.search(source)), frozenset(), unreadable=str(cause))


def _outline(source: bytes) -> Outline:
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        # A broken bot is still a bot: loading it will say what is wrong.
        return Outline(bool(_DEFINES.search(source)), frozenset())
    imports: set[str] = set()
    functions: set[str] = set()
    strings: set[str] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            if len(node.value) < LONGEST_PATH and len(strings) < _MOST_STRINGS:
                strings.add(node.value)
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            functions.add(node.name)
        elif isinstance(node, ast.Import):
            imports.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            prefix = f"{node.module}." if node.module else ""
            imports.update(prefix + alias.name for alias in node.names)
            imports.update([node.module] if node.module else [])
    summary = (ast.get_docstring(tree) or "").partition("\n")[0]
    builds_on = frozenset(_builds_on(tree))
    answers = _answers(tree) or any(name.startswith("bots.") for name in builds_on)
    return Outline(
        answers,
        frozenset(imports),
        summary,
        builds_on,
        frozenset(functions),
        strings=frozenset(strings),
    )


def is_main_guard(node: ast.AST) -> bool:
    """Whether this is `if __name__ == "__main__":`, whose body never runs in a game."""
    match node:
        case ast.If(test=ast.Compare(left=ast.Name(id="__name__"), ops=[ast.Eq()])):
            return True
    return False


def _builds_on(tree: ast.Module) -> Iterator[str]:
    imported: dict[str, str] = {}
    for node in tree.body:
        match node:
            case ast.ImportFrom(module=str(module), names=[ast.alias(name="*")]):
                yield module
            case ast.ImportFrom(module=str(module), names=names):
                imported.update((alias.asname or alias.name, module) for alias in names)
            case ast.ClassDef(bases=bases):
                for base in bases:
                    match base:
                        case ast.Name(id=name) if name in imported:
                            yield imported[name]
                        case ast.Attribute(value=ast.Name(id=name)):
                            yield name


def _answers(parent: ast.AST) -> bool:
    for node in ast.iter_child_nodes(parent):
        match node:
            case (
                ast.FunctionDef(name=name)
                | ast.AsyncFunctionDef(name=name)
                | ast.Name(id=name, ctx=ast.Store())
            ):
                answers = name in ANSWERING_NAMES
            case ast.ImportFrom(names=names):
                answers = any((alias.asname or alias.name) in ANSWERING_NAMES for alias in names)
            case _:
                answers = isinstance(node, ast.stmt) and _answers(node)
        if answers:
            return True
    return False
