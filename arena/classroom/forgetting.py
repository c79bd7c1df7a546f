"""Takes a student out of a league's database."""

import json
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from sqlite3 import Connection
from typing import Any, Protocol

from arena.classroom import writing
from arena.classroom.database import KEPT_COPY, transaction, unpacking, vacuum
from arena.classroom.records import NOBODY
from arena.classroom.runs import LeagueRun, PlayedVersion, read_runs, rewrite_run
from arena.classroom.tokens import end_tokens
from arena.records.hand_in import HandIn
from arena.records.people import Student

_TEXTS = {
    "members": ("removed",),
    "students": ("removed",),
    "versions": ("origin",),
    "events": ("detail",),
}
_JSON = {
    "members": ("extension", "override"),
    "students": ("override",),
    "versions": ("notes", "problems", "trial"),
}
"""The columns of free text, plain or in JSON, that can name a student in another's row."""


class Eraser(Protocol):
    """What knows a student's names and ids, and can take them out of things."""

    def text(self, text: str) -> str: ...
    def name(self, name: str) -> str: ...
    def ids(self, ids: str) -> str: ...
    def hand_in(self, hand_in: HandIn) -> HandIn: ...
    def is_theirs(self, name: str, played: PlayedVersion | None) -> bool: ...


def own_member_of(folder: Path, student: Student) -> int:
    """The member as which a student competes alone, or once did. Else `NOBODY`."""
    with transaction(folder) as db:
        query = "SELECT own_member FROM students WHERE student = ?"
        return db.execute(query, [student.number]).fetchone()[0] or NOBODY


def delete_student(folder: Path, student: Student, own_member: int, eraser: Eraser) -> None:
    for copy in folder.glob(f"{KEPT_COPY}*"):
        copy.unlink()
    with transaction(folder, write=True) as db:
        end_tokens(db, own_member)
        numbers = {"student": student.number, "member": own_member}
        for statement in (
            *(
                f"DELETE FROM {table} WHERE student = :student"
                for table in ("students", "identities")
            ),
            *(
                f"DELETE FROM {table} WHERE member = :member"
                for table in ("members", "versions", "files", "hand_ins")
            ),
            "DELETE FROM events WHERE student = :student OR member = :member",
            "UPDATE hand_ins SET student = 0 WHERE student = :student",
            "DELETE FROM contents WHERE hash NOT IN (SELECT hash FROM files "
            "UNION SELECT upload FROM versions WHERE upload IS NOT NULL)",
        ):
            db.execute(statement, numbers)
        _scrub_texts(db, eraser)
        _scrub_teams(db, eraser)
        for run in read_runs(db, folder):
            rewrite_run(db, _without(run, eraser))
        writing.log(db, None, "forgot", "a student")
    vacuum(folder)


def _scrub_texts(db: Connection, eraser: Eraser) -> None:
    def scrub_json(stored: str | None) -> str | None:
        return stored and json.dumps(_each_text(json.loads(stored), eraser.text))

    db.create_function("scrub", 1, eraser.text)
    db.create_function("scrub_json", 1, scrub_json)
    for function, tables in (("scrub", _TEXTS), ("scrub_json", _JSON)):
        for table, columns in tables.items():
            changes = ", ".join(f"{column} = {function}({column})" for column in columns)
            db.execute(f"UPDATE {table} SET {changes}")


def _each_text(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, list):
        return [_each_text(item, change) for item in value]
    if isinstance(value, dict):
        return {key: _each_text(item, change) for key, item in value.items()}
    return change(value) if isinstance(value, str) else value


def _scrub_teams(db: Connection, eraser: Eraser) -> None:
    """Take the student out of their teams' names and hand-ins."""
    db.create_function("without", 1, eraser.name)
    db.create_function("without_ids", 1, eraser.ids)
    for table in ("members", "students"):
        db.execute(f"UPDATE {table} SET name = without(name)")
    db.execute("UPDATE OR REPLACE identities SET name = without(name), id = without_ids(id)")
    for number, id, late, download in db.execute(
        "SELECT hand_in, id, late, download FROM hand_ins"
    ).fetchall():
        with unpacking("hand_ins"):
            old = HandIn.from_stored(id, late, json.loads(download))
        if (new := eraser.hand_in(old)) != old:
            row = (new.id, json.dumps(new.stored_download()), number)
            db.execute("UPDATE hand_ins SET id = ?, download = ? WHERE hand_in = ?", row)


def _without(run: LeagueRun, eraser: Eraser) -> LeagueRun:
    theirs = {name for name, played in run.field.items() if eraser.is_theirs(name, played)}
    field = {eraser.name(name): played for name, played in run.field.items() if name not in theirs}
    standings = [
        row
        | _each_text({key: row.get(key) for key in ("notes", "first_fault")}, eraser.text)
        | {"bot": eraser.name(row["bot"]), "id": eraser.ids(row["id"])}
        for row in run.standings
        if row["bot"] not in theirs
    ]
    return replace(run, field=field, standings=standings)
