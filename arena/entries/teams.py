"""Joins the copies that a course site makes of a team's work, one for each of its students."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from arena.entries.entry import Entry, Skipped


def merge_teams(bots: Sequence[Entry | Skipped]) -> list[Entry | Skipped]:
    """Merge equal copies such as `Team Red-Jane Doe` and `Team Red-Rich Roe` into one entry."""
    merged = dict(enumerate(bots))
    teams = defaultdict(list)
    for index, bot in enumerate(bots):
        for dash in re.finditer("-", bot.name):
            teams[bot.name[: dash.start()]].append(index)
    mostly_teams = 2 * sum("-" in bot.name for bot in bots) > len(bots)
    for team in sorted(teams, key=lambda name: (-len(name), name)):
        indexes = teams[team]
        unmerged = (bots[index] for index in indexes if merged.get(index) is bots[index])
        copies = [bot for bot in unmerged if isinstance(bot, Entry)]
        students = [bot.name.removeprefix(f"{team}-") for bot in copies]
        # Min-jun and Min-seo, or Jean-Luc and Jean-Paul, are not a team, even with equal files.
        are_given_names = any(name[:1].islower() for name in students) or (
            team.isalpha() and not mostly_teams
        )
        all_equal = len(copies) == len(indexes) and len({bot.checksum for bot in copies}) == 1
        if team and len(copies) > 1 and all_equal and not are_given_names:
            first = copies[0]
            notes = (*first.notes, f"one entry for the equal copies of {', '.join(students)}")
            ids = " ".join(dict.fromkeys(copy.hand_in.id for copy in copies))
            folders = tuple(name for copy in copies for name in copy.hand_in.download_names)
            hand_in = replace(first.hand_in, id=ids, download_names=folders)
            merged[indexes[0]] = replace(first, name=team, notes=notes, hand_in=hand_in)
            for index in indexes[1:]:
                del merged[index]
    return list(merged.values())
