"""The bots that play when a league is named as a bot."""

from collections.abc import Container
from dataclasses import replace
from pathlib import Path
from sqlite3 import Connection

from arena.classroom.database import STORE, require_sound, transaction
from arena.classroom.history import History, StoredHandIn, newest_hand_in, read_histories
from arena.classroom.records import Member, Version, read_files, read_meta, read_version
from arena.entries.entry import Entry, Skipped
from arena.errors import ArenaError
from arena.file_tree.names import leads_outside
from arena.records.hand_in import HandIn, InLeague
from arena.records.lateness import Late
from arena.records.people import Student
from arena.records.reasons import NEVER_HANDED_IN, NOTHING_NEW, Reason, ReasonKind


def current_bots(
    folder: Path, late: Late | None, lineup: Container[int] | None = None
) -> list[Entry | Skipped]:
    """Return the bot of each member that has students, or why there is none.

    A `lineup` has the numbers of the only members whose bots are wanted.
    """
    with transaction(folder) as db:
        require_sound(db)
        league = InLeague(read_meta(db, "id"), 0, 0, newest_hand_in(db))
        bots = [
            _bot_of(db, history, league, folder)
            for history in read_histories(db, late)
            if history.member.enrolled
            if lineup is None or not history.plays or history.member.number in lineup
        ]
    if not bots:
        raise ArenaError(f"The league {folder} has no members yet. Use `arena league add`.")
    return bots


def remarks_on(folder: Path, late: Late | None) -> list[tuple[History, list[str]]]:
    """Return each member's history, with why they have no bot or play an earlier one."""
    remarks = []
    with transaction(folder) as db:
        for history in read_histories(db, late):
            reason = _reason(db, history)
            remarks.append((history, _notes(history, reason) if history.plays else [str(reason)]))
    return remarks


def reason_of(folder: Path, history: History) -> Reason | None:
    """Say why a member has no bot, or plays one that is not new. None if neither is so."""
    with transaction(folder) as db:
        return _reason(db, history)


def _reason(db: Connection, history: History) -> Reason | None:
    if removed := history.member.removed:
        return Reason.of_removal(removed)
    if not history.hand_ins:
        return NEVER_HANDED_IN
    newest = history.hand_ins[-1] if history.counted else history.waiting or history.hand_ins[-1]
    if newest is history.counted:
        return NOTHING_NEW if history.is_missed else None
    if history.late and not history.is_accepted(newest):
        days = history.days_late(newest)
        return Reason(ReasonKind.TOO_LATE, "", newest.version, days, history.late.days)
    if newest.status == "waiting":
        return Reason(ReasonKind.WAITING, version=newest.version)
    if newest.status == "ready":
        return Reason(ReasonKind.FORFEITS, version=newest.version)
    version = read_version(db, history.member.number, newest.version)
    assert version.reason_kind
    return Reason(version.reason_kind, " ".join(version.problems), newest.version)


def _notes(history: History, reason: Reason | None) -> list[str]:
    """Return the notes that say why a member plays an earlier bot, if they do."""
    reasons = dict.fromkeys([NOTHING_NEW if history.is_missed else None, reason])
    notes = [each.as_note(history.version) for each in reasons if each]
    newest = history.hand_ins[-1]
    has_later = any(stored.version > newest.version for stored in history.hand_ins)
    if newest is history.counted and newest.route == "chosen" and has_later:
        notes.append(f"went back to version {history.version}")
    return notes


def in_league_of(history: History, league: InLeague) -> InLeague:
    """Fill in a member's version, lateness and doubts, which their bot carries into a run."""
    judged = _judged(history)
    return league._replace(
        member=history.member.number,
        version=history.playing_version,
        days_late=history.days_late(judged) if judged else 0,
        extension=history.member.extension,
        is_waiting=history.waiting is not None and not history.member.removed,
        has_doubt=history.has_doubt,
    )


def _judged(history: History) -> StoredHandIn | None:
    """The hand-in whose lateness is the member's: the one that counts, or else the newest."""
    return history.counted or next(reversed(history.hand_ins), None)


def _bot_of(db: Connection, history: History, league: InLeague, folder: Path) -> Entry | Skipped:
    member, in_league, reason = history.member, in_league_of(history, league), _reason(db, history)
    if reason and not history.plays:
        hand_in = _hand_in_of(history, in_league)
        return Skipped.because(reason, member.name, hand_in, is_from_collection=True)
    version = read_version(db, member.number, history.version)
    origin = f"version {version.version} of the member {member.name}"
    return replace(
        _stored_entry(db, version, origin, folder),
        name=member.name,
        notes=(*_notes(history, reason), *version.notes),
        hand_in=_hand_in_of(history, in_league._replace(kept_because=reason)),
    )


def entry_of(folder: Path, version: Version) -> Entry:
    """A version that is ready, as a bot that says nothing of whose it is."""
    with transaction(folder) as db:
        return _stored_entry(db, version, f"version {version.version} of a member", folder)


def _stored_entry(db: Connection, version: Version, origin: str, folder: Path) -> Entry:
    name, files = f"Version {version.version}", read_files(db, version)
    entry = Entry(name, version.main, files, origin, is_from_collection=True)
    if any(map(leads_outside, files)) or entry.checksum != version.checksum:
        raise ArenaError(
            f"{folder / STORE} is damaged: {origin} is not as it was handed in. "
            "Restore it from a copy."
        )
    return entry


def _hand_in_of(history: History, in_league: InLeague) -> HandIn:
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
        late=in_league.days_late > 0,
        upload=newest.upload,
        download_names=names,
        students=tuple(student_for_a_run(student, member) for student in member.enrolled),
        in_league=in_league,
        commit=source.hand_in.commit if source else "",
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
