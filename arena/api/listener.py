"""How a long job tells its caller what is going on."""

from collections.abc import Sequence
from pathlib import Path

from arena.entries.entry import Entry, Skipped


class Listener:
    """This one hears everything and says nothing."""

    def field(self, entries: Sequence[Entry], skipped: Sequence[Skipped]) -> None:
        """Who is in, and who is not."""

    def note(self, text: str) -> None:
        """Something that the user should know now."""

    def started(self, folder: Path | None, done: int, total: int) -> None:
        """The games begin."""

    def advanced(self, games: int) -> None:
        """This many more are stored."""

    def ended(self) -> None:
        """The games are over, one way or another."""
