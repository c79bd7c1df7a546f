"""What one student handed in, read into memory and repaired."""

from dataclasses import dataclass, field
from pathlib import PurePosixPath

from arena.entries import limits
from arena.entries.archives import as_folder
from arena.entries.decoding import readable_source
from arena.entries.entry import MAIN_MARKER, Entry, Skipped
from arena.entries.file_kinds import is_zip, python_stem, wrong_kind
from arena.entries.file_names import portable_paths, usual_paths
from arena.entries.imports import home_of
from arena.entries.limits import Allowance, Refused
from arena.entries.tree import File, Folder, Link


@dataclass
class Submission:
    name: str
    origin: str
    id: str = ""
    notes: list[str] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    main: str = ""
    """Empty until it is known."""
    is_stored: bool = False
    """A run has made this copy."""
    repairs: list[tuple[str, str]] = field(default_factory=list)
    """A path and a note, which matters only if that file ends up in the entry."""
    problems: list[str] = field(default_factory=list)
    """Sentences on what could not be read, which matter most if no bot is found."""

    def add(self, path: str, file: File) -> None:
        if not python_stem(file.name):
            self.files[path] = file.read()
            return
        self.files[path], encoding = readable_source(file.read(limits.SOURCE_BYTES))
        if encoding:
            self.repairs.append((path, f"read {file.name} as {encoding}"))

    def leave_out(self, link: Link) -> None:
        self.notes.append(f"left out {link.name}, which is a link")
        self.problems.append(not_followed(link))

    def rename(self, paths: dict[str, str]) -> None:
        self.files = {paths[path]: content for path, content in self.files.items()}
        self.main = paths.get(self.main, "")
        self.repairs = [(paths[path], note) for path, note in self.repairs]
        for old, new in paths.items():
            if old != new:
                before, after = PurePosixPath(old).name, PurePosixPath(new).name
                note = f"took {before} as {after}" if before != after else f"took {old} as {new}"
                self.repairs.append((new, note))

    def as_entry(self) -> Entry:
        """The main file's folder, without the folders around it."""
        home = "" if self.is_stored else home_of(self.main, self.files)
        # Sources come first, so that they keep their names in a clash.
        kept = sorted(
            (path for path in self.files if path.startswith(home)),
            key=lambda path: (path != self.main, not path.endswith(".py"), path.swapcase()),
        )
        safe = portable_paths(path.removeprefix(home) for path in kept)
        notes = [*self.notes, *(note for path, note in self.repairs if path.startswith(home))]
        notes += (f"took {old} as {new}" for old, new in safe.items() if old != new)
        if outside := len(self.files) - len(kept):
            notes.append(f"took the folder {home} and left out {outside} more outside it")
        files = {new: self.files[home + old] for old, new in sorted(safe.items())}
        main = safe[self.main.removeprefix(home)]
        return Entry(self.name, main, files, self.origin, self.id, tuple(dict.fromkeys(notes)))


def not_followed(link: Link) -> str:
    return f"{link.origin} is a link, and links are not followed. Put the real thing there."


def read_submission(into: Submission, node: File | Folder) -> Submission | Skipped:
    """Fill it from a folder or a zip."""
    try:
        folder = as_folder(node)
        assert folder is not None
        if folder.has(MAIN_MARKER) and _read_stored(into, folder):
            return into
        _read(into, folder, "", Allowance(into.origin))
    except Refused as refusal:
        return Skipped(into.name, str(refusal), into.id)
    into.rename(usual_paths(into.files))
    return into


def _listed(folder: Folder, allowance: Allowance) -> list[tuple[str, File | Link]]:
    """All of it is weighed before any of it is read."""
    found = []
    for path, node in folder.walk():
        allowance.take(node.size if isinstance(node, File) and not is_zip(node.name) else 0)
        if node.name != MAIN_MARKER:
            found.append((path, node))
    return found


def _read_stored(into: Submission, folder: Folder) -> bool:
    """A run's copy of a bot needs no repair, and gets none."""
    nodes = _listed(folder, Allowance(into.origin))
    files = {path: node.read() for path, node in nodes if isinstance(node, File)}
    for marker in folder.children:
        if isinstance(marker, File) and marker.name == MAIN_MARKER:
            main = marker.read().decode(errors="replace").strip()
            if main in files:
                into.main, into.files, into.is_stored = main, files, True
    return into.is_stored


def _read(into: Submission, folder: Folder, prefix: str, allowance: Allowance) -> None:
    for path, node in _listed(folder, allowance):
        path = prefix + path
        if isinstance(node, Link):
            into.leave_out(node)
        elif is_zip(node.name):
            _read_zip(into, node, path, allowance)
        elif path not in into.files:
            into.add(path, node)
        else:
            into.notes.append(f"left out a second {path}, which is {node.origin}")


def _read_zip(into: Submission, file: File, path: str, allowance: Allowance) -> None:
    """A zip with code in it is a folder. Any other is the bot's data."""
    try:
        inner = as_folder(file)
        assert inner is not None
        names = [node.name for _, node in inner.walk()]
    except limits.BeyondLimits:
        raise
    except Refused as refusal:
        into.notes.append(f"left out {file.name}, which cannot be opened")
        into.problems.append(str(refusal))
        return
    if any(python_stem(name) or is_zip(name) for name in names):
        # A zipped folder keeps its own name, so that a zipped package can be imported.
        wrapped = len(inner.children) == 1 and isinstance(inner.children[0], Folder)
        prefix = path.removesuffix(file.name) if wrapped else path[: -len(".zip")] + "/"
        _read(into, inner, prefix, allowance)
    else:
        allowance.take(file.size)
        into.add(path, file)
        into.problems += (
            f"{name} in {file.name} {wrong_kind(name)}" for name in names if wrong_kind(name)
        )
