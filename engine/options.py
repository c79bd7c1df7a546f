"""What books and cards offer, as values that can be printed and weighed."""

from dataclasses import dataclass
from typing import Any

from engine.chips import Chip, Chips


@dataclass(frozen=True, slots=True)
class Goods:
    """An amount of points, rubies, droplet steps, rat spaces and chips.

    >>> print(Goods(points=2, droplet=1))
    2 points and 1 droplet step
    """

    points: int = 0
    rubies: int = 0
    droplet: int = 0
    rats: int = 0
    chips: Chips = ()

    def __bool__(self) -> bool:
        return bool(self.points or self.rubies or self.droplet or self.rats or self.chips)

    def __reduce__(self) -> tuple[Any, ...]:  # Pickles faster than the default.
        return Goods, (self.points, self.rubies, self.droplet, self.rats, self.chips)

    def __str__(self) -> str:
        parts = [str(chip) for chip in self.chips]
        for count, one, many in (
            (self.points, "point", "points"),
            (self.rubies, "ruby", "rubies"),
            (self.droplet, "droplet step", "droplet steps"),
            (self.rats, "rat space", "rat spaces"),
        ):
            if count:
                parts.append(f"{count} {one if count == 1 else many}")
        if len(parts) < 2:
            return parts[0] if parts else "nothing"
        return f"{', '.join(parts[:-1])} and {parts[-1]}"


NOTHING = Goods()

# Never reword these, or the text of `Goods` and `Chip`. A stored run records a chosen option as its
# text, so `verify` and `review` would no longer find it. Bots may answer with the text too.
_TEXTS = {
    "pass": "pass",
    "take": "take {gain}",
    "trade": "trade {cost} for {gain}",
    "discard": "discard {cost}",
    "place": "place {chip}",
    "put_back": "put {chip} back in the bag",
    "restart": "brew again",
}


@dataclass(frozen=True, slots=True, repr=False)
class Option:
    """One choice of a `book_action` or `fortune` decision.

    `action` is "pass", "take", "trade", "discard", "place", "put_back" or "restart".
    `chip` is the chip that "place" and "put_back" move.

    >>> print(Option("trade", cost=Goods(rubies=1), gain=Goods(droplet=1)))
    trade 1 ruby for 1 droplet step
    """

    action: str
    cost: Goods = NOTHING
    gain: Goods = NOTHING
    chip: Chip | None = None

    def __str__(self) -> str:
        return _TEXTS[self.action].format(cost=self.cost, gain=self.gain, chip=self.chip)

    def __repr__(self) -> str:
        return f"<{self}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Option, (self.action, self.cost, self.gain, self.chip)


PASS = Option("pass")


def take(gain: Goods) -> Option:
    return Option("take", gain=gain)


def trade(cost: Goods, gain: Goods) -> Option:
    return Option("trade", cost, gain)


def swap(old: Chip, new: Chip) -> Option:
    return trade(Goods(chips=(old,)), Goods(chips=(new,)))
