"""One seat's bag and pot, and the luck of its draws and looks."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import comb
from operator import itemgetter

from arena.luck.outlook import NERVES, next_draw
from arena.luck.worth import Weight, Worth
from engine.board import WHITE_LIMIT
from engine.chips import BOX, W1, W2, W3

WHITES: dict[str, int] = {W1: 1, W2: 2, W3: 3}
_VALUES: dict[str, int] = {chip: chip.value for chip in BOX}
_COLORED_VALUES = _VALUES | dict.fromkeys(WHITES, 0)
_TWOS, _FOURS = (
    itemgetter(*[chip for chip in BOX if _COLORED_VALUES[chip] == value]) for value in (2, 4)
)
"""Each gets from a bag the counts of its colored chips of one value."""
_FIRST_NERVE = NERVES[2]
_WHILE_SAFE = 0.4
"""Under second-chance the first draws can be undone, so they count for less."""


class SeatMeter:
    """Follows as much of one seat's side of the table as the measure of luck needs."""

    def __init__(self, bag: Iterable[str]) -> None:
        self.bag = dict.fromkeys(_VALUES, 0)
        self.pot = list(bag)
        self.droplet = 0
        self.flask, self.nerve = True, _FIRST_NERVE
        self.by_choice = False  # The next chip was picked from a look, so it is no draw.
        self.colored = 0
        self.worths: dict[str, Weight] = {}
        self.bag_worth: Weight = 0.0
        self.luck: Weight = 0.0
        self.risk: float | None = None
        self.exploded_at: float | None = None
        self.empty_pot()

    def empty_pot(self) -> None:
        bag = self.bag
        for chip in self.pot:
            bag[chip] += 1
        self.colored = sum(bag.values()) - bag[W1] - bag[W2] - bag[W3]
        self.pot = []
        self.space = self.space_before = self.start = self.droplet
        self.limit, self.whites = WHITE_LIMIT, 0
        self.safe_chips = self.protection = 0

    def value_bag(self) -> None:
        bag = self.bag
        self.bag_worth = sum([n * worth for chip, worth in self.worths.items() if (n := bag[chip])])

    def add(self, chip: str, count: int) -> None:
        self.bag[chip] += count
        if chip not in WHITES:
            self.colored += count
            self.bag_worth = self.bag_worth + count * self.worths.get(chip, 0.0)

    def draw(self, chip: str, worth: Worth) -> None:
        """Add the luck of drawing this chip, and take it out of the bag. It runs very often."""
        bag, room, space = self.bag, self.limit - self.whites, self.space
        pot = (bag[W1], bag[W2], bag[W3], self.colored, room, self.flask, self.nerve)
        risk, surprises, gain, endings = next_draw(pot)
        if risk > self.nerve:  # It is bolder than we thought.
            self.nerve = next((nerve for nerve in NERVES if nerve >= risk), NERVES[-1])
            risk, surprises, gain, endings = next_draw((*pot[:-1], self.nerve))
        white = WHITES.get(chip, 0)
        share, spaces, explosions, flasks = surprises[white]
        explosion = worth.explosion + space * worth.explosion_by_space
        if self.protection:
            explosion = explosion + worth.protected
        luck = share * self.bag_worth + spaces * worth.space + explosions * explosion
        luck += flasks * worth.flask
        for value, chance in endings:
            luck += ((value == white) - chance) * worth.landings[space + value + 1]
        bag[chip] -= 1
        if white:
            self.risk = risk
            self.whites += white
        else:
            chip_worth = self.worths[chip]
            luck += gain * chip_worth
            self.colored -= 1
            self.bag_worth -= chip_worth
        self.luck += _WHILE_SAFE * luck if len(self.pot) < self.safe_chips else luck

    def look(self, chips: Sequence[str], source: str, worth: Worth) -> None:
        """Add the luck of seeing these chips: that of the best colored one, and of their total."""
        bag = self.bag
        twos, fours = sum(_TWOS(bag)), sum(_FOURS(bag))
        ones, w1, w2, w3 = self.colored - twos - fours, bag[W1], bag[W2], bag[W3]
        size = self.colored + w1 + w2 + w3
        total = ones + w1 + 2 * (twos + w2) + 3 * w3 + 4 * fours
        best = seen = 0
        for chip in chips:
            seen += _VALUES[chip]
            if _COLORED_VALUES[chip] > best:
                best = _COLORED_VALUES[chip]
        best_luck = best - _mean_best(size, len(chips), ones, twos, fours)
        total_luck = seen - len(chips) * total / size
        for_best, for_total = worth.of_look(source)
        self.luck = self.luck + best_luck * for_best + total_luck * for_total


@lru_cache(16384)
def _mean_best(size: int, seen: int, ones: int, twos: int, fours: int) -> float:
    """The expected value of the highest colored chip among `seen` from a bag, or 0 for none."""
    hands = comb(size, seen)
    one_or_more = 1 - comb(size - ones - twos - fours, seen) / hands
    two_or_more = 1 - comb(size - twos - fours, seen) / hands
    return sum((one_or_more, two_or_more, 2 * (1 - comb(size - fours, seen) / hands)))
