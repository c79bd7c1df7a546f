"""What a teacher decides about a student or a team. Each decision is recorded with its reason."""

import json
from datetime import datetime

from arena.classroom import writing
from arena.classroom.database import transaction
from arena.classroom.history import newest_hand_in
from arena.classroom.league import League
from arena.classroom.records import Member, Who
from arena.errors import UsageError
from arena.records.lateness import time_text
from arena.records.people import Extension, Override
from arena.text.printable import one_line

_LONGEST_REASON = 1000


def remove(league: League, who: Who, why: str) -> None:
    """Keep a student or a team out. A team goes on while it has another student."""
    _set(league, who, "removed", _reason(why), "removed", why)


def restore(league: League, who: Who, why: str) -> None:
    if who.student.removed if who.student else who.member.team_removed:
        _set(league, who, "removed", "", "restored", why)
    elif who.member.team_removed:
        raise UsageError(f"All of {who.member.name} is removed. Name the team to restore it.")
    elif who.student and who.student.has_left:
        raise UsageError(f"{who.name} is not on the roster. Put them on it, and read it again.")
    else:
        raise UsageError(f"{who.name} is not removed, so there is nothing to restore.")


def extend(league: League, member: Member, until: datetime | None, why: str) -> None:
    """Give a member their own deadline in place of any earlier one. None takes it back."""
    why = _reason(why)
    if not (until or member.extension):
        raise UsageError(f"{member.name} has no extension, so there is none to take back.")
    stored = json.dumps(Extension(until, why).stored()) if until else None
    detail = f"until {time_text(until)}: {why}" if until else f"taken back: {why}"
    _set(league, Who(member, None), "extension", stored, "extension", detail)


def override(league: League, who: Who, grade: float | None, why: str) -> None:
    """Set a student's or a team's grade, in place of any earlier override. None takes it back."""
    why, (table, key, number) = _reason(why), _row_of(who)
    with transaction(league.folder, write=True) as db:
        row = db.execute(f"SELECT override FROM {table} WHERE {key} = ?", [number]).fetchone()
        if grade is None and not (row and row[0]):
            raise UsageError(f"{who.name} has no override of their own to take back.")
        stored = None if grade is None else json.dumps(Override(grade, why, newest_hand_in(db)))
        db.execute(f"UPDATE {table} SET override = ? WHERE {key} = ?", (stored, number))
        what = "taken back" if grade is None else f"{grade:.10g}"
        writing.log_about(db, who, "override", f"{what}: {why}")


def _reason(why: str) -> str:
    if not 0 < len(one_line(why)) <= _LONGEST_REASON:
        raise UsageError(
            f"Give a reason of at most {_LONGEST_REASON:,} characters with --why. "
            "It is the record for an appeal."
        )
    return one_line(why)


def _row_of(who: Who) -> tuple[str, str, int]:
    """The table, the key and the number of a student's or a member's row."""
    if who.student:
        return "students", "student", who.student.number
    return "members", "member", who.member.number


def _set(league: League, who: Who, column: str, value: str | None, kind: str, detail: str) -> None:
    table, key, number = _row_of(who)
    with transaction(league.folder, write=True) as db:
        db.execute(f"UPDATE {table} SET {column} = ? WHERE {key} = ?", (value, number))
        writing.log_about(db, who, kind, detail)
