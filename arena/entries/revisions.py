"""`brewer@HEAD~1`: a bot as of a commit."""

import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, NamedTuple

from arena.course_sites.detection import as_download
from arena.entries.entry import Entry
from arena.entries.parameters import exists_as_written, split_parameters
from arena.errors import UsageError
from arena.file_tree.limits import Refused
from arena.file_tree.names import python_stem
from arena.file_tree.nodes import File, Folder, Gap, Node, name_of, on_disk
from arena.records.hand_in import short_hash
from arena.source.mentions import Mentions
from arena.system.files import expand_home
from arena.system.programs import find_program
from arena.text.english import listed

if TYPE_CHECKING:
    from arena.file_tree.commits import Repository


class Committed(NamedTuple):
    """A file or a folder as of a commit."""

    node: File | Folder
    parent: Folder | None
    commit: str
    """The commit's full hash."""


def split_revision(spec: str) -> tuple[str, str]:
    """Split a `BOT` into its path and its revision. A path that exists has none.

    Either part may hold an `@`, so the path is the longest that exists, or else the shortest.

    >>> split_revision(".@HEAD@{1}"), split_revision("gone.py@v1"), split_revision("mine.py")
    (('.', 'HEAD@{1}'), ('gone.py', 'v1'), ('mine.py', ''))
    """
    marks = [at for at in range(1, len(spec) - 1) if spec[at] == "@"]
    if not marks or exists_as_written(spec):
        return spec, ""
    existing = [at for at in marks if exists_as_written(spec[:at])]
    others = [at for at in marks if not _is_in_a_folders_name(spec, at)]
    at = existing[-1] if existing else others[0] if others else 0
    return (spec[:at], spec[at + 1 :]) if at else (spec, "")


def _is_in_a_folders_name(spec: str, at: int) -> bool:
    """Whether this `@` is in the name of a folder that exists."""
    end = re.search(r"[/\\]", spec[at:])
    return bool(end and exists_as_written(spec[: at + end.start()]))


def path_in(spec: str) -> Path:
    """The path in a `BOT`, without its revision and parameters."""
    return expand_home(split_revision(split_parameters(spec)[0])[0])


@contextmanager
def as_of(place: str, revision: str) -> Iterator[Committed]:
    """Find a path in a commit. It need not exist today. Its files can be read inside the block."""
    from arena.file_tree.commits import GitError, Repository  # Most commands start no process.

    spec, path = f"{place}@{revision}", expand_home(place)
    full = path.resolve()
    folder = next(folder for folder in (full, *full.parents) if folder.is_dir())
    _refuse_downloads(folder, spec)
    if not (git := find_program("git")):
        raise UsageError(f"{spec} is not a file or a folder. As a commit it needs git: install it.")
    with ExitStack() as cleanup:
        repository = Repository(git, folder, cleanup)
        try:
            prefix = PurePosixPath(repository.prefix())
            inner = prefix.joinpath(*full.relative_to(folder).parts)
            if not (commit := repository.commit_of(revision)):
                raise UsageError(_no_such_commit(place, revision, repository))

            def origin_of(other: PurePosixPath) -> str:
                return f"{os.path.normpath(path / os.path.relpath(other, inner))}@{revision}"

            top_name = name_of(full.parents[len(inner.parts) - 1] if inner.parts else path)
            top = repository.folder(commit, top_name, origin_of)
        except GitError as error:
            raise UsageError(
                f"{spec} is not a file or a folder, and git cannot read {place} as of {revision}. "
                f"It says: {error}"
            ) from None
        node, parent = _at(top, inner)
        if node is None:
            raise UsageError(
                f"{spec} is no bot: the commit {short_hash(commit)} has no {inner}. "
                "Commit it first, or name what that commit has."
            )
        if isinstance(node, Gap):
            raise UsageError(node.kind.explain(spec))
        yield Committed(node, parent, commit)


def _at(top: Folder, path: PurePosixPath) -> tuple[Node | None, Folder | None]:
    """Return what is at a path, and the folder that holds it."""
    node: Node | None = top
    parent = None
    for step in path.parts:
        if not isinstance(node, Folder):
            return None, None
        name, parent = unicodedata.normalize("NFC", step), node
        node = next((child for child in parent.children if child.name == name), None)
    return node, parent


def _no_such_commit(place: str, revision: str, repository: "Repository") -> str:
    advice = "`git log --oneline --all` lists those that it has."
    if repository.commit_of(f"origin/{revision}"):
        advice = f"Did you mean {place}@origin/{revision}?"
    elif repository.is_shallow():
        advice = "This is a shallow clone. Clone all of it, or in CI set `fetch-depth: 0`."
    return (
        f"{place}@{revision} is not a file or a folder, and the repository has no commit called "
        f"{revision}. {advice}"
    )


def uncommitted_notes(entry: Entry, place: str, committed: Committed) -> list[str]:
    """Name the files that a committed bot asks for and lacks, and that its author has on disk."""
    path = expand_home(place)
    then = committed.node if path.is_dir() else committed.parent
    with suppress(OSError, Refused):
        names = {node.name for _, node in then.walk()} if isinstance(then, Folder) else set()
        folder = on_disk(path if path.is_dir() else path.parent)
        assert isinstance(folder, Folder)
        mentions = Mentions.of(entry.main, entry.files)
        lacking = [
            inner
            for inner, node in folder.walk()
            if isinstance(node, File) and node.name not in names and mentions.asks_for(inner)
            if path.is_dir() or inner == f"{python_stem(node.name)}.py"
        ]
        if lacking:
            return [f"asks for what is in the folder, but not in that commit: {listed(lacking, 8)}"]
    return []


def _refuse_downloads(folder: Path, spec: str) -> None:
    """Refuse to run git in a course site's download, where a student wrote the `.git`."""
    for inner in (folder, *folder.parents)[:-1]:
        with suppress(OSError, Refused):
            parent = on_disk(inner.parent)
            download = as_download(parent) if isinstance(parent, Folder) else None
            claimed = download.claimed if download and not download.may_be_chance else ()
            if any(node.origin == str(inner) for node in claimed):
                raise UsageError(
                    f"{spec} lies in a course site's download, where git is never run. "
                    "Name the folder without the @ and what follows."
                )
