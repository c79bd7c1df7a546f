"""Whose code is compared: a student with every version, a given bot, or an archived one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timezone
from functools import reduce
from typing import Literal

from arena.entries.entry import BUILT_IN, Entry
from arena.records.role import Role


@dataclass(frozen=True, eq=False)
class Work:
    """One bot of an author."""

    entry: Entry
    version: int | None = None
    """Its number in a league."""
    added: datetime | None = None
    """When a league took it in. It was handed in no later."""
    loads: bool = True

    @property
    def handed_in(self) -> datetime | None:
        """The site's time. One without a zone is read as UTC, which keeps their order."""
        return self.entry.hand_in.moment(timezone.utc)

    def is_before(self, other: "Work") -> bool:
        """Whether this work is known to have come before the first attempt at the other."""
        mine, theirs = self.entry.hand_in, other.entry.hand_in
        if theirs.in_league and theirs.in_league.version > 1:
            return False  # A league's run lacks the earlier versions.
        if mine.site == theirs.site and mine.upload and theirs.upload:
            return mine.upload < theirs.upload
        latest = self.handed_in or self.added
        began = replace(theirs, time=theirs.first_attempt or theirs.time).moment(timezone.utc)
        return bool(latest and began and latest < began)

    @property
    def when(self) -> str:
        """What is known of its time, in words."""
        if time := self.handed_in:
            return f"handed in {time:%Y-%m-%d %H:%M}{_zone(self.entry.hand_in.time, time)}"
        return f"added to the league {self.added:%Y-%m-%d %H:%M %Z}" if self.added else ""


def earliest(works: Sequence[Work]) -> Work:
    """The one that was handed in first, or else added first. Downloads come in any order."""
    return reduce(lambda first, other: other if other.is_before(first) else first, works)


def _zone(written: str, time: datetime) -> str:
    return f" {time:%Z}" if datetime.fromisoformat(written).tzinfo else ""


@dataclass(frozen=True, eq=False)
class Author:
    name: str
    kind: Literal["student", "given", "archive"]
    works: tuple[Work, ...]
    """The author's bots, in the order in which they were added."""
    playing: Entry | None
    """The bot that is compared by play, if one loads."""

    @staticmethod
    def of(entry: Entry, loads: bool = True) -> "Author":
        is_given = entry.origin == BUILT_IN or entry.role is not Role.STUDENT
        kind: Literal["given", "student"] = "given" if is_given else "student"
        return Author(entry.name, kind, (Work(entry, loads=loads),), entry if loads else None)

    @property
    def built_in(self) -> str:
        """The name of the built-in bot that this is, or ""."""
        return self.name.partition(" ")[0] if self.works[0].entry.origin == BUILT_IN else ""
