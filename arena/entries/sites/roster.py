"""The students or teams that a site's download lists."""

from dataclasses import dataclass, field
from os.path import commonprefix

from arena.entries.file_tree import Node


@dataclass
class Student:
    name: str
    id: str
    origin: str
    work: list[Node] = field(default_factory=list)
    """Files, under the names the student gave them. Empty if no file was handed in."""
    notes: list[str] = field(default_factory=list)
    late: bool = False
    attempt_note: str = ""
    """Which attempt was taken, if there were several."""
    problem: str = ""
    """Why none of the work can be taken, if so."""
    handed_in: str = ""
    upload: int = 0
    download_names: list[str] = field(default_factory=list)

    def took_latest(self, attempts: int, time: str) -> None:
        self.attempt_note = f"took the latest of {attempts} attempts, {time}"
        self.notes.append(self.attempt_note)


@dataclass
class Roster:
    site: str = ""
    students: list[Student] = field(default_factory=list)
    claimed: set[Node] = field(default_factory=set)
    """The folder's children that belong to the layout."""
    may_be_chance: bool = False
    """Whether a lone bot's file could have such a name too."""
    copies_for_teams: bool = False
    """Whether each member of a team gets a copy of its work."""


def shared_start(names: list[str], separator: str) -> str:
    """Return the start that all the names share, up to its last separator.

    >>> shared_start(["quacks-jdoe", "quacks-jroe"], "-")
    'quacks-'
    """
    return "".join(commonprefix(names).rpartition(separator)[:2])  # noqa: RUF071  (no paths)
