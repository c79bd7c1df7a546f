"""What a user sees while a job runs: a bar on a terminal, and otherwise only the notes."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from arena.cli.console import can_ask, is_one_screen, is_quiet, tell, warn
from arena.commands.entry_list import entry_list
from arena.entries.entry import Entry, Skipped
from arena.tournament.listener import Listener

if TYPE_CHECKING:
    from arena.commands.bar import Bar


class Progress(Listener):
    def __init__(self) -> None:
        self.folder: Path | None = None
        self._has_listed_entries = False
        self._has_agreed = False
        self._bar: Bar | None = None

    @property
    def notes_are_above(self) -> bool:
        """Whether the reader of the results has seen the entries' notes and who was left out."""
        return self._has_listed_entries and is_one_screen()

    def field(self, entries: Sequence[Entry], skipped: Sequence[Skipped]) -> None:
        self._has_listed_entries = not is_quiet()
        for line in entry_list(entries, skipped):
            tell(line)

    def note(self, text: str) -> None:
        if self._bar is not None:
            self._bar.clear()
        tell(text)

    def warn(self, text: str) -> None:
        if self._bar is not None:
            self._bar.clear()
        warn(text)

    def confirm(self, warning: str) -> bool:
        if not can_ask():
            return False
        if not self._has_agreed:
            warn(warning)
            try:
                self._has_agreed = click.confirm("Run anyway?", err=True)
            except click.Abort:
                raise KeyboardInterrupt from None
        return self._has_agreed

    def stored_in(self, folder: Path) -> None:
        self.folder = folder

    def started(self, done: int, total: int) -> None:
        if total and sys.stderr.isatty() and not is_quiet():
            from arena.commands.bar import Bar

            self._bar = Bar(done, total, leave=False)

    def advanced(self, games: int) -> None:
        if self._bar is not None:
            self._bar.update(games)

    def ended(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None
