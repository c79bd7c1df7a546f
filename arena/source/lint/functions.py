"""Rules about functions that look meant to answer a decision, but are never asked."""

import ast
import re
from collections.abc import Iterator
from difflib import get_close_matches

from arena.host.answerers import ANSWERING_NAMES
from arena.source.lint.parsed_file import LineMessages, ParsedFile
from arena.source.outline import is_main_guard

_Function = ast.FunctionDef | ast.AsyncFunctionDef
_KEY_WORDS = {
    "draw": "should_draw",
    "flask": "use_flask",
    "buy": "buy",
    "shop": "buy",
    "purchase": "buy",
    "rubies": "spend_rubies",
    "fortune": "fortune",
}


def misnamed_answers(file: ParsedFile) -> LineMessages:
    """Find a misspelling such as `shoud_draw`, or `buy_chips` in a bot that has no `buy`."""
    for owner, function in _uncalled_functions(file):
        if function.name not in ANSWERING_NAMES:
            defined = _function_names(owner) | file.answering
            missing = [name for name in ANSWERING_NAMES if name not in defined]
            alike = get_close_matches(function.name.lower(), missing, n=1, cutoff=0.8)
            for meant in alike or _named_after(function, missing):
                yield function.lineno, f"{function.name}() answers nothing. Did you mean {meant}?"


def methods_beside_functions(file: ParsedFile) -> LineMessages:
    """Find a method such as `buy` that is never asked, because plain functions are the bot."""
    plain = _function_names(file.tree).intersection(ANSWERING_NAMES)
    for owner, function in _uncalled_functions(file) if plain else ():
        if isinstance(owner, ast.ClassDef) and function.name in {*ANSWERING_NAMES} - plain:
            why = "a file's functions go before its class"
            yield function.lineno, f"{owner.name}.{function.name}() is never called: {why}."


def nested_answers(file: ParsedFile) -> LineMessages:
    """Find a function such as `buy` that is indented into the function above it."""
    if "choose" in file.answering:
        return
    for outer in ast.walk(file.tree):
        if isinstance(outer, ast.FunctionDef):
            missing = {*ANSWERING_NAMES} - file.answering - _names_in(outer)
            for inner in outer.body:
                if isinstance(inner, ast.FunctionDef) and inner.name in missing:
                    slip = f"{inner.name}() is inside {outer.name}(), and is never called."
                    yield inner.lineno, f"{slip} Move its `def` to the left edge."


def defined_twice(file: ParsedFile) -> LineMessages:
    """Find two functions of one name, the first of which is never used."""
    for owner in ast.walk(file.tree):
        unused: dict[str, int] = {}
        for node in owner.body if isinstance(owner, ast.Module | ast.ClassDef) else ():
            if isinstance(node, ast.FunctionDef) and not node.decorator_list:
                if first := unused.get(node.name):
                    slip = f"{node.name}() is defined twice, and this one replaces that of line"
                    yield node.lineno, f"{slip} {first}. Keep one, or join them."
                unused[node.name] = node.lineno
            else:
                for name in _names_in(node):  # The first may be called, or kept under another name.
                    unused.pop(name, None)


def unused_variants(file: ParsedFile) -> LineMessages:
    """Find a function such as `buy_chips` that nothing calls, in a file that has `buy` too."""
    functions = {node.name: node for node in file.tree.body if isinstance(node, ast.FunctionDef)}
    for name in functions.keys() - _names_in(file.tree):
        for kind in functions.keys() & {*ANSWERING_NAMES} - {name}:
            if name.startswith(kind):
                yield functions[name].lineno, f"{name}() is never called. The arena calls {kind}()."


def _uncalled_functions(file: ParsedFile) -> Iterator[tuple[ast.AST, _Function]]:
    """The main file's public functions and methods that no function names, with their owners."""
    if not file.is_main:
        return
    classes = [node for node in _statements(file.tree) if isinstance(node, ast.ClassDef)]
    used: set[str] = set()
    functions: list[tuple[ast.AST, _Function]] = []
    for owner in (file.tree, *classes):
        for node in _statements(owner):
            if isinstance(node, _Function | ast.Assign | ast.AnnAssign):
                used |= _names_in(node)
                used.update(part.attr for part in ast.walk(node) if isinstance(part, ast.Attribute))
            if isinstance(node, _Function):
                functions.append((owner, node))
    for holder, function in functions:
        if function.name not in used and not function.name.startswith("_"):
            yield holder, function


def _statements(owner: ast.AST) -> Iterator[ast.AST]:
    """The statements that run when a module or a class is made, also inside an `if` or a `try`."""
    for node in ast.iter_child_nodes(owner):
        match node:
            case ast.If() if is_main_guard(node):
                pass
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                yield node
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Lambda(args=args, body=body)):
                # A lambda that has a name counts as a function.
                function = ast.FunctionDef(name, args, [ast.Return(body)], [], None)
                yield ast.copy_location(function, node)
            case ast.stmt() | ast.ExceptHandler():
                yield node
                yield from _statements(node)


def _function_names(owner: ast.AST) -> set[str]:
    return {node.name for node in _statements(owner) if isinstance(node, _Function)}


def _named_after(function: _Function, missing: list[str]) -> list[str]:
    """The unanswered kind that a function of the view is about, as `buy_chips` is about `buy`."""
    parameters = [parameter.arg for parameter in (*function.args.posonlyargs, *function.args.args)]
    if "choose" not in missing or "view" not in parameters[:2]:
        return []
    words = re.findall("[a-z]+", re.sub("(?=[A-Z])", "_", function.name).lower())
    return [_KEY_WORDS[word] for word in words if _KEY_WORDS.get(word) in missing][:1]


def _names_in(node: ast.AST) -> set[str]:
    return {name.id for name in ast.walk(node) if isinstance(name, ast.Name)}
