"""Buys oranges first, then the reds that oranges carry further."""

from collections.abc import Sequence

from engine import Basket, Chip, View

ORANGES_WANTED = 5


def should_draw(view: View) -> bool:
    # Early on, an explosion costs only a point or two: the coins can still be spent.
    return view.me.explosion_chance <= (0.35 if view.round <= 3 else 0.2)


def buy(view: View, choices: Sequence[Basket]) -> Basket:
    oranges = view.me.count("orange")

    def worth(chip: Chip) -> float:
        if chip.color == "orange":
            return 2.5 if oranges < ORANGES_WANTED else 1
        if chip.color == "red":
            return chip.value + min(oranges / 2, 2)
        return chip.value

    return max(choices, key=lambda basket: sum(map(worth, basket)))
