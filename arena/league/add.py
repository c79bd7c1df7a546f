"""`arena league add`: takes bots in as new versions."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from sqlite3 import Connection
from typing import Any, Literal, NamedTuple

from arena.entries.entry import BUILT_IN, Entry, Skipped
from arena.entries.gather import as_handed_in, gather
from arena.entries.identities import download_of
from arena.entries.leagues.database import transaction
from arena.entries.leagues.records import (
    Identity,
    Member,
    read_hand_ins,
    read_members,
    read_versions,
)
from arena.errors import UsageError
from arena.league import writing
from arena.league.locks import one_at_a_time
from arena.league.matching import Doubt, Match, called, match_all, nearly_called
from arena.league.store import League
from arena.records.faults import Fault
from arena.text.printable import printable
from arena.tournament.contest import Contest, read_contest
from arena.tournament.executors import jobs_or_default, preserve_random_state
from arena.tournament.field import load_entries
from arena.tournament.listener import Listener
from arena.tournament.settings import Settings

Ask = Callable[[Identity, Doubt], Match]
Result = Literal["new", "unchanged", "older", "rejected", "missing", "refused"]


class Added(NamedTuple):
    """What became of one bot, or of one member who handed in none."""

    name: str
    id: str
    result: Result
    version: int
    """The one that plays now, or 0."""
    why: str = ""
    joined: bool = False


@dataclass
class _Arrival:
    bot: Entry | Skipped
    who: Identity
    match: Match = None
    problem: str = ""
    """Why it does not load."""


def add(
    league: League,
    bots: Sequence[str],
    *,
    who: str | None = None,
    only: str | None = None,
    new: bool = False,
    jobs: int | None = None,
    listener: Listener | None = None,
    ask: Ask = lambda _, doubt: doubt,
    **options: Any,
) -> list[Added]:
    """Add each download or file in turn, whole or not at all. `ask` may settle a doubt."""
    listener = listener or Listener()
    contest = read_contest(league.contest_file)
    settings = contest.settings(**options)
    downloads = [_read(spec, contest, only, listener) for spec in bots]
    if not (total := sum(map(len, downloads))):
        raise UsageError(f"There is no bot {f'called {only} ' if only else ''}in {bots[0]}.")
    if who is not None and total > 1:
        raise UsageError(f"--as names one bot's author, and these are {total} bots. Add --only.")
    added = []
    with one_at_a_time(league.folder, "add", listener), preserve_random_state():
        for spec, arrivals in zip(bots, downloads, strict=True):
            _match(league, arrivals, who, new, ask)
            _load(arrivals, settings, jobs_or_default(jobs), listener)
            with transaction(league.folder, write=True) as db:
                event = writing.log(db, None, "add", spec)
                last_adds = dict(db.execute("SELECT member, last_add FROM members").fetchall())
                results = _store_all(db, arrivals, event, is_by_hand=who is not None)
                is_class = len(arrivals) > 1 or any(one.who.site for one in arrivals)
                is_news = db.execute("SELECT 1 FROM members WHERE last_add = ?", [event]).fetchone()
                if is_class and is_news and who is None and only is None:
                    results += _mark_missing(db, arrivals, last_adds, event)
            added += results
    arrived = {one.name for one in added if one.result != "missing"}
    return [
        one for one in dict.fromkeys(added) if one.result != "missing" or one.name not in arrived
    ]


def _read(spec: str, contest: Contest, only: str | None, listener: Listener) -> list[_Arrival]:
    found = as_handed_in(spec, contest.starter)
    references = {(one.name, one.checksum) for one in gather(contest.bots + contest.against)[0]}
    arrivals = []
    for bot in found:
        if only is not None and only not in (bot.name, bot.id):
            continue
        if (
            len(found) > 1
            and isinstance(bot, Entry)
            and (bot.origin == BUILT_IN or (bot.name, bot.checksum) in references)
        ):
            listener.note(f"{bot.name} is a reference bot, and does not become a member.")
        else:
            arrivals.append(_Arrival(bot, Identity(bot.name, bot.id, bot.site)))
    return arrivals


def _match(league: League, arrivals: list[_Arrival], who: str | None, new: bool, ask: Ask) -> None:
    members = league.members()
    if who is None:
        matches = match_all([one.who for one in arrivals], members)
        for one, match in zip(arrivals, matches, strict=True):
            one.match = match
            if isinstance(match, Doubt):
                one.match = None if new else ask(one.who, match)
        return
    for one in arrivals:
        if not new and (called(who, members) or who.isdigit() or not who.strip()):
            one.match = member = league.member(who)
            if not one.who.site:  # A file's name says nothing of who hands it in next time.
                one.who = member.identities[-1]
        else:
            one.who = one.who._replace(name=who)
            if not new and (near := nearly_called(who, members)):
                one.match = ask(one.who, Doubt("the name is nearly a member's", near))


def _load(arrivals: list[_Arrival], settings: Settings, jobs: int, listener: Listener) -> None:
    wanted = [one for one in arrivals if not isinstance(one.match, Doubt)]
    readable = [(one, one.bot) for one in wanted if isinstance(one.bot, Entry)]
    if entries := [entry for _, entry in readable]:
        trials = load_entries(entries, settings, jobs, listener)
        for (one, _), trial in zip(readable, trials, strict=True):
            one.problem = str(trial) if isinstance(trial, Fault) else ""
    for one in wanted:
        if isinstance(one.bot, Skipped):
            one.problem = one.bot.reason


def _store_all(
    db: Connection, arrivals: list[_Arrival], event: int, is_by_hand: bool
) -> list[Added]:
    results = {
        _judge(db, one.match, one, is_by_hand)[0]
        for one in arrivals
        if isinstance(one.match, Member)
    }
    # An unchanged bot in an old download is no sign that its author has handed in again.
    is_old = "older" in results and "new" not in results
    return [_store(db, one, event, is_by_hand, is_old) for one in arrivals]


def _store(db: Connection, arrival: _Arrival, event: int, is_by_hand: bool, is_old: bool) -> Added:
    who, match = arrival.who, arrival.match
    if isinstance(match, Doubt):
        names = " or ".join(one.name for one in match.candidates)
        why = f"{match.why} ({names})" if names else match.why
        return Added(who.name, who.id, "refused", 0, why)
    number = match.number if match else writing.add_member(db, who)
    [member] = read_members(db, "member = ?", number)
    result, version = _judge(db, member, arrival, is_by_hand)
    if result == "older":
        writing.log(db, number, "older", "a bot from an older download was not taken")
    elif not (is_old and version):
        _record_hand_in(db, number, version or _new_version(db, number, arrival), arrival, event)
    [member] = read_members(db, "member = ?", number)
    why = arrival.problem if result == "rejected" else ""
    return Added(member.name, member.id, result, member.version, why, joined=match is None)


def _new_version(db: Connection, member: int, arrival: _Arrival) -> int:
    bot = arrival.bot
    size = sum(map(len, bot.files.values())) if isinstance(bot, Entry) else 0
    origin = bot.origin if isinstance(bot, Entry) else bot.name
    version = writing.add_version(db, member, origin, size)
    problems = [arrival.problem] if arrival.problem else []
    writing.settle_version(db, member, version, bot, not problems, problems)
    return version


def _record_hand_in(
    db: Connection, member: int, version: int, arrival: _Arrival, event: int
) -> None:
    bot = arrival.bot
    writing.remember(db, member, arrival.who)
    row = (member, version, printable(bot.id), bot.late, json.dumps(download_of(bot)))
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
    db: Connection, member: Member, arrival: _Arrival, is_by_hand: bool
) -> tuple[Result, int]:
    """Say what a bot is to its member, and which stored version it is, or 0 for none."""
    bot, download = arrival.bot, download_of(arrival.bot)
    versions = read_versions(db, "member = ?", member.number)
    hand_ins = read_hand_ins(db, member.number)
    equal = [
        one.version
        for one in versions
        if one.status == ("rejected" if arrival.problem else "ready")
        and one.checksum == (bot.checksum if isinstance(bot, Entry) else "")
        and (isinstance(bot, Entry) or one.problems == (bot.reason,))
    ]
    # Without a site, nothing tells a bot that comes again from an old folder that does.
    seen = [
        one
        for one in hand_ins
        if one.version in equal and (not bot.site or (one.id, one.download) == (bot.id, download))
    ]
    playing = [one for one in hand_ins if one.version == member.version]
    is_older = any(_is_before(download, one.download) for one in playing)
    is_repeat = bool(seen) and seen[-1].version not in (member.version, len(versions))
    if not is_by_hand and (
        is_older or is_repeat or (bot.site and seen and seen[-1] != hand_ins[-1])
    ):
        return "older", 0
    if arrival.problem:
        return "rejected", len(versions) if member.chosen_among < len(versions) in equal else 0
    if member.version in equal:
        return "unchanged", member.version
    if len(versions) in equal and not is_by_hand:  # They went back from it, and that stands.
        return "unchanged", len(versions)
    return "new", 0


def _is_before(one: dict[str, Any], other: dict[str, Any]) -> bool:
    """Whether the course site says that one hand-in came before the other."""
    if one["site"] != other["site"]:
        return False
    if one["handed_in"] and other["handed_in"]:
        try:
            times = [datetime.fromisoformat(each["handed_in"]).timestamp() for each in (one, other)]
        except ValueError:
            return False
        return times[0] < times[1]
    return bool(0 < one["upload"] < other["upload"])


def _mark_missing(
    db: Connection, arrivals: list[_Arrival], last_adds: dict[int, int], event: int
) -> Iterator[Added]:
    """Mark who is missing from a class's download. Another section's members are not."""
    present = {one.match.number for one in arrivals if isinstance(one.match, Member)}
    doubts = [one.match for one in arrivals if isinstance(one.match, Doubt)]
    doubted = {one.number for doubt in doubts for one in doubt.candidates}
    last_run = db.execute(
        "SELECT coalesce(max(event), 0) FROM events WHERE kind = 'run'"
    ).fetchone()[0]
    came_together = {last_adds[number] for number in present} if len(present) > 1 else set()
    for member in read_members(db, "last_add != ? AND removed = ''", event):
        last = last_adds.get(member.number, 0)
        if member.number in present | doubted:
            continue
        if not last or last < last_run or last in came_together:
            db.execute("UPDATE members SET missed = 1 WHERE member = ?", [member.number])
            yield Added(member.name, member.id, "missing", member.version)
