"""Stores the bots of one download as hand-ins."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime, timezone
from pathlib import Path
from sqlite3 import Connection
from typing import Literal, NamedTuple

from arena.classroom import attendance, writing
from arena.classroom.age import Age, age_of, has_lower_numbers, is_same_code, is_same_hand_in
from arena.classroom.authors import Match, submitters_of
from arena.classroom.database import transaction
from arena.classroom.history import History, StoredHandIn, read_histories
from arena.classroom.matching import Doubt
from arena.classroom.newcomers import Newcomers
from arena.classroom.records import NOBODY, Who, read_members, read_version
from arena.entries.entry import Entry, Skipped
from arena.errors import ArenaError
from arena.records.hand_in import HandIn
from arena.records.lateness import Late, time_text
from arena.records.people import Identity
from arena.records.reasons import Reason, ReasonKind

AddResult = Literal["new", "unchanged", "older", "rejected", "too late", "missing", "refused"]


class Added(NamedTuple):
    """What became of one bot, or of one member who handed in none."""

    name: str
    id: str
    result: AddResult
    version: int
    """The number of the member's version that plays now, or 0 if none does."""
    why: str = ""
    joined: bool = False
    days_late: int = 0
    has_time: bool = True
    """Whether the site gave a time. Without one, a bot that is marked late is one day late."""
    may_be_older: bool = False
    """Whether the bot was refused for its age, and not for its author."""
    removed: str = ""
    """Why the member does not play in any case, or ""."""
    reason_kind: ReasonKind = ReasonKind.UNKNOWN
    """The kind of `why`, if the bot was rejected."""


@dataclass
class Attempt:
    bot: Entry | Skipped
    reason: Reason | None = None
    """Why the bot cannot play, if it cannot."""


@dataclass
class Arrival:
    """A bot that is being added, with who it seems to be from."""

    attempt: Attempt
    who: Identity
    match: Match = None
    earlier: list[Attempt] = field(default_factory=list)
    """The download's earlier attempts that may count, since its latest came too late."""


class Intake(NamedTuple):
    """How a download is to be taken in."""

    origin: str
    deadline: datetime | None
    late: Late | None
    is_newest: bool = False
    """Whether the teacher says that these bots are the newest, whatever their age."""
    takes_doubtful: bool = False
    """Whether the teacher has agreed to take the bots that may be older as the newest."""
    is_whole: bool = True
    """Whether this is a whole download, so that a member with no bot in it handed in nothing."""


def store_download(
    folder: Path, arrivals: list[Arrival], intake: Intake, ask: Callable[[list[Added]], bool]
) -> list[Added]:
    """Store the bots of one download or file, all or none.

    `ask` decides whether to take the bots that may be older. No transaction is open meanwhile.
    """
    with transaction(folder, write=True) as db:
        download = _Download(db, arrivals, intake)
        if not (doubtful := download.age_doubts()):
            return download.store()
    intake = intake._replace(takes_doubtful=ask(doubtful))
    with transaction(folder, write=True) as db:
        return _Download(db, arrivals, intake).store()


