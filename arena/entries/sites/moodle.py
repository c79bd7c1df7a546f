"""Moodle: `Jane Doe_4567_assignsubmission_file/bot.py`, or the same with `_` for the slash."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from arena.entries.entry import Entry, Skipped
from arena.entries.file_tree import Folder
from arena.entries.sites.roster import Roster, Student

# The default group, of those who are in no other, has no number.
_NAME = re.compile(
    r"(?P<name>.+?)(?:_(?P<id>\d*))?_assignsubmission_(?P<kind>[a-z]+)_?(?P<file>.*)"
)


def roster(folder: Folder) -> Roster:
    found = Roster("Moodle", copies_for_teams=True)
    students: dict[tuple[str, str], Student] = {}
    for node in folder.children:
        if match := _NAME.fullmatch(node.name):
            found.claimed.add(node)
            key = (match["name"], match["id"] or "")
            student = students.setdefault(key, Student(*key, node.origin))
            student.download_names.append(node.name)
            if match["kind"] == "file":
                student.work.append(replace(node, name=match["file"] or node.name))
    found.students = list(students.values())
    return found


def feedback_folders(download_names: Sequence[str]) -> list[str]:
    """The folders in which Moodle takes feedback back: one for each participant in these names.

    >>> feedback_folders(["Jo_45_assignsubmission_file_bot.py", "Jo_45_assignsubmission_file_a.py"])
    ['Jo_45_assignsubmission_file_']
    """
    matches = filter(None, map(_NAME.fullmatch, download_names))
    folders = {
        (match["name"], match["id"]): match.string[: match.start("file")]
        for match in sorted(matches, key=lambda match: match["kind"] == "file")
    }
    return list(folders.values())


def merge_teams(found: Sequence[Entry | Skipped]) -> list[Entry | Skipped]:
    """Merge equal copies such as `Team Red-Jane Doe` and `Team Red-Rich Roe` into one entry."""
    merged = dict(enumerate(found))
    teams = defaultdict(list)
    for index, one in enumerate(found):
        for dash in re.finditer("-", one.name):
            teams[one.name[: dash.start()]].append(index)
    mostly_teams = 2 * sum("-" in one.name for one in found) > len(found)
    for team in sorted(teams, key=lambda name: (-len(name), name)):
        named = teams[team]
        unmerged = (found[index] for index in named if merged.get(index) is found[index])
        copies = [one for one in unmerged if isinstance(one, Entry)]
        members = [one.name.removeprefix(f"{team}-") for one in copies]
        # Min-jun and Min-seo, or Jean-Luc and Jean-Paul, are not a team, even with equal files.
        given_names = any(name[:1].islower() for name in members) or (
            team.isalpha() and not mostly_teams
        )
        whole = len(copies) == len(named) > 1 and len({one.checksum for one in copies}) == 1
        if team and whole and not given_names:
            first = copies[0]
            notes = (*first.notes, f"one entry for the equal copies of {', '.join(members)}")
            ids = " ".join(dict.fromkeys(one.id for one in copies))
            folders = tuple(name for one in copies for name in one.download_names)
            merged[named[0]] = replace(
                first, name=team, id=ids, notes=notes, download_names=folders
            )
            for index in named[1:]:
                del merged[index]
    return list(merged.values())
