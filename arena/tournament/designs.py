"""The combinatorics of a fair schedule. Stored runs resume by it, so it must never change."""

from collections.abc import Iterator
from itertools import combinations, count, permutations
from random import Random

Seating = tuple[int, ...]

_CANDIDATES = 100


def _below(rng: Random, limit: int) -> int:
    return int(rng.random() * limit)  # Only random() is the same in every Python.


def patterns(bots: int, seats: int) -> Iterator[Seating]:
    """Tables with bot 0 in seat 0, to be turned round a circle of all bots.

    One cycle of them gives every combination of bots once with each member in each seat. Each
    further cycle takes another order round the table.
    """
    orders = [(0, *rest) for rest in permutations(range(1, seats))]
    shapes: dict[Seating, int] = {}
    cycle = []
    for offsets in _evenly_spread(bots, seats):
        # Patterns that are turns of each other share an order, or seats would not rotate.
        shape = min(tuple(sorted((b - a) % bots for b in offsets)) for a in offsets)
        first_order = shapes.setdefault(shape, len(shapes))
        cycle.append((offsets, first_order))
        yield tuple(offsets[chair] for chair in orders[first_order % len(orders)])
    for repeat in count(1):
        for offsets, first_order in cycle:
            yield tuple(offsets[chair] for chair in orders[(first_order + repeat) % len(orders)])


def _evenly_spread(bots: int, seats: int) -> Iterator[Seating]:
    """Every combination that holds bot 0, in an order that keeps all pairs about level.

    Turned round the circle, a combination seats every pair that is as far apart as two of its
    members. So it is enough to use each distance about equally often.
    """
    rng = Random(0)
    left = [(0, *rest) for rest in combinations(range(1, bots), seats - 1)]
    meetings = [0] * (bots // 2 + 1)

    def added(offsets: Seating) -> dict[int, int]:
        """The meetings that a combination adds to each pair, by the pair's distance."""
        more: dict[int, int] = {}
        for a, b in combinations(offsets, 2):
            distance = min(b - a, bots - b + a)
            more[distance] = more.get(distance, 0) + (2 if 2 * distance == bots else 1)
        return more

    def unevenness(index: int) -> float:
        """The growth in the sum, over pairs, of meetings squared."""
        return sum(
            more * (2 * meetings[distance] + more) / (2 if 2 * distance == bots else 1)
            for distance, more in added(left[index]).items()
        )

    while left:
        candidates = [_below(rng, len(left)) for _ in range(min(_CANDIDATES, 2 * len(left)))]
        best = min(candidates, key=unevenness)
        left[best], left[-1] = left[-1], left[best]
        offsets = left.pop()
        for distance, more in added(offsets).items():
            meetings[distance] += more
        yield offsets


def groupings(bots: int, groups: int) -> Iterator[list[list[int]]]:
    """Endless splits of the field into groups of even size. Each joins bots that have met least."""
    rng = Random(0)
    met = [[0] * bots for _ in range(bots)]
    sizes = [len(range(group, bots, groups)) for group in range(groups)]
    while True:
        grouping: list[list[int]] = [[] for _ in sizes]
        for bot in sorted(range(bots), key=lambda _: rng.random()):
            row = met[bot]
            mean = sum(row) / (bots - 1)
            _, _, best = min(
                (
                    sum(map(row.__getitem__, members)) - mean * len(members),
                    len(members),
                    group,
                )
                for group, members in enumerate(grouping)
                if len(members) < sizes[group]
            )
            for other in grouping[best]:
                row[other] += 1
                met[other][bot] += 1
            grouping[best].append(bot)
        yield grouping
