"""Students, what they are called, and what a teacher has decided about them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from arena.errors import UsageError
from arena.text.english import listed

LONGEST_ID = 256
"""The most characters in an id or a name that a class list or a download gives."""
CLASS_CODE = "class code"
"""Stands as the site of a name that its bearer typed. Nobody is ever matched by such a name."""


class Identity(NamedTuple):
    """What one site or list calls someone. An id with no site is the school's, or the teacher's."""

    name: str
    id: str = ""
    site: str = ""

    @property
    def lasting_id(self) -> str:
        """The id, unless it is Moodle's, which holds for one assignment only."""
        return "" if self.site == "Moodle" else self.id

    @property
    def is_login(self) -> bool:
        """Whether this is a user name or an address, which is both the name and the id."""
        return self.name == self.id


def is_only_a_guest(identities: Sequence[Identity]) -> bool:
    """Whether someone joined with the class code, and no list or download has named them."""
    return {who.site for who in identities} == {CLASS_CODE}


class Override(NamedTuple):
    """A grade that the teacher has set."""

    grade: float
    why: str
    newest_hand_in: int = 0
    """The number of the league's newest hand-in when it was set."""

    @staticmethod
    def from_stored(stored: Any) -> "Override | None":
        return Override(float(stored[0]), str(stored[1]), int(stored[2])) if stored else None


class Extension(NamedTuple):
    """A member's own deadline."""

    until: datetime
    why: str

    def stored(self) -> list[str]:
        return [self.until.isoformat(), self.why]

    @staticmethod
    def from_stored(stored: Any) -> "Extension | None":
        return Extension(aware_time(stored[0]), str(stored[1])) if stored else None


def aware_time(stored: str) -> datetime:
    """Read a time that was stored with its offset, or raise ValueError."""
    time = datetime.fromisoformat(stored)
    if time.tzinfo is None:
        raise ValueError(f"{stored} has no time zone")
    return time


@dataclass(frozen=True)
class Student:
    name: str
    identities: tuple[Identity, ...]
    """All that lists and downloads have called the student, oldest first."""
    section: str = ""
    team: str = ""
    """The name of the student's team, or "" if they compete alone."""
    on_roster: bool = True
    number: int = 0
    """The student's number in a league. The fields below it are a league's too."""
    has_left: bool = False
    """Whether an earlier roster listed the student, and the newest does not."""
    removed: str = ""
    """Why the teacher removed the student, or ""."""
    override: Override | None = None
    """The student's own override. In a run, it is their team's if they have none."""

    @property
    def id(self) -> str:
        """The first lasting id, or else the newest Moodle number, or else a login."""
        lasting = [who.lasting_id for who in self.identities if not who.is_login]
        numbers = [who.id for who in reversed(self.identities) if not who.lasting_id]
        return next(filter(None, [*lasting, *numbers, *(who.id for who in self.identities)]), "")

    @property
    def is_guest(self) -> bool:
        return is_only_a_guest(self.identities)

    def is_in(self, section: str) -> bool:
        """Whether this is one of the student's sections. Canvas lists them as "A, B, and C"."""
        sections = [self.section, *re.split(r",? and |, ", self.section)]
        return section.strip().casefold() in map(str.casefold, sections)

    @staticmethod
    def from_stored(stored: Mapping[str, Any]) -> "Student":
        identities = tuple(Identity(*who) for who in stored["identities"])
        override = Override.from_stored(stored["override"])
        return Student(**{**stored, "identities": identities, "override": override})


def require_section(students: Sequence[Student], section: str) -> None:
    """Refuse a section that nobody is in."""
    if not (section.strip() and any(student.is_in(section) for student in students)):
        known = sorted({student.section for student in students} - {""})
        advice = "Sections come from a roster's column Section."
        raise UsageError(
            f"Nobody is in the section {section}. "
            + (f"The sections are {listed(known, most=20)}." if known else advice)
        )