class _Download:
    def __init__(self, db: Connection, arrivals: list[Arrival], intake: Intake) -> None:
        self._db, self._intake = db, intake
        self._histories = {h.member.number: h for h in read_histories(db, intake.late)}
        self._newcomers = Newcomers(db)
        self._arrivals = _without_empty_repeats(arrivals)
        self._is_earlier_assignment = not (intake.is_newest or intake.takes_doubtful) and (
            has_lower_numbers(
                (self._history(arrival.match), self._as_hand_in(arrival.attempt))
                for arrival in self._arrivals
                if isinstance(arrival.match, Who)
            )
        )
        self._ages = [self._age(arrival.match, arrival.attempt) for arrival in self._arrivals]

    def age_doubts(self) -> list[Added]:
        pairs = zip(self._arrivals, self._ages, strict=True)
        return [self._refused_for(age, arrival) for arrival, age in pairs if age.is_doubt]

    def store(self) -> list[Added]:
        self._event = writing.log(self._db, None, "add", self._intake.origin)
        results = list(map(self._store, self._arrivals, self._ages))
        is_old = any(added.result == "older" or added.may_be_older for added in results)
        # An unchanged bot in an old download is no sign that its author has handed in again.
        if is_old and not any(added.result == "new" for added in results):
            return results
        pairs = zip(self._arrivals, results, strict=True)
        taken = [arrival for arrival, added in pairs if added.result not in ("refused", "older")]
        return results + self._take_attendance(taken)

    def _history(self, who: Who) -> History:
        if who.member.number not in self._histories:
            raise ArenaError(f"{who.name} was merged or forgotten meanwhile. Add the bots again.")
        return self._histories[who.member.number]

    def _as_hand_in(self, attempt: Attempt) -> StoredHandIn:
        """The hand-in as it would be stored, with no numbers yet."""
        bot = attempt.bot
        return StoredHandIn(
            number=0,
            version=0,
            route="named" if self._intake.is_newest else "download",
            added=datetime.now(timezone.utc),
            event=0,
            deadline=self._intake.deadline,
            # A bot that was taken from a league has that league's ids and dates, not its own.
            hand_in=HandIn() if bot.hand_in.in_league else replace(bot.hand_in, students=()),
            status="rejected" if attempt.reason else "ready",
            checksum=bot.checksum if isinstance(bot, Entry) else "",
        )

    def _age(self, author: Match, attempt: Attempt) -> Age:
        if self._intake.is_newest or not isinstance(author, Who):
            return Age.NEW
        history, arrival = self._history(author), self._as_hand_in(attempt)
        if attempt.bot.hand_in.in_league and is_same_code(history.counted, arrival):
            return Age.ADDED_BEFORE
        for_another_member = (
            author.student
            and self._db.execute(
                "SELECT 1 FROM hand_ins JOIN versions USING (member, version) "
                "WHERE student = ? AND member != ? AND checksum = ? AND checksum != ''",
                (author.student.number, author.member.number, arrival.checksum),
            ).fetchone()
        )
        age = age_of(history, arrival, self._is_earlier_assignment, bool(for_another_member))
        return Age.NEW if age.is_doubt and self._intake.takes_doubtful else age

    def _refused_for(self, age: Age, arrival: Arrival) -> Added:
        assert isinstance(arrival.match, Who)
        name, version = arrival.match.member.name, self._history(arrival.match).version
        return Added(name, arrival.who.id, "refused", version, age.value, may_be_older=True)

    def _store(self, arrival: Arrival, age: Age) -> Added:
        match, attempt = arrival.match, arrival.attempt
        if isinstance(match, Doubt):
            if isinstance(attempt.bot, Entry):
                attendance.keep_doubt(self._db, match, attempt.bot.checksum, self._event)
            names = " or ".join(candidate.name for candidate in match.candidates)
            why = f"{match.why} ({names})" if names else match.why
            return Added(arrival.who.name, arrival.who.id, "refused", 0, why)
        if age.is_doubt:
            return self._refused_for(age, arrival)
        arrival.match = author = match or self._join(arrival)
        before = self._history(author).version
        for earlier in arrival.earlier:
            if self._age(author, earlier) is Age.NEW:
                self._add(author, earlier)
        if age is Age.NEW:
            self._add(author, attempt)
        outcome = _outcome(self._history(author), self._as_hand_in(attempt), before)
        if attempt.reason and outcome.result == "rejected":
            outcome = outcome._replace(why=str(attempt.reason), reason_kind=attempt.reason.kind)
        return outcome._replace(joined=match is None)

    def _join(self, arrival: Arrival) -> Who:
        """Make a new member: a team, if Gradescope names several students for the bot."""
        people = submitters_of(arrival.attempt.bot) if arrival.who.site == "Gradescope" else []
        if len(people) > 1:
            number = self._newcomers.add_team(arrival.who.name)
            for person in people:
                self._newcomers.add_student(person, on_roster=False, team=number)
        else:
            _, number = self._newcomers.add_student([arrival.who], on_roster=False)
        [member] = read_members(self._db, "member = ?", number)
        self._histories[number] = History(member, [], self._intake.late)
        return Who.whole(member)

    def _add(self, who: Who, attempt: Attempt) -> None:
        history, stored = self._history(who), self._as_hand_in(attempt)
        if self._is_earlier_assignment:  # No feedback may go to its folders.
            stored = stored._replace(hand_in=replace(stored.hand_in, download_names=()))
        if self._intake.is_newest and stored.hand_in.is_dated:
            history = self._judged_again(history, stored)
        version = self._version_for(history, attempt, stored)
        number = writing.add_hand_in(
            self._db,
            who.member.number,
            version,
            stored.route,
            stored.hand_in,
            event=self._event,
            deadline=stored.deadline,
            student=who.student.number if who.student else NOBODY,
        )
        stored = stored._replace(number=number, version=version, event=self._event)
        self._histories[who.member.number] = history.with_another(stored)

    def _judged_again(self, history: History, again: StoredHandIn) -> History:
        """Give today's deadline to a hand-in that the teacher has added again on purpose."""
        member, deadline = history.member.number, again.deadline
        for stored in history.hand_ins:
            if is_same_hand_in(stored, again) and stored.deadline != deadline:
                row = (deadline.isoformat() if deadline else "", stored.number)
                self._db.execute("UPDATE hand_ins SET deadline = ? WHERE hand_in = ?", row)
                old, new = (
                    time_text(due) if due else "none" for due in (stored.deadline, deadline)
                )
                writing.log(
                    self._db, member, "deadline", f"version {stored.version}: {old} became {new}"
                )
        return read_histories(self._db, history.late, "member = ?", member)[0]

    def _version_for(self, history: History, attempt: Attempt, stored: StoredHandIn) -> int:
        """The version that plays or came last, if the bot is that one again, or else a new one."""
        bot, member = attempt.bot, history.member.number
        for known in filter(None, (history.counted, *history.hand_ins[-1:])):
            if is_same_code(known, stored) or (
                isinstance(bot, Skipped)
                and read_version(self._db, member, known.version).problems == (bot.reason,)
            ):
                return known.version
        size = sum(map(len, bot.files.values())) if isinstance(bot, Entry) else 0
        origin = bot.origin if isinstance(bot, Entry) else bot.name
        version = writing.add_version(self._db, member, origin, size)
        reason = attempt.reason
        kind, problems = (reason.kind, [str(reason)]) if reason else (None, [])
        writing.settle_version(self._db, member, version, bot, kind, problems)
        return version

    def _take_attendance(self, taken: list[Arrival]) -> list[Added]:
        """Record whose bots were taken, and return the members who handed in nothing."""
        db, event, present = self._db, self._event, set()
        for arrival in taken:
            assert isinstance(arrival.match, Who)
            present.add(arrival.match.member.number)
            hand_in = arrival.attempt.bot.hand_in
            attendance.mark_present(db, self._history(arrival.match), event, hand_in.site)
            if not hand_in.in_league:
                attendance.remember_name(db, arrival.match, arrival.who)
        entries = (each.attempt.bot for each in taken if isinstance(each.attempt.bot, Entry))
        attendance.settle_doubts(db, (entry.checksum for entry in entries), event)
        is_class = len(self._arrivals) > 1 or any(arrival.who.site for arrival in self._arrivals)
        if not (present and is_class and self._intake.is_whole) or self._is_earlier_assignment:
            return []
        members = [history.member for history in self._histories.values()]
        with_a_bot = {number for arrival in self._arrivals for number in _members_of(arrival.match)}
        return [
            _about(self._histories[member.number], "missing")
            for member in attendance.mark_missing(db, members, present, event)
            if not (member.removed or member.number in with_a_bot)
            if not self._histories[member.number].uses_the_server
        ]


