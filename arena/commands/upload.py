"""Packs a bot as `arena submit` sends it."""

from typing import NamedTuple

from arena.entries.entry import Entry, Skipped
from arena.entries.git_ignore import IgnoredFiles
from arena.entries.revisions import path_in
from arena.errors import ArenaError
from arena.file_tree.archives import zipped
from arena.file_tree.names import MAIN_MARKER
from arena.records.hand_in import short_hash
from arena.source.parsing import one_parser
from arena.system.files import expand_home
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
    """Return the file to send. A folder, or a file that needs others, becomes a zip."""
    path, ignored = expand_home(bot), IgnoredFiles(path_in(bot))
    entry = _read_without(ignored, bot)
    hidden = ignored.left_out()
    left_out = f"Left out, as .gitignore says: {listed(hidden, _MOST_LISTED)}." if hidden else ""
    if isinstance(entry, Skipped):
        if not path.is_file():
            raise ArenaError(f"{bot} was not sent. {entry.reason} {left_out}".rstrip())
        return Upload(path.name, path.read_bytes())
    if left_out:
        listener.note(left_out)
    if taken := ignored.taken():
        listener.warn(f"Ignored, but the code asks for it: {listed(taken, _MOST_LISTED)}.")
    if path.is_file() and (len(entry.files) == 1 or path.suffix.lower() == ".zip"):
        return Upload(path.name, path.read_bytes())
    # With its requirements, so that the server can say what it lacks.
    files = {**entry.requirement_files, **entry.files}
    of_a_commit = entry.hand_in.commit and f", as of commit {short_hash(entry.hand_in.commit)}"
    listener.note(f"Sending {listed(sorted(files))}{of_a_commit}.")
    files[MAIN_MARKER] = entry.main.encode()
    return Upload(f"{entry.name}.zip", zipped(files.items()), entry.hand_in.commit)


def _read_without(ignored: IgnoredFiles, bot: str) -> Entry | Skipped:
    """Read the bot until it has all of the ignored files that it asks for."""
    while True:
        entry, *others = as_handed_in(bot, hides=ignored.hides)
        if others:
            raise several_bots(bot, [entry, *others])
        if isinstance(entry, Skipped) or not ignored.learn_from(entry):
            return entry
