"""Packs a bot as `arena submit` sends it."""

from pathlib import Path
from typing import NamedTuple

from arena.entries.entry import Entry, Skipped
from arena.entries.git_ignore import IgnoredFiles
from arena.entries.revisions import path_in
from arena.errors import ArenaError
from arena.file_tree.archives import zipped
from arena.file_tree.names import MAIN_MARKER
from arena.source.parsing import one_parser
from arena.text.english import listed
from arena.tournament.field import as_handed_in, several_bots
from arena.tournament.listener import Listener

_MOST_LISTED = 40


class Upload(NamedTuple):
    name: str
    content: bytes
    commit: str = ""


@one_parser()
def packed(bot: str, listener: Listener) -> Upload:
    """A folder, or a file that needs others, becomes a zip."""
    path = Path(bot).expanduser()
    entry, ignored = _without_ignored(bot)
    left_out = f"Left out, as .gitignore says: {listed(ignored, _MOST_LISTED)}." if ignored else ""
    if isinstance(entry, Skipped):
        if not path.is_file():
            raise ArenaError(f"{bot} was not sent. {entry.reason} {left_out}".rstrip())
        return Upload(path.name, path.read_bytes())
    if left_out:
        listener.note(left_out)
    if path.is_file() and (len(entry.files) == 1 or path.suffix.lower() == ".zip"):
        return Upload(path.name, path.read_bytes())
    listener.note(f"Sending {listed(sorted(entry.files))}.")
    files = {**entry.files, MAIN_MARKER: entry.main.encode()}
    return Upload(f"{entry.name}.zip", zipped(files.items()), entry.hand_in.commit)


def _without_ignored(bot: str) -> tuple[Entry | Skipped, list[str]]:
    """Read the bot without what git ignores and it does not need, and list that."""
    ignored = IgnoredFiles(path_in(bot))
    while True:
        entry, *others = as_handed_in(bot, hides=ignored.hides)
        if others:
            raise several_bots(bot, [entry, *others])
        if isinstance(entry, Skipped) or not ignored.learn_from(entry):
            return entry, ignored.left_out()
