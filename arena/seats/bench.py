"""The bots that one process keeps loaded between games."""

from collections.abc import Sequence
from contextlib import closing

from arena.host.bot import BotSource, Trial
from arena.host.faults import BotFault, Fault
from arena.seats.seat import Limits
from arena.seats.trusted import TrustedSeat, prints_captured


class Bench:
    def __init__(self, sources: Sequence[BotSource], limits: Limits) -> None:
        self._sources = sources
        self._limits = limits
        self._loaded: dict[tuple[int, int], TrustedSeat] = {}

    def seats_for(self, bots: Sequence[int]) -> list[TrustedSeat]:
        """A bot that takes several seats at a table is loaded once for each."""
        keys = [(bot, bots[:chair].count(bot)) for chair, bot in enumerate(bots)]
        for key in keys:
            if key not in self._loaded:
                self._loaded[key] = TrustedSeat(self._sources[key[0]], self._limits)
        return [self._loaded[key] for key in keys]

    def close(self) -> None:
        while self._loaded:
            self._loaded.popitem()[1].close()


def try_out_all(sources: Sequence[BotSource], limits: Limits, jobs: int) -> list[Trial | Fault]:
    """Load each bot once, as a game would."""
    with prints_captured():
        return [_try_out(source, limits) for source in sources]


def _try_out(source: BotSource, limits: Limits) -> Trial | Fault:
    with closing(TrustedSeat(source, limits)) as seat:
        try:
            return seat.try_out()
        except BotFault as error:
            return error.fault
