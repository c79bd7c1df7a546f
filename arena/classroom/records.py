"""A league's members and versions, as they are read from its file."""

import json
from collections import defaultdict
from dataclasses import dataclass, field
from sqlite3 import Connection, Row
from typing import Any, Literal, NamedTuple

from arena.classroom.database import unpacking
from arena.records.people import Extension, Identity, Override, Student, is_only_a_guest
from arena.records.reasons import ReasonKind
from arena.records.trials import Stage, Trial, Verdict

Status = Literal["waiting", "ready", "rejected"]

NOBODY = 0
"""Stands for no member and for no student, as their numbers start at 1."""

IS_IN_THE_LEAGUE = (
    "members.removed = '' AND EXISTS (SELECT 1 FROM students WHERE students.member = "
    "members.member AND students.removed = '' AND NOT has_left)"
)
"""The SQL for `not Member.removed`, for a query that is too frequent to read whole members."""

_LEFT = "no longer on the roster"


@dataclass(frozen=True)
class Member:
    """Who competes: one student, or a team."""

    number: int
    name: str
    """The member's name. No other member or student of the league has it."""
    alias: str
    students: tuple[Student, ...]
    """Its students, with those who have left. It has none once all have moved to other teams."""
    is_team: bool = False
    team_names: tuple[Identity, ...] = ()
    """All that rosters and downloads have called the team."""
    team_removed: str = ""
    """Why the teacher removed the whole team, or ""."""
    team_override: Override | None = None
    extension: Extension | None = None
    has_token: bool = field(default=False, compare=False)
    last_add: int = 0
    """The event of the newest download that had the member."""
    missed: int = 0
    """The event of a later download that did not, or 0."""
    doubted: int = 0
    """The event at which a bot that may be the member's was last refused, or 0."""

    @property
    def enrolled(self) -> list[Student]:
        return [student for student in self.students if not student.has_left]

    @property
    def removed(self) -> str:
        """Why the member is out of the league, or "" if it is in."""
        reasons = [s.removed or (_LEFT if s.has_left else "") for s in self.students]
        if not reasons:
            return "has no students" if self.is_team else "now in a team"
        return self.team_removed or (reasons[0] if all(reasons) else "")

    @property
    def id(self) -> str:
        """The student's id. A team has its students' ids, with spaces between them."""
        students = self.enrolled if self.is_team else self.students
        return " ".join(student.id for student in students if student.id)

    @property
    def on_roster(self) -> bool:
        return any(student.on_roster for student in self.students)

    @property
    def is_guest(self) -> bool:
        return any(student.is_guest for student in self.students)


class Who(NamedTuple):
    """A student with their member, or a whole team."""

    member: Member
    student: Student | None

    @staticmethod
    def whole(member: Member) -> "Who":
        """A team, or the student who competes alone as this member."""
        return Who(member, None if member.is_team else next(iter(member.students), None))

    @property
    def name(self) -> str:
        return (self.student or self.member).name

    @property
    def id(self) -> str:
        return self.student.id if self.student else ""

    @property
    def identities(self) -> tuple[Identity, ...]:
        return self.student.identities if self.student else self.member.team_names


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
    reason_kind: ReasonKind | None = None
    """Why it was rejected, if it was. `problems` has the details."""
    stage: Stage = Stage.LOADING
    """The stage of its trial that comes next, or in which it was rejected."""
    verdict: Verdict | None = None

    @property
    def loads(self) -> bool | None:
        """Whether it loads and answers, or None until that is known."""
        if self.stage > Stage.LOADING:
            return True
        is_unknown = self.status == "waiting" or self.reason_kind is ReasonKind.UNTRIED
        return None if is_unknown else False

    def trial_data(self) -> dict[str, Any]:
        """What its trial has found so far, for JSON."""
        figures = self.verdict._asdict() if self.verdict else {}
        return {
            "trial": self.trial and self.trial._asdict(),
            "loads": self.loads,
            "verdict": figures.pop("word", None),
            "comparison": figures or None,
        }


