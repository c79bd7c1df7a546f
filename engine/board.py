"""What is printed on the boards: the pot, the rat tails, the die and the test tubes."""

from typing import NamedTuple

from engine.chips import B1, K1, O1, P1, R2, Y4
from engine.options import Goods

ROUNDS = 9
WHITE_LIMIT = 7
EXTRA_WHITE_ROUND = 6
FIRST_ROUND_ON_SALE = {"yellow": 2, "purple": 3}

LAST_DROPLET_SPACE = 51
LAST_CHIP_SPACE = 52

RUBY_PRICE = 2
COINS_PER_POINT = 5


class Space(NamedTuple):
    """A space of the pot, and what it pays as a scoring space."""

    index: int  # type: ignore[assignment]
    """How far along the pot it is, from 0."""
    coins: int
    """The coins that it pays, to buy chips with."""
    points: int
    """The points that it pays."""
    ruby: bool
    """Does it pay a ruby?"""


# fmt: off
_COINS = (
     0,  1,  2,  3,  4,  5,  6,  7,  8,  9, 10, 11, 12, 13, 14, 15, 15, 16,
    16, 17, 17, 18, 18, 19, 19, 20, 20, 21, 21, 22, 22, 23, 23, 24, 24, 25,
    25, 26, 26, 27, 27, 28, 28, 29, 29, 30, 30, 31, 31, 32, 32, 33, 33, 35,
)
_POINTS = (
     0,  0,  0,  0,  0,  0,  1,  1,  1,  1,  2,  2,  2,  2,  3,  3,  3,  3,
     4,  4,  4,  4,  5,  5,  5,  5,  6,  6,  6,  7,  7,  7,  8,  8,  8,  9,
     9,  9, 10, 10, 10, 11, 11, 11, 12, 12, 12, 12, 13, 13, 13, 14, 14, 15,
)
# fmt: on
_RUBIES = (5, 9, 13, 16, 20, 24, 28, 30, 34, 36, 40, 42, 46, 50, 52)

SPACES = tuple(
    Space(index, coins, points, index in _RUBIES)
    for index, (coins, points) in enumerate(zip(_COINS, _POINTS, strict=True))
)

DIE = (
    Goods(points=1),
    Goods(points=1),
    Goods(points=2),
    Goods(rubies=1),
    Goods(droplet=1),
    Goods(chips=(O1,)),
)

GLASSES = (
    Goods(rubies=1),
    Goods(points=1),
    Goods(chips=(B1,)),
    Goods(points=2),
    Goods(chips=(K1,)),
    Goods(points=2),
    Goods(chips=(R2,)),
    Goods(points=3),
    Goods(chips=(P1,)),
    Goods(points=3),
    Goods(chips=(Y4,)),
    Goods(points=4),
)

LAP = 50
RAT_TAILS = (1, 4, 7, *range(10, LAP, 2))
"""A tail lies just after each of these scores, on every lap of the track."""

_TAILS_BELOW = tuple(sum(tail < score for tail in RAT_TAILS) for score in range(LAP))


def rat_tails(score: int, leader: int) -> int:
    """Count the rat tails between a score and the leader's.

    >>> rat_tails(16, leader=20)
    2
    """
    laps = leader // LAP - score // LAP
    return laps * len(RAT_TAILS) + _TAILS_BELOW[leader % LAP] - _TAILS_BELOW[score % LAP]
