"""The one interface through which a bot or a person plays."""

from collections.abc import Collection
from typing import NamedTuple, Protocol

from arena.records.faults import Fault
from arena.system.sandbox import Sandbox
from engine import Decision, View

PRINT_CAP = 64_000
"""Characters of one bot's prints that are kept from one game."""


class Limits(NamedTuple):
    seconds: float = 1.0
    """CPU time for one bot in one game."""
    memory: int = 1024
    """In MB."""
    sandbox: Sandbox = Sandbox()
    trusted: bool = False
    """The bots run in the referee's process, and nothing is enforced."""
    packages: frozenset[str] | None = None
    """The only packages that entries may import, trusted or not. None allows any."""
    forbidden: frozenset[str] = frozenset()
    """The built-in bots that entries may not use."""


class Seat(Protocol):
    """A player. `start_game` and `answer` raise `BotFault` when it goes wrong."""

    can_be_forewarned: bool = False
    """Whether it gains by getting a question before its answer is needed."""

    retried: Fault | None = None
    """What ended its first process, if it got a new one during this game."""

    def start_game(self, view: View) -> Collection[str]:
        """Start a game afresh. Returns the kinds of decision that it answers."""

    def forewarn(self, view: View, kind: str) -> None:
        """Send the next question now, so that `answer` only has to wait."""
        return

    def answer(self, view: View, decision: Decision) -> int:
        """The index of the choice."""

    def printed(self) -> str:
        """What it has printed since the last call."""
        return ""

    def end_game(self) -> float:
        """End the game. Returns the seconds that it used."""
        return 0.0
