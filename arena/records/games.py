"""What is kept of a game."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from arena.records.faults import FORFEITS, Fault
from engine import Game

DISTINCT_FAULTS_KEPT = 10
"""For one seat in one game. All are counted."""


@dataclass
class Incident:
    """A fault, and the first moment of a game at which it happened."""

    fault: Fault
    kind: str
    """Of the decision; empty before the first and after the last."""
    round: int
    event: int
    """How many events came before it."""
    count: int = 1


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
    """What ended its first process, if it got a new one during the game."""
    luck: tuple[float, ...] = ()
    """In points, by round."""
    incidents: list[Incident] = field(default_factory=list)

    def note(self, fault: Fault, kind: str, game: Game) -> None:
        self.faults += 1
        self.forfeit = self.forfeit or fault.cause in FORFEITS
        for known in self.incidents:
            if known.kind == kind and known.fault.origin == fault.origin:
                known.count += 1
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
    """In points, by round. Empty in a run that did not measure it."""


class GameResult(NamedTuple):
    number: int
    deal: int
    seats: tuple[SeatResult, ...]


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
    def first_faults(self) -> list[tuple[int, Fault]]:
        """Each bot that had a fault, with its first."""
        seats = zip(self.bots, self.outcomes, strict=True)
        return [(bot, one.incidents[0].fault) for bot, one in seats if one.incidents]

    @cached_property
    def result(self) -> GameResult:
        seats = tuple(
            SeatResult(bot, one.score, one.place, one.faults, one.forfeit, one.seconds, one.luck)
            for bot, one in zip(self.bots, self.outcomes, strict=True)
        )
        return GameResult(self.number, self.deal, seats)
