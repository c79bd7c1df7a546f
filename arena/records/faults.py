"""What a bot did wrong."""

from typing import NamedTuple

from arena.text.printable import printable

FORFEITS = ("load", "time", "memory", "disk", "died", "withdrawn")
"""The causes that cost the game. The others, "error" and "illegal", cost one decision."""

MESSAGE_CAP = 500
TRACEBACK_CAP = 4000


class Fault(NamedTuple):
    cause: str
    message: str
    file: str = ""
    """The file's path within the bot's folder."""
    line: int = 0
    traceback: str = ""
    exception: str = ""
    """The name of the exception's type, if one was raised."""
    missing_package: str = ""
    """The package that the bot could not import, if installing one could help. It is not stored."""

    @property
    def where(self) -> str:
        return f"{self.file}, line {self.line}" if self.line else self.file

    @property
    def mistake(self) -> tuple[str, str, int]:
        """The cause and the place. Faults that share these are one mistake."""
        return self.cause, self.file, self.line

    def tidied(self) -> "Fault":
        """The fault cut to its size limits, and safe to store and show."""
        return Fault(
            self.cause,
            printable(self.message[:MESSAGE_CAP]),
            printable(self.file[:MESSAGE_CAP]),
            self.line if 0 <= self.line < 2**31 else 0,
            printable(self.traceback[-TRACEBACK_CAP:]),
            printable(self.exception[:MESSAGE_CAP]),
            printable(self.missing_package[:MESSAGE_CAP]),
        )

    def __str__(self) -> str:
        return f"{self.where}: {self.message}" if self.file else self.message


class BotFault(Exception):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault)
        self.fault = fault
