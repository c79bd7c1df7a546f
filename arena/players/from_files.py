"""A bot from a file, a folder or a zip, seated in the caller's process."""

import os
import weakref
from collections.abc import Callable
from contextlib import ExitStack
from typing import TypeVar

from arena.entries.cell_lines import in_cells, sources_from_cells
from arena.entries.entry import Entry
from arena.players.seated import SeatedBot
from arena.records.faults import BotFault
from arena.seats.trusted import prints_captured
from arena.tournament.executors import preserve_random_state
from arena.tournament.field import scratch_copies
from engine import Decision, View

T = TypeVar("T")


class FileBot:
    """It runs in a copy of its files, which is removed when nothing refers to it any more."""

    def __init__(self, entry: Entry) -> None:
        stack = ExitStack()
        weakref.finalize(self, _close, stack, os.getpid())
        (source,) = stack.enter_context(scratch_copies([entry]))
        self._from_cells = sources_from_cells(source.folder)
        self._bot = bot = SeatedBot(source)
        if bot.modules:
            stack.callback(bot.modules.close)
        with preserve_random_state(), prints_captured():
            if self._call(bot.load_once).stays_loaded:
                bot.source = source._replace(stays_loaded=True)
        self.kinds = bot.kinds

    def begin(self, seed: int) -> None:
        with preserve_random_state(), prints_captured():
            self._call(self._bot.begin, seed)
        self.kinds = self._bot.kinds

    def answer(self, view: View, decision: Decision) -> int:
        return self._call(self._bot.answer, view, decision)

    def _call(self, method: Callable[..., T], *arguments: object) -> T:
        """Call the bot, from within its folder if it has a use for that."""
        modules = self._bot.modules
        folder = modules if modules and not modules.is_plain_file else None
        before = folder.enter() if folder else ""
        try:
            return method(*arguments)
        except BotFault as error:
            error.fault = in_cells(error.fault, self._from_cells.get).tidied()
            raise
        finally:
            if folder:
                folder.leave(before)


def _close(stack: ExitStack, owner: int) -> None:
    if os.getpid() == owner:  # A forked child must not remove its parent's files.
        stack.close()
