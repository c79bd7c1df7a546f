"""Checks a place before the work, and then writes there whole or not at all."""

import os
import re
import secrets
import stat
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryFile
from time import time

from arena.classroom import database
from arena.errors import ArenaError
from arena.options import StrPath
from arena.saving.kinds import CODE, Kind, is_site_index, is_workshop_index
from arena.store import layout
from arena.system.files import rename
from arena.system.interrupts import ctrl_c_postponed
from arena.system.modes import PRIVATE_FILE, PRIVATE_FOLDER

Pieces = Iterable[str | bytes]

STORES = (layout.STORE, database.STORE)

_CODE = re.compile(r".*\.(py|ipynb)(\.txt)?", re.IGNORECASE)
_DASH = Path("-")
_DRAFT = ".arena-draft-"
_ABANDONED_AFTER = 24 * 3600


@dataclass(frozen=True)
class Output:
    """A file to be written. Making one raises ArenaError if it may not be, or cannot be."""

    path: Path
    kind: Kind
    is_private: bool = False
    """Whether only its owner may read the file."""
    inputs: Sequence[StrPath] = ()
    """The files and folders that the command reads."""
    is_our_name: bool = False
    """Whether we chose the name, not the user. If so, only a file of ours is replaced."""
    makes_folders: bool = False

    def __post_init__(self) -> None:
        if self.path == _DASH or (self.makes_folders and _DASH in self.path.parents):
            raise ArenaError(
                "- does not mean standard output here. Give a name. A command that can print its "
                "result does so if you leave out -o."
            )
        with _errors_naming(self.path):
            if _is_stream(self.path):
                return
            place = _real(self.path)
            if why := self._why_not_here(place) or self._why_not_replace(place):
                raise ArenaError(f"{self.path} {why}")
            TemporaryFile(dir=_nearest_folder(place)).close()

    def write(self, pieces: Pieces) -> Path:
        save([(self, pieces)])
        return self.path

    def _why_not_here(self, place: Path) -> str:
        if place.name.casefold().startswith(STORES):
            return "has the name of a run's or a league's database. Choose another name."
        if _CODE.fullmatch(place.name) and self.kind is not CODE:
            return "has the name of a bot's file. Choose another name."
        if layout.is_among_entries(place):
            return layout.AMONG_ENTRIES
        if not (self.makes_folders or place.parent.is_dir()):
            return f"cannot be written: there is no folder {self.path.parent}. Make it first."
        if self.is_private and (site := _site_around(place)):
            return f"is private, and {site} is a site that gets posted. Choose another place."
        return ""

    def _why_not_replace(self, place: Path) -> str:
        if not place.exists():
            # A run that somebody sent may have a link that leads anywhere.
            is_link = self.is_our_name and self.path.is_symlink()
            return "is a link to a file that is not there. Remove it." if is_link else ""
        if place.is_dir():
            return "is a folder, and is in the way. Choose another name."
        inputs = [Path(path) for path in self.inputs if os.path.exists(path)]  # noqa: PTH110
        if any(map(place.samefile, inputs)):
            return "is read by this command, and is left alone. Choose another name."
        if not os.access(place, os.W_OK):
            return "is read-only, and is left alone. Choose another name."
        # An empty file has nothing to lose, but a link to one could lead anywhere.
        is_empty = place.stat().st_size == 0 and not self.path.is_symlink()
        if self.kind.is_earlier_output(place) or (is_empty and self.is_our_name):
            return ""
        if self.is_our_name:
            return "is not this command's own, and is left alone. Move it, or write elsewhere."
        if not (is_empty or self.kind.is_alike(place)):
            return (
                f"holds something else, and is left alone. This command replaces only "
                f"{self.kind.name}. Choose another name."
            )
        for folder in place.parents:
            if _has_store(folder) or any(map(folder.samefile, inputs)):
                return f"belongs to {folder}, and is left alone. Choose another name."
        return ""


