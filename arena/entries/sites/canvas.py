"""Canvas: `doejane_LATE_1234_98765_bot-1.py`, with the student's id and the upload's."""

import re
from collections import defaultdict
from dataclasses import replace

from arena.entries.file_kinds import might_hold_code
from arena.entries.file_tree import Folder, Node
from arena.entries.sites.roster import Roster, Student

_LATE = r"(?P<late>_(?:LATE|late))?"
_UPLOAD = r"_(?P<upload>[1-9]\d*)_(?P<file>.+)"
_WORK = rf"(?:{_UPLOAD}|_(?:text|link)\.html)"
_NOT_A_NAME = re.compile(r"@|_\d+_")
"""Canvas writes neither in a name. Other sites put an address or more numbers there."""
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


def roster(folder: Folder) -> Roster:
    found = Roster("Canvas")
    students: dict[tuple[str, str], Student] = {}
    uploads: dict[tuple[str, str], list[tuple[int, Node]]] = defaultdict(list)
    is_canvas = False
    for node in folder.children:
        match = next(filter(None, (one.fullmatch(node.name) for one in _PATTERNS)), None)
        if not match or _DATE.match(node.name, match.start("id") - 1):
            continue
        if _NOT_A_NAME.search(match["name"]):
            continue
        found.claimed.add(node)
        key = (match["name"], match["id"])
        student = students.setdefault(key, Student(*key, node.origin))
        student.download_names.append(node.name)
        student.late |= bool(match["late"])
        file = match.groupdict().get("file")
        if file:
            student.upload = max(student.upload, int(match["upload"]))
            uploads[key].append((int(match["upload"]), replace(node, name=file)))
        # A bot's own weights_64_32_final.npy does not make its folder a download.
        is_canvas = is_canvas or not file or might_hold_code(file)
    for key, student in students.items():
        _take_latest(student, [node for _, node in sorted(uploads[key], key=lambda up: up[0])])
    found.students = list(students.values())
    found.may_be_chance = not any(
        one.late or not one.id.isdigit() or one.upload >= 1000 for one in found.students
    )
    others = sum(might_hold_code(n.name) for n in folder.children if n not in found.claimed)
    by_chance = found.may_be_chance and len(students) == 1 and others > 2
    return found if is_canvas and not by_chance and _numbers_fit(found.students) else Roster()


def _numbers_fit(students: list[Student]) -> bool:
    """Whether the numbers can be ids and uploads, and not a week and a version that many share."""
    uploads = [(one.id, one.upload) for one in students if one.upload]
    ids = {one.id for one in students}
    return len(set(uploads)) == len(uploads) and 2 * len(ids) >= len(students)


def _take_latest(student: Student, uploads: list[Node]) -> None:
    """Give the student the last upload of each file, under its first name."""
    versions = defaultdict(list)
    for node in uploads:
        versions[_REUPLOAD_SUFFIX.sub("", node.name)].append(node)
    for name, nodes in versions.items():
        *earlier, latest = nodes
        student.work.append(replace(latest, name=name))
        if latest.name != name:
            student.notes.append(f"took {latest.name} as {name}")
        if earlier:
            student.notes.append(f"took the latest of {len(nodes)} uploads of {name}")
            # Numbered data files may be a series, and not uploads of one file.
            if not might_hold_code(name):
                student.work += (node for node in nodes if node.name != name)
