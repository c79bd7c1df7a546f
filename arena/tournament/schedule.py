"""Who sits where in each game: an endless sequence of balanced passes.

In a pass every bot plays equally often, and equally often in each seat. A run with a deadline
splits its first passes, if they are long, so that it can stop early.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import chain, count, islice, pairwise
from math import ceil, comb
from typing import NamedTuple

from arena.entries.entry import Entry
from arena.options import LEAST_SECRET_SEED
from arena.tournament.designs import Seating, groupings, patterns
from arena.tournament.methods import TODAYS_METHODS, Methods, Order, Passes
from arena.tournament.settings import Settings

LARGEST_WHOLE_FIELD = 60
"""A larger field plays in groups, so that a worker need not keep all of it loaded."""
GROUP_SIZE = 40
_MEETINGS_IN_A_GROUP = 192
"""Bounds a bot's games in one group, times the seats: enough to be worth loading it for."""


class Fixture(NamedTuple):
    number: int
    deal: int
    bots: Seating
    group: int | None
    """Games of one group are best played by one worker."""


class Schedule(ABC):
    games_per_pass: int
    games_per_bot: int
    """The games that each bot plays in one pass."""
    _early_ends: Sequence[int] = ()
    """Each bot's games so far at the end of each short pass. The last makes up whole passes."""
    order: Sequence[int] = ()
    """The bot that takes each of the first places in `fixtures`. The rest keep their own."""

    @abstractmethod
    def fixtures(self) -> Iterator[Fixture]: ...

    def total_for(self, games: int) -> int:
        """The length of a run in which each bot plays at least `games`."""
        return ceil(games / self.games_per_bot) * self.games_per_pass

    def last_pass_end(self, games: int) -> int:
        """The most games, up to `games`, after which every bot has played equally often."""
        early = (end * self.games_per_pass // self.games_per_bot for end in self._early_ends)
        return max([games - games % self.games_per_pass, *(end for end in early if end <= games)])

    def _passes(self) -> Iterator[range]:
        """Yield each pass as a range of one bot's games, which are counted from 0."""
        ends = [0, *self._early_ends]
        later = count(ends[-1] + self.games_per_bot, self.games_per_bot)
        return (range(*bounds) for bounds in pairwise(chain(ends, later)))

    def between(self, done: int, total: int) -> Iterator[Fixture]:
        """The games after the first `done`, up to `total`, with each bot in its place."""
        bot_at = dict(enumerate(self.order))
        for fixture in islice(self.fixtures(), done, total):
            yield fixture._replace(bots=tuple(bot_at.get(place, place) for place in fixture.bots))


def schedule_of(
    entries: Sequence[Entry], settings: Settings, methods: Methods = TODAYS_METHODS
) -> Schedule:
    opponents = sum(entry.is_opponent for entry in entries)
    seats = settings.rules.players
    bots = len(entries) - opponents
    schedule = make_schedule(bots, opponents, seats, settings.games, methods.schedule)
    if is_seating_secret(settings.seed, methods):
        # Fixed opponents keep their seats, so that every entry still meets the same games.
        schedule.order = sorted(
            range(bots), key=lambda bot: sha256(f"{settings.seed}/place {bot}".encode()).digest()
        )
    return schedule


def is_seating_secret(seed: int | str, methods: Methods) -> bool:
    """Whether only the seed tells who sits where. If not, a list of the bots' names does."""
    is_secret = isinstance(seed, int) and seed >= LEAST_SECRET_SEED
    return is_secret and methods.order is Order.BY_SECRET_SEED


def make_schedule(
    bots: int, opponents: int, seats: int, games: int, passes: Passes = Passes.EQUAL
) -> Schedule:
    """The schedule for a field. In a large field, `games` as first asked for sizes the passes."""
    if opponents:
        return Gauntlet(bots, opponents, seats, games, passes)
    if bots > LARGEST_WHOLE_FIELD:
        return GroupedRoundRobin(bots, seats, games, passes)
    return RoundRobin(bots, seats)


def _turned(pattern: Seating, members: list[int]) -> Iterator[Seating]:
    """The pattern at every position round the circle: each member gets each seat once."""
    for turn in range(len(members)):
        yield tuple(members[(turn + offset) % len(members)] for offset in pattern)


def _depth(rounds_needed: int, seats: int) -> int:
    """The rounds in a pass: many, so that bots load seldom, but leaving two passes to link groups.

    In such a round, each bot takes each seat once.
    """
    passes = max(min(rounds_needed, 2), ceil(rounds_needed / (_MEETINGS_IN_A_GROUP // seats**2)))
    return ceil(rounds_needed / passes)


def _growing_ends(step: int, whole: int) -> list[int]:
    """Split two passes of `whole` games into multiples of `step`.

    Each part adds half to the games so far, so a deadline that cuts it off wastes a third at most.
    """
    ends = [step]
    while (played := ends[-1]) < 2 * whole:
        ends.append(played + min(max(1, played // step // 2) * step, whole - played % whole))
    return ends


class RoundRobin(Schedule):
    def __init__(self, bots: int, seats: int) -> None:
        self._bots, self._seats = bots, seats
        self.games_per_pass, self.games_per_bot = bots, seats

    def total_for(self, games: int) -> int:
        """Round up to whole round-robins, unless one would be more than twice `games`."""
        whole = self._seats * comb(self._bots - 1, self._seats - 1)
        return super().total_for(ceil(games / whole) * whole if whole <= 2 * games else games)

    def fixtures(self) -> Iterator[Fixture]:
        numbers = count(1)
        everyone = list(range(self._bots))
        for pattern in patterns(self._bots, self._seats):
            for table in _turned(pattern, everyone):
                number = next(numbers)
                yield Fixture(number, number, table, None)


class GroupedRoundRobin(Schedule):
    """Each pass splits the field anew, and plays part of a round-robin in each group."""

    def __init__(self, bots: int, seats: int, games: int, passes: Passes) -> None:
        self._bots, self._seats = bots, seats
        depth = _depth(ceil(games / seats), seats)
        self.games_per_pass, self.games_per_bot = bots * depth, seats * depth
        if passes is Passes.SHORT_FIRST:
            self._early_ends = _growing_ends(seats, self.games_per_bot)

    def fixtures(self) -> Iterator[Fixture]:
        numbers, groups = count(1), count()
        sources: dict[int, Iterator[Seating]] = {}
        splits = groupings(self._bots, ceil(self._bots / GROUP_SIZE))
        for grouping, games in zip(splits, self._passes(), strict=True):
            chosen = {}
            for size in {len(members) for members in grouping}:
                source = sources.setdefault(size, patterns(size, self._seats))
                chosen[size] = list(islice(source, len(games) // self._seats))
            for members, group in zip(grouping, groups, strict=False):
                for pattern in chosen[len(members)]:
                    for table in _turned(pattern, members):
                        number = next(numbers)
                        yield Fixture(number, number, table, group)


class Gauntlet(Schedule):
    """`--against`: every entry plays the same deals, from the same seats, with the same others."""

    def __init__(self, bots: int, opponents: int, seats: int, games: int, passes: Passes) -> None:
        self._bots, self._opponents, self._seats = bots, opponents, seats
        self._grouped = bots > LARGEST_WHOLE_FIELD
        self.games_per_bot = seats * opponents
        if self._grouped:
            self.games_per_bot *= _depth(ceil(games / self.games_per_bot), seats)
        self.games_per_pass = bots * self.games_per_bot
        if passes is Passes.SHORT_FIRST and self.games_per_pass > LARGEST_WHOLE_FIELD:
            # All play the same deals from the same seats, so even one deal is fair.
            self._early_ends = [1, *_growing_ends(seats, self.games_per_bot)]

    def fixtures(self) -> Iterator[Fixture]:
        numbers, groups = count(1), count()
        for deals in self._passes():
            for bot in range(self._bots):
                group = next(groups) if self._grouped else None
                for deal in deals:
                    yield Fixture(next(numbers), deal + 1, self._table(bot, deal), group)

    def _table(self, bot: int, deal: int) -> Seating:
        lineup, seat = divmod(deal, self._seats)
        others = [self._bots + (lineup + n) % self._opponents for n in range(self._seats - 1)]
        if lineup // self._opponents % 2:
            others.reverse()
        ring = [bot, *others]
        return tuple(ring[(chair - seat) % self._seats] for chair in range(self._seats))
