"""`brewer@HEAD~1`: a bot as of a commit."""

import os
import unicodedata
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from arena.course_sites.detection import as_download
from arena.entries.parameters import split_parameters
from arena.errors import UsageError
from arena.file_tree.limits import Refused
from arena.file_tree.nodes import File, Folder, Gap, Node, name_of, on_disk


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
    if not marks or _exists(spec):
        return spec, ""
    in_a_name = [at for at in marks if not (at < spec.rfind("/") and _exists_past(spec, at))]
    at = next((at for at in reversed(marks) if _exists(spec[:at])), next(iter(in_a_name), 0))
    return (spec[:at], spec[at + 1 :]) if at else (spec, "")


def _exists_past(spec: str, at: int) -> bool:
    """Whether this `@` is in the name of a folder that exists."""
    return _exists(spec[: spec.index("/", at)])


def _exists(path: str) -> bool:
    return os.path.exists(os.path.expanduser(path))  # noqa: PTH110, PTH111  (they never raise)


def path_in(spec: str) -> Path:
    """The path in a `BOT`, without its revision and parameters."""
    return Path(split_revision(split_parameters(spec)[0])[0]).expanduser()


@contextmanager
def as_of(place: str, revision: str) -> Iterator[Committed]:
    """Find a path in a commit. It need not exist today. Its files can be read inside the block."""
    from arena.file_tree.commits import GitError, Repository  # Most commands start no process.

    spec, path = f"{place}@{revision}", Path(place).expanduser()
    full = path.resolve()
    folder = next(folder for folder in (full, *full.parents) if folder.is_dir())
    _refuse_downloads(folder, spec)
    with ExitStack() as cleanup:
        repository = Repository(folder, cleanup)
        try:
            inner = PurePosixPath(repository.prefix(), *full.relative_to(folder).parts)
            if not (commit := repository.commit_of(revision)):
                raise UsageError(_no_such_commit(spec, revision, repository.is_shallow()))
            top = repository.folder(commit, name_of(path), spec)
        except FileNotFoundError:
            raise UsageError(f"{spec} needs git, which is not installed. Install it.") from None
        except GitError as error:
            raise UsageError(
                f"{spec} is not a file or a folder, and git cannot read {place} as of {revision}. "
                f"It says: {error}"
            ) from None
        node, parent = _at(top, inner)
        if node is None:
            raise UsageError(
                f"{spec} is no bot: the commit {commit[:7]} has no {inner}. "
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


def _no_such_commit(spec: str, revision: str, is_shallow: bool) -> str:
    advice = (
        "This clone lacks its history: run `git fetch --unshallow`, or set `fetch-depth: 0` in CI."
        if is_shallow
        else "`git log --oneline --all` lists those that it has."
    )
    return f"{spec} is no bot: that repository has no commit called {revision}. {advice}"


def _refuse_downloads(folder: Path, spec: str) -> None:
    """A `.git` that came in a download was written by a student, so git is never run there."""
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
