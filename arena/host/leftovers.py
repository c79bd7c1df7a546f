"""Notices what a game leaves behind in a bot's process, and clears what can be cleared."""

import _thread
import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType

from arena.host.bot import Bot
from arena.host.library_settings import (
    current_loggers,
    current_settings,
    restore_loggers,
    restore_settings,
)

_PROBED_DESCRIPTORS = 4


class Leftovers:
    """Records a process's usual settings, files and threads, to compare with after a game."""

    def __init__(self) -> None:
        self._settings, self._loggers = current_settings(), current_loggers()
        self._files, self._threads = _open_files(), _thread._count()

    @contextmanager
    def library_import(self) -> Iterator[None]:
        """Count whatever a library changes while it is imported as usual."""
        before = Leftovers()
        try:
            yield
        finally:
            after = Leftovers()
            for usual, old, new in (
                (self._settings, before._settings, after._settings),
                (self._loggers, before._loggers, after._loggers),
            ):
                usual.update((key, value) for key, value in new.items() if old.get(key) != value)
            self._files |= after._files - before._files
            self._threads += max(0, after._threads - before._threads)

    def clear(self, bot: Bot) -> bool:
        """Unload the bot. Returns whether the process is now as good as a new one."""
        assert bot.modules
        if _thread._count() > self._threads or bot.modules.has_compiled_module():
            return False
        bot.unload()
        for library, usual in bot.modules.libraries.items():
            _restore_attributes(library, usual, bot.modules.names_used)
        restore_loggers(self._loggers)
        restore_settings(self._settings)
        if _open_files() <= self._files:
            return True
        gc.collect()
        return _open_files() <= self._files


def _restore_attributes(library: object, usual: dict[str, object], names: set[str]) -> None:
    """Undo assignments to the names that the bot's code uses. The rest are the library's own."""
    now = vars(library)
    for name in names & usual.keys():
        if name not in now or now[name] is not usual[name]:
            setattr(library, name, usual[name])
    for name in (names & now.keys()) - usual.keys():
        if not isinstance(now[name], ModuleType):
            delattr(library, name)


def _open_files() -> set[int]:
    """Find the descriptors in use. The system hands out the lowest free ones, so we take a few."""
    free = [os.dup(2) for _ in range(_PROBED_DESCRIPTORS)]
    for descriptor in free:
        os.close(descriptor)
    return set(range(free[-1])).difference(free)
