"""Buys blacks and purples while they have rounds left to pay off, then big chips."""

from collections.abc import Sequence

from engine import Basket, Chip, View

RISK_BY_ROUND = (0.5, 0.5, 0.45, 0.35, 0.3, 0.2, 0.2, 0.25, 0.2)


def should_draw(view: View) -> bool:
    return view.me.explosion_chance <= RISK_BY_ROUND[view.round - 1]


def use_flask(view: View) -> bool:
    return view.me.pot[-1].value == 3


def after_explosion(view: View) -> str:
    return "buy" if view.round <= 5 else "points"


def buy(view: View, choices: Sequence[Basket]) -> Basket:
    rounds_left = 9 - view.round
    neighbors = (view.opponents[0], view.opponents[-1])
    black_lead = view.me.count("black") - max(player.count("black") for player in neighbors)

    def worth(chip: Chip) -> float:
        spaces = 0.4 + chip.value
        if chip.color == "black" and black_lead < 2:
            return spaces + 0.4 * rounds_left
        if chip.color == "purple":
            return spaces + 1.3
        if chip.color == "blue":
            return spaces * 1.2
        return spaces

    return max(choices, key=lambda basket: sum(map(worth, basket)))
