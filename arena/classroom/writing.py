"""The steps that a league's transactions share."""

import json
import secrets
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from datetime import datetime, timezone
from hashlib import sha256
from itertools import chain, count
from pathlib import Path
from sqlite3 import Connection

from arena.classroom.aliases import look_of
from arena.classroom.database import SCHEMA
from arena.classroom.records import Identity, Trial
from arena.entries.entry import Entry, Skipped
from arena.entries.naming import LONGEST_NAME, as_suffix, safe_name
from arena.errors import ArenaError
from arena.host.our_packages import OWN_BOTS
from arena.text.printable import printable


def create_league(file: Path, people: Sequence[Sequence[Identity]], aliases: Sequence[str]) -> None:
    """Make the tables in an empty file, and a member for each person: a name, then any logins."""
    try:
        with closing(sqlite3.connect(file)) as db, db:
            db.executescript(f"BEGIN; {SCHEMA}")
            for person, *logins in people:
                member = add_member(db, person, aliases, on_roster=True)
                for login in logins:
                    remember(db, member, login)
    except sqlite3.Error as error:
        raise ArenaError(f"{file} cannot be written: {error}. Is the disk full?") from None


def now() -> str:
    return datetime.now(timezone.utc).isoformat(timespec="seconds")


def log(db: Connection, member: int | None, kind: str, detail: str = "") -> int:
    """Add an event to the record, and return its number."""
    row = (now(), member, kind, printable(detail))
    return db.execute("INSERT INTO events VALUES (NULL, ?, ?, ?, ?)", row).lastrowid or 0


def looks_in_use(db: Connection, except_member: int = 0) -> set[str]:
    """Return `look_of` for each built-in bot's name and each alias, except one member's."""
    rows = db.execute("SELECT alias FROM members WHERE member != ?", [except_member])
    return set(map(look_of, chain(OWN_BOTS, *rows)))


def add_member(
    db: Connection, who: Identity, aliases: Sequence[str], on_roster: bool = False
) -> int:
    """Add a member under a free name and one of `aliases`, and return their number."""
    taken = {name.casefold() for name in chain(OWN_BOTS, *db.execute("SELECT name FROM members"))}
    suffixes = chain([as_suffix(who.id)] if who.id else [], map(str, count(2)))
    name = plain = safe_name(who.name)
    while name.casefold() in taken:
        name = f"{plain[: LONGEST_NAME - 13]}-{next(suffixes)}"
    looks = looks_in_use(db) | set(map(look_of, {*taken, name}))
    stock = list(aliases)
    while not (free := [alias for alias in stock if look_of(alias) not in looks]):
        stock = [f"{secrets.choice(aliases)} {secrets.randbelow(100)}"]
    row = (name, secrets.choice(free), on_roster)
    added = db.execute("INSERT INTO members (name, alias, on_roster) VALUES (?, ?, ?)", row)
    member = added.lastrowid or 0
    remember(db, member, who)
    log(db, member, "joined", "from the roster" if on_roster else "")
    return member


def remember(db: Connection, member: int, who: Identity) -> None:
    """Note what a member was called. A Moodle number that comes again becomes the newest."""
    if_known = "IGNORE" if who.lasting_id else "REPLACE"
    row = (member, *map(printable, who))
    db.execute(f"INSERT OR {if_known} INTO identities VALUES (?, ?, ?, ?)", row)


def keep(db: Connection, content: bytes) -> str:
    """Store a file's content once, however many versions have it. Returns its hash."""
    digest = sha256(content).hexdigest()
    db.execute("INSERT OR IGNORE INTO contents VALUES (?, ?)", (digest, content))
    return digest


def add_version(
    db: Connection, member: int, origin: str, size: int, upload: str | None = None
) -> int:
    """Add a version that is waiting, and return its number."""
    version: int = db.execute(
        "SELECT count(*) + 1 FROM versions WHERE member = ?", [member]
    ).fetchone()[0]
    db.execute(
        "INSERT INTO versions (member, version, added, origin, status, size, upload) "
        "VALUES (?, ?, ?, ?, 'waiting', ?, ?)",
        (member, version, now(), printable(origin), size, upload),
    )
    db.execute("UPDATE members SET missed = 0 WHERE member = ?", [member])
    return version


def settle_version(
    db: Connection,
    member: int,
    version: int,
    bot: Entry | Skipped,
    loads: bool,
    problems: Sequence[str],
    trial: Trial | None = None,
) -> None:
    """Make a waiting version ready or rejected. A ready one plays, unless a later choice stands."""
    loads = loads and isinstance(bot, Entry)
    if isinstance(bot, Skipped):
        problems = list(dict.fromkeys([bot.reason, *problems]))
    status = "ready" if loads else "rejected"
    code = (bot.checksum, bot.main) if isinstance(bot, Entry) else ("", "")
    remarks = (json.dumps(bot.notes), json.dumps(problems), trial and json.dumps(trial._asdict()))
    if not db.execute(
        "UPDATE versions SET status = ?, checksum = ?, main = ?, notes = ?, problems = ?, "
        "trial = ? WHERE member = ? AND version = ? AND status = 'waiting'",
        (status, *code, *remarks, member, version),
    ).rowcount:
        return
    if isinstance(bot, Entry):
        files = [(member, version, path, keep(db, data)) for path, data in bot.files.items()]
        db.executemany("INSERT INTO files VALUES (?, ?, ?, ?)", files)
    if loads:
        db.execute(
            "UPDATE members SET version = :new, chosen_among = :new "
            "WHERE member = :member AND chosen_among < :new",
            {"new": version, "member": member},
        )
    log(db, member, status, f"version {version}")
