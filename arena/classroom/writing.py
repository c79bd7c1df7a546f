"""The steps that a league's transactions share."""

import json
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timezone
from hashlib import sha256
from sqlite3 import Connection

from arena.classroom.history import Route
from arena.classroom.records import NOBODY, Who
from arena.entries.entry import Entry, Skipped
from arena.records.hand_in import HandIn
from arena.records.people import Identity
from arena.records.reasons import ReasonKind
from arena.records.trials import Stage
from arena.text.printable import printable


def now() -> str:
    return datetime.now(timezone.utc).isoformat(timespec="seconds")


def log(
    db: Connection, member: int | None, kind: str, detail: str = "", student: int | None = None
) -> int:
    """Add an event to the record, and return its number."""
    row = (now(), member, kind, printable(detail), student)
    return db.execute("INSERT INTO events VALUES (NULL, ?, ?, ?, ?, ?)", row).lastrowid or 0


def log_about(db: Connection, who: Who, kind: str, detail: str) -> None:
    """Add an event about a team or a student. A team's record names the student."""
    named = f"{who.name}: {detail}" if who.student and who.member.is_team else detail
    log(db, who.member.number, kind, named, who.student.number if who.student else None)


def set_meta(db: Connection, key: str, value: object) -> None:
    db.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, str(value)))


def remember(db: Connection, who: Identity, *, student: int = NOBODY, team: int = NOBODY) -> None:
    """Note what a student or a team was called. A Moodle number that comes again is the newest."""
    if_known = "REPLACE" if who.site == "Moodle" else "IGNORE"
    row = (student, team, *map(printable, who))
    db.execute(f"INSERT OR {if_known} INTO identities VALUES (?, ?, ?, ?, ?)", row)


def keep(db: Connection, content: bytes) -> str:
    """Store a file's content once, however many versions have it. Returns its hash."""
    digest = sha256(content).hexdigest()
    db.execute("INSERT OR IGNORE INTO contents VALUES (?, ?)", (digest, content))
    return digest


def add_hand_in(
    db: Connection,
    member: int,
    version: int,
    route: Route,
    hand_in: HandIn,
    *,
    event: int,
    deadline: datetime | None = None,
    student: int = NOBODY,
) -> int:
    """Store a hand-in with the deadline that is in force, and return its number."""
    download = replace(hand_in, students=(), in_league=None).stored_download()
    due = deadline.isoformat() if deadline else ""
    details = (printable(hand_in.id), bool(hand_in.late), json.dumps(download))
    row = (member, version, route, now(), event, student, due, *details)
    added = db.execute("INSERT INTO hand_ins VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
    return added.lastrowid or 0


def count_versions(db: Connection, member: int) -> int:
    query = "SELECT coalesce(max(version), 0) FROM versions WHERE member = ?"
    return int(db.execute(query, [member]).fetchone()[0])


def add_version(
    db: Connection, member: int, origin: str, size: int, upload: str | None = None
) -> int:
    """Add a version that is waiting, and return its number."""
    version = count_versions(db, member) + 1
    db.execute(
        "INSERT INTO versions (member, version, added, origin, status, size, upload) "
        "VALUES (?, ?, ?, ?, 'waiting', ?, ?)",
        (member, version, now(), printable(origin), size, upload),
    )
    return version


def settle_version(
    db: Connection,
    member: int,
    version: int,
    bot: Entry | Skipped,
    reason_kind: ReasonKind | None,
    problems: Sequence[str],
) -> None:
    """Make a waiting version ready, or reject it if there is a reason."""
    if isinstance(bot, Skipped):
        reason_kind, problems = bot.kind, list(dict.fromkeys([bot.reason, *problems]))
    status = "rejected" if reason_kind else "ready"
    code = (bot.checksum, bot.main) if isinstance(bot, Entry) else ("", "")
    remarks = (json.dumps(bot.notes), json.dumps(problems), reason_kind and reason_kind.value)
    if not db.execute(
        "UPDATE versions SET status = ?, checksum = ?, main = ?, notes = ?, problems = ?, "
        "reason_kind = ?, stage = coalesce(?, stage) "
        "WHERE member = ? AND version = ? AND status = 'waiting'",
        (status, *code, *remarks, None if reason_kind else Stage.POINTS, member, version),
    ).rowcount:
        return
    if isinstance(bot, Entry):
        files = [(member, version, path, keep(db, data)) for path, data in bot.files.items()]
        db.executemany("INSERT INTO files VALUES (?, ?, ?, ?)", files)
    log(db, member, status, f"version {version}")
