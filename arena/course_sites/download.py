"""What a course site's download holds: the work of each student or team."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from os.path import commonprefix

from arena.file_tree.limits import Refused
from arena.file_tree.names import code_stem, is_zip, original_name
from arena.file_tree.nodes import Folder, Node
from arena.records.hand_in import HandIn
from arena.text.english import listed


@dataclass
class Work:
    """What one student or team has in a download."""

    name: str
    origin: str
    hand_in: HandIn
    files: list[Node] = field(default_factory=list)
    """The files and folders, under the names that the student gave them. It may be empty."""
    notes: list[str] = field(default_factory=list)
    attempt_note: str = ""
    """Which attempt was taken, if there were several."""
    problem: str = ""
    """Why none of the files can be taken, if so."""

    def add_download_name(self, name: str) -> None:
        self.hand_in = replace(self.hand_in, download_names=(*self.hand_in.download_names, name))

    def took_latest(self, attempts: int, time: str, every_upload: Iterable[Node]) -> None:
        """Note which attempt was taken, and any code that is lost with the others."""
        self.attempt_note = f"took the latest of {attempts} attempts, {time}"
        self.notes.append(self.attempt_note)
        if lost := sorted(_code_names(every_upload) - _code_names(self.files)):
            self.notes.append(f"did not use {listed(lost)}, which only an earlier attempt has")


def _code_names(uploads: Iterable[Node]) -> set[str]:
    """Return the names of the Python files, notebooks and zips that were uploaded."""
    files: list[Node] = []
    for node in uploads:
        with suppress(Refused):  # Reading the work says so, if it matters.
            files += node.children if isinstance(node, Folder) else [node]
    names = (original_name(file.name) for file in files)
    return {name for name in names if code_stem(name) or is_zip(name)}


@dataclass
class Download:
    works: list[Work] = field(default_factory=list)
    claimed: set[Node] = field(default_factory=set)
    """The folder's children that belong to the layout."""
    may_be_chance: bool = False
    """Whether the names may fit the layout by chance, as those of a single bot's files can."""
    copies_for_teams: bool = False
    """Whether each student in a team gets a copy of its work."""


def shared_start(names: list[str], separator: str) -> str:
    """Return the start that all the names share, up to its last separator.

    >>> shared_start(["quacks-jdoe", "quacks-jroe"], "-")
    'quacks-'
    """
    return "".join(commonprefix(names).rpartition(separator)[:2])  # noqa: RUF071  (no paths)
