"""Joins the copies that a course site makes of a team's work, one for each of its students."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from arena.entries.entry import Entry, Skipped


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
            ids = " ".join(dict.fromkeys(copy.hand_in.id for copy in copies))
            folders = tuple(name for copy in copies for name in copy.hand_in.download_names)
            hand_in = replace(first.hand_in, id=ids, download_names=folders)
            merged[named[0]] = replace(first, name=team, notes=notes, hand_in=hand_in)
            for index in named[1:]:
                del merged[index]
    return list(merged.values())
