"""A league's SQLite file, and transactions on it."""

import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from arena.classroom import format_1
from arena.classroom.schema import APPLICATION_ID, FORMAT_VERSION, STATEMENTS, TABLES
from arena.errors import ArenaError, UsageError
from arena.system.files import rename
from arena.system.modes import PRIVATE_FILE, make_private

STORE = "league.sqlite"
KEPT_COPY = f"{STORE}.format-1"
"""The file as it was before it was migrated."""
CONTEST = "contest.toml"
RUNS = "runs"
PAGES = "pages"

_ORPHANS = (
    "students WHERE member NOT IN (SELECT member FROM members)",
    "hand_ins LEFT JOIN versions USING (member, version) WHERE status IS NULL",
    "versions WHERE member NOT IN (SELECT member FROM members)",
    "versions GROUP BY member HAVING min(version) != 1 OR max(version) != count(*)",
    "students WHERE student NOT IN (SELECT student FROM identities)",
    "members WHERE is_team AND member NOT IN (SELECT team FROM identities)",
)


def is_league(folder: Path) -> bool:
    return os.path.isfile(folder / STORE)  # noqa: PTH113  (it never raises)


@contextmanager
def transaction(folder: Path, write: bool = False) -> Iterator[sqlite3.Connection]:
    """Open the league for one transaction, so that any thread or process may have its own."""
    path = folder / STORE
    if not is_league(folder):
        raise UsageError(f"{folder} is not a league. Name a folder that `arena league new` made.")
    with _errors_naming(path), ExitStack() as cleanup:
        db = cleanup.enter_context(_connection(path))
        if _format_of(db, path) < FORMAT_VERSION:
            db = _migrated(db, folder, write, cleanup)
        db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        if write:  # Earlier releases left a league open to all, and so may a copy.
            make_private(folder)
            make_private(path)
        yield db
        db.execute("COMMIT")


@contextmanager
def new_database(file: Path) -> Iterator[sqlite3.Connection]:
    """Make the tables in an empty file, in one transaction with all that the block adds."""
    with _errors_naming(file), _connection(file) as db:
        db.execute("BEGIN")
        for statement in STATEMENTS:
            db.execute(statement)
        db.execute("INSERT INTO meta VALUES ('id', ?)", [secrets.token_hex(8)])
        yield db
        db.execute("COMMIT")


def vacuum(folder: Path) -> None:
    """Write the file anew, so that nothing is left in it of what was deleted."""
    with _errors_naming(folder / STORE), _connection(folder / STORE) as db:
        db.execute("VACUUM")


def require_sound(db: sqlite3.Connection) -> None:
    """Refuse values of the wrong type and rows that lead nowhere, which SQLite lets through."""
    mistyped = []
    for table in TABLES:
        columns = db.execute(f"PRAGMA table_info({table})").fetchall()
        tests = [f"typeof({c['name']}) NOT IN ('null', '{c['type'].lower()}')" for c in columns]
        # A missing table has no columns. The query for it must still be made, and fail.
        mistyped.append(f"{table} WHERE {' OR '.join(tests) or 1}")
    for rows in (*mistyped, *_ORPHANS):
        if db.execute(f"SELECT 1 FROM {rows}").fetchone():
            raise sqlite3.DatabaseError(f"a row of {rows.split()[0]} makes no sense")


@contextmanager
def unpacking(table: str) -> Iterator[None]:
    """Blame the file for a stored value that cannot be read."""
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise sqlite3.DatabaseError(f"a row of {table} cannot be read") from None


@contextmanager
def _connection(path: Path | str) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(path, timeout=60, isolation_level=None)) as db:
        db.row_factory = sqlite3.Row
        db.execute("PRAGMA synchronous = EXTRA")  # Or a power cut could undo a commit.
        db.execute("PRAGMA secure_delete = ON")
        yield db


@contextmanager
def _errors_naming(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        is_damaged = str(error).startswith(("no such", "Could not decode"))
        if isinstance(error, sqlite3.OperationalError) and not is_damaged:
            raise ArenaError(
                f"{path} cannot be used: {error}. Nothing was changed. "
                "Is the disk full, or read-only?"
            ) from None
        raise ArenaError(f"{path} is damaged ({error}). Restore it from a copy.") from None


def _format_of(db: sqlite3.Connection, path: Path) -> int:
    if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise ArenaError(f"{path} is empty, or is not the arena's. Restore it from a copy.")
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT_VERSION:
        raise ArenaError(
            f"{path} is in format {version}, and this arena reads up to {FORMAT_VERSION}. "
            "Install a newer quacks-arena to open it."
        )
    return version


def _migrated(
    db: sqlite3.Connection, folder: Path, write: bool, cleanup: ExitStack
) -> sqlite3.Connection:
    """Bring a league to today's format: on disk, or in memory if it can only be read."""
    path = folder / STORE
    # The modes count too, since they do not hold an administrator back.
    if all(os.access(place, os.W_OK) and place.stat().st_mode & 0o200 for place in (folder, path)):
        db.execute("BEGIN IMMEDIATE")
        if _format_of(db, path) == FORMAT_VERSION:  # Another command came first.
            db.execute("COMMIT")
            return db
        _keep_copy(folder)
    elif write:
        raise sqlite3.OperationalError("it cannot be written")
    else:
        on_disk, db = db, cleanup.enter_context(_connection(":memory:"))
        on_disk.backup(db)
        db.execute("BEGIN")
    with unpacking("format 1"):
        format_1.migrate(db, folder / CONTEST)
    db.execute("COMMIT")
    return db


def _keep_copy(folder: Path) -> None:
    draft = folder / f"{KEPT_COPY}.new"
    try:
        draft.unlink(missing_ok=True)
        draft.touch(PRIVATE_FILE)
        with _connection(folder / STORE) as original, _connection(draft) as copy:
            original.backup(copy)
        rename(draft, folder / KEPT_COPY)
    except OSError as error:
        raise sqlite3.OperationalError(f"no copy can be kept ({error.strerror})") from None
