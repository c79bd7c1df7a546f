"""Repairs mistakes in who is who: renames someone, or merges two who are one."""

from dataclasses import replace
from pathlib import Path
from sqlite3 import Connection

from arena.classroom import writing
from arena.classroom.authors import everyone_in
from arena.classroom.database import transaction
from arena.classroom.league import League
from arena.classroom.records import NOBODY, Member, Who
from arena.classroom.runs import PlayedVersion, read_runs, rewrite_run
from arena.entries.naming import LONGEST_NAME, safe_name
from arena.errors import UsageError
from arena.host.our_packages import OWN_BOTS
from arena.records.people import CLASS_CODE, Identity, Student
from arena.system.shell import command
from arena.text.english import with_id


def rename(league: League, who: Who, name: str) -> str:
    """Give a student or a team another name, and return it. Their old names still match."""
    name = " ".join(name.split())
    if not name or safe_name(name) != name or name.casefold() in OWN_BOTS:
        raise UsageError(
            f'A name has 1 to {LONGEST_NAME} characters, none of them among <>:"/\\|?*, no dot '
            "at either end, and is no built-in bot's. Choose another."
        )
    for other in everyone_in(league.members())[0]:
        if other != who and other.name.casefold() == name.casefold():
            merge = command("league", "merge", league.folder, who.name, other.name)
            raise UsageError(f"{other.name} is in the league already. If the two are one: {merge}")
    with transaction(league.folder, write=True) as db:
        set_name(db, who, name)
    return name


def set_name(db: Connection, who: Who, name: str) -> None:
    if who.student:
        number = who.student.number
        db.execute("UPDATE students SET name = ? WHERE student = ?", (name, number))
        own_member = "(SELECT own_member FROM students WHERE student = ?)"
        db.execute(f"UPDATE members SET name = ? WHERE member = {own_member}", (name, number))
        for known_as in (who.name, name):
            writing.remember(db, _called(who.student, known_as), student=number)
    else:
        db.execute("UPDATE members SET name = ? WHERE member = ?", (name, who.member.number))
        writing.remember(db, Identity(name), team=who.member.number)
    writing.log_about(db, who, "renamed", f"{who.name} became {name}")


def _called(student: Student, name: str) -> Identity:
    """Make an identity of a name. A guest's keeps its site, so that it still matches nobody."""
    return Identity(name, site=CLASS_CODE if student.is_guest else "")


def merge(league: League, who: Who, into: Who) -> None:
    """Make `who` a part of `into`, with their names, ids, hand-ins and ranks."""
    if who == into:
        raise UsageError(f"Both names mean {into.name}, so there is nothing to merge.")
    if into.member.is_guest and not who.member.is_guest:
        turned = command("league", "merge", league.folder, into.name, who.name)
        raise UsageError(f"{into.name} is a guest. Merge them the other way round: {turned}")
    if not who.student and into.student:
        raise UsageError(f"{who.name} is a team, and cannot become a student. Name a team as INTO.")
    if who.student and not into.student and who.member.is_team:
        raise UsageError(
            f"{who.name} is in {who.member.name}. To move them, read a changed roster."
        )
    with transaction(league.folder, write=True) as db:
        writing.log_about(db, into, "merged", f"with {with_id(who.name, who.id)}")
        if who.student and into.student:
            _merge_students(db, league.folder, who.student, into)
        else:
            _merge_into_team(db, league.folder, who, into.member)


def _merge_into_team(db: Connection, folder: Path, who: Who, team: Member) -> None:
    """Merge a team, or a member that competes alone, into a team."""
    student = who.student
    if student and not student.on_roster:
        _as_team_name(db, student, team.number)  # Nobody listed them, so it was the team's name.
    _merge_members(db, folder, who.member.number, team.number)


def become_team(db: Connection, member: Member) -> None:
    """Turn a member that was taken for one student into a team that has no students yet."""
    db.execute("UPDATE members SET is_team = 1 WHERE member = ?", [member.number])
    for student in member.students:
        _as_team_name(db, student, member.number)


def _as_team_name(db: Connection, student: Student, team: int) -> None:
    for who in student.identities:
        writing.remember(db, _called(student, who.name), team=team)
    numbers = {"student": student.number, "team": team}
    for statement in (
        "UPDATE members SET override = coalesce(override, (SELECT override FROM students "
        "WHERE student = :student)) WHERE member = :team",
        "UPDATE members SET removed = (SELECT removed FROM students WHERE student = :student) "
        "WHERE member = :team AND member IN (SELECT member FROM students WHERE student = :student)",
        "UPDATE hand_ins SET student = 0 WHERE student = :student",
        "UPDATE events SET student = NULL WHERE student = :student",
        "DELETE FROM identities WHERE student = :student",
        "DELETE FROM students WHERE student = :student",
    ):
        db.execute(statement, numbers)


