"""How a long job tells its caller what is going on."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from arena.entries.entry import Entry, Skipped
from arena.records.faults import Fault


class Listener:
    """Hears a job's progress. This base class ignores everything and agrees to nothing."""

    def field(self, entries: Sequence[Entry], skipped: Sequence[Skipped]) -> None:
        """The field is settled: these entries play, and those are left out."""

    def note(self, text: str) -> None:
        """The user should know this now."""

    def warn(self, text: str) -> None:
        """The user must know this, even one who asked for quiet."""
        self.note(text)

    def waiting(self, text: str) -> None:
        """The job cannot go on until somebody else acts."""
        self.note(text)

    def confirm(self, warning: str) -> bool:
        """Whether to go on despite the warning. With nobody to ask, the answer is no."""
        return False

    def stored_in(self, folder: Path) -> None:
        """From now on, the run can be resumed from this folder."""

    def started(self, done: int, total: int) -> None:
        """The games begin."""

    @contextmanager
    def playing(self, done: int, total: int) -> Iterator[None]:
        """Call `started` before the block, and `ended` after it."""
        self.started(done, total)
        try:
            yield
        finally:
            self.ended()

    def advanced(self, games: int) -> None:
        """This many more games have been played."""

    def fault(self, bot: str, game: int, fault: Fault) -> None:
        """A bot had this fault, its first in that game. A run has stored the game by now."""

    def ended(self) -> None:
        """The games are over, one way or another."""
