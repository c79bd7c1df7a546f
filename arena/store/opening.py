"""Opens a store for reading, without changing it, or says why that cannot be done."""

import shutil
import sqlite3
import struct
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from arena.errors import ArenaError, UsageError
from arena.store import layout

# SQLite's file header: magic, page size, page count, user version, application id.
_HEADER = struct.Struct(">16sH10xI28xI4xI")


def open_store(folder: Path, cleanup: ExitStack) -> sqlite3.Connection:
    """The connection sees the run as it is now, however many games are added meanwhile."""
    path = folder / layout.STORE
    try:
        if not path.is_file():
            what = f"holds no {layout.STORE}" if folder.is_dir() else "is not a folder"
            raise UsageError(f"{folder} {what}. Name a folder that `arena run` made.")
        _check_header(path)
        try:
            return _connect(path, cleanup)
        except sqlite3.OperationalError:
            # A run that was killed leaves a journal, which SQLite reads only where it can write.
            spare = Path(cleanup.enter_context(TemporaryDirectory(prefix="arena-")))
            for part in (path, _journal(path)):
                if part.exists():
                    shutil.copyfile(part, spare / part.name)
            return _connect(spare / path.name, cleanup)
    except OSError as error:
        raise ArenaError(f"{path} cannot be read: {error.strerror}.") from None
    except sqlite3.Error as error:
        raise damaged(folder, error) from None


def damaged(folder: Path, cause: object) -> ArenaError:
    return ArenaError(
        f"{folder / layout.STORE} is damaged ({cause}). Restore it from a copy of the run."
    )


def _journal(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def _connect(path: Path, cleanup: ExitStack) -> sqlite3.Connection:
    uri = f"{path.resolve().as_uri()}?mode=ro"
    db = cleanup.enter_context(closing(sqlite3.connect(uri, uri=True, isolation_level=None)))
    db.execute("BEGIN")
    db.execute("SELECT count(*) FROM meta").fetchone()
    return db


def _check_header(path: Path) -> None:
    with path.open("rb") as file:
        header = file.read(_HEADER.size)
    if len(header) < _HEADER.size and b"SQLite format 3".startswith(header[:15]):
        raise damaged(path.parent, "it is cut short")
    magic, page_size, pages, version, application = _HEADER.unpack(header.ljust(_HEADER.size))
    if magic != b"SQLite format 3\0" or application != layout.APPLICATION_ID:
        raise ArenaError(
            f"{path} was not written by the arena. Name a folder that `arena run` made."
        )
    if version > layout.FORMAT_VERSION:
        raise ArenaError(
            f"{path} is in format {version}, and this arena reads up to {layout.FORMAT_VERSION}. "
            "Install a newer quacks-arena to open it."
        )
    if path.stat().st_size < pages * page_size and not _journal(path).exists():
        raise damaged(path.parent, "it is cut short")
