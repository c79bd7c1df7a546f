"""Gradescope: `submission_456/bot.py`, with the names in a file beside the folders."""

import csv
import io
import re
from collections import defaultdict

from arena.entries.decoding import decode_text
from arena.entries.file_tree import File, Folder
from arena.entries.limits import Refused
from arena.entries.parsing import Unreadable, guarded
from arena.entries.sites.roster import Roster, Student

_SUBMISSION = re.compile(r"submission_\d+")
_METADATA = ("submission_metadata.yml", "submission_metadata.csv")

Submitters = dict[str, list[tuple[str, str]]]
"""The names and ids of those who handed in each folder."""


def roster(folder: Folder) -> Roster:
    folders = {
        node.name: node
        for node in folder.children
        if isinstance(node, Folder) and _SUBMISSION.fullmatch(node.name)
    }
    if not folders:
        return Roster()
    files = [node for node in folder.children if isinstance(node, File) and node.name in _METADATA]
    found = Roster(claimed={*folders.values(), *files})
    submitters: Submitters = {}
    why = "submission_metadata.yml is missing"
    for file in files:  # The YAML comes last, so it overrides the CSV.
        try:
            # It holds whatever the students' code printed in the autograder.
            submitters |= guarded(_submitters, file.name, file.read())
            why = f"{file.name} does not name its student"
        except (Refused, Unreadable):
            why = f"{file.name} cannot be read"
    for key in sorted(folders.keys() | submitters.keys()):
        student = Student(key, "", f"{folder.origin}/{key}")
        if people := submitters.get(key):
            student.name = " & ".join(name for name, _ in people)
            student.id = " ".join(number for _, number in people if number)
        else:
            student.notes.append(f"named after its folder, because {why}")
        if key in folders:
            student.work.append(folders[key])
        found.students.append(student)
    return found


def _submitters(name: str, content: bytes) -> Submitters:
    text = decode_text(content)
    return _from_csv(text) if name.endswith(".csv") else _from_yaml(text)


def _from_yaml(text: str) -> Submitters:
    import yaml

    # The base loader builds only text, lists and dicts: it runs nothing, and 007 stays 007.
    data = yaml.load(text, Loader=yaml.BaseLoader)
    if not isinstance(data, dict):
        raise ValueError
    found: Submitters = defaultdict(list)
    for key, details in data.items():
        people = _field(details, "submitters")
        for person in people if isinstance(people, list) else ():
            name, number, email = (_text(person, field) for field in ("name", "sid", "email"))
            if name or email:
                found[key].append((name or email, number or email))
    return found


def _field(record: object, name: str) -> object:
    return record.get(f":{name}", record.get(name)) if isinstance(record, dict) else None


def _text(record: object, name: str) -> str:
    value = _field(record, name)
    return value.strip() if isinstance(value, str) and value not in ("~", "null") else ""


def _from_csv(text: str) -> Submitters:
    found: Submitters = defaultdict(list)
    delimiter = max(",;\t", key=text.partition("\n")[0].count)
    for cells in csv.DictReader(io.StringIO(text, newline=""), delimiter=delimiter, restval=""):
        row = defaultdict(str, {k.strip().lower(): v.strip() for k, v in cells.items() if k})
        if "submission id" not in row:
            raise ValueError
        name = row["name"] or f"{row['first name']} {row['last name']}".strip() or row["email"]
        number = row["student id"] or row["sid"] or row["email"]
        if name:
            # Whoever handed in nothing has a row too.
            key = row["submission id"].removeprefix("submission_") or f"of {name} {number}"
            found[f"submission_{key}"].append((name, number))
    return found
