"""Reduces code to pieces that renaming, reformatting, reordering and padding leave as they are.

A piece is a hash of one expression or simple statement, without the names that its author chose.
Numbers are pieces of their own, so that a copy with other numbers keeps most of its pieces.
"""

import ast
import builtins
import math
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from itertools import islice, pairwise
from random import Random
from typing import NamedTuple

import engine
from arena.entries.entry import Entry
from arena.source.imports import with_imports
from arena.source.parsing import Unreadable, in_parser
from arena.text.line_ends import source_lines

_SMALLEST = 4
"""The fewest syntax nodes in a piece. Everyone writes smaller ones, such as `view.me.pot`."""
_MOST_PIECES = 50_000
_LONGEST_STATEMENT = 20
"""The most lines of a broken file that are read as one statement."""
_STRAIGHT_QUOTES = str.maketrans("“”‘’\xa0", "\"\"'' ")  # noqa: RUF001
_CANNOT_PARSE = (SyntaxError, ValueError, RecursionError, MemoryError)
_LOADERS = {"load", "import_module", "__import__", "run_module"}
_UNORDERED = (ast.Add, ast.Mult, ast.Eq, ast.NotEq, ast.And, ast.Or)
_MIRRORED: dict[type, str] = {ast.Gt: "Lt", ast.GtE: "LtE"}
_NO_CODE = (ast.Import, ast.ImportFrom, ast.Pass, ast.arguments, ast.expr_context)


class Fingerprint(NamedTuple):
    pieces: dict[bytes, list[int]]
    """Each piece, with the lines that have it."""
    loaded: frozenset[str] = frozenset()
    """The names that the file passes to `arena.load`, `import_module` and the like."""
    is_broken: bool = False
    """Whether the file has a syntax error. Its pieces then come from the lines that parse."""


def fingerprint(source: bytes) -> Fingerprint:
    """Take a file's fingerprint. It is empty if the file is too much to parse."""
    try:
        return in_parser(_fingerprint, source)
    except Unreadable:
        return Fingerprint({})


def pieces_in(sources: Iterable[bytes]) -> set[bytes]:
    return {piece for source in sources for piece in fingerprint(source).pieces}


def compared_files(entry: Entry) -> list[str]:
    """An entry's main file and those that it imports, or all if a syntax error hides which."""
    paths = with_imports(entry.main, entry.files)
    if any(fingerprint(entry.files[path]).is_broken for path in paths):
        paths += (path for path in entry.files if path.endswith(".py") and path not in paths)
    return paths


def _fingerprint(source: bytes) -> Fingerprint:
    walk = _Walk()
    try:
        walk.shape(ast.parse(source), 1)
        return Fingerprint(walk.pieces, frozenset(walk.loaded))
    except _CANNOT_PARSE:
        walk = _Walk()
    for line, statement in islice(_statements(source.decode(errors="replace")), _MOST_PIECES):
        with suppress(*_CANNOT_PARSE):
            walk.shape(ast.increment_lineno(ast.parse(statement), line - 1), line)
    return Fingerprint(walk.pieces, frozenset(walk.loaded), is_broken=True)


def _statements(source: str) -> Iterator[tuple[int, str]]:
    """Cut broken code into statements that may parse alone, each with its first line."""
    lines = source_lines(source.translate(_STRAIGHT_QUOTES))
    for first in range(len(lines)):
        statement = ""
        for line in lines[first : first + _LONGEST_STATEMENT]:
            statement += line.partition("#")[0].strip() + "\n"
            if sum(map(statement.count, "([{")) <= sum(map(statement.count, ")]}")):
                break
        statement = re.sub(r"^elif\b", "if", statement.strip())
        yield first + 1, re.sub(r":$", ": pass", statement)


class _Shape(NamedTuple):
    digest: bytes
    size: int = 1
    numbers: tuple[str, ...] = ()
    """The node's value if it is a number, or its values if it is a short tuple or list of them."""


_OWN_NAME = _Shape(b"name")


def _digest(*parts: object) -> bytes:
    return blake2b(ascii(parts).encode(), digest_size=8).digest()


