"""Beginners' mistakes that raise nothing, so that only reading the source finds them."""

import ast
from collections.abc import Iterator, Sequence
from contextlib import suppress

from arena.entries.entry import Entry
from arena.entries.parsing import Unreadable, guarded
from arena.host.answerers import ANSWERING_NAMES
from arena.records.faults import Fault
from engine.chips import COLORS

_TUPLES_OF_CHIPS = ("bag", "pot", "chips")


def lint(entry: Entry, answered: list[str]) -> list[Fault]:
    faults: list[Fault] = []
    for file, source in entry.files.items():
        if file.endswith(".py"):
            # If the bot needs a file that cannot be parsed, reading or loading it says so.
            with suppress(Unreadable):
                found = guarded(_mistakes, source, tuple(answered))
                faults += (Fault("error", message, file, line) for line, message in found)
    return faults


def _mistakes(source: bytes, answered: Sequence[str]) -> list[tuple[int, str]]:
    return [
        mistake
        for node in ast.walk(ast.parse(source))
        for mistake in (*_counts_a_color(node), *_hides_an_answer(node, answered))
    ]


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


def _hides_an_answer(node: ast.AST, answered: Sequence[str]) -> Iterator[tuple[int, str]]:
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
