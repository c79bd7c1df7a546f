"""Adds games to a run. There is one writer at a time, and each addition is all or nothing."""

import json
import shutil
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import datetime
from functools import cached_property
from pathlib import Path

from arena.entries.entry import BUILT_IN, Entry, Skipped
from arena.entries.identities import IDENTITIES, identities_text
from arena.errors import ArenaError
from arena.records.games import PlayedGame
from arena.store import layout
from arena.store.packing import compact_json
from arena.system.files import long_path, rename
from arena.system.locks import locked
from arena.system.modes import PRIVATE_FILE, make_all_private, make_private
from arena.text.printable import printable
from arena.version import VERSION
from engine.reference import reference

_FIRST_PRINTS = 1000
"""How many characters of each bot's first prints are kept for the report."""


@contextmanager
def writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise ArenaError(
            f"The run in {folder} cannot be written: {cause}. Is the disk full, or read-only?"
        ) from None


def create_run(
    folder: Path,
    entries: Sequence[Entry],
    meta: Mapping[str, object],
    unloadable: Sequence[Entry] = (),
) -> None:
    """Create a run's store. It appears whole or not at all."""
    draft = folder / f"{layout.STORE}.new"
    with writing(folder):
        draft.touch(PRIVATE_FILE)  # SQLite gives its journals the same mode.
        with closing(sqlite3.connect(draft)) as db, db:
            db.executescript(layout.SCHEMA)
            started = datetime.now().astimezone().isoformat(timespec="seconds")
            ours = {"product_version": VERSION, "reference": reference(), "started": started}
            set_meta(db, {**ours, **meta})
            for bot, entry in enumerate(entries):
                hand_in = entry.hand_in
                row = (bot, entry.name, hand_in.id, entry.main, entry.checksum)
                flags = (entry.load_time.is_slow, entry.is_opponent, entry.origin == BUILT_IN)
                details = (json.dumps(entry.notes), json.dumps(hand_in.stored_download()))
                db.execute(
                    "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    (*row, *flags, bool(hand_in.late), *details, entry.load_time.seconds),
                )
                files = ((bot, *file) for file in entry.files.items())
                db.executemany("INSERT INTO files VALUES (?, ?, ?)", files)
            code = (
                (entry.name, path, content, path == entry.main)
                for entry in unloadable
                for path, content in entry.files.items()
                if path.endswith(".py")
            )
            db.executemany("INSERT INTO unloadable VALUES (?, ?, ?, ?)", code)
        rename(draft, folder / layout.STORE)


def set_meta(db: sqlite3.Connection, meta: Mapping[str, object]) -> None:
    rows = ((key, json.dumps(value)) for key, value in meta.items())
    db.executemany("INSERT OR REPLACE INTO meta VALUES (?, ?)", rows)


def _insert(db: sqlite3.Connection, table: str, rows: list[tuple[object, ...]]) -> None:
    """Insert as much of each row as the table has columns for: old formats lack the last ones."""
    columns = len(db.execute(f"PRAGMA table_info({table})").fetchall())
    marks = ", ".join("?" * columns)
    db.executemany(f"INSERT INTO {table} VALUES ({marks})", [row[:columns] for row in rows])


def _refuse_links(folder: Path) -> None:
    """Refuse links, by which a run that somebody sent could have us write anywhere."""
    places = [folder / name for name in (layout.LOCK, layout.RUN_LOG)]
    for name in (layout.BOT_LOGS, layout.ENTRIES):
        places += [folder / name, *(folder / name).glob("*")]
    if link := next(filter(Path.is_symlink, places), None):
        raise ArenaError(f"{link} is a link, and a run writes through none. Remove it.")


class RunWriter:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock = ExitStack()
        with writing(folder):
            _refuse_links(folder)
            try:
                # A killed run's workers need a moment to end.
                self._lock.enter_context(locked(folder / layout.LOCK, timeout=1))
            except TimeoutError:
                raise ArenaError(
                    f"Another arena is playing the run in {folder}. Wait for it, or stop it first."
                ) from None

    @cached_property
    def _db(self) -> sqlite3.Connection:
        """The connection. It is opened late, so that a refused `resume` changes nothing."""
        for path in (self.folder, self.folder / layout.STORE):
            make_private(path)  # Earlier releases left them open to all, and so may a copy.
        db = sqlite3.connect(self.folder / layout.STORE, timeout=60)
        db.execute("PRAGMA journal_mode = WAL")  # Readers never wait for us.
        db.execute("PRAGMA synchronous = NORMAL")
        return db

    def write_entries(self, entries: Sequence[Entry], skipped: Iterable[Skipped]) -> None:
        """Write the bots' copies and the record of who they are, where these are missing."""
        with writing(self.folder):
            for entry in entries:
                home = self.folder / layout.ENTRIES / entry.name
                if entry.main and not home.exists():
                    draft = home.with_name(".new")
                    shutil.rmtree(draft, ignore_errors=True)
                    entry.write_to(draft)
                    make_all_private(long_path(draft))
                    rename(draft, home)
            record = self.folder / layout.ENTRIES / IDENTITIES
            if record.parent.exists() and not record.exists():
                draft = record.with_suffix(".new")
                draft.write_text(identities_text(entries, skipped), encoding="utf-8")
                make_private(draft)
                make_private(record.parent)
                rename(draft, record)

    def append(self, games: Sequence[PlayedGame], **meta: object) -> None:
        """Store games in one transaction with the `meta` that follows from them."""
        with writing(self.folder), self._db as db:
            db.executemany(
                "INSERT INTO games VALUES (?, ?, ?, ?)",
                [(game.number, game.deal, game.tallies, game.events) for game in games],
            )
            _insert(
                db,
                "seats",
                [
                    (game.number, seat, *result[:-2], compact_json(result.luck), result.saved_from)
                    for game in games
                    for seat, result in enumerate(game.result.seats)
                ],
            )
            _insert(
                db,
                "faults",
                [
                    (
                        game.number,
                        seat,
                        number,
                        *incident.fault[:5],
                        incident.kind,
                        incident.round,
                        incident.event,
                        incident.count,
                        incident.fault.exception,
                    )
                    for game in games
                    for seat, outcome in enumerate(game.outcomes)
                    for number, incident in enumerate(outcome.incidents)
                ],
            )
            db.executemany(
                "INSERT OR IGNORE INTO first_prints VALUES (?, ?, ?)",
                [
                    (bot, game.number, printable(outcome.printed[:_FIRST_PRINTS]))
                    for game in games
                    for bot, outcome in zip(game.bots, game.outcomes, strict=True)
                    if outcome.printed
                ],
            )
            set_meta(db, meta)

    def close(self) -> None:
        if "_db" in vars(self):
            # Back to a single file, which opens anywhere. A reader or a full disk may prevent it.
            with suppress(sqlite3.Error):
                self._db.execute("PRAGMA busy_timeout = 500")
                self._db.execute("PRAGMA journal_mode = DELETE")
            self._db.close()
        self._lock.close()
