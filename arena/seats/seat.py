"""The one interface through which a bot or a person plays."""

from collections.abc import Collection
from typing import NamedTuple, Protocol

from arena.host.timings import GameProfile
from arena.records.faults import Fault
from arena.system.sandbox import Sandbox
from engine import Decision, View

PRINT_CAP = 64_000
"""How many characters of one bot's prints are kept from one game."""


class Limits(NamedTuple):
    seconds: float = 1.0
    """CPU time for one bot in one game."""
    memory: int = 1024
    """The memory for one bot, in MB."""
    sandbox: Sandbox = Sandbox()
    trusted: bool = False
    """The bots run in the referee's process, and nothing is enforced."""
    packages: frozenset[str] | None = None
    """The only packages that entries may import, trusted or not. None allows any."""
    forbidden: frozenset[str] = frozenset()
    """The built-in bots that entries may not use."""


class Seat(Protocol):
    """A bot or a person at the table. `start_game` and `answer` may raise `BotFault`."""

    can_be_forewarned: bool = False
    """Whether the seat gains by getting a question before its answer is needed."""

    retried: Fault | None = None
    """The fault that ended the bot's first process, if it got a new one during this game."""

    loading: float = 0.0
    """The seconds for which loading the bot again, and cleaning up after it, held this game up."""

    profile: GameProfile | None = None
    """Where the time of a profiled bot went in its last game, if it could say."""

    def start_game(self, view: View) -> Collection[str]:
        """Start a game afresh. Returns the kinds of decision that it answers."""

    def forewarn(self, view: View, kind: str) -> None:
        """Send the next question now, so that `answer` only has to wait."""
        return

    def answer(self, view: View, decision: Decision) -> int:
        """Return the index of the seat's choice among `decision.choices`."""

    def printed(self) -> str:
        """Return what the bot has printed since the last call."""
        return ""

    def allow_prints(self, characters: int) -> None:
        """During a game, take in the prints so far, and from now on keep this much more."""
        return

    def end_game(self) -> float:
        """End the game. Returns the seconds that it used."""
        return 0.0
