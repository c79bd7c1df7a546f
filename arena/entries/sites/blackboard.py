"""Blackboard: `Bot Contest_jdoe_attempt_2026-03-01-14-05-09_bot.py`, beside a receipt."""

import re
from collections import defaultdict
from dataclasses import replace

from arena.entries.file_tree import Folder, Node
from arena.entries.sites.roster import Roster, Student, shared_start

# The word for "attempt" is in the site's language.
_NAME = re.compile(
    r"(?P<who>.+_.+?)_(?P<word>[^_\d]+)_(?P<time>\d{4}(-\d\d){5})(_(?P<file>.+)|\.txt)"
)


def roster(folder: Folder) -> Roster:
    matches = {node: match for node in folder.children if (match := _NAME.fullmatch(node.name))}
    found = Roster("Blackboard", claimed=set(matches))
    attempts: dict[str, dict[str, list[Node]]] = defaultdict(dict)
    for node, match in matches.items():
        attempts[match["who"]].setdefault(match["time"], []).append(node)
    # Both the title and a user name may hold underscores. The title is what all have in common.
    title = shared_start(list(attempts), "_")
    words = {match["word"] for match in matches.values()}
    has_receipts = not all(match["file"] for match in matches.values())
    if not (has_receipts or "attempt" in words or (title and len(words) == 1)):
        return Roster()
    for who, works in attempts.items():
        name = who.removeprefix(title) or who
        latest = max(works)
        nodes = works[latest]
        student = Student(name, name, nodes[-1].origin)
        student.work = [replace(one, name=file) for one in nodes if (file := matches[one]["file"])]
        student.handed_in = f"{latest[:10]}T{latest[11:].replace('-', ':')}"
        student.download_names = [node.name for node in nodes]
        if len(works) > 1:
            every = (one for work in works.values() for one in work)
            uploads = (replace(one, name=file) for one in every if (file := matches[one]["file"]))
            student.took_latest(len(works), latest, uploads)
        found.students.append(student)
    return found
