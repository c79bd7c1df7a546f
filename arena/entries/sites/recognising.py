"""Which site's download a folder is, if any."""

from arena.entries.sites import blackboard, canvas, github, gradescope, moodle
from arena.entries.sites.student import Roster
from arena.entries.tree import Folder

# Canvas comes late: its pattern is loose enough to match the others' names.
_SITES = (moodle, blackboard, gradescope, canvas, github)


def roster_of(folder: Folder) -> Roster | None:
    rosters: list[Roster] = [site.roster(folder) for site in _SITES]
    return max((one for one in rosters if one.students), key=_size, default=None)


def _size(roster: Roster) -> int:
    return len(roster.claimed)
