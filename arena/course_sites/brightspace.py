"""Brightspace: `20201-29393 - Jane Doe - Sep 20, 2026 1035 PM/bot.py`, or ` - ` for the slash."""

import re
from collections import defaultdict
from dataclasses import replace
from datetime import datetime
from itertools import chain

from arena.course_sites.download import Download, Work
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
        latest = max(by_time, key=_iso_time)
        names = tuple(node.name for node, _ in by_time[latest])
        hand_in = HandIn(id, "Brightspace", _iso_time(latest), download_names=names)
        work = Work(name, by_time[latest][0][0].origin, hand_in)
        work.files = [replace(node, name=file) for node, file in by_time[latest]]
        if len(by_time) > 1 and not all(map(_iso_time, by_time)):
            work.problem = (
                f"There are {len(by_time)} attempts, and their dates cannot be read: "
                f"{'; '.join(by_time)}. Delete all but the latest, or download them in English."
            )
        elif len(by_time) > 1:
            uploads = (replace(node, name=file) for node, file in chain(*by_time.values()))
            work.took_latest(len(by_time), latest, uploads)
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
