"""Canvas: `doejane_LATE_1234_98765_bot-1.py`, with the student's id and the upload's."""

import re
from collections import defaultdict
from dataclasses import replace
from operator import itemgetter

from arena.course_sites.download import Download, Work
from arena.file_tree.names import might_hold_code
from arena.file_tree.nodes import Folder, Node
from arena.records.hand_in import HandIn

TEST_STUDENT = "studenttest"
"""The name of what a teacher hands in from the student view."""

_LATE = r"(?P<late>_(?:LATE|late))?"
_UPLOAD = r"_(?P<upload>[1-9]\d*)_(?P<file>.+)"
_WORK = rf"(?:{_UPLOAD}|_(?:text|link)\.html)"
_NOT_A_NAME = re.compile(r"@|_\d+_")
"""An email address or a further number: other sites put these in a name, and Canvas never does."""
_DATE = re.compile(r"_20\d\d_\d\d?_\d\d?(?!\d)")
_PATTERNS = [
    re.compile(pattern)
    for pattern in (
        rf"(?P<late>LATE_|late_)(?P<name>anon_(?P<id>[A-Za-z0-9]{{5}})){_WORK}",
        rf"(?P<name>anon_(?P<id>[A-Za-z0-9]{{5}})){_LATE}{_WORK}",
        rf"(?P<name>.+?){_LATE}_(?P<id>[1-9]\d*){_UPLOAD}",
        rf"(?P<name>.+?){_LATE}_(?P<id>\d+)_(?:text|link)\.html",
    )
]
_REUPLOAD_SUFFIX = re.compile(
    r"(?<=.)-(\d{1,3}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=(\.\w+)+$)"
)


def read(folder: Folder) -> Download:
    download = Download()
    works: dict[tuple[str, str], Work] = {}
    uploads: dict[tuple[str, str], list[tuple[int, Node]]] = defaultdict(list)
    is_canvas = False
    for node in folder.children:
        match = next(filter(None, (pattern.fullmatch(node.name) for pattern in _PATTERNS)), None)
        if not match or _DATE.match(node.name, match.start("id") - 1):
            continue
        if _NOT_A_NAME.search(match["name"]):
            continue
        download.claimed.add(node)
        key = name, id = match["name"], match["id"]
        work = works.setdefault(key, Work(name, node.origin, HandIn(id, "Canvas")))
        work.add_download_name(node.name)
        if match["late"]:
            work.hand_in = replace(work.hand_in, late=True)
        if file := match.groupdict().get("file"):
            upload = int(match["upload"])
            work.hand_in = replace(work.hand_in, upload=max(work.hand_in.upload, upload))
            uploads[key].append((upload, replace(node, name=file)))
        # A bot's own weights_64_32_final.npy does not make its folder a download.
        is_canvas = is_canvas or not file or might_hold_code(file)
    for key, work in works.items():
        _take_latest(work, [node for _, node in sorted(uploads[key], key=itemgetter(0))])
    download.works = list(works.values())
    hand_ins = [work.hand_in for work in download.works]
    download.may_be_chance = not any(
        hand_in.late or not hand_in.id.isdigit() or hand_in.upload >= 1000 for hand_in in hand_ins
    )
    unclaimed = (node for node in folder.children if node not in download.claimed)
    other_code_files = sum(might_hold_code(node.name) for node in unclaimed)
    by_chance = download.may_be_chance and len(works) == 1 and other_code_files > 2
    return download if is_canvas and not by_chance and _numbers_fit(hand_ins) else Download()


def _numbers_fit(hand_ins: list[HandIn]) -> bool:
    """Whether the numbers can be ids and uploads, and not a week and a version that many share."""
    uploads = [(hand_in.id, hand_in.upload) for hand_in in hand_ins if hand_in.upload]
    ids = {hand_in.id for hand_in in hand_ins}
    return len(set(uploads)) == len(uploads) and 2 * len(ids) >= len(hand_ins)


def _take_latest(work: Work, uploads: list[Node]) -> None:
    """Give the student the last upload of each file, under its original name."""
    by_name = defaultdict(list)
    for node in uploads:
        by_name[_REUPLOAD_SUFFIX.sub("", node.name)].append(node)
    for name, nodes in by_name.items():
        *earlier, latest = nodes
        work.files.append(replace(latest, name=name))
        if latest.name != name:
            work.notes.append(f"took {latest.name} as {name}")
        if earlier:
            work.notes.append(f"took the latest of {len(nodes)} uploads of {name}")
            # Numbered data files may be a series, and not uploads of one file.
            if not might_hold_code(name):
                work.files += (node for node in nodes if node.name != name)
