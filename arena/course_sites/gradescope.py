"""Gradescope: `submission_456/bot.py`, with the names in a file beside the folders."""

import re
from collections import defaultdict
from dataclasses import replace

from arena.course_sites.download import Download, Work
from arena.file_tree.limits import Refused
from arena.file_tree.nodes import File, Folder
from arena.records.hand_in import HandIn
from arena.records.people import LONGEST_ID
from arena.source.parsing import Unreadable, in_parser
from arena.text.csv_reading import Sheet, plain_id
from arena.text.decoding import decode_text

BETWEEN_NAMES = " & "
"""What joins the names of those who handed in together."""

_SUBMISSION = re.compile(r"submission_\d+")
_TIME = re.compile(r"(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d:\d\d)[.\d]* ?(Z|UTC|[+-]\d\d:?\d\d)?")
_METADATA = ("submission_metadata.yml", "submission_metadata.csv")

Submitters = dict[str, list[tuple[str, str, str]]]
"""Who handed in each folder: their names and ids, and the time."""


def read(folder: Folder) -> Download:
    folders = {
        node.name: node
        for node in folder.children
        if isinstance(node, Folder) and _SUBMISSION.fullmatch(node.name)
    }
    if not folders:
        return Download()
    files = [node for node in folder.children if isinstance(node, File) and node.name in _METADATA]
    download = Download(claimed={*folders.values(), *files})
    submitters: Submitters = {}
    why = "submission_metadata.yml is missing"
    for file in files:  # The YAML comes last, so it overrides the CSV.
        try:
            # Guarded, because the file holds whatever the students' code printed in the autograder.
            submitters |= in_parser(_submitters, file.name, file.read())
            why = f"{file.name} does not name its student"
        except (Refused, Unreadable):
            why = f"{file.name} cannot be read"
    for key in sorted(folders.keys() | submitters.keys()):
        work = Work(key, f"{folder.origin}/{key}", HandIn(site="Gradescope"))
        people = submitters.get(key, [])
        if any(len(text) > LONGEST_ID for person in people for text in person):
            work.notes.append(f"named after its folder: a name or id has over {LONGEST_ID} letters")
        elif people:
            work.name = BETWEEN_NAMES.join(name for name, _, _ in people)
            ids = " ".join(id for _, id, _ in people if id)
            work.hand_in = replace(work.hand_in, id=ids, time=people[0][2])
        else:
            work.notes.append(f"named after its folder, because {why}")
        if key in folders:
            upload = int(key.removeprefix("submission_"))
            work.hand_in = replace(work.hand_in, upload=upload, download_names=(key,))
            work.files.append(folders[key])
        download.works.append(work)
    return download


def _submitters(name: str, content: bytes) -> Submitters:
    return _from_csv(content) if name.endswith(".csv") else _from_yaml(decode_text(content))


def _from_yaml(text: str) -> Submitters:
    import yaml

    # The base loader builds only text, lists and dicts: it runs nothing, and 007 stays 007.
    data = yaml.load(text, Loader=yaml.BaseLoader)
    if not isinstance(data, dict):
        raise ValueError
    submitters: Submitters = defaultdict(list)
    for key, details in data.items():
        people, time = _field(details, "submitters"), _iso_time(_text(details, "created_at"))
        for person in people if isinstance(people, list) else ():
            name, id, email = (_text(person, label) for label in ("name", "sid", "email"))
            if name or email:
                submitters[key].append((name or email, id or email, time))
    return submitters


def _field(record: object, name: str) -> object:
    return record.get(f":{name}", record.get(name)) if isinstance(record, dict) else None


def _text(record: object, name: str) -> str:
    value = _field(record, name)
    return value.strip() if isinstance(value, str) and value not in ("~", "null") else ""


def _iso_time(text: str) -> str:
    """Read a time as Gradescope writes it. Empty if it is written in another way, or impossible.

    >>> _iso_time("2026-03-01 14:05:09.25 Z"), _iso_time("2026-03-01 14:05:09 -0800")
    ('2026-03-01T14:05:09+00:00', '2026-03-01T14:05:09-08:00')
    """
    if not (match := _TIME.fullmatch(text)):
        return ""
    zone = "+0000" if match[3] in ("Z", "UTC") else match[3]
    time = f"{match[1]}T{match[2]}" + (f"{zone[:3]}:{zone[-2:]}" if zone else "")
    return time if HandIn(time=time).moment(None) else ""


def _from_csv(content: bytes) -> Submitters:
    submitters: Submitters = defaultdict(list)
    for record in Sheet(content, lambda headings: "submission id" in headings).records():
        row = defaultdict(str, record)
        name = row["name"] or f"{row['first name']} {row['last name']}".strip() or row["email"]
        id = plain_id(row["student id"] or row["sid"]) or row["email"]
        key = plain_id(row["submission id"].removeprefix("submission_"))
        # Whoever handed in nothing has a row too. A total or a remark below has no id.
        if name and (key or id):
            person = (name, id, _iso_time(row["submission time"]))
            submitters[f"submission_{key or f'of {name} {id}'}"].append(person)
    return submitters
