"""Beginners' mistakes that raise nothing, so that only reading the source finds them."""

import ast
import warnings
from collections.abc import Iterator

from arena.entries.entry import Entry
from arena.host.answerers import ANSWERING_NAMES
from arena.records.faults import Fault
from engine.chips import COLORS

_TUPLES_OF_CHIPS = ("bag", "pot", "chips")


def lint(entry: Entry, answered: list[str]) -> Iterator[Fault]:
    for file, source in entry.files.items():
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                tree = ast.parse(source if file.endswith(".py") else "")
        except (SyntaxError, ValueError):
            continue
        for node in ast.walk(tree):
            for line, message in (*_counts_a_color(node), *_hides_an_answer(node, answered)):
                yield Fault("error", message, file, line)


def _counts_a_color(node: ast.AST) -> Iterator[tuple[int, str]]:
    match node:
        case (
            ast.Call(
                func=ast.Attribute(
                    value=ast.Attribute(value=ast.Attribute(attr="me"), attr=where), attr="count"
                ),
                args=[ast.Constant(value=color)],
            )
            | ast.Compare(
                left=ast.Constant(value=color),
                ops=[ast.In() | ast.NotIn()],
                comparators=[ast.Attribute(value=ast.Attribute(attr="me"), attr=where)],
            )
        ) if where in _TUPLES_OF_CHIPS and color in COLORS.values():
            count = f"sum(chip.color == {color!r} for chip in view.me.{where})"
            yield node.lineno, f"{where} holds chips, so {color!r} is never in it. Use {count}."


def _hides_an_answer(node: ast.AST, answered: list[str]) -> Iterator[tuple[int, str]]:
    if isinstance(node, ast.FunctionDef):
        used = {name.id for name in ast.walk(node) if isinstance(name, ast.Name)}
        for inner in node.body:
            if isinstance(inner, ast.FunctionDef) and inner.name in {*ANSWERING_NAMES} - {
                *answered,
                *used,
            }:
                advice = "Move its `def` to the left edge."
                yield (
                    inner.lineno,
                    f"{inner.name}() is inside {node.name}(), and is never called. {advice}",
                )
