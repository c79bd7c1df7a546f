"""Brightspace: `20201-29393 - Jane Doe - Sep 20, 2026 1035 PM/bot.py`, or ` - ` for the slash."""

import re
from collections import defaultdict
from dataclasses import replace
from datetime import datetime

from arena.entries.file_tree import Folder, Node
from arena.entries.sites.roster import Roster, Student

_NAME = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<time>(?:(?! - ).)*?20\d\d.*?)(?: - (?P<file>.+))?"
)
_MONTH = r"(?P<month>[A-Za-z]{3})[a-z]*\.?"
_CLOCK = r",? (?P<year>\d{4}),? (?P<hour>\d\d?)[_:]?(?P<minute>\d\d)\s?(?P<half>[AaPp][Mm])?"
_TIMES = [
    re.compile(rf"{_MONTH} (?P<day>\d\d?){_CLOCK}"),
    re.compile(rf"(?P<day>\d\d?) {_MONTH}{_CLOCK}"),
]
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


def roster(folder: Folder) -> Roster:
    found = Roster("Brightspace")
    attempts: dict[tuple[str, str], dict[str, list[tuple[Node, str]]]] = defaultdict(dict)
    for node in folder.children:
        match = _NAME.fullmatch(node.name)
        if match and (match["file"] or isinstance(node, Folder)):
            found.claimed.add(node)
            work = attempts[match["name"], match["id"]].setdefault(match["time"], [])
            work.append((node, match["file"] or node.name))
    found.claimed |= {node for node in folder.children if node.name == "index.html"}
    for (name, number), works in attempts.items():
        latest = max(works, key=_iso_time)
        student = Student(name, number, works[latest][0][0].origin, handed_in=_iso_time(latest))
        student.download_names = [node.name for node, _ in works[latest]]
        student.work = [replace(node, name=file) for node, file in works[latest]]
        if len(works) > 1 and not all(map(_iso_time, works)):
            student.problem = (
                f"There are {len(works)} attempts, and their dates cannot be read: "
                f"{'; '.join(works)}. Delete all but the latest, or download them in English."
            )
        elif len(works) > 1:
            uploads = (replace(node, name=file) for work in works.values() for node, file in work)
            student.took_latest(len(works), latest, uploads)
        found.students.append(student)
    return found


def _iso_time(text: str) -> str:
    """Read the time in a name. Empty if it is written in another way.

    >>> _iso_time("Sep 20, 2026 1205 AM"), _iso_time("3 October 2026 935 PM")
    ('2026-09-20T00:05:00', '2026-10-03T21:35:00')
    """
    # Not strptime: it follows the locale, and reads "105 PM" as 10:05.
    match = next(filter(None, (one.fullmatch(text) for one in _TIMES)), None)
    if not match:
        return ""
    year, day, hour, minute = map(int, match.group("year", "day", "hour", "minute"))
    if match["half"]:
        hour = hour % 12 + (12 if match["half"].lower() == "pm" else 0)
    try:
        month = _MONTHS.index(match["month"].lower()) + 1
        return datetime(year, month, day, hour, minute).isoformat()
    except ValueError:
        return ""
