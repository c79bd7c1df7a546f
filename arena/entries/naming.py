"""Names that are safe as folders and on screen, and that differ from each other."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import PurePath

from arena.entries.entry import BUILT_IN, Entry, Skipped
from arena.host.our_packages import OWN_BOTS
from arena.records.hand_in import short_hash
from arena.text.printable import printable

LONGEST_NAME = 60

_NOT_IN_FILE_NAMES = '<>:"/\\|?*\t\n'
_WINDOWS_DEVICE = re.compile(
    r"(con|prn|aux|nul|con(in|out)\$|(com|lpt)[\d¹²³]) *(\..*)?", re.IGNORECASE
)


def safe_name(name: str) -> str:
    """Make a bot's name safe as a folder's name, and short enough for a table.

    >>> safe_name("../Team: Red ")
    '_Team_ Red'
    """
    return safe_file_name(safe_file_name(name)[:LONGEST_NAME]) or "bot"


def as_suffix(label: str) -> str:
    """Shorten an id or a folder's name to what is put after a name, to tell namesakes apart."""
    return safe_name(label)[:12]


def our_namesake(entry: Entry) -> str:
    """Return the bot of ours that an entry is called after, as `house-2` is, or ""."""
    name = re.sub(r"-\d+$", "", entry.name)
    return name if name in OWN_BOTS else ""


def safe_file_name(name: str) -> str:
    """Replace what Windows, macOS or Linux rejects in a file name. The result may be empty."""
    # Not pathvalidate: it lets through CONIN$, "nul .txt", a leading dot and the marks that
    # reorder text, and its `con_` for our `_con` would rename the bots of stored runs.
    letters = (
        "_" if letter in _NOT_IN_FILE_NAMES or printable(letter) != letter else letter
        for letter in unicodedata.normalize("NFC", name)
    )
    name = "".join(letters).strip(". ")
    return f"_{name}" if _WINDOWS_DEVICE.fullmatch(name) else name


def with_unique_names(entries: Iterable[Entry]) -> list[Entry]:
    """Give the entries safe names that all differ. The names do not depend on their order."""
    named = [replace(entry, name=safe_name(entry.name)) for entry in entries]
    by_name = defaultdict(list)
    for index, entry in sorted(enumerate(named), key=lambda pair: _claim_to_name(pair[1])):
        by_name[entry.name.casefold()].append(index)
    taken = set(by_name)
    for _, group in sorted(by_name.items()):
        for index, suffix in zip(group, _suffixes([named[i] for i in group]), strict=True):
            if suffix:
                entry = named[index]
                name = entry.name + suffix
                while name.casefold() in taken:
                    name += "+"
                taken.add(name.casefold())
                note = f"another bot is called {entry.name} too; this one is {entry.origin}"
                notes = entry.notes if suffix.startswith("@") else (*entry.notes, note)
                named[index] = replace(entry, name=name, notes=notes)
    return named


def with_ids_for_namesakes(skipped: list[Skipped], entries: Iterable[Entry]) -> list[Skipped]:
    """Add the id to the name of anyone who is left out and has a namesake."""
    names = [safe_name(bot.name) for bot in skipped]
    name_counts = Counter(map(str.casefold, [*names, *(safe_name(bot.name) for bot in entries)]))
    return [
        replace(bot, name=f"{name}-{as_suffix(bot.id)}")
        if bot.id and name_counts[name.casefold()] > 1
        else bot
        for bot, name in zip(skipped, names, strict=True)
    ]


def _claim_to_name(entry: Entry) -> tuple[object, ...]:
    """A sort key for bots of one name. The first keeps the name, and a built-in bot comes first."""
    return (
        entry.origin != BUILT_IN,
        entry.is_opponent,
        entry.hand_in.id,
        entry.checksum,
        entry.origin,
    )


def _suffixes(group: list[Entry]) -> list[str]:
    """Choose suffixes for bots of one name: the first kind in which they all differ."""
    if len(group) > 1:
        ids = [entry.hand_in.id for entry in group]
        paths = (entry.origin.removesuffix(f"@{entry.revision}") for entry in group)
        folders = [PurePath(path).parent.name.strip(".") for path in paths]
        for labels in (ids, folders):
            if all(labels) and _all_differ(labels):
                return [f"-{as_suffix(label)}" for label in labels]
        revisions = [entry.revision and as_suffix(entry.revision) for entry in group]
        commits = [entry.revision and short_hash(entry.hand_in.commit) for entry in group]
        for labels in (revisions, commits):
            if _all_differ(labels):
                return [label and f"@{label}" for label in labels]
    return ["", *(f"-{number}" for number in range(2, len(group) + 1))]


def _all_differ(labels: list[str]) -> bool:
    return len({label.casefold() for label in labels}) == len(labels)
