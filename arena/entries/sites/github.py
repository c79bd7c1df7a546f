"""GitHub Classroom: `quacks-submissions/quacks-jdoe/bot.py`, a repository for each student."""

import re

from arena.entries.file_tree import Folder
from arena.entries.sites.roster import Roster, Student, shared_start

_CLONES = re.compile(r"(.+-)(submissions|\d\d(-\d\d)-\d{4}(-\d\d){3})")


def roster(folder: Folder) -> Roster:
    folders = [node for node in folder.children if isinstance(node, Folder)]
    repositories = [node.name for node in folders if node.has(".git")]
    if match := _CLONES.match(folder.name):
        assignment = match[1]
    elif len(repositories) > 1:
        assignment = shared_start(repositories, "-")
    else:
        return Roster()
    found = Roster("GitHub Classroom", may_be_chance=True)
    for node in folders:
        if assignment and node.name.startswith(assignment) and node.name != folder.name:
            name = node.name.removeprefix(assignment)
            found.students.append(
                Student(name, name, node.origin, [node], download_names=[node.name])
            )
            found.claimed.add(node)
    return found
