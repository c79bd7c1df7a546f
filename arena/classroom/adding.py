"""Stores the bots of one download as hand-ins, and finds who is missing from it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime, timezone
from pathlib import Path
from sqlite3 import Connection
from typing import Literal, NamedTuple

from arena.classroom import writing
from arena.classroom.age import DOUBTS, Age, age_of, has_lower_numbers, is_same_code
from arena.classroom.authors import Doubt, Match, says_whose, submitters_of
from arena.classroom.database import transaction
from arena.classroom.history import History, Route, StoredHandIn, read_histories
from arena.classroom.newcomers import Newcomers
from arena.classroom.records import Who, read_members, read_version
from arena.entries.entry import Entry, Skipped
from arena.errors import ArenaError
from arena.records.hand_in import HandIn
from arena.records.lateness import Late
from arena.records.people import Identity
from arena.text.names import could_be_renamed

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
    """Whether the site gave a time. If it did not, its mark counts as one day."""
    may_be_older: bool = False
    """Whether the bot was refused for its age, and not for its author."""
    removed: str = ""
    """Why the member does not play in any case, or ""."""


@dataclass
class Attempt:
    bot: Entry | Skipped
    problem: str = ""
    """Why the bot does not load, or ""."""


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
    settles_age: bool = False
    """Whether the teacher says so of only those bots that may be older."""
    is_whole: bool = True
    """Whether no bot was picked out, so that whoever has none handed in nothing."""


def store_download(
    folder: Path, arrivals: list[Arrival], intake: Intake, ask: Callable[[list[Added]], bool]
) -> list[Added]:
    """Store the bots of one download or file, all or none.

    `ask` says whether those that may be older are the newest. Nothing is locked while it does.
    """
    with transaction(folder, write=True) as db:
        download = _Download(db, arrivals, intake)
        if not (doubtful := download.age_doubts()):
            return download.store()
    intake = intake._replace(settles_age=ask(doubtful))
    with transaction(folder, write=True) as db:
        return _Download(db, arrivals, intake).store()


class _Download:
    def __init__(self, db: Connection, arrivals: list[Arrival], intake: Intake) -> None:
        self._db, self._intake = db, intake
        self._histories = {h.member.number: h for h in read_histories(db, intake.late)}
        self._newcomers = Newcomers(db)
        self.arrivals = _without_empty_repeats(arrivals)
        known = [(self._history(a.match), a) for a in self.arrivals if isinstance(a.match, Who)]
        self._is_lower = has_lower_numbers((h, self._unstored(a.attempt)) for h, a in known)
        self.ages = [self._age(arrival, arrival.attempt) for arrival in self.arrivals]

    def store(self) -> list[Added]:
        self._event = writing.log(self._db, None, "add", self._intake.origin)
        results = list(map(self._store, self.arrivals, self.ages))
        outcomes = {added.result for added in results}
        is_old = "older" in outcomes or any(age in DOUBTS for age in self.ages)
        # An unchanged bot in an old download is no sign that its author has handed in again.
        if is_old and "new" not in outcomes:
            return results
        present = [a for a, added in zip(self.arrivals, results, strict=True) if _is_in(added)]
        for arrival in present:
            self._mark_present(arrival)
        is_class = len(self.arrivals) > 1 or any(arrival.who.site for arrival in self.arrivals)
        if present and is_class and self._intake.is_whole and not self._is_lower_for_good:
            results += self._mark_missing(present)
        return results

    def age_doubts(self) -> list[Added]:
        pairs = zip(self.arrivals, self.ages, strict=True)
        return [self._refused(arrival, age) for arrival, age in pairs if age in DOUBTS]

    def _refused(self, arrival: Arrival, age: Age) -> Added:
        assert isinstance(arrival.match, Who)
        member, version = arrival.match.member, self._history(arrival.match).version
        return Added(
            member.name, arrival.who.id, "refused", version, DOUBTS[age], may_be_older=True
        )

    @property
    def _is_lower_for_good(self) -> bool:
        """Whether this is an earlier Moodle assignment, whose numbers must not be used again."""
        return self._is_lower and not (self._intake.is_newest or self._intake.settles_age)

    def _history(self, who: Who) -> History:
        if who.member.number not in self._histories:
            raise ArenaError(f"{who.name} was merged or forgotten meanwhile. Add the bots again.")
        return self._histories[who.member.number]

    def _unstored(self, attempt: Attempt) -> StoredHandIn:
        bot, added = attempt.bot, datetime.now(timezone.utc)
        # A league's own copy has its newest ids and its verdict, which are no new hand-in's.
        hand_in = HandIn() if bot.hand_in.in_league else replace(bot.hand_in, students=())
        route: Route = "named" if self._intake.is_newest else "download"
        checksum = bot.checksum if isinstance(bot, Entry) else ""
        when = (added, 0, self._intake.deadline)
        if attempt.problem:
            return StoredHandIn(0, 0, route, *when, hand_in, "rejected", checksum)
        return StoredHandIn(0, 0, route, *when, hand_in, "ready", checksum)

    def _age(self, arrival: Arrival, attempt: Attempt) -> Age:
        if self._intake.is_newest or not isinstance(arrival.match, Who):
            return "new"
        history, unstored = self._history(arrival.match), self._unstored(attempt)
        is_playing = history.counted and is_same_code(history.counted, unstored)
        if is_playing and attempt.bot.hand_in.in_league:
            return "known"
        age = age_of(history, unstored, self._is_lower)
        if age == "new" and self._was_another_members(arrival.match, unstored):
            age = "moved"
        return "new" if age in DOUBTS and self._intake.settles_age else age

    def _was_another_members(self, who: Who, unstored: StoredHandIn) -> bool:
        """Whether a student handed this code in for their last team, and not yet for this one."""
        own = self._history(who).hand_ins
        if not who.student or any(is_same_code(stored, unstored) for stored in own):
            return False
        query = (
            "SELECT 1 FROM hand_ins JOIN versions USING (member, version) "
            "WHERE student = ? AND member != ? AND checksum = ? AND checksum != ''"
        )
        values = (who.student.number, who.member.number, unstored.checksum)
        return bool(self._db.execute(query, values).fetchone())

    def _store(self, arrival: Arrival, age: Age) -> Added:
        who, match = arrival.who, arrival.match
        if isinstance(match, Doubt):
            names = " or ".join(candidate.name for candidate in match.candidates)
            why = f"{match.why} ({names})" if names else match.why
            return Added(who.name, who.id, "refused", 0, why)
        if age in DOUBTS:
            return self._refused(arrival, age)
        arrival.match = author = match or self._join(arrival)
        before = self._history(author).version
        for attempt in arrival.earlier:
            if self._age(arrival, attempt) == "new":
                self._add(author, attempt)
        unstored = self._unstored(arrival.attempt)
        stored = self._add(author, arrival.attempt) if age == "new" else None
        history = self._history(author)
        if age == "known" and history.hand_ins:
            newest = history.hand_ins[-1]
            stored = newest if newest.checksum == unstored.checksum else None
        result: AddResult = "new" if history.version != before else "unchanged"
        if stored is None or stored is not history.hand_ins[-1]:
            is_playing = history.counted and is_same_code(history.counted, unstored)
            result = result if is_playing else "older"
        elif not history.is_accepted(stored):
            result = "too late"
        elif arrival.attempt.problem:
            result = "rejected"
        member = history.member
        return Added(
            member.name,
            author.id if not member.is_team else "",
            result,
            history.version,
            arrival.attempt.problem if result == "rejected" else "",
            joined=match is None,
            days_late=history.days_late(stored) if stored and result != "older" else 0,
            has_time=bool(unstored.hand_in.time and stored and stored.deadline),
            removed=member.removed,
        )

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

    def _add(self, who: Who, attempt: Attempt) -> StoredHandIn:
        history, stored = self._history(who), self._unstored(attempt)
        if self._is_lower_for_good:
            stored = stored._replace(hand_in=replace(stored.hand_in, download_names=()))
        version = self._version_for(history, attempt, stored)
        number = writing.add_hand_in(
            self._db,
            who.member.number,
            version,
            stored.route,
            stored.hand_in,
            event=self._event,
            deadline=stored.deadline,
            student=who.student.number if who.student else 0,
        )
        stored = stored._replace(number=number, version=version, event=self._event)
        self._histories[who.member.number] = history.with_another(stored)
        return stored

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
        problems = [attempt.problem] if attempt.problem else []
        writing.settle_version(self._db, member, version, bot, not problems, problems)
        return version

    def _mark_present(self, arrival: Arrival) -> None:
        """Note that the member was in this download, and what it called them."""
        assert isinstance(arrival.match, Who)
        (member, student), who = arrival.match, arrival.who
        # A plain file does not make the Moodle number of an earlier assignment valid again.
        sites = {stored.hand_in.site for stored in self._history(arrival.match).hand_ins}
        is_stale = "Moodle" in sites and not arrival.attempt.bot.hand_in.site
        row = (self._event, member.missed if is_stale else 0, member.number)
        self._db.execute("UPDATE members SET last_add = ?, missed = ? WHERE member = ?", row)
        if not says_whose(who) or arrival.attempt.bot.hand_in.in_league:
            return
        if student and (not member.is_team or could_be_renamed(student.name, who.name)):
            writing.remember(self._db, who, student=student.number)
        elif who.site and not any(could_be_renamed(s.name, who.name) for s in member.students):
            writing.remember(self._db, Identity(who.name), team=member.number)

    def _mark_missing(self, taken: list[Arrival]) -> Iterator[Added]:
        """Mark who has no bot from a class's download. Another section's members are not marked."""
        present = {member for arrival in taken for member in _members_of(arrival.match)}
        doubted = {member for arrival in self.arrivals for member in _members_of(arrival.match)}
        query = "SELECT coalesce(max(event), 0) FROM events WHERE kind = 'run'"
        last_run = self._db.execute(query).fetchone()[0]
        last_adds = {self._histories[number].member.last_add for number in present}
        came_together = last_adds if len(present) > 1 else set()
        for number, history in self._histories.items():
            member = history.member
            is_due = member.last_add < max(last_run, 1) or member.last_add in came_together
            if is_due and number not in present:
                row = (self._event, number)
                self._db.execute("UPDATE members SET missed = ? WHERE member = ?", row)
                if not (member.removed or number in doubted):
                    id = "" if member.is_team else member.id
                    yield Added(member.name, id, "missing", history.version)


def _members_of(match: Match) -> list[int]:
    """The numbers of the members whom a bot is from, or may be from."""
    authors = match.candidates if isinstance(match, Doubt) else filter(None, [match])
    return [who.member.number for who in authors]


def _is_in(added: Added) -> bool:
    return added.result not in ("refused", "older")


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
