"""Rules about conditions that are always true, whatever happens in the game."""

import ast

from arena.source.lint.parsed_file import LineMessages, ParsedFile


def bare_values(file: ParsedFile) -> LineMessages:
    """Find a value that `or` or `and` joins as a condition: `view.round == 1 or 2`."""
    # In `x > 1 and 5 or 2`, an old way to write `5 if x > 1 else 2`, the values are meant.
    meant = {
        part
        for node in ast.walk(file.tree)
        if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.Or)
        for part in node.values[:-1]
    }
    for node in ast.walk(file.tree):
        if isinstance(node, ast.BoolOp) and node not in meant and (message := _bare_value(node)):
            yield node.lineno, message


def _bare_value(node: ast.BoolOp) -> str:
    text, is_or = ast.unparse(node), isinstance(node.op, ast.Or)
    if all(map(_is_value, node.values)):
        several = ", ".join(map(ast.unparse, node.values))
        return f"`{text}` is just one of those values. To allow each, write `x in ({several})`."
    bare = next((ast.unparse(part) for part in node.values if _is_true_value(part)), None)
    comparison = next((part for part in node.values if isinstance(part, ast.Compare)), None)
    if not (bare and comparison):
        return ""  # `name or "nobody"` gives a default.
    if not (is_or or isinstance(comparison.ops[0], ast.NotEq | ast.NotIn)):
        return ""  # `early and "buy"` gives a value.
    effect = f"`{text}` is always true" if is_or else f"In `{text}`, {bare} does nothing"
    return f"{effect}, because {bare} alone counts as true. {_advice(node, comparison)}"


def _advice(node: ast.BoolOp, comparison: ast.Compare) -> str:
    operator, (right, *_) = comparison.ops[0], comparison.comparators
    if isinstance(operator, ast.Eq | ast.NotEq) and _is_value(right):
        values = ", ".join(map(ast.unparse, [right, *filter(_is_value, node.values)]))
        word = "in" if isinstance(operator, ast.Eq) else "not in"
        return f"Write `{ast.unparse(comparison.left)} {word} ({values})`."
    return "Write a whole comparison on each side."


def _is_value(node: ast.expr) -> bool:
    """Whether it is a number or a text. `or True` is a way to switch a condition off."""
    return isinstance(node, ast.Constant) and type(node.value) in (int, float, str)


def _is_true_value(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and _is_value(node) and bool(node.value)


def functions_as_conditions(file: ParsedFile) -> LineMessages:
    """Find a function of the bot's that stands as a condition, uncalled: `if is_safe:`."""
    functions = {node.name for node in file.tree.body if isinstance(node, ast.FunctionDef)}
    for node in ast.walk(file.tree):  # A name that is ever given another value may hold that.
        if isinstance(node, ast.arg):
            functions.discard(node.arg)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            functions.discard(node.id)
    for node in ast.walk(file.tree):
        if isinstance(node, ast.If | ast.IfExp | ast.While):
            for name in _names_tested(node.test) & functions:
                yield node.lineno, f"{name} alone always counts as true. Call it: {name}(...)."


def _names_tested(test: ast.expr) -> set[str]:
    match test:
        case ast.Name(id=name):
            return {name}
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            return _names_tested(operand)
        case ast.BoolOp(values=values):
            return set().union(*map(_names_tested, values))
    return set()
