"""Which of a folder's files a bot's code asks for, as far as reading it can tell."""

import ast
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import PurePosixPath
from typing import NamedTuple

from arena.source.imports import Files
from arena.source.outline import LONGEST_PATH, is_main_guard
from arena.source.parsing import Unreadable, in_parser

_MODULE = re.compile(r"([^.]+)(\.py|(\.[^.]+)?\.(so|pyd))?")
"""The name of a package, a Python file, or an extension such as `fast.cp311-win_amd64.pyd`."""
_TAKE_A_WORD = ("get", "pop", "setdefault", "print")
"""Functions whose first argument is a key or a message, and so no path."""

Steps = tuple[str, ...]


class Mentions(NamedTuple):
    """What a bot's code imports and which paths it names, all in lower case."""

    modules: frozenset[str] = frozenset()
    """Each step of the dotted names that the code imports."""
    paths: frozenset[Steps] = frozenset()
    """The strings that could be paths, split at their slashes."""

    @staticmethod
    def of(main: str, files: Files) -> "Mentions":
        """Read the main file, and every module that it may import, through `sys.path` too."""
        mentions, unread = Mentions(), {path for path in files if path.endswith(".py")} - {main}
        reached = [main]
        while reached:
            for path in reached:
                mentions = mentions.with_all(_mentions_in(files[path]))
            reached = [path for path in unread if mentions.asks_for(_module_file(path))]
            unread.difference_update(reached)
        return mentions

    def with_all(self, other: "Mentions") -> "Mentions":
        return Mentions(self.modules | other.modules, self.paths | other.paths)

    def asks_for(self, path: str) -> bool:
        """Whether the code imports or names the file or folder at this path."""
        module = _MODULE.fullmatch(PurePosixPath(path).name.lower())
        return bool(module and module[1] in self.modules) or self.names(path)

    def names(self, path: str) -> bool:
        """Whether a string is the end of this path, or leads through it.

        A pattern counts only below a folder that is named, since `*.json` also fits a secret.
        """
        steps = PurePosixPath(path.lower()).parts
        for named in self.paths:
            if named == (steps[-1].removesuffix(".py"),):  # As `import_module` takes it.
                return True
            if any(_ends_with(steps, named[:end]) for end in range(1, len(named) + 1)):
                return True
        return False


def _ends_with(steps: Steps, named: Steps) -> bool:
    *folders, last = named
    fits = last == steps[-1] or bool(folders and "*" in last and fnmatchcase(steps[-1], last))
    return fits and steps[-len(named) : -1] == tuple(folders)


def _mentions_in(source: bytes) -> Mentions:
    try:
        imports, strings = in_parser(_imports_and_strings, source)
    except Unreadable:
        return Mentions()
    modules = {step for name in imports for step in name.lower().split(".")}
    split = (re.split(r"[/\\]", text.lower()) for text in strings)
    paths = {tuple(step for step in steps if step.strip(".")) for steps in split}
    return Mentions(frozenset(modules), frozenset(paths - {()}))


def _imports_and_strings(source: bytes) -> tuple[set[str], set[str]]:
    """The names that the code imports in a game, and its strings that could be paths.

    A plain word that only serves as a key, or is compared or printed, is taken for no path.
    """
    tree = ast.parse(source)
    for statement in tree.body:
        if isinstance(statement, ast.If) and is_main_guard(statement):
            statement.body = []
    nodes = list(ast.walk(tree))
    words = {id(word) for node in nodes for word in _used_as_words(node)}
    imports = {node.name for node in nodes if isinstance(node, ast.alias)}
    imports |= {node.module for node in nodes if isinstance(node, ast.ImportFrom) and node.module}
    strings = {
        node.value
        for node in nodes
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
        if len(node.value) < LONGEST_PATH and not (id(node) in words and node.value.isidentifier())
    }
    return imports, strings


def _used_as_words(parent: ast.AST) -> Iterator[ast.AST | None]:
    match parent:
        case ast.Dict(keys=keys):
            yield from keys
        case ast.Subscript(slice=key):
            yield key
        case ast.Compare(left=left, comparators=others):
            yield from (left, *others)
        case ast.Call(ast.Attribute(attr=name) | ast.Name(id=name), [first, *_]) if (
            name in _TAKE_A_WORD
        ):
            yield first


def _module_file(path: str) -> str:
    """The path by which code would ask for this file: its package's, for an `__init__.py`."""
    return path.removesuffix("/__init__.py")
