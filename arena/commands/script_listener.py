"""What a script or a notebook learns of its job: faults, and a bar if it asks for one."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from arena.entries.entry import Entry, Skipped
from arena.errors import ArenaError, UsageError
from arena.records.faults import Fault
from arena.text.english import first_lines
from arena.text.printable import one_line
from arena.tournament.listener import Listener

if TYPE_CHECKING:
    from arena.commands.bar import Bar

OnFault = Literal["warn", "raise", "ignore"]

_TO_THE_CALLER = 5
"""A warning's `stacklevel`: `listening`, its `__exit__`, the job, `in_turn`, the job's caller."""


class _ScriptListener(Listener):
    def __init__(self, on_fault: OnFault, progress: bool) -> None:
        self._on_fault, self._progress = on_fault, progress
        self._bar: Bar | None = None
        self._folder: Path | None = None
        self.troubles: dict[str, str] = {}
        """Each bot's first fault, or why it was left out, by its name."""

    def field(self, entries: Sequence[Entry], skipped: Sequence[Skipped]) -> None:
        for bot in skipped:
            self._trouble(bot.name, f"{bot.name} was left out. {one_line(bot.reason)}")

    def fault(self, bot: str, game: int, fault: Fault) -> None:
        text = f"{bot} had a fault, first in game {game}. {one_line(str(fault))}"
        self._trouble(bot, text, fault.traceback)

    def _trouble(self, bot: str, text: str, traceback: str = "") -> None:
        if self._on_fault == "raise":
            kept = f"The games so far are in {self._folder}." if self._folder else ""
            raise ArenaError("\n".join(filter(None, (text, traceback, kept))))
        self.troubles.setdefault(bot, text)

    def stored_in(self, folder: Path) -> None:
        self._folder = folder

    def started(self, done: int, total: int) -> None:
        if self._progress:
            from arena.commands.bar import Bar

            self._bar = Bar(done, total, leave=True)

    def advanced(self, games: int) -> None:
        if self._bar is not None:
            self._bar.update(games)

    def ended(self) -> None:
        if self._bar is not None:
            self._bar.leave = self._bar.n == self._bar.total  # A comparison may end early.
            self._bar.close()


@contextmanager
def listening(
    given: Listener | None, on_fault: OnFault = "warn", progress: bool = False
) -> Iterator[Listener]:
    """The listener that a command gave, or else a script's, which warns once at the end."""
    if on_fault not in ("warn", "raise", "ignore"):
        raise UsageError(f'on_fault is "warn", "raise" or "ignore", not {on_fault!r}.')
    for_a_script = _ScriptListener(on_fault, progress)
    yield given or for_a_script
    if for_a_script.troubles and on_fault == "warn":
        lines = first_lines(list(for_a_script.troubles.values()))
        advice = 'Pass on_fault="raise" to stop at a fault, or "ignore" to hide this.'
        warnings.warn("\n".join([*lines, advice]), RuntimeWarning, stacklevel=_TO_THE_CALLER)
