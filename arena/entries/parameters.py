"""`my_bot.py:RISK=0.3,EARLY=4`: a bot with some of its globals set.

The values are written into the entry's main file. So whatever stores, copies or loads the bot
keeps them, and the top-level code that follows already sees them.
"""

import ast
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from tokenize import detect_encoding

from arena.entries.entry import Entry
from arena.errors import UsageError
from arena.source.outline import is_main_guard
from arena.source.parsing import Unreadable, in_parser
from arena.system.files import expand_home
from arena.text.english import did_you_mean, listed

_WITH_PARAMETERS = re.compile(r"(.+?):(\w+\s*(?:=.*)?)")
_NAMES_SHOWN = 12
_AFTER_THE_REVISION = "Parameters go after a revision, as in my_bot.py@HEAD:RISK=0.3."


def exists_as_written(path: str) -> bool:
    return os.path.exists(expand_home(path))  # noqa: PTH110  (it never raises)


def split_parameters(spec: str) -> tuple[str, str]:
    r"""Split a `BOT` into the bot and its parameters. A path that exists has none.

    >>> split_parameters(r"C:\bots\mine.py:RISK=0.3,MODE='a:b=c'")
    ('C:\\bots\\mine.py', "RISK=0.3,MODE='a:b=c'")
    """
    match = _WITH_PARAMETERS.fullmatch(spec)
    if not match or exists_as_written(spec):
        return spec, ""
    return match[1], match[2]


def with_parameters(entry: Entry, parameters: str) -> Entry:
    """Return the entry with these globals set, and with the parameters in its name."""
    literals, source = _literals(parameters), entry.files[entry.main]
    name = f"{entry.name}@{entry.revision}" if entry.revision else entry.name
    entry = replace(entry, name=f"{name} {parameters}", origin=f"{entry.origin}:{parameters}")
    try:
        places = in_parser(_places_set, source)
    except Unreadable as cause:
        raise UsageError(f"{entry.main} cannot take parameters: {cause}.") from None
    if places is None:
        return entry  # Loading it will name the syntax error.
    known = list(dict.fromkeys(name for _, _, name in places))
    for name in literals:
        if name not in known:
            constants = list(filter(str.isupper, known))[:_NAMES_SHOWN]
            examples = f" It has {listed(constants)}." if constants else ""
            hint = did_you_mean(name.upper(), known) or examples
            raise UsageError(
                f"{entry.main} has no global called {name}.{hint} A parameter needs a line "
                f"such as `{name} = {literals[name]}` in that file, outside any function or class."
            )
    encoding = detect_encoding(BytesIO(source).readline)[0]
    lines = source.decode(encoding).encode().splitlines(keepends=True)  # Columns count UTF-8.
    for line, column, name in sorted(places, reverse=True):
        if name in literals:  # On the same line, so that a fault's line number stays true.
            text = lines[line - 1]
            lines[line - 1] = (
                text[:column] + f"; {name} = {literals[name]}".encode() + text[column:]
            )
    changed = b"".join(lines).decode().encode(encoding, "backslashreplace")
    return replace(entry, files={**entry.files, entry.main: changed})


def _literals(parameters: str) -> dict[str, str]:
    """Return each parameter's value as source code, by name."""
    try:
        call = ast.parse(f"f({parameters})", mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        call = None
    match call:
        case ast.Call(func=ast.Name(), args=[], keywords=pairs) if all(pair.arg for pair in pairs):
            pass
        case _:
            raise UsageError(
                f"{parameters} cannot be read as parameters. Write them as RISK=0.3,EARLY=4."
                + (f" {_AFTER_THE_REVISION}" if "@" in parameters else "")
            )
    literals: dict[str, str] = {}
    for pair in pairs:
        name, text = str(pair.arg), ast.unparse(pair.value)
        if name in literals:
            raise UsageError(f"{parameters} sets {name} twice. Keep one.")
        try:
            ast.literal_eval(pair.value)
        except (ValueError, TypeError):
            if isinstance(pair.value, ast.BinOp) and isinstance(pair.value.op, ast.MatMult):
                raise UsageError(_AFTER_THE_REVISION) from None
            raise UsageError(
                f"{name}={text} is not a Python literal, such as 0.3, True or (1, 2). Text needs "
                f"""quotes that outlast the shell: "my_bot.py:{name}='text'"."""
            ) from None
        literals[name] = text
    return literals


def _places_set(source: bytes) -> list[tuple[int, int, str]] | None:
    """List the end (line, column) and the name of each global's assignment. None if unparsable."""
    try:
        return list(_places_under(ast.parse(source)))
    except (SyntaxError, ValueError):
        return None


def _places_under(parent: ast.AST) -> Iterator[tuple[int, int, str]]:
    for node in ast.iter_child_nodes(parent):
        names: list[str] = []
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef() | ast.expr():
                continue
            case ast.If() if is_main_guard(node):
                continue
            case ast.Assign(targets=targets):
                names = [name for target in targets for name in _names_stored(target)]
            case ast.AnnAssign(target=target) | ast.AugAssign(target=target):
                names = _names_stored(target)
            case ast.ImportFrom(names=imported):
                names = [alias.asname or alias.name for alias in imported]
            case _:
                yield from _places_under(node)
                continue
        yield from ((node.end_lineno or 0, node.end_col_offset or 0, name) for name in names)


def _names_stored(target: ast.expr) -> list[str]:
    names = (node for node in ast.walk(target) if isinstance(node, ast.Name))
    return [node.id for node in names if isinstance(node.ctx, ast.Store)]
