"""Reduces code to pieces that renaming, reformatting, reordering and padding leave as they are.

A piece is a hash of one expression or simple statement, without the names that its author chose.
Numbers are pieces of their own, so that a copy with other numbers keeps most of its pieces.
"""

import ast
import builtins
import math
from collections.abc import Iterable, Iterator
from functools import cache
from hashlib import blake2b
from itertools import pairwise
from random import Random
from typing import NamedTuple

import engine
from arena.entries.entry import Entry
from arena.source.imports import with_imports
from arena.source.parsing import Unreadable, in_parser

_SMALLEST = 4
"""The fewest syntax nodes in a piece. Everyone writes smaller ones, such as `view.me.pot`."""
_MOST_PIECES = 50_000
_LOADERS = {"load", "import_module", "__import__", "run_module"}
_UNORDERED = (ast.Add, ast.Mult, ast.Eq, ast.NotEq, ast.And, ast.Or)
_MIRRORED: dict[type, str] = {ast.Gt: "Lt", ast.GtE: "LtE"}
_NO_CODE = (ast.Import, ast.ImportFrom, ast.Pass, ast.arguments, ast.expr_context)


class Fingerprint(NamedTuple):
    pieces: dict[bytes, int]
    """Each piece, with the first line that has it."""
    loaded: frozenset[str] = frozenset()
    """The names that the file passes to `arena.load`, `import_module` and the like."""


class Place(NamedTuple):
    file: str
    line: int


def fingerprint(source: bytes) -> Fingerprint:
    """Take a file's fingerprint. It is empty if the file cannot be parsed."""
    try:
        return in_parser(_fingerprint, source)
    except Unreadable:
        return Fingerprint({})


def pieces_in(sources: Iterable[bytes]) -> set[bytes]:
    return {piece for source in sources for piece in fingerprint(source).pieces}


def pieces_of(entry: Entry) -> dict[bytes, Place]:
    """Return the pieces of an entry's main file and of the files that it imports."""
    places: dict[bytes, Place] = {}
    for path in with_imports(entry.main, entry.files):
        for piece, line in fingerprint(entry.files[path]).pieces.items():
            places.setdefault(piece, Place(path, line))
    return places


def _fingerprint(source: bytes) -> Fingerprint:
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return Fingerprint({})
    walk = _Walk()
    walk.shape(tree, 1)
    return Fingerprint(walk.pieces, frozenset(walk.loaded))


class _Shape(NamedTuple):
    digest: bytes
    size: int = 1
    numbers: tuple[str, ...] = ()
    """The node's value if it is a number, or its values if it is a short tuple or list of them."""


_OWN_NAME = _Shape(b"name")


def _digest(*parts: object) -> bytes:
    return blake2b(ascii(parts).encode(), digest_size=8).digest()


@cache
def _given_attributes() -> frozenset[str]:
    """The attributes that an author cannot rename: the engine's, and Python's commonest."""
    classes = [value for value in vars(engine).values() if isinstance(value, type)]
    owners = (*classes, list, dict, set, str, math, Random)
    return frozenset(name for owner in owners for name in dir(owner))


class _Walk:
    def __init__(self) -> None:
        self.pieces: dict[bytes, int] = {}
        self.loaded: set[str] = set()

    def shape(self, node: ast.AST, line: int) -> _Shape | None:
        """Record the pieces in a node. Returns its shape, or None if its parent's leaves it out."""
        line = getattr(node, "lineno", line)
        match node:
            case ast.Expr(ast.Constant() | ast.Call(ast.Name("print"))):
                return None
            case ast.Name(name):
                return _Shape(name.encode()) if name in vars(builtins) else _OWN_NAME
            case ast.Attribute(owner, name) if name not in _given_attributes():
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
                self.pieces.setdefault(piece, line)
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
