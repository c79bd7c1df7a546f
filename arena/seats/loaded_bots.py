"""The bots that one process keeps loaded between games."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from time import monotonic

from arena.host.bot import BotSource, LoadReport
from arena.records.faults import BotFault, Fault
from arena.seats.isolated import IsolatedSeat
from arena.seats.launch import Launcher, one_launcher
from arena.seats.seat import Limits
from arena.seats.trusted import TrustedSeat, prints_captured
from arena.system.cores import open_files_allowed

BotSeat = TrustedSeat | IsolatedSeat

_WHOLE_FIELD = 66
_PART_OF_A_FIELD = 44
"""The processes that are kept, for a small field and for a large one, which plays in groups."""
_SURELY_SLOW = 20
_LOOK_EVERY = 0.25
_PIPES_FOR_A_BOT, _SPARE_FILES = 3, 50


def _seat(source: BotSource, limits: Limits, launcher: Launcher) -> BotSeat:
    if not source.is_opponent:
        source = source._replace(packages=limits.packages)
    if not (source.is_opponent or source.is_reference):
        source = source._replace(forbidden=limits.forbidden)
    in_this_process = limits.trusted or source.is_ours
    return (
        TrustedSeat(source, limits) if in_this_process else IsolatedSeat(source, limits, launcher)
    )


class LoadedBots:
    def __init__(self, sources: Sequence[BotSource], limits: Limits) -> None:
        self._sources = sources
        self._limits = limits
        self._launcher = Launcher()
        self._next_look = 0.0
        self._loaded: dict[tuple[int, int], BotSeat] = {}  # The longest unused comes first.
        self._wanted = _WHOLE_FIELD if len(sources) <= _WHOLE_FIELD else _PART_OF_A_FIELD
        self._most = max(4, (open_files_allowed() - _SPARE_FILES) // _PIPES_FOR_A_BOT)

    def seats_for(self, bots: Sequence[int]) -> list[BotSeat]:
        """A seat for each bot. One that sits at the table twice is loaded twice."""
        keys = [(bot, bots[:chair].count(bot)) for chair, bot in enumerate(bots)]
        for key in keys:
            seat = self._loaded.pop(key, None)
            self._loaded[key] = seat or _seat(self._sources[key[0]], self._limits, self._launcher)
        if not self._limits.trusted:
            self._make_room(keys)
            self._end_busy_bots()
        return [self._loaded[key] for key in keys]

    def _make_room(self, seated: list[tuple[int, int]]) -> None:
        """Close the longest unused bots. One that loads slowly goes only if files run short."""
        while len(self._loaded) > min(self._wanted, self._most):
            resting = [key for key in self._loaded if key not in seated]
            quick = [key for key in resting if not self._loaded[key].is_slow_to_load]
            if len(self._loaded) <= self._most and len(quick) + len(seated) <= self._wanted:
                return
            self._loaded.pop((quick or resting)[0]).close()

    def _end_busy_bots(self) -> None:
        if monotonic() > self._next_look:
            self._next_look = monotonic() + _LOOK_EVERY
            for seat in self._loaded.values():
                if isinstance(seat, IsolatedSeat):
                    seat.end_if_busy()

    def close(self) -> None:
        while self._loaded:
            self._loaded.popitem()[1].close()
        self._launcher.close()


def load_each(sources: Sequence[BotSource], limits: Limits, jobs: int) -> list[LoadReport | Fault]:
    """Load each bot once, as a game would."""
    with one_launcher() as launcher:
        if limits.trusted:
            with prints_captured():
                return [_load_once(_seat(source, limits, launcher)) for source in sources]
        return _load_side_by_side([_seat(source, limits, launcher) for source in sources], jobs)


def _load_side_by_side(seats: list[BotSeat], jobs: int) -> list[LoadReport | Fault]:
    isolated = [seat for seat in seats if isinstance(seat, IsolatedSeat)]
    threads = ThreadPoolExecutor(min(jobs, 16))
    try:
        reports = threads.map(_load_once, isolated)
        return [next(reports) if seat in isolated else _load_once(seat) for seat in seats]
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        for seat in isolated:
            seat.interrupt()  # After Ctrl-C, a bot that hangs on import must not hold us up.
        threads.shutdown()


def missing_library(trial: LoadReport | Fault) -> bool:
    """Whether an import failed. If the bot loaded before, the machine is to blame."""
    return isinstance(trial, Fault) and trial.exception in ("ModuleNotFoundError", "ImportError")


def _load_once(seat: BotSeat) -> LoadReport | Fault:
    with closing(seat):
        try:
            report = seat.load_once()
            # The first time also compiles, and warms libraries up.
            return seat.load_once() if 1 < report.slowness < _SURELY_SLOW else report
        except BotFault as error:
            return error.fault
