"""GitHub Classroom: `quacks-submissions/quacks-jdoe/bot.py`, a repository for each student."""

import re

from arena.course_sites.download import Download, Work, shared_start
from arena.file_tree.nodes import Folder
from arena.records.hand_in import HandIn

_CLONES = re.compile(r"(.+-)(submissions|\d\d(-\d\d)-\d{4}(-\d\d){3})")


def read(folder: Folder) -> Download:
    folders = [node for node in folder.children if isinstance(node, Folder)]
    repositories = [node.name for node in folders if node.has(".git")]
    if match := _CLONES.match(folder.name):
        assignment = match[1]
    elif len(repositories) > 1:
        assignment = shared_start(repositories, "-")
    else:
        return Download()
    download = Download(may_be_chance=True)
    for node in folders:
        if assignment and node.name.startswith(assignment) and node.name != folder.name:
            name = node.name.removeprefix(assignment)
            hand_in = HandIn(name, "GitHub Classroom", download_names=(node.name,))
            download.works.append(Work(name, node.origin, hand_in, [node]))
            download.claimed.add(node)
    return download
