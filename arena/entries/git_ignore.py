"""Leaves out what `.gitignore` ignores, except what the bot's code imports or names."""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path

import gitmatch

from arena.entries.entry import Entry
from arena.source.mentions import Mentions
from arena.text.decoding import decode_text


class IgnoredFiles:
    """Decides what to hide while the bot at a path is read. No `git` is run.

    What the code asks for is known only once it is read. So read the bot, pass it to `learn_from`,
    and read it again for as long as that returns True.
    """

    def __init__(self, bot: Path) -> None:
        self._bot = _absolute(bot)
        self._top = self._bot if self._bot.is_dir() else self._bot.parent
        self._mentions = Mentions()
        self._hidden: set[Path] = set()
        self._wanted: set[Path] = set()
        self._patterns_in, self._is_ignored = (
            cache(_patterns_in),
            cache(self._matches_or_parent_does),
        )
        self._is_taken_whole = cache(self._is_named_alone)
        folders = (self._top, *self._top.parents)
        self._outermost = next((top for top in folders if (top / ".git").exists()), self._top)
        if any(map(self._matches_itself, folders[: folders.index(self._outermost)])):
            self._outermost = self._top  # The user has named this folder, so it is wanted.

    def hides(self, path: Path) -> bool:
        path = _absolute(path)
        if path == self._bot or not self._is_ignored(path):
            return False
        is_wanted = self._is_wanted(path)
        (self._wanted if is_wanted else self._hidden).add(path)
        return not is_wanted

    def learn_from(self, entry: Entry) -> bool:
        """Note the files that this bot's code asks for. Returns whether any of them was hidden."""
        self._mentions = self._mentions.with_all(Mentions.of(entry.main, entry.files))
        self._is_taken_whole.cache_clear()
        wanted = set(filter(self._is_wanted, self._hidden))
        self._hidden -= wanted
        return bool(wanted)

    def left_out(self) -> list[str]:
        """The hidden paths. Of what lies beside a named file, only its packages count."""
        paths = (path for path in self._hidden if self._bot.is_dir() or path.parent != self._top)
        return sorted(self._inner(path) + ("/" if path.is_dir() else "") for path in paths)

    def taken(self) -> list[str]:
        """The ignored files that the code asks for."""
        return sorted(self._inner(path) for path in self._wanted if not path.is_dir())

    def _inner(self, path: Path) -> str:
        return path.relative_to(self._top).as_posix()

    def _is_asked_for(self, path: Path) -> bool:
        return self._mentions.asks_for(self._inner(path))

    def _is_wanted(self, path: Path) -> bool:
        is_needed = path.name == "__init__.py" and self._is_ignored(path.parent)
        return is_needed or self._is_asked_for(path) or self._is_taken_whole(path.parent)

    def _is_named_alone(self, folder: Path) -> bool:
        """Whether the code names a folder and nothing in it, as in `load("model")`."""
        if self._top not in folder.parents or (folder / "__init__.py").exists():
            return False
        is_named = self._mentions.names(self._inner(folder)) or self._is_taken_whole(folder.parent)
        return is_named and not any(map(self._is_asked_for, _paths_in(folder)))

    def _matches_or_parent_does(self, path: Path) -> bool:
        """Whether git ignores this path. No `!` pattern brings it back from an ignored folder."""
        if self._top not in path.parents:
            return False
        return self._is_ignored(path.parent) or self._matches_itself(path)

    def _matches_itself(self, path: Path) -> bool:
        """Whether a pattern ignores this very path. The nearest file's last match decides."""
        is_folder = path.is_dir()
        for folder in path.parents:
            inner = path.relative_to(folder).as_posix()
            for pattern in reversed(self._patterns_in(folder)):
                if pattern.match(inner, is_folder):
                    return not pattern.negative
            if folder == self._outermost:
                break
        return False


def _absolute(path: Path) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100  (a link stays a link)


def _paths_in(folder: Path) -> list[Path]:
    with suppress(OSError):  # Reading the bot says why.
        return list(folder.iterdir())
    return []


def _patterns_in(folder: Path) -> "list[gitmatch.Pattern[str]]":
    files = (folder / ".git" / "info" / "exclude", folder / ".gitignore")
    texts = (decode_text(file.read_bytes()) for file in files if file.is_file())
    # As in git, case does not count where it does not count to the disk.
    ignores_case = (folder / ".GITIGNORE").exists()
    # In pathspec a pattern also matches all below it, so `!d/` would bring ignored files back.
    return gitmatch.compile("\n".join(texts).splitlines(), ignores_case).patterns
