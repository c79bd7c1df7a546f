"""What a bot can see and decide, for the editor's completion and the page's reference."""

import ast
import inspect
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from arena.story.scene import QUESTIONS
from engine import Chip, PlayerView, View
from engine.board import Space

_CLASSES = (View, PlayerView, Space, Chip)
_ITEMS = {"Chips": "Chip", "tuple[PlayerView, ...]": "PlayerView"}
"""The types that hold several of one of `_CLASSES`."""

_RETURNS = {
    "should_draw": "True or False",
    "use_flask": "True or False",
    "buy": "one of the choices: a basket of 0, 1 or 2 chips",
    "after_explosion": '"points" or "buy"',
    "spend_rubies": 'one of the choices: "keep", "flask" or "droplet"',
    "place_extra": "None, or one of those chips",
    "return_white": "True or False",
    "move_further": "True or False",
    "move_droplet": '"pot" or "tube"',
    "book_action": "one of the choices",
    "fortune": "one of the choices",
}
FUNCTIONS = {kind: f"{question} Return {_RETURNS[kind]}." for kind, question in QUESTIONS.items()}
"""Each kind of decision's question, and what its function returns."""


class Member(NamedTuple):
    name: str
    meaning: str
    arguments: str | None
    """None if it is a value, and not a method."""
    type: str
    item: str
    """The type of its items, or ""."""


def members_by_class() -> dict[str, list[Member]]:
    """Read the engine's source, since only that holds the docstrings of attributes."""
    return {cls.__name__: list(_members(inspect.getsource(cls))) for cls in _CLASSES}


def _members(source: str) -> Iterator[Member]:
    definition = ast.parse(source).body[0]
    assert isinstance(definition, ast.ClassDef)
    for node, following in pairwise([*definition.body, None]):
        match node, following:
            case ast.AnnAssign(ast.Name(name), kind), ast.Expr(ast.Constant(str(meaning))):
                yield _member(name, meaning, None, kind)
            case ast.FunctionDef(name=name, returns=kind) as function, _ if _is_for_bots(function):
                arguments = None if function.decorator_list else _arguments(function)
                yield _member(name, ast.get_docstring(function) or "", arguments, kind)


def _is_for_bots(function: ast.FunctionDef) -> bool:
    is_static = "staticmethod" in map(ast.unparse, function.decorator_list)
    return not (is_static or function.name.startswith("_"))


def _arguments(function: ast.FunctionDef) -> str:
    names = [argument.arg for argument in function.args.args[1:]]
    return ", ".join([*names, f"*{rest.arg}"] if (rest := function.args.vararg) else names)


def _member(name: str, meaning: str, arguments: str | None, kind: ast.expr | None) -> Member:
    written = ast.unparse(kind) if kind else ""
    return Member(name, meaning.replace("`", ""), arguments, written, _ITEMS.get(written, ""))
