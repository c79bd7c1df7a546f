"""Detect which course site a download comes from."""

from collections.abc import Iterable
from io import BytesIO

from arena.entries.file_tree import File, Folder
from arena.entries.sites import blackboard, brightspace, canvas, github, gradescope, moodle
from arena.entries.sites.roster import Roster

# Canvas comes late: its pattern is loose enough to match the others' names.
_SITES = (moodle, blackboard, brightspace, gradescope, canvas, github)


def roster_of(folder: Folder) -> Roster | None:
    """Return the students of the site whose layout matches most of the folder, if any."""
    rosters: list[Roster] = [site.roster(folder) for site in _SITES]
    found = [one for one in rosters if one.students]
    return max(found, key=lambda one: len(one.claimed), default=None)


def are_named_by_a_site(names: Iterable[str]) -> bool:
    """Whether several bots are called as a download's files are, as after `arena run unpacked/*`.

    >>> are_named_by_a_site(["doejane_LATE_1234_98765_bot", "roerich_1235_98770_bot", "house"])
    True
    >>> are_named_by_a_site(["net_64_1024_final", "house"])
    False
    """
    files = [File(f"{name}.py", "", 0, BytesIO) for name in names]
    roster = roster_of(Folder("", "", lambda: files))
    return bool(roster and len(roster.students) > 1 and not roster.may_be_chance)
