"""The one rule that needs games: a function that gave the same answer every time."""

import ast
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress

from arena.source.lint.linter import Slip
from arena.source.parsing import Unreadable, in_parser
from engine import KINDS

_FEWEST_ANSWERS = 30
"""Fewer answers than this may be alike by chance."""
_KINDS_THAT_MUST_VARY = ("should_draw",)
"""For the other kinds, a plain `return True` is a choice that its author has made."""


def unchanging_answers(
    main: str, source: bytes, answers: Mapping[str, Counter[object]]
) -> Iterator[Slip]:
    """Find a main file's functions that always answered alike. `answers` has counts by kind."""
    with suppress(Unreadable):
        for kind, (line, is_fixed) in in_parser(_functions, source).items():
            counts = answers.get(kind, Counter())
            if (
                len(counts) == 1
                and counts.total() >= _FEWEST_ANSWERS
                and (kind in _KINDS_THAT_MUST_VARY or not is_fixed)
            ):
                message = (
                    f"{kind}() answered {next(iter(counts))!r} all {counts.total():,} times. "
                    "If you did not mean that, print what it compares, and watch a game."
                )
                yield Slip(message, main, line)


def _functions(source: bytes) -> dict[str, tuple[int, bool]]:
    """Each answering function's line, and whether it only ever returns one fixed thing."""
    functions = {}
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.FunctionDef) and node.name in KINDS:
            returned = [part.value for part in ast.walk(node) if isinstance(part, ast.Return)]
            functions[node.name] = node.lineno, len(returned) == 1 and _is_fixed(returned[0])
    return functions


def _is_fixed(node: ast.expr | None) -> bool:
    match node:
        case ast.Tuple(elts=parts) | ast.List(elts=parts):
            return all(map(_is_fixed, parts))
        case ast.Subscript(value=ast.Name(id="choices"), slice=ast.Constant() | ast.UnaryOp()):
            return True
    return isinstance(node, ast.Constant)
