"""Notebooks and their .py exports, as plain Python. Call these through `in_parser`."""

import ast
import json
import re
from pathlib import PurePosixPath
from textwrap import dedent
from typing import NamedTuple

from arena.source.cell_lines import marker
from arena.source.encoding import declaring_utf8
from arena.text.decoding import decode_text
from arena.text.line_ends import source_lines

EXPORT_SIGN = re.compile(
    rb"get_ipython\(\)|^[ \t]*(![\w./ ]|%%?[A-Za-z])|^(# %%|pip3? install )", re.MULTILINE
)
"""A quick test: source that does not match this has no notebook command."""
NOTEBOOK_SIGN = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"(cells|metadata|nbformat)"')
"""How a notebook starts, also if it was renamed to .py."""

_COMMAND = re.compile(r"\s*(![^=]|%%?[A-Za-z]|(pip3?|conda) install )")
_CELL_COMMAND = re.compile(rf"{_COMMAND.pattern}|\s*[\w, ]+= *[!%]|\?+[\w.]+\s*$|[\w.]+\?+\s*$")
_TIMED = re.compile(r"^(\s*(?:[\w, ]+= *)?)%time +")
_KEEPS_OUTPUT = re.compile(r"\s*\w+ *= *(?=[!%]|get_ipython\()")
_BARE_COMMAND = re.compile(r"(ls|pwd|cd|mkdir|cat)( +[\w./~'\"-]\S*)*")
"""A notebook takes a cell of one such line for a command, even without a `%`."""
_FUTURE = re.compile(r"from __future__ import [\w, ]+(#.*)?")
_WRITES = re.compile(r"%%(?:writefile|file) +(?P<append>(?:-a|--append) +)?(?P<path>.*\S)\s*")
_RUNS_ITS_BODY = re.compile(r"%%(time|capture|prun)\b")
_IPYTHON_CALLS = ("run_line_magic", "run_cell_magic", "magic", "system", "getoutput")


class Code(NamedTuple):
    """The plain Python of a notebook or an export."""

    source: bytes
    written: dict[str, bytes]
    """The files of its %%writefile cells, by path."""
    skipped: int
    """The number of notebook commands that were left out."""


def from_notebook(raw: bytes, name: str) -> Code | None:
    """Join a notebook's code cells, in order. None if it is not a notebook."""
    try:
        cells = [
            (number, "".join(cell["source"]))
            for number, cell in enumerate(json.loads(decode_text(raw))["cells"], start=1)
            if cell["cell_type"] == "code"
        ]
    except (ValueError, LookupError, TypeError):
        return None
    parts, skipped = [], 0
    futures: list[str] = []
    written: dict[str, bytes] = {}
    for number, text in cells:
        place, lines = f"{name}, cell {number}", source_lines(dedent(text))
        first = next((index for index, line in enumerate(lines) if line.strip()), 0)
        if _write(written, lines[first], "\n".join(lines[first + 1 :]), place, first + 2):
            continue
        if (
            lines[first].startswith("%%") and not _RUNS_ITS_BODY.match(lines[first])
        ) or _BARE_COMMAND.fullmatch(text.strip()):
            skipped += 1
        elif text.strip():
            skipped += _skip_commands(lines, _CELL_COMMAND)
            # Any cell may import from __future__, but a file only at its top.
            futures += (f"{line}\n" for line in lines if _FUTURE.fullmatch(line))
            lines = [f"# {line}" if _FUTURE.fullmatch(line) else line for line in lines]
            parts.append(marker(place, 1) + "\n".join(lines).rstrip() + "\n")
    source = "\n".join(parts)
    if "display(" in source:
        source = "display = print  # Built into notebooks.\n" + source
    return Code("".join([*futures, source]).encode(errors="replace"), written, skipped)


