"""Why a bot does not play. A reason is a kind with its facts, which each reader words."""

from collections.abc import Mapping
from enum import Enum
from typing import Any, NamedTuple

from arena.records.faults import Fault
from arena.text.english import counted


class ReasonKind(str, Enum):
    """Runs and leagues store these values."""

    BROKEN = "broken"
    """The bot fails as it loads."""
    IMPORT = "import"
    """It imports a file that was not handed in, or a package that is missing or not allowed."""
    FORBIDDEN = "forbidden"
    """It uses a built-in bot that the contest forbids."""
    NO_BOT = "no bot"
    """Something was handed in, but no bot can be taken from it."""
    TOO_SLOW = "too slow"
    """The server stopped its trial."""
    UNTRIED = "untried"
    """It could not be tried, through no fault of its author's."""
    FORFEITS = "forfeits"
    """It forfeited most of its trial, and an earlier version works."""
    WAITING = "waiting"
    TOO_LATE = "too late"
    MISSING = "missing"
    REMOVED = "removed"
    UNKNOWN = "unknown"
    """An earlier release stored only the words."""

    @property
    def in_short(self) -> str:
        """What is true of every bot or version of this kind, as the rest of a sentence."""
        return _IN_SHORT.get(self, "cannot play")


_IN_SHORT = {
    ReasonKind.BROKEN: "does not load",
    ReasonKind.IMPORT: "does not load",
    ReasonKind.FORBIDDEN: "uses a forbidden bot",
    ReasonKind.NO_BOT: "cannot be read as a bot",
    ReasonKind.TOO_SLOW: "is too slow",
    ReasonKind.UNTRIED: "could not be tried",
    ReasonKind.FORFEITS: "forfeited most of its trial",
    ReasonKind.WAITING: "is waiting to be tried",
    ReasonKind.TOO_LATE: "came too late",
}
_KINDS_OF_EXCEPTIONS = {
    "ModuleNotFoundError": ReasonKind.IMPORT,
    "PackageNotAllowed": ReasonKind.IMPORT,
    "BotNotAllowed": ReasonKind.FORBIDDEN,
}


class Reason(NamedTuple):
    kind: ReasonKind
    details: str = ""
    """Whole sentences, such as a fault's message. Empty if the other fields say it all."""
    version: int = 0
    """The league's version that it is about, or 0."""
    days_late: int = 0
    days_accepted: int = 0

    @staticmethod
    def of_loading(fault: Fault) -> "Reason":
        if fault.cause == "load" and not fault.exception:  # The file ran, but offers no one bot.
            return Reason(ReasonKind.NO_BOT, str(fault))
        return Reason(_KINDS_OF_EXCEPTIONS.get(fault.exception, ReasonKind.BROKEN), str(fault))

    @staticmethod
    def of_removal(why: str) -> "Reason":
        return Reason(ReasonKind.REMOVED, f"Removed from the league: {why}")

    @staticmethod
    def from_stored(stored: Mapping[str, Any] | None) -> "Reason | None":
        return Reason(**{**stored, "kind": ReasonKind(stored["kind"])}) if stored else None

    def __str__(self) -> str:
        """
        >>> print(Reason(ReasonKind.TOO_LATE, version=2, days_late=4, days_accepted=3))
        Version 2 came 4 days late, and the contest accepts 3.
        """
        subject = f"Version {self.version}" if self.version else "It"
        return self.details or f"{subject} {self._predicate()}."

    def as_note(self, kept: int) -> str:
        """The note on a league's earlier version, which plays for this reason."""
        if self.kind is ReasonKind.MISSING:
            return f"handed in nothing new: kept last week's bot, version {kept}"
        details = f": {self.details}" if self.details else ""
        return f"kept version {kept}, since version {self.version} {self._predicate()}{details}"

    def _predicate(self) -> str:
        if not self.days_late:
            return self.kind.in_short
        days = counted(self.days_late, "day")
        return f"came {days} late, and the contest accepts {self.days_accepted}"


NEVER_HANDED_IN = Reason(ReasonKind.MISSING, "Never handed in a bot.")
NOTHING_NEW = Reason(ReasonKind.MISSING, "Handed in nothing new.")
