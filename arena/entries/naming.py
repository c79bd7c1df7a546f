"""Names that are safe as folders and on screen, and that differ from each other."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import PurePath

from arena.entries.entry import BUILT_IN, Entry
from arena.printable import printable

LONGEST_NAME = 60

_NOT_IN_FILE_NAMES = '<>:"/\\|?*\t\n'
_WINDOWS_DEVICE = re.compile(
    r"(con|prn|aux|nul|con(in|out)\$|(com|lpt)[\d¹²³]) *(\..*)?", re.IGNORECASE
)


def safe_name(name: str) -> str:
    """
    >>> safe_name("../Team: Red ")
    '_Team_ Red'
    """
    return safe_letters(safe_letters(name)[:LONGEST_NAME]) or "bot"


def safe_letters(name: str) -> str:
    """A name of any length that Windows, macOS and Linux all accept. It may come out empty."""
    letters = (
        "_" if letter in _NOT_IN_FILE_NAMES or printable(letter) != letter else letter
        for letter in unicodedata.normalize("NFC", name)
    )
    name = "".join(letters).strip(". ")
    return f"_{name}" if _WINDOWS_DEVICE.fullmatch(name) else name


def told_apart(entries: Iterable[Entry]) -> list[Entry]:
    """The same entries under names that differ. Their order makes no difference to the names."""
    named = [replace(entry, name=safe_name(entry.name)) for entry in entries]
    namesakes = defaultdict(list)
    for index, entry in sorted(enumerate(named), key=lambda pair: _merits(pair[1])):
        namesakes[entry.name.casefold()].append(index)
    taken = set(namesakes)
    for _, group in sorted(namesakes.items()):
        for index, suffix in zip(group, _suffixes([named[i] for i in group]), strict=True):
            if suffix:
                entry = named[index]
                name = f"{entry.name}-{suffix}"
                while name.casefold() in taken:
                    name += "+"
                taken.add(name.casefold())
                note = f"another bot is called {entry.name} too; this one is {entry.origin}"
                named[index] = replace(entry, name=name, notes=(*entry.notes, note))
    return named


def _merits(entry: Entry) -> tuple[object, ...]:
    """A built-in bot keeps its name."""
    return entry.origin != BUILT_IN, entry.is_opponent, entry.id, entry.checksum, entry.origin


def _suffixes(group: list[Entry]) -> list[str]:
    """The students' ids or the files' folders, if they all differ, and else numbers."""
    if len(group) > 1:
        ids = [entry.id for entry in group]
        folders = [PurePath(entry.origin).parent.name.strip(".") for entry in group]
        for marks in (ids, folders):
            if all(marks) and len({mark.casefold() for mark in marks}) == len(group):
                return [safe_name(mark)[:12] for mark in marks]
    return ["", *map(str, range(2, len(group) + 1))]
