"""What is printed on the game's parts, and some helpers for chips.

A run keeps its own copy of this bot, and that copy must play in every later release. So the bot
takes only public names from the engine, and a test holds these values to the engine's own.
"""

from bisect import bisect_left

from engine import Chip, Goods

Chips = tuple[Chip, ...]

# fmt: off
ALL_CHIPS = tuple(map(Chip, (
    "B1", "B2", "B4", "G1", "G2", "G4", "K1", "O1", "P1",
    "R1", "R2", "R4", "W1", "W2", "W3", "Y1", "Y2", "Y4",
)))
# fmt: on
B1, B2, B4, G1, G2, G4, K1, O1, P1, R1, R2, R4, W1, W2, W3, Y1, Y2, Y4 = ALL_CHIPS

LAST_CHIP_SPACE = 52
RUBY_PRICE = 2
COINS_PER_POINT = 5
FIRST_ROUND_ON_SALE = {"yellow": 2, "purple": 3}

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

PURPLE_REWARDS = {
    "purple-1": (Goods(points=1), Goods(points=1, rubies=1), Goods(points=2, droplet=1)),
    "purple-2": (
        Goods(chips=(K1,), points=1, rubies=1),
        Goods(chips=(B2, G1), points=3, droplet=1),
        Goods(chips=(Y4,), points=6, rubies=1, droplet=2),
    ),
}
"""For one, two and three purples."""

PURPLE_UPGRADES = ((1, 2), (2, 4), (1, 4))
"""The changes of value that one, two and three purples allow under purple 4."""

GRADED_COLORS = ("green", "blue", "red", "yellow")
"""The colors whose chips come in the values 1, 2 and 4."""


_LAP = 50
_RAT_TAILS = (1, 4, 7, *range(10, _LAP, 2))


def tails_below(score: int) -> int:
    """How many rat tails lie on the track before this score."""
    laps, rest = divmod(score, _LAP)
    return laps * len(_RAT_TAILS) + bisect_left(_RAT_TAILS, rest)


def count_color(chips: Chips, color: str) -> int:
    return [chip.color for chip in chips].count(color)


def without(chips: Chips, chip: Chip) -> Chips:
    """Remove the first such chip."""
    index = chips.index(chip)
    return chips[:index] + chips[index + 1 :]


def sorted_with(bag: Chips, chip: Chip) -> Chips:
    """Add a chip to a sorted bag."""
    return tuple(sorted((*bag, chip)))
