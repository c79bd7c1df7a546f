"""Records who was in a download, who was missing from it, and whose a refused bot may be."""

from collections.abc import Collection, Iterable
from sqlite3 import Connection

from arena.classroom import writing
from arena.classroom.authors import says_whose
from arena.classroom.history import History
from arena.classroom.matching import Doubt
from arena.classroom.records import NOBODY, Member, Who
from arena.records.people import Identity, Student
from arena.text.names import could_be_renamed


def mark_present(db: Connection, history: History, event: int, site: str) -> None:
    # A plain file does not make the Moodle number of an earlier assignment valid again.
    is_stale = not site and any(stored.hand_in.site == "Moodle" for stored in history.hand_ins)
    row = (event, history.member.missed if is_stale else 0, history.member.number)
    db.execute("UPDATE members SET last_add = ?, missed = ? WHERE member = ?", row)


def mark_missing(
    db: Connection, members: Collection[Member], present: Collection[int], event: int
) -> list[Member]:
    """Mark and return who is missing from a class's download. Another section's members are not."""
    query = "SELECT coalesce(max(event), 0) FROM events WHERE kind = 'run'"
    last_run = db.execute(query).fetchone()[0]
    last_adds = {member.last_add for member in members if member.number in present}
    came_together = last_adds if len(present) > 1 else set()
    missing = [
        member
        for member in members
        if member.number not in present and not member.is_guest
        if member.last_add < max(last_run, 1) or member.last_add in came_together
    ]
    rows = [(event, member.number) for member in missing]
    db.executemany("UPDATE members SET missed = ? WHERE member = ?", rows)
    # A bot that could be anybody's is overtaken by a later download of the class.
    db.execute("DELETE FROM doubts WHERE member = ? AND event < ?", (NOBODY, event))
    return missing


def remember_name(db: Connection, author: Who, called: Identity) -> None:
    """Note what a download called a student or a team, so that the next one matches."""
    member, student = author

    def fits(student: Student) -> bool:
        return any(could_be_renamed(who.name, called.name) for who in student.identities)

    if not says_whose(called):
        return
    if student and (not member.is_team or called.is_login or fits(student)):
        writing.remember(db, called, student=student.number)
    elif called.site and not (called.is_login or any(map(fits, member.students))):
        writing.remember(db, Identity(called.name), team=member.number)


def keep_doubt(db: Connection, doubt: Doubt[Who], checksum: str, event: int) -> None:
    """Note that a bot was refused, so that nobody whose it may be is graded without it."""
    members = {who.member.number for who in doubt.candidates}
    members |= {NOBODY} if doubt.may_be_anyone else set()
    db.executemany("INSERT INTO doubts VALUES (?, ?, ?)", [(n, event, checksum) for n in members])


def settle_doubts(db: Connection, checksums: Iterable[str], event: int) -> None:
    """Forget the earlier doubts about these bots, which have now been added."""
    rows = [(checksum, event) for checksum in checksums]
    db.executemany("DELETE FROM doubts WHERE checksum = ? AND event < ?", rows)