def read_members(db: Connection, where: str = "1", *values: object) -> list[Member]:
    """Return the members that meet a condition, in the order in which they joined."""
    chosen = f"SELECT member FROM members WHERE {where}"
    identities: dict[tuple[int, int], list[Identity]] = defaultdict(list)
    for owners in (
        f"student IN (SELECT student FROM students WHERE member IN ({chosen}))",
        f"team IN ({chosen})",
    ):
        query = f"SELECT * FROM identities WHERE {owners} ORDER BY rowid"
        for student, team, name, id, site in db.execute(query, values):
            identities[student, team].append(Identity(name, id, site))
    students = defaultdict(list)
    query = f"SELECT * FROM students WHERE member IN ({chosen}) ORDER BY student"
    for row in db.execute(query, values):
        students[row["member"]].append(row)

    query = f"SELECT member FROM tokens WHERE member IN ({chosen})"
    with_tokens = {member for (member,) in db.execute(query, values)}
    doubts = dict(db.execute("SELECT member, max(event) FROM doubts GROUP BY member").fetchall())

    def doubted(member: Row) -> int:
        """A refused bot that could be anybody's counts only for members in no download so far."""
        is_guest = any(
            is_only_a_guest(identities[s["student"], NOBODY]) for s in students[member["member"]]
        )
        for_anybody = 0 if member["last_add"] or is_guest else doubts.get(NOBODY, 0)
        return int(doubts.get(member["member"], for_anybody))

    def student_in(member: Row, row: Row) -> Student:
        return Student(
            name=row["name"],
            identities=tuple(identities[row["student"], NOBODY]),
            section=row["section"],
            team=member["name"] if member["is_team"] else "",
            on_roster=bool(row["on_roster"]),
            number=row["student"],
            has_left=bool(row["has_left"]),
            removed=row["removed"],
            override=Override.from_stored(json.loads(row["override"] or "null")),
        )

    with unpacking("members"):
        return [
            Member(
                number=row["member"],
                name=row["name"],
                alias=row["alias"],
                students=tuple(student_in(row, student) for student in students[row["member"]]),
                is_team=bool(row["is_team"]),
                team_names=tuple(identities[NOBODY, row["member"]]),
                team_removed=row["removed"],
                team_override=Override.from_stored(json.loads(row["override"] or "null")),
                extension=Extension.from_stored(json.loads(row["extension"] or "null")),
                has_token=row["member"] in with_tokens,
                last_add=row["last_add"],
                missed=row["missed"],
                doubted=doubted(row),
            )
            for row in db.execute(f"SELECT * FROM members WHERE {where} ORDER BY member", values)
        ]


def read_member(db: Connection, where: str, *values: object) -> Member | None:
    return next(iter(read_members(db, where, *values)), None)


def read_versions(db: Connection, where: str, *values: object) -> list[Version]:
    """Return the versions that meet a condition, by their numbers."""
    with unpacking("versions"):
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
                notes=tuple(map(str, json.loads(row["notes"]))),
                problems=tuple(map(str, json.loads(row["problems"]))),
                trial=Trial(**json.loads(row["trial"])) if row["trial"] else None,
                reason_kind=ReasonKind(row["reason_kind"]) if row["status"] == "rejected" else None,
                stage=Stage(row["stage"]),
                verdict=row["verdict"]
                and Verdict(against=row["compared_with"], **json.loads(row["verdict"])),
            )
            for row in db.execute(
                f"SELECT * FROM versions WHERE {where} ORDER BY version, rowid", values
            )
        ]


def read_version(db: Connection, member: int, version: int) -> Version:
    return read_versions(db, "member = ? AND version = ?", member, version)[0]


def read_files(db: Connection, version: Version) -> dict[str, bytes]:
    rows = db.execute(
        "SELECT path, content FROM files JOIN contents USING (hash) "
        "WHERE member = ? AND version = ? ORDER BY path",
        [version.member, version.version],
    )
    return {row["path"]: row["content"] for row in rows}


def read_meta(db: Connection, key: str) -> str:
    row = db.execute("SELECT value FROM meta WHERE key = ?", [key]).fetchone()
    return str(row[0]) if row else ""
