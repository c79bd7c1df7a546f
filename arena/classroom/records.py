"""A league's members and versions, as they are read from its file."""

import json
from collections import defaultdict
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Literal, NamedTuple

from arena.records.hand_in import HandIn

Status = Literal["waiting", "ready", "rejected"]


class Identity(NamedTuple):
    """What a roster or a download called someone. A roster has no site."""

    name: str
    id: str = ""
    site: str = ""

    @property
    def lasting_id(self) -> str:
        """The id, unless it is Moodle's, which holds for one assignment only."""
        return "" if self.site == "Moodle" else self.id


@dataclass(frozen=True)
class Member:
    number: int
    name: str
    """The member's name, which is unique in the league and never changes."""
    alias: str
    version: int
    """The number of the version that plays, or 0 if none does."""
    chosen_among: int
    """How many versions there were when the one that plays was handed in or chosen."""
    on_roster: bool
    removed: str
    """Why the member was removed, or "" if they were not."""
    missed: bool
    """Whether the newest download had nothing from the member."""
    identities: tuple[Identity, ...]
    """All that rosters and downloads have called the member, oldest first."""

    @property
    def id(self) -> str:
        """The member's first lasting id, or else their newest Moodle number."""
        lasting = [identity.lasting_id for identity in self.identities]
        newest_first = [identity.id for identity in reversed(self.identities)]
        return next(filter(None, lasting + newest_first), "")


class Trial(NamedTuple):
    """How a version did against the reference bots."""

    adjusted_score: float
    adjusted_score_low: float
    adjusted_score_high: float
    games: int
    seconds: float
    """The bot's time in its slowest game."""
    findings: str = ""
    """What `arena check` prints."""


@dataclass(frozen=True)
class Version:
    member: int
    version: int
    status: Status
    added: str
    """When the version was added, in UTC and ISO 8601."""
    origin: str
    size: int
    """The size of the upload, or else of the bot's files, in bytes."""
    checksum: str
    main: str
    notes: tuple[str, ...]
    problems: tuple[str, ...]
    trial: Trial | None


class VersionHandIn(NamedTuple):
    """One hand-in of a version. An unchanged bot may be handed in every week."""

    version: int
    hand_in: HandIn


def read_members(db: Connection, where: str = "1", *values: object) -> list[Member]:
    identities = defaultdict(list)
    query = f"SELECT * FROM identities WHERE member IN (SELECT member FROM members WHERE {where})"
    for member, *identity in db.execute(f"{query} ORDER BY rowid", values):
        identities[member].append(Identity(*identity))
    return [
        Member(
            number=row["member"],
            name=row["name"],
            alias=row["alias"],
            version=row["version"],
            chosen_among=row["chosen_among"],
            on_roster=bool(row["on_roster"]),
            removed=row["removed"],
            missed=bool(row["missed"]),
            identities=tuple(identities[row["member"]]),
        )
        for row in db.execute(f"SELECT * FROM members WHERE {where} ORDER BY member", values)
    ]


def read_versions(db: Connection, where: str, *values: object) -> list[Version]:
    """Return the versions that meet a condition, oldest first."""
    return [
        Version(
            member=row["member"],
            version=row["version"],
            status=row["status"],
            added=row["added"],
            origin=row["origin"],
            size=row["size"],
            checksum=row["checksum"],
            main=row["main"],
            notes=tuple(json.loads(row["notes"])),
            problems=tuple(json.loads(row["problems"])),
            trial=Trial(**json.loads(row["trial"])) if row["trial"] else None,
        )
        for row in db.execute(f"SELECT * FROM versions WHERE {where} ORDER BY rowid", values)
    ]


def read_hand_ins(db: Connection, member: int) -> list[VersionHandIn]:
    """Return a member's hand-ins, oldest first."""
    query = "SELECT version, id, late, download FROM hand_ins WHERE member = ? ORDER BY rowid"
    return [
        VersionHandIn(version, HandIn.from_stored(id, late, json.loads(download)))
        for version, id, late, download in db.execute(query, [member])
    ]


def read_files(db: Connection, version: Version) -> dict[str, bytes]:
    rows = db.execute(
        "SELECT path, content FROM files JOIN contents USING (hash) "
        "WHERE member = ? AND version = ? ORDER BY path",
        [version.member, version.version],
    )
    return {row["path"]: row["content"] for row in rows}