def from_export(raw: bytes, name: str) -> Code | None:
    """Leave the notebook commands out of Python source, line for line. None if it has none."""
    lines = source_lines(decode_text(raw))
    written: dict[str, bytes] = {}
    for index, line in enumerate(lines):
        # Colab's export turns a %%writefile cell into comments.
        if line.startswith("# %%") and _WRITES.fullmatch(line[2:]):
            rest = enumerate([*lines[index + 1 :], ""], start=index + 1)
            end = next(number for number, later in rest if not later.startswith("#"))
            body = "\n".join(later[2:] for later in lines[index + 1 : end])
            _write(written, line[2:], body, name, index + 2)
    skipped = _skip_commands(lines, _COMMAND)
    for call, statement in _ipython_calls("\n".join(lines)):
        start, end = statement.lineno - 1, statement.end_lineno or statement.lineno
        if lines[start][: statement.col_offset].strip():
            continue
        continued = (f"# {later}" for later in lines[start + 1 : end])
        lines[start:end] = [_commented(lines[start]), *continued]
        match [arg.value if isinstance(arg, ast.Constant) else None for arg in call.args]:
            case [str(magic), str(path), str(body)] if _write(
                written, f"%%{magic} {path}", body, f"{name}, the cell that writes {path}", 2
            ):
                pass
            case [str(magic), _, str(body)] if _RUNS_ITS_BODY.match(f"%%{magic}"):
                skipped += 1
                indent = lines[start][: statement.col_offset]
                _skip_commands(cell := source_lines(body), _CELL_COMMAND)
                body = "\n".join(cell)
                lines[start] = f"{indent}exec({body!r})"
            case _:
                skipped += 1
    if not (skipped or written):
        return None
    return Code("\n".join(declaring_utf8(lines)).encode(errors="replace"), written, skipped)


def _write(written: dict[str, bytes], command: str, body: str, place: str, line: int) -> bool:
    """Do what a %%writefile command would. Returns whether `command` is one."""
    if not (match := _WRITES.fullmatch(command)):
        return False
    target = PurePosixPath(match["path"].strip("'\"").replace("\\", "/"))
    is_outside = target.is_absolute() or ".." in target.parts or ":" in str(target)
    path = target.name if is_outside else str(target)
    if target.name.strip("."):
        text = (marker(place, line) if path.endswith(".py") else "") + body.rstrip("\n") + "\n"
        before = written.get(path, b"") if match["append"] else b""
        written[path] = before + text.encode(errors="replace")
    return True


def _skip_commands(lines: list[str], command: re.Pattern[str]) -> int:
    """Turn commands into comments, and count them. A line that Python accepts is no command."""
    skipped = 0
    while True:
        try:
            ast.parse("\n".join(lines))
            return skipped
        except SyntaxError as error:
            index = (error.lineno or 0) - 1
        except ValueError:
            return skipped
        if not (0 <= index < len(lines) and command.match(lines[index])):
            return skipped
        if _TIMED.match(lines[index]):
            lines[index] = _TIMED.sub(r"\1", lines[index])
            continue
        skipped += 1
        lines[index] = _commented(lines[index])
        while lines[index].endswith("\\") and index + 1 < len(lines):
            index += 1
            lines[index] = f"# {lines[index]}"


def _commented(line: str) -> str:
    """Make the line a comment. An indented one may be all of its block, so it gets a `pass`."""
    if kept := _KEEPS_OUTPUT.match(line):
        return f"{kept[0]}[]  # {line[kept.end() :]}"  # As if the command had printed nothing.
    text = line.lstrip()
    indent = line.removesuffix(text)
    return f"{indent}pass  # {text}" if indent else f"# {text}"


def _is_command(call: ast.Call) -> bool:
    match call.func:
        case ast.Attribute(value=ast.Call(func=ast.Name(id="get_ipython")), attr=method):
            return method in _IPYTHON_CALLS
    return False


def _ipython_calls(source: str) -> list[tuple[ast.Call, ast.stmt]]:
    """Find the calls that stand for commands in an export. One in a `try` is the student's own."""
    try:
        unread: list[ast.AST] = [ast.parse(source)]
    except (SyntaxError, ValueError):
        return []
    calls: list[tuple[ast.Call, ast.stmt]] = []
    for node in unread:
        match node:
            case (
                ast.Expr(value=ast.Call() as call)
                | ast.Assign(targets=[ast.Name()], value=ast.Call() as call)
            ) if _is_command(call):
                calls.append((call, node))
            case ast.Try():
                pass
            case _:
                unread += ast.iter_child_nodes(node)
    return sorted(calls, key=lambda pair: pair[1].lineno)
