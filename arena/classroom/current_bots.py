"""The bots that play when a league is named as a bot."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from sqlite3 import Connection

from arena.classroom.database import STORE, transaction
from arena.classroom.records import (
    Member,
    Version,
    VersionHandIn,
    read_files,
    read_hand_ins,
    read_members,
    read_versions,
)
from arena.entries.entry import Entry, Skipped
from arena.errors import ArenaError
from arena.file_tree.names import leads_outside
from arena.records.hand_in import HandIn


def current_bots(folder: Path) -> list[Entry | Skipped]:
    """Return each member's bot, or why there is none."""
    with transaction(folder) as db:
        bots = [_bot_of(db, member, folder) for member in read_members(db)]
    if not bots:
        raise ArenaError(f"The league {folder} has no members yet. Use `arena league add`.")
    return bots


def origin_of(member: Member, version: int) -> str:
    """The origin of a member's entry, which tells it from a reference bot of the same name."""
    return f"version {version} of the member {member.name}"


def why_no_bot(member: Member, versions: Sequence[Version]) -> str:
    """Say why a member does not play, or return ""."""
    if member.removed:
        return f"Removed from the league: {member.removed}"
    if member.version:
        return ""
    if not versions:
        return "Never handed in a bot."
    if versions[-1].status == "waiting":
        return f"Version {versions[-1].version} is waiting to be tried."
    return " ".join(versions[-1].problems)


def league_notes(member: Member, versions: Sequence[Version]) -> list[str]:
    """Return the notes that say why a member plays an earlier bot, if they do."""
    if not member.version:
        return []
    notes, newest, kept = [], versions[-1], f"version {member.version}"
    if member.missed:
        notes.append(f"handed in nothing new: kept last week's bot, {kept}")
    if newest.version <= member.chosen_among:
        notes += [f"went back to {kept}"] if newest.version != member.version else []
    elif newest.status == "rejected":
        why = " ".join(newest.problems)
        notes.append(f"kept {kept}, since version {newest.version} does not load: {why}")
    else:
        notes.append(f"kept {kept}, since version {newest.version} is waiting to be tried")
    return notes


def _bot_of(db: Connection, member: Member, folder: Path) -> Entry | Skipped:
    versions = read_versions(db, "member = ?", member.number)
    hand_in = _hand_in_of(member, read_hand_ins(db, member.number), len(versions))
    if reason := why_no_bot(member, versions):
        return Skipped(member.name, reason, hand_in=hand_in, is_from_collection=True)
    version = versions[member.version - 1]
    files = read_files(db, version)
    entry = Entry(
        member.name,
        version.main,
        files,
        origin_of(member, member.version),
        (*league_notes(member, versions), *version.notes),
        hand_in,
        is_from_collection=True,
    )
    if any(map(leads_outside, files)) or entry.checksum != version.checksum:
        raise ArenaError(
            f"{folder / STORE} is damaged: {entry.origin} is not as it was handed in. "
            "Restore it from a copy."
        )
    return entry


def _hand_in_of(member: Member, history: Sequence[VersionHandIn], newest_version: int) -> HandIn:
    """The newest hand-in through a course site, with the lateness of the version that counts."""
    # Grades and feedback go back to the newest assignment, even if an older bot plays.
    newest = next((hand_in for _, hand_in in reversed(history) if hand_in.site), HandIn())
    if member.missed and newest.site == "Moodle":
        # By now, their old folder's number may be a stranger's.
        newest = replace(newest, download_names=())
    counted_version = member.version or newest_version
    lateness = (
        hand_in.late for version, hand_in in reversed(history) if version == counted_version
    )
    return replace(newest, id=newest.id or member.id, late=next(lateness, False))
