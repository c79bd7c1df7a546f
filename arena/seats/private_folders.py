"""A bot's throwaway copy of its files, with a home and a temp folder of its own."""

# This runs for each bot in each game, and pathlib is several times slower.
# ruff: noqa: PTH102, PTH103, PTH108, PTH114, PTH118, PTH120, PTH123

import os
import shutil
from collections.abc import Iterator
from stat import S_ISDIR
from tempfile import mkdtemp

from arena.errors import ArenaError
from arena.system import disk
from arena.system.scratch import remove_tree

_LONG_AGO = (1_600_000_000, 1_600_000_000)
"""The time of a file that we wrote, so that any later write shows, however coarse the clock."""


class PrivateFolders:
    """A bot's three folders, made beside `original`: its files in a scratch folder, left as is."""

    def __init__(self, original: str) -> None:
        self._original = original
        self._contents: dict[str, bytes] = {}
        try:
            self.root = mkdtemp(prefix="", dir=os.path.dirname(original))
            self.writable = [os.path.join(self.root, name) for name in ("bot", "home", "tmp")]
            self.bot, self.home, self.temp = self.writable
            shutil.copytree(original, self.bot, copy_function=_copy)
            os.mkdir(self.home)
            os.mkdir(self.temp)
            self._covered = [self.bot, self.temp]
            self._marks = self._current_marks()
        except OSError as error:
            raise ArenaError(
                f"A bot cannot be copied in {os.path.dirname(original)}: "
                f"{error.strerror or 'a file cannot be written'}. Is the disk full?"
            ) from None

    def _current_marks(self) -> dict[str, object]:
        """Map each path that `reset` covers to a mark that changes with it. A folder's is None."""
        return {
            path: None if S_ISDIR(stat.st_mode) else (stat.st_mtime_ns, stat.st_size, stat.st_mode)
            for path, stat in _walk(*self._covered)
        }

    def keep_as_start(self) -> None:
        """Make `reset` return to the files as they are now, the home's too. May raise OSError."""
        self._covered = self.writable
        for path, mark in self._current_marks().items():
            if mark and mark != self._marks.get(path):
                with open(path, "rb") as file:
                    self._contents[path] = file.read()
                os.utime(path, _LONG_AGO)
        self._marks = self._current_marks()

    def reset(self) -> None:
        """Undo what was written to the bot's folder and temp folder. May raise OSError."""
        marks = self._current_marks()
        if marks == self._marks:
            return
        for path, mark in reversed(marks.items()):
            if path not in self._marks or (mark is None) != (self._marks[path] is None):
                (os.unlink if mark else os.rmdir)(path)
        for path, mark in self._marks.items():
            if mark is None:
                os.makedirs(path, exist_ok=True)
            elif mark != marks.get(path):
                self._restore(path)
        if self._current_marks() != self._marks:
            raise OSError(f"{self.bot} cannot be reset")

    def _restore(self, path: str) -> None:
        if os.path.islink(path):
            os.unlink(path)
        if path in self._contents:
            with open(path, "wb") as file:
                file.write(self._contents[path])
            os.utime(path, _LONG_AGO)
        else:
            _copy(self._original + path[len(self.bot) :], path)

    def excess(self, held: int) -> str | None:
        """Say which write limit the folders are past, if any, counting `held` more bytes."""
        try:
            for number, (_, status) in enumerate(_walk(*self.writable), start=1):
                held += disk.space_taken(status)
                if number > disk.MOST_FILES:
                    return f"It made more than {disk.MOST_FILES:,} files."
        except OSError:
            return "It made a folder that cannot be measured."
        if held > disk.TOTAL_LIMIT:
            return f"Out of disk space: its files took more than {disk.TOTAL_LIMIT >> 20} MB."
        return None

    def remove(self) -> None:
        remove_tree(self.root)


def _copy(original: str, copy: str) -> None:
    shutil.copyfile(original, copy)
    os.utime(copy, _LONG_AGO)


def _walk(*folders: str) -> Iterator[tuple[str, os.stat_result]]:
    """All that is in the folders, parents first. What vanishes meanwhile is passed over."""
    waiting = list(folders)
    for folder in waiting:
        try:
            entries = os.scandir(folder)
        except (FileNotFoundError, NotADirectoryError):
            continue
        with entries:
            for entry in entries:
                try:
                    status = entry.stat(follow_symlinks=False)
                except FileNotFoundError:
                    continue
                yield entry.path, status
                if S_ISDIR(status.st_mode):
                    waiting.append(entry.path)
