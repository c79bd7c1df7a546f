"""The bots that one process keeps loaded between games."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import cached_property
from time import monotonic

from arena.host.bot import BotSource, Loaded
from arena.records.faults import BotFault, Fault
from arena.records.role import Role
from arena.seats.in_process import InProcessSeat
from arena.seats.isolated import IsolatedSeat
from arena.seats.launch import Launcher, one_launcher
from arena.seats.prints import prints_captured
from arena.seats.retries import Retries
from arena.seats.seat import Limits
from arena.system.cores import open_files_allowed

BotSeat = InProcessSeat | IsolatedSeat
_Key = tuple[int, int]
"""A bot's number, and how many copies of it sit at the same table before this one."""

_WHOLE_FIELD, _PART_OF_A_FIELD = 66, 44
"""How many processes are kept for a small field, and for a large one, which plays in groups."""
_SURELY_SLOW = 20
"""A load with this much `slowness` is not timed a second time."""
_CHECK_BUSY_EVERY = 0.25
_FILES_FOR_A_BOT, _SPARE_FILES = 4, 50


def bot_seat(source: BotSource, limits: Limits, launcher: Launcher) -> BotSeat:
    """Seat a bot in this process or in its own, under the limits that hold for its role."""
    if source.role is not Role.OPPONENT:
        source = source._replace(packages=limits.packages)
    if source.role is Role.STUDENT:
        source = source._replace(forbidden=limits.forbidden)
    in_this_process = limits.trusted or source.is_ours
    return (
        InProcessSeat(source, limits) if in_this_process else IsolatedSeat(source, limits, launcher)
    )


class LoadedBots:
    def __init__(
        self, sources: Sequence[BotSource], limits: Limits, launcher: Launcher | None = None
    ) -> None:
        self._sources = sources
        self._limits = limits
        self._own_launcher = Launcher()  # It starts nothing unless it is used.
        self._launcher = launcher or self._own_launcher
        self._next_busy_check = 0.0
        self._in_process: dict[_Key, InProcessSeat] = {}
        self._isolated: dict[_Key, IsolatedSeat] = {}  # The longest unused comes first.

    def seats_for(self, bots: Sequence[int], retries: Retries | None = None) -> list[BotSeat]:
        """Return a seat for each bot. One that sits at the table twice is loaded twice."""
        keys = [(bot, bots[:chair].count(bot)) for chair, bot in enumerate(bots)]
        seats = list(map(self._seat_for, keys))
        for bot, seat in zip(bots, seats, strict=True):
            if retries and isinstance(seat, IsolatedSeat):
                seat.may_retry = retries.has_one_left(bot)
                seat.needs_new_process |= retries.needs_new_process(bot)
        if self._isolated:
            self._make_room([key for key in keys if key in self._isolated])
            self._end_busy_bots()
        return seats

    def _seat_for(self, key: _Key) -> BotSeat:
        seat = self._in_process.get(key) or self._isolated.pop(key, None)
        seat = seat or bot_seat(self._sources[key[0]], self._limits, self._launcher)
        if isinstance(seat, IsolatedSeat):
            self._isolated[key] = seat
        else:
            self._in_process[key] = seat
        return seat

    @cached_property
    def _most_processes(self) -> int:
        return max(4, (open_files_allowed() - _SPARE_FILES) // _FILES_FOR_A_BOT)

    def _make_room(self, seated: list[_Key]) -> None:
        """End the longest unused processes. One that loads slowly goes only if files run short."""
        loaded, most = self._isolated, self._most_processes
        wanted = _WHOLE_FIELD if len(self._sources) <= _WHOLE_FIELD else _PART_OF_A_FIELD
        while len(loaded) > min(wanted, most):
            resting = [key for key in loaded if key not in seated]
            quick = [key for key in resting if not loaded[key].is_slow_to_start]
            if len(loaded) <= most and len(quick) + len(seated) <= wanted:
                return
            loaded.pop((quick or resting)[0]).close()

    def _end_busy_bots(self) -> None:
        if monotonic() > self._next_busy_check:
            self._next_busy_check = monotonic() + _CHECK_BUSY_EVERY
            for seat in self._isolated.values():
                seat.end_if_busy()

    def close(self) -> None:
        for loaded in (self._isolated, self._in_process):
            while loaded:
                loaded.popitem()[1].close()
        self._own_launcher.close()


def load_each(sources: Sequence[BotSource], limits: Limits, jobs: int) -> list[Loaded | Fault]:
    """Load each bot once, as a game would."""
    with one_launcher() as launcher:
        if limits.trusted:
            with prints_captured():
                return [_load_once(bot_seat(source, limits, launcher)) for source in sources]
        return _load_side_by_side([bot_seat(source, limits, launcher) for source in sources], jobs)


def _load_side_by_side(seats: list[BotSeat], jobs: int) -> list[Loaded | Fault]:
    isolated = [seat for seat in seats if isinstance(seat, IsolatedSeat)]
    threads = ThreadPoolExecutor(min(jobs, 16))
    try:
        loadings = threads.map(_load_once, isolated)
        return [
            next(loadings) if isinstance(seat, IsolatedSeat) else _load_once(seat) for seat in seats
        ]
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        for seat in isolated:
            seat.interrupt()  # After Ctrl-C, a bot that hangs on import must not hold us up.
        threads.shutdown()


def lacks_a_library(loading: Loaded | Fault) -> bool:
    """Whether an import failed. If the bot loaded before, the machine is to blame."""
    import_errors = ("ModuleNotFoundError", "ImportError")
    return isinstance(loading, Fault) and loading.exception in import_errors


def _load_once(seat: BotSeat) -> Loaded | Fault:
    with closing(seat):
        try:
            loaded = seat.load_once()
            # A first load also compiles and warms libraries up, so a slow one is timed again.
            if 1 < loaded.slowness < _SURELY_SLOW:
                return loaded._replace(slowness=seat.load_once().slowness)
            return loaded
        except BotFault as error:
            return error.fault
