"""What a course site's download holds: the work of each student or team."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from os.path import commonprefix

from arena.file_tree.limits import Refused
from arena.file_tree.names import code_stem, is_zip, original_name
from arena.file_tree.nodes import Folder, Node
from arena.records.hand_in import HandIn
from arena.text.english import listed

Accepts = Callable[[HandIn], bool]
"""Says whether an attempt came in time to count."""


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
    """Why none of the files can be taken, if so. It is for the teacher to mend."""
    earlier: list["Work"] = field(default_factory=list)
    """The student's earlier attempts, oldest first."""

    def add_download_name(self, name: str) -> None:
        self.hand_in = replace(self.hand_in, download_names=(*self.hand_in.download_names, name))

    def last_accepted(self, accepts: Accepts) -> "Work":
        """This attempt, unless it came too late and an earlier one did not."""
        in_time = [attempt for attempt in self.earlier if accepts(attempt.hand_in)]
        if accepts(self.hand_in) or not in_time:
            return self
        note = f"took the attempt of {in_time[-1].hand_in.time}, since the latest came too late"
        return replace(in_time[-1], notes=[note], attempt_note=note)


def latest_of(attempts: dict[str, Work]) -> Work:
    """Take the last of a student's attempts, which are keyed by their times as the site wrote them.

    Its notes name any code that is lost with the others.
    """
    time = max(attempts, key=lambda time: attempts[time].hand_in.time)
    latest = attempts[time]
    earlier = (attempt for attempt in attempts.values() if attempt is not latest)
    latest.earlier = sorted(earlier, key=lambda attempt: attempt.hand_in.time)
    if latest.earlier:
        latest.hand_in = replace(latest.hand_in, first_attempt=latest.earlier[0].hand_in.time)
        latest.attempt_note = f"took the latest of {len(attempts)} attempts, {time}"
        latest.notes.append(latest.attempt_note)
        uploads = (file for attempt in latest.earlier for file in attempt.files)
        if lost := sorted(_code_names(uploads) - _code_names(latest.files)):
            latest.notes.append(f"did not use {listed(lost)}, which only an earlier attempt has")
    return latest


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
