"""What is kept of a game."""

from typing import NamedTuple

from arena.seats.referee import Outcome


class SeatResult(NamedTuple):
    bot: int
    """The entry's number in the run."""
    score: int
    place: int
    faults: int
    forfeit: bool
    seconds: float


class GameResult(NamedTuple):
    number: int
    deal: int
    seats: tuple[SeatResult, ...]


class PlayedGame(NamedTuple):
    """As a worker returns it."""

    number: int
    deal: int
    bots: tuple[int, ...]
    outcomes: list[Outcome]
    events: bytes
    tallies: bytes
    overhead: float
    """The worker's CPU seconds, besides the bots' own."""

    @property
    def result(self) -> GameResult:
        seats = tuple(
            SeatResult(bot, one.score, one.place, one.faults, one.forfeit, one.seconds)
            for bot, one in zip(self.bots, self.outcomes, strict=True)
        )
        return GameResult(self.number, self.deal, seats)
