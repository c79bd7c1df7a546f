"""Files and folders, on disk or in a zip. Nothing is listed or read until it is needed."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import IO

from arena.file_tree import limits
from arena.file_tree.limits import Refused
from arena.file_tree.names import ENVIRONMENT_SIGNS, GIT_MODULES, is_ignored
from arena.records.gaps import GapKind
from arena.text.decoding import decode_text

_RUN_STORE, _RUN_ENTRIES = "run.sqlite", "entries"
_SUBMODULE_PATH = re.compile(r'^[ \t]*path[ \t]*=[ \t]*"?([^"\r\n]*[^"\s/])', re.MULTILINE)

Hides = Callable[[Path], bool]
"""Says whether a file or folder on disk is to be read as if it were not there."""


@dataclass(frozen=True, eq=False)
class File:
    name: str
    origin: str
    size: int
    open: Callable[[], IO[bytes]]
    """Opens the file for reading. May raise Refused."""
    zips_around: int = 0

    def read(self, most: int | None = None) -> bytes:
        most = limits.ENTRY_BYTES if most is None else most
        if self.size <= most:
            with self.open() as stream:
                if len(content := stream.read(most + 1)) <= most:
                    return content
        raise Refused(
            f"{self.origin} is larger than {most // limits.MB} MB, the limit for such a file. "
            "Hand in a smaller one."
        )


@dataclass(frozen=True, eq=False)
class Gap:
    """A name with no content behind it. A link could lead anywhere, so it is never opened."""

    name: str
    origin: str
    kind: GapKind = GapKind.LINK


@dataclass(frozen=True, eq=False)
class Folder:
    name: str
    origin: str
    listing: Callable[[], Iterable["Node"]]
    has: Callable[[str], bool] = frozenset[str]().__contains__
    """Tells whether the folder holds something of this name, even an ignored file."""
    submodules: frozenset[str] = frozenset()
    """The paths below this folder that a `.gitmodules` above it names."""

    @cached_property
    def children(self) -> list["Node"]:
        """What the folder holds, sorted by name, without what is ignored. May raise Refused."""
        kept, submodules = [], set(self.submodules)
        for node in self.listing():
            if node.name == GIT_MODULES:
                submodules |= _submodules_in(node)
            elif not (isinstance(node, Folder) and any(map(node.has, ENVIRONMENT_SIGNS))):
                kept.append(node)
        if submodules:
            kept = [_among_submodules(node, submodules) for node in kept]
        return sorted(kept, key=lambda node: node.name)

    @property
    def is_run(self) -> bool:
        return self.has(_RUN_STORE)

    def walk(self, prefix: str = "") -> Iterator[tuple[str, File | Gap]]:
        """Yield every file and link below, with its path. A run's bots are skipped."""
        if prefix.count("/") > limits.FOLDER_DEPTH:
            raise Refused(
                f"{self.origin} is more than {limits.FOLDER_DEPTH} folders deep. "
                "Hand in the bot with fewer folders around it."
            )
        for node in self.children:
            if not isinstance(node, Folder):
                yield prefix + node.name, node
            elif not (node.is_run or (self.is_run and node.name == _RUN_ENTRIES)):
                yield from node.walk(f"{prefix}{node.name}/")


Node = File | Gap | Folder


def _submodules_in(node: Node) -> set[str]:
    if not isinstance(node, File) or node.size > limits.MB:
        return set()
    return set(_SUBMODULE_PATH.findall(node.read().decode(errors="replace")))


def _among_submodules(node: Node, paths: set[str]) -> Node:
    """Make a gap of a submodule that was never fetched, and pass deeper paths on."""
    if not isinstance(node, Folder):
        return node
    if node.name in paths and not node.children:
        return Gap(node.name, node.origin, GapKind.SUBMODULE)
    steps = (path.partition("/") for path in paths)
    below = frozenset(rest for first, _, rest in steps if first == node.name and rest)
    return replace(node, submodules=below) if below else node


def folder_of(name: str, origin: str, nodes: Iterable[Node]) -> Folder:
    return Folder(name, origin, tuple(nodes).__iter__)


def on_disk(path: Path, hides: Hides | None = None) -> File | Folder:
    """Return the file or folder at a path. It may be a link, because the user named it."""
    name = name_of(path)
    if path.is_dir():
        return Folder(name, str(path), partial(_list, path, hides), partial(_exists, path))
    return File(name, str(path), path.stat().st_size, partial(_open, path))


def name_of(path: Path) -> str:
    """The name of a file or folder, even if the path is `.`. A link keeps its own name."""
    return _decoded_name(Path(os.path.abspath(path)).name)  # noqa: PTH100


def _decoded_name(name: str) -> str:
    # `unzip` leaves cp949 names as they are, and macOS takes Korean syllables apart.
    if any("\udc80" <= letter <= "\udcff" for letter in name):
        name = decode_text(os.fsencode(name))
    return unicodedata.normalize("NFC", name)


def _exists(folder: Path, name: str) -> bool:
    return os.path.lexists(folder / name)


def _list(folder: Path, hides: Hides | None) -> Iterator[Node]:
    try:
        for path in folder.iterdir():
            if is_ignored(path.name) or (hides and hides(path)):
                continue
            if path.is_symlink() or not (path.is_file() or path.is_dir()):
                yield Gap(_decoded_name(path.name), str(path))
            else:
                yield on_disk(path, hides)
    except OSError as error:
        raise unreadable(folder, error) from None


def _open(path: Path) -> IO[bytes]:
    try:
        return path.open("rb")
    except OSError as error:
        raise unreadable(path, error) from None


def unreadable(path: Path, error: OSError) -> Refused:
    return Refused(f"{path} cannot be read: {error.strerror}. Check it and its permissions.")