@cache
def given_attributes() -> frozenset[str]:
    """The attributes that an author cannot rename: the engine's, and Python's commonest."""
    classes = [value for value in vars(engine).values() if isinstance(value, type)]
    owners = (*classes, list, dict, set, str, math, Random)
    return frozenset(name for owner in owners for name in dir(owner))


class _Walk:
    def __init__(self) -> None:
        self.pieces: dict[bytes, list[int]] = {}
        self.loaded: set[str] = set()

    def shape(self, node: ast.AST, line: int) -> _Shape | None:
        """Record the pieces in a node. Returns its shape, or None if its parent's leaves it out."""
        line = getattr(node, "lineno", line)
        match node:
            case ast.Expr(ast.Constant() | ast.Call(ast.Name("print"))):
                return None
            case ast.Name(name):
                return _Shape(name.encode()) if name in vars(builtins) else _OWN_NAME
            case ast.Attribute(owner, name) if name not in given_attributes():
                return self.shape(owner, line)
            case ast.Constant(value) if isinstance(value, int | float) and type(value) is not bool:
                # Hexadecimal, because Python refuses to write a huge number in decimal.
                return _Shape(b"number", 1, (float(value).hex() if abs(value) < 1e300 else "",))
            case ast.Constant(value):
                return _Shape(_digest(value))
            case ast.AnnAssign(target, _, value):
                return self._join("Assign", [target, value], line) if value else None
            case ast.Compare(left, [op], [right]) if type(op) in _MIRRORED:
                return self._join(_MIRRORED[type(op)], [right, left], line)
            case ast.Compare(left, [op], [right]):
                return self._join(type(op).__name__, [left, right], line, op)
            case ast.BinOp(left, sign, right) | ast.AugAssign(left, sign, right):
                return self._join(type(sign).__name__, [left, right], line, sign)
            case ast.BoolOp(word, values):
                return self._join(type(word).__name__, values, line, word)
            case ast.Dict(keys, values):
                for pair in zip(keys, values, strict=True):
                    self._join("item", filter(None, pair), pair[1].lineno, smallest=3)
                return _Shape(b"dict")
            case ast.FunctionDef() | ast.ClassDef() | ast.Module():
                for statement in node.body:
                    self.shape(statement, line)
                return None
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name), [ast.Constant(str(text)), *_]):
                if name in _LOADERS and len(text) < 100:
                    self.loaded.add(text)
        if isinstance(node, _NO_CODE):
            return None
        label = node.attr if isinstance(node, ast.Attribute) else type(node).__name__
        shape = self._join(label, ast.iter_child_nodes(node), line)
        # A statement stays out of its parent's shape, so adding a line changes no other piece.
        return None if isinstance(node, ast.stmt) else shape

    def _join(
        self,
        label: str,
        children: Iterable[ast.AST],
        line: int,
        operator: ast.AST | None = None,
        smallest: int = _SMALLEST,
    ) -> _Shape:
        parts = [
            shape
            for child in children
            if (shape := self.shape(child, line)) and not isinstance(child, ast.stmt)
        ]
        if isinstance(operator, _UNORDERED):
            parts.sort()
        numbers = tuple(number for part in parts for number in part.numbers)
        size = 1 + sum(part.size for part in parts)
        is_row = label in ("Tuple", "List")
        digest = _digest("row" if is_row else label, *(part.digest for part in parts))
        if len(self.pieces) < _MOST_PIECES:
            for piece in _pieces(digest, numbers, is_row, size >= smallest):
                self.pieces.setdefault(piece, []).append(line)
        return _Shape(digest, size, numbers if is_row and len(numbers) < 4 else ())


def _pieces(
    digest: bytes, numbers: tuple[str, ...], is_row: bool, is_large: bool
) -> Iterator[bytes]:
    if is_large:
        yield digest
    if is_row and len(numbers) >= 4:
        yield from map(_digest, pairwise(numbers[:_MOST_PIECES]))
    elif numbers and is_large:
        yield _digest(digest, numbers)
