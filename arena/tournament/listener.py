"""How a long job tells its caller what is going on."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from arena.entries.entry import Entry, Skipped
from arena.records.faults import Fault


class Listener:
    """The base class, which ignores everything and agrees to nothing."""

    def field(self, entries: Sequence[Entry], skipped: Sequence[Skipped]) -> None:
        """Who is in, and who is not."""

    def note(self, text: str) -> None:
        """Something that the user should know now."""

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
        """This many more are played."""

    def fault(self, bot: str, game: int, fault: Fault) -> None:
        """A bot's first fault in a game. If the game is stored, it is by now."""

    def ended(self) -> None:
        """The games are over, one way or another."""
