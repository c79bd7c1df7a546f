"""Which of a folder's files a bot's code asks for, as far as reading it can tell."""

import re
from fnmatch import fnmatchcase
from pathlib import PurePosixPath
from typing import NamedTuple

from arena.source.imports import Files
from arena.source.outline import outline
from arena.source.project_root import names_in

_MODULE = re.compile(r"([^.]+)(\.py|(\.[^.]+)?\.(so|pyd))?")
"""The name of a package, a Python file, or an extension such as `fast.cp311-win_amd64.pyd`."""
_PATTERN = re.compile(r"[\w-]*\*[\w-]*\.\w+")
"""A string such as `*.npy`."""


class Mentions(NamedTuple):
    """Both sets are in lower case."""

    modules: frozenset[str] = frozenset()
    """Each step of the dotted names that the code imports."""
    names: frozenset[str] = frozenset()
    """Each step of a path that its strings could be."""

    @staticmethod
    def of(main: str, files: Files) -> "Mentions":
        """Read the main file, and every module that it may import, through `sys.path` too."""
        mentions, unread = Mentions(), {path for path in files if path.endswith(".py")} - {main}
        reached = [main]
        while reached:
            mentions = mentions.with_all(Mentions._of_code([files[path] for path in reached]))
            reached = [path for path in unread if mentions.asks_for(_module_file(path))]
            unread.difference_update(reached)
        return mentions

    @staticmethod
    def _of_code(sources: list[bytes]) -> "Mentions":
        imports = (name for source in sources for name in outline(source).imports)
        modules = frozenset(step for name in imports for step in name.lower().split("."))
        return Mentions(modules, frozenset(names_in(sources)))

    def with_all(self, other: "Mentions") -> "Mentions":
        return Mentions(self.modules | other.modules, self.names | other.names)

    def asks_for(self, name: str) -> bool:
        """Whether the code imports or names a file or folder of this name."""
        module = _MODULE.fullmatch(name.lower())
        return bool(module and module[1] in self.modules) or self.has_name(name)

    def has_name(self, name: str) -> bool:
        """Whether a string is this name, with or without `.py`, or a pattern that fits it."""
        name = name.lower()
        patterns = (text for text in self.names if "*" in text and _PATTERN.fullmatch(text))
        is_named = not self.names.isdisjoint((name, name.removesuffix(".py")))
        return is_named or any(fnmatchcase(name, pattern) for pattern in patterns)


def _module_file(path: str) -> str:
    """The name by which code would ask for this file: a package's for its `__init__.py`."""
    file = PurePosixPath(path)
    return file.parent.name if file.name == "__init__.py" else file.name
