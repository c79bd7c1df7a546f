"""Detect which course site a download comes from."""

from arena.entries.file_tree import Folder
from arena.entries.sites import blackboard, brightspace, canvas, github, gradescope, moodle
from arena.entries.sites.roster import Roster

# Canvas comes late: its pattern is loose enough to match the others' names.
_SITES = (moodle, blackboard, brightspace, gradescope, canvas, github)


def roster_of(folder: Folder) -> Roster | None:
    """Return the students of the site whose layout matches most of the folder, if any."""
    rosters: list[Roster] = [site.roster(folder) for site in _SITES]
    found = [one for one in rosters if one.students]
    return max(found, key=lambda one: len(one.claimed), default=None)