def new_code_file(path: Path) -> Output:
    """A bot or a test to be written. Its user may have edited one that exists, so that stays."""
    if os.path.lexists(path):
        raise ArenaError(f"{path} exists already, and is left alone. Pick another name.")
    return Output(path, CODE)


def save(files: Iterable[tuple[Output, Pieces]]) -> None:
    """Write these files: all of them, or after an error or a Ctrl-C, none."""
    drafts: dict[Path, Output] = {}
    try:
        for output, pieces in files:
            content = map(encoded, pieces)
            if _is_stream(output.path):
                with _errors_naming(output.path), output.path.open("ab") as stream:
                    stream.writelines(content)
                continue
            folder = _nearest_folder(_real(output.path))
            if not drafts:
                _remove_abandoned_drafts(folder)
            draft = folder / f"{_DRAFT}{secrets.token_hex(6)}"
            drafts[draft] = output
            with _errors_naming(output.path):
                _write_draft(draft, output, content)
        with ctrl_c_postponed():
            for draft, output in drafts.items():
                with _errors_naming(output.path):
                    place = _real(output.path)
                    _make_folder(place.parent, PRIVATE_FOLDER if output.is_private else 0o777)
                    rename(draft, place)
    finally:
        with ctrl_c_postponed():
            for draft in drafts:
                with suppress(OSError):
                    draft.unlink()


def encoded(piece: str | bytes) -> bytes:
    return piece.encode() if isinstance(piece, str) else piece


def _write_draft(draft: Path, output: Output, content: Iterable[bytes]) -> None:
    """Write a draft with the mode of the file that it replaces, or else by the umask."""
    widest = PRIVATE_FILE if output.is_private else 0o666
    old_mode = stat.S_IMODE(output.path.stat().st_mode) & widest if output.path.exists() else None
    mode = widest if old_mode is None else old_mode
    with open(draft, "xb", opener=lambda path, flags: os.open(path, flags, mode)) as stream:
        stream.writelines(content)
        stream.flush()
        os.fsync(stream.fileno())  # Some disks say only now that they are full.
    if old_mode is not None:
        with suppress(OSError):  # A memory stick has no modes.
            draft.chmod(old_mode)


def _remove_abandoned_drafts(folder: Path) -> None:
    """Remove the drafts that a `kill -9` or a power cut left."""
    for draft in folder.glob(f"{_DRAFT}*"):
        with suppress(OSError):
            if time() - draft.stat().st_mtime > _ABANDONED_AFTER:
                draft.unlink()


def _make_folder(folder: Path, mode: int) -> None:
    if not folder.exists():
        _make_folder(folder.parent, mode)
        folder.mkdir(mode, exist_ok=True)


@contextmanager
def _errors_naming(path: Path) -> Iterator[None]:
    """Turn the system's refusal into an error that names the file."""
    try:
        yield
    except OSError as error:
        raise ArenaError(f"{path} cannot be written: {error.strerror}. Choose another.") from None


def _is_stream(path: Path) -> bool:
    """Whether a path is a device or a pipe. /dev/stdout is one even if it leads to a file."""
    is_device = path.parent.as_posix() in ("/dev", "/dev/fd") or not path.is_file()
    return is_device and path.exists() and not path.is_dir()


def _real(path: Path) -> Path:
    """The file that a path leads to, through any links."""
    return Path(os.path.realpath(path))  # Path.resolve raises on a loop of links.


def _nearest_folder(place: Path) -> Path:
    return next((folder for folder in place.parents if folder.exists()), place.parent)


def _has_store(folder: Path) -> bool:
    return any((folder / name).exists() for name in STORES)


def _site_around(place: Path) -> Path | None:
    """The league's site or the workshop that a place lies in. No run or league is part of one."""
    for folder in takewhile(lambda folder: not _has_store(folder), place.parents):
        with suppress(OSError):
            if is_site_index(index := folder / "index.html") or is_workshop_index(index):
                return folder
    return None
