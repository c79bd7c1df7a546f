"""The students or teams that a site's download lists."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from os.path import commonprefix

from arena.entries.file_kinds import is_zip, notebook_stem, python_stem
from arena.entries.file_names import original_name
from arena.entries.file_tree import Folder, Node
from arena.entries.limits import Refused
from arena.text.english import listed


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

    def took_latest(self, attempts: int, time: str, every_upload: Iterable[Node]) -> None:
        """Note which attempt is the work, and any code that is lost with the others."""
        self.attempt_note = f"took the latest of {attempts} attempts, {time}"
        self.notes.append(self.attempt_note)
        if lost := sorted(_code_names(every_upload) - _code_names(self.work)):
            self.notes.append(f"did not use {listed(lost)}, which only an earlier attempt has")


def _code_names(uploads: Iterable[Node]) -> set[str]:
    """Return the names of the Python files, notebooks and zips that were uploaded."""
    files: list[Node] = []
    for node in uploads:
        with suppress(Refused):  # Reading the work says so, if it matters.
            files += node.children if isinstance(node, Folder) else [node]
    names = (original_name(file.name) for file in files)
    return {name for name in names if python_stem(name) or notebook_stem(name) or is_zip(name)}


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
