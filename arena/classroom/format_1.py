"""Migrates a league of format 1, which knew only members and stored the version that played."""

import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from sqlite3 import Connection, Row
from typing import NamedTuple

from arena.classroom.schema import STATEMENTS
from arena.errors import UsageError
from arena.records.lateness import as_deadline
from arena.records.reasons import ReasonKind
from arena.records.trials import Stage
from arena.text.toml_reading import read_toml

_CHANGED = ("members", "identities", "versions", "hand_ins", "events", "runs")
_OF_A_VERSION = (
    "member, version, added, origin, status, size, checksum, main, notes, problems, trial, upload"
)
_COPIES = (
    """members (member, name, alias, is_team, last_add, missed)
    SELECT member, name, alias, 0, last_add,
    missed * (SELECT coalesce(max(event), 0) FROM old_events) FROM old_members""",
    "tokens SELECT token_hash, member FROM old_members WHERE token_hash IS NOT NULL",
    """students (student, name, member, own_member, on_roster, removed)
    SELECT member, name, member, member, on_roster, removed FROM old_members""",
    "identities SELECT member, 0, name, id, site FROM old_identities ORDER BY rowid",
    f"""versions ({_OF_A_VERSION}, reason_kind, stage) SELECT {_OF_A_VERSION},
    CASE status WHEN 'rejected' THEN '{ReasonKind.UNKNOWN.value}' END,
    CASE WHEN status != 'ready' THEN {Stage.LOADING:d} WHEN trial IS NULL THEN {Stage.POINTS:d}
    WHEN version = (SELECT max(version) FROM old_versions WHERE member = old.member)
    THEN {Stage.VERDICT:d} ELSE {Stage.DONE:d} END FROM old_versions AS old ORDER BY rowid""",
    "events SELECT *, member FROM old_events WHERE kind != 'served'",
    """runs SELECT *, NOT is_named AND name IN
    (SELECT detail FROM old_events WHERE kind = 'served'), NULL FROM old_runs""",
)


class _HandIn(NamedTuple):
    version: int
    route: str
    deadline: str = ""
    id: str = ""
    late: int = 0
    download: str = "{}"


def migrate(db: Connection, contest_file: Path) -> None:
    """Make each member a student who competes alone. The caller holds the transaction."""
    for index in ("hand_ins_by_member", "waiting"):
        db.execute(f"DROP INDEX {index}")
    for table in _CHANGED:
        db.execute(f"ALTER TABLE {table} RENAME TO old_{table}")
    for statement in (*STATEMENTS, *(f"INSERT INTO {rows}" for rows in _COPIES)):
        db.execute(statement)
    # A league that is migrated in memory must get the same id each time.
    first_event = db.execute("SELECT min(time) FROM old_events").fetchone()[0]
    id = sha256(str(first_event).encode()).hexdigest()[:16]
    db.execute("INSERT INTO meta VALUES ('id', ?)", [id])
    downloads, deadline = defaultdict(list), _deadline_in(contest_file)
    for member, version, *details in db.execute("SELECT * FROM old_hand_ins ORDER BY rowid"):
        # Format 1 stored a download's bot only if it took it as the newest.
        downloads[member].append(_HandIn(version, "named", deadline, *details))
    for member in db.execute("SELECT * FROM old_members").fetchall():
        _add_hand_ins(db, member, downloads[member["member"]])
    for table in _CHANGED:
        db.execute(f"DROP TABLE old_{table}")


def _deadline_in(contest_file: Path) -> str:
    """Today's deadline, by which format 1 judged every download."""
    with suppress(UsageError):
        if deadline := as_deadline(read_toml(contest_file).get("deadline")):
            return deadline.isoformat()
    return ""


def _add_hand_ins(db: Connection, member: Row, downloads: list[_HandIn]) -> None:
    number = member["member"]
    rows = db.execute("SELECT * FROM versions WHERE member = ? ORDER BY version", [number])
    versions = {row["version"]: row for row in rows}
    hand_ins = list(_with_uploads(downloads, versions))
    # The hand-ins must lead to the version that played, whatever was chosen on the way.
    is_later = [hand_in.version > member["chosen_among"] for hand_in in hand_ins]
    cut = [*is_later, True].index(True)
    loading = [h.version for h in hand_ins[:cut] if versions[h.version]["status"] != "rejected"]
    if member["version"] and loading[-1:] != [member["version"]]:
        hand_ins.insert(cut, _HandIn(member["version"], "chosen"))
    for hand_in in hand_ins:
        is_last_download = bool(downloads) and hand_in is downloads[-1]
        event = member["last_add"] if is_last_download else 0
        added = versions[hand_in.version]["added"]
        db.execute(
            "INSERT INTO hand_ins VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (number, *hand_in[:2], added, event, number, *hand_in[2:]),
        )


def _with_uploads(downloads: list[_HandIn], versions: dict[int, Row]) -> Iterator[_HandIn]:
    """Put the uploads, which had no hand-in, among the downloads by their version numbers."""
    uploads = [
        _HandIn(version, "upload", download=json.dumps({"handed_in": row["added"]}))
        for version, row in versions.items()
        if row["upload"] is not None
    ]
    for download in downloads:
        while uploads and uploads[0].version <= download.version:
            yield uploads.pop(0)
        yield download
    yield from uploads
