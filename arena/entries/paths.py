"""The entries that a file or a folder holds."""

from pathlib import Path

from arena.entries.archives import as_folder
from arena.entries.choosing import choose_all
from arena.entries.entry import Entry, Skipped
from arena.entries.file_kinds import wrong_kind
from arena.entries.folders import entries_in, one_bot
from arena.entries.limits import BeyondLimits, Refused
from arena.entries.loose import Siblings
from arena.entries.tree import File, Folder, Node, on_disk, unreadable
from arena.errors import ArenaError


def entries_at(path: Path) -> list[Entry | Skipped]:
    """Never empty."""
    try:
        folder = as_folder(on_disk(path))
        return entries_in(folder) if folder else [bot_at(path)]
    except BeyondLimits as refusal:
        raise ArenaError(str(refusal)) from None
    except Refused as refusal:
        return [Skipped(path.stem, str(refusal))]
    except OSError as error:
        return [Skipped(path.stem, str(unreadable(path, error)))]


def bot_at(path: Path) -> Entry | Skipped:
    """A file or a folder that is known to be one bot."""
    node = on_disk(path)
    if isinstance(node, Folder):
        return one_bot(node.name, node.origin, node)
    if advice := wrong_kind(node.name):
        return Skipped(path.stem, f"{node.origin} {advice}")
    bot, _ = Siblings(_beside(path)).bot(node)
    return choose_all([bot])[0]


def _beside(path: Path) -> list[Node]:
    parent = on_disk(path.parent)
    try:
        return [] if isinstance(parent, File) else parent.children
    except Refused:
        return []  # A file can be readable in a folder that is not.
