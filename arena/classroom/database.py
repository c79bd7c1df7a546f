"""A league's SQLite file: its tables, and transactions on it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from arena.errors import ArenaError, UsageError
from arena.system.modes import make_private

FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"QULG", "big")
STORE = "league.sqlite"
RUNS = "runs"

SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};

CREATE TABLE members (
    member INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, alias TEXT NOT NULL UNIQUE,
    on_roster INTEGER NOT NULL,
    removed TEXT NOT NULL DEFAULT '',       -- Why.
    version INTEGER NOT NULL DEFAULT 0,     -- The one that plays.
    chosen_among INTEGER NOT NULL DEFAULT 0,  -- No version up to this one can displace it.
    last_add INTEGER NOT NULL DEFAULT 0,    -- The event in which they last handed in.
    missed INTEGER NOT NULL DEFAULT 0,      -- The newest download had nothing from them.
    token_hash TEXT UNIQUE
);
CREATE TABLE identities (
    member INTEGER NOT NULL, name TEXT NOT NULL, id TEXT NOT NULL, site TEXT NOT NULL,
    UNIQUE (member, name, id, site)
);
CREATE TABLE versions (
    member INTEGER, version INTEGER, added TEXT NOT NULL, origin TEXT NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('waiting', 'ready', 'rejected')),
    size INTEGER NOT NULL, checksum TEXT NOT NULL DEFAULT '', main TEXT NOT NULL DEFAULT '',
    notes TEXT NOT NULL DEFAULT '[]', problems TEXT NOT NULL DEFAULT '[]', trial TEXT,
    upload TEXT,                            -- The hash of the file as it was uploaded.
    PRIMARY KEY (member, version)
);
CREATE INDEX waiting ON versions (added) WHERE status = 'waiting';
CREATE TABLE hand_ins (
    member INTEGER NOT NULL, version INTEGER NOT NULL, id TEXT NOT NULL, late INTEGER NOT NULL,
    download TEXT NOT NULL
);
CREATE INDEX hand_ins_by_member ON hand_ins (member);
CREATE TABLE files (
    member INTEGER, version INTEGER, path TEXT, hash TEXT NOT NULL,
    PRIMARY KEY (member, version, path)
);
CREATE TABLE contents (hash TEXT PRIMARY KEY, content BLOB NOT NULL);
CREATE TABLE events (
    event INTEGER PRIMARY KEY, time TEXT NOT NULL, member INTEGER, kind TEXT NOT NULL,
    detail TEXT NOT NULL
);
CREATE TABLE runs (
    run INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, is_named INTEGER NOT NULL,
    started TEXT NOT NULL, has_games INTEGER NOT NULL, request TEXT NOT NULL,
    field TEXT NOT NULL, games INTEGER NOT NULL,
    standings TEXT                          -- NULL until it is finished.
);
"""


def is_league(folder: Path) -> bool:
    return os.path.isfile(folder / STORE)  # noqa: PTH113  (it never raises)


@contextmanager
def transaction(folder: Path, write: bool = False) -> Iterator[sqlite3.Connection]:
    """Open the league for one transaction, so that any thread or process may have its own."""
    path = folder / STORE
    if not is_league(folder):
        raise UsageError(f"{folder} is not a league. Name a folder that `arena league new` made.")
    try:
        with closing(sqlite3.connect(path, timeout=60, isolation_level=None)) as db:
            db.row_factory = sqlite3.Row
            db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            _require_known_format(db, path)
            if write:  # Earlier releases left a league open to all, and so may a copy.
                make_private(folder)
                make_private(path)
            yield db
            db.execute("COMMIT")
    except sqlite3.OperationalError as error:
        raise ArenaError(
            f"{path} cannot be used: {error}. Nothing was changed. Is the disk full, or read-only?"
        ) from None
    except sqlite3.DatabaseError as error:
        raise ArenaError(f"{path} is damaged ({error}). Restore it from a copy.") from None


def _require_known_format(db: sqlite3.Connection, path: Path) -> None:
    if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise ArenaError(f"{path} is empty, or is not the arena's. Restore it from a copy.")
    if (version := db.execute("PRAGMA user_version").fetchone()[0]) > FORMAT_VERSION:
        raise ArenaError(
            f"{path} is in format {version}, and this arena reads up to {FORMAT_VERSION}. "
            "Install a newer quacks-arena to open it."
        )
