"""Moodle: `Jane Doe_4567_assignsubmission_file/bot.py`, or the same with `_` for the slash."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from arena.course_sites.download import Download, Work
from arena.file_tree.nodes import Folder
from arena.records.hand_in import HandIn

# The id is optional: the default group, for students who are in no other, has none.
_NAME = re.compile(
    r"(?P<name>.+?)(?:_(?P<id>\d*))?_assignsubmission_(?P<kind>[a-z]+)_?(?P<file>.*)"
)


def read(folder: Folder) -> Download:
    download = Download(copies_for_teams=True)
    works: dict[tuple[str, str], Work] = {}
    for node in folder.children:
        if match := _NAME.fullmatch(node.name):
            download.claimed.add(node)
            key = name, id = match["name"], match["id"] or ""
            work = works.setdefault(key, Work(name, node.origin, HandIn(id, "Moodle")))
            work.add_download_name(node.name)
            if match["kind"] == "file":
                work.files.append(replace(node, name=match["file"] or node.name))
    download.works = list(works.values())
    return download


class Owner(NamedTuple):
    """Whom a folder of a download is named after."""

    name: str
    number: str
    """A participant's number or a group's. Nothing in the download says which."""
    folder: str
    """The folder in which Moodle takes feedback back."""


def owners_of(download_names: Sequence[str]) -> list[Owner]:
    """
    >>> owners_of(["Jo_45_assignsubmission_file_bot.py", "Jo_45_assignsubmission_file_a.py"])
    [Owner(name='Jo', number='45', folder='Jo_45_assignsubmission_file_')]
    """
    matches = filter(None, map(_NAME.fullmatch, download_names))
    folders = {
        (match["name"], match["id"] or ""): match.string[: match.start("file")]
        for match in sorted(matches, key=lambda match: match["kind"] == "file")
    }
    return [Owner(*who, folder) for who, folder in folders.items()]


def folder_for(name: str, number: str) -> str:
    """The folder for a participant's feedback. Moodle reads its parts between underscores."""
    return f"{name.replace('_', ' ')}_{number}_assignsubmission_file"
