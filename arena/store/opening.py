"""Opens a store for reading, without changing it, or says why that cannot be done."""

import shutil
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from arena.errors import ArenaError, UsageError
from arena.store import layout


def open_store(folder: Path, cleanup: ExitStack) -> sqlite3.Connection:
    """Connect to a run's store. The connection does not see games that are added later."""
    path = folder / layout.STORE
    try:
        if not path.is_file():
            what = f"holds no {layout.STORE}" if folder.is_dir() else "is not a folder"
            raise UsageError(f"{folder} {what}. Name a folder that `arena run` made.")
        try:
            return _connect(path, cleanup)
        except sqlite3.OperationalError:
            # A run that was killed leaves a journal, which SQLite reads only where it can write.
            spare = Path(cleanup.enter_context(TemporaryDirectory(prefix="arena-")))
            for part in (path, path.with_name(f"{path.name}-wal")):
                if part.exists():
                    shutil.copyfile(part, spare / part.name)
            return _connect(spare / path.name, cleanup)
    except OSError as error:
        raise ArenaError(f"{path} cannot be read: {error.strerror}.") from None
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise damaged(folder, error) from None


def damaged(folder: Path, cause: object) -> ArenaError:
    return ArenaError(
        f"{folder / layout.STORE} is damaged ({cause}). Restore it from a copy of the run."
    )


def _connect(path: Path, cleanup: ExitStack) -> sqlite3.Connection:
    uri = f"{path.resolve().as_uri()}?mode=ro"
    db = cleanup.enter_context(closing(sqlite3.connect(uri, uri=True, isolation_level=None)))
    db.execute("BEGIN")
    pages, page_size, version, application = (
        db.execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("page_count", "page_size", "user_version", "application_id")
    )
    if not pages or path.stat().st_size % page_size:
        raise damaged(path.parent, "it is cut short")
    if application != layout.APPLICATION_ID:
        raise ArenaError(
            f"{path} was not written by the arena. Name a folder that `arena run` made."
        )
    if version > layout.FORMAT_VERSION:
        raise ArenaError(
            f"{path} is in format {version}, and this arena reads up to {layout.FORMAT_VERSION}. "
            "Install a newer quacks-arena to open it."
        )
    return db
