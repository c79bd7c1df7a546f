"""Works out from a member's hand-ins which version plays, and how late it is."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache, cached_property
from itertools import takewhile
from sqlite3 import Connection
from typing import Literal, NamedTuple

from arena.classroom.database import unpacking
from arena.classroom.records import Member, Status, read_members
from arena.records.hand_in import HandIn
from arena.records.lateness import Late, days_late, is_accepted
from arena.records.people import aware_time

Route = Literal["download", "named", "upload", "chosen"]
"""How a hand-in came: in a download, in one that the teacher called the newest, by the server,
or by going back to an earlier version."""


class StoredHandIn(NamedTuple):
    number: int
    """The hand-in's number in the league, which counts them as they were added."""
    version: int
    route: Route
    added: datetime
    event: int
    deadline: datetime | None
    """The deadline that was in force when it was added."""
    hand_in: HandIn
    status: Status
    """The status of its version. The next two are that version's too."""
    checksum: str
    forfeits: bool = False
    """Whether it forfeited most of its trial."""

    @property
    def is_forfeiting_upload(self) -> bool:
        return self.forfeits and self.route == "upload"

    @property
    def moment(self) -> datetime | None:
        zone = self.deadline.tzinfo if self.deadline else None
        return self.hand_in.moment(zone) if self.hand_in.time else None

    @property
    def is_by_server(self) -> bool:
        """Whether the member did this on the server. A teacher's choice has no time."""
        return self.route in ("upload", "chosen") and bool(self.hand_in.time)

    @property
    def reached_us(self) -> datetime:
        """When an upload began, or when anything else was added."""
        return (self.moment if self.is_by_server else None) or self.added

    def is_before(self, other: "StoredHandIn") -> bool:
        """Whether their times, or else one site's numbers, say that this one came first."""
        if (mine := self.moment) and (theirs := other.moment):
            return mine < theirs
        is_one_site = self.hand_in.site == other.hand_in.site
        return is_one_site and 0 < self.hand_in.upload < other.hand_in.upload


