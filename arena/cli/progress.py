"""What a user sees while a job runs: a bar on a terminal, and otherwise only the notes."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

import click
from tqdm import tqdm

from arena.cli.console import tell
from arena.commands.run.text import entry_list
from arena.entries.entry import Entry, Skipped
from arena.tournament.listener import Listener

_BAR = "{percentage:3.0f}% {bar} {n_fmt} of {total_fmt} games, {remaining} left"


class _Bar(tqdm):  # type: ignore[type-arg]
    monitor_interval = 0  # No thread: workers may be forked.


class Progress(Listener):
    def __init__(self) -> None:
        self.folder: Path | None = None
        self.has_listed_entries = False
        self._bar: tqdm[NoReturn] | None = None

    def field(self, entries: Sequence[Entry], skipped: Sequence[Skipped]) -> None:
        self.has_listed_entries = True
        for line in entry_list(entries, skipped):
            tell(line)

    def note(self, text: str) -> None:
        if self._bar is not None:
            self._bar.clear()
        tell(text)

    def confirm(self, warning: str) -> bool:
        if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
            return True
        tell(warning)
        return click.confirm("Run them anyway?", err=True)

    def stored_in(self, folder: Path) -> None:
        self.folder = folder

    def started(self, done: int, total: int) -> None:
        if sys.stderr.isatty():
            self._bar = _Bar(
                total=total, initial=done, bar_format=_BAR, leave=False, smoothing=0.05, miniters=1
            )

    def advanced(self, games: int) -> None:
        if self._bar is not None:
            self._bar.update(games)

    def ended(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None
