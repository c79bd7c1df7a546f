"""Stores the bots of one download as versions, and finds who is missing from it."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from sqlite3 import Connection
from typing import Literal, NamedTuple

from arena.classroom import writing
from arena.classroom.database import transaction
from arena.classroom.matching import Doubt, Match
from arena.classroom.records import (
    Identity,
    Member,
    read_hand_ins,
    read_members,
    read_versions,
)
from arena.entries.entry import Entry, Skipped
from arena.text.printable import printable

AddResult = Literal["new", "unchanged", "older", "rejected", "missing", "refused"]


class Added(NamedTuple):
    """What became of one bot, or of one member who handed in none."""

    name: str
    id: str
    result: AddResult
    version: int
    """The number of the member's version that plays now, or 0 if none does."""
    why: str = ""
    joined: bool = False


@dataclass
class Arrival:
    """A bot that is being added, with who it seems to be from."""

    bot: Entry | Skipped
    who: Identity
    match: Match = None
    problem: str = ""
    """Why the bot does not load, or ""."""


def store_download(
    folder: Path,
    origin: str,
    arrivals: list[Arrival],
    aliases: Sequence[str],
    *,
    is_by_hand: bool,
    is_whole: bool,
) -> list[Added]:
    """Store the bots of one download or file, all or none. New members get one of `aliases`.

    `is_by_hand` says that the teacher named the author, and `is_whole` that no bot was picked out.
    """
    with transaction(folder, write=True) as db:
        event = writing.log(db, None, "add", origin)
        last_adds = dict(db.execute("SELECT member, last_add FROM members").fetchall())
        results = _store_all(db, arrivals, event, is_by_hand, aliases)
        is_class = len(arrivals) > 1 or any(arrival.who.site for arrival in arrivals)
        has_hand_ins = db.execute("SELECT 1 FROM members WHERE last_add = ?", [event]).fetchone()
        if is_class and has_hand_ins and is_whole and not is_by_hand:
            results += _mark_missing(db, arrivals, last_adds, event)
    return results


def _store_all(
    db: Connection, arrivals: list[Arrival], event: int, is_by_hand: bool, aliases: Sequence[str]
) -> list[Added]:
    results = {
        _judge(db, arrival.match, arrival, is_by_hand)[0]
        for arrival in arrivals
        if isinstance(arrival.match, Member)
    }
    # An unchanged bot in an old download is no sign that its author has handed in again.
    is_old = "older" in results and "new" not in results
    return [_store(db, arrival, event, is_by_hand, is_old, aliases) for arrival in arrivals]


def _store(
    db: Connection,
    arrival: Arrival,
    event: int,
    is_by_hand: bool,
    is_old: bool,
    aliases: Sequence[str],
) -> Added:
    who, match = arrival.who, arrival.match
    if isinstance(match, Doubt):
        names = " or ".join(candidate.name for candidate in match.candidates)
        why = f"{match.why} ({names})" if names else match.why
        return Added(who.name, who.id, "refused", 0, why)
    number = match.number if match else writing.add_member(db, who, aliases)
    [member] = read_members(db, "member = ?", number)
    result, version = _judge(db, member, arrival, is_by_hand)
    if result == "older":
        writing.log(db, number, "older", "a bot from an older download was not taken")
    elif not (is_old and version):
        _record_hand_in(db, number, version or _new_version(db, number, arrival), arrival, event)
    [member] = read_members(db, "member = ?", number)
    why = arrival.problem if result == "rejected" else ""
    return Added(member.name, member.id, result, member.version, why, joined=match is None)


def _new_version(db: Connection, member: int, arrival: Arrival) -> int:
    bot = arrival.bot
    size = sum(map(len, bot.files.values())) if isinstance(bot, Entry) else 0
    origin = bot.origin if isinstance(bot, Entry) else bot.name
    version = writing.add_version(db, member, origin, size)
    problems = [arrival.problem] if arrival.problem else []
    writing.settle_version(db, member, version, bot, not problems, problems)
    return version


def _record_hand_in(
    db: Connection, member: int, version: int, arrival: Arrival, event: int
) -> None:
    hand_in = arrival.bot.hand_in
    writing.remember(db, member, arrival.who)
    row = (
        member,
        version,
        printable(hand_in.id),
        bool(hand_in.late),
        json.dumps(hand_in.stored_download()),
    )
    db.execute("INSERT INTO hand_ins VALUES (?, ?, ?, ?, ?)", row)
    db.execute("UPDATE members SET last_add = ?, missed = 0 WHERE member = ?", (event, member))
    # Whoever hands the current bot in again takes back a later one that did not load.
    db.execute(
        "UPDATE members SET chosen_among = max(chosen_among, (SELECT coalesce(max(version), 0) "
        "FROM versions WHERE member = :member AND status = 'rejected')) "
        "WHERE member = :member AND version = :version",
        {"member": member, "version": version},
    )


def _judge(
    db: Connection, member: Member, arrival: Arrival, is_by_hand: bool
) -> tuple[AddResult, int]:
    """Return what adding a bot does, and the stored version that it repeats, or 0 for none."""
    bot, hand_in = arrival.bot, arrival.bot.hand_in
    versions = read_versions(db, "member = ?", member.number)
    hand_ins = read_hand_ins(db, member.number)
    newest = len(versions)
    identical = [
        stored.version
        for stored in versions
        if stored.status == ("rejected" if arrival.problem else "ready")
        and stored.checksum == (bot.checksum if isinstance(bot, Entry) else "")
        and (isinstance(bot, Entry) or stored.problems == (bot.reason,))
    ]
    # A plain folder has no dates, so a bot that we have seen before counts as old.
    seen = [
        earlier
        for earlier in hand_ins
        if earlier.version in identical
        and (not hand_in.site or replace(earlier.hand_in, late=hand_in.late) == hand_in)
    ]
    playing = [earlier for earlier in hand_ins if earlier.version == member.version]
    is_older = any(hand_in.is_before(earlier.hand_in) for earlier in playing)
    is_repeat = bool(seen) and seen[-1].version not in (member.version, newest)
    if not is_by_hand and (
        is_older or is_repeat or (hand_in.site and seen and seen[-1] != hand_ins[-1])
    ):
        return "older", 0
    if arrival.problem:
        return "rejected", newest if newest > member.chosen_among and newest in identical else 0
    if member.version in identical:
        return "unchanged", member.version
    if newest in identical and not is_by_hand:  # The member went back from it, which stands.
        return "unchanged", newest
    return "new", 0


def _mark_missing(
    db: Connection, arrivals: list[Arrival], last_adds: dict[int, int], event: int
) -> Iterator[Added]:
    """Mark who is missing from a class's download. Another section's members are not."""
    present = {arrival.match.number for arrival in arrivals if isinstance(arrival.match, Member)}
    doubts = [arrival.match for arrival in arrivals if isinstance(arrival.match, Doubt)]
    doubted = {member.number for doubt in doubts for member in doubt.candidates}
    last_run = db.execute(
        "SELECT coalesce(max(event), 0) FROM events WHERE kind = 'run'"
    ).fetchone()[0]
    came_together = {last_adds[number] for number in present} if len(present) > 1 else set()
    for member in read_members(db, "last_add != ? AND removed = ''", event):
        last_add = last_adds.get(member.number, 0)
        if member.number in present | doubted:
            continue
        if not last_add or last_add < last_run or last_add in came_together:
            db.execute("UPDATE members SET missed = 1 WHERE member = ?", [member.number])
            yield Added(member.name, member.id, "missing", member.version)