@dataclass(frozen=True)
class History:
    """A member's hand-ins, and all that follows from them under a contest's terms for late work."""

    member: Member
    hand_ins: Sequence[StoredHandIn]
    """The hand-ins, oldest first."""
    late: Late | None

    @cached_property
    def counted(self) -> StoredHandIn | None:
        """The newest hand-in that was accepted and loads, but for forfeiting uploads.

        Such an upload replaces no bot that works.
        """
        loading = self._accepted("ready")
        newest = next(loading, None)
        if newest and newest.is_forfeiting_upload:
            older = next((stored for stored in loading if not stored.is_forfeiting_upload), None)
            if older and not older.forfeits:
                return older
        return newest

    @property
    def version(self) -> int:
        """The number of the version that plays, or 0 if none does."""
        return self.counted.version if self.counted else 0

    @property
    def plays(self) -> bool:
        return self.counted is not None and not self.member.removed

    @property
    def playing_version(self) -> int:
        """Like `version`, but 0 for a member who was removed."""
        return self.version if self.plays else 0

    @property
    def is_missed(self) -> bool:
        """Whether a download had nothing from the member, and nothing has come since."""
        last_event = max((stored.event for stored in self.hand_ins), default=0)
        return self.member.missed > last_event and not self.uses_the_server

    @property
    def uses_the_server(self) -> bool:
        """Whether the newest hand-in came by the server. Then no download need have the member."""
        return bool(self.hand_ins) and self.hand_ins[-1].is_by_server

    @property
    def has_doubt(self) -> bool:
        """Whether a bot that may be the member's was refused, and nothing has come since."""
        events = (stored.event for stored in self.hand_ins)
        return self.member.doubted > max([self.member.last_add, *events])

    @property
    def waiting(self) -> StoredHandIn | None:
        """The upload that would play if its trial showed that it loads."""
        newer = takewhile(lambda it: it is not self.counted, self._accepted("ready", "waiting"))
        return next((stored for stored in newer if stored.status == "waiting"), None)

    def version_before(self, version: int) -> int:
        """The version that played until this one came, or 0."""
        earlier = takewhile(lambda stored: stored.version != version, self.hand_ins)
        return replace(self, hand_ins=list(earlier)).version

    def source_of(self, stored: StoredHandIn) -> StoredHandIn:
        """The hand-in that says when the code came: for a choice, the last one of its version."""
        if stored.route != "chosen":
            return stored
        sources = (
            earlier
            for earlier in reversed(self.hand_ins)
            if earlier.version == stored.version and earlier.route != "chosen"
        )
        return next((earlier for earlier in sources if earlier.number < stored.number), stored)

    def days_late(self, stored: StoredHandIn) -> int:
        source = self.source_of(stored)
        return days_late(source.hand_in, source.deadline, self.member.extension)

    def days_by_version(self) -> dict[int, int]:
        """How late each version came when it was last handed in."""
        return {h.version: self.days_late(h) for h in self.hand_ins if h.route != "chosen"}

    def is_accepted(self, stored: StoredHandIn) -> bool:
        """Whether a hand-in came in time to count. A teacher may choose one that did not."""
        is_teachers = stored.route == "chosen" and not stored.is_by_server
        return is_teachers or self.late is None or is_accepted(self.days_late(stored), self.late)

    def versions_too_late(self) -> set[int]:
        """The versions whose last hand-in was not accepted, so that a member cannot choose them."""
        last = {stored.version: stored for stored in self.hand_ins}
        return {version for version, stored in last.items() if not self.is_accepted(stored)}

    def with_another(self, stored: StoredHandIn) -> "History":
        return replace(self, hand_ins=_in_order([stored], self.hand_ins))

    def until(self, number: int) -> "History":
        """The history without what was added after the league's hand-in of this number."""
        return replace(self, hand_ins=[h for h in self.hand_ins if h.number <= number])

    def _accepted(self, *statuses: Status) -> Iterator[StoredHandIn]:
        """Yield the accepted hand-ins of these statuses, newest first."""
        fitting = (stored for stored in reversed(self.hand_ins) if stored.status in statuses)
        return filter(self.is_accepted, fitting)


def read_histories(
    db: Connection, late: Late | None, where: str = "1", *values: object
) -> list[History]:
    """Return the history of each member that meets a condition."""
    rows = db.execute(
        "SELECT member, hand_in, version, route, hand_ins.added, event, deadline, id, late, "
        "download, status, checksum, forfeits FROM hand_ins JOIN versions USING (member, version) "
        f"WHERE member IN (SELECT member FROM members WHERE {where}) ORDER BY hand_in",
        values,
    )
    hand_ins, time_of = defaultdict(list), cache(aware_time)
    with unpacking("hand_ins"):
        for member, number, version, route, added, event, due, id, marked, download, *code in rows:
            hand_in = HandIn.from_stored(id, marked, json.loads(download))
            when = (time_of(added), event, time_of(due) if due else None)
            hand_ins[member].append(StoredHandIn(number, version, route, *when, hand_in, *code))
    members = read_members(db, where, *values)
    return [History(member, _in_order(hand_ins[member.number]), late) for member in members]


def newest_hand_in(db: Connection) -> int:
    """The number of the league's newest hand-in, or 0."""
    return int(db.execute("SELECT coalesce(max(hand_in), 0) FROM hand_ins").fetchone()[0])


def _in_order(
    as_added: Iterable[StoredHandIn], earlier: Sequence[StoredHandIn] = ()
) -> list[StoredHandIn]:
    """Put each hand-in last, except that one from a download goes before any known to be later."""
    ordered = list(earlier)
    for stored in as_added:
        place = len(ordered)
        if stored.route == "download" and stored.hand_in.is_dated:
            for index in reversed(range(len(ordered))):
                if ordered[index].route == "download" and ordered[index].is_before(stored):
                    break  # Downloads are in order already, so the rest are older still.
                if stored.is_before(ordered[index]):
                    place = index
        ordered.insert(place, stored)
    return ordered
