"""What is kept of a game."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from arena.records.faults import FORFEITS, Fault
from engine import Game

DISTINCT_FAULTS_KEPT = 10
"""The most incidents that are kept for one seat in one game. Further faults are still counted."""


@dataclass
class Incident:
    """A fault, and the first moment of a game at which it happened."""

    fault: Fault
    kind: str
    """The kind of the decision. Empty for a fault before the first decision or after the last."""
    round: int
    event: int
    """How many events came before the fault."""
    count: int = 1


class Printed(NamedTuple):
    """What a bot printed at one decision."""

    seat: int
    event: int
    """How many events came before the decision."""
    text: str


@dataclass
class Outcome:
    """How a game went for one seat."""

    score: int = 0
    place: int = 0
    faults: int = 0
    forfeit: bool = False
    seconds: float = 0.0
    printed: str = ""
    retried: Fault | None = None
    """The fault that ended the bot's first process, if it got a new one during the game."""
    loading: float = 0.0
    """The seconds for which loading the bot again held the game up. They are not in `seconds`."""
    luck: tuple[float, ...] = ()
    """The seat's luck in each round, in points."""
    incidents: list[Incident] = field(default_factory=list)

    @property
    def saved_from(self) -> str:
        """The cause of the forfeit that a retry saved it from, if any."""
        return self.retried.cause if self.retried and not self.forfeit else ""

    def add_fault(self, fault: Fault, kind: str, game: Game) -> None:
        self.faults += 1
        self.forfeit = self.forfeit or fault.cause in FORFEITS
        for incident in self.incidents:
            if incident.kind == kind and incident.fault.mistake == fault.mistake:
                incident.count += 1
                return
        if len(self.incidents) < DISTINCT_FAULTS_KEPT or self.forfeit:
            self.incidents.append(Incident(fault, kind, game.round, len(game.raw_events)))


class SeatResult(NamedTuple):
    bot: int
    """The entry's number in the run."""
    score: int
    place: int
    faults: int
    forfeit: bool
    seconds: float
    luck: tuple[float, ...] = ()
    """The seat's luck in each round, in points. Empty in a run that did not measure it."""
    saved_from: str = ""
    """The cause of the forfeit that a retry saved it from, if any."""


class GameResult(NamedTuple):
    number: int
    deal: int
    seats: tuple[SeatResult, ...]

    @property
    def retries(self) -> list[tuple[int, str]]:
        """Each bot that a retry saved, and from what."""
        return [(seat.bot, seat.saved_from) for seat in self.seats if seat.saved_from]


@dataclass
class PlayedGame:
    """A game as a worker returns it."""

    number: int
    deal: int
    bots: tuple[int, ...]
    outcomes: list[Outcome]
    events: bytes
    tallies: bytes
    overhead: float
    """The worker's CPU seconds, besides the bots' own."""

    @property
    def seconds(self) -> float:
        """All the CPU time that the game took."""
        return self.overhead + sum(seat.seconds + seat.loading for seat in self.outcomes)

    @property
    def first_faults(self) -> list[tuple[int, Fault]]:
        """Each bot that had a fault, with its first fault."""
        seats = zip(self.bots, self.outcomes, strict=True)
        return [(bot, outcome.incidents[0].fault) for bot, outcome in seats if outcome.incidents]

    @cached_property
    def result(self) -> GameResult:
        seats = tuple(
            SeatResult(
                bot,
                seat.score,
                seat.place,
                seat.faults,
                seat.forfeit,
                seat.seconds,
                seat.luck,
                seat.saved_from,
            )
            for bot, seat in zip(self.bots, self.outcomes, strict=True)
        )
        return GameResult(self.number, self.deal, seats)
