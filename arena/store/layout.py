"""Where things are in a run's folder, and the tables of its store."""

import os
import re
from datetime import datetime
from itertools import count
from pathlib import Path

from arena.errors import ArenaError
from arena.system.modes import PRIVATE_FILE, PRIVATE_FOLDER, make_private

FORMAT_VERSION = 3
"""The format of new runs. A run keeps its own when it is resumed: see `old_formats.py`."""
APPLICATION_ID = int.from_bytes(b"QUAK", "big")

STORE = "run.sqlite"
RUN_LOG = "run.log"
REPORT = "report.html"
PRIVATE_REPORT = "report-private.html"
KEY = "report-key.csv"
ENTRIES = "entries"
BOT_LOGS = "logs"
LOCK = ".lock"

AMONG_ENTRIES = "is among a run's bots, which must stay as they played. Choose another place."

SCHEMA = f"""
PRAGMA page_size = 32768;  -- With smaller pages, a row of 2 KB would leave half of each empty.
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};

CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE entries (
    bot INTEGER PRIMARY KEY, name TEXT NOT NULL, id TEXT NOT NULL, main TEXT NOT NULL,
    checksum TEXT NOT NULL, is_slow_to_load INTEGER NOT NULL, is_opponent INTEGER NOT NULL,
    is_built_in INTEGER NOT NULL, late INTEGER NOT NULL, notes TEXT NOT NULL,
    download TEXT NOT NULL, load_seconds REAL NOT NULL
);
CREATE TABLE files (bot INTEGER NOT NULL, path TEXT NOT NULL, content BLOB NOT NULL);
CREATE INDEX files_of_a_bot ON files (bot);
CREATE TABLE unloadable (
    name TEXT NOT NULL, path TEXT NOT NULL, content BLOB NOT NULL, is_main INTEGER NOT NULL
);
CREATE TABLE games (
    game INTEGER PRIMARY KEY, deal INTEGER NOT NULL, tallies BLOB NOT NULL, events BLOB NOT NULL
);
CREATE TABLE seats (
    game INTEGER, seat INTEGER, bot INTEGER NOT NULL, score INTEGER NOT NULL,
    place INTEGER NOT NULL, faults INTEGER NOT NULL, forfeit INTEGER NOT NULL,
    seconds REAL NOT NULL, luck TEXT NOT NULL, saved_from TEXT NOT NULL,
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;
CREATE TABLE first_prints (bot INTEGER PRIMARY KEY, game INTEGER NOT NULL, text TEXT NOT NULL);
CREATE TABLE faults (
    game INTEGER, seat INTEGER, number INTEGER, cause TEXT NOT NULL, message TEXT NOT NULL,
    file TEXT NOT NULL, line INTEGER NOT NULL, traceback TEXT NOT NULL, kind TEXT NOT NULL,
    round INTEGER NOT NULL, event INTEGER NOT NULL, count INTEGER NOT NULL,
    exception TEXT NOT NULL,
    PRIMARY KEY (game, seat, number)
) WITHOUT ROWID;
"""


def is_among_entries(path: Path) -> bool:
    """Whether a path leads into the folder of a run's bots."""
    return any(
        folder.name.casefold() == ENTRIES and (folder.parent / STORE).exists()
        for folder in Path(os.path.realpath(path)).parents
    )


def refuse_if_taken(out: Path) -> None:
    try:
        if is_among_entries(out):
            raise ArenaError(f"{out} {AMONG_ENTRIES}")
        taken = out.exists() and (not out.is_dir() or any(out.iterdir()))
    except OSError as error:
        raise _unusable(out, error) from None
    if taken:
        raise ArenaError(f"{out} is not an empty folder, and is left alone. Choose another --out.")


def make_run_folder(out: Path | None) -> Path:
    """Make `out`, or a new folder under results/, which only its owner can read."""
    try:
        if out is None:
            out = _new_folder(Path("results"), datetime.now().strftime("%Y-%m-%d-%H%M%S"))
        else:
            refuse_if_taken(out)
            out.mkdir(parents=True, exist_ok=True)
            make_private(out)
            # Of two runs that start together, one gets the folder.
            (out / LOCK).touch(PRIVATE_FILE, exist_ok=False)
        keep_line_ends(out)
        return out
    except OSError as error:
        raise _unusable(out or Path("results"), error) from None


def keep_line_ends(folder: Path) -> None:
    """Tell git to leave the bytes of a new run or league as they are."""
    attributes = folder / ".gitattributes"
    attributes.touch(PRIVATE_FILE)
    attributes.write_bytes(b"* -text\n")


def chosen_name(folder: Path) -> str:
    """The name that a run was given, or "" if `make_run_folder` named it after the time."""
    name = folder.resolve().name
    return "" if re.fullmatch(r"\d{4}-\d\d-\d\d-\d{6}(-\d+)?", name) else name


def _new_folder(parent: Path, name: str) -> Path:
    parent.mkdir(exist_ok=True)
    numbers = count(2)
    folder = parent / name
    while True:
        try:
            folder.mkdir(PRIVATE_FOLDER)
            return folder
        except FileExistsError:
            folder = parent / f"{name}-{next(numbers)}"


def _unusable(folder: Path, error: OSError) -> ArenaError:
    return ArenaError(f"A run cannot be kept in {folder}: {error.strerror}. Choose another --out.")
