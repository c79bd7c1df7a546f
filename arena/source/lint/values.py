"""Rules about values: chips, colors and chances that are mistaken for something else."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from arena.source.lint.parsed_file import LineMessages, ParsedFile
from engine.chips import BOX, COLORS

_TUPLES_OF_CHIPS = ("bag", "pot", "chips")
_CHIPS = ("bag", "pot", "chips", "set_aside", "bought")
_COLOR_MEANT = {
    **{color: color for color in COLORS.values()},
    **{letter.lower(): color for letter, color in COLORS.items()},
    **{chip.code.lower(): chip.color for chip in BOX},
}


def color_among_chips(file: ParsedFile) -> LineMessages:
    """Find a color that is looked for among chips, as in `"red" in view.me.bag`."""
    for node in ast.walk(file.tree):
        yield from _counts_a_color(node)


def odd_comparisons(file: ParsedFile) -> LineMessages:
    """Find comparisons with an impossible value: `explosion_chance < 30`, `chip.color == "R"`."""
    top = _Scope(file.tree, None)
    for node in ast.walk(file.tree):
        if isinstance(node, ast.Module | ast.FunctionDef):
            scope = top if node is file.tree else _Scope(node, top)
            for inner in _own_nodes(node):
                if isinstance(inner, ast.Compare):
                    yield from _odd_comparisons(inner, scope)


def _counts_a_color(node: ast.AST) -> LineMessages:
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


def _own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """The nodes below this one, except those in other functions."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.FunctionDef):
            yield child
            yield from _own_nodes(child)


class _Scope:
    """Tells what an expression holds, where every assignment to its name agrees."""

    def __init__(self, root: ast.AST, outer: "_Scope | None") -> None:
        self._outer = outer
        sources: dict[ast.AST, ast.expr] = {}
        self._values: dict[str, list[ast.expr | None]] = defaultdict(list)
        for node in _own_nodes(root):
            match node:
                case ast.Assign(targets=[target], value=value):
                    sources[target] = value
                case (
                    ast.For(target=target, iter=iterable)
                    | ast.comprehension(target=target, iter=iterable)
                ):
                    sources[target] = ast.Subscript(iterable, ast.Constant(0), ast.Load())
                case ast.Name(id=name, ctx=ast.Store()):
                    self._values[name].append(sources.get(node))
                case ast.arg(arg=name):
                    self._values[name].append(None)
        if isinstance(root, ast.FunctionDef) and root.name == "buy":
            for parameter in root.args.args[1:][-1:]:
                self._values[parameter.arg][0] = ast.Attribute(ast.Constant(None), "choices")
        if outer is None:
            for node in ast.walk(root):
                for name in node.names if isinstance(node, ast.Global) else ():
                    self._values[name].append(None)

    def holds(self, node: ast.expr | None, depth: int = 5) -> str | float | None:
        """Return "chance", "color", "chip", "chips", "baskets", a number, or None if unknown."""
        match node:
            case ast.Constant(value=int(number) | float(number)):
                return number
            case ast.Attribute(attr="explosion_chance"):
                return "chance"
            case ast.Attribute(attr="color"):
                return "color"
            case ast.Attribute(value=ast.Constant(value=None), attr="choices"):
                return "baskets"
            case ast.Attribute(value=owner, attr=name) if name in _CHIPS:
                is_on_self = isinstance(owner, ast.Name) and owner.id == "self"
                return None if is_on_self else "chips"
            case ast.Subscript(value=sequence, slice=index):
                whole = self.holds(sequence, depth)
                if whole in ("baskets", "chips") and isinstance(index, ast.Slice):
                    return whole
                return {"baskets": "chips", "chips": "chip"}.get(str(whole))
            case ast.Name(id=name) if name in self._values and depth:
                held = {self.holds(value, depth - 1) for value in self._values[name]}
                return held.pop() if len(held) == 1 else None
            case ast.Name(id=name) if name not in self._values and self._outer:
                return self._outer.holds(node, depth)
        return None


def _odd_comparisons(node: ast.Compare, scope: _Scope) -> LineMessages:
    for operator, pair in zip(node.ops, pairwise((node.left, *node.comparators)), strict=True):
        for side, other_side in (pair, pair[::-1]):
            held, number = scope.holds(side), scope.holds(other_side)
            if held == "chance" and isinstance(number, int | float) and 1 < number <= 100:
                advice = f"For {number:g}%, write {number / 100:g}."
                yield node.lineno, f"explosion_chance goes from 0 to 1, never {number:g}. {advice}"
            if isinstance(operator, ast.Eq | ast.NotEq | ast.In | ast.NotIn):
                for text in _texts(other_side):
                    if message := _odd_color(held, text, side):
                        yield node.lineno, message


def _texts(node: ast.expr) -> list[str]:
    parts = node.elts if isinstance(node, ast.Tuple | ast.List | ast.Set) else [node]
    values = (part.value for part in parts if isinstance(part, ast.Constant))
    return [value for value in values if isinstance(value, str)]


def _odd_color(held: object, text: str, node: ast.expr) -> str:
    color = _COLOR_MEANT.get(text.strip().lower())
    if held == "color" and color and color != text:
        return f"A chip's color is never {text!r}. Write {color!r}."
    if held == "chip" and color and text not in BOX:
        return f"A chip never equals {text!r}. Compare {ast.unparse(node)}.color with {color!r}."
    if held == "chips" and color and text not in BOX and isinstance(node, ast.Name):
        instead = f"any(chip.color == {color!r} for chip in {node.id})"
        return f"{node.id} holds chips, so {text!r} is never in it. Use {instead}."
    return ""
