"""Reads a commit of a git repository as a folder, with the `git` client. Nothing is checked out.

A repository's own settings can name programs to run: filters, hooks, and commands to fetch with.
So only commands that read stored objects are used, and none may fetch.
"""

import io
import os
import re
import subprocess
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from arena.errors import ArenaError
from arena.file_tree.limits import Refused
from arena.file_tree.names import is_ignored
from arena.file_tree.nodes import File, Folder, Gap, Node, on_disk
from arena.records.gaps import GapKind

_LINK_MODE, _SUBMODULE_MODE = "120000", "160000"
_LFS_POINTER = re.compile(rb"version https://git-lfs\S+\s+oid sha256:([0-9a-f]{64})\s")
_LFS_POINTER_SIZES = range(100, 200)
_OF_ANOTHER_REPOSITORY = ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY")
"""Git sets these for a hook, which may well run the arena."""

OriginOf = Callable[[PurePosixPath], str]
"""Says how a user would write a path of the commit."""


class GitError(ArenaError):
    """Git has refused. The message is its own."""


class _Object(NamedTuple):
    mode: str
    id: str
    size: int


class Repository:
    """The repository around a folder. Its files can be read until `cleanup` is closed."""

    def __init__(self, git: Path, folder: Path, cleanup: ExitStack) -> None:
        self._git, self._folder, self._cleanup = git, folder, cleanup
        self._environment = {
            name: value for name, value in os.environ.items() if name not in _OF_ANOTHER_REPOSITORY
        } | {"GIT_ALLOW_PROTOCOL": "none", "GIT_NO_LAZY_FETCH": "1"}

    def prefix(self) -> str:
        """The path from the repository's top to the folder, such as "" or "src/"."""
        return unicodedata.normalize("NFC", self._ask("rev-parse", "--show-prefix"))

    def is_shallow(self) -> bool:
        return self._ask("rev-parse", "--is-shallow-repository") == "true"

    def commit_of(self, revision: str) -> str:
        """The full hash of a revision, or "" if there is no such commit."""
        if revision.startswith("-"):  # Git would take it for an option.
            return ""
        try:
            # In two steps, since a suffix would become a part of `:/text`.
            found = self._ask("rev-parse", "--verify", revision)
            commit = self._ask("rev-parse", "--verify", f"{found}^{{commit}}")
        except GitError:
            return ""
        return commit if commit.isalnum() else ""  # `^HEAD` gives a hash with a ^.

    def folder(self, commit: str, name: str, origin_of: OriginOf) -> Folder:
        """The top folder as of a commit."""
        folders: dict[str, dict[str, _Object | None]] = defaultdict(dict)
        listing = self._ask("ls-tree", "-r", "-t", "-l", "-z", "--full-tree", commit)
        for line in filter(None, listing.split("\0")):
            facts, _, text = line.partition("\t")
            mode, kind, id, size = facts.split()
            path = PurePosixPath(unicodedata.normalize("NFC", text))
            found = _Object(mode, id, int(size) if size.isdecimal() else 0)
            folders[str(path.parent)][path.name] = None if kind == "tree" else found
        folders["."][".git"] = None  # As in a checkout, it shows that this is a project.

        def folder_at(path: PurePosixPath) -> Folder:
            def nodes() -> Iterator[Node]:
                for child, found in folders[str(path)].items():
                    if not is_ignored(child):
                        inner = path / child
                        yield self._node(found, inner, origin_of) if found else folder_at(inner)

            has = folders[str(path)].__contains__
            return Folder(path.name or name, origin_of(path), nodes, has)

        return folder_at(PurePosixPath())

    def _node(self, found: _Object, path: PurePosixPath, origin_of: OriginOf) -> Node:
        name, origin = path.name, origin_of(path)
        if found.mode == _LINK_MODE:
            return Gap(name, origin)
        if found.mode == _SUBMODULE_MODE:
            for submodule in self._submodules():
                if submodule.commit_of(found.id):
                    return submodule.folder(found.id, name, lambda inner: origin_of(path / inner))
            return Gap(name, origin, GapKind.SUBMODULE)
        if found.size in _LFS_POINTER_SIZES and (file := self._in_lfs(found, origin)):
            return replace(on_disk(file), name=name, origin=origin)
        return File(name, origin, found.size, partial(self._open, found, origin))

    def _submodules(self) -> Iterator["Repository"]:
        """Yield every fetched submodule, since git keeps each under a path that may be outdated."""
        for parent, folders, files in os.walk(self._git_folder / "modules"):
            if "HEAD" in files:
                folders.clear()
                yield Repository(self._git, Path(parent), self._cleanup)

    def _in_lfs(self, found: _Object, origin: str) -> Path | None:
        """The file that Git LFS has fetched for this object, if it is a pointer."""
        store = self._git_folder / "lfs" / "objects"
        if store.is_dir() and (pointer := _LFS_POINTER.match(self._open(found, origin).read())):
            digest = pointer[1].decode()
            file = store / digest[:2] / digest[2:4] / digest
            return file if file.is_file() and not file.is_symlink() else None
        return None

    def _open(self, found: _Object, origin: str) -> IO[bytes]:
        reader = self._reader
        assert reader.stdin
        assert reader.stdout
        try:
            reader.stdin.write(f"{found.id}\n".encode())
            reader.stdin.flush()
            _, _, size = reader.stdout.readline().split()
            return io.BytesIO(reader.stdout.read(int(size) + 1)[:-1])
        except (OSError, ValueError):
            raise Refused(f"{origin} is missing from this clone. Clone it again, whole.") from None

    @cached_property
    def _git_folder(self) -> Path:
        return self._folder / self._ask("rev-parse", "--git-common-dir")

    @cached_property
    def _reader(self) -> "subprocess.Popen[bytes]":
        return self._cleanup.enter_context(self._start("cat-file", "--batch"))

    def _ask(self, *words: str) -> str:
        with self._start(*words, errors=subprocess.PIPE) as process:
            answer, complaint = process.communicate()
        if process.returncode:
            message = complaint.decode(errors="replace").replace("fatal: ", "")
            raise GitError(" ".join(message.split()))
        return answer.decode(errors="replace").removesuffix("\n")

    def _start(self, *words: str, errors: int = subprocess.DEVNULL) -> "subprocess.Popen[bytes]":
        return subprocess.Popen(
            [self._git, "-c", "core.fsmonitor=false", "-C", self._folder, *words],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            env=self._environment,
        )
