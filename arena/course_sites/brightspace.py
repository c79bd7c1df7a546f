"""Brightspace: `20201-29393 - Jane Doe - Sep 20, 2026 1035 PM/bot.py`, or ` - ` for the slash."""

import re
from collections import defaultdict
from dataclasses import replace
from datetime import datetime

from arena.course_sites.download import Download, Work, latest_of
from arena.file_tree.nodes import Folder, Node
from arena.records.hand_in import HandIn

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


def read(folder: Folder) -> Download:
    download = Download()
    attempts: dict[tuple[str, str], dict[str, list[tuple[Node, str]]]] = defaultdict(dict)
    for node in folder.children:
        match = _NAME.fullmatch(node.name)
        if match and (match["file"] or isinstance(node, Folder)):
            download.claimed.add(node)
            attempt = attempts[match["name"], match["id"]].setdefault(match["time"], [])
            attempt.append((node, match["file"] or node.name))
    download.claimed |= {node for node in folder.children if node.name == "index.html"}
    for (name, id), by_time in attempts.items():
        works = {}
        for time, uploads in by_time.items():
            names = tuple(node.name for node, _ in uploads)
            hand_in = HandIn(id, "Brightspace", _iso_time(time), download_names=names)
            files = [replace(node, name=file) for node, file in uploads]
            works[time] = Work(name, uploads[0][0].origin, hand_in, files)
        if len(works) > 1 and not all(map(_iso_time, works)):
            work = next(iter(works.values()))
            work.problem = (
                f"There are {len(works)} attempts, and their dates cannot be read: "
                f"{'; '.join(works)}. Delete all but the latest, or download them in English."
            )
        else:
            work = latest_of(works)
        download.works.append(work)
    return download


def _iso_time(text: str) -> str:
    """Read the time in a name. Empty if it is written in another way.

    >>> _iso_time("Sep 20, 2026 1205 AM"), _iso_time("3 October 2026 935 PM")
    ('2026-09-20T00:05:00', '2026-10-03T21:35:00')
    """
    # Not strptime: it follows the locale, and reads "105 PM" as 10:05.
    match = next(filter(None, (pattern.fullmatch(text) for pattern in _TIMES)), None)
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
