"""The bots that play when a league is named as a bot."""

from dataclasses import replace
from pathlib import Path
from sqlite3 import Connection

from arena.classroom.database import STORE, require_sound, transaction
from arena.classroom.history import History, StoredHandIn, newest_hand_in, read_histories
from arena.classroom.records import Member, read_files, read_meta, read_version
from arena.entries.entry import Entry, Skipped
from arena.errors import ArenaError
from arena.file_tree.names import leads_outside
from arena.records.hand_in import HandIn, InLeague
from arena.records.lateness import Late
from arena.records.people import Student
from arena.text.english import counted

NEVER_HANDED_IN = "Never handed in a bot."
"""The reason of a member with no hand-in. Runs store it, so it must not be reworded."""


def current_bots(folder: Path, late: Late | None) -> list[Entry | Skipped]:
    """Return the bot of each member that has students, or why there is none."""
    with transaction(folder) as db:
        require_sound(db)
        league = InLeague(read_meta(db, "id"), 0, 0, newest_hand_in(db))
        histories = [history for history in read_histories(db, late) if history.member.enrolled]
        bots = [_bot_of(db, history, league, folder) for history in histories]
    if not bots:
        raise ArenaError(f"The league {folder} has no members yet. Use `arena league add`.")
    return bots


def remarks_on(folder: Path, late: Late | None) -> list[tuple[History, list[str]]]:
    """Return each member's history, with why they have no bot or play an earlier one."""
    with transaction(folder) as db:
        return [
            (history, [reason] if (reason := _why_no_bot(db, history)) else _notes(db, history))
            for history in read_histories(db, late)
        ]


def _why_no_bot(db: Connection, history: History) -> str:
    """Say why a member does not play, or return ""."""
    if removed := history.member.removed:
        return f"Removed from the league: {removed}"
    if history.counted:
        return ""
    if not history.hand_ins:
        return NEVER_HANDED_IN
    newest = history.waiting or history.hand_ins[-1]
    if not history.is_accepted(newest):
        return f"Version {newest.version} {_too_late(history)}."
    if newest.status == "waiting":
        return f"Version {newest.version} is waiting to be tried."
    return _problems(db, history.member, newest.version)


def _notes(db: Connection, history: History) -> list[str]:
    """Return the notes that say why a member plays an earlier bot, if they do."""
    notes, newest, kept = [], history.hand_ins[-1], f"version {history.version}"
    if history.is_missed:
        notes.append(f"handed in nothing new: kept last week's bot, {kept}")
    if newest is history.counted:
        has_later = any(stored.version > newest.version for stored in history.hand_ins)
        if newest.route == "chosen" and has_later:
            notes.append(f"went back to {kept}")
        return notes
    if not history.is_accepted(newest):
        why = _too_late(history)
    elif newest.status == "rejected":
        why = f"does not load: {_problems(db, history.member, newest.version)}"
    else:
        why = "is waiting to be tried"
    return [*notes, f"kept {kept}, since version {newest.version} {why}"]


def verdict_of(history: History, league: InLeague) -> InLeague:
    """What the rule says of a member, for their bot to carry into a run."""
    judged = _judged(history)
    return league._replace(
        member=history.member.number,
        version=0 if history.member.removed else history.version,
        days_late=history.days_late(judged) if judged else 0,
        extension=history.member.extension,
        is_waiting=history.waiting is not None and not history.member.removed,
        has_doubt=history.has_doubt,
    )


def _judged(history: History) -> StoredHandIn | None:
    """The hand-in whose lateness is the member's: the one that counts, or else the newest."""
    return history.counted or next(reversed(history.hand_ins), None)


def _too_late(history: History) -> str:
    assert history.late
    days = counted(history.days_late(history.hand_ins[-1]), "day")
    return f"came {days} late, and the contest accepts {history.late.days}"


def _problems(db: Connection, member: Member, version: int) -> str:
    return " ".join(read_version(db, member.number, version).problems)


def _bot_of(db: Connection, history: History, league: InLeague, folder: Path) -> Entry | Skipped:
    member, hand_in = history.member, _hand_in_of(history, verdict_of(history, league))
    if reason := _why_no_bot(db, history):
        return Skipped(member.name, reason, hand_in=hand_in, is_from_collection=True)
    version = read_version(db, member.number, history.version)
    files = read_files(db, version)
    entry = Entry(
        member.name,
        version.main,
        files,
        f"version {version.version} of the member {member.name}",
        (*_notes(db, history), *version.notes),
        hand_in,
        is_from_collection=True,
    )
    if any(map(leads_outside, files)) or entry.checksum != version.checksum:
        raise ArenaError(
            f"{folder / STORE} is damaged: {entry.origin} is not as it was handed in. "
            "Restore it from a copy."
        )
    return entry


def _hand_in_of(history: History, verdict: InLeague) -> HandIn:
    """The ids of the member's newest download, with the time of the hand-in that counts."""
    member = history.member
    # Grades and feedback go back to the newest assignment, even if an older bot plays.
    from_sites = [stored for stored in history.hand_ins if stored.hand_in.site]
    newest = from_sites[-1].hand_in if from_sites else HandIn()
    together = [stored.hand_in for stored in from_sites if stored.event == from_sites[-1].event]
    names = tuple(dict.fromkeys(name for each in together for name in each.download_names))
    if newest.site == "Moodle" and member.missed > from_sites[-1].event:
        names = ()  # By now, their old folder's number may be a stranger's.
    source = history.source_of(judged) if (judged := _judged(history)) else None
    return HandIn(
        id=member.id if member.is_team else newest.id or member.id,
        site=newest.site,
        time=source.hand_in.time if source else "",
        late=verdict.days_late > 0,
        upload=newest.upload,
        download_names=names,
        students=tuple(student_for_a_run(student, member) for student in member.enrolled),
        in_league=verdict,
    )


def student_for_a_run(student: Student, member: Member) -> Student:
    """The student with only their newest Moodle number, and with what was decided for the team."""
    numbers = [who for who in student.identities if who.site == "Moodle"]
    newest = {who.name: who for who in numbers}
    lasting = (who for who in student.identities if who.site != "Moodle")
    kept = (*lasting, *(who for who in numbers if newest[who.name] is who))
    # What was decided for a team is not for a student who was removed from it.
    override = student.override or (None if student.removed else member.team_override)
    removed = student.removed or member.team_removed
    return replace(student, identities=kept, removed=removed, override=override)