def _merge_students(db: Connection, folder: Path, student: Student, into: Who) -> None:
    """Make one person of two. The bots that the first had alone go to the other's member."""
    assert into.student
    numbers = {"old": student.number, "new": into.student.number}
    old = db.execute("SELECT * FROM students WHERE student = :old", numbers).fetchone()
    for who in (*student.identities, _called(student, student.name)):
        writing.remember(db, who, student=into.student.number)
    # The roster says which of the two is still in the class.
    is_listed = student.on_roster and not student.has_left
    details = {**numbers, **dict(old), "is_listed": is_listed}
    for statement in (
        "UPDATE students SET override = coalesce(override, :override), "
        "section = CASE section WHEN '' THEN :section ELSE section END, "
        "on_roster = on_roster OR :on_roster, has_left = has_left AND NOT :is_listed "
        "WHERE student = :new",
        "UPDATE hand_ins SET student = :new WHERE student = :old",
        "UPDATE events SET student = :new WHERE student = :old",
        "DELETE FROM identities WHERE student = :old",
        "DELETE FROM students WHERE student = :old",
    ):
        db.execute(statement, details)
    own_members, member = [old["own_member"]], into.member.number
    if student.team and is_listed and not (into.student.on_roster or into.member.is_team):
        # The roster's team stands, and gets what was handed in under the other name.
        own_members, member = [*own_members, member], old["member"]
    for own in filter(None, own_members):
        _merge_members(db, folder, own, member)


def _merge_members(db: Connection, folder: Path, old: int, new: int) -> None:
    """Move all of one member to another, whose versions keep their numbers."""
    shift = writing.count_versions(db, new)
    gone = db.execute("SELECT * FROM members WHERE member = ?", [old]).fetchone()
    values = {**dict(gone), "old": old, "new": new, "shift": shift}
    for statement in (
        "UPDATE versions SET compared_with = compared_with + :shift WHERE member = :old",
        *(
            f"UPDATE {table} SET member = :new, version = version + :shift WHERE member = :old"
            for table in ("versions", "files", "hand_ins")
        ),
        "UPDATE events SET member = :new WHERE member = :old",
        "UPDATE doubts SET member = :new WHERE member = :old",
        "UPDATE students SET member = :new, own_member = nullif(own_member, :old) "
        "WHERE member = :old",
        "UPDATE OR IGNORE identities SET team = :new WHERE team = :old",
        "DELETE FROM identities WHERE team = :old",
        "DELETE FROM members WHERE member = :old",
        # If only one of the two could sign in, they know themselves by their own alias.
        "UPDATE members SET alias = :alias WHERE member = :new "
        "AND :old IN (SELECT member FROM tokens) AND :new NOT IN (SELECT member FROM tokens)",
        "UPDATE tokens SET member = :new WHERE member = :old",
        "UPDATE members SET "
        "extension = coalesce(extension, :extension), override = coalesce(override, :override), "
        "missed = CASE WHEN :last_add > last_add THEN :missed ELSE missed END, "
        "last_add = max(last_add, :last_add) WHERE member = :new",
    ):
        db.execute(statement, values)
    if count := writing.count_versions(db, new) - shift:
        moved = f"versions 1 to {count} of {gone['name']} became {shift + 1} to {shift + count}"
        writing.log(db, new, "renumbered", moved)
    for run in read_runs(db, folder):
        rewrite_run(db, replace(run, field=_merged_field(run.field, old, new, shift)))


def _merged_field(
    field: dict[str, PlayedVersion], old: int, new: int, shift: int
) -> dict[str, PlayedVersion]:
    """A run's field after a merge. If both had a bot in it, the one that stays keeps its rank."""
    both = [name for number in (new, old) for name, bot in field.items() if bot.member == number]
    kept = max(both, key=lambda name: field[name].version > 0, default="")
    merged = field | dict.fromkeys(both, PlayedVersion(NOBODY, 0))
    if both:
        member, version = field[kept]
        merged[kept] = PlayedVersion(new, version + shift if version and member == old else version)
    return merged
