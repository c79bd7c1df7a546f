"""A worker's job: play a batch of games. The result depends on the plan and the batch alone."""

from collections.abc import Iterator
from time import process_time
from typing import NamedTuple

from arena.host.bot import BotSource
from arena.records.games import PlayedGame
from arena.seats.in_process import InProcessSeat
from arena.seats.loaded_bots import LoadedBots
from arena.seats.retries import Retries
from arena.seats.seat import Seat
from arena.store.packing import EventPacker
from arena.store.tallies import pack_tallies, tally
from arena.tournament.one_game import play_game
from arena.tournament.schedule import Fixture
from arena.tournament.settings import Settings
from arena.tournament.withdrawals import EmptySeat, Withdrawals
from engine.reference import reference


class Plan(NamedTuple):
    """What every batch of a run shares."""

    settings: Settings
    sources: tuple[BotSource, ...]
    keep_events: bool = True


class Batch(NamedTuple):
    fixtures: tuple[Fixture, ...]
    withdrawn: frozenset[int]
    retries: Retries


class BatchPlayer:
    """Plays batches, and keeps their bots loaded from one batch to the next."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._packer = EventPacker(reference())
        self._loaded_bots = LoadedBots(plan.sources, plan.settings.limits)

    def play(self, batch: Batch) -> Iterator[PlayedGame]:
        # The runner decides who is withdrawn. Withdrawing a bot here too only saves time.
        withdrawals = Withdrawals(batch.withdrawn)
        for fixture in batch.fixtures:
            game = self._play_one(fixture, withdrawals.withdrawn, batch.retries)
            withdrawals.add(game.result)
            yield game

    def _play_one(self, fixture: Fixture, withdrawn: set[int], retries: Retries) -> PlayedGame:
        plan, started = self._plan, process_time()
        playing = [bot for bot in fixture.bots if bot not in withdrawn]
        present = iter(self._loaded_bots.seats_for(playing, retries))
        seats: list[Seat] = [
            EmptySeat() if bot in withdrawn else next(present) for bot in fixture.bots
        ]
        game, outcomes = play_game(plan.settings, fixture.deal, seats)
        events = tallies = b""
        if plan.keep_events:
            events = self._packer.pack(game.raw_events)
            tallies = pack_tallies(tally(game.raw_events, len(seats)))
        overhead = process_time() - started
        for seat, outcome in zip(seats, outcomes, strict=True):
            if isinstance(seat, InProcessSeat):
                overhead -= outcome.seconds + outcome.loading
        return PlayedGame(
            fixture.number, fixture.deal, fixture.bots, outcomes, events, tallies, max(0, overhead)
        )

    def close(self) -> None:
        self._loaded_bots.close()
