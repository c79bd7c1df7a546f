"""Blackboard: `Bot Contest_jdoe_attempt_2026-03-01-14-05-09_bot.py`, beside a receipt."""

import re
from collections import defaultdict
from dataclasses import replace

from arena.entries.file_tree import Folder, Node
from arena.entries.sites.roster import Roster, Student, shared_start

_NAME = re.compile(r"(?P<who>.+_.+?)_attempt_(?P<time>\d{4}(-\d\d){5})(_(?P<file>.+)|\.txt)")


def roster(folder: Folder) -> Roster:
    found = Roster()
    attempts: dict[str, dict[str, list[Node]]] = defaultdict(dict)
    origins = {}
    for node in folder.children:
        if match := _NAME.fullmatch(node.name):
            found.claimed.add(node)
            origins[match["who"]] = node.origin
            work = attempts[match["who"]].setdefault(match["time"], [])
            if match["file"]:
                work.append(replace(node, name=match["file"]))
    # Both the title and a user name may hold underscores. The title is what all have in common.
    title = shared_start(list(attempts), "_")
    for who, works in attempts.items():
        name = who.removeprefix(title) or who
        latest = max(works)
        student = Student(name, name, origins[who], works[latest])
        if len(works) > 1:
            student.attempt_note = f"took the latest of {len(works)} attempts, {latest}"
            student.notes.append(student.attempt_note)
        found.students.append(student)
    return found
