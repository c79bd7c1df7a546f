"""Blackboard: `Bot Contest_jdoe_attempt_2026-03-01-14-05-09_bot.py`, beside a receipt."""

import re
from collections import defaultdict
from dataclasses import replace

from arena.course_sites.download import Download, Work, latest_of, shared_start
from arena.file_tree.nodes import Folder, Node
from arena.records.hand_in import HandIn

# The word for "attempt" is in the site's language.
_NAME = re.compile(
    r"(?P<who>.+_.+?)_(?P<word>[^_\d]+)_(?P<time>\d{4}(-\d\d){5})(_(?P<file>.+)|\.txt)"
)


def read(folder: Folder) -> Download:
    matches = {node: match for node in folder.children if (match := _NAME.fullmatch(node.name))}
    download = Download(claimed=set(matches))
    attempts: dict[str, dict[str, list[Node]]] = defaultdict(dict)
    for node, match in matches.items():
        attempts[match["who"]].setdefault(match["time"], []).append(node)
    # Both the title and a user name may hold underscores. The title is what all have in common.
    title = shared_start(list(attempts), "_")
    words = {match["word"] for match in matches.values()}
    has_receipts = not all(match["file"] for match in matches.values())
    if not (has_receipts or "attempt" in words or (title and len(words) == 1)):
        return Download()
    for who, by_time in attempts.items():
        name = who.removeprefix(title) or who
        works = {}
        for stamp, nodes in by_time.items():
            time = f"{stamp[:10]}T{stamp[11:].replace('-', ':')}"
            names = tuple(node.name for node in nodes)
            hand_in = HandIn(name, "Blackboard", time, download_names=names)
            files = [replace(node, name=file) for node in nodes if (file := matches[node]["file"])]
            works[stamp] = Work(name, nodes[-1].origin, hand_in, files)
        download.works.append(latest_of(works))
    return download
