"""Who sits where in each game: an endless sequence of balanced passes.

In a pass every bot plays equally often, and equally often in each seat.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import count, islice
from math import ceil, comb
from typing import NamedTuple

from arena.entries.entry import Entry
from arena.tournament.designs import Seating, groupings, patterns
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
    """In a pass."""

    @abstractmethod
    def fixtures(self) -> Iterator[Fixture]: ...

    def total_for(self, games: int) -> int:
        """The length of a run in which each bot plays at least `games`."""
        return ceil(games / self.games_per_bot) * self.games_per_pass

    def between(self, done: int, total: int) -> Iterator[Fixture]:
        return islice(self.fixtures(), done, total)


def schedule_of(entries: Sequence[Entry], settings: Settings) -> Schedule:
    opponents = sum(entry.is_opponent for entry in entries)
    seats = settings.rules.players
    return make_schedule(len(entries) - opponents, opponents, seats, settings.games)


def make_schedule(bots: int, opponents: int, seats: int, games: int) -> Schedule:
    """The schedule for a field. `games`, as first asked for, sizes the passes of a large one."""
    if opponents:
        return Gauntlet(bots, opponents, seats, games)
    if bots > LARGEST_WHOLE_FIELD:
        return GroupedRoundRobin(bots, seats, games)
    return RoundRobin(bots, seats)


def _turned(pattern: Seating, members: list[int]) -> Iterator[Seating]:
    """The pattern at every position round the circle: each member gets each seat once."""
    for turn in range(len(members)):
        yield tuple(members[(turn + offset) % len(members)] for offset in pattern)


def _depth(rounds_needed: int, seats: int) -> int:
    """Rounds in a pass: many, to load bots seldom, but with two passes to link the groups."""
    passes = max(min(rounds_needed, 2), ceil(rounds_needed / (_MEETINGS_IN_A_GROUP // seats**2)))
    return ceil(rounds_needed / passes)


class RoundRobin(Schedule):
    def __init__(self, bots: int, seats: int) -> None:
        self._bots, self._seats = bots, seats
        self.games_per_pass, self.games_per_bot = bots, seats

    def total_for(self, games: int) -> int:
        """Whole round-robins, unless one would be more than twice what was asked for."""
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

    def __init__(self, bots: int, seats: int, games: int) -> None:
        self._bots, self._seats = bots, seats
        self._depth = _depth(ceil(games / seats), seats)
        self.games_per_pass, self.games_per_bot = bots * self._depth, seats * self._depth

    def fixtures(self) -> Iterator[Fixture]:
        numbers, groups = count(1), count()
        sources: dict[int, Iterator[Seating]] = {}
        for grouping in groupings(self._bots, ceil(self._bots / GROUP_SIZE)):
            chosen = {}
            for size in {len(members) for members in grouping}:
                source = sources.setdefault(size, patterns(size, self._seats))
                chosen[size] = list(islice(source, self._depth))
            for members, group in zip(grouping, groups, strict=False):
                for pattern in chosen[len(members)]:
                    for table in _turned(pattern, members):
                        number = next(numbers)
                        yield Fixture(number, number, table, group)


class Gauntlet(Schedule):
    """`--against`: every entry plays the same deals, from the same seats, with the same others."""

    def __init__(self, bots: int, opponents: int, seats: int, games: int) -> None:
        self._bots, self._opponents, self._seats = bots, opponents, seats
        self._grouped = bots > LARGEST_WHOLE_FIELD
        self.games_per_bot = seats * opponents
        if self._grouped:
            self.games_per_bot *= _depth(ceil(games / self.games_per_bot), seats)
        self.games_per_pass = bots * self.games_per_bot

    def fixtures(self) -> Iterator[Fixture]:
        numbers, groups = count(1), count()
        for first in count(0, self.games_per_bot):
            for bot in range(self._bots):
                group = next(groups) if self._grouped else None
                for deal in range(first, first + self.games_per_bot):
                    yield Fixture(next(numbers), deal + 1, self._table(bot, deal), group)

    def _table(self, bot: int, deal: int) -> Seating:
        lineup, seat = divmod(deal, self._seats)
        others = [self._bots + (lineup + n) % self._opponents for n in range(self._seats - 1)]
        if lineup // self._opponents % 2:
            others.reverse()
        ring = [bot, *others]
        return tuple(ring[(chair - seat) % self._seats] for chair in range(self._seats))