def _outcome(history: History, arrival: StoredHandIn, version_before: int) -> Added:
    """Say what has become of a bot that is now in a member's history."""
    newest = history.hand_ins[-1]
    is_newest = is_same_hand_in(newest, arrival)
    if is_newest and not history.is_accepted(newest):
        result: AddResult = "too late"
    elif is_newest and newest.status == "rejected":
        result = "rejected"
    elif is_same_code(history.counted, arrival):
        result = "unchanged" if history.version == version_before else "new"
    else:
        result = "older"
    days_late = history.days_late(newest) if is_newest else 0
    return _about(history, result)._replace(
        days_late=days_late, has_time=bool(arrival.hand_in.time)
    )


def _about(history: History, result: AddResult) -> Added:
    member = history.member
    id = "" if member.is_team else member.id
    return Added(member.name, id, result, history.version, removed=member.removed)


def _members_of(match: Match) -> list[int]:
    """The numbers of the members whom a bot is from, or may be from."""
    authors = match.candidates if isinstance(match, Doubt) else filter(None, [match])
    return [who.member.number for who in authors]


def _without_empty_repeats(arrivals: list[Arrival]) -> list[Arrival]:
    """Drop what a student handed in with no bot in it, if a teammate has handed in the bot."""
    have_bots = {
        arrival.match.member.number
        for arrival in arrivals
        if isinstance(arrival.match, Who) and isinstance(arrival.attempt.bot, Entry)
    }
    return [
        arrival
        for arrival in arrivals
        if isinstance(arrival.attempt.bot, Entry)
        or not (isinstance(arrival.match, Who) and arrival.match.member.number in have_bots)
    ]
